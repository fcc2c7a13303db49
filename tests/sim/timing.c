// When and where particles are born, whatever the frames do: no clumps, no backlog, and a stable order.
#include "support/rig.h"

static const double FRAME_RATES[] = {15, 60, 144};

// The clock's step.
#define STEP 2.2e-6

static void a_jet_is_evenly_spaced_at_any_frame_rate(void **state) {
    rig *r = *state;
    // A speed limit that is never reached makes the motion go by ticks.
    for (size_t n = 0; n < 2 * COUNT_OF(FRAME_RATES); n++) {
        rig_play(r, "'rate': 250, 'life': 9, 'speed': 1000, 'speedLimit': %d", n % 2 ? 5000 : 0);
        rig_run(r, 1.01, FRAME_RATES[n / 2]);
        assert_int_equal(rig_read(r, 0), 252);
        for (int k = 0; k < 252; k++) {
            assert_int_equal(r->particles[k].id, k);
            assert_near(r->particles[k].age, 1.01 - (k + 1) / 250.0, STEP);
            assert_near(r->particles[k].x, 1010 - (k + 1) * 4, 0.01);
        }
    }
}

static void a_moving_emitter_leaves_an_even_trail(void **state) {
    rig *r = *state;
    for (size_t n = 0; n < COUNT_OF(FRAME_RATES); n++) {
        rig_play(r, "'rate': 250, 'life': 9");
        for (int frame = 1; frame <= (int)FRAME_RATES[n]; frame++) {
            mote_move(r->world, r->id, (float)(1000 * frame / FRAME_RATES[n]), (float)(-500 * frame / FRAME_RATES[n]));
            rig_update(r, 1 / FRAME_RATES[n]);
        }
        assert_int_equal(rig_read(r, 0), 250);
        for (int k = 0; k < 250; k++) {
            assert_at(r->particles[k], (k + 1) * 4, (k + 1) * -2, 0.01);
        }
    }
}

static void motion_is_smooth_between_ticks(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'speed': 300, 'drag': 0.001");
    for (int frame = 1; frame <= 500; frame++) {
        rig_update(r, 1.0 / 500);
        assert_near(rig_only(r, 0).x, 300 * (1 - exp(-0.001 * frame / 500)) / 0.001, 0.01);
    }
}

static void after_a_teleport_nothing_is_born_between(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 600, 'rateByDistance': 1, 'life': 9, 'inheritVelocity': 1");
    rig_run(r, 0.1, 60);
    mote_teleport(r->world, r->id, 1000, 0);
    rig_run(r, 0.1, 60);
    assert_int_equal(rig_read(r, 0), 120);
    for (int k = 0; k < 120; k++) {
        assert_at(r->particles[k], k < 60 ? 0 : 1000, 0, 0);
    }
}

static void raising_the_rate_from_zero_releases_no_backlog(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0");
    rig_run(r, 10, 60);
    assert_false(mote_is_finished(r->world, r->id));
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_RATE, 100));
    rig_update(r, TICK);
    assert_int_equal(rig_count(r, r->id), 1);
}

static void a_rate_that_changes_every_frame_loses_no_births(void **state) {
    rig *r = *state;
    rig_play(r, "'life': 99");
    for (int frame = 0; frame < 1440; frame++) {
        mote_override_number(r->world, r->id, NULL, MOTE_PROP_RATE, frame % 2 ? 10 : 30);
        rig_update(r, 1.0 / 144);
    }
    assert_in_range(rig_count(r, r->id), 199, 200);
}

static void nothing_piles_up_during_a_pause(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'rateByDistance': 1, 'life': 9, 'speed': 50");
    rig_run(r, 0.5, 60);
    uint64_t before = rig_hash(r);
    mote_set_paused(r->world, r->id, true);
    mote_move(r->world, r->id, 500, 0);
    rig_run(r, 5, 60);
    assert_int_equal(rig_hash(r), before);
    mote_set_paused(r->world, r->id, false);
    rig_run(r, 0.1, 60);
    assert_int_equal(rig_count(r, r->id), 60);
}

static void nothing_piles_up_while_the_pool_is_full(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 60, 'capacity': 10, 'life': 1");
    rig_run(r, 1.5, 144);
    // Births 11 to 60 found no room and took no id. Birth 61 falls on the tick that frees the first slot.
    assert_int_equal(rig_read(r, 0), 10);
    for (int k = 0; k < 10; k++) {
        assert_int_equal(r->particles[k].id, 10 + k);
        assert_near(r->particles[k].age, 1.5 - (61 + k) / 60.0, STEP);
    }
    assert_int_equal(rig_counters(r).skipped_births, 70);
}

static void a_long_update_catches_up_only_so_far(void **state) {
    rig *r = *state;
    rig_play(r, "'life': 99");
    rig_update(r, 3600);
    assert_near(rig_info(r, r->id).time, 1, 1e-9);
    assert_int_equal(rig_count(r, r->id), 10);

    rig_reset(r, SIZED(mote_world_options, .max_catch_up = 5));
    rig_play(r, "'life': 99");
    rig_update(r, 1e300);
    assert_int_equal(rig_count(r, r->id), 50);
}

static void a_negative_or_nan_dt_does_nothing(void **state) {
    rig *r = *state;
    rig_play(r, "'speed': 50");
    rig_run(r, 0.5, 60);
    uint64_t before = rig_hash(r);
    rig_update(r, -1);
    rig_update(r, NAN);
    rig_update(r, INFINITY);
    assert_int_equal(rig_hash(r), before);
    assert_near(rig_info(r, r->id).time, 0.5, 1e-9);
}

static void a_slow_frame_fires_a_short_burst_once(void **state) {
    rig *r = *state;
    rig_effect(r, "'duration': 0.01, 'rate': 0, 'bursts': [{'count': 5}], 'life': 0.2, 'events': {'birth': true}");
    mote_id id = mote_play(r->world, r->effect, 0, 0);
    rig_update(r, 0.5);
    assert_true(mote_is_finished(r->world, id));
    assert_int_equal(rig_counters(r).instances, 0);
    rig_update(r, 0.5);
    assert_int_equal(r->event_count, 5);
}

static void time_scale_multiplies_each_dt(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 70, 'speed': [9, 90], 'drag': 1");
    rig_run(r, 0.75, 60);
    uint64_t wanted = rig_hash(r);
    rig_reset(r, NULL);
    rig_play_effect(r, r->effect);
    const double scales[] = {0.5, -1, NAN, 0, 1.5};
    for (size_t n = 0; n < COUNT_OF(scales); n++) {
        mote_set_time_scale(r->world, r->id, scales[n]);
        rig_run(r, 0.25, 60);
    }
    assert_int_equal(rig_hash(r), wanted);
}

static void odd_frame_times_do_not_drift(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0");
    for (int frame = 0; frame < 100000; frame++) {
        mote_world_update(r->world, 1 / 59.9401);
    }
    assert_near(rig_info(r, r->id).time, 100000 / 59.9401, 1e-8);
}

static void particles_draw_in_birth_order_and_survivors_keep_it(void **state) {
    rig *r = *state;
    for (int newest_first = 0; newest_first < 2; newest_first++) {
        rig_reset(r, NULL);
        rig_play(r, "'rate': 20000, 'capacity': 9000, 'life': [0.01, 1], 'speed': 1000, 'newestFirst': %s",
                 newest_first ? "true" : "false");
        for (int frame = 0; frame < 12; frame++) {
            rig_update(r, 0.13);
            size_t count = rig_read(r, 0);
            assert_int_equal(rig_draw(r, NULL), count);
            for (size_t n = 1; n < count; n++) {
                assert_int_equal(r->particles[n].id < r->particles[n - 1].id, newest_first);
                assert_near(rig_centre(r, n).x, r->particles[n].x, 1e-3);
            }
        }
    }
}

static void the_longest_life_outlasts_the_wrapping_of_its_stamps(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0.001, 'life': 3600, 'speed': 1");
    mote_seek(r->world, r->id, 10500);
    assert_int_equal(rig_read(r, 0), 4);
    for (int k = 0; k < 4; k++) {
        assert_near(r->particles[k].x, 3500 - 1000 * k, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_jet_is_evenly_spaced_at_any_frame_rate),
        RIG_TEST(a_moving_emitter_leaves_an_even_trail),
        RIG_TEST(motion_is_smooth_between_ticks),
        RIG_TEST(after_a_teleport_nothing_is_born_between),
        RIG_TEST(raising_the_rate_from_zero_releases_no_backlog),
        RIG_TEST(a_rate_that_changes_every_frame_loses_no_births),
        RIG_TEST(nothing_piles_up_during_a_pause),
        RIG_TEST(nothing_piles_up_while_the_pool_is_full),
        RIG_TEST(a_long_update_catches_up_only_so_far),
        RIG_TEST(a_negative_or_nan_dt_does_nothing),
        RIG_TEST(a_slow_frame_fires_a_short_burst_once),
        RIG_TEST(time_scale_multiplies_each_dt),
        RIG_TEST(odd_frame_times_do_not_drift),
        RIG_TEST(particles_draw_in_birth_order_and_survivors_keep_it),
        RIG_TEST(the_longest_life_outlasts_the_wrapping_of_its_stamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
