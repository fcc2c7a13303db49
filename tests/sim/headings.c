// Particles that are aligned to their velocity, when they have next to none.
#include "support/rig.h"

#define ARROW BURST(1) "'life': 60, 'align': 'velocity', "

// Counter-clockwise, and as near to `wanted` as whole turns allow.
static double heading_near(rig *r, double wanted) {
    return wanted + remainder(-(double)rig_only(r, 0).rotation - wanted, 360);
}

// At moments all over the tick.
static void assert_keeps_heading(rig *r, double wanted, double tolerance) {
    for (int frame = 0; frame < 300; frame++) {
        assert_near(heading_near(r, wanted), wanted, tolerance);
        rig_update(r, 0.0071);
    }
}

static void a_heading_outlasts_the_motion(void **state) {
    rig *r = *state;
    const char *const brakes[] = {"'drag': 20", "'drag': 1000", "'drag': {'start': 20, 'end': 30}",
                                  "'speedFactor': {'curve': [[0, 1], [0.01, 0]]}",
                                  "'speedLimit': {'curve': [[0, 100], [0.01, 0]]}"};
    for (size_t n = 0; n < COUNT_OF(brakes); n++) {
        for (int angle = 60; angle < 360; angle += 120) {
            rig_reset(r, NULL);
            rig_play(r, ARROW "'speed': 100, 'angle': %d, %s", angle, brakes[n]);
            rig_run(r, 0.5, 60);
            assert_keeps_heading(r, angle, 0.1);
            rig_run(r, 30, 10);
            assert_keeps_heading(r, angle, 0.1);
            rig_draw(r, NULL);
            double drawn = atan2f(r->vertices[1].y - r->vertices[0].y, r->vertices[1].x - r->vertices[0].x) / DEGREES;
            assert_near(remainder(drawn - angle, 360), 0, 0.1);
        }
    }
}

static void an_override_leaves_a_stopped_particle_its_heading(void **state) {
    rig *r = *state;
    rig_play(r, ARROW "'speed': 100, 'angle': 60, 'drag': 20");
    rig_run(r, 3, 60);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_DRAG, 5));
    assert_keeps_heading(r, 60, 0.1);
}

static void set_floor_of_tiles(const rig *r) {
    static const uint8_t tiles[] = {1, 1, 1, 1, 1, 1, 1, 1};
    assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 8, .rows = 1,
                                                     .x = -2000, .y = -520, .tile_width = 500, .tile_height = 500)));
}

static void one_at_rest_neither_moves_nor_turns(void **state) {
    rig *r = *state;
    const char *const floors[] = {"{'y': -20, 'width': 5000}", "{'y': -20, 'width': 5000, 'rotation': 15}",
                                  "{'type': 'box', 'y': -70, 'width': 5000, 'rotation': -10}",
                                  "{'type': 'circle', 'y': -3020, 'radius': 3000}", ""};
    for (size_t n = 0; n < 3 * COUNT_OF(floors); n++) {
        rig_reset(r, NULL);
        set_floor_of_tiles(r);
        rig_play(r,
                 ARROW "'speed': 100, 'angle': %d, 'gravity': {'y': -400}, 'colliders': [%s], "
                       "'collision': {'bounce': 0.3, 'friction': 0.5, 'world': %s}",
                 (int)(n % 3) * 60 + 30, floors[n / 3], floors[n / 3][0] ? "false" : "true");
        rig_run(r, 5, 60);
        mote_particle rested = rig_only(r, 0);
        assert_keeps_heading(r, -rested.rotation, 0.5);
        assert_at(rig_only(r, 0), rested.x, rested.y, 0.01);
    }
}

static void one_that_slides_without_friction_points_along_the_floor(void **state) {
    rig *r = *state;
    const int slopes[] = {0, 0, 10};
    for (size_t n = 0; n < COUNT_OF(slopes); n++) {
        rig_reset(r, NULL);
        set_floor_of_tiles(r);
        rig_play(r,
                 ARROW "'speed': 100, 'angle': 150, 'gravity': {'y': -400}, 'collision': {'bounce': 0.3, 'world': %s}, "
                       "'colliders': [{'y': %d, 'width': 9000, 'rotation': %d}]",
                 n == 0 ? "true" : "false", n == 0 ? -900 : -20, slopes[n]);
        rig_run(r, 3, 60);
        assert_keeps_heading(r, 180 + slopes[n], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_heading_outlasts_the_motion),
        RIG_TEST(an_override_leaves_a_stopped_particle_its_heading),
        RIG_TEST(one_at_rest_neither_moves_nor_turns),
        RIG_TEST(one_that_slides_without_friction_points_along_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
