#include "formats/export/approximate.h"

#include "effect/outline.h"

#include <math.h>

enum {
    ARC_STEPS = 72
};

double mote_mean_life(const mote_emitter *emitter) {
    return mote_span_middle(mote_span_clamped(mote_scalar_at(&emitter->life, 0), 0, INFINITY));
}

double mote_burst_firings(const mote_emitter *emitter, const mote_burst *burst) {
    double time_left = emitter->duration > 0 ? (double)emitter->duration - burst->time : INFINITY;
    if (time_left <= 0 || burst->interval == 0) {
        return time_left > 0;
    }
    return fmin(burst->cycles > 0 ? (double)burst->cycles : INFINITY, ceil(time_left / burst->interval - 1e-4));
}

typedef struct burst_totals {
    double endless_rate;
    double count, end; // of the bursts that end
} burst_totals;

static burst_totals total_bursts(const mote_emitter *emitter) {
    const mote_burst *bursts = emitter->bursts.items;
    burst_totals totals = {0};
    for (int i = 0; i < emitter->bursts.count; i++) {
        double each = mote_span_middle(mote_scalar_at(&bursts[i].count, 0));
        double firings = mote_burst_firings(emitter, &bursts[i]);
        if (isinf(firings)) {
            totals.endless_rate += each / bursts[i].interval;
        } else if (firings > 0) {
            totals.count += each * firings;
            totals.end = fmax(totals.end, bursts[i].time + (firings > 1 ? firings * bursts[i].interval : 0));
        }
    }
    return totals;
}

mote_steady_emission mote_approximate_emission(mote_export *job, double least_duration) {
    const mote_emitter *emitter = job->emitter;
    MOTE_CLAIM(job, MOTE_PROP_DURATION, MOTE_PROP_LOOP, MOTE_PROP_BURSTS, MOTE_PROP_BURST_TIME, MOTE_PROP_BURST_COUNT,
               MOTE_PROP_BURST_INTERVAL, MOTE_PROP_BURST_CYCLES);
    burst_totals bursts = total_bursts(emitter);
    mote_steady_emission steady = {mote_approximate_as_number(job, MOTE_PROP_RATE, &emitter->rate), emitter->duration};
    steady.rate += bursts.endless_rate;
    if (bursts.count > 0 && steady.rate == 0 && !(emitter->loop && emitter->duration > 0)) {
        steady.duration = fmax(bursts.end, least_duration);
    }
    if (steady.duration > 0) {
        steady.rate += bursts.count / steady.duration;
    }
    if (bursts.count > 0 && steady.duration == 0) {
        mote_export_note(job, MOTE_PROP_BURSTS, "those that end are left out, as there is one rate for all time");
    }
    if (bursts.endless_rate > 0 || (bursts.count > 0 && steady.duration > 0)) {
        mote_export_note(job, MOTE_PROP_BURSTS, "spread evenly over time, for %.6g particles a second in all",
                         steady.rate);
    }
    steady.duration = emitter->loop && emitter->duration > 0 ? 0 : steady.duration;
    return steady;
}

typedef struct extent {
    double cosine, sine; // of the shape's rotation
    mote_span x, y;
} extent;

static void include(extent *bounds, double x, double y) {
    double turned_x = x * bounds->cosine - y * bounds->sine;
    double turned_y = x * bounds->sine + y * bounds->cosine;
    bounds->x = (mote_span){fmin(bounds->x.min, turned_x), fmax(bounds->x.max, turned_x)};
    bounds->y = (mote_span){fmin(bounds->y.min, turned_y), fmax(bounds->y.max, turned_y)};
}

static void include_rectangle(extent *bounds, mote_bounds rectangle) {
    for (int corner = 0; corner < 4; corner++) {
        include(bounds, corner & 1 ? rectangle.max_x : rectangle.min_x, corner & 2 ? rectangle.max_y : rectangle.min_y);
    }
}

static void include_round_shape(extent *bounds, const mote_shape *shape) {
    double sweep = (shape->type == MOTE_SHAPE_ARC ? shape->arc : 360) * MOTE_RADIANS_PER_DEGREE;
    double inner = shape->type == MOTE_SHAPE_CIRCLE ? 0 : shape->inner_radius;
    for (int i = 0; i <= ARC_STEPS; i++) {
        double angle = sweep * i / ARC_STEPS;
        include(bounds, inner * cos(angle), inner * sin(angle));
        include(bounds, shape->radius * cos(angle), shape->radius * sin(angle));
    }
}

static mote_box bounding_box(const mote_emitter *emitter) {
    const mote_shape *shape = &emitter->shape;
    double turn = shape->rotation * MOTE_RADIANS_PER_DEGREE;
    extent bounds = {cos(turn), sin(turn), {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    if (shape->type == MOTE_SHAPE_LINE || shape->type == MOTE_SHAPE_BOX) {
        float top = shape->type == MOTE_SHAPE_BOX ? shape->height / 2 : 0;
        include_rectangle(&bounds, (mote_bounds){-shape->width / 2, -top, shape->width / 2, top});
    } else if (shape->type == MOTE_SHAPE_CIRCLE || shape->type == MOTE_SHAPE_RING || shape->type == MOTE_SHAPE_ARC) {
        include_round_shape(&bounds, shape);
    } else if (!mote_outline_is_empty(emitter->outline)) {
        include_rectangle(&bounds, emitter->outline->bounds);
    } else {
        return (mote_box){0};
    }
    return (mote_box){mote_span_middle(bounds.x), mote_span_middle(bounds.y), bounds.x.max - bounds.x.min,
                      bounds.y.max - bounds.y.min};
}

mote_box mote_approximate_shape(mote_export *job) {
    const mote_shape *shape = &job->emitter->shape;
    MOTE_CLAIM(job, MOTE_PROP_SHAPE_TYPE, MOTE_PROP_SHAPE_WIDTH, MOTE_PROP_SHAPE_HEIGHT, MOTE_PROP_SHAPE_RADIUS,
               MOTE_PROP_SHAPE_INNER_RADIUS, MOTE_PROP_SHAPE_ARC, MOTE_PROP_SHAPE_ROTATION, MOTE_PROP_SHAPE_POINTS,
               MOTE_PROP_SHAPE_INDICES, MOTE_PROP_SHAPE_ATLAS, MOTE_PROP_SHAPE_FRAME, MOTE_PROP_SHAPE_SPREAD);
    mote_box box = bounding_box(job->emitter);
    bool is_box =
        shape->type == MOTE_SHAPE_LINE || (shape->type == MOTE_SHAPE_BOX && shape->spread != MOTE_SPREAD_EDGE);
    if (shape->type != MOTE_SHAPE_POINT && !(is_box && fmodf(shape->rotation, 90) == 0)) {
        mote_export_note(job, MOTE_PROP_SHAPE_TYPE, "became the filled, upright box round it, %.4g by %.4g", box.width,
                         box.height);
    }
    return box;
}

// Under drag k, a speed v carries a particle v (1 - e^-kt) / k, and an acceleration a takes it a (kt - 1 + e^-kt) /
// k^2.
mote_damping mote_approximate_damping(mote_export *job) {
    const mote_emitter *emitter = job->emitter;
    double decay = mote_span_middle(mote_scalar_mean(&emitter->drag)) * mote_mean_life(emitter);
    double factor = mote_span_middle(mote_scalar_mean(&emitter->speed_factor));
    const char *instead = "speed and accelerations are scaled instead, so that particles end about as far away";
    mote_export_note_if_set(job, MOTE_PROP_DRAG, instead);
    mote_export_note_if_set(job, MOTE_PROP_SPEED_FACTOR, instead);
    if (decay < 1e-4) {
        return (mote_damping){factor, factor};
    }
    return (mote_damping){factor * -expm1(-decay) / decay, factor * 2 * (decay + expm1(-decay)) / (decay * decay)};
}

mote_blend mote_approximate_blend(mote_export *job) {
    const mote_emitter *emitter = job->emitter;
    MOTE_CLAIM(job, MOTE_PROP_BLEND, MOTE_PROP_ADDITIVE);
    if (emitter->blend != MOTE_BLEND_NORMAL) {
        return (mote_blend)emitter->blend;
    }
    bool adds = emitter->additive >= 0.5F;
    if (emitter->additive < 1) {
        mote_export_note_if_set(job, MOTE_PROP_ADDITIVE,
                                adds ? "rounded to an additive blend" : "rounded to a normal blend");
    }
    return adds ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_NORMAL;
}

static mote_span without_floor(mote_export *job, mote_property property, const mote_scalar *value, mote_span span) {
    MOTE_CLAIM(job, property);
    if (fmin(span.min, span.max) >= value->floor) {
        return span;
    }
    span = mote_span_ordered(span);
    double above = fmax(span.max - value->floor, 0);
    mote_export_note(job, property, "its floor became a narrower range, from %g up, with the same mean",
                     (double)value->floor);
    return (mote_span){value->floor, value->floor + (above > 0 ? above * above / (span.max - span.min) : 0)};
}

mote_span mote_approximate_as_range(mote_export *job, mote_property property, const mote_scalar *value) {
    if (!mote_scalar_is_steady(value)) {
        mote_export_note(job, property, "does not change over life: it is its mean");
    }
    return without_floor(job, property, value, mote_scalar_mean(value));
}

double mote_approximate_as_number(mote_export *job, mote_property property, const mote_scalar *value) {
    double mean = mote_span_middle(mote_span_clamped(mote_scalar_mean(value), value->floor, INFINITY));
    MOTE_CLAIM(job, property);
    if (!mote_scalar_is_constant(value)) {
        mote_export_note(job, property, "became one number, its mean of %.6g", mean);
    }
    return mean;
}
