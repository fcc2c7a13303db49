#include "support/random_effect.h"
#include "support/thread_pool.h"

static void assert_same_at_any_thread_count(rig *r, void (*populate)(rig *)) {
    const size_t counts[] = {1, 2, 3, MOST_THREADS};
    uint64_t wanted = 0;
    for (size_t n = 0; n < COUNT_OF(counts); n++) {
        thread_pool pool;
        rig_reset_with_threads(r, &pool, counts[n]);
        populate(r);
        for (int frame = 0; frame < 8; frame++) {
            mote_move(r->world, r->id, (float)frame * 9, 0);
            mote_set_rotation(r->world, r->id, (float)frame * 5);
            rig_update(r, 0.04);
        }
        size_t update_batches = pool.batches;
        mote_counters counters = rig_counters(r);
        uint64_t hash = rig_hash(r) + rig_hash_events(r) + counters.skipped_births + counters.dropped_for_budget;
        assert_true(r->list.quad_count > 10000);
        wanted = n == 0 ? hash : wanted;
        assert_int_equal(hash, wanted);
        assert_int_equal(update_batches > 0 && pool.batches > update_batches, counts[n] > 1);
        rig_reset(r, NULL);
    }
}

static void play_many(rig *r) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        mote_id parent = rig_play_effect(r, random_effect(seed, r->atlas, &r->effect_memory.allocator));
        for (int copy = 0; copy < 8; copy++) {
            mote_play_with(r->world, r->effect, SIZED(mote_play_options, .x = (float)copy, .parent = parent));
        }
    }
    mote_world_set_budget(r->world, 6000);
}

static void play_one_big(rig *r) {
    rig_play(r, "'capacity': 30001, 'rate': 150000, 'life': [0.1, 0.4], 'speed': [50, 400], 'angle': [0, 360], "
                "'tangentialAcceleration': [0, 90], 'noise': {'strength': 50}, 'colliders': [{'y': -20}], "
                "'events': {'collision': true}, 'newestFirst': true, 'texture': {'mode': 'random'}");
}

static void play_big_ribbons(rig *r) {
    rig_play(r, BURST(17003) "'speed': [50, 400], 'life': [0.2, 2], 'ribbon': {'length': 0.05, 'points': 2}, "
                             "'size': {'curves': [[[0, 1], [1, 4]], [[0, 5], [1, 9]]]}");
}

static void many_instances_give_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_many);
}

static void one_big_emitter_gives_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_one_big);
}

static void big_ribbons_give_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_big_ribbons);
}

enum {
    SMALL_INSTANCES = 48
};

// Room for every birth is made before a task starts, so a bound that is too low shows as a loss or as other bits.
static uint64_t play_small_instances(rig *r, uint32_t seed) {
    static const double frames[] = {0, TICK, 0.001, 0.9, TICK, 1.0 / 144, 0.3, 0.04, TICK, 0.11};
    mote_id ids[SMALL_INSTANCES];
    uint32_t random = seed;
    for (uint32_t n = 0; n < SMALL_INSTANCES; n++) {
        mote_effect *effect = random_effect(seed * SMALL_INSTANCES + n, r->atlas, &r->effect_memory.allocator);
        // Roomy pools stay far below their capacity, where a wrong bound cannot hide.
        assert_true(n % 2 || mote_effect_set_number(effect, MOTE_ALL_EMITTERS, MOTE_PROP_CAPACITY, 600));
        ids[n] = rig_play_effect(r, effect);
    }
    assert_true(mote_world_set_colliders(r->world, SIZED(mote_collider, .y = -20, .width = 900), 1));
    for (size_t frame = 0; frame < 3 * COUNT_OF(frames); frame++) {
        for (size_t n = 0; n < SMALL_INSTANCES; n++) {
            uint32_t choice = random_below(&random, 24);
            if (choice < 6) {
                mote_move(r->world, ids[n], (float)random_below(&random, 300), 0);
            } else if (choice == 6) {
                mote_emit(r->world, ids[n], NULL, (int)random_below(&random, 40), NULL);
            } else if (choice == 7) {
                mote_restart(r->world, ids[n]);
            } else if (choice == 8) {
                mote_set_rotation(r->world, ids[n], (float)frame * 7);
            } else if (choice == 9) {
                const mote_property properties[] = {MOTE_PROP_CAPACITY, MOTE_PROP_RATE, MOTE_PROP_GRAVITY_Y};
                mote_override_number(r->world, ids[n], NULL, properties[frame % 3], random_below(&random, 200));
            }
        }
        if (frame % 7 == 6) {
            mote_world_trim(r->world);
        }
        mote_world_set_budget(r->world, frame % 11 == 10 ? 1500 : 0);
        rig_update(r, frames[(frame + seed) % COUNT_OF(frames)]);
    }
    mote_counters counters = rig_counters(r);
    return rig_hash(r) + rig_hash_events(r) + counters.skipped_births + 3 * counters.dropped_spawns +
           5 * counters.dropped_events;
}

static void small_instances_lose_nothing_in_tasks_whatever_the_frames(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        rig_reset(r, SIZED(mote_world_options, .simd = seed % 2 ? MOTE_SIMD_SCALAR : MOTE_SIMD_BEST));
        uint64_t wanted = play_small_instances(r, seed);
        assert_true(r->event_count > 500 && r->list.quad_count > 500);
        thread_pool pool;
        rig_reset_with_threads(r, &pool, 2);
        if (play_small_instances(r, seed) != wanted) {
            fail_msg("seed %u differs", seed);
        }
        assert_true(pool.batches >= 30);
    }
}

typedef struct player {
    mote_effect *effect;
    uint64_t particles;
} player;

static void *play_alone(void *user) {
    player *alone = user;
    mote_world *world = mote_world_create(NULL);
    for (int n = 0; n < 50; n++) {
        mote_override_number(world, mote_play(world, alone->effect, 0, 0), NULL, MOTE_PROP_LIFE, 9);
        mote_world_update(world, TICK);
    }
    mote_counters counters;
    mote_world_get_counters(world, &counters, sizeof counters);
    alone->particles = counters.particles;
    mote_world_destroy(world);
    return NULL;
}

static void worlds_on_different_threads_share_an_effect(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_RATE, 60));
    player players[2] = {{effect, 0}, {effect, 0}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, play_alone, &players[0]), 0);
    play_alone(&players[1]);
    pthread_join(thread, NULL);
    mote_effect_release(effect);
    assert_int_equal(players[0].particles, 50 * 51 / 2);
    assert_int_equal(players[1].particles, 50 * 51 / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(many_instances_give_the_same_bits),
        RIG_TEST(one_big_emitter_gives_the_same_bits),
        RIG_TEST(big_ribbons_give_the_same_bits),
        RIG_TEST(small_instances_lose_nothing_in_tasks_whatever_the_frames),
        RIG_TEST(worlds_on_different_threads_share_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
