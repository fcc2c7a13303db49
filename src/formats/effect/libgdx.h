// libGDX's .p effects: an emitter as the file has it, and the parts of its translation.
#ifndef MOTE_FORMATS_EFFECT_LIBGDX_H
#define MOTE_FORMATS_EFFECT_LIBGDX_H

#include "formats/effect/import_frames.h"

// What libGDX does depends on the frame rate, and this is the one that effects are made at.
#define MOTE_LIBGDX_FRAME (1.0 / 60)

// One number is drawn from `low` and one from `high`. The curve, from 0 to 1, goes from the first to the second; or
// if it is relative, to their sum. One that is not active is 0.
typedef struct mote_libgdx_value {
    const char *name;
    int line;
    bool active, relative;
    mote_span low, high;
    mote_curve curve; // never empty
} mote_libgdx_value;

typedef enum mote_libgdx_shape {
    MOTE_LIBGDX_POINT,
    MOTE_LIBGDX_LINE,
    MOTE_LIBGDX_SQUARE,
    MOTE_LIBGDX_ELLIPSE,
} mote_libgdx_shape;

typedef enum mote_libgdx_side {
    MOTE_LIBGDX_BOTH,
    MOTE_LIBGDX_TOP,
    MOTE_LIBGDX_BOTTOM,
} mote_libgdx_side;

typedef enum mote_libgdx_sprite_mode {
    MOTE_LIBGDX_SINGLE,
    MOTE_LIBGDX_RANDOM,
    MOTE_LIBGDX_ANIMATED,
} mote_libgdx_sprite_mode;

// Times are in milliseconds.
typedef struct mote_libgdx_emitter {
    mote_import import;
    const char *name;
    mote_libgdx_value delay, duration, x_offset, y_offset;               // only `low` counts
    mote_libgdx_value emission, life, life_offset, width, height;        // over the duration
    mote_libgdx_value x_scale, y_scale, velocity, angle, rotation, wind; // over the life, as are the next
    mote_libgdx_value gravity, transparency;
    mote_curve tint;
    double min_count, max_count;
    mote_libgdx_shape shape;
    mote_libgdx_side side;
    mote_libgdx_sprite_mode sprite_mode;
    bool edges, attached, continuous, aligned, additive, behind, premultiplied;
    mote_name_list images;
    int options_line, images_line;
} mote_libgdx_emitter;

// The file, a line at a time. Lines have no blanks at their ends.
typedef struct mote_libgdx_text {
    const mote_reading *reading;
    char *line; // NULL past the end
    int number;
    char *rest, *end;
} mote_libgdx_text;

bool mote_libgdx_open(mote_libgdx_text *text, const mote_reading *reading, const void *bytes, size_t size);
// Reads the next emitter, and stops at the one after it or past the end.
bool mote_libgdx_parse(mote_libgdx_text *text, mote_libgdx_emitter *emitter);

static inline double mote_libgdx_middle(mote_span span) {
    return (span.min + span.max) / 2;
}

// The uniform range that has the value's mean and spread, at a fraction of its curve's time.
mote_span mote_libgdx_at(const mote_libgdx_value *value, double time);
bool mote_libgdx_is_level(const mote_libgdx_value *value);
bool mote_libgdx_is_random(const mote_libgdx_value *value);
mote_span mote_libgdx_extremes(const mote_libgdx_value *value);
// Sets a property to `factor` times the value, in the simplest form that holds it.
void mote_libgdx_set_over_life(mote_import *import, mote_property property, mote_libgdx_value value, double factor);

// A property's range at one moment of the emitter's cycle.
typedef struct mote_libgdx_sample {
    double seconds;
    mote_span span;
    mote_ease ease; // towards the next
} mote_libgdx_sample;

// Sets a property, with the drivers by time that take it through the samples. There are at most MOTE_MAX_KEYS.
void mote_libgdx_set_over_cycle(mote_import *import, mote_property property, const mote_libgdx_sample *samples,
                                int count);
void mote_libgdx_add_driver(mote_import *import, mote_property property, mote_driver_apply apply, mote_curve curve);
void mote_libgdx_warn(const mote_libgdx_emitter *from, const mote_libgdx_value *value, const char *what);

// When births get the values of this fraction of the duration. A frame's all get those of its end.
static inline double mote_libgdx_seconds(const mote_libgdx_emitter *from, double fraction) {
    return fraction * mote_libgdx_middle(from->duration.low) / 1000 - MOTE_LIBGDX_FRAME / 2;
}

void mote_libgdx_translate_shape(mote_libgdx_emitter *from);
// Timing, counts, life and shape.
void mote_libgdx_translate_emission(mote_libgdx_emitter *from);
// Pictures and size.
void mote_libgdx_translate_sprites(mote_libgdx_emitter *from);

#endif
