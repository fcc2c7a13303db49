// Turning, drifting, and a ramp that a curve eases.
#include "support/rig.h"

static void a_whole_turn_flies_a_circle(void **state) {
    rig *r = *state;
    const double radius = 100 * 2 / (2 * PI);
    rig_play(r, BURST(1) "'life': 2, 'speed': 100, 'turn': {'start': 0, 'end': 360}");
    for (int quarter = 1; quarter <= 3; quarter++) {
        rig_run(r, 0.5, 47);
        const double angle = quarter * PI / 2;
        assert_at(rig_only(r, 0), radius * sin(angle), radius * (1 - cos(angle)), 0.02);
    }
}

static void a_turn_at_birth_aims_the_launch(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'bursts': [{'time': 0.013, 'count': 1}], 'life': 2, 'speed': 100, 'turn': 90");
    rig_run(r, 1.013, 60);
    assert_at(rig_only(r, 0), 0, 100, 0.01);
}

static void a_turn_keeps_what_a_bounce_has_done(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 2, 'speed': 100, 'turn': -90, 'collision': {'bounce': 1}, 'colliders': [{'y': -20}]");
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 0, 60, 0.1);
}

static void drift_is_not_slowed_with_the_particle(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 2, 'speed': 100, 'speedFactor': 0, 'drag': 9, "
                         "'drift': {'x': 30, 'y': {'start': 0, 'end': -200}}");
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 30, -50, 0.02);
}

static void a_curve_eases_between_ends_that_are_drawn_apart(void **state) {
    rig *r = *state;
    enum {
        COUNT = 400
    };
    float starts[COUNT], ends[COUNT];
    rig_play(r, BURST(400) "'life': 4, 'size': {'start': [0, 10], 'end': [20, 30], "
                           "'ease': [[0, 0, 'step'], [0.2, 1], [0.25, 1], [0.75, 0]]}");
    int opposite = 0;
    rig_update(r, 0.1);
    assert_int_equal(rig_read(r, 0), COUNT);
    for (int n = 0; n < COUNT; n++) {
        starts[n] = r->particles[n].extent;
    }
    rig_update(r, 0.8);
    rig_read(r, 0);
    for (int n = 0; n < COUNT; n++) {
        ends[n] = r->particles[n].extent;
        assert_near(starts[n], 5, 5);
        assert_near(ends[n], 25, 5);
        opposite += (starts[n] < 5) != (ends[n] < 25);
    }
    assert_fraction(opposite, COUNT, 0.5);
    rig_run(r, 1.1, 60);
    rig_read(r, 0);
    for (int n = 0; n < COUNT; n++) {
        assert_near(r->particles[n].extent, (starts[n] + ends[n]) / 2, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_whole_turn_flies_a_circle),
        RIG_TEST(a_turn_at_birth_aims_the_launch),
        RIG_TEST(a_turn_keeps_what_a_bounce_has_done),
        RIG_TEST(drift_is_not_slowed_with_the_particle),
        RIG_TEST(a_curve_eases_between_ends_that_are_drawn_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
