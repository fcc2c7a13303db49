// Prewarms and seeks pass over what nobody could see. The long ones here would never end if they were played.
#include "support/random_effect.h"
#include "support/rig.h"

static void a_prewarm_of_countless_births_plays_only_its_last_lives(void **state) {
    rig *r = *state;
    for (int n = 0; n < 40; n++) {
        rig_reset(r, NULL);
        rig_play(r, "'capacity': 20000, 'rate': 1e9, 'prewarm': 60, 'life': 0.01, 'chance': %g", n % 2 ? 1 : 0.5);
        rig_update(r, 0.005);
        assert_int_equal(rig_read(r, 0), 20000);
        assert_near(r->particles[0].age, 0.005, 1e-4);
    }
}

static void a_seek_far_past_the_end_stops_there(void **state) {
    rig *r = *state;
    const char *const effects[] = {
        BURST(9) "'noise': {'strength': 9}, 'ribbon': {'length': 1}, 'events': {'death': true}",
        "'duration': 1, 'rate': {'start': 90, 'end': 0}, 'chance': 0.5, 'capacity': 9, 'cues': [{'time': 5}]",
        "'duration': 1, 'spawns': [{'emitter': 'b'}]" AND "'name': 'b', 'colliders': [{}]",
    };
    for (size_t n = 0; n < COUNT_OF(effects); n++) {
        rig_play(r, "%s", effects[n]);
        for (int again = 0; again < 100; again++) {
            mote_seek(r->world, r->id, 1e9);
            assert_true(mote_is_finished(r->world, r->id));
            mote_restart(r->world, r->id);
            mote_prewarm(r->world, r->id, 1e8);
            assert_true(mote_is_finished(r->world, r->id));
        }
        assert_near(rig_info(r, r->id).time, 1.1e9, 1);
    }
    mote_seek(r->world, r->id, 1e300);
    assert_true(mote_is_finished(r->world, r->id));
}

static void a_long_prewarm_skips_even_just_after_a_change(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'noise': {'strength': 9}");
    rig_run(r, 1, 60);
    mote_teleport(r->world, r->id, 500, 0);
    mote_prewarm(r->world, r->id, 1e9);
    assert_int_equal(rig_read(r, 0), 100);
    assert_at(r->particles[99], 500, 0, 0.01);
    assert_int_equal(r->particles[99].id, (uint32_t)(100000000100 - 1));
}

static void a_seek_or_prewarm_that_skips_equals_playing(void **state) {
    rig *r = *state;
    size_t quads = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        uint64_t hashes[3];
        for (int way = 0; way < 3; way++) {
            rig_reset(r, NULL);
            mote_effect *effect = random_effect(seed, r->atlas, NULL);
            assert_true(mote_effect_set_number(effect, MOTE_ALL_EMITTERS, MOTE_PROP_LOOP, 1));
            assert_true(seed % 2 || mote_effect_set_number(effect, MOTE_ALL_EMITTERS, MOTE_PROP_CAPACITY, 900));
            rig_play_effect(r, effect);
            // A reading between updates keeps it awake, so that the first way really plays it all.
            for (int frame = 0; frame < (way == 0 ? 36 : 3); frame++) {
                rig_read(r, 0);
                rig_update(r, 0.25);
                mote_override_number(r->world, r->id, NULL, MOTE_PROP_LAYER, 0);
            }
            mote_seek(r->world, way == 1 ? r->id : 0, 9);
            mote_prewarm(r->world, way == 2 ? r->id : 0, 8.25);
            hashes[way] = rig_hash(r);
        }
        quads += r->list.quad_count;
        if (hashes[1] != hashes[0] || hashes[2] != hashes[0]) {
            fail_msg("seed %u differs after a %s", seed, hashes[1] != hashes[0] ? "seek" : "prewarm");
        }
    }
    assert_true(quads > 5000);
}

static void an_emitters_own_prewarm_equals_playing_that_long(void **state) {
    rig *r = *state;
    const char *const emissions[] = {
        "'rate': 37", "'rate': 37, 'chance': 0.6", "'rate': {'start': 90, 'end': 0}, 'duration': 0.7, 'loop': true",
        "'rate': 3, 'duration': 0.7, 'loop': true, 'bursts': [{'count': [1, 9], 'interval': 0.3, 'cycles': 0}]"};
    for (size_t n = 0; n < COUNT_OF(emissions); n++) {
        uint64_t hashes[2];
        for (int prewarm = 0; prewarm < 2; prewarm++) {
            rig_reset(r, NULL);
            rig_play(r,
                     "%s, 'prewarm': %d, 'life': [0.5, 1], 'speed': [9, 90], 'noise': {'strength': 90}, "
                     "'texture': {'mode': 'shuffle'}, 'events': {'birth': true}",
                     emissions[n], 20 * prewarm);
            rig_run(r, prewarm ? 0.125 : 20.125, 8);
            hashes[prewarm] = rig_hash(r);
        }
        assert_true(r->list.quad_count > 5);
        assert_int_equal(hashes[0], hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_prewarm_of_countless_births_plays_only_its_last_lives),
        RIG_TEST(a_seek_far_past_the_end_stops_there),
        RIG_TEST(a_long_prewarm_skips_even_just_after_a_change),
        RIG_TEST(a_seek_or_prewarm_that_skips_equals_playing),
        RIG_TEST(an_emitters_own_prewarm_equals_playing_that_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
