// Forces and steering, against the equations that they stand for.
#include "support/rig.h"

#define ONE BURST(1) "'life': 4, "
#define assert_after(r, seconds, x, y, tolerance) (rig_run(r, seconds, 144), assert_at(rig_only(r, 0), x, y, tolerance))

static mote_particle after(rig *r, double seconds) {
    rig_run(r, seconds, 144);
    return rig_only(r, 0);
}

static void gravity_gives_a_parabola_stepped_or_not(void **state) {
    rig *r = *state;
    for (int stepped = 0; stepped < 2; stepped++) {
        rig_play(r, ONE "'delay': 0.007, 'speed': 100, 'angle': 90, 'gravity': {'x': 30, 'y': -200}, 'speedLimit': %d",
                 stepped * 9999);
        double t = 2 - 0.007;
        assert_after(r, 2, 15 * t * t, 100 * t - 100 * t * t, 2e-3);
    }
}

static void each_particle_keeps_its_own_gravity(void **state) {
    rig *r = *state;
    rig_play(r, BURST(2000) "'life': 4, 'gravity': {'y': [-300, -100]}");
    rig_run(r, 1.5, 60);
    size_t heavy = 0;
    for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
        double gravity = r->particles[n].velocity_y / 1.5;
        assert_near(gravity, -200, 100.001);
        assert_near(r->particles[n].y, gravity * 1.5 * 1.5 / 2, 1e-3);
        heavy += gravity < -250;
    }
    assert_fraction(heavy, 2000, 0.25);
}

static void gravity_changes_over_life(void **state) {
    rig *r = *state;
    rig_play(r,
             ONE "'gravity': {'x': {'start': 0, 'end': 240}, 'y': {'curve': [[0, 100], [0.25, 0]], 'ease': 'step'}}");
    assert_after(r, 3, 10 * 27, 50 + 200, 2);
}

static void drag_decays_speed_towards_the_terminal_one(void **state) {
    rig *r = *state;
    const double drags[] = {0.5, 3, 1000};
    for (size_t n = 0; n < COUNT_OF(drags); n++) {
        double k = drags[n], decay = 1 - exp(-2 * k);
        rig_play(r, ONE "'speed': 300, 'gravity': {'y': -100}, 'drag': %g", k);
        mote_particle p = after(r, 2);
        assert_at(p, 300 * decay / k, -100 / k * (2 - decay / k), 0.3);
        assert_near(p.velocity_y, -100 / k * decay, 0.4 / k);
    }
    rig_play(r, ONE "'speed': 300, 'drag': {'start': 0, 'end': 4}");
    assert_near(after(r, 2 + TICK / 2).velocity_x, 300 * exp(-pow(2 + TICK / 2, 2) / 2), 0.1);
}

static void the_speed_limit_holds(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'gravity': {'x': 60, 'y': 80}, 'speedLimit': 50");
    assert_after(r, 2, 0.6 * 87.5, 0.8 * 87.5, 0.05);
}

static void the_speed_factor_scales_distance_and_not_momentum(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'speed': 100, 'speedFactor': {'curve': [[0, 1], [0.25, 0], [0.5, 0], [0.75, 2]]}");
    assert_near(after(r, 1.5).x, 50, 0.05);
    assert_near(after(r, 2).x, 50 + 100 + 100, 0.05);
}

static void radial_acceleration_points_away_from_the_place_of_birth(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'offset': {'x': 3, 'y': 4}, 'radialAcceleration': 50");
    rig_update(r, 0);
    mote_move(r->world, r->id, 500, 0);
    assert_after(r, 2, 0.6 * 105, 0.8 * 105, 0.01);
}

static void tangential_acceleration_matches_a_fine_integration(void **state) {
    rig *r = *state;
    double x = 50, y = 0, vx = 0, vy = 0, h = 1e-5;
    for (int n = 0; n < 200000; n++) {
        double distance = hypot(x, y), push = 80 - 20 * n * h;
        vx += (-30 * x - push * y) / distance * h;
        vy += (-30 * y + push * x) / distance * h;
        x += vx * h;
        y += vy * h;
    }
    rig_play(r,
             ONE "'offset': {'x': 50}, 'radialAcceleration': -30, 'tangentialAcceleration': {'start': 80, 'end': 0}");
    assert_after(r, 2, x, y, 0.05);
}

static void an_orbit_follows_its_radius_and_the_area_under_its_speed(void **state) {
    rig *r = *state;
    const char *const speeds[] = {"50", "{'start': 0, 'end': 400}", "{'curve': [[0.25, 100], [0.5, 0]]}",
                                  "{'start': 0, 'end': 160, 'ease': 'in'}"};
    const double turned[] = {150, 450, 150, 90};
    for (size_t n = 0; n < COUNT_OF(speeds); n++) {
        rig_play(r, ONE "'speed': 10, 'orbit': {'radius': {'start': 100, 'end': 20}, 'angle': 10, 'speed': %s}",
                 speeds[n]);
        double angle = (10 + turned[n]) * DEGREES;
        assert_after(r, 3, 30 + 40 * cos(angle), 40 * sin(angle), 1e-3);
    }
}

static void an_attractor_holds_a_circular_orbit(void **state) {
    rig *r = *state;
    // Halfway to its radius it pulls with 100, which is speed squared over distance.
    rig_play(r, BURST(1) "'life': 99, 'speed': 100, 'forces': [{'y': 100, 'strength': 200, 'radius': 200}]");
    assert_after(r, 20, 100 * sin(20), 100 - 100 * cos(20), 0.5);
}

static void a_vortex_turns_counter_clockwise_within_its_radius(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'forces': [{'type': 'vortex', 'x': -10000, 'strength': 20}, {'x': 90, 'radius': 80}]");
    assert_after(r, 1, 0, 10, 0.01);
}

static void the_host_pins_a_force_to_the_world(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        mote_id pinned = rig_play(r, ONE "'forces': [{'x': 1000, 'strength': 20}]");
        rig_play_effect(r, r->effect);
        mote_set_rotation(r->world, pinned, 33);
        mote_teleport(r->world, pinned, 100, 100);
        assert_true(mote_move_force(r->world, pinned, NULL, 0, 400, 500));
        assert_false(mote_move_force(r->world, pinned, NULL, 1, 0, 0));
        assert_after(r, 1, 10, 0, 1e-3);
        r->id = pinned;
        assert_at(rig_only(r, 0), 106, 108, 1e-3);
    }
}

// A patch that is stirred for an instant shows the field itself.
static void noise_has_its_strength_and_no_sources_or_sinks(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'capacity': 3000, 'noise': {'strength': 120, 'size': 100}");
    for (int n = 0; n < 3000; n++) {
        int spot = n / 3, row = spot / 32;
        mote_emit(r->world, r->id, NULL, 1,
                  SIZED(mote_emit_options, .has_position = true, .x = (float)(spot % 32 * 61 + (n % 3 == 1) * 0.25),
                        .y = (float)(row * 67 + (n % 3 == 2) * 0.25)));
    }
    assert_int_equal(rig_read(r, 0), 3000);
    double power = 0, divergence = 0, curl = 0;
    for (const mote_particle *p = r->particles; p < r->particles + 3000; p += 3) {
        power += pow(hypotf(p->velocity_x, p->velocity_y) / (TICK / 2), 2) / 1000;
        divergence += fabsf(p[1].velocity_x - p->velocity_x + p[2].velocity_y - p->velocity_y);
        curl += fabsf(p[1].velocity_y - p->velocity_y - p[2].velocity_x + p->velocity_x);
    }
    assert_near(sqrt(power), 120, 10);
    assert_true(divergence < curl / 100);
}

static void homing_eases_from_the_free_path_to_the_target(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'speed': 100, 'shape': {'type': 'circle', 'radius': 0}, 'offset': {'y': 8}, "
                    "'homing': {'start': 0.5, 'x': -100, 'y': 48}");
    assert_after(r, 2, 200, 8, 1e-3);
    assert_after(r, 1, 300 - 400 * 0.25, 8 + 40 * 0.25, 1e-3);
}

static void every_coin_lands_on_a_moving_target_with_one_event(void **state) {
    rig *r = *state;
    const char *const spaces[] = {"world", "local", "parent"};
    for (int n = 0; n < 6; n++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = n % 2));
        rig_play(r,
                 BURST(50) "'space': '%s', 'life': [0.5, 1.5], 'speed': [100, 900], 'angle': [0, 360], 'drag': %d, "
                           "'homing': {'start': [0.2, 0.6]}, 'events': {'death': true}",
                 spaces[n % 3], n / 3);
        uint64_t landed = 0;
        for (int frame = 0; frame < 100; frame++) {
            size_t seen = r->event_count;
            mote_move(r->world, r->id, (float)frame * -3, 9);
            mote_set_rotation(r->world, r->id, (float)frame);
            mote_set_target(r->world, r->id, (float)frame * 7, 300);
            rig_update(r, 0.02);
            for (; seen < r->event_count; seen++) {
                assert_at(r->events[seen], frame * 7, 300, 0.01);
                landed += 1ULL << r->events[seen].particle;
            }
        }
        assert_int_equal(landed, (1ULL << 50) - 1);
    }
}

typedef struct flight {
    double place, velocity;
} flight;

static flight fly_exactly(flight from, double gravity, double drag, double seconds) {
    double terminal = gravity / drag, kept = exp(-drag * seconds);
    return (flight){from.place + terminal * seconds + (from.velocity - terminal) * (1 - kept) / drag,
                    terminal + (from.velocity - terminal) * kept};
}

static void constant_drag_follows_the_exact_solution_at_any_moment(void **state) {
    rig *r = *state;
    const double drags[] = {0.25, 1, 7, 300}, ages[] = {0.001, 0.0123, 0.4, 3.21, 50};
    for (size_t n = 0; n < COUNT_OF(drags); n++) {
        rig_play(r, BURST(1) "'life': 60, 'speed': 500, 'gravity': {'y': -900}, 'drag': %g", drags[n]);
        for (size_t k = 0; k < COUNT_OF(ages); k++) {
            mote_seek(r->world, r->id, ages[k]);
            const mote_particle p = rig_only(r, 0);
            flight x = fly_exactly((flight){0, 500}, 0, drags[n], p.age);
            flight y = fly_exactly((flight){0, 0}, -900, drags[n], p.age);
            assert_at(p, x.place, y.place, 0.02 + 1e-5 * fabs(y.place));
            assert_near(p.velocity_x, x.velocity, 0.01);
            assert_near(p.velocity_y, y.velocity, 0.01);
        }
    }
}

static void a_change_of_drag_takes_live_particles_on_from_where_they_are(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'speed': 100, 'drag': 1");
    rig_run(r, 0.5, 60);
    flight x = fly_exactly((flight){0, 100}, 0, 1, 0.5);
    const double drags[] = {3, 0.5};
    for (size_t n = 0; n < COUNT_OF(drags); n++) {
        mote_particle before = rig_only(r, 0);
        assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_DRAG, drags[n]));
        assert_at(rig_only(r, 0), before.x, 0, 1e-4);
        rig_run(r, 0.5, 60);
        x = fly_exactly(x, 0, drags[n], 0.5);
        // The change comes with the next tick, and steps stand in for the exponential.
        assert_at(rig_only(r, 0), x.place, 0, 0.6);
    }
}

static void a_cleared_target_gives_way_to_the_effects_own(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'homing': {'start': 0, 'ease': 'linear', 'x': 100}");
    mote_set_target(r->world, r->id, 0, 40);
    rig_update(r, 0.5);
    assert_at(rig_only(r, 0), 0, 20, 1e-3);
    mote_clear_target(r->world, r->id);
    assert_at(rig_only(r, 0), 50, 0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(gravity_gives_a_parabola_stepped_or_not),
        RIG_TEST(each_particle_keeps_its_own_gravity),
        RIG_TEST(gravity_changes_over_life),
        RIG_TEST(drag_decays_speed_towards_the_terminal_one),
        RIG_TEST(the_speed_limit_holds),
        RIG_TEST(the_speed_factor_scales_distance_and_not_momentum),
        RIG_TEST(radial_acceleration_points_away_from_the_place_of_birth),
        RIG_TEST(tangential_acceleration_matches_a_fine_integration),
        RIG_TEST(an_orbit_follows_its_radius_and_the_area_under_its_speed),
        RIG_TEST(an_attractor_holds_a_circular_orbit),
        RIG_TEST(a_vortex_turns_counter_clockwise_within_its_radius),
        RIG_TEST(the_host_pins_a_force_to_the_world),
        RIG_TEST(noise_has_its_strength_and_no_sources_or_sinks),
        RIG_TEST(homing_eases_from_the_free_path_to_the_target),
        RIG_TEST(every_coin_lands_on_a_moving_target_with_one_event),
        RIG_TEST(constant_drag_follows_the_exact_solution_at_any_moment),
        RIG_TEST(a_change_of_drag_takes_live_particles_on_from_where_they_are),
        RIG_TEST(a_cleared_target_gives_way_to_the_effects_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
