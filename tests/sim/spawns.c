// Sub-emitters.
#include "support/rig.h"

#define CHILD "'name': 'child', 'life': 9"

static void children_are_born_when_and_where_their_parent_is_born_hits_or_dies(void **state) {
    rig *r = *state;
    const char *const triggers[] = {"birth", "collision", "death"};
    const double times[] = {0.013, 0.413, 1.013}, places[] = {0, 40, -20};
    for (size_t n = 0; n < 2 * COUNT_OF(triggers); n++) {
        rig_play(
            r,
            BURST(1) "'delay': 0.013, 'speed': 100, 'colliders': [{'x': 40, 'rotation': 90}], "
                     "'collision': {'bounce': 1}, 'spawns': [{'on': '%s', 'emitter': 'child', 'count': 3}]" AND CHILD
                     ", 'speed': 10, 'angle': 90, 'space': '%s'",
            triggers[n / 2], n % 2 ? "local" : "world");
        mote_teleport(r->world, r->id, 500, 0);
        mote_set_rotation(r->world, r->id, 90);
        rig_run(r, 2, 7);
        assert_int_equal(rig_read(r, 1), 3);
        assert_near(r->particles[2].age, 2 - times[n / 2], 1e-4);
        assert_at(r->particles[2], 500 - 10 * (2 - times[n / 2]), places[n / 2], 0.01);
    }
}

static void children_inherit_colour_size_frame_and_velocity(void **state) {
    rig *r = *state;
    rig_play(r, BURST(6) "'speed': 100, 'gravity': {'y': -50}, 'size': {'start': 2, 'end': 12}, 'texture': {}, "
                         "'color': {'start': '#ffffff', 'end': '#ff660000'}, 'spawns': [{'emitter': 'child', "
                         "'count': 2, 'inheritColor': true, 'inheritSize': true, 'inheritFrame': true, "
                         "'inheritVelocity': 0.5}, {'emitter': 'plain'}]" AND CHILD
                         ", 'size': 0.5, 'speed': 7, 'color': [0.5, 1, 1]" AND "'name': 'plain', 'life': 9");
    rig_run(r, 1.5, 60);
    assert_int_equal(rig_read(r, 1), 12);
    for (int n = 0; n < 12; n++) {
        mote_particle p = r->particles[n];
        assert_int_equal(mote_atlas_find_frame(r->atlas, p.frame), n / 2);
        assert_at(p, 100 + 57 * 0.5, -25 - 25 * 0.5, 1e-3);
        assert_near(p.extent, 6, 1e-4);
        assert_true(p.color.r == 0.5F && p.color.g == 0.4F && p.color.b == 0 && p.color.a == 1);
    }
    assert_int_equal(rig_read(r, 2), 6);
    assert_true(r->particles[0].extent == 16 && r->particles[0].color.b == 1 && r->particles[0].velocity_x == 0);
}

static void a_spawn_goes_off_by_its_chance_and_samples_its_count(void **state) {
    rig *r = *state;
    rig_play(r,
             BURST(4000) "'spawns': [{'emitter': 'child', 'chance': 0.3}, {'emitter': 'b', 'count': [0, 1]}]" AND CHILD
                         ", 'capacity': 4000" AND "'name': 'b', 'capacity': 4000");
    rig_run(r, 1.5, 60);
    assert_fraction(rig_read(r, 1), 4000, 0.3);
    assert_fraction(rig_read(r, 2), 4000, 0.5);
}

static void what_finds_no_room_is_dropped_and_counted(void **state) {
    rig *r = *state;
    rig_play(r, BURST(10) "'spawns': [{'emitter': 'child', 'count': 7}]" AND CHILD ", 'capacity': 25");
    rig_run(r, 1.5, 60);
    assert_int_equal(rig_read(r, 1), 25);
    mote_remove(r->world, r->id);
    assert_int_equal(rig_counters(r).dropped_spawns, 45);
}

#define LINK(name, next) "'name': '" name "', 'spawns': [{'on': 'birth', 'count': 2, 'emitter': '" next "'}]"

static void a_chain_runs_to_its_end_at_once_in_any_order(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'e'" AND LINK("d", "e") AND LINK("b", "c") AND LINK("c", "d") AND BURST(1) LINK("a", "b"));
    rig_update(r, 0);
    const size_t counts[] = {16, 8, 2, 4, 1};
    for (int emitter = 0; emitter < 5; emitter++) {
        assert_int_equal(rig_read(r, emitter), counts[emitter]);
    }
}

static void a_loop_made_by_an_override_does_not_run_away(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) LINK("a", "b") AND LINK("b", "c") AND "'name': 'c'");
    mote_override(r->world, r->id, "b", MOTE_PROP_SPAWN_EMITTER, 0, SIZED(mote_value, .text = "b"), NULL);
    rig_run(r, 0.05, 60);
    assert_int_equal(rig_read(r, 1), 2);
}

static void a_stopped_instance_still_spawns_and_a_cleared_one_does_not(void **state) {
    rig *r = *state;
    mote_id stopped = rig_play(r, "'spawns': [{'emitter': 'child'}]" AND CHILD);
    mote_id cleared = rig_play_effect(r, r->effect);
    rig_run(r, 0.55, 60);
    mote_stop(r->world, stopped);
    mote_stop(r->world, cleared);
    mote_clear(r->world, cleared);
    rig_run(r, 2, 60);
    assert_int_equal(rig_count(r, stopped), 5);
    assert_true(mote_is_finished(r->world, cleared));
}

static void what_the_host_emits_spawns_too(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'spawns': [{'on': 'birth', 'emitter': 'child'}]" AND CHILD);
    for (int n = 1; n <= 20; n++) {
        assert_int_equal(mote_emit(r->world, r->id, NULL, 1, NULL), 1);
        rig_update(r, n % 2 ? TICK : 0.004);
        assert_int_equal(rig_read(r, 1), n);
    }
}

static void splashes_stay_on_the_side_that_was_hit(void **state) {
    rig *r = *state;
    const mote_collider walls[] = {{.size = sizeof(mote_collider), .y = 3000, .width = 1e6F},
                                   {.size = sizeof(mote_collider), .y = -3000, .width = 1e6F}};
    assert_true(mote_world_set_colliders(r->world, walls, 2));
    rig_play(r, BURST(100) "'speed': [9000, 90000], 'angle': [0, 360], 'collision': {'world': true, 'lifeLoss': 1}, "
                           "'spawns': [{'on': 'collision', 'emitter': 'child', 'count': 9}]" AND CHILD
                           ", 'speed': [1, 900], 'angle': [0, 360], 'collision': {'world': true}");
    rig_run(r, 1, 144);
    size_t count = rig_read(r, 1);
    assert_true(count > 700);
    for (size_t n = 0; n < count; n++) {
        assert_true(fabsf(r->particles[n].y) <= 3000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(children_are_born_when_and_where_their_parent_is_born_hits_or_dies),
        RIG_TEST(children_inherit_colour_size_frame_and_velocity),
        RIG_TEST(a_spawn_goes_off_by_its_chance_and_samples_its_count),
        RIG_TEST(what_finds_no_room_is_dropped_and_counted),
        RIG_TEST(a_chain_runs_to_its_end_at_once_in_any_order),
        RIG_TEST(a_loop_made_by_an_override_does_not_run_away),
        RIG_TEST(a_stopped_instance_still_spawns_and_a_cleared_one_does_not),
        RIG_TEST(what_the_host_emits_spawns_too),
        RIG_TEST(splashes_stay_on_the_side_that_was_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
