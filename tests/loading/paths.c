// Paths, and files on the disk.
#include "base/memory.h"
#include "base/report.h"
#include "formats/file/file.h"
#include "formats/output/outputs.h"
#include "support/scratch.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void paths_take_their_normal_form(void **state) {
    (void)state;
    static const char *const paths[][2] = {
        {"a\\b//./c/", "a/b/c"},
        {"./", ""},
        {"a/../..\\b", "../b"},
        {"/../a", "/a"},
        {"C:\\x\\..\\..", "C:/"},
        {"a/..b/...", "a/..b/..."},
        {"\\\\server\\share", "//server/share"},
        {"../../a/..", "../.."},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_path path;
        assert_true(mote_path_set(&path, paths[i][0]));
        assert_string_equal(path.text, paths[i][1]);
    }
}

static void inside_means_inside(void **state) {
    (void)state;
    assert_true(mote_path_is_inside("mod/a.png", "mod") && mote_path_is_inside("a.png", "") &&
                mote_path_is_inside("/a", "/"));
    assert_false(mote_path_is_inside("mod2/a.png", "mod") || mote_path_is_inside("../a", "") ||
                 mote_path_is_inside("/a", ""));
    assert_false(mote_path_is_inside("../../a", "..") || mote_path_is_inside("C:/a", ""));
}

static void a_relative_path_holds_behind_a_link(void **state) {
    (void)state;
    mote_path path;
    assert_true(mote_path_relative(&path, "out/deep/effect.json", "art/a.png"));
    assert_string_equal(path.text, "../../art/a.png");
    scratch_write_text("real/deep/file", "");
    assert_int_equal(symlink(scratch_path("real/deep"), scratch_path("shortcut")), 0);
    assert_true(mote_path_relative(&path, scratch_path("shortcut/effect.json"), scratch_path("real/a.png")));
    assert_string_equal(path.text, "../a.png");
}

static void count_entry(void *context, const char *name, bool is_folder) {
    (void)name, (void)is_folder;
    ++*(int *)context;
}

static int count_entries(const char *folder) {
    mote_loader loader;
    int count = 0;
    mote_loader_begin(&loader, NULL, NULL);
    mote_folder_list(&loader, folder, count_entry, &count);
    return count;
}

static bool save_effect(const char *path, mote_report *report) {
    mote_effect *effect = mote_effect_create(NULL);
    bool saved = mote_effect_save(effect, path, report);
    mote_effect_release(effect);
    return saved;
}

static bool with_files_of_4_bytes_at_most(bool (*save)(const char *, mote_report *), const char *path,
                                          mote_report *report) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool saved = save(path, report);
    setrlimit(RLIMIT_FSIZE, &usual);
    return saved;
}

static void a_save_that_fails_leaves_the_old_file_whole(void **state) {
    (void)state;
    const char *path = scratch_write_text("full/file", "old");
    mote_report report;
    assert_false(with_files_of_4_bytes_at_most(save_effect, path, &report));
    assert_int_equal(report.status, MOTE_ERROR_FILE);
    assert_string_equal(scratch_read(path, NULL), "old");
    assert_int_equal(count_entries(scratch_path("full")), 1);
}

static bool save_short_and_long(const char *path, mote_report *report) {
    const mote_output outputs[] = {
        {.size = sizeof(mote_output), .path = path, .bytes = "new", .byte_count = 3, .overwrite = true},
        {.size = sizeof(mote_output), .path = scratch_path("pair/long"), .bytes = "longer", .byte_count = 6},
    };
    return mote_save(outputs, 2, NULL, report);
}

static void a_disk_that_fills_up_gets_none_of_the_outputs(void **state) {
    (void)state;
    const char *path = scratch_write_text("pair/short", "old");
    mote_report report;
    assert_false(with_files_of_4_bytes_at_most(save_short_and_long, path, &report));
    assert_contains(report.error, "long: cannot be written");
    assert_string_equal(scratch_read(path, NULL), "old");
    assert_int_equal(count_entries(scratch_path("pair")), 1);

    assert_true(save_short_and_long(path, &report));
    assert_string_equal(scratch_read(path, NULL), "new");
    assert_int_equal(count_entries(scratch_path("pair")), 2);
}

static void a_rename_that_fails_undoes_those_before_it(void **state) {
    (void)state;
    const char *paths[] = {scratch_write_text("undo/replaced", "old"), scratch_path("undo/new"),
                           scratch_path("undo/blocked")};
    mote_outputs outputs = {.allocator = mote_allocator_or_default(NULL)};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        assert_true(mote_outputs_add_borrowed(&outputs, paths[i], MOTE_NAMED_TO_OVERWRITE, "new", 3));
    }
    assert_true(mote_outputs_check(&outputs));
    // A name that the disk refuses, which only the rename finds out.
    char ending[300] = "";
    memset(ending, 'x', sizeof ending - 1);
    assert_true(mote_path_add_ending(&outputs.files[2].target, ending));
    assert_false(mote_outputs_write(&outputs));
    mote_outputs_free(&outputs);
    assert_string_equal(scratch_read(paths[0], NULL), "old");
    assert_int_equal(count_entries(scratch_path("undo")), 1);
}

static void a_save_needs_sizes_a_path_and_one_thing_to_write(void **state) {
    (void)state;
    const char *path = scratch_path("never");
    const mote_output good = {.size = sizeof good, .path = path, .bytes = ""};
    const mote_output wrong[] = {
        {.path = path, .bytes = ""}, {.size = sizeof good, .bytes = ""}, {.size = sizeof good, .path = path}};
    mote_report report;
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        assert_false(mote_save(&wrong[i], 1, NULL, &report));
        assert_int_equal(report.status, MOTE_ERROR_INVALID);
    }
    assert_false(mote_save(NULL, 1, NULL, NULL));
    assert_false(mote_save(&good, 1, &(mote_save_options){0}, NULL));
    assert_true(mote_save(&good, 1, &(mote_save_options){.size = sizeof(mote_save_options), .check_only = true}, NULL));
    assert_int_not_equal(access(path, F_OK), 0);
}

static void a_save_keeps_links_and_permissions(void **state) {
    (void)state;
    const char *path = scratch_write_text("kept/file", "old");
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(symlink(path, scratch_path("kept/link")), 0);
    assert_true(save_effect(scratch_path("kept/link"), NULL));
    assert_contains(scratch_read(path, NULL), "emitters");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_pipe_is_neither_read_nor_replaced(void **state) {
    (void)state;
    const char *path = scratch_path("pipe.png");
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_null(mote_atlas_load(path, NULL, NULL));
    assert_false(save_effect(path, NULL));
}

static void the_disk_is_searched_in_any_case_but_not_past_the_root(void **state) {
    (void)state;
    size_t size;
    const char *png = scratch_read("tests/atlas/fixtures/sheets/page.png", &size);
    const char *secret = scratch_write("secret.png", png, size);
    scratch_write("mod/Art/火 Page.PNG", png, size);
    assert_int_equal(symlink(secret, scratch_path("mod/link.png")), 0);
    const mote_load_options confined = {.size = sizeof confined, .root = scratch_path("mod")};
    const char *texts[] = {"art\\火 page.png\na\nbounds:0,0,1,1", "../secret.png\na\nbounds:0,0,1,1",
                           "link.png\na\nbounds:0,0,1,1"};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(texts); i++) {
        mote_atlas *atlas =
            mote_atlas_load(scratch_write_text("mod/sheet.atlas", texts[i / 2]), i % 2 ? &confined : NULL, NULL);
        assert_int_equal(atlas != NULL, i < 2 || i % 2 == 0);
        mote_atlas_release(atlas);
    }
    mote_report report;
    assert_null(mote_atlas_load(secret, &confined, &report));
    assert_contains(report.error, "lies outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_take_their_normal_form),
        cmocka_unit_test(inside_means_inside),
        cmocka_unit_test(a_relative_path_holds_behind_a_link),
        cmocka_unit_test(a_save_that_fails_leaves_the_old_file_whole),
        cmocka_unit_test(a_disk_that_fills_up_gets_none_of_the_outputs),
        cmocka_unit_test(a_rename_that_fails_undoes_those_before_it),
        cmocka_unit_test(a_save_needs_sizes_a_path_and_one_thing_to_write),
        cmocka_unit_test(a_save_keeps_links_and_permissions),
        cmocka_unit_test(a_pipe_is_neither_read_nor_replaced),
        cmocka_unit_test(the_disk_is_searched_in_any_case_but_not_past_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
