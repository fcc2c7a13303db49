// What must hold for every effect, tried on seeded random ones.
#include "base/maths.h"
#include "support/random_effect.h"
#include "support/rig.h"

enum {
    SEEDS = 60
};

static void set_obstacles(const rig *r) {
    static const uint8_t tiles[] = {1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1};
    const mote_collider colliders[] = {
        {.size = sizeof(mote_collider), .type = MOTE_COLLIDER_LINE, .y = -30, .width = 90, .rotation = 20},
        {.size = sizeof(mote_collider), .type = MOTE_COLLIDER_CIRCLE, .x = 50, .radius = 15},
    };
    assert_true(mote_world_set_colliders(r->world, colliders, COUNT_OF(colliders)));
    assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 4, .rows = 4, .x = -140,
                                                     .y = -140, .tile_width = 70, .tile_height = 70)));
}

static bool start(rig *r, uint32_t seed, const mote_world_options *options) {
    if (!rig_reset(r, options)) {
        return false;
    }
    mote_effect *effect = random_effect(seed, r->atlas, &r->effect_memory.allocator);
    // The limit is for one update, so events that overflow it would depend on the frames.
    set_everywhere(effect, MOTE_PROP_EVENTS_CAPACITY, 4000);
    rig_play_effect(r, effect);
    set_obstacles(r);
    if (seed % 2) {
        mote_set_rotation(r->world, r->id, (float)seed * 7);
        mote_set_scale(r->world, r->id, seed % 4 == 1 ? -1.5F : 1, 0.75F);
    }
    return true;
}

static void wander(rig *r, int frames) {
    for (int n = 1; n <= frames; n++) {
        mote_move(r->world, r->id, (float)n * 3, (float)(n % 5));
        mote_set_rotation(r->world, r->id, (float)n * 4);
        rig_update(r, 1.0 / 24);
    }
}

static void assert_same(uint64_t found, uint64_t wanted, const char *what, uint32_t seed) {
    if (found != wanted) {
        fail_msg("%s differ for seed %u", what, seed);
    }
}

static void assert_finite_vertices(rig *r, const char *what, int number) {
    for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
        const mote_vertex *v = &r->vertices[n];
        if (!isfinite(v->x) || !isfinite(v->y) || !(v->u >= 0 && v->u <= 1 && v->v >= 0 && v->v <= 1)) {
            fail_msg("%s %d: vertex %zu is at %g, %g with uv %g, %g", what, number, n, v->x, v->y, v->u, v->v);
        }
    }
}

// Frames from nothing to a fifth of a second, in whole 1/1024ths so that their sum is exact.
static void run_unevenly(rig *r, double seconds, uint32_t state) {
    while (seconds > 0) {
        state = state * 1664525U + 1013904223U;
        double dt = fmin((state >> 8) % (state >> 31 ? 200 : 4) / 1024.0, seconds);
        rig_update(r, dt);
        seconds -= dt;
    }
}

static void any_cutting_of_time_gives_the_same_particles_and_events(void **state) {
    rig *r = *state;
    const double rates[] = {1, 15, 144, 0}, end = 1.3125;
    size_t quads = 0, events = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        start(r, seed, NULL);
        rig_run(r, end, 60);
        uint64_t wanted = rig_hash(r), wanted_events = rig_hash_events(r);
        quads += r->list.quad_count;
        events += r->event_count;
        for (size_t n = 0; n < COUNT_OF(rates); n++) {
            start(r, seed, NULL);
            rates[n] > 0 ? rig_run(r, end, rates[n]) : run_unevenly(r, end, seed);
            assert_same(rig_hash(r), wanted, "particles", seed);
            assert_same(rig_hash_events(r), wanted_events, "events", seed);
        }
    }
    assert_true(quads > 5000 && events > 1000);
}

static void seeking_equals_playing(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        start(r, seed, NULL);
        rig_run(r, 2, 60);
        uint64_t wanted = rig_hash(r);
        rig_run(r, 0.25, 60);
        uint64_t later = rig_hash(r);
        mote_seek(r->world, r->id, 2);
        mote_seek(r->world, r->id, 0.5);
        mote_seek(r->world, r->id, 2);
        assert_same(rig_hash(r), wanted, "particles", seed);
        rig_update(r, 0);
        assert_int_equal(mote_world_event_count(r->world), 0);
        rig_run(r, 0.25, 60);
        assert_same(rig_hash(r), later, "later particles", seed);
    }
}

static void every_vector_width_gives_the_same_bits(void **state) {
    rig *r = *state;
    int compared = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint64_t wanted = 0;
        for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
            if (!start(r, seed, SIZED(mote_world_options, .simd = simd, .y_down = seed % 3 == 0))) {
                continue;
            }
            assert_int_equal(rig_counters(r).simd, simd);
            rig_run(r, 0.4, 50);
            uint64_t hash = rig_hash(r);
            wander(r, 15);
            hash = hash * 3 + rig_hash(r) + rig_hash_events(r);
            wanted = simd == MOTE_SIMD_SCALAR ? hash : wanted;
            compared += simd != MOTE_SIMD_SCALAR;
            assert_same(hash, wanted, "bits", seed);
        }
    }
    if (compared == 0) {
        skip_because("this processor has no vector kernels");
    }
}

static void a_world_with_y_down_draws_the_same_picture(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        mote_vertex *upright = NULL;
        size_t count = 0;
        for (int down = 0; down < 2; down++) {
            start(r, seed, SIZED(mote_world_options, .y_down = down));
            mote_override_number(r->world, r->id, NULL, MOTE_PROP_COLLISION_WORLD, 0);
            mote_move(r->world, r->id, 30, down ? -20 : 20);
            mote_set_target(r->world, r->id, -10, down ? -70 : 70);
            mote_move_force(r->world, r->id, NULL, 0, 5, down ? -9 : 9);
            rig_run(r, 0.9, 30);
            rig_draw(r, NULL);
            if (!down) {
                count = 4 * r->list.quad_count;
                upright = test_malloc(r->list.vertex_bytes);
                memcpy(upright, r->vertices, r->list.vertex_bytes);
            }
        }
        assert_int_equal(4 * r->list.quad_count, count);
        for (size_t n = 0; n < count; n++) {
            assert_at(r->vertices[n], upright[n].x, -upright[n].y, 1e-3);
            assert_memory_equal(&r->vertices[n].u, &upright[n].u, sizeof(mote_vertex) - offsetof(mote_vertex, u));
        }
        test_free(upright);
    }
}

static void vertices_are_finite_and_within_the_bounds(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        start(r, seed, SIZED(mote_world_options, .y_down = seed % 3 == 0));
        // The plain picture leaves it out, and the bounds do not.
        mote_override_number(r->world, r->id, NULL, MOTE_PROP_DISTORTION, 0);
        for (int round = 0; round < 3; round++) {
            // A scale of 0 leaves transforms with no inverse.
            mote_set_scale(r->world, r->id, (float)(round - 1), 1);
            wander(r, 8);
            assert_finite_vertices(r, "seed", (int)seed);
            mote_bounds box;
            assert_int_equal(mote_get_bounds(r->world, r->id, &box), r->list.quad_count > 0);
            // A scrolling strip is measured untrimmed, which rounds otherwise than its plain picture.
            box = mote_bounds_grow(box, 1e-4F, 1e-4F);
            for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * r->list.quad_count; v++) {
                assert_true(v->x >= box.min_x && v->x <= box.max_x && v->y >= box.min_y && v->y <= box.max_y);
            }
        }
    }
}

// These only multiply the work, or keep anything from being seen.
static bool is_workload(mote_property property) {
    return property == MOTE_PROP_CAPACITY || property == MOTE_PROP_PREWARM || property == MOTE_PROP_DELAY ||
           property == MOTE_PROP_EVENTS_CAPACITY;
}

// `way` picks the least, the greatest, or a range between them.
static void set_to_limit(mote_effect *effect, mote_property property, uint32_t way) {
    mote_property_info info;
    assert_true(mote_property_get_info(property, &info, sizeof info));
    if (is_workload(property) || (info.kind != MOTE_KIND_INTEGER && info.kind != MOTE_KIND_NUMBER &&
                                  info.kind != MOTE_KIND_VALUE && info.kind != MOTE_KIND_COLOR)) {
        return;
    }
    mote_value value = {.size = sizeof value, .number = way == 0 ? info.min : info.max};
    value.form = way == 2 && info.forms >> MOTE_FORM_RANGE & 1 ? MOTE_FORM_RANGE : MOTE_FORM_CONSTANT;
    for (int channel = 0; channel < 4; channel++) {
        value.start.min[channel] = (float)(way == 1 ? info.max : info.min);
        value.start.max[channel] = (float)info.max;
    }
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        mote_effect_set(effect, emitter, property, 0, &value, NULL);
    }
}

static void play_briefly(rig *r, mote_effect *effect, const char *what, int number) {
    rig_reset(r, NULL);
    set_obstacles(r);
    rig_play_effect(r, effect);
    for (int round = 0; round < 2; round++) {
        wander(r, 4);
        assert_finite_vertices(r, what, number);
    }
}

static void no_vertex_is_nan_with_any_one_property_at_a_limit(void **state) {
    rig *r = *state;
    for (int property = 0; property < mote_property_count(); property++) {
        for (uint32_t way = 0; way < 3; way++) {
            mote_effect *effect = random_effect((uint32_t)property * 3 + way, r->atlas, &r->effect_memory.allocator);
            set_to_limit(effect, (mote_property)property, way);
            play_briefly(r, effect, "property", property);
        }
    }
}

static void no_vertex_is_nan_with_many_properties_at_their_limits(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 2 * SEEDS; seed++) {
        mote_effect *effect = random_effect(seed, r->atlas, &r->effect_memory.allocator);
        uint32_t random = seed;
        for (int property = 0; property < mote_property_count(); property++) {
            uint32_t way = seed % 4 == 0 ? 1 : random_below(&random, 5);
            if (way < 3) {
                set_to_limit(effect, (mote_property)property, way);
            }
        }
        play_briefly(r, effect, "seed", (int)seed);
    }
}

static void sizes_inherited_down_a_chain_stay_finite(void **state) {
    rig *r = *state;
#define LINK(name, next)                                                                                               \
    "'name': '" name "', 'size': 1e7, 'width': 1000, 'spawns': [{'on': 'birth', 'inheritSize': true, 'emitter': "      \
    "'" next "'}]" AND
    rig_play(r, LINK("a", "b") LINK("b", "c") LINK("c", "d") LINK("d", "e") "'name': 'e', 'size': 1e7, 'width': 1000");
    mote_set_scale(r->world, r->id, 1000, 1000);
    rig_run(r, 0.1, 60);
    assert_finite_vertices(r, "depth", 4);
    assert_int_equal(r->list.quad_count, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(any_cutting_of_time_gives_the_same_particles_and_events),
        RIG_TEST(seeking_equals_playing),
        RIG_TEST(every_vector_width_gives_the_same_bits),
        RIG_TEST(a_world_with_y_down_draws_the_same_picture),
        RIG_TEST(vertices_are_finite_and_within_the_bounds),
        RIG_TEST(no_vertex_is_nan_with_any_one_property_at_a_limit),
        RIG_TEST(no_vertex_is_nan_with_many_properties_at_their_limits),
        RIG_TEST(sizes_inherited_down_a_chain_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
