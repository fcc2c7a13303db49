#include "formats/export/values.h"

#include "effect/curves.h"

#include <math.h>

mote_span mote_span_ordered(mote_span span) {
    return (mote_span){fmin(span.min, span.max), fmax(span.min, span.max)};
}

mote_span mote_span_clamped(mote_span span, double least, double most) {
    return (mote_span){fmin(fmax(span.min, least), most), fmin(fmax(span.max, least), most)};
}

static double blend(double from, double to, mote_ease ease, double fraction) {
    mote_ease_terms terms = mote_ease_terms_of(ease);
    double eased = ((terms.cube * fraction + terms.square) * fraction + terms.linear) * fraction;
    return from == to ? from : from * (1 - eased) + to * eased;
}

static double curve_at(mote_curve curve, int channel, double progress) {
    int index = 0;
    while (index + 1 < curve.count && progress >= curve.keys[index + 1].time) {
        index++;
    }
    const mote_key *key = &curve.keys[index];
    if (index + 1 == curve.count || progress <= key->time) {
        return key->value[channel];
    }
    return blend(key[0].value[channel], key[1].value[channel], key->ease,
                 (progress - key[0].time) / ((double)key[1].time - key[0].time));
}

static mote_span palette_span(mote_curve palette, int channel) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < palette.count; i++) {
        sum += palette.keys[i].value[channel];
    }
    double mean = sum / palette.count;
    for (int i = 0; i < palette.count; i++) {
        squares += pow(palette.keys[i].value[channel] - mean, 2);
    }
    double half_width = sqrt(3 * squares / palette.count);
    return (mote_span){mean - half_width, mean + half_width};
}

mote_span mote_channel_at(const mote_color_value *color, int channel, double progress) {
    mote_span start = {color->start.min[channel], color->start.max[channel]};
    mote_span end = mote_span_ordered((mote_span){color->end.min[channel], color->end.max[channel]});
    switch (color->form) {
    case MOTE_FORM_CONSTANT:
        return (mote_span){start.min, start.min};
    case MOTE_FORM_RANGE:
        return start;
    case MOTE_FORM_RAMP:
        start = mote_span_ordered(start);
        progress = color->ease == MOTE_EASE_CURVE ? curve_at(color->low, 0, progress) : progress;
        return (mote_span){blend(start.min, end.min, color->ease, progress),
                           blend(start.max, end.max, color->ease, progress)};
    case MOTE_FORM_PALETTE:
        return palette_span(color->low, channel);
    default:
        return (mote_span){curve_at(color->low, channel, progress),
                           curve_at(color->form == MOTE_FORM_CURVES ? color->high : color->low, channel, progress)};
    }
}

mote_span mote_scalar_at(const mote_scalar *value, double progress) {
    const mote_color_value as_color = {.form = value->form,
                                       .ease = value->ease,
                                       .start = {{value->min}, {value->max}},
                                       .end = {{value->end_min}, {value->end_max}},
                                       .low = value->low,
                                       .high = value->high};
    return mote_channel_at(&as_color, 0, progress);
}

mote_samples mote_sample_scalar(const mote_scalar *value) {
    mote_samples samples;
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        samples.at[i] = mote_scalar_at(value, i / (MOTE_LIFE_SAMPLES - 1.0));
    }
    return samples;
}

bool mote_scalar_is_steady(const mote_scalar *value) {
    return value->form == MOTE_FORM_CONSTANT || value->form == MOTE_FORM_RANGE;
}

bool mote_scalar_is_constant(const mote_scalar *value) {
    return mote_scalar_is_steady(value) && value->min == value->max;
}

mote_span mote_scalar_mean(const mote_scalar *value) {
    if (mote_scalar_is_steady(value)) {
        return mote_scalar_at(value, 0);
    }
    mote_span sum = {0};
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        mote_span span = mote_scalar_at(value, (i + 0.5) / MOTE_LIFE_SAMPLES);
        sum = (mote_span){sum.min + span.min, sum.max + span.max};
    }
    return mote_span_times(sum, 1.0 / MOTE_LIFE_SAMPLES);
}

static bool is_between(double from, double to, double fraction, double number) {
    return fabs(from + (to - from) * fraction - number) <= 1e-5 * (fabs(from) + fabs(to));
}

mote_line mote_fit_line(const mote_samples *samples) {
    mote_line joined = {samples->at[0], samples->at[MOTE_LIFE_SAMPLES - 1], true};
    mote_span mean = {0};
    mote_span slope = {0};
    double squares = 0;
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        double progress = i / (MOTE_LIFE_SAMPLES - 1.0);
        double offset = progress - 0.5;
        mote_span span = samples->at[i];
        joined.is_exact = joined.is_exact && is_between(joined.start.min, joined.end.min, progress, span.min) &&
                          is_between(joined.start.max, joined.end.max, progress, span.max);
        mean = (mote_span){mean.min + span.min / MOTE_LIFE_SAMPLES, mean.max + span.max / MOTE_LIFE_SAMPLES};
        slope = (mote_span){slope.min + span.min * offset, slope.max + span.max * offset};
        squares += offset * offset;
    }
    mote_span half = mote_span_times(slope, 0.5 / squares);
    return joined.is_exact ? joined
                           : (mote_line){.start = {mean.min - half.min, mean.max - half.max},
                                         .end = {mean.min + half.min, mean.max + half.max}};
}

static double round_to(double number, int decimals) {
    double scale = pow(10, decimals);
    return round(number * scale) / scale;
}

// How many decimals give a number of this size six significant digits.
static int tidy_decimals(double magnitude) {
    return (int)fmin(fmax(5 - floor(log10(fmax(magnitude, 1e-12))), 0), 12);
}

double mote_tidy(double number) {
    return round_to(number, tidy_decimals(fabs(number)));
}

void mote_split_span(mote_span span, double *middle, double *variance) {
    span = mote_span_ordered(span);
    int usual = tidy_decimals(fmax(fabs(span.min), fabs(span.max)));
    for (int decimals = 0; decimals <= usual + 3; decimals++) {
        *middle = round_to(mote_span_middle(span), decimals);
        *variance = round_to((span.max - span.min) / 2, decimals);
        if ((float)(*middle - *variance) == span.min && (float)(*middle + *variance) == span.max) {
            return;
        }
    }
    *middle = round_to(*middle, usual);
    *variance = round_to(*variance, usual);
}
