// Editing several emitters at once.
#include "editor/model/selection.h"
#include "editor/fixture.h"
#include "editor/model/art.h"

static void open_three(document *work) {
    open_effect(
        work, "three.json",
        "{\"name\": \"a\", \"rate\": 1, \"life\": 1, \"bursts\": [{\"count\": 1}]}, {\"name\": \"b\", \"rate\": 2},"
        "{\"name\": \"c\", \"rate\": 3, \"life\": 3, \"bursts\": [{\"count\": 5}, {\"count\": 6}], \"shape\": "
        "{\"width\": 9}}");
    selection_change(work, 2, SELECT_TOGGLE);
    selection_change(work, 0, SELECT_TOGGLE);
    selection_change(work, 0, SELECT_TOGGLE);
    assert_true(work->emitter == 0 && selection_count(work) == 2);
}

static void end_step(document *work) {
    selection_share_changes(work);
    document_commit(work);
    assert_int_equal(work->report.status, MOTE_OK);
}

static void a_change_reaches_the_selected_and_is_one_step(void **state) {
    document *work = *state;
    open_three(work);
    assert_true(selection_is_mixed(work, (slot){0, MOTE_PROP_RATE, 0}));
    edit_set_number(work, (slot){0, MOTE_PROP_RATE, 0}, 40);
    edit_rename_emitter(work, 0, "first");
    end_step(work);
    assert_true(emitter_number(work->effect, 1, MOTE_PROP_RATE) == 2 &&
                emitter_number(work->effect, 2, MOTE_PROP_RATE) == 40);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_LIFE) == 3 &&
                mote_effect_find_emitter(work->effect, "c") == 2);
    assert_false(selection_is_mixed(work, (slot){0, MOTE_PROP_RATE, 0}));

    assert_true(document_step(work, -1));
    end_step(work);
    assert_true(rate_of(work->effect) == 1 && emitter_number(work->effect, 2, MOTE_PROP_RATE) == 3);
    assert_false(document_is_dirty(work));
    selection_share_value(work, (slot){0, MOTE_PROP_LIFE, 0});
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_LIFE) == 1);
}

static void each_keeps_its_own_items_and_sizes(void **state) {
    document *work = *state;
    open_three(work);
    edit_set_number(work, (slot){0, MOTE_PROP_BURST_TIME, 0}, 0.5);
    end_step(work);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_BURST_TIME) == 0.5 &&
                emitter_number(work->effect, 2, MOTE_PROP_BURST_COUNT) == 5);
    edit_add_item(work, 0, MOTE_PROP_BURSTS);
    end_step(work);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_BURSTS) == 3);
    edit_remove_item(work, (slot){0, MOTE_PROP_BURSTS, 0});
    end_step(work);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_BURSTS) == 2 &&
                emitter_number(work->effect, 2, MOTE_PROP_BURST_COUNT) == 6);
    edit_set_shape(work, 0, MOTE_SHAPE_BOX);
    end_step(work);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_SHAPE_TYPE) == MOTE_SHAPE_BOX &&
                emitter_number(work->effect, 2, MOTE_PROP_SHAPE_WIDTH) == 9);
}

static void frames_come_with_their_atlas(void **state) {
    document *work = *state;
    const char *const pictures[] = {write_picture("a.png", 4, 255), write_picture("b.png", 4, 200),
                                    write_picture("c.png", 4, 100)};
    open_effect(work, "art.json", "{}, {\"texture\": {\"atlas\": [\"b.png\", \"c.png\"], \"frames\": \"c.png\"}}");
    assert_true(edit_drop_art(work, 0, pictures, 2));
    selection_take_all(work);
    assert_true(edit_name_frames(work, (slot){0, MOTE_PROP_TEXTURE_FRAMES, 0}, "a.png"));
    end_step(work);
    assert_string_equal(slot_value(work->effect, (slot){1, MOTE_PROP_TEXTURE_FRAMES, 0}).names[0], "a.png");
    assert_true(document_save(work, work->file.text));
}

static void the_selected_are_duplicated_and_deleted_together(void **state) {
    document *work = *state;
    open_three(work);
    assert_true(edit_copy_selected(work));
    end_step(work);
    assert_true(mote_effect_find_emitter(work->effect, "a 2") == 1 &&
                mote_effect_find_emitter(work->effect, "c 2") == 4);
    selection_change(work, 3, SELECT_RANGE);
    assert_true(edit_delete_selected(work));
    end_step(work);
    assert_true(mote_effect_emitter_count(work->effect) == 2 && mote_effect_find_emitter(work->effect, "c 2") == 1);
    selection_take_all(work);
    assert_false(edit_delete_selected(work));
    assert_int_equal(mote_effect_emitter_count(work->effect), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_change_reaches_the_selected_and_is_one_step),
        DOCUMENT_TEST(each_keeps_its_own_items_and_sizes),
        DOCUMENT_TEST(frames_come_with_their_atlas),
        DOCUMENT_TEST(the_selected_are_duplicated_and_deleted_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
