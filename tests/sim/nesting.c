// Effects within effects: as entries, and as what a spawn starts.
#include "support/rig.h"

#define NESTS(emitters) "'effect': {'emitters': [{" emitters "}]}"
#define DART "'name': 'dart', " BURST(1) "'life': 9, 'speed': 10, 'offset': {'x': 5}"
// Rockets die at x = 100, the first at 1.5 s and then one each half second.
#define ROCKETS(keys)                                                                                                  \
    "'rate': 2, 'life': 1, 'speed': 100, " keys "'spawns': [{'emitter': 'boom'}]" AND "'name': 'boom', "
#define ONE_ROCKET ROCKETS("'duration': 0.6, ")
#define TWO_ROCKETS ROCKETS("'duration': 1.1, ")

static void an_entry_is_later_moved_scaled_and_turned(void **state) {
    rig *r = *state;
    rig_play(r, "'delay': 0.5, 'offset': {'x': 40}, 'scale': 2, 'rotation': 90, " NESTS(DART));
    rig_update(r, 0.49);
    assert_int_equal(rig_count(r, r->id), 0);
    rig_run(r, 1.01, 60);
    assert_at(rig_only(r, 0), 40, 30, 1e-3);
    // A dot of 16, doubled. Its top left corner has turned to the bottom left.
    assert_int_equal(rig_draw(r, NULL), 1);
    assert_at(r->vertices[0], 24, 14, 1e-2);
}

static void placements_compose_with_each_other_and_the_instance(void **state) {
    rig *r = *state;
    rig_play(r, "'delay': 0.25, 'scale': 3, 'rotation': 90, " NESTS(
                    "'delay': 0.25, 'offset': {'y': 1}, 'rotation': 90, " NESTS(DART)));
    mote_teleport(r->world, r->id, 100, 0);
    mote_set_scale(r->world, r->id, -1, 1);
    rig_run(r, 1.5, 60);
    // (15, 0) becomes (0, 16), then (-48, 0), and is mirrored.
    assert_at(rig_only(r, 0), 148, 0, 1e-3);
}

static void nested_emitters_take_the_entrys_place_name_and_switches(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'size': 2" AND
                         "'name': 'hit', 'layer': -1, " NESTS(DART AND "'name': 'puff', " BURST(2) "'size': 6") AND
             "'enabled': false, " NESTS(DART) AND BURST(4) "'size': 8");
    rig_update(r, 0.1);
    const size_t counts[] = {1, 1, 2, 0, 4};
    for (int n = 0; n < 5; n++) {
        assert_int_equal(rig_read(r, n), counts[n]);
    }
    assert_int_equal(mote_effect_find_emitter(mote_effect_flattened(r->effect), "hit/puff"), 2);
    const float widths[] = {16, 6, 6, 2, 8, 8, 8, 8};
    assert_int_equal(rig_draw(r, NULL), COUNT_OF(widths));
    for (size_t n = 0; n < COUNT_OF(widths); n++) {
        assert_near(r->vertices[4 * n + 1].x - r->vertices[4 * n].x, widths[n], 1e-3);
    }
}

static void the_host_names_one_nested_emitter_or_all(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'hit', " NESTS(DART AND "'name': 'puff', 'rate': 0") AND
             "'name': 'hitter', " BURST(1) "'life': 9");
    rig_update(r, 0.1);
    assert_int_equal(mote_emit(r->world, r->id, "hit/puff", 1, NULL), 1);
    assert_true(mote_override_number(r->world, r->id, "hit", MOTE_PROP_SIZE, 3));
    assert_true(mote_override_number(r->world, r->id, "hit/puff", MOTE_PROP_SIZE, 4));
    assert_false(mote_override_number(r->world, r->id, "puff", MOTE_PROP_SIZE, 5));
    assert_false(mote_override_number(r->world, r->id, "hit", MOTE_PROP_EFFECT_SCALE, 2));
    assert_near(rig_only(r, 0).extent, 3, 0);
    assert_near(rig_only(r, 1).extent, 4, 0);
    assert_near(rig_only(r, 2).extent, 16, 0);
}

#define PARENT_AND_CHILD                                                                                               \
    BURST(1) "'life': 0.1, 'spawns': [{'emitter': 'bits', 'count': 3}]" AND "'name': 'bits', 'life': 9"

static void spawns_stay_within_their_own_effect(void **state) {
    rig *r = *state;
    rig_play(r, NESTS(PARENT_AND_CHILD) AND NESTS(PARENT_AND_CHILD) AND "'name': 'bits', " BURST(1) "'life': 9");
    rig_update(r, 0.5);
    assert_int_equal(rig_read(r, 1), 3);
    assert_int_equal(rig_read(r, 3), 3);
    assert_int_equal(rig_read(r, 4), 1);
}

#define SIZED_BY_POWER(initial)                                                                                        \
    "'effect': {'parameters': [{'name': 'might', 'default': " #initial                                                 \
    "}], 'emitters': [{" BURST(1) "'size': 1, 'drivers': [{'property': 'size', 'by': 'might', 'curve': [[0, 0], [9, "  \
                                  "9]], 'when': 'always'}]}]}"

static void a_parameter_is_shared_and_the_first_default_holds(void **state) {
    rig *r = *state;
    rig_play(r, SIZED_BY_POWER(2) AND SIZED_BY_POWER(3));
    rig_update(r, 0.1);
    assert_near(rig_only(r, 1).extent, 2, 1e-4);
    assert_true(mote_set_parameter(r->world, r->id, "might", 7));
    assert_near(rig_only(r, 0).extent, 7, 1e-4);
    assert_near(rig_only(r, 1).extent, 7, 1e-4);
}

static void each_trigger_plays_the_whole_timeline_where_it_happened(void **state) {
    rig *r = *state;
    rig_play(r, TWO_ROCKETS "'delay': 0.1, 'offset': {'y': 7}, 'scale': 2, " NESTS(
                    DART AND "'rate': 10, 'delay': 0.2, 'duration': 0.35, 'life': 9"));
    rig_run(r, 3.1, 60);
    assert_int_equal(rig_read(r, 1), 2);
    assert_at(r->particles[0], 100 + 2 * (5 + 15), 7, 1e-2);
    assert_at(r->particles[1], 100 + 2 * (5 + 10), 7, 1e-2);
    const double births[] = {1.9, 2, 2.1, 2.4, 2.5, 2.6};
    assert_int_equal(rig_read(r, 2), COUNT_OF(births));
    for (size_t n = 0; n < COUNT_OF(births); n++) {
        assert_near(r->particles[n].age, 3.1 - births[n], 1e-4);
    }
}

#define SIZE_IS_TIME "'size': 1, 'life': 9, 'drivers': [{'property': 'size', 'curve': [[0, 0], [9, 9]]}]"

static void time_in_a_copy_counts_from_its_trigger(void **state) {
    rig *r = *state;
    rig_play(r, TWO_ROCKETS
             "'delay': 0.1, " NESTS("'rate': 0, 'bursts': [{'time': 0.25, 'count': 1}], " SIZE_IS_TIME AND BURST(
                 1) "'delay': 0.25, 'life': 0.5, 'spawns': [{'emitter': 'ash'}]" AND "'name': 'ash', " SIZE_IS_TIME));
    rig_run(r, 3, 60);
    for (int emitter = 1; emitter <= 3; emitter += 2) {
        assert_int_equal(rig_read(r, emitter), 2);
        assert_near(r->particles[0].extent, emitter == 1 ? 0.25 : 0.75, 1e-3);
        assert_near(r->particles[1].extent, emitter == 1 ? 0.25 : 0.75, 1e-3);
    }
}

static void a_copy_raises_its_cues_and_keeps_the_instance_alive(void **state) {
    rig *r = *state;
    rig_play(r, ONE_ROCKET NESTS("'rate': 0, 'duration': 0.1, 'cues': [{'name': 'bang', 'time': 1}]"));
    rig_run(r, 2.4, 60);
    assert_false(mote_is_finished(r->world, r->id));
    rig_run(r, 0.2, 60);
    assert_true(mote_is_finished(r->world, r->id));
    assert_int_equal(r->event_count, 1);
    assert_string_equal(r->events[0].cue, "bang");
    assert_near(r->events[0].time, 2.5, 1e-4);
    assert_at(r->events[0], 100, 0, 1e-2);
}

static void a_trigger_past_the_copies_is_dropped_and_counted(void **state) {
    rig *r = *state;
    rig_play(r, TWO_ROCKETS "'copies': 1, " NESTS("'rate': 10, 'duration': 0.95, 'life': 9"));
    rig_run(r, 4, 60);
    assert_int_equal(rig_read(r, 1), 9);
    assert_int_equal(rig_counters(r).dropped_spawns, 1);
}

static void a_stop_ends_endless_copies_and_lets_others_finish(void **state) {
    rig *r = *state;
    rig_play(r, ONE_ROCKET NESTS("'life': 9" AND "'life': 9, 'duration': 0.95"));
    rig_run(r, 1.75, 60);
    mote_stop(r->world, r->id);
    rig_run(r, 2, 60);
    assert_int_equal(rig_read(r, 1), 2);
    assert_int_equal(rig_read(r, 2), 9);
    rig_run(r, 9, 10);
    assert_true(mote_is_finished(r->world, r->id));
}

#define SHOW                                                                                                           \
    "'rate': 70, 'life': [0.1, 0.5], 'speed': [50, 200], 'angle': [0, 360], 'spawns': [{'emitter': 'boom', "           \
    "'inheritVelocity': 0.2}]" AND "'name': 'boom', 'rotation': 30, 'copies': 64, " NESTS(                             \
        "'rate': 130, 'duration': 0.6, 'life': [0.05, 0.2], 'speed': 40, 'angle': [0, 360], 'bursts': [{'count': "     \
        "2}], "                                                                                                        \
        "'spawns': [{'emitter': 'ash', 'chance': 0.1}]" AND "'name': 'ash', " SIZE_IS_TIME)

static void many_copies_are_born_in_order_at_any_frame_rate(void **state) {
    rig *r = *state;
    rig_play(r, SHOW);
    mote_seek(r->world, r->id, 1.5);
    const uint64_t sought = rig_hash(r);
    const size_t count = rig_read(r, 1);
    assert_in_range(count, 500, 900);
    for (size_t n = 1; n < count; n++) {
        assert_true(r->particles[n].age <= r->particles[n - 1].age);
    }
    for (int fps = 2; fps < 600; fps *= 5) {
        rig_reset(r, NULL);
        rig_play(r, SHOW);
        rig_run(r, 1.5, fps);
        assert_int_equal(rig_hash(r), sought);
    }
}

static void copies_share_the_limit_on_tries(void **state) {
    rig *r = *state;
    rig_play(r,
             BURST(1000) "'life': 0.01, 'spawns': [{'emitter': 'boom'}]" AND "'name': 'boom', 'copies': 1000, " NESTS(
                 "'rate': 1e9, 'duration': 1, 'capacity': 10, 'chance': 1e-12"));
    rig_run(r, 0.11, 60);
    // Seven ticks try 4096 + 16 x 10,000 each, of 1000 x 0.1 x 1e9 that are due.
    assert_near((double)rig_counters(r).skipped_births, 1e11 - 7 * 164096, 1e7);
}

static void steady_copies_allocate_nothing(void **state) {
    rig *r = *state;
    rig_play(r, ROCKETS("") NESTS("'rate': 50, 'duration': 0.8, 'life': 0.5"));
    rig_run(r, 5, 60);
    const size_t requests = r->memory.requests;
    rig_run(r, 5, 60);
    assert_int_equal(r->memory.requests, requests);
}

static void culling_sees_an_entry_where_it_was_placed(void **state) {
    rig *r = *state;
    rig_play(r, "'rotation': 90, 'scale': 2, 'offset': {'x': 500}, " NESTS("'offset': {'x': 400}"));
    rig_run(r, 3.05, 60);
    const mote_transform unplaced = {.a = 0.01F, .d = 0.01F, .x = -4};
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &unplaced)), 0);
    const mote_transform there = {.a = 0.01F, .d = 0.01F, .x = -5, .y = -8};
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &there)), 10);
}

static void a_hot_swap_carries_playing_copies_over(void **state) {
    rig *r = *state;
    rig_play(r, ONE_ROCKET NESTS("'rate': 10, 'duration': 1.02, 'life': 9"));
    rig_run(r, 2, 60);
    mote_effect *before = mote_effect_retain(r->effect);
    rig_effect(r, ONE_ROCKET NESTS("'rate': 20, 'duration': 1.02, 'life': 9, 'size': 3"));
    assert_true(mote_world_replace_effect(r->world, before, r->effect));
    mote_effect_release(before);
    rig_run(r, 1, 60);
    assert_int_equal(rig_read(r, 1), 5 + 10);
    assert_near(r->particles[0].extent, 3, 0);
}

static void a_playing_copy_takes_a_new_duration(void **state) {
    rig *r = *state;
    rig_play(r, ONE_ROCKET NESTS("'rate': 10, 'life': 9"));
    rig_run(r, 2, 60);
    mote_effect *before = mote_effect_retain(r->effect);
    rig_effect(r, ONE_ROCKET NESTS("'rate': 10, 'duration': 1.02, 'life': 9"));
    assert_true(mote_world_replace_effect(r->world, before, r->effect));
    mote_effect_release(before);
    rig_run(r, 3, 60);
    assert_int_equal(rig_read(r, 1), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_entry_is_later_moved_scaled_and_turned),
        RIG_TEST(placements_compose_with_each_other_and_the_instance),
        RIG_TEST(nested_emitters_take_the_entrys_place_name_and_switches),
        RIG_TEST(the_host_names_one_nested_emitter_or_all),
        RIG_TEST(spawns_stay_within_their_own_effect),
        RIG_TEST(a_parameter_is_shared_and_the_first_default_holds),
        RIG_TEST(each_trigger_plays_the_whole_timeline_where_it_happened),
        RIG_TEST(time_in_a_copy_counts_from_its_trigger),
        RIG_TEST(a_copy_raises_its_cues_and_keeps_the_instance_alive),
        RIG_TEST(a_trigger_past_the_copies_is_dropped_and_counted),
        RIG_TEST(a_stop_ends_endless_copies_and_lets_others_finish),
        RIG_TEST(many_copies_are_born_in_order_at_any_frame_rate),
        RIG_TEST(copies_share_the_limit_on_tries),
        RIG_TEST(steady_copies_allocate_nothing),
        RIG_TEST(culling_sees_an_entry_where_it_was_placed),
        RIG_TEST(a_hot_swap_carries_playing_copies_over),
        RIG_TEST(a_playing_copy_takes_a_new_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
