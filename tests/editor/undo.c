// The editing commands, and undoing them.
#include "editor/fixture.h"

static const char *name_of(const document *work, int emitter) {
    return slot_value(work->effect, (slot){emitter, MOTE_PROP_NAME, 0}).text;
}

static path text_of(const document *work) {
    path text;
    assert_in_range(mote_effect_save_memory(work->effect, NULL, text.text, sizeof text.text, NULL), 1, sizeof text - 1);
    return text;
}

static void a_drag_is_one_step(void **state) {
    document *work = *state;
    open_effect(work, "drag.json", "{\"rate\": 5}");
    for (int rate = 6; rate <= 50; rate++) {
        assert_true(edit_set_number(work, (slot){0, MOTE_PROP_RATE, 0}, rate));
    }
    document_commit(work);
    assert_string_equal(document_step_name(work, -1), "Rate");
    assert_true(document_step(work, -1));
    assert_true(rate_of(work->effect) == 5);
    assert_false(document_is_dirty(work));
    assert_false(document_step(work, -1));
    assert_true(document_step(work, +1));
    assert_true(rate_of(work->effect) == 50);
    assert_true(document_is_dirty(work));
    assert_false(document_step(work, +1));
}

static void an_edit_after_undo_drops_the_redo(void **state) {
    document *work = *state;
    const char *file = open_effect(work, "branch.json", "{}");
    set_rate(work, 1);
    assert_true(document_save(work, file));
    document_step(work, -1);
    set_rate(work, 2);
    assert_false(document_step(work, +1));
    assert_true(document_is_dirty(work)); // at the same depth as the saved state, but not it
}

static void the_oldest_steps_are_forgotten(void **state) {
    document *work = *state;
    open_effect(work, "long.json", "{}");
    for (int rate = 1; rate <= HISTORY_STEPS + 20; rate++) {
        set_rate(work, rate);
    }
    while (document_step(work, -1)) {
    }
    assert_true(rate_of(work->effect) == 20);
    assert_true(document_is_dirty(work));
}

static void a_refused_edit_leaves_no_step(void **state) {
    document *work = *state;
    open_effect(work, "refuse.json", "{\"name\": \"a\"}, {\"name\": \"b\", \"spawns\": [{\"emitter\": \"a\"}]}");
    assert_false(edit_set_number(work, (slot){0, MOTE_PROP_RATE, 0}, -1));
    assert_contains(work->report.error, "rate");
    assert_false(edit_rename_emitter(work, 0, "b"));
    assert_false(edit_rename_emitter(work, 0, ""));
    assert_false(edit_set_spawn_target(work, (slot){1, MOTE_PROP_SPAWN_EMITTER, 0}, 1));
    assert_false(document_is_dirty(work));
}

static void every_command_undoes_and_redoes(void **state) {
    document *work = *state;
    open_effect(work, "all.json", "{\"name\": \"a\"}");
    path states[9] = {text_of(work)};
    for (int i = 1; i < 9; i++) {
        assert_true(i == 1   ? edit_add_emitter(work)
                    : i == 2 ? edit_copy_emitter(work, 0)
                    : i == 3 ? edit_rename_emitter(work, 1, "火 \"##%s\"")
                    : i == 4 ? edit_move_emitter(work, 2, 0)
                    : i == 5 ? edit_set_shape(work, 0, MOTE_SHAPE_MESH)
                    : i == 6 ? edit_add_item(work, 0, MOTE_PROP_COLLIDERS) == 0
                    : i == 7 ? edit_remove_item(work, (slot){0, MOTE_PROP_COLLIDERS, 0})
                             : edit_delete_emitter(work, 1));
        document_commit(work);
        states[i] = text_of(work);
        assert_string_not_equal(states[i].text, states[i - 1].text);
    }
    for (int i = 7; i >= 0; i--) {
        assert_true(document_step(work, -1));
        assert_string_equal(text_of(work).text, states[i].text);
        assert_in_range(work->emitter, 0, mote_effect_emitter_count(work->effect) - 1);
    }
    for (int i = 1; i < 9; i++) {
        assert_true(document_step(work, +1));
        assert_string_equal(text_of(work).text, states[i].text);
    }
}

static void copies_get_names_of_their_own(void **state) {
    document *work = *state;
    open_effect(work, "copies.json", "{\"name\": \"smoke\", \"rate\": 7}, {\"name\": \"fire\"}");
    assert_true(edit_copy_emitter(work, 0) && edit_copy_emitter(work, 1));
    assert_string_equal(name_of(work, 1), "smoke 2");
    assert_string_equal(name_of(work, 2), "smoke 3");
    assert_string_equal(name_of(work, 3), "fire");
    assert_int_equal(work->emitter, 2);
    assert_true(emitter_number(work->effect, 2, MOTE_PROP_RATE) == 7);
}

static void spawns_follow_their_emitter(void **state) {
    document *work = *state;
    slot spawn = {0, MOTE_PROP_SPAWN_EMITTER, 0};
    open_effect(work, "spawns.json", "{\"spawns\": [{\"emitter\": \"spark\"}]}, {\"name\": \"spark\"}, {}");
    assert_true(edit_rename_emitter(work, 1, "ember"));
    assert_string_equal(slot_value(work->effect, spawn).text, "ember");
    assert_true(edit_set_spawn_target(work, spawn, 2));
    assert_int_equal(mote_effect_find_emitter(work->effect, slot_value(work->effect, spawn).text), 2);
    assert_true(edit_delete_emitter(work, 2));
    assert_true(emitter_number(work->effect, 0, MOTE_PROP_SPAWNS) == 0);
}

static void any_shape_can_follow_any_other(void **state) {
    document *work = *state;
    open_effect(work, "shapes.json", "{}");
    for (mote_shape_type from = MOTE_SHAPE_POINT; from <= MOTE_SHAPE_PIXELS; from++) {
        for (mote_shape_type to = MOTE_SHAPE_POINT; to <= MOTE_SHAPE_PIXELS; to++) {
            assert_true(edit_set_shape(work, 0, from) && edit_set_shape(work, 0, to));
            assert_true(emitter_number(work->effect, 0, MOTE_PROP_SHAPE_TYPE) == to);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_drag_is_one_step),
        DOCUMENT_TEST(an_edit_after_undo_drops_the_redo),
        DOCUMENT_TEST(the_oldest_steps_are_forgotten),
        DOCUMENT_TEST(a_refused_edit_leaves_no_step),
        DOCUMENT_TEST(every_command_undoes_and_redoes),
        DOCUMENT_TEST(copies_get_names_of_their_own),
        DOCUMENT_TEST(spawns_follow_their_emitter),
        DOCUMENT_TEST(any_shape_can_follow_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
