// Keeping particles in a box round the instance.
#include "support/rig.h"

#define BOX "'wrap': {'width': 100, 'height': 60}"
#define SNOW                                                                                                           \
    BURST(2000) "'life': 99, 'speed': 20, 'angle': 260, 'shape': {'type': 'box', 'width': 100, 'height': 60}, " BOX

static void a_particle_that_leaves_comes_back_opposite(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'speed': 40, 'gravity': {'y': -20}, " BOX AND BURST(
                    1) "'life': 9, 'speed': 40, 'gravity': {'y': -20}, 'wrap': {'width': 100}");
    rig_run(r, 2, 60);
    assert_at(rig_only(r, 0), -20, 20, 1e-3);
    assert_near(rig_only(r, 0).velocity_x, 40, 1e-3);
    assert_at(rig_only(r, 1), -20, -40, 1e-3);
    rig_draw(r, NULL);
    assert_at(rig_centre(r, 0), -20, 20, 1e-3);
}

static void particles_stay_put_until_the_box_leaves_them(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, " BOX);
    rig_update(r, 0);
    mote_move(r->world, r->id, 49, 29);
    rig_update(r, 0.1);
    assert_at(rig_only(r, 0), 0, 0, 0);
    mote_teleport(r->world, r->id, 1020, -31);
    assert_at(rig_only(r, 0), 1000, -60, 1e-3);
    mote_world_shift_origin(r->world, 1020, 0);
    assert_at(rig_only(r, 0), -20, -60, 1e-3);
}

static void the_box_scales_with_the_instance_and_does_not_turn(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'offset': {'x': 40}, " BOX);
    mote_set_scale(r->world, r->id, 2, 2);
    mote_set_rotation(r->world, r->id, 90);
    rig_update(r, 0.1);
    assert_at(rig_only(r, 0), 0, 80 - 120, 1e-3);
}

static void weather_keeps_its_density_under_a_fast_camera(void **state) {
    rig *r = *state;
    rig_play(r, SNOW);
    rig_update(r, 0);
    for (int frame = 1; frame <= 20; frame++) {
        const float x = (float)frame * 777;
        mote_move(r->world, r->id, x, 0);
        rig_update(r, TICK);
        size_t in_corner = 0;
        for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
            assert_near(r->particles[n].x, x, 50.01);
            assert_near(r->particles[n].y, 0, 30.01);
            in_corner += r->particles[n].x > x && r->particles[n].y > 0;
        }
        assert_fraction(in_corner, 2000, 0.25);
        const mote_transform view = {.a = 0.1F, .d = 0.1F, .x = -0.1F * x};
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &view)), 2000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_particle_that_leaves_comes_back_opposite),
        RIG_TEST(particles_stay_put_until_the_box_leaves_them),
        RIG_TEST(the_box_scales_with_the_instance_and_does_not_turn),
        RIG_TEST(weather_keeps_its_density_under_a_fast_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
