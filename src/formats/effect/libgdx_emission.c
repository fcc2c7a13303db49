// When a libGDX emitter emits, and for how long its particles live. It counts in frames.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/effect/libgdx.h"

#include <math.h>

#define FRAME MOTE_LIBGDX_FRAME

enum {
    FEW_FRAMES = 15
};

static double frames_in(double milliseconds) {
    return fmax(ceil(milliseconds / 1000 / FRAME - 1e-6), 0);
}

// The timer starts at -1 ms.
static double frames_of_emission(const mote_libgdx_emitter *from) {
    return fmax(frames_in(mote_libgdx_middle(from->duration.low) + 1), 1);
}

static void warn_if_random(const mote_libgdx_emitter *from, const mote_libgdx_value *value) {
    if (mote_libgdx_is_random(value)) {
        mote_libgdx_warn(from, value, "it is not drawn anew for each cycle; the middle of its range is used");
    }
}

// An emitter that is done within a frame sees only the ends of its curves.
static void keep_last_keys(mote_libgdx_emitter *from) {
    mote_libgdx_value *values[] = {&from->emission, &from->life, &from->life_offset, &from->width, &from->height};
    for (size_t n = 0; n < MOTE_COUNT_OF(values); n++) {
        values[n]->curve = (mote_curve){values[n]->curve.keys + values[n]->curve.count - 1, 1};
    }
}

static double mean_of(const mote_libgdx_value *value) {
    const int samples = 16;
    double sum = 0;
    for (int n = 0; n < samples; n++) {
        sum += mote_libgdx_middle(mote_libgdx_at(value, (n + 0.5) / samples));
    }
    return sum / samples;
}

// In seconds. A particle is first drawn a frame old, and not in the frame in which it dies. Each frame stands for half
// a frame's time before it and after it, as far as the life goes.
static double time_on_screen(double life, double offset) {
    return fmax(fmin((frames_in(life - offset) - 1) * FRAME, (life - offset) / 1000 - FRAME / 2), 0);
}

// The pace takes its curves through the part of its life that was seen.
static void translate_pace(mote_libgdx_emitter *from, double life, double offset) {
    const double first = offset / 1000 + FRAME / 2, last = first + time_on_screen(life, offset);
    const mote_key pace[] = {{.value = {(float)fmin(first * 1000 / life, 1)}},
                             {.time = 1, .value = {(float)fmin(last * 1000 / life, 1)}}};
    mote_import_value(&from->import, MOTE_PROP_PACE, 0,
                      &(mote_value){.form = MOTE_FORM_CURVE, .keys = pace, .key_count = 2});
}

// The age at birth, in milliseconds.
static double life_offset_of(const mote_libgdx_emitter *from, double life) {
    const double offset = fmax(fmin(mean_of(&from->life_offset), life - 1), 0);
    if (offset > 0 && (mote_libgdx_is_random(&from->life_offset) || !mote_libgdx_is_level(&from->life_offset))) {
        mote_libgdx_warn(from, &from->life_offset, "every particle starts at its mean");
    }
    return offset;
}

// How far a particle has gone before it is seen. Where the angle has a curve, the launch's is only the mean.
static void translate_head_start(mote_libgdx_emitter *from, double life, double offset) {
    if (mote_libgdx_is_level(&from->angle) || !mote_libgdx_is_random(&from->angle)) {
        const double speed = mote_libgdx_middle(mote_libgdx_at(&from->velocity, offset / life));
        mote_import_set(&from->import, MOTE_PROP_LAUNCH_DISTANCE, speed * (offset / 1000 + FRAME / 2));
    }
}

static mote_libgdx_sample life_at(const mote_libgdx_emitter *from, double time, double offset) {
    const mote_span life = mote_libgdx_at(&from->life, time);
    return (mote_libgdx_sample){.seconds = mote_libgdx_seconds(from, time),
                                .span = {time_on_screen(life.min, offset), time_on_screen(life.max, offset)}};
}

static void translate_life(mote_libgdx_emitter *from) {
    const double typical = fmax(mean_of(&from->life), 1), offset = life_offset_of(from, typical);
    // Over few frames, it shows that each frame's births have one life.
    const bool by_frame = !from->continuous && frames_of_emission(from) <= FEW_FRAMES && from->life.curve.count > 1;
    const int count = by_frame ? (int)frames_of_emission(from) : from->life.curve.count;
    mote_libgdx_sample samples[MOTE_MAX_KEYS];
    for (int n = 0; n < count; n++) {
        if (by_frame) {
            const double timer = floor((n + 1) * 1000.0 / 60) - 1;
            samples[n] = life_at(from, timer / mote_libgdx_middle(from->duration.low), offset);
            samples[n].seconds = (n - 0.01) * FRAME;
            samples[n].ease = MOTE_EASE_STEP;
        } else {
            samples[n] = life_at(from, from->life.curve.keys[n].time, offset);
        }
    }
    mote_libgdx_set_over_cycle(&from->import, MOTE_PROP_LIFE, samples, count);
    translate_pace(from, typical, offset);
    translate_head_start(from, typical, offset);
}

// The time towards the next birth is kept in whole milliseconds, which slows some rates by a few percent.
static double achieved_rate(double rate) {
    const int milliseconds = 10000;
    double waited = 0, lost = 0;
    for (int frame = 0; rate > 0 && frame < milliseconds * 60 / 1000; frame++) {
        const double left = fmod(waited + (frame % 3 == 0 ? 16 : 17), 1000 / rate);
        waited = floor(left);
        lost += left - waited;
    }
    return rate * (1 - lost / milliseconds);
}

static mote_span whole_part(mote_span span) {
    return (mote_span){trunc(span.min), trunc(span.max)};
}

static double rate_at(const mote_libgdx_emitter *from, double time) {
    mote_libgdx_value emission = from->emission;
    emission.low = whole_part(emission.low);
    emission.high = whole_part(emission.high);
    return fmax(mote_libgdx_middle(mote_libgdx_at(&emission, time)), 0);
}

static void translate_rate(mote_libgdx_emitter *from) {
    mote_libgdx_sample samples[MOTE_MAX_KEYS];
    for (int n = 0; n < from->emission.curve.count; n++) {
        const double time = from->emission.curve.keys[n].time, rate = achieved_rate(rate_at(from, time));
        samples[n] = (mote_libgdx_sample){.seconds = mote_libgdx_seconds(from, time), .span = {rate, rate}};
    }
    mote_libgdx_set_over_cycle(&from->import, MOTE_PROP_RATE, samples, from->emission.curve.count);
    mote_import_set(&from->import, MOTE_PROP_MIN_COUNT, trunc(from->min_count));
}

// In the middle of the first frame, as that frame's other births are on average.
static void add_burst(mote_import *import, double count) {
    mote_import_set(import, MOTE_PROP_BURSTS, 1);
    mote_import_set(import, MOTE_PROP_BURST_TIME, FRAME / 2);
    mote_import_set(import, MOTE_PROP_BURST_COUNT, count);
}

// The delay comes again in every cycle, as a pause at the end of the loop.
static void translate_loop(mote_import *import, double emitting, double pause) {
    mote_import_set(import, MOTE_PROP_DURATION, emitting + pause);
    mote_import_set(import, MOTE_PROP_LOOP, true);
    mote_key gate[] = {{.value = {1}, .ease = MOTE_EASE_STEP},
                       {.time = (float)fmin(emitting, import->emitter->duration)}};
    if (pause > 0) {
        mote_libgdx_add_driver(import, MOTE_PROP_RATE, MOTE_APPLY_MULTIPLY, (mote_curve){gate, 2});
    }
    if (pause > 0 && import->emitter->min_count > 0) {
        mote_libgdx_add_driver(import, MOTE_PROP_MIN_COUNT, MOTE_APPLY_MULTIPLY, (mote_curve){gate, 2});
    }
}

void mote_libgdx_translate_emission(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const double frames = frames_of_emission(from), delay = frames_in(mote_libgdx_middle(from->delay.low)) * FRAME;
    if (frames == 1) {
        keep_last_keys(from);
    }
    warn_if_random(from, &from->delay);
    warn_if_random(from, &from->duration);
    warn_if_random(from, &from->emission);
    mote_import_set(import, MOTE_PROP_CAPACITY, trunc(from->max_count));
    mote_import_set(import, MOTE_PROP_DELAY, delay);
    mote_libgdx_translate_shape(from);
    translate_life(from);

    // One particle comes at the start, on top of the rate's. A loop has none, since it would come in every cycle.
    if (frames == 1 && !from->continuous) {
        mote_import_set(import, MOTE_PROP_RATE, 0);
        add_burst(import, fmax(1 + floor(rate_at(from, 1) * FRAME), trunc(from->min_count)));
        return;
    }
    translate_rate(from);
    if (from->continuous && (delay > 0 || import->emitter->drivers.count > 0)) {
        translate_loop(import, fmax(mote_libgdx_middle(from->duration.low) / 1000, 0) + FRAME, delay);
    } else {
        mote_import_set(import, MOTE_PROP_DURATION, from->continuous ? 0 : frames * FRAME);
        add_burst(import, 1);
    }
}
