// Bounds, and the culling that goes by them.
#include "support/rig.h"

// Through a camera that sees 100 units each way from this point.
static size_t draw_from(rig *r, float x, float y) {
    mote_transform view;
    assert_true(mote_world_make_view(r->world, SIZED(mote_camera, .x = x, .y = y, .width = 200, .height = 200), &view));
    return rig_draw(r, SIZED(mote_draw_options, .view = &view));
}

static void the_worlds_bounds_merge_those_of_its_instances(void **state) {
    rig *r = *state;
    mote_bounds box;
    rig_play(r, BURST(1) "'size': 10, 'offset': {'x': 20, 'y': 30}");
    assert_false(mote_get_bounds(r->world, r->id, &box));
    mote_teleport(r->world, mote_add_sprite(r->world, r->atlas, NULL), -50, 0);
    rig_update(r, 0);
    assert_true(mote_get_bounds(r->world, r->id, &box));
    assert_memory_equal(&box, &((mote_bounds){15, 25, 25, 35}), sizeof box);
    assert_true(mote_get_bounds(r->world, 0, &box));
    assert_memory_equal(&box, &((mote_bounds){-56, -6, 25, 35}), sizeof box);
}

static void a_culled_effect_writes_nothing_but_runs_and_finishes(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        rig_effect(r, BURST(20) "'speed': 50, 'angle': [0, 360]");
        mote_play(r->world, r->effect, 0, 1000);
        mote_play(r->world, r->effect, 0, 0);
        rig_run(r, 0.5, 60);
        assert_int_equal(draw_from(r, 0, 1000), 20);
        assert_int_equal(rig_counters(r).culled_instances, 1);
        assert_int_equal(draw_from(r, 0, -1000), 0);
        assert_int_equal(rig_counters(r).culled_instances, 2);
        rig_run(r, 0.51, 60);
        assert_int_equal(rig_counters(r).instances, 0);
    }
}

static void a_trail_stays_when_its_emitter_leaves_the_screen(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 900, 'life': 9");
    mote_move(r->world, r->id, 9000, 0);
    rig_update(r, 1);
    assert_true(draw_from(r, 0, 0) >= 10);
    assert_true(draw_from(r, 8000, 107) >= 20);
    assert_int_equal(draw_from(r, 8000, 109), 0);
}

static void a_ribbon_stays_when_its_particle_leaves_the_screen(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'speed': 1000, 'ribbon': {'length': 1}");
    rig_run(r, 2, 60);
    assert_true(draw_from(r, 910, 0) > 0);
    assert_int_equal(draw_from(r, 890, 0), 0);
}

static void a_turned_view_culls_nothing_that_it_sees(void **state) {
    rig *r = *state;
    const mote_transform diamond = {0.01F, 0.01F, -0.01F, 0.01F, 0, 0};
    mote_id sprite = mote_add_sprite(r->world, r->atlas, NULL);
    mote_teleport(r->world, sprite, 105, 0);
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &diamond)), 1);
    mote_move(r->world, sprite, 107, 0);
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &diamond)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_worlds_bounds_merge_those_of_its_instances),
        RIG_TEST(a_culled_effect_writes_nothing_but_runs_and_finishes),
        RIG_TEST(a_trail_stays_when_its_emitter_leaves_the_screen),
        RIG_TEST(a_ribbon_stays_when_its_particle_leaves_the_screen),
        RIG_TEST(a_turned_view_culls_nothing_that_it_sees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
