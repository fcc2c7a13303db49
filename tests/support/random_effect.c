#include "support/random_effect.h"

#include "support/test.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_KEYS = 5,
    MOST_ENTRIES = 12
};

typedef struct maker {
    uint64_t state;
    mote_effect *effect;
    mote_atlas *atlas;
    int emitter, depth;
    // What the value being made points at.
    mote_key keys[2][MOST_KEYS];
    float numbers[MOST_ENTRIES];
    const char *names[MOST_ENTRIES];
    char text[64];
} maker;

typedef struct span {
    float min, max;
} span;

uint32_t random_below(uint32_t *state, uint32_t count) {
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 8) % count;
}

static float unit(maker *make) {
    make->state = make->state * 6364136223846793005U + 1442695040888963407U;
    return (float)(make->state >> 40) / (float)(1 << 24);
}

static int below(maker *make, int count) {
    return (int)(unit(make) * (float)count) % count;
}

static float within(maker *make, span range) {
    return range.min + (range.max - range.min) * unit(make);
}

// The limits allow far more than can be watched for a second or two.
static span visible_span(mote_property property, const mote_property_info *info) {
    static const struct {
        mote_property property;
        span range;
    } special[] = {
        {MOTE_PROP_CAPACITY, {20, 150}},   {MOTE_PROP_LAYER, {-2, 2}},
        {MOTE_PROP_DELAY, {0, 0.3F}},      {MOTE_PROP_DURATION, {0.3F, 2}},
        {MOTE_PROP_RATE, {20, 120}},       {MOTE_PROP_RATE_BY_DISTANCE, {0, 0.3F}},
        {MOTE_PROP_CHANCE, {0.4F, 1}},     {MOTE_PROP_BURST_COUNT, {1, 20}},
        {MOTE_PROP_BURST_CYCLES, {0, 4}},  {MOTE_PROP_LIFE, {0.3F, 2}},
        {MOTE_PROP_SIZE, {2, 40}},         {MOTE_PROP_CLIP_FPS, {2, 30}},
        {MOTE_PROP_NOISE_SIZE, {10, 150}}, {MOTE_PROP_RIBBON_POINTS, {2, 12}},
        {MOTE_PROP_SPAWN_COUNT, {1, 4}},   {MOTE_PROP_EVENTS_CAPACITY, {8, 400}},
        {MOTE_PROP_WRAP_WIDTH, {40, 300}}, {MOTE_PROP_WRAP_HEIGHT, {40, 300}},
        {MOTE_PROP_FORM_SEGMENTS, {0, 9}}, {MOTE_PROP_SHAPE_CELL, {0, 4}},
        {MOTE_PROP_SNAP, {0.5F, 4}},       {MOTE_PROP_STRETCH, {0, 0.1F}},
        {MOTE_PROP_MIN_COUNT, {0, 40}},
    };
    for (size_t i = 0; i < sizeof special / sizeof special[0]; i++) {
        if (special[i].property == property) {
            return special[i].range;
        }
    }
    if (info->kind == MOTE_KIND_COLOR) {
        return (span){0, 1};
    }
    if (strcmp(info->unit, "s") == 0) {
        return (span){0.02F, 0.8F};
    }
    float reach = strncmp(info->unit, "degrees", 7) == 0 ? 360 : 2;
    if (strncmp(info->unit, "units", 5) == 0) {
        reach = info->unit[5] ? 300 : 80;
    }
    return (span){fmaxf(-reach, (float)info->min), fminf(reach, (float)info->max)};
}

static mote_ease any_ease(maker *make) {
    return below(make, 2) ? MOTE_EASE_LINEAR : (mote_ease)below(make, MOTE_EASE_OUT_CUBIC + 1);
}

// Half of all colours can be written in hex.
static void make_channels(maker *make, span range, bool is_color, float *channels) {
    bool bytes = is_color && below(make, 2);
    for (int i = 0; i < (is_color ? 4 : 1); i++) {
        channels[i] = bytes ? (float)below(make, 256) / 255 : within(make, range);
    }
}

static void make_range(maker *make, span range, bool is_color, mote_range *made) {
    make_channels(make, range, is_color, made->min);
    make_channels(make, range, is_color, made->max);
    if (below(make, 4) == 0) {
        memcpy(made->max, made->min, sizeof made->max);
    }
}

static int make_keys(maker *make, span range, bool is_color, bool timed, mote_key *keys) {
    int count = 1 + below(make, MOST_KEYS);
    float time = below(make, 4) ? 0 : 0.2F;
    for (int i = 0; i < count; i++) {
        keys[i] = (mote_key){.time = timed ? time : 0, .ease = timed ? any_ease(make) : MOTE_EASE_LINEAR};
        make_channels(make, range, is_color, keys[i].value);
        time = fminf(1, time + (below(make, 8) ? unit(make) * 0.6F : 0));
    }
    return count;
}

static void make_formed(maker *make, const mote_property_info *info, span range, mote_value *value) {
    bool is_color = info->kind == MOTE_KIND_COLOR;
    do {
        value->form = (mote_form)below(make, MOTE_FORM_PALETTE + 1);
    } while (!(info->forms >> value->form & 1));
    span ends = is_color && below(make, 4) == 0 ? (span){-0.3F, 1.5F} : range;
    make_range(make, ends, is_color, &value->start);
    make_range(make, ends, is_color, &value->end);
    value->ease = any_ease(make);
    value->has_floor = !is_color && below(make, 6) == 0;
    value->floor = within(make, range);
    value->keys = make->keys[0];
    value->key_count = make_keys(make, range, is_color, value->form != MOTE_FORM_PALETTE, make->keys[0]);
    value->high_keys = make->keys[1];
    value->high_key_count = make_keys(make, range, is_color, true, make->keys[1]);
    if (value->form == MOTE_FORM_RAMP && !is_color && below(make, 4) == 0) {
        value->ease = MOTE_EASE_CURVE;
        value->key_count = make_keys(make, (span){0, 1}, false, true, make->keys[0]);
    }
}

static const char *any_frame(maker *make) {
    mote_frame frame = {.name = ""};
    if (make->atlas) {
        mote_atlas_get_frame(make->atlas, below(make, mote_atlas_frame_count(make->atlas)), &frame, sizeof frame);
    }
    return frame.name;
}

static const char *any_driven_key(maker *make) {
    mote_property_info info = {0};
    while (info.drive == MOTE_DRIVE_NEVER) {
        assert_true(mote_property_get_info((mote_property)below(make, mote_property_count()), &info, sizeof info));
    }
    const int length = (int)strcspn(info.key, "]");
    snprintf(make->text, sizeof make->text, "%.*s%s%s", length, info.key, info.key[length] ? "0" : "",
             info.key + length);
    return make->text;
}

static const char *make_text(maker *make, mote_property property) {
    if (property == MOTE_PROP_SHAPE_FRAME || property == MOTE_PROP_DISSOLVE_FRAME || property == MOTE_PROP_MASK_FRAME) {
        return any_frame(make);
    }
    if (property == MOTE_PROP_DRIVER_PROPERTY) {
        return any_driven_key(make);
    }
    if (property == MOTE_PROP_DRIVER_BY) {
        return (const char *[]){"time", "speed", "power"}[below(make, 3)];
    }
    if (property == MOTE_PROP_CUE_NAME || property == MOTE_PROP_IMPORTED_KEYS || property == MOTE_PROP_SHADER) {
        return below(make, 2) ? "bang" : "\"quoted\" \\ \t\xE7\x81\xAB";
    }
    // Spawns point at later emitters, so that they make no cycle.
    int later = mote_effect_emitter_count(make->effect) - 1 - make->emitter;
    snprintf(make->text, sizeof make->text, "layer %d",
             make->emitter + (property == MOTE_PROP_NAME ? 0 : 1 + below(make, later)));
    return make->text;
}

static void make_entries(maker *make, mote_property property, span range, mote_value *value) {
    bool is_geometry = property == MOTE_PROP_SHAPE_POINTS || property == MOTE_PROP_SHAPE_INDICES;
    value->count = is_geometry ? MOST_ENTRIES : (size_t)(1 + below(make, 4));
    value->numbers = make->numbers;
    value->names = make->names;
    for (size_t i = 0; i < value->count; i++) {
        make->numbers[i] =
            property == MOTE_PROP_SHAPE_INDICES ? (float)below(make, MOST_ENTRIES / 2) : within(make, range);
        make->names[i] = below(make, 8) ? any_frame(make) : "*";
    }
}

static mote_value make_value(maker *make, mote_property property, const mote_property_info *info) {
    span range = visible_span(property, info);
    mote_value value = {.size = sizeof value, .number = within(make, range)};
    switch (info->kind) {
    case MOTE_KIND_SWITCH:
    case MOTE_KIND_CHOICE:
        value.number = below(make, (int)info->max + 1);
        break;
    case MOTE_KIND_INTEGER:
        value.number = round(value.number);
        break;
    case MOTE_KIND_LIST:
        value.number = 1 + below(make, 3);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        make_formed(make, info, range, &value);
        break;
    case MOTE_KIND_TEXT:
        value.text = make_text(make, property);
        break;
    default:
        make_entries(make, property, range, &value);
        value.atlas = make->atlas;
    }
    return value;
}

// `busy` varies by emitter, so that plain ones, which take the fast paths, come up as well as crowded ones.
static float probability_of_setting(const maker *make, mote_property property, const mote_property_info *info,
                                    float busy) {
    switch (property) {
    case MOTE_PROP_NAME:
    case MOTE_PROP_CAPACITY:
    case MOTE_PROP_SHAPE_POINTS:
    case MOTE_PROP_SPAWN_EMITTER:
    case MOTE_PROP_DRIVER_PROPERTY:
        return 1;
    case MOTE_PROP_EFFECT:
        return 0;
    case MOTE_PROP_DRIVERS:
        return 0.4F;
    case MOTE_PROP_WRAP_WIDTH:
    case MOTE_PROP_WRAP_HEIGHT:
    case MOTE_PROP_DISTORTION:
    case MOTE_PROP_MIN_COUNT:
        return busy / 4;
    case MOTE_PROP_RATE:
    case MOTE_PROP_LIFE:
    case MOTE_PROP_SPEED:
    case MOTE_PROP_ANGLE:
    case MOTE_PROP_SHAPE_TYPE:
    case MOTE_PROP_SHAPE_WIDTH:
    case MOTE_PROP_SHAPE_HEIGHT:
    case MOTE_PROP_SHAPE_INDICES:
    case MOTE_PROP_TEXTURE_ATLAS:
        return 0.8F;
    case MOTE_PROP_ENABLED:
        return 0.1F;
    case MOTE_PROP_SPAWNS:
        return make->emitter + 1 < mote_effect_emitter_count(make->effect) ? 0.5F : 0;
    case MOTE_PROP_TEXTURE_IMAGE:
        return make->atlas && mote_atlas_frame_count(make->atlas) == 1 ? 0.5F : 0;
    default:
        return info->list >= 0 ? 0.7F : busy;
    }
}

static mote_effect *make_effect(uint32_t seed, mote_atlas *atlas, const mote_allocator *allocator, int depth);

static void nest_effect(maker *make, const mote_allocator *allocator) {
    mote_effect *nested = make_effect((uint32_t)below(make, 1 << 20), make->atlas, allocator, make->depth + 1);
    assert_true(mote_effect_set_number(make->effect, make->emitter, MOTE_PROP_EFFECT_COPIES, 1 + below(make, 6)));
    // Chains of spawns may grow too long, and then it stays a plain emitter.
    mote_effect_set(make->effect, make->emitter, MOTE_PROP_EFFECT, 0,
                    &(mote_value){.size = sizeof(mote_value), .effect = nested}, NULL);
    mote_effect_release(nested);
}

static void make_emitter(maker *make) {
    mote_value entry;
    assert_true(mote_effect_get(make->effect, make->emitter, MOTE_PROP_EFFECT, 0, &entry, sizeof entry));
    float busy = 0.05F + 0.2F * (float)below(make, 4);
    for (int i = 0; i < mote_property_count(); i++) {
        mote_property property = (mote_property)i;
        mote_property_info info;
        assert_true(mote_property_get_info(property, &info, sizeof info));
        mote_value list = {.number = 1};
        if (info.list >= 0) {
            assert_true(mote_effect_get(make->effect, make->emitter, (mote_property)info.list, 0, &list, sizeof list));
        }
        for (int item = 0; item < (int)list.number; item++) {
            if (unit(make) < probability_of_setting(make, property, &info, busy) &&
                (!entry.effect || mote_effect_property_applies(make->effect, make->emitter, property, item))) {
                // A value that does not suit the others, such as frames with no atlas, is refused and changes nothing.
                mote_value value = make_value(make, property, &info);
                mote_effect_set(make->effect, make->emitter, property, item, &value, NULL);
            }
        }
    }
}

static mote_effect *make_effect(uint32_t seed, mote_atlas *atlas, const mote_allocator *allocator, int depth) {
    maker make = {.state = (seed + 1ULL) * 0x9E3779B97F4A7C15U,
                  .effect = mote_effect_create(allocator),
                  .atlas = atlas,
                  .depth = depth};
    assert_non_null(make.effect);
    const mote_parameter power = {.size = sizeof power, .name = "power", .initial = unit(&make)};
    assert_true(mote_effect_set_parameter(make.effect, &power, NULL));
    int count = 1 + below(&make, 3);
    for (int i = 1; i < count; i++) {
        assert_int_equal(mote_effect_add_emitter(make.effect, NULL, 0, NULL), i);
    }
    for (make.emitter = 0; make.emitter < count; make.emitter++) {
        if (make.emitter > 0 && depth < 2 && below(&make, 4) == 0) {
            nest_effect(&make, allocator);
        }
        make_emitter(&make);
    }
    return make.effect;
}

mote_effect *random_effect(uint32_t seed, mote_atlas *atlas, const mote_allocator *allocator) {
    return make_effect(seed, atlas, allocator, 0);
}

void set_everywhere(mote_effect *effect, mote_property property, double number) {
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        mote_value entry;
        assert_true(mote_effect_get(effect, emitter, MOTE_PROP_EFFECT, 0, &entry, sizeof entry));
        if (entry.effect) {
            mote_effect *nested = mote_effect_copy(entry.effect);
            set_everywhere(nested, property, number);
            assert_true(mote_effect_set(effect, emitter, MOTE_PROP_EFFECT, 0,
                                        &(mote_value){.size = sizeof entry, .effect = nested}, NULL));
            mote_effect_release(nested);
        } else {
            assert_true(mote_effect_set_number(effect, emitter, property, number));
        }
    }
}

mote_atlas *random_effect_atlas(void) {
    enum {
        CELL = 16,
        FRAMES = 6
    };
    uint8_t pixels[CELL][CELL * FRAMES][4];
    for (int y = 0; y < CELL; y++) {
        for (int x = 0; x < CELL * FRAMES; x++) {
            const uint8_t pixel[4] = {(uint8_t)(x * 2), (uint8_t)(y * 16), 200, (x + y) % 3 ? 255 : 0};
            memcpy(pixels[y][x], pixel, sizeof pixel);
        }
    }
    mote_frame frames[FRAMES] = {
        {.name = "leaf1", .width = 12, .height = 12},
        {.name = "leaf2", .width = 12, .height = 6, .turn = MOTE_TURN_CW},
        {.name = "leaf10", .width = 5, .height = 11, .pivot_x = 0.25F, .pivot_y = 1},
        {.name = "spark1", .width = 8, .height = 8, .source_width = 20, .source_height = 14, .trim_left = 3},
        {.name = "spark2", .width = 10, .height = 4, .duration = 0.05F},
        {.name = "spark3", .width = 3, .height = 3, .duration = 0.2F},
    };
    for (int i = 0; i < FRAMES; i++) {
        frames[i].size = sizeof(mote_frame);
        frames[i].x = (float)(i * CELL + 2);
        frames[i].y = 2;
    }
    mote_picture picture = {.size = sizeof picture, .pixels = pixels[0][0], .width = CELL * FRAMES, .height = CELL};
    mote_atlas *atlas = mote_atlas_create(&picture, frames, FRAMES, NULL, NULL);
    assert_non_null(atlas);
    return atlas;
}
