#include "bench/scene.h"

#include "bench/suite.h"
#include "cli/benchmark.h"
#include "cli/options.h"
#include "cli/output.h"
#include "mote/load.h"
#include "mote/snapshot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 3 * SCENE_FPS,
    MAX_PRESETS = 15,
    MAX_PLACED = 1000,
    VERTEX_BYTES = 32 << 20,
    SNAPSHOT_BYTES = 32 << 20,
    SCREEN_SIDE = 1000, // of a square that is all in view
    LEVEL_SIDE = 14000,
    SCROLL_SPEED = 900, // a second
};

typedef struct scene {
    scene_kind kind;
    mote_world *world;
    mote_effect *effects[MAX_PRESETS];
    mote_id placed[MAX_PLACED];
    int placed_count;
    uint64_t random;
    mote_camera camera;
    void *vertices;
    double update_time; // of the last frame
} scene;

// An effect, and how many of it the scene starts with and adds each second.
typedef struct preset_use {
    const char *name;
    int placed, rate;
} preset_use;

typedef struct scene_plan {
    const char *name;
    float side; // of the square that plays are scattered over
    preset_use presets[MAX_PRESETS];
} scene_plan;

static const scene_plan plans[] = {
    [SCENE_BATTLE] = {"battle",
                      SCREEN_SIDE,
                      {{"hit", 0, 600}, {"poof", 0, 180}, {"explosion", 0, 60}, {"coins", 0, 60}}},
    [SCENE_PROJECTILES] = {"projectiles", 0, {{"magic-trail", 100, 0}, {"thruster", 100, 0}}},
    [SCENE_GALLERY] = {"gallery",
                       SCREEN_SIDE,
                       {{"bubbles", 5, 0},
                        {"butterflies", 5, 0},
                        {"fire", 5, 0},
                        {"fireworks", 5, 0},
                        {"healing", 5, 0},
                        {"hearts", 5, 0},
                        {"leaves", 5, 0},
                        {"lightning", 5, 0},
                        {"meteors", 5, 0},
                        {"paint", 5, 0},
                        {"petals", 5, 0},
                        {"portal", 5, 0},
                        {"rain", 5, 0},
                        {"snow", 5, 0},
                        {"sparks", 5, 0}}},
    [SCENE_LEVEL] = {"level", LEVEL_SIDE, {{"fire", 1000, 0}}},
    [SCENE_SORTED_SEPARATE] = {"sorted, a list each", SCREEN_SIDE, {{"healing", 1000, 0}}},
    [SCENE_SORTED_BY_KEY] = {"sorted, one list", SCREEN_SIDE, {{"healing", 1000, 0}}},
    [SCENE_SCROLLING] = {"scrolling", LEVEL_SIDE, {{"fire", 1000, 0}}},
    [SCENE_CUT] = {"cut", SCREEN_SIDE, {{"fire", SCENE_CUT_FIRES, 0}}},
    [SCENE_COINS] = {"coins", SCREEN_SIDE, {{"coins", 0, SCENE_COIN_RATE}}},
};

const char *scene_name(scene_kind kind) {
    return plans[kind].name;
}

static float random_coordinate(scene *s) {
    s->random ^= s->random << 13;
    s->random ^= s->random >> 7;
    s->random ^= s->random << 17;
    return (ldexpf((float)(s->random >> 40), -24) - 0.5f) * plans[s->kind].side;
}

static mote_id play_anywhere(scene *s, mote_effect *effect) {
    float x = random_coordinate(s), y = random_coordinate(s);
    mote_id id = mote_play(s->world, effect, x, y);
    suite_need(id != 0);
    if (s->kind == SCENE_SORTED_BY_KEY) {
        mote_set_sort_key(s->world, id, -y);
    }
    return id;
}

static void place_presets(scene *s) {
    const preset_use *presets = plans[s->kind].presets;
    // As in a game, the effects share their atlas through a cache.
    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    suite_need(options.cache != NULL);
    for (int p = 0; p < MAX_PRESETS && presets[p].name; p++) {
        char path[64];
        mote_report report;
        snprintf(path, sizeof path, "assets/presets/%s.json", presets[p].name);
        s->effects[p] = mote_effect_load(path, &options, &report);
        if (!cli_print_report(&report)) {
            exit(EXIT_FAILURE);
        }
        for (int n = 0; n < presets[p].placed; n++) {
            s->placed[s->placed_count++] = play_anywhere(s, s->effects[p]);
        }
    }
    mote_cache_destroy(options.cache);
}

// Frames count from 0 at the end of the warm-up.
static void play_one_shots(scene *s, int frame) {
    int since_start = frame + WARM_UP_FRAMES;
    for (int p = 0; p < MAX_PRESETS && (s->kind != SCENE_COINS || frame < 0); p++) {
        int rate = plans[s->kind].presets[p].rate;
        for (int n = rate * since_start / SCENE_FPS; n < rate * (since_start + 1) / SCENE_FPS; n++) {
            play_anywhere(s, s->effects[p]);
        }
    }
}

static void move(scene *s, int frame) {
    float time = (float)frame / SCENE_FPS;
    if (s->kind == SCENE_PROJECTILES) {
        for (int n = 0; n < s->placed_count; n++) {
            float radius = 300 + (float)n, angle = (float)n + time * 400 / radius;
            mote_move(s->world, s->placed[n], radius * cosf(angle), radius * sinf(angle));
        }
    } else if (s->kind == SCENE_SCROLLING) {
        s->camera.x = SCROLL_SPEED * (time - SCENE_FRAMES / (2.0f * SCENE_FPS));
    } else if (s->kind == SCENE_CUT) {
        s->camera.x = frame < 0 ? LEVEL_SIDE : 0;
    }
}

// Returns how many quads it wrote.
static size_t draw(scene *s, mote_id instance, const mote_transform *view) {
    mote_draw_options options = {.size = sizeof options,
                                 .view = view,
                                 .instance = instance,
                                 .layout = MOTE_LAYOUT_COMPACT,
                                 .sort_by_key = s->kind == SCENE_SORTED_BY_KEY};
    mote_draw_list list;
    suite_need(mote_world_prepare_draw(s->world, &options, &list, sizeof list) &&
               mote_world_write_vertices(s->world, s->vertices, VERTEX_BYTES));
    size_t quads = 0;
    for (size_t n = 0; n < list.batch_count; n++) {
        mote_batch batch;
        mote_world_get_batch(s->world, n, &batch, sizeof batch);
        quads += batch.quad_count;
    }
    return quads;
}

static size_t play_frame(scene *s, int frame) {
    play_one_shots(s, frame);
    move(s, frame);
    double start = benchmark_clock();
    mote_world_update(s->world, 1.0 / SCENE_FPS);
    s->update_time = benchmark_clock() - start;
    mote_transform view;
    mote_world_make_view(s->world, &s->camera, &view);
    if (s->kind != SCENE_SORTED_SEPARATE) {
        return draw(s, 0, &view);
    }
    size_t quads = 0;
    for (int n = 0; n < s->placed_count; n++) {
        quads += draw(s, s->placed[n], &view);
    }
    return quads;
}

static mote_counters counters_of(const scene *s) {
    mote_counters counters;
    mote_world_get_counters(s->world, &counters, sizeof counters);
    return counters;
}

static scene open_scene(scene_kind kind, mote_simd simd) {
    scene s = {.kind = kind,
               .world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .simd = simd}),
               .random = 0x9e3779b97f4a7c15u,
               .camera = {.size = sizeof(mote_camera), .width = 1920, .height = 1080},
               .vertices = aligned_alloc(64, VERTEX_BYTES)};
    suite_need(s.world && s.vertices);
    memset(s.vertices, 1, VERTEX_BYTES);
    place_presets(&s);
    return s;
}

static void close_scene(scene *s) {
    mote_world_destroy(s->world);
    for (size_t p = 0; p < COUNT_OF(s->effects); p++) {
        mote_effect_release(s->effects[p]);
    }
    free(s->vertices);
}

void scene_run(scene_kind kind, mote_simd simd, scene_result *result) {
    scene s = open_scene(kind, simd);
    // Counting particles would warm the caches for the next frame, so it is done only now and then.
    const int count_every = SCENE_FPS / 2;
    *result = (scene_result){0};
    for (int frame = -WARM_UP_FRAMES; frame < SCENE_FRAMES; frame++) {
        double start = benchmark_clock(), quads = (double)play_frame(&s, frame), time = benchmark_clock() - start;
        if (frame >= 0) {
            result->frames[frame] = time;
            result->quads += quads / SCENE_FRAMES;
        }
        if (frame % count_every == 0 || kind == SCENE_COINS) {
            mote_counters counters = counters_of(&s);
            result->peak_bytes = counters.bytes > result->peak_bytes ? counters.bytes : result->peak_bytes;
            if (frame >= 0 && frame % count_every == 0) {
                result->particles += (double)counters.particles * count_every / SCENE_FRAMES;
            }
        }
    }
    result->bytes = counters_of(&s).bytes;
    mote_world_trim(s.world);
    result->trimmed_bytes = counters_of(&s).bytes;
    close_scene(&s);
}

snapshot_result scene_time_snapshots(scene_kind kind) {
    const int restore_every = 10;
    scene s = open_scene(kind, MOTE_SIMD_BEST);
    const mote_restore_options options = {.size = sizeof options, .effects = s.effects, .effect_count = MAX_PRESETS};
    void *bytes = malloc(SNAPSHOT_BYTES);
    suite_need(bytes != NULL);
    snapshot_result best = {INFINITY, INFINITY, INFINITY, INFINITY, 0};
    for (int frame = -WARM_UP_FRAMES; frame < SCENE_FRAMES; frame++) {
        double start = benchmark_clock();
        play_frame(&s, frame);
        double played = benchmark_clock();
        best.bytes = mote_world_snapshot(s.world, bytes, SNAPSHOT_BYTES);
        double saved = benchmark_clock();
        suite_need(best.bytes <= SNAPSHOT_BYTES);
        if (frame >= 0) {
            best.update = fmin(best.update, s.update_time);
            best.frame = fmin(best.frame, played - start);
            best.snapshot = fmin(best.snapshot, saved - played);
        }
        if (frame >= 0 && frame % restore_every == 0) {
            suite_need(mote_world_restore(s.world, bytes, best.bytes, &options, NULL));
            best.restore = fmin(best.restore, benchmark_clock() - saved);
        }
    }
    free(bytes);
    close_scene(&s);
    return best;
}
