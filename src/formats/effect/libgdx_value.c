// libGDX's scaled values, as values over a particle's life and as drivers over the emitter's duration.
#include "base/limits.h"
#include "effect/table.h"
#include "formats/effect/libgdx.h"

#include <math.h>

static double half_width(mote_span span) {
    return (span.max - span.min) / 2;
}

static mote_span scaled(mote_span span, double factor) {
    return (mote_span){fmin(span.min * factor, span.max * factor), fmax(span.min * factor, span.max * factor)};
}

static double curve_at(mote_curve curve, double time) {
    const mote_key *key = curve.keys, *last = key + curve.count - 1;
    while (key < last && key[1].time <= time) {
        key++;
    }
    if (key == last || time <= key->time) {
        return key->value[0];
    }
    return key->value[0] + (time - key->time) / (key[1].time - key->time) * (key[1].value[0] - key->value[0]);
}

// The two numbers are drawn separately, so their spreads add in squares.
static mote_span mix(const mote_libgdx_value *value, double fraction) {
    const mote_span low = scaled(value->low, value->relative ? 1 : 1 - fraction), high = scaled(value->high, fraction);
    const double middle = mote_libgdx_middle(low) + mote_libgdx_middle(high);
    const double half = hypot(half_width(low), half_width(high));
    return (mote_span){middle - half, middle + half};
}

mote_span mote_libgdx_at(const mote_libgdx_value *value, double time) {
    return mix(value, curve_at(value->curve, time));
}

bool mote_libgdx_is_level(const mote_libgdx_value *value) {
    const mote_span first = mix(value, value->curve.keys->value[0]);
    bool level = true;
    for (int n = 1; n < value->curve.count; n++) {
        const mote_span span = mix(value, value->curve.keys[n].value[0]);
        const bool same_draw = value->curve.keys[n].value[0] == value->curve.keys->value[0] ||
                               half_width(value->high) == 0 || half_width(value->low) == 0;
        level &= same_draw && span.min == first.min && span.max == first.max;
    }
    return level;
}

bool mote_libgdx_is_random(const mote_libgdx_value *value) {
    bool random = false;
    for (int n = 0; n < value->curve.count; n++) {
        random |= half_width(mix(value, value->curve.keys[n].value[0])) > 0;
    }
    return random;
}

mote_span mote_libgdx_extremes(const mote_libgdx_value *value) {
    mote_span found = {INFINITY, -INFINITY};
    for (int n = 0; n < value->curve.count; n++) {
        const mote_span span = mix(value, value->curve.keys[n].value[0]);
        found = (mote_span){fmin(found.min, span.min), fmax(found.max, span.max)};
    }
    return found;
}

static bool is_straight(mote_curve curve) {
    return curve.count == 2 && curve.keys[0].time == 0 && curve.keys[1].time == 1;
}

static mote_range fitted_range(mote_import *import, mote_property property, mote_span span) {
    return (mote_range){{mote_import_fit(import, property, span.min)}, {mote_import_fit(import, property, span.max)}};
}

// A ramp draws its ends separately too.
static void set_ramp(mote_import *import, mote_property property, const mote_libgdx_value *value) {
    const mote_key *keys = value->curve.keys;
    if (is_straight(value->curve) && fabsf(keys[1].value[0] - keys[0].value[0]) == 1) {
        mote_import_ramp(import, property, mix(value, keys[0].value[0]), mix(value, keys[1].value[0]));
        return;
    }
    mote_value ramp = {.form = MOTE_FORM_RAMP, .ease = MOTE_EASE_CURVE, .keys = keys, .key_count = value->curve.count};
    ramp.start = fitted_range(import, property, value->low);
    ramp.end = fitted_range(import, property, value->high);
    mote_import_value(import, property, 0, &ramp);
}

static void set_curves(mote_import *import, mote_property property, const mote_libgdx_value *value) {
    mote_key low[MOTE_MAX_KEYS], high[MOTE_MAX_KEYS];
    for (int n = 0; n < value->curve.count; n++) {
        const mote_key *key = &value->curve.keys[n];
        const mote_range range = fitted_range(import, property, mix(value, key->value[0]));
        low[n] = (mote_key){.time = key->time, .value = {range.min[0]}};
        high[n] = (mote_key){.time = key->time, .value = {range.max[0]}};
    }
    mote_import_value(import, property, 0,
                      &(mote_value){.form = mote_libgdx_is_random(value) ? MOTE_FORM_CURVES : MOTE_FORM_CURVE,
                                    .keys = low,
                                    .key_count = value->curve.count,
                                    .high_keys = high,
                                    .high_key_count = value->curve.count});
}

void mote_libgdx_set_over_life(mote_import *import, mote_property property, mote_libgdx_value value, double factor) {
    value.low = scaled(value.low, factor);
    value.high = scaled(value.high, factor);
    if (mote_libgdx_is_level(&value)) {
        mote_import_range(import, property, mote_libgdx_at(&value, 0));
    } else if (is_straight(value.curve) && !mote_libgdx_is_random(&value)) {
        mote_import_ramp(import, property, mote_libgdx_at(&value, 0), mote_libgdx_at(&value, 1));
    } else if (half_width(value.low) > 0 && half_width(value.high) > 0 && !value.relative) {
        set_ramp(import, property, &value);
    } else {
        set_curves(import, property, &value);
    }
}

void mote_libgdx_add_driver(mote_import *import, mote_property property, mote_driver_apply apply, mote_curve curve) {
    const int item = import->emitter->drivers.count;
    mote_import_set(import, MOTE_PROP_DRIVERS, item + 1);
    mote_import_value(import, MOTE_PROP_DRIVER_PROPERTY, item, &(mote_value){.text = mote_row_of(property)->key});
    mote_import_value(import, MOTE_PROP_DRIVER_BY, item, &(mote_value){.text = "time"});
    mote_import_value(import, MOTE_PROP_DRIVER_CURVE, item,
                      &(mote_value){.form = MOTE_FORM_CURVE, .keys = curve.keys, .key_count = curve.count});
    mote_import_item(import, MOTE_PROP_DRIVER_APPLY, item, apply);
}

// The widest, or of equally wide ones the farthest from 0.
static mote_span largest_span(const mote_libgdx_sample *samples, int count) {
    mote_span found = samples->span;
    for (int n = 1; n < count; n++) {
        const mote_span span = samples[n].span;
        if (half_width(span) > half_width(found) ||
            (half_width(span) == half_width(found) && fabs(span.min) > fabs(found.min))) {
            found = span;
        }
    }
    return found;
}

static mote_key driver_key(mote_import *import, const mote_libgdx_sample *sample, double number) {
    return (mote_key){.time = (float)fmin(fmax(sample->seconds, -1), mote_row_of(MOTE_PROP_DURATION)->max),
                      .value = {mote_import_fit(import, MOTE_PROP_DRIVER_CURVE, number)},
                      .ease = sample->ease};
}

// One driver scales the largest range to each sample's width, and another moves it to its place.
void mote_libgdx_set_over_cycle(mote_import *import, mote_property property, const mote_libgdx_sample *samples,
                                int count) {
    const mote_span base = largest_span(samples, count);
    const double middle = mote_libgdx_middle(base), negligible = 1e-6 * (fabs(middle) + half_width(base));
    mote_key factors[MOTE_MAX_KEYS], terms[MOTE_MAX_KEYS];
    bool multiplies = false, adds = false;
    for (int n = 0; n < count; n++) {
        const mote_span span = samples[n].span;
        const double factor = half_width(base) > 0 ? half_width(span) / half_width(base)
                              : middle != 0        ? span.min / middle
                                                   : 1;
        const double term = mote_libgdx_middle(span) - factor * middle;
        factors[n] = driver_key(import, &samples[n], factor);
        terms[n] = driver_key(import, &samples[n], term);
        multiplies |= fabs(factor - 1) > 1e-6;
        adds |= fabs(term) > negligible;
    }
    mote_import_range(import, property, base);
    if (multiplies) {
        mote_libgdx_add_driver(import, property, MOTE_APPLY_MULTIPLY, (mote_curve){factors, count});
    }
    if (adds) {
        mote_libgdx_add_driver(import, property, MOTE_APPLY_ADD, (mote_curve){terms, count});
    }
}

void mote_libgdx_warn(const mote_libgdx_emitter *from, const mote_libgdx_value *value, const char *what) {
    mote_document_warn(from->import.document, &(mote_node){.line = value->line}, "%s: %s", value->name, what);
}
