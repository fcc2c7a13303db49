// Plays effects that use every feature, and checks one hash of all their particles, events and vertices on each kind of
// vector that this processor has. A change to the simulator may change the hash; two platforms may not disagree on it.
// After such a change, run tests/portable/repin.
#include "draw/materials.h"
#include "mote/mote.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PINNED_HASH UINT64_C(0xEE2FD7A8FBCF63A5)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SIZED(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

enum {
    CELL = 8,
    FRAMES = 20, // more than the widest vector holds
    MOST_PARTICLES = 400,
};

typedef struct setting {
    mote_property property;
    int item;
    mote_value value;
} setting;

// clang-format off
#define NUMBER(name, value) {MOTE_PROP_##name, 0, {.number = (value)}}
#define SECOND(name, value) {MOTE_PROP_##name, 1, {.number = (value)}}
#define RANGE(name, low, high) {MOTE_PROP_##name, 0, {.form = MOTE_FORM_RANGE, .start = {{low}, {high}}}}
#define RAMP(name, low, high, last, how) \
    {MOTE_PROP_##name, 0, {.form = MOTE_FORM_RAMP, .ease = MOTE_EASE_##how, .start = {{low}, {high}}, .end = {{last}, {high}}}}
#define KEYS(name, how, list) \
    {MOTE_PROP_##name, 0, {.form = MOTE_FORM_##how, .keys = (list), .key_count = 3, .high_keys = FALL, .high_key_count = 2}}
#define TEXT(name, value) {MOTE_PROP_##name, 0, {.text = (value)}}
#define SECOND_TEXT(name, value) {MOTE_PROP_##name, 1, {.text = (value)}}
#define DRIVER(item, property, by, kind, list) \
    {MOTE_PROP_DRIVER_PROPERTY, item, {.text = (property)}}, {MOTE_PROP_DRIVER_BY, item, {.text = (by)}}, \
    {MOTE_PROP_DRIVER_##kind, item, {.form = MOTE_FORM_CURVE, .keys = (list), .key_count = COUNT_OF(list)}}
#define ADDS(item) {MOTE_PROP_DRIVER_APPLY, item, {.number = MOTE_APPLY_ADD}}
#define ALWAYS(item) {MOTE_PROP_DRIVER_WHEN, item, {.number = MOTE_WHEN_ALWAYS}}
// make_effect fills in these two.
#define ATLAS(name) {MOTE_PROP_##name, 0, {.atlas = NULL}}
#define NESTS {MOTE_PROP_EFFECT, 0, {.effect = NULL}}
#define NAMES(name, list) {MOTE_PROP_##name, 0, {.names = (list), .count = COUNT_OF(list)}}
#define NUMBERS(name, list) {MOTE_PROP_##name, 0, {.numbers = (list), .count = COUNT_OF(list)}}
// Each emitter starts with its name.
#define EMITTER(name) TEXT(NAME, name)

static const mote_key RISE[] = {
    {0, {0, 0.2F, 1, 1}, MOTE_EASE_OUT}, {0.4F, {0.7F, 1, 0, 0.5F}, MOTE_EASE_SMOOTH}, {1, {1, 0, 0.3F, 0}, MOTE_EASE_IN}};
static const mote_key FALL[] = {{0, {1, 1, 1, 1}, MOTE_EASE_IN_CUBIC}, {0.9F, {0.1F, 0, 0, 1}, MOTE_EASE_LINEAR}};
static const mote_key SWELL[] = {
    {0.1F, {5}, MOTE_EASE_STEP}, {0.3F, {90}, MOTE_EASE_OUT_CUBIC}, {1, {30}, MOTE_EASE_LINEAR}};
static const mote_key GROW[] = {{0, {0.5F}, MOTE_EASE_LINEAR}, {1.2F, {2}, MOTE_EASE_LINEAR}};
static const mote_key HEAT[] = {{30, {1, 0.1F, 0, 0.6F}, MOTE_EASE_LINEAR}, {240, {0.4F, 1, 1, 1}, MOTE_EASE_LINEAR}};
static const mote_key BANDS[] = {
    {0, {0.3F, 1, 0, 1}, MOTE_EASE_SMOOTH}, {90, {1, 0, 1, 0.5F}, MOTE_EASE_STEP}, {200, {0.6F, 1, 1, 1}, MOTE_EASE_LINEAR}};
static const float POINTS[] = {0, 0, 40, 0, 40, 30, 20, 9, 0, 30}, INDICES[] = {0, 1, 3, 1, 2, 3}, WEIGHTS[] = {5, 0, 2};
static const char *const ONE[] = {"f3"}, *const FEW[] = {"f?"}, *const TEENS[] = {"f1?"};

static const setting SETTINGS[] = {
    EMITTER("fountain"), RANGE(GRAVITY_Y, -300, -200), RAMP(SIZE, 8, 20, -4, LINEAR), RAMP(ROTATION, -400, 90, 0, IN),
    {MOTE_PROP_COLOR, 0, {.form = MOTE_FORM_RAMP, .start = {{0, 0.5F, 0, 1}, {1.4F, 1, 0.2F, 1}}, .end = {{0}, {1, 1, 1, 0.3F}}}},
    NUMBER(COLOR_OVERSHOOT, 1), NUMBER(SHAPE_TYPE, MOTE_SHAPE_BOX), NUMBER(SHAPE_WIDTH, 30), NUMBER(SHAPE_HEIGHT, 9),
    NUMBER(TEXTURE_MODE, MOTE_MODE_RANDOM), NUMBER(PREWARM, 0.3), NUMBER(CAPACITY, 70), NUMBER(ADDITIVE, 0.4),

    EMITTER("plain"), NAMES(TEXTURE_FRAMES, ONE), RAMP(SIZE, 8, 20, 0, LINEAR), RAMP(ROTATION, -400, 90, 0, LINEAR),
    {MOTE_PROP_COLOR, 0, {.form = MOTE_FORM_RAMP, .start = {{-1, 0.5F, 0, 1}, {1.4F, 1, 0.2F, 1}}, .end = {{0}, {1, 1, 1, 0.3F}}}},
    NUMBER(GRAVITY_X, 40), RANGE(ORBIT_RADIUS, 5, 9), RANGE(ORBIT_SPEED, -90, 400),

    EMITTER("swirl"), RANGE(RADIAL_ACCELERATION, -200, -50), KEYS(TANGENTIAL_ACCELERATION, CURVE, SWELL),
    KEYS(DRAG, CURVES, RISE), NUMBER(SPEED_LIMIT, 170), KEYS(SPEED_FACTOR, CURVE, RISE), NUMBER(NOISE_STRENGTH, 300),
    NUMBER(NOISE_SIZE, 40), NUMBER(FORCES, 2), NUMBER(FORCE_X, 50), NUMBER(FORCE_RADIUS, 90),
    SECOND(FORCE_TYPE, MOTE_FORCE_VORTEX), RAMP(GRAVITY_X, 0, 90, -50, SMOOTH), NUMBER(GRAVITY_UPRIGHT, 1),
    NUMBER(SHAPE_TYPE, MOTE_SHAPE_RING), NUMBER(SHAPE_INNER_RADIUS, 20), NUMBER(SHAPE_OUTWARD, 1),
    NUMBER(ALIGN, MOTE_ALIGN_VELOCITY), RANGE(STRETCH, 0, 0.1F), KEYS(COLOR, CURVES, RISE), NUMBER(SPACE, MOTE_SPACE_LOCAL),

    EMITTER("orbit"), RAMP(ORBIT_RADIUS, 40, 80, 0, OUT), RANGE(ORBIT_ANGLE, 0, 360), KEYS(ORBIT_SPEED, CURVES, SWELL),
    KEYS(PACE, CURVE, RISE), KEYS(COLOR, PALETTE, RISE), KEYS(ALPHA, CURVE, RISE), RANGE(SPIN, -900, 900),
    NUMBER(SPIN_ACCELERATION, 70), RANGE(WIDTH, -1, 2), KEYS(HEIGHT, CURVE, RISE), NUMBER(SPACE, MOTE_SPACE_PARENT),
    NUMBER(SHAPE_TYPE, MOTE_SHAPE_ARC), NUMBER(SHAPE_SPREAD, MOTE_SPREAD_RADIUS), NUMBER(SHAPE_ROTATION, 25),
    NUMBER(TEXTURE_MODE, MOTE_MODE_SHUFFLE), NUMBER(NEWEST_FIRST, 1), NUMBER(BLEND, MOTE_BLEND_SCREEN), NUMBER(LAYER, -1),

    EMITTER("coins"), RANGE(HOMING_START, 0.2F, 0.6F), NUMBER(DELAY, 0.1), NUMBER(DURATION, 0.45), NUMBER(LOOP, 1),
    KEYS(RATE, CURVE, SWELL), NUMBER(BURSTS, 1), RANGE(BURST_COUNT, 5, 25), NUMBER(BURST_INTERVAL, 0.13),
    NUMBER(BURST_CYCLES, 3), NUMBER(ANGLE_STEP, 17), NUMBER(LAUNCH_DISTANCE, 6), NUMBER(ALIGN, MOTE_ALIGN_LAUNCH),
    NUMBER(CUES, 1), NUMBER(CUE_TIME, 0.2), NUMBER(EVENTS_DEATH, 1), NUMBER(CLIPS, 2), NAMES(CLIP_FRAMES, TEENS),
    NUMBER(CLIP_ATLAS_TIMING, 1), NUMBER(CLIP_RANDOM_START, 1), SECOND(CLIP_FPS, 33),
    SECOND(CLIP_REPEAT, MOTE_REPEAT_PING_PONG), NUMBERS(SHAPE_POINTS, POINTS), NUMBER(SHAPE_TYPE, MOTE_SHAPE_POLYGON),
    RANGE(DRAG, 1, 4),

    EMITTER("sparks"), NUMBER(GRAVITY_Y, -700), NUMBER(COLLISION_WORLD, 1), RANGE(COLLISION_BOUNCE, 0.3F, 1),
    RANGE(COLLISION_FRICTION, 0, 0.4F), NUMBER(COLLISION_LIFE_LOSS, 0.1), NUMBER(COLLIDERS, 2), NUMBER(COLLIDER_Y, -25),
    NUMBER(COLLIDER_ROTATION, 12), SECOND(COLLIDER_TYPE, MOTE_COLLIDER_CIRCLE), SECOND(COLLIDER_X, 110),
    SECOND(COLLIDER_KILL, 1), NUMBER(EVENTS_COLLISION, 1), NUMBER(RIBBON_LENGTH, 0.2), NUMBER(RIBBON_POINTS, 5),
    KEYS(RIBBON_WIDTH, CURVE, RISE), KEYS(RIBBON_COLOR, CURVE, RISE), NUMBER(RIBBON_STRETCH, 1), NUMBER(SPAWNS, 2),
    TEXT(SPAWN_EMITTER, "dust"), NUMBER(SPAWN_ON, MOTE_EVENT_COLLISION), RANGE(SPAWN_COUNT, 0, 3),
    NUMBER(SPAWN_CHANCE, 0.7), NUMBER(SPAWN_INHERIT_COLOR, 1), NUMBER(SPAWN_INHERIT_SIZE, 1),
    NUMBER(SPAWN_INHERIT_FRAME, 1), NUMBER(SPAWN_INHERIT_VELOCITY, 0.5), SECOND_TEXT(SPAWN_EMITTER, "dust"),

    EMITTER("dust"), NUMBER(SIZE, 0.5), NUMBER(EVENTS_BIRTH, 1), NUMBER(BLEND, MOTE_BLEND_MULTIPLY),
    NUMBERS(SHAPE_POINTS, POINTS), NUMBERS(SHAPE_INDICES, INDICES), NUMBER(SHAPE_TYPE, MOTE_SHAPE_MESH),

    EMITTER("trail"), NUMBER(RATE_BY_DISTANCE, 0.6), NUMBER(CHANCE, 0.6), RANGE(INHERIT_VELOCITY, 0, 1), NUMBER(SNAP, 2),
    NUMBER(OFFSET_X, 7), NUMBER(SIZE_UNIT, MOTE_SIZE_IN_FRAMES), NAMES(TEXTURE_FRAMES, FEW),
    NUMBER(TEXTURE_MODE, MOTE_MODE_RANDOM), NUMBERS(TEXTURE_WEIGHTS, WEIGHTS), NUMBER(SHAPE_TYPE, MOTE_SHAPE_PIXELS),
    NUMBER(SHAPE_SPREAD, MOTE_SPREAD_EDGE), NUMBER(SHAPE_OUTWARD, 1), NUMBER(BLEND, MOTE_BLEND_CUSTOM),
    NUMBER(BLEND_PREMULTIPLY_COLOR, 0),

    EMITTER("heated"), NUMBER(GRAVITY_Y, -200), RANGE(ROTATION, 0, 90), NUMBER(DRIVERS, 3), DRIVER(0, "rate", "power", CURVE, GROW),
    DRIVER(1, "size", "time", CURVE, GROW), DRIVER(2, "color", "speed", GRADIENT, HEAT),

    EMITTER("banded"), NUMBER(DRIVERS, 4), DRIVER(0, "color", "speed", GRADIENT, BANDS), DRIVER(1, "color", "power", GRADIENT, RISE),
    ADDS(1), DRIVER(2, "alpha", "time", CURVE, FALL), ALWAYS(2), DRIVER(3, "size", "speed", CURVE, BANDS),
    RAMP(DISSOLVE_AMOUNT, 0, 0.3F, 1, LINEAR),

    EMITTER("driven"), NUMBER(DURATION, 0.4), NUMBER(LOOP, 1), NUMBER(BURSTS, 1), NUMBER(SHAPE_TYPE, MOTE_SHAPE_CIRCLE),
    NUMBER(DRIVERS, 9), DRIVER(0, "rate", "time", CURVE, GROW), DRIVER(1, "bursts[0].count", "power", CURVE, GROW),
    DRIVER(2, "offset.x", "time", CURVE, SWELL), ADDS(2), DRIVER(3, "shape.radius", "power", CURVE, RISE),
    DRIVER(4, "life", "time", CURVE, GROW), DRIVER(5, "gravity.y", "power", CURVE, SWELL), ADDS(5), ALWAYS(5),
    DRIVER(6, "drag", "speed", CURVE, BANDS), ADDS(6), DRIVER(7, "rotation", "speed", CURVE, BANDS), ADDS(7),
    DRIVER(8, "color", "time", GRADIENT, RISE),

    EMITTER("leaves"), NUMBER(RATE, 5), NUMBER(MIN_COUNT, 30), RAMP(TURN, -40, 200, 0, SMOOTH), RANGE(DRIFT_X, 10, 50),
    KEYS(DRIFT_Y, CURVE, SWELL), NUMBER(DRAG, 1),
    {MOTE_PROP_SIZE, 0, {.form = MOTE_FORM_RAMP, .ease = MOTE_EASE_CURVE, .start = {{1}, {4}}, .end = {{20}, {30}}, .keys = RISE, .key_count = 3}},

    EMITTER("snow"), NUMBER(WRAP_WIDTH, 70), NUMBER(WRAP_HEIGHT, 45), NUMBER(SHAPE_TYPE, MOTE_SHAPE_PIXELS),
    NUMBER(SHAPE_COLOR, 1), NUMBER(SHAPE_CELL, 2),

    EMITTER("ring"), NUMBER(RATE, 9), RANGE(LIFE, 0.5F, 1), NUMBER(FORM_TYPE, MOTE_FORM_TYPE_RING), KEYS(FORM_INNER, CURVE, RISE),
    RAMP(FORM_ARC, 40, 300, 200, OUT), NUMBER(FORM_TAPER, 0.7), NUMBER(FORM_REPEAT, 3), RANGE(SPIN, -90, 90), NUMBER(SCROLL_X, 0.7),

    EMITTER("beam"), NUMBER(RATE, 9), RANGE(LIFE, 0.5F, 1), NUMBER(FORM_TYPE, MOTE_FORM_TYPE_BEAM), NUMBER(FORM_TO_X, 150),
    RANGE(FORM_JITTER, 2, 14), NUMBER(FORM_CAPS, 0.2), NUMBER(FORM_CURVED, 1), NUMBER(FORM_REPEAT, 0), KEYS(FORM_WIDTH, CURVE, RISE),

    EMITTER("swing"), NUMBER(RATE, 40), NUMBER(FORM_TYPE, MOTE_FORM_TYPE_TRAIL), RANGE(SPEED, 0, 9), KEYS(COLOR, CURVE, RISE),
    NUMBER(GLOW, 0.5),

    EMITTER("burning"), KEYS(DISSOLVE_AMOUNT, CURVE, RISE), ATLAS(DISSOLVE_IMAGE), ATLAS(MASK_IMAGE), TEXT(MASK_FRAME, "f6"),
    NUMBER(SCROLL_X, -1.5), NUMBER(SCROLL_Y, 0.3), KEYS(COLOR_MAP, CURVE, RISE), RANGE(GLOW, 0, 3), TEXT(SHADER, "own"),
    RANGE(CUSTOM_X, -5, 5), KEYS(CUSTOM_Y, CURVE, SWELL),

    EMITTER("haze"), NUMBER(RATE, 30), RAMP(DISTORTION, 2, 9, 0, IN),

    EMITTER("placed"), NESTS, NUMBER(DELAY, 0.05), NUMBER(OFFSET_X, 40), NUMBER(EFFECT_SCALE, 1.7), NUMBER(ROTATION, 35),

    EMITTER("rockets"), NUMBER(RATE, 25), RANGE(LIFE, 0.05F, 0.3F), NUMBER(SPAWNS, 1), TEXT(SPAWN_EMITTER, "spawned"),
    NUMBER(SPAWN_INHERIT_VELOCITY, 0.3),

    EMITTER("spawned"), NESTS, NUMBER(OFFSET_Y, 8), NUMBER(EFFECT_SCALE, 0.6), NUMBER(ROTATION, -100), NUMBER(EFFECT_COPIES, 6),
};

static const setting NESTED[] = {
    EMITTER("flash"), NUMBER(RATE, 12), NUMBER(DURATION, 1.4), RANGE(LIFE, 0.1F, 0.7F), NUMBER(BURSTS, 1), NUMBER(CUES, 1),
    NUMBER(SPAWNS, 1), TEXT(SPAWN_EMITTER, "ember"), NUMBER(DRIVERS, 2), DRIVER(0, "size", "time", CURVE, GROW),
    DRIVER(1, "rate", "power", CURVE, GROW),

    EMITTER("ember"), NUMBER(GRAVITY_Y, -90), NUMBER(DRIVERS, 1), DRIVER(0, "speed", "time", CURVE, GROW),
};

// What every emitter starts from.
static const setting SPRAY[] = {
    NUMBER(CAPACITY, MOST_PARTICLES), NUMBER(RATE, 130), RANGE(LIFE, 0.2F, 1.1F), RANGE(SPEED, 20, 260), RANGE(ANGLE, 0, 360),
};
// clang-format on

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "pinned hash: %s\n", what);
        exit(1);
    }
}

static mote_atlas *make_atlas(void) {
    static uint8_t pixels[CELL * CELL * FRAMES * 4];
    for (size_t n = 0; n < sizeof pixels; n++) {
        pixels[n] = (uint8_t)(n * 37 + n / 7);
    }
    char names[FRAMES][16];
    mote_frame frames[FRAMES];
    for (int n = 0; n < FRAMES; n++) {
        snprintf(names[n], sizeof names[n], "f%d", n);
        frames[n] = *SIZED(mote_frame, .name = names[n], .turn = (mote_turn_kind)(n % 4), .x = (float)(n * CELL + 1),
                           .y = 1, .width = (float)(6 - n % 3), .height = 5, .source_width = 9, .source_height = 7,
                           .trim_left = (float)(n % 3), .pivot_x = (float)n / FRAMES, .pivot_y = 0.25F,
                           .duration = (float)(1 + n % 3) / 50);
    }
    return mote_atlas_create(SIZED(mote_picture, .pixels = pixels, .width = CELL * FRAMES, .height = CELL), frames,
                             FRAMES, NULL, NULL);
}

static void apply(mote_effect *effect, int emitter, setting one) {
    mote_report report;
    one.value.size = sizeof one.value;
    require(mote_effect_set(effect, emitter, one.property, one.item, &one.value, &report), report.error);
}

static mote_effect *make_effect(const setting *settings, size_t count, mote_atlas *atlas, mote_effect *nested) {
    mote_effect *effect = mote_effect_create(NULL);
    require(atlas && mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "power", .initial = 0.6F), NULL),
            "out of memory");
    int emitter = 0;
    for (size_t n = 0; n < count; n++) {
        setting one = settings[n];
        if (one.property == MOTE_PROP_NAME) {
            emitter = n == 0 ? 0 : mote_effect_add_emitter(effect, NULL, 0, NULL);
            apply(effect, emitter, (setting){MOTE_PROP_TEXTURE_ATLAS, 0, {.atlas = atlas}});
            for (size_t k = 0; k < COUNT_OF(SPRAY); k++) {
                apply(effect, emitter, SPRAY[k]);
            }
        }
        one.value.atlas =
            one.property == MOTE_PROP_DISSOLVE_IMAGE || one.property == MOTE_PROP_MASK_IMAGE ? atlas : NULL;
        one.value.effect = one.property == MOTE_PROP_EFFECT ? nested : NULL;
        apply(effect, emitter, one);
    }
    return effect;
}

static void add_bytes(uint64_t *hash, const void *first, const void *end) {
    for (const uint8_t *byte = first; byte < (const uint8_t *)end; byte++) {
        *hash = (*hash ^ *byte) * UINT64_C(0x100000001B3);
    }
}

// Sizes and pointers are left out, since they differ between platforms.
static void add_particles(uint64_t *hash, const mote_world *world, mote_id id, int emitter) {
    static mote_particle particles[MOST_PARTICLES];
    size_t count = mote_get_particles(world, id, emitter, particles, MOST_PARTICLES, sizeof *particles);
    require(count > 0, "an emitter shows nothing");
    require(count <= MOST_PARTICLES, "an emitter has too many particles");
    for (const mote_particle *particle = particles; particle < particles + count; particle++) {
        add_bytes(hash, particle->frame, strchr(particle->frame, '\0'));
        add_bytes(hash, &particle->id, &particle->reserved);
    }
}

static void add_events(uint64_t *hash, const mote_world *world) {
    mote_event event;
    for (int n = 0; mote_world_get_event(world, n, &event, sizeof event); n++) {
        add_bytes(hash, &event.type, &event.emitter + 1);
        add_bytes(hash, &event.instance, &event.instance + 1);
        add_bytes(hash, &event.time, &event.reserved);
    }
}

// With `materials`, their records follow the vertices.
static void add_vertices(uint64_t *hash, mote_world *world, const mote_draw_options *options, bool materials) {
    mote_draw_list list;
    require((materials ? mote_world_prepare_materials : mote_world_prepare_draw)(world, options, &list, sizeof list),
            "no draw list");
    uint8_t *bytes = calloc(1, list.vertex_bytes);
    require(bytes && mote_world_write_vertices(world, bytes, list.vertex_bytes), "no vertices");
    add_bytes(hash, bytes, bytes + list.vertex_bytes);
    free(bytes);
}

static void play(uint64_t *hash, mote_world *world, mote_effect *effect, mote_atlas *atlas) {
    static const uint8_t tiles[] = {1, 1, 1, 1, 0, 0, 0, 1, 1};
    mote_world_set_tiles(world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 3, .rows = 3, .x = -130, .y = -130,
                                      .tile_width = 90, .tile_height = 85));
    mote_world_set_colliders(
        world, SIZED(mote_collider, .type = MOTE_COLLIDER_BOX, .x = 70, .width = 20, .height = 60, .rotation = 20), 1);
    mote_id parent = mote_add_sprite(world, atlas, SIZED(mote_sprite_options, .width = 33, .left = 2, .bottom = 3));
    const mote_id still = mote_play(world, effect, 3, 4),
                  moving = mote_play_with(world, effect, SIZED(mote_play_options, .x = 10, .parent = parent));
    mote_set_tint(world, moving, (mote_color){1, 0.7F, 0.4F, 0.9F});
    for (int frame = 1; frame <= 90; frame++) {
        mote_move(world, parent, (float)frame, (float)(frame % 7));
        mote_set_rotation(world, moving, (float)frame * 3.7F);
        mote_set_scale(world, parent, frame < 60 ? 1.25F : -1, 0.8F);
        mote_set_target(world, moving, 200, (float)frame);
        mote_move_force(world, moving, "swirl", 1, (float)-frame, 20);
        mote_emit(world, moving, "trail", 2, SIZED(mote_emit_options, .has_velocity = true, .velocity_x = 40));
        mote_override_number(world, moving, "fountain", frame < 50 ? MOTE_PROP_RATE : MOTE_PROP_GRAVITY_X, frame);
        mote_set_parameter(world, moving, "power", (float)(frame % 40) / 32);
        mote_set_beam_points(world, moving, (const float[]){50, (float)frame, 90, -30, 200, 10}, frame < 55 ? 0 : 3);
        mote_world_update(world, frame % 9 ? 1.0 / 144 : 0.07);
        add_events(hash, world);
        for (int emitter = 0; frame % 45 == 0 && emitter < mote_effect_emitter_count(mote_effect_flattened(effect));
             emitter++) {
            add_particles(hash, world, still, emitter);
            add_particles(hash, world, moving, emitter);
        }
        if (frame % 10 == 0) {
            const mote_layout layout = (mote_layout)(frame / 10 % 2);
            add_vertices(hash, world, SIZED(mote_draw_options, .layout = layout, .straight_alpha = frame > 70), false);
            add_vertices(hash, world, SIZED(mote_draw_options, .layout = layout), true);
        }
    }
}

// False if the processor lacks these vectors.
static bool hash_with(mote_simd simd, mote_effect *effect, mote_atlas *atlas, uint64_t *hash) {
    for (int y_down = 0; y_down < 2; y_down++) {
        mote_world *world = mote_world_create(SIZED(mote_world_options, .simd = simd, .y_down = y_down));
        if (!world) {
            return false;
        }
        play(hash, world, effect, atlas);
        mote_world_destroy(world);
    }
    return true;
}

int main(void) {
    static const char *const names[] = {"best", "scalar", "SSE2", "AVX2", "AVX-512", "NEON", "wasm SIMD"};
    mote_atlas *atlas = make_atlas();
    mote_effect *nested = make_effect(NESTED, COUNT_OF(NESTED), atlas, NULL);
    mote_effect *effect = make_effect(SETTINGS, COUNT_OF(SETTINGS), atlas, nested);
    mote_effect_release(nested);
    int status = 0;
    for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        uint64_t hash = 1;
        bool ran = hash_with((mote_simd)simd, effect, atlas, &hash);
        require(ran || simd != MOTE_SIMD_SCALAR, "no world");
        if (ran) {
            printf("  %-6s pinned hash on %s: 0x%016" PRIX64 "\n", hash == PINNED_HASH ? "ok" : "FAILED", names[simd],
                   hash);
            status |= hash != PINNED_HASH;
        }
    }
    mote_effect_release(effect);
    mote_atlas_release(atlas);
    return status;
}
