// Thinning emission for a slower machine.
#include "support/rig.h"

static void a_stream_is_thinned_evenly(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0.25F);
    mote_world_set_quality(r->world, NAN);
    rig_play(r, "'rate': 400, 'life': 9");
    rig_run(r, 1, 47);
    assert_int_equal(rig_read(r, 0), 100);
    for (int n = 1; n < 100; n++) {
        assert_near(r->particles[n - 1].age - r->particles[n].age, 0.01, 1e-5);
    }
    assert_int_equal(rig_counters(r).skipped_births, 0);
    const float qualities[] = {-1, 0.5F, 7};
    const size_t totals[] = {100, 300, 700};
    for (size_t n = 0; n < COUNT_OF(qualities); n++) {
        mote_world_set_quality(r->world, qualities[n]);
        rig_run(r, 1, 47);
        assert_int_equal(rig_read(r, 0), totals[n]);
    }
}

static void a_thinned_fan_keeps_its_whole_spread(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0.25F);
    rig_play(r, BURST(36) "'speed': 100, 'angleStep': 10");
    rig_update(r, 0.5);
    assert_int_equal(rig_read(r, 0), 9);
    for (int n = 0; n < 9; n++) {
        const mote_particle *a = &r->particles[n], *b = &r->particles[(n + 1) % 9];
        assert_near(hypotf(a->x - b->x, a->y - b->y), 100 * sin(20 * DEGREES), 0.01);
    }
}

static void single_particles_are_thinned_across_plays(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0.3F);
    rig_effect(r, BURST(1) "'life': 1");
    for (int n = 0; n < 2000; n++) {
        mote_play(r->world, r->effect, 0, 0);
    }
    rig_update(r, TICK);
    assert_fraction(rig_counters(r).particles, 2000, 0.3);
}

static void essential_emitters_and_the_hosts_own_particles_are_spared(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0);
    rig_play(r, "'name': 'a', 'rateByDistance': 1" AND BURST(7) "'essential': true");
    mote_move(r->world, r->id, 100, 0);
    rig_update(r, 0.5);
    assert_int_equal(mote_emit(r->world, r->id, "a", 5, NULL), 5);
    assert_true(rig_read(r, 0) == 5 && rig_read(r, 1) == 7);
}

static void a_sub_emitter_is_thinned_once(void **state) {
    rig *r = *state;
    const char *const flags[] = {"false", "true"};
    // An essential child cannot come from a parent that was never born.
    const size_t children[] = {200, 200, 200, 400};
    mote_world_set_quality(r->world, 0.5F);
    for (size_t n = 0; n < COUNT_OF(children); n++) {
        rig_play(r,
                 BURST(100) "'essential': %s, 'spawns': [{'on': 'birth', 'emitter': 'b', 'count': 4}]" AND
                            "'name': 'b', 'essential': %s",
                 flags[n / 2], flags[n % 2]);
        rig_update(r, TICK);
        assert_int_equal(rig_read(r, 1), children[n]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_stream_is_thinned_evenly),
        RIG_TEST(a_thinned_fan_keeps_its_whole_spread),
        RIG_TEST(single_particles_are_thinned_across_plays),
        RIG_TEST(essential_emitters_and_the_hosts_own_particles_are_spared),
        RIG_TEST(a_sub_emitter_is_thinned_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
