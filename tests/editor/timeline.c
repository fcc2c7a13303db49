// The timeline's tree, what dragging along it does, and its ruler.
#include "editor/fixture.h"
#include "editor/model/lanes.h"
#include "editor/model/ruler.h"
#include "editor/model/selection.h"
#include "editor/model/transport.h"

#include <math.h>

static void assert_number(const document *work, int emitter, mote_property property, double number) {
    assert_true(emitter_number(work->effect, emitter, property) == (float)number);
}

static void drag(document *work, grip which, double time) {
    assert_true(edit_move_grip(work, &which, time));
    selection_share_changes(work);
    document_commit(work);
}

static void lanes_form_a_tree_that_names_causes(void **state) {
    document *work = *state;
    write_effect("boom.json", "{\"name\": \"flash\", \"duration\": 0.1, \"delay\": 0.25}");
    open_effect(work, "tree.json",
                "{\"name\": \"boom\", \"effect\": \"boom.json\"}, {\"name\": \"smoke\"},"
                "{\"name\": \"rocket\", \"delay\": 1, \"duration\": 2, \"life\": [0.5, 1],"
                "\"spawns\": [{\"emitter\": \"boom\"}], \"drivers\": [{\"property\": \"size\", \"by\": \"speed\"},"
                "{\"property\": \"rate\"}]}");
    lane_list rows = {0};
    emitter_set toggled = {{false}};
    lanes_list(&rows, work->effect, &toggled);
    assert_int_equal(rows.count, 4);
    assert_true(rows.items[0].emitter == 1 && rows.items[1].emitter == 2 && rows.items[2].driver == 1);
    assert_true(rows.items[3].depth == 1 && rows.items[3].has_children && !rows.items[3].is_open);
    assert_string_equal(rows.items[3].cause, "on death of rocket");

    toggled.has[0] = true;
    lanes_list(&rows, work->effect, &toggled);
    assert_true(rows.count == 5 && rows.items[4].depth == 2 && rows.items[4].owner == 0);
    assert_float_equal(lane_emission(&rows.items[4]).min, 1 + 0.5 + 0.25, 1e-6);
    assert_float_equal(lane_emission(&rows.items[4]).max, 3 + 1 + 0.35, 1e-6);

    toggled.has[2] = true;
    lanes_list(&rows, work->effect, &toggled);
    assert_int_equal(rows.count, 2);
    lanes_clear(&rows);
}

static void a_lane_moves_and_trims(void **state) {
    document *work = *state;
    open_effect(work, "trim.json", "{\"delay\": 0.1, \"duration\": 1, \"life\": [1, 2]}, {}");
    drag(work, (grip){GRIP_BAR, 0, 0, 0}, 0.3);
    assert_number(work, 0, MOTE_PROP_DELAY, 0.3);
    assert_number(work, 0, MOTE_PROP_DURATION, 1);
    drag(work, (grip){GRIP_START, 0, 0, 0}, 0.6);
    assert_number(work, 0, MOTE_PROP_DURATION, 0.7);
    drag(work, (grip){GRIP_LIFE, 0, 0, 0}, 2.3);
    interval life = slot_range(work->effect, (slot){0, MOTE_PROP_LIFE, 0});
    assert_true(life.min == 0.5 && life.max == 1);
    // A duration of 0 would mean for ever.
    drag(work, (grip){GRIP_END, 0, 0, 0}, 0);
    assert_number(work, 0, MOTE_PROP_DURATION, 0.01);

    assert_true(isinf(grip_time(work->effect, (grip){GRIP_END, 1, 0, 0})));
    drag(work, (grip){GRIP_START, 1, 0, 0}, 2);
    assert_number(work, 1, MOTE_PROP_DURATION, 0);
    drag(work, (grip){GRIP_END, 1, 0, 0}, 2.5);
    assert_number(work, 1, MOTE_PROP_DURATION, 0.5);
}

static void selected_lanes_keep_their_distances(void **state) {
    document *work = *state;
    open_effect(work, "several.json", "{\"delay\": 0.5}, {\"delay\": 0.2}, {\"delay\": 1}");
    selection_change(work, 1, SELECT_TOGGLE);
    drag(work, (grip){GRIP_BAR, 0, 0, 0}, 0);
    assert_number(work, 0, MOTE_PROP_DELAY, 0.3);
    assert_number(work, 1, MOTE_PROP_DELAY, 0);
    assert_number(work, 2, MOTE_PROP_DELAY, 1);
}

static void markers_are_added_moved_and_removed(void **state) {
    document *work = *state;
    open_effect(work, "marks.json",
                "{\"delay\": 1, \"duration\": 2, \"loop\": true,"
                "\"drivers\": [{\"property\": \"size\", \"curve\": [[0, 0], [1, 4]]}]}");
    for (grip_kind kind = GRIP_BURST; kind <= GRIP_KEY; kind++) {
        grip marker = {kind, 0, 0, 0};
        int before = grip_count(work->effect, marker);
        assert_true(edit_add_marker(work, &marker, 3.5)); // in the second loop
        assert_float_equal(grip_time(work->effect, marker), 1.5, 1e-6);
        assert_true(edit_move_grip(work, &marker, 2.25));
        assert_float_equal(grip_time(work->effect, marker), 2.25, 1e-6);
        assert_true(kind != GRIP_KEY ||
                    slot_value(work->effect, grip_slot(work->effect, marker)).keys[2].value[0] == 2);
        assert_true(edit_remove_marker(work, marker));
        assert_int_equal(grip_count(work->effect, marker), before);
    }
    assert_true(edit_remove_marker(work, (grip){GRIP_KEY, 0, 0, 0}) &&
                edit_remove_marker(work, (grip){GRIP_KEY, 0, 0, 0}));
    assert_number(work, 0, MOTE_PROP_DRIVERS, 0);
}

static void the_ruler_zooms_about_the_mouse_and_snaps(void **state) {
    document *work = *state;
    open_effect(work, "snap.json", "{\"delay\": 0.33, \"duration\": 1}, {\"delay\": 0.71, \"duration\": 1}");
    ruler scale = {.x = 100, .width = 500};
    ruler_follow(&scale, 2);
    double span = scale.span;
    ruler_follow(&scale, 2.1);
    assert_true(scale.span == span);
    ruler_note_snap_times(&scale, work, (grip){GRIP_BAR, 0, 0, 0}, 0);
    assert_float_equal(ruler_round(&scale, 0.72, true), 0.71, 1e-6);
    assert_float_equal(ruler_round(&scale, 0.34, true), 0.3, 1e-6); // not to itself
    assert_float_equal(ruler_round(&scale, 0.722, false), 0.72, 1e-6);

    double pointed = ruler_time(&scale, 400);
    ruler_zoom(&scale, 400, 4);
    ruler_follow(&scale, 2);
    assert_float_equal(ruler_time(&scale, 400), pointed, 1e-6);
    assert_float_equal(scale.span, span / 4, 1e-6);
}

static void a_loop_range_plays_only_its_part(void **state) {
    document *work = *state;
    open_effect(work, "range.json", "{}");
    transport playback;
    assert_true(transport_start(&playback));
    transport_load(&playback, work->effect);
    playback.range = (interval){1, 1.5};
    for (int frame = 0; frame < 100; frame++) {
        transport_advance(&playback, 1.0 / 60);
        assert_true(playback.time >= 1 && playback.time <= 1.5 && transport_count_particles(&playback, 0) > 8);
    }
    playback.loop = false;
    transport_advance(&playback, 1);
    assert_true(playback.paused && playback.time == 1.5);
    transport_stop(&playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(lanes_form_a_tree_that_names_causes),       DOCUMENT_TEST(a_lane_moves_and_trims),
        DOCUMENT_TEST(selected_lanes_keep_their_distances),       DOCUMENT_TEST(markers_are_added_moved_and_removed),
        DOCUMENT_TEST(the_ruler_zooms_about_the_mouse_and_snaps), DOCUMENT_TEST(a_loop_range_plays_only_its_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
