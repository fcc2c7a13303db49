#include "bench/workloads.h"

#include "cli/output.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 8,
    SIDE = 16,
};

const char *workload_name(workload kind) {
    static const char *const names[] = {"fountain",      "swirl",    "orbit", "rich",  "explosion",
                                        "three drivers", "dissolve", "rings", "beams", "trail"};
    return names[kind];
}

static void set_item(mote_effect *effect, mote_property property, int item, mote_value value) {
    mote_report report;
    value.size = sizeof value;
    mote_effect_set(effect, 0, property, item, &value, &report);
    if (!cli_print_report(&report)) {
        exit(EXIT_FAILURE);
    }
}

static void set(mote_effect *effect, mote_property property, mote_value value) {
    set_item(effect, property, 0, value);
}

static mote_value number(double value) {
    return (mote_value){.number = value};
}

static mote_value range(float min, float max) {
    return (mote_value){.form = MOTE_FORM_RANGE, .start = {{min}, {max}}};
}

static mote_value ramp(float min, float max, float end_min, float end_max) {
    return (mote_value){.form = MOTE_FORM_RAMP, .start = {{min}, {max}}, .end = {{end_min}, {end_max}}};
}

static void give_atlas(mote_effect *effect) {
    static const char *const names[FRAMES] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    uint8_t pixels[FRAMES * SIDE * SIDE * 4];
    memset(pixels, 255, sizeof pixels);
    mote_frame frames[FRAMES];
    for (int n = 0; n < FRAMES; n++) {
        frames[n] = (mote_frame){.size = sizeof *frames,
                                 .name = names[n],
                                 .x = (float)(n * SIDE),
                                 .width = (float)(SIDE - n),
                                 .height = SIDE};
    }
    mote_picture picture = {.size = sizeof picture, .pixels = pixels, .width = FRAMES * SIDE, .height = SIDE};
    mote_atlas *atlas = mote_atlas_create(&picture, frames, FRAMES, NULL, NULL);
    if (!atlas) {
        exit(EXIT_FAILURE);
    }
    set(effect, MOTE_PROP_TEXTURE_ATLAS, (mote_value){.atlas = atlas});
    set(effect, MOTE_PROP_TEXTURE_MODE, number(MOTE_MODE_RANDOM));
    mote_atlas_release(atlas);
}

static void make_rich(mote_effect *effect) {
    static const mote_key sizes[] = {{0, {0}, 0}, {0.2f, {24}, 0}, {0.7f, {16}, 0}, {1, {4}, 0}};
    static const mote_key colors[] = {{0, {1, 1, 0.8f, 1}, 0},
                                      {0.3f, {1, 0.6f, 0.1f, 1}, 0},
                                      {0.7f, {0.8f, 0.1f, 0, 0.6f}, 0},
                                      {1, {0.2f, 0.2f, 0.2f, 0}, 0}};
    set(effect, MOTE_PROP_SIZE, (mote_value){.form = MOTE_FORM_CURVE, .keys = sizes, .key_count = 4});
    set(effect, MOTE_PROP_COLOR, (mote_value){.form = MOTE_FORM_CURVE, .keys = colors, .key_count = 4});
    set(effect, MOTE_PROP_DRAG, range(0.5f, 1.5f));
    set(effect, MOTE_PROP_NOISE_STRENGTH, number(200));
    set(effect, MOTE_PROP_CLIPS, number(1));
    set(effect, MOTE_PROP_CLIP_FPS, number(12));
    set(effect, MOTE_PROP_CLIP_RANDOM_START, number(1));
}

static void set_driver(mote_effect *effect, int item, const char *property, const char *by, const mote_key keys[2]) {
    const mote_property curve = strcmp(property, "color") == 0 ? MOTE_PROP_DRIVER_GRADIENT : MOTE_PROP_DRIVER_CURVE;
    set_item(effect, MOTE_PROP_DRIVER_PROPERTY, item, (mote_value){.text = property});
    set_item(effect, MOTE_PROP_DRIVER_BY, item, (mote_value){.text = by});
    set_item(effect, curve, item, (mote_value){.form = MOTE_FORM_CURVE, .keys = keys, .key_count = 2});
}

static void add_drivers(mote_effect *effect) {
    if (!mote_effect_set_parameter(
            effect, &(mote_parameter){.size = sizeof(mote_parameter), .name = "power", .initial = 0.5f}, NULL)) {
        exit(EXIT_FAILURE);
    }
    set(effect, MOTE_PROP_DRIVERS, number(3));
    set_driver(effect, 0, "rate", "power", (mote_key[]){{0, {0}, 0}, {1, {2}, 0}});
    set_driver(effect, 1, "size", "time", (mote_key[]){{0, {1}, 0}, {20, {3}, 0}});
    set_driver(effect, 2, "color", "speed", (mote_key[]){{0, {1, 0.1f, 0, 1}, 0}, {400, {1, 1, 1, 1}, 0}});
}

mote_effect *workload_create(workload kind, int capacity) {
    mote_effect *effect = mote_effect_create(NULL);
    if (!effect) {
        exit(EXIT_FAILURE);
    }
    set(effect, MOTE_PROP_CAPACITY, number(capacity));
    set(effect, MOTE_PROP_RATE, number(kind == EXPLOSION ? 0 : capacity / 2.0));
    set(effect, MOTE_PROP_LIFE, kind == EXPLOSION ? number(1) : range(1.5f, 2.5f));
    set(effect, MOTE_PROP_SIZE, ramp(12, 20, 4, 4));
    set(effect, MOTE_PROP_ROTATION, ramp(-180, 180, 180, 540));
    set(effect, MOTE_PROP_COLOR,
        (mote_value){.form = MOTE_FORM_RAMP,
                     .start = {{0.8f, 0.5f, 0.1f, 0.8f}, {1, 0.7f, 0.3f, 1}},
                     .end = {{0.1f, 0.1f, 0.7f, 0}, {0.3f, 0.3f, 0.9f, 0.2f}}});
    set(effect, MOTE_PROP_BLEND, number(MOTE_BLEND_ADDITIVE));
    give_atlas(effect);
    if (kind == ORBIT) {
        set(effect, MOTE_PROP_ORBIT_RADIUS, ramp(150, 250, 10, 30));
        set(effect, MOTE_PROP_ORBIT_ANGLE, range(0, 360));
        set(effect, MOTE_PROP_ORBIT_SPEED, range(120, 240));
        return effect;
    }
    set(effect, MOTE_PROP_SPEED, range(150, 250));
    set(effect, MOTE_PROP_ANGLE, range(60, 120));
    set(effect, MOTE_PROP_GRAVITY_Y, number(-200));
    if (kind == SWIRL) {
        set(effect, MOTE_PROP_RADIAL_ACCELERATION, range(-120, -80));
        set(effect, MOTE_PROP_TANGENTIAL_ACCELERATION, range(60, 100));
    } else if (kind == RICH) {
        make_rich(effect);
    } else if (kind == EXPLOSION) {
        set(effect, MOTE_PROP_BURSTS, number(1));
        set(effect, MOTE_PROP_BURST_COUNT, number(capacity));
    } else if (kind == DRIVEN) {
        add_drivers(effect);
    } else if (kind == DISSOLVING) {
        set(effect, MOTE_PROP_DISSOLVE_AMOUNT, ramp(0, 0, 1, 1));
    } else if (kind >= RINGS) {
        set(effect, MOTE_PROP_FORM_TYPE, number(MOTE_FORM_TYPE_RING + kind - RINGS));
        set(effect, MOTE_PROP_FORM_TO_X, number(500));
        set(effect, MOTE_PROP_FORM_JITTER, number(20));
    }
    return effect;
}
