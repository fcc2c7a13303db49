// Where a libGDX emitter's particles are born. A size that is drawn for each cycle, or an offset that is drawn for each
// particle, becomes the one shape that spreads them as far.
#include "base/limits.h"
#include "formats/effect/libgdx.h"

#include <math.h>

#define DEGREES_PER_RADIAN 57.29577951308232

enum {
    ELLIPSE_SIDES = 48
};

// What the spawn shape comes to at one moment.
typedef struct extent {
    double x, y; // of its middle
    double width, height;
} extent;

typedef enum measure {
    MIDDLE_X,
    MIDDLE_Y,
    WIDTH,
    HEIGHT,
    LENGTH,
    DIRECTION,
    RADIUS,
} measure;

static double width_of(mote_span span) {
    return span.max - span.min;
}

// The length of the uniform run that has the variance of the places along one axis. It keeps a line's sign.
static double spread_of(const mote_libgdx_emitter *from, mote_span size, mote_span offset) {
    // A line grows at one end and the others at both, so its size's own spread counts twice as much.
    const double share = from->shape == MOTE_LIBGDX_LINE ? 1.0 / 3 : 1.0 / 12, mean = mote_libgdx_middle(size);
    const double scatter = from->shape == MOTE_LIBGDX_ELLIPSE ? 4.0 / 3 : 1;
    return copysign(sqrt(mean * mean + share * pow(width_of(size), 2) + scatter * pow(width_of(offset), 2)), mean);
}

static extent extent_at(const mote_libgdx_emitter *from, double time) {
    const bool is_point = from->shape == MOTE_LIBGDX_POINT;
    const mote_span width = is_point ? (mote_span){0} : mote_libgdx_at(&from->width, time);
    const mote_span height = is_point ? (mote_span){0} : mote_libgdx_at(&from->height, time);
    const double reach = from->shape == MOTE_LIBGDX_LINE ? 0.5 : 0;
    return (extent){mote_libgdx_middle(from->x_offset.low) + reach * mote_libgdx_middle(width),
                    mote_libgdx_middle(from->y_offset.low) + reach * mote_libgdx_middle(height),
                    spread_of(from, width, from->x_offset.low), spread_of(from, height, from->y_offset.low)};
}

// Of a line, which is the same either way round.
static double direction_of(extent line) {
    return line.width == 0 ? 90 : atan(line.height / line.width) * DEGREES_PER_RADIAN;
}

static double measure_at(const mote_libgdx_emitter *from, measure which, double time) {
    const extent at = extent_at(from, time);
    switch (which) {
    case MIDDLE_X:
        return at.x;
    case MIDDLE_Y:
        return at.y;
    case WIDTH:
        return fabs(at.width);
    case HEIGHT:
        return fabs(at.height);
    case LENGTH:
        return hypot(at.width, at.height);
    case DIRECTION:
        // One that grows from nothing takes the direction that it has a moment away.
        return direction_of(at.width != 0 || at.height != 0 ? at : extent_at(from, time + (time < 1 ? 1e-3 : -1e-3)));
    default:
        return (fabs(at.width) + fabs(at.height)) / 4;
    }
}

// The moments at which the width or the height has a key, in order.
typedef struct moments {
    double times[2 * MOTE_MAX_KEYS];
    int count;
} moments;

static moments moments_of(const mote_libgdx_emitter *from) {
    const mote_curve a = from->width.curve, b = from->height.curve;
    moments found = {0};
    for (int i = 0, k = 0; i < a.count || k < b.count;) {
        const bool takes_a = k == b.count || (i < a.count && a.keys[i].time <= b.keys[k].time);
        const double time = takes_a ? a.keys[i++].time : b.keys[k++].time;
        if (found.count == 0 || time > found.times[found.count - 1]) {
            found.times[found.count++] = time;
        }
    }
    return found;
}

static void set_measure(mote_libgdx_emitter *from, const moments *keys, mote_property property, measure which) {
    mote_libgdx_sample samples[MOTE_MAX_KEYS];
    const int count = MOTE_MIN(keys->count, MOTE_MAX_KEYS);
    for (int n = 0; n < count; n++) {
        const double time = keys->times[count == keys->count ? n : n * (keys->count - 1) / (count - 1)];
        const double number = measure_at(from, which, time);
        samples[n] = (mote_libgdx_sample){.seconds = mote_libgdx_seconds(from, time), .span = {number, number}};
    }
    mote_libgdx_set_over_cycle(&from->import, property, samples, count);
}

// What holds at every moment.
typedef struct traits {
    bool no_width, no_height, round;
} traits;

static traits traits_of(const mote_libgdx_emitter *from, const moments *keys) {
    traits found = {true, true, true};
    for (int n = 0; n < keys->count; n++) {
        const extent at = extent_at(from, keys->times[n]);
        found.no_width &= at.width == 0;
        found.no_height &= at.height == 0;
        found.round &= fabs(fabs(at.width) - fabs(at.height)) <= 0.01 * fabs(at.width);
    }
    return found;
}

// libGDX's top is the half below the origin.
static mote_span sweep_of(const mote_libgdx_emitter *from) {
    if (!from->edges || from->side == MOTE_LIBGDX_BOTH) {
        return (mote_span){0, 360};
    }
    return from->side == MOTE_LIBGDX_TOP ? (mote_span){180, 360} : (mote_span){0, 180};
}

static void translate_circle(mote_libgdx_emitter *from, const moments *keys) {
    mote_import *import = &from->import;
    const mote_span sweep = sweep_of(from);
    mote_import_set(import, MOTE_PROP_SHAPE_TYPE, width_of(sweep) < 360 ? MOTE_SHAPE_ARC : MOTE_SHAPE_CIRCLE);
    mote_import_set(import, MOTE_PROP_SHAPE_SPREAD, from->edges ? MOTE_SPREAD_EDGE : MOTE_SPREAD_AREA);
    set_measure(from, keys, MOTE_PROP_SHAPE_RADIUS, RADIUS);
    if (width_of(sweep) < 360) {
        mote_import_set(import, MOTE_PROP_SHAPE_ARC, width_of(sweep));
        mote_import_set(import, MOTE_PROP_SHAPE_ROTATION, sweep.min);
    }
}

static void translate_ellipse(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    if (!mote_libgdx_is_level(&from->width) || !mote_libgdx_is_level(&from->height)) {
        mote_libgdx_warn(from, &from->width,
                         "an ellipse that is not a circle cannot change size; it keeps that of half-way through");
    }
    const extent at = extent_at(from, 0.5);
    const double across = mote_import_fit(import, MOTE_PROP_SHAPE_POINTS, fabs(at.width) / 2);
    const double up = mote_import_fit(import, MOTE_PROP_SHAPE_POINTS, fabs(at.height) / 2);
    const mote_span sweep = sweep_of(from);
    float points[ELLIPSE_SIDES + 1][2];
    for (int n = 0; n <= ELLIPSE_SIDES; n++) {
        const mote_vec direction = mote_direction((float)(sweep.min + width_of(sweep) * n / ELLIPSE_SIDES));
        points[n][0] = (float)(across * direction.x) + 0.0F;
        points[n][1] = (float)(up * direction.y) + 0.0F;
    }
    mote_import_set(import, MOTE_PROP_SHAPE_TYPE, from->edges ? MOTE_SHAPE_PATH : MOTE_SHAPE_POLYGON);
    mote_import_value(import, MOTE_PROP_SHAPE_POINTS, 0,
                      &(mote_value){.numbers = points[0], .count = 2 * (size_t)(ELLIPSE_SIDES + from->edges)});
}

static void warn_of_lost_randomness(const mote_libgdx_emitter *from) {
    const mote_libgdx_value *sizes[] = {&from->width, &from->height}, *offsets[] = {&from->x_offset, &from->y_offset};
    for (int n = 0; n < 2 && from->shape != MOTE_LIBGDX_POINT; n++) {
        if (mote_libgdx_is_random(sizes[n])) {
            mote_libgdx_warn(from, sizes[n], "it is not drawn anew for each cycle; a typical size is used");
        }
        if (width_of(offsets[n]->low) > 0) {
            mote_libgdx_warn(from, offsets[n], "its range enlarges the spawn shape, instead of blurring it");
        }
    }
}

static bool is_always_zero(const mote_libgdx_value *value) {
    const mote_span extremes = mote_libgdx_extremes(value);
    return extremes.min == 0 && extremes.max == 0;
}

void mote_libgdx_translate_shape(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const bool is_flat = is_always_zero(&from->width) || is_always_zero(&from->height);
    if (from->shape == MOTE_LIBGDX_ELLIPSE && is_flat) {
        from->shape = MOTE_LIBGDX_POINT;
        from->edges = false;
    }
    warn_of_lost_randomness(from);
    const moments keys = moments_of(from);
    const traits always = traits_of(from, &keys);
    set_measure(from, &keys, MOTE_PROP_OFFSET_X, MIDDLE_X);
    set_measure(from, &keys, MOTE_PROP_OFFSET_Y, MIDDLE_Y);
    if (from->shape == MOTE_LIBGDX_ELLIPSE && always.round) {
        translate_circle(from, &keys);
    } else if (from->shape == MOTE_LIBGDX_ELLIPSE) {
        translate_ellipse(from);
    } else if (always.no_width && always.no_height) {
        return;
    } else if (from->shape == MOTE_LIBGDX_LINE && (!is_flat || always.no_width || always.no_height)) {
        mote_import_set(import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_LINE);
        set_measure(from, &keys, MOTE_PROP_SHAPE_WIDTH, LENGTH);
        if (!always.no_height) {
            set_measure(from, &keys, MOTE_PROP_SHAPE_ROTATION, DIRECTION);
        }
    } else {
        mote_import_set(import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_BOX);
        set_measure(from, &keys, MOTE_PROP_SHAPE_WIDTH, WIDTH);
        set_measure(from, &keys, MOTE_PROP_SHAPE_HEIGHT, HEIGHT);
    }
}
