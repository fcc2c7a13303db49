// Unsaved work after a crash. Stopping without dropping is what a crash leaves.
#include "editor/model/recovery.h"
#include "editor/fixture.h"

static recovery start_in(const char *name) {
    mote_report report;
    assert_true(disk_make_folder(scratch_path(name), &report));
    recovery backup;
    recovery_start(&backup, scratch_path(name));
    return backup;
}

static void crash_with_rate(document *work, const char *folder, double rate) {
    recovery backup = start_in(folder);
    set_rate(work, rate);
    assert_true(recovery_keep(&backup, work, &work->report));
    recovery_stop(&backup);
    document_close(work);
}

static bool has_offer(const char *folder) {
    recovery backup = start_in(folder);
    bool has = recovery_has_offer(&backup);
    recovery_stop(&backup);
    return has;
}

static void work_comes_back_with_its_file_and_art(void **state) {
    document *work = *state;
    write_picture("with space/spark.png", 4, 255);
    const char *file = open_effect(work, "with space/é.json", "{\"texture\": {\"image\": \"spark.png\"}}");
    crash_with_rate(work, "back", 33);

    recovery backup = start_in("back");
    assert_true(recovery_has_offer(&backup) && recovery_accept(&backup, work));
    assert_true(rate_of(work->effect) == 33 && document_is_dirty(work));
    assert_false(document_poll(work));
    assert_true(document_save(work, work->file.text) && saved_rate(file) == 33);
    assert_contains(scratch_read(file, NULL), "\"spark.png\"");
    assert_true(recovery_keep(&backup, work, &work->report));
    recovery_stop(&backup);
    assert_false(has_offer("back"));
}

static void a_second_crash_loses_nothing(void **state) {
    document *work = *state;
    assert_true(document_new(work));
    crash_with_rate(work, "twice", 33);
    recovery backup = start_in("twice");
    assert_true(recovery_accept(&backup, work));
    assert_int_equal(work->kind, DOCUMENT_NEW);
    recovery_stop(&backup);
    assert_true(has_offer("twice"));
}

static void a_file_changed_since_is_a_conflict(void **state) {
    document *work = *state;
    open_effect(work, "moved-on.json", "{}");
    crash_with_rate(work, "since", 33);
    write_effect("moved-on.json", "{\"rate\": 600}");
    recovery backup = start_in("since");
    assert_true(recovery_accept(&backup, work) && document_poll(work) && work->conflict);
    recovery_stop(&backup);
}

static void a_live_editors_work_is_not_offered(void **state) {
    document *work = *state;
    assert_true(document_new(work));
    recovery backup = start_in("live");
    set_rate(work, 33);
    assert_true(recovery_keep(&backup, work, &work->report));
    assert_false(has_offer("live"));
    recovery_stop(&backup);
    assert_true(has_offer("live"));
}

static void each_crash_is_offered_in_turn(void **state) {
    document *work = *state;
    for (int rate = 1; rate <= 2; rate++) {
        assert_true(document_new(work));
        crash_with_rate(work, "several", rate);
    }
    recovery backup = start_in("several");
    recovery_decline(&backup);
    assert_true(recovery_has_offer(&backup) && recovery_accept(&backup, work) && rate_of(work->effect) == 2);
    recovery_drop(&backup);
    recovery_stop(&backup);
    assert_false(has_offer("several"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(work_comes_back_with_its_file_and_art), DOCUMENT_TEST(a_second_crash_loses_nothing),
        DOCUMENT_TEST(a_file_changed_since_is_a_conflict),    DOCUMENT_TEST(a_live_editors_work_is_not_offered),
        DOCUMENT_TEST(each_crash_is_offered_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
