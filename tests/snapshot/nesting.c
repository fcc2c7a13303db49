// Snapshots of parameters, beam points and the copies of a spawned effect.
#include "snapshot/saved.h"
#include "support/rig.h"

#define SIZE_BY(input) "'size': 1, 'drivers': [{'property': 'size', 'by': '" input "', 'curve': [[0, 0], [9, 9]]}]"
// One rocket, which dies at x = 100 after a second.
#define ROCKET BURST(1) "'speed': 100, 'spawns': [{'emitter': 'boom'}]" AND "'name': 'boom', 'copies': 2, "
#define BOOM "'effect': {'emitters': [{'rate': 10, 'duration': 1.05, 'life': 9, " SIZE_BY("time") "}]}"

// Goes on in another world.
static void carry_over(rig *r) {
    const saved snapshot = save(r->world, 0);
    rig_reset(r, NULL);
    assert_restores(r->world, snapshot, SIZED(mote_restore_options, .effects = &r->effect, .effect_count = 1));
    assert_state(r->world, snapshot);
    free(snapshot.bytes);
}

static void a_parameter_and_what_particles_kept_of_it_come_back(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 1, 'life': 9, " SIZE_BY("power"));
    rig_run(r, 1.5, 60);
    mote_set_parameter(r->world, r->id, "power", 4);
    carry_over(r);
    rig_run(r, 1, 60);
    assert_int_equal(rig_read(r, 0), 2);
    assert_near(r->particles[0].extent, 0.5, 1e-4);
    assert_near(r->particles[1].extent, 4, 1e-4);
}

// A young one-shot is saved as its seed, and played again.
static void a_one_shot_is_replayed_with_the_parameter_that_it_started_with(void **state) {
    rig *r = *state;
    for (int changed = 0; changed < 2; changed++) {
        rig_reset(r, NULL);
        rig_play(r, BURST(200) SIZE_BY("power"));
        mote_set_parameter(r->world, r->id, "power", 3);
        rig_update(r, 0.5);
        mote_set_parameter(r->world, r->id, "power", changed ? 8 : 3);
        assert_int_equal(mote_world_snapshot(r->world, NULL, 0) > 2000, changed);
        carry_over(r);
        assert_int_equal(rig_read(r, 0), 200);
        assert_near(r->particles[0].extent, 3, 1e-4);
    }
}

static void a_copy_plays_on_from_where_it_was(void **state) {
    rig *r = *state;
    rig_play(r, ROCKET BOOM);
    rig_run(r, 1.43, 60);
    carry_over(r);
    rig_run(r, 2, 60);
    assert_int_equal(rig_read(r, 1), 10);
    for (int n = 0; n < 10; n++) {
        assert_at(r->particles[n], 100, 0, 1e-2);
        assert_near(r->particles[n].extent, 0.1 * (n + 1), 1e-3);
    }
}

static void beam_points_come_back(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'size': 2, 'form': {'type': 'beam'}");
    assert_true(mote_set_beam_points(r->world, r->id, (const float[]){0, 50, 70, 50}, 2));
    rig_update(r, 0.1);
    carry_over(r);
    mote_bounds box;
    assert_true(mote_get_bounds(r->world, r->id, &box));
    assert_near(box.max_x, 70, 2);
    assert_near(box.max_y, 51, 2);
}

static void an_effect_whose_nesting_differs_is_not_taken(void **state) {
    rig *r = *state;
    rig_play(r, "'scale': 2, " BOOM);
    const saved snapshot = save(r->world, 0);
    rig_reset(r, NULL);
    rig_effect(r, "'scale': 3, " BOOM);
    mote_report report;
    assert_false(mote_world_restore(r->world, snapshot.bytes, snapshot.size,
                                    SIZED(mote_restore_options, .effects = &r->effect, .effect_count = 1), &report));
    assert_int_equal(report.status, MOTE_ERROR_INVALID);
    free(snapshot.bytes);
}

static bool play_swap_and_restore(const mote_allocator *allocator, void *effect) {
    static uint8_t bytes[1 << 14];
    mote_world *world = mote_world_create(SIZED(mote_world_options, .allocator = allocator));
    const mote_id id = mote_play(world, effect, 0, 0);
    bool done = mote_set_parameter(world, id, "power", 2) && mote_set_beam_points(world, id, (const float[]){1, 2}, 1);
    for (int frame = 0; done && frame < 3; frame++) {
        mote_world_update(world, 0.55);
        const size_t size = mote_world_snapshot(world, bytes, sizeof bytes);
        done = mote_world_restore(world, bytes, size,
                                  SIZED(mote_restore_options, .effects = (mote_effect *[]){effect}, .effect_count = 1),
                                  NULL) &&
               mote_world_replace_effect(world, effect, effect);
    }
    done = done && mote_get_particles(world, id, 1, NULL, 0, sizeof(mote_particle)) == 6;
    mote_world_destroy(world);
    return done;
}

static void each_allocation_may_fail(void **state) {
    test_each_allocation_failing(play_swap_and_restore, rig_effect(*state, ROCKET BOOM AND SIZE_BY("power")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_parameter_and_what_particles_kept_of_it_come_back),
        RIG_TEST(a_one_shot_is_replayed_with_the_parameter_that_it_started_with),
        RIG_TEST(a_copy_plays_on_from_where_it_was),
        RIG_TEST(beam_points_come_back),
        RIG_TEST(an_effect_whose_nesting_differs_is_not_taken),
        RIG_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
