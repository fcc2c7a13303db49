// Rates, bursts, delays and loops, and births at the host's word.
#include "support/rig.h"

#define LOGGED "'life': 99, 'events': {'birth': true, 'capacity': 5000}, "
#define assert_births_at(r, ...)                                                                                       \
    assert_times(r, (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void assert_times(const rig *r, const double *times, size_t count) {
    assert_int_equal(r->event_count, count);
    for (size_t n = 0; n < count; n++) {
        assert_near(r->events[n].time, times[n], 1e-5);
    }
}

static void emission_waits_for_the_delay_and_lasts_the_duration(void **state) {
    rig *r = *state;
    rig_play(r, LOGGED "'rate': 4, 'delay': 0.3, 'duration': 1");
    rig_run(r, 3, 50);
    assert_births_at(r, 0.55, 0.8, 1.05, 1.3);
}

static void bursts_repeat_within_each_cycle_of_a_loop(void **state) {
    rig *r = *state;
    rig_play(r, LOGGED "'rate': 0, 'delay': 0.5, 'duration': 1, 'loop': true, 'bursts': [{'count': 1}, "
                       "{'time': 0.2, 'count': 1, 'interval': 0.1, 'cycles': 2}, {'time': 1.5, 'count': 1}]");
    rig_run(r, 2.6, 7);
    assert_births_at(r, 0.5, 0.7, 0.8, 1.5, 1.7, 1.8, 2.5);
}

static void an_endless_burst_stops_with_the_duration(void **state) {
    rig *r = *state;
    rig_play(r, LOGGED "'rate': 0, 'duration': 1, 'bursts': [{'count': 2, 'interval': 0.4, 'cycles': 0}]");
    rig_run(r, 3, 60);
    assert_births_at(r, 0, 0, 0.4, 0.4, 0.8, 0.8);
}

static void each_count_of_a_range_is_as_likely(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'life': 0.01, 'bursts': [{'count': [2, 5], 'interval': 0.05, 'cycles': 0}]");
    size_t seen[6] = {0};
    for (int n = 0; n < 4000; n++) {
        rig_update(r, n ? 0.05 : 0.005);
        assert_in_range(rig_count(r, r->id), 2, 5);
        seen[rig_count(r, r->id)]++;
    }
    for (int count = 2; count <= 5; count++) {
        assert_fraction(seen[count], 4000, 0.25);
    }
}

static void births_follow_the_area_under_a_rate_curve(void **state) {
    rig *r = *state;
    rig_play(r, "'life': 99, 'duration': 2, 'loop': true, 'rate': {'curve': [[0, 0], [0.5, 400], [1, 0]]}");
    const double totals[] = {50, 200, 350, 400, 450, 600};
    for (size_t n = 0; n < COUNT_OF(totals); n++) {
        rig_run(r, 0.5, 24);
        assert_near((double)rig_count(r, r->id), totals[n], 1);
    }
}

static void chance_thins_rates_and_bursts(void **state) {
    rig *r = *state;
    rig_play(r, "'capacity': 9000, 'rate': 9000, 'life': 9, 'chance': 0.3" AND BURST(9000) "'life': 9, 'chance': 0.7");
    rig_run(r, 1, 60);
    assert_fraction(rig_read(r, 0), 9000, 0.3);
    assert_fraction(rig_read(r, 1), 9000, 0.7);
    assert_int_equal(rig_counters(r).skipped_births, 0);
}

static void births_by_distance_are_evenly_spaced_at_any_speed(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'rateByDistance': 0.1, 'life': 99");
    const float stops[] = {3, 3, 7, 58, 58, 59, 61, 205};
    for (size_t n = 0; n < COUNT_OF(stops); n++) {
        mote_move(r->world, r->id, stops[n] * 0.6F, stops[n] * 0.8F);
        rig_update(r, n % 2 ? 0.1 : 0.007);
    }
    rig_run(r, 1, 60);
    assert_int_equal(rig_read(r, 0), 20);
    for (int k = 0; k < 20; k++) {
        assert_at(r->particles[k], (k + 1) * 6, (k + 1) * 8, 0.02);
    }
}

static void particles_inherit_a_fraction_of_the_instances_velocity(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 10, 'speed': 10, 'inheritVelocity': 0.5");
    mote_set_rotation(r->world, r->id, 90);
    mote_set_scale(r->world, r->id, 2, 2);
    mote_move(r->world, r->id, 30, 0);
    rig_update(r, 0.15);
    assert_near(rig_only(r, 0).velocity_x, 100, 1e-3);
    assert_near(rig_only(r, 0).velocity_y, 20, 1e-3);
}

static void an_angle_step_makes_an_even_fan(void **state) {
    rig *r = *state;
    rig_play(r, BURST(20) "'speed': 100, 'angle': 5, 'angleStep': 18");
    rig_run(r, 0.5, 60);
    assert_int_equal(rig_read(r, 0), 20);
    for (int k = 0; k < 20; k++) {
        assert_at(r->particles[k], 50 * cos((5 + 18 * k) * DEGREES), 50 * sin((5 + 18 * k) * DEGREES), 1e-3);
    }
}

static void each_emitter_has_its_own_timeline_offset_and_switch(void **state) {
    rig *r = *state;
    rig_play(r, "'life': 9, 'offset': {'x': 3, 'y': -4}" AND "'life': 9, 'prewarm': 0.73" AND
                "'name': 'off', 'life': 9, 'enabled': false");
    rig_update(r, 0);
    assert_int_equal(rig_read(r, 1), 7);
    assert_near(r->particles[0].age, 0.63, 1e-5);
    rig_run(r, 0.15, 60);
    assert_at(rig_only(r, 0), 3, -4, 0);
    assert_near(rig_only(r, 0).age, 0.05, 1e-5);
    assert_int_equal(rig_read(r, 2), 0);
    assert_true(mote_override_number(r->world, r->id, "off", MOTE_PROP_ENABLED, 1));
    rig_run(r, 0.25, 60);
    assert_int_equal(rig_read(r, 2), 2);
}

static void rate_life_and_capacity_are_separate_settings(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 50, 'life': 2" AND "'rate': 50, 'life': 4" AND "'rate': 50, 'life': 2, 'capacity': 9999");
    rig_run(r, 5.01, 60);
    assert_int_equal(rig_read(r, 0), 100);
    assert_int_equal(rig_read(r, 1), 200);
    assert_int_equal(rig_read(r, 2), 100);
}

static void a_life_of_zero_or_less_is_never_seen(void **state) {
    rig *r = *state;
    rig_play(r, BURST(4000) "'life': [-1, 3]");
    rig_update(r, 0);
    assert_fraction(rig_draw(r, NULL), 4000, 0.75);
}

static void the_host_emits_with_a_position_velocity_colour_and_frame(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        rig_play(r, "'rate': 0, 'speed': 500, 'color': [1, 0.5, 1], 'texture': {}, 'drag': %g", down * 1e-6);
        mote_teleport(r->world, r->id, 100, 100);
        mote_set_rotation(r->world, r->id, 40);
        rig_run(r, 0.11, 60);
        const mote_emit_options *options =
            SIZED(mote_emit_options, .has_position = true, .has_velocity = true, .has_color = true, .x = 7, .y = 8,
                  .velocity_x = 10, .velocity_y = -20, .color = {0.2F, 1, 1, 0.6F}, .frame = "spark2");
        assert_int_equal(mote_emit(r->world, r->id, NULL, 1, options), 1);
        assert_at(rig_only(r, 0), 7, 8, 1e-4);
        rig_run(r, 0.5, 60);
        mote_particle p = rig_only(r, 0);
        assert_at(p, 12, -2, 1e-3);
        assert_string_equal(p.frame, "spark2");
        assert_near(p.color.r, 0.2, 1e-6);
        assert_near(p.color.g, 0.5, 1e-6);
        assert_near(p.color.a, 0.6, 1e-6);
    }
}

static void emitting_says_how_many_found_room(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'a', 'rate': 0, 'capacity': 5, 'events': {'birth': true}" AND "'rate': 0, 'capacity': 7");
    mote_move(r->world, r->id, 40, 0);
    assert_int_equal(mote_emit(r->world, r->id, "a", 3, NULL), 3);
    assert_int_equal(mote_emit(r->world, r->id, NULL, 9, NULL), 2 + 7);
    assert_int_equal(rig_counters(r).skipped_births, 7 + 2);
    rig_run(r, 0.5, 60);
    assert_int_equal(r->event_count, 5);
    assert_at(r->events[4], 40, 0, 0);

    mote_clear(r->world, r->id);
    assert_int_equal(mote_emit(r->world, r->id, "b", 1, NULL), 0);
    assert_int_equal(mote_emit(r->world, r->id, "a", -1, NULL), 0);
    assert_int_equal(mote_emit(r->world, r->id, "a", 1, SIZED(mote_emit_options, .frame = "none")), 0);
    assert_int_equal(mote_emit(r->world, r->id, "a", 1, SIZED(mote_emit_options, .has_position = true, .x = NAN)), 0);
}

// Holes are closed now one way and now another, and neither may lose, double or reorder a particle.
static void the_living_stay_in_birth_order_while_holes_close(void **state) {
    rig *r = *state;
    static float deaths[8000];
    for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
        if (!rig_reset(r, SIZED(mote_world_options, .simd = (mote_simd)simd))) {
            continue;
        }
        rig_play(r, "'capacity': 2500, 'rate': 2000, 'life': [0.5, 1.5]");
        uint32_t born = 0;
        for (int frame = 1; frame <= 200; frame++) {
            rig_update(r, TICK);
            size_t count = rig_read(r, 0), next = 0;
            for (uint32_t id = 0; id <= r->particles[count - 1].id; id++) {
                const mote_particle *p = &r->particles[next];
                float death = (float)(frame * TICK) - p->age + p->life;
                if (p->id != id) {
                    assert_true(id < born && deaths[id] < frame * TICK + 1e-4);
                    continue;
                }
                deaths[id] = id < born ? deaths[id] : death;
                assert_near(death, deaths[id], 1e-4);
                next++;
            }
            assert_int_equal(next, count);
            born = r->particles[count - 1].id + 1;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(emission_waits_for_the_delay_and_lasts_the_duration),
        RIG_TEST(bursts_repeat_within_each_cycle_of_a_loop),
        RIG_TEST(an_endless_burst_stops_with_the_duration),
        RIG_TEST(each_count_of_a_range_is_as_likely),
        RIG_TEST(births_follow_the_area_under_a_rate_curve),
        RIG_TEST(chance_thins_rates_and_bursts),
        RIG_TEST(births_by_distance_are_evenly_spaced_at_any_speed),
        RIG_TEST(particles_inherit_a_fraction_of_the_instances_velocity),
        RIG_TEST(an_angle_step_makes_an_even_fan),
        RIG_TEST(each_emitter_has_its_own_timeline_offset_and_switch),
        RIG_TEST(rate_life_and_capacity_are_separate_settings),
        RIG_TEST(a_life_of_zero_or_less_is_never_seen),
        RIG_TEST(the_host_emits_with_a_position_velocity_colour_and_frame),
        RIG_TEST(emitting_says_how_many_found_room),
        RIG_TEST(the_living_stay_in_birth_order_while_holes_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
