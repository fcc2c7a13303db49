// What a world allocates, and what it does when it cannot.
#include "mote/load.h"
#include "sim/world.h"
#include "support/random_effect.h"
#include "support/rig.h"

#define EXPLOSION                                                                                                      \
    BURST(60)                                                                                                          \
    "'life': [0.2, 0.5], 'drag': 1, 'texture': {}, 'ribbon': {'length': 0.1}, 'events': {'death': true}, "             \
    "'cues': [{'name': 'bang'}], 'spawns': [{'emitter': 'smoke', 'inheritColor': true}]" AND                           \
    "'name': 'smoke', 'life': 0.3, 'capacity': 60"

// All that the gravity mode and the radius mode of a Particle Designer file can ask for.
static const char *const IMPORTS[] = {
    "'speed': [50, 90], 'angle': [0, 360], 'gravity': {'y': -90}",
    "'speed': [50, 90], 'align': 'launch', 'gravity': {'y': -90}",
    "'speed': [50, 90], 'radialAcceleration': [-9, 9], 'tangentialAcceleration': [-9, 9]",
    "'speed': [50, 90], 'radialAcceleration': [-9, 9], 'align': 'launch'",
    "'orbit': {'radius': {'start': [50, 90], 'end': 0}, 'speed': [10, 90], 'angle': [0, 360]}",
};

static size_t requests(const rig *r) {
    return r->memory.requests + r->effect_memory.requests;
}

static void frame(rig *r, mote_layout layout) {
    rig_update(r, TICK);
    rig_draw(r, SIZED(mote_draw_options, .layout = layout));
}

static void a_steady_frame_allocates_nothing(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        rig_reset(r, NULL);
        rig_play_effect(r, random_effect(seed, r->atlas, &r->effect_memory.allocator));
        size_t before = 0;
        for (int n = 0; n < 700; n++) {
            before = n == 600 ? requests(r) : before;
            mote_move(r->world, r->id, (float)n, 0);
            mote_set_rotation(r->world, r->id, (float)n);
            mote_set_target(r->world, r->id, 0, (float)n);
            mote_move_force(r->world, r->id, NULL, 0, (float)n, 0);
            mote_override_number(r->world, r->id, NULL, MOTE_PROP_RATE, 40 + n % 7);
            mote_override_number(r->world, r->id, NULL, MOTE_PROP_SIZE, n);
            mote_emit(r->world, r->id, NULL, 1, SIZED(mote_emit_options, .has_color = true));
            frame(r, (mote_layout)(n % 2));
        }
        if (requests(r) != before) {
            fail_msg("seed %u allocated %zu times", seed, requests(r) - before);
        }
    }
}

static void a_stream_of_explosions_allocates_nothing(void **state) {
    rig *r = *state;
    rig_effect(r, EXPLOSION);
    for (int turning = 0; turning < 2; turning++) {
        size_t before = 0;
        for (int n = 0; n < 600; n++) {
            before = n == 300 ? requests(r) : before;
            mote_id id = mote_play(r->world, r->effect, (float)n, 0);
            frame(r, MOTE_LAYOUT_COMPACT);
            mote_set_rotation(r->world, id, (float)turning * 30);
        }
        assert_int_equal(requests(r), before);
        assert_in_range(rig_counters(r).instances, 40, 50);
    }
    rig_run(r, 1, 60);
    assert_int_equal(rig_counters(r).instances, 0);
}

// The bytes that each of many instances adds to a world that has drawn them.
static double bytes_each(rig *r, int copies, bool turning) {
    mote_id ids[64];
    rig_reset(r, NULL);
    frame(r, MOTE_LAYOUT_COMPACT);
    size_t before = r->memory.live_bytes + r->effect_memory.live_bytes;
    for (int n = 0; n < copies; n++) {
        ids[n] = mote_play(r->world, r->effect, 0, 0);
    }
    for (int round = 0; round < 6; round++) {
        for (int n = 0; turning && n < copies; n++) {
            mote_set_rotation(r->world, ids[n], (float)round * 10);
        }
        frame(r, MOTE_LAYOUT_COMPACT);
    }
    assert_near((double)rig_counters(r).bytes, (double)r->memory.live_bytes, 32.0 * (double)r->memory.live_blocks);
    return (double)(r->memory.live_bytes + r->effect_memory.live_bytes - before) / copies;
}

// Blocks that pools have outgrown wait for later plays, and are the world's.
static void a_full_import_stays_within_64_bytes_a_particle_when_it_turns(void **state) {
    rig *r = *state;
    for (size_t kind = 0; kind < COUNT_OF(IMPORTS); kind++) {
        for (int capacity = 100; capacity <= 100000; capacity *= 10) {
            rig_reset(r, NULL);
            rig_play(r, "'capacity': %d, 'rate': %d, 'life': [0.5, 1.5], %s", capacity, 2 * capacity, IMPORTS[kind]);
            for (int n = 0; n < 120; n++) {
                mote_set_rotation(r->world, r->id, n < 90 ? 0 : (float)n);
                frame(r, MOTE_LAYOUT_COMPACT);
            }
            assert_in_range(rig_count(r, r->id), capacity * 9 / 10, capacity);
            assert_in_range(r->world->recycler.used_bytes, 32 * capacity, 64 * capacity + 2048);
        }
    }
}

static void an_import_takes_64_bytes_a_particle_and_1_kib_an_instance(void **state) {
    rig *r = *state;
    const int capacities[] = {0, 1, 10, 100, 1000, 2800, 4096, 5000, 100000};
    for (size_t kind = 0; kind < COUNT_OF(IMPORTS); kind++) {
        for (size_t n = 0; n < COUNT_OF(capacities); n++) {
            rig_effect(r,
                       "'capacity': %d, 'rate': %d, 'life': [0.5, 1.5], 'shape': {'type': 'box', 'width': 9}, "
                       "'size': {'start': [9, 20], 'end': [0, 5]}, 'texture': {'mode': 'random'}, %s",
                       capacities[n], capacities[n], IMPORTS[kind]);
            for (int turning = 0; turning < 2; turning++) {
                double bytes = bytes_each(r, capacities[n] > 1000 ? 4 : 64, turning);
                if (bytes > 64.0 * capacities[n] + 1024) {
                    fail_msg("%.0f bytes for %d of kind %zu, turning %d", bytes, capacities[n], kind, turning);
                }
            }
        }
    }
}

typedef bool operation(rig *r);

// Whatever failed, the world must go on playing and drawing, and the operation must then succeed.
static void fail_each_allocation(rig *r, operation *operate) {
    test_allocator *const allocators[] = {&r->memory, &r->effect_memory};
    size_t failures = 0;
    for (int variant = 0; variant < 4; variant++) {
        test_allocator *memory = allocators[variant % 2];
        for (size_t request = 1, refusals = 1; refusals > 0; request++) {
            rig_reset(r, NULL);
            rig_play(r, "'rate': 100, 'speed': 50, 'events': {'birth': true}, 'texture': {}");
            rig_run(r, 0.2, 60);
            memory->refusals = 0;
            memory->fail_once = variant >= 2;
            memory->fail_at = memory->requests + request;
            bool succeeded = operate(r);
            refusals = memory->refusals;
            failures += !succeeded;
            assert_true(succeeded || refusals > 0);
            rig_run(r, 0.1, 60);
            memory->fail_at = 0;
            rig_draw(r, NULL);
            assert_true(rig_read(r, 0) + rig_read(r, 1) + rig_read(r, 2) >= 20);
            assert_true(operate(r));
            rig_run(r, 0.6, 60);
            for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
                assert_true(isfinite(r->vertices[n].x + r->vertices[n].y));
            }
        }
    }
    assert_true(failures > 0);
}

// Made once, and by another allocator, so that only the operation under test meets the failures.
static mote_effect *other_effect;

static void with_other_effect(rig *r, const char *keys, operation *operate) {
    rig *maker;
    rig_open((void **)&maker);
    other_effect = rig_effect(maker, keys);
    fail_each_allocation(r, operate);
    rig_reset(r, NULL);
    rig_close((void **)&maker);
}

static bool play(rig *r) {
    uint64_t before = rig_counters(r).instances;
    mote_id id = mote_play(r->world, other_effect, 0, 0);
    assert_int_equal(rig_counters(r).instances, before + (id != 0));
    return id != 0 && mote_add_sprite(r->world, r->atlas, NULL) != 0;
}

static void a_play_survives_each_allocation_failing(void **state) {
    with_other_effect(*state, EXPLOSION, play);
}

static bool override(rig *r) {
    const char *const frames[] = {"spark*"};
    mote_report report;
    bool ok = mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_FRAMES, 0,
                            SIZED(mote_value, .names = frames, .count = 1), &report);
    assert_int_equal(report.status, ok ? MOTE_OK : MOTE_ERROR_MEMORY);
    ok &= mote_override_number(r->world, r->id, NULL, MOTE_PROP_CAPACITY, 5000);
    ok &= mote_override_number(r->world, r->id, NULL, MOTE_PROP_COLLIDERS, 1);
    ok &= mote_override_number(r->world, r->id, NULL, MOTE_PROP_RIBBON_LENGTH, 0.2);
    ok &= mote_override_number(r->world, r->id, NULL, MOTE_PROP_EVENTS_CAPACITY, 900);
    ok &= mote_emit(r->world, r->id, NULL, 3, SIZED(mote_emit_options, .has_color = true)) == 3;
    mote_set_rotation(r->world, r->id, 45);
    return ok;
}

static void an_override_survives_each_allocation_failing(void **state) {
    fail_each_allocation(*state, override);
}

static bool swap(rig *r) {
    // An instance that was swapped in part already counts as playing the new effect.
    return mote_world_replace_effect(r->world, other_effect, other_effect) &&
           mote_world_replace_effect(r->world, r->effect, other_effect);
}

static void a_hot_swap_survives_each_allocation_failing(void **state) {
    with_other_effect(*state, "'name': 'new', 'duration': 1, 'rate': {'start': 90, 'end': 10}" AND EXPLOSION, swap);
}

static bool draw(rig *r) {
    mote_draw_list list;
    bool ok = mote_world_prepare_draw(r->world, NULL, &list, sizeof list);
    assert_int_equal(list.quad_count, ok ? rig_count(r, r->id) : 0);
    assert_true(ok || !mote_world_write_vertices(r->world, NULL, 0));
    return ok && mote_world_set_colliders(r->world, SIZED(mote_collider, .width = 1), 1);
}

static void a_draw_survives_each_allocation_failing(void **state) {
    rig *r = *state;
    fail_each_allocation(r, draw);
    r->memory.fail_at = r->memory.requests + 1;
    assert_false(rig_reset(r, NULL));
}

static void death_events_take_memory_only_as_they_come(void **state) {
    rig *r = *state;
    rig_effect(r, BURST(1) "'life': 9");
    double plain = bytes_each(r, 64, false);
    rig_effect(r, BURST(1) "'life': 9, 'events': {'death': true}");
    assert_near(bytes_each(r, 64, false), plain, 256);
    rig_effect(r, BURST(1) "'life': 0.05, 'duration': 9, 'cues': [{'time': 9}], 'events': {'death': true}");
    assert_in_range(bytes_each(r, 64, false), 256, 3072);
    assert_int_equal(r->event_count, 64);
}

static void memory_follows_live_particles_and_not_capacity(void **state) {
    rig *r = *state;
    rig_effect(r, "'capacity': 1000000, 'rate': 1000, 'life': 9");
    assert_in_range(bytes_each(r, 64, false), 100 * 32, 100 * 100);
}

static void trimming_gives_back_what_a_crowd_of_coins_left(void **state) {
    rig *r = *state;
    r->effect = mote_effect_load("assets/presets/coins.json", NULL, NULL);
    size_t empty = r->memory.live_bytes, most = 0;
    for (int n = 0; n < 180; n++) {
        for (int play = n * 2000 / 60; play < (n + 1) * 2000 / 60; play++) {
            assert_true(mote_play(r->world, r->effect, 0, 0) != 0);
        }
        rig_update(r, TICK);
        r->event_count = 0;
        most = rig_counters(r).particles > most ? (size_t)rig_counters(r).particles : most;
    }
    rig_draw(r, NULL);
    rig_run(r, 6, 10);
    assert_int_equal(rig_counters(r).instances, 0);
    assert_true(most > 50000 && r->memory.peak_bytes < 250 * most);
    mote_world_trim(r->world);
    assert_in_range(r->memory.live_bytes, empty, empty + 300000);
    assert_near((double)rig_counters(r).bytes, (double)r->memory.live_bytes, 32.0 * (double)r->memory.live_blocks);
}

static void trimming_shrinks_a_pool_to_the_particles_that_are_left(void **state) {
    rig *r = *state;
    rig_play(r, "'capacity': 60000, 'rate': 10, 'bursts': [{'count': 50000}], 'events': {'death': true}");
    rig_run(r, 2.05, 60);
    assert_true(r->memory.live_bytes > 50000 * 32);
    mote_world_trim(r->world);
    assert_true(r->memory.live_bytes < 32 << 10);
    assert_int_equal(rig_read(r, 0), 10);
}

static void trimming_at_any_time_changes_nothing(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 300; seed++) {
        uint64_t hashes[2];
        for (int trims = 0; trims < 2; trims++) {
            rig_reset(r, NULL);
            rig_play_effect(r, random_effect(seed, r->atlas, NULL));
            for (int n = 0; n < 60; n++) {
                mote_move(r->world, r->id, (float)n * 5, 0);
                mote_set_rotation(r->world, r->id, n > 30 ? (float)n : 0);
                mote_emit(r->world, r->id, NULL, n % 20 == 19 ? 200 : 0, NULL);
                mote_world_trim(trims ? r->world : NULL);
                rig_update(r, 0.037);
            }
            hashes[trims] = rig_hash(r) + rig_hash_events(r);
        }
        if (hashes[0] != hashes[1]) {
            fail_msg("seed %u changed", seed);
        }
    }
}

// Dead particles leave holes, which must not take the room of births when a pool grows or gains columns.
static void a_pool_with_holes_still_fills_to_its_capacity(void **state) {
    rig *r = *state;
    const char *const kinds[] = {"", "'noise': {'strength': 1}, 'align': 'launch', 'speedFactor': 2, ",
                                 "'noise': {'strength': 1}, 'align': 'launch', ", "'noise': {'strength': 1}, "};
    for (int n = 0; n < 4 * 2 * 60; n++) {
        int capacity = 20 + n / 8 * 3;
        rig_reset(r, NULL);
        rig_play(r, "%s 'capacity': %d, 'rate': 0, 'life': [0.1, 2], 'bursts': [{'count': %d}]", kinds[n % 4], capacity,
                 n / 4 % 2 ? capacity : 15);
        rig_run(r, 0.4, 60);
        mote_set_rotation(r->world, r->id, 30);
        mote_emit(r->world, r->id, NULL, capacity, SIZED(mote_emit_options, .has_color = n % 3 == 0));
        if (rig_count(r, r->id) != (size_t)capacity) {
            fail_msg("case %d has %zu of %d", n, rig_count(r, r->id), capacity);
        }
        // Under a sanitizer, this also shows that loads from a full pool stay within its block.
        assert_int_equal(rig_draw(r, NULL), capacity);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_steady_frame_allocates_nothing),
        RIG_TEST(a_stream_of_explosions_allocates_nothing),
        RIG_TEST(a_full_import_stays_within_64_bytes_a_particle_when_it_turns),
        RIG_TEST(an_import_takes_64_bytes_a_particle_and_1_kib_an_instance),
        RIG_TEST(a_play_survives_each_allocation_failing),
        RIG_TEST(an_override_survives_each_allocation_failing),
        RIG_TEST(a_hot_swap_survives_each_allocation_failing),
        RIG_TEST(a_draw_survives_each_allocation_failing),
        RIG_TEST(death_events_take_memory_only_as_they_come),
        RIG_TEST(memory_follows_live_particles_and_not_capacity),
        RIG_TEST(trimming_gives_back_what_a_crowd_of_coins_left),
        RIG_TEST(trimming_shrinks_a_pool_to_the_particles_that_are_left),
        RIG_TEST(trimming_at_any_time_changes_nothing),
        RIG_TEST(a_pool_with_holes_still_fills_to_its_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
