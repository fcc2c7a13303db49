// pixi's value lists and eases, as curves.
#include "base/limits.h"
#include "formats/effect/color.h"
#include "formats/effect/pixi.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLES_PER_EASE_PIECE = 16
};

const mote_node *mote_pixi_list(mote_import *import, const mote_node *object, const char *key, int limit) {
    const mote_node *list = mote_node_find(object, key);
    if (!list || list->kind == MOTE_NODE_NULL) {
        return NULL;
    }
    if (list->kind != MOTE_NODE_ARRAY) {
        mote_document_fail(import->document, list, MOTE_ERROR_INVALID, "%s: expected a list, [...]", key);
    } else if (list->count > limit) {
        mote_document_fail(import->document, list, MOTE_ERROR_LIMIT, "%s: %d entries are past the limit of %d", key,
                           list->count, limit);
    }
    return mote_import_failed(import) ? NULL : list;
}

void mote_pixi_color(mote_import *import, const mote_node *node, float channels[4]) {
    int count = node ? mote_parse_hex_color(node->text, channels) : 0;
    if (count == 0) {
        mote_document_fail(import->document, node, MOTE_ERROR_INVALID,
                           "color: expected hex digits in quotes, such as \"ffcc66\"");
    }
    // Alpha comes first, and does not tint.
    if (count == 4) {
        memmove(channels, channels + 1, 3 * sizeof *channels);
    }
    channels[3] = 1;
}

// Far enough out that a property's own limits still show, and near enough that sums of them stay finite.
static float tame(double number) {
    return (float)fmin(fmax(number, -1e12), 1e12);
}

static void read_value(mote_import *import, const mote_node *object, const char *key, bool is_color, mote_key *into) {
    if (is_color) {
        mote_pixi_color(import, mote_node_find(object, key), into->value);
    } else {
        into->value[0] = tame(mote_import_required(import, object, *object->key ? object->key : "list", key));
    }
}

static mote_curve new_curve(mote_import *import, int count) {
    mote_key *keys = mote_reading_scratch(import->reading, (size_t)count, sizeof *keys);
    return (mote_curve){keys, keys ? count : 0};
}

// Past either end, a line carries on.
static mote_key sample(mote_curve curve, float time) {
    int index = 0;
    while (index + 2 < curve.count && time > curve.keys[index + 1].time) {
        index++;
    }
    mote_key key = curve.keys[index];
    if (curve.count > 1) {
        const mote_key *next = &curve.keys[index + 1];
        bool jumps = key.ease == MOTE_EASE_STEP || next->time - key.time < 1e-6F;
        float fraction = jumps ? (float)(time > next->time) : (time - key.time) / (next->time - key.time);
        for (int i = 0; i < 4; i++) {
            key.value[i] = fraction == 1 ? next->value[i] : key.value[i] + (next->value[i] - key.value[i]) * fraction;
        }
    }
    key.time = time;
    return key;
}

// Pieces of equal length, each a quadratic Bezier curve.
mote_curve mote_pixi_ease(mote_import *import, const mote_node *object) {
    const mote_node *ease = mote_node_find(object, "ease");
    if (ease && ease->kind == MOTE_NODE_TEXT && *ease->text) {
        mote_document_warn(import->document, ease,
                           "ease: a function cannot be read from a file, and is ignored; give its {s, cp, e} pieces");
    }
    const mote_node *pieces =
        ease && ease->kind != MOTE_NODE_TEXT ? mote_pixi_list(import, object, "ease", MOTE_MAX_KEYS - 1) : NULL;
    if (!pieces || pieces->count == 0) {
        return (mote_curve){0};
    }
    int steps = (int)fmin(SAMPLES_PER_EASE_PIECE, floor((MOTE_MAX_KEYS - 1.0) / pieces->count));
    mote_curve curve = new_curve(import, pieces->count * steps + 1);
    int first = 0;
    for (const mote_node *piece = pieces->first; curve.keys && piece; piece = piece->next, first += steps) {
        double start = tame(mote_import_number(import, piece, "s", 0));
        double control = tame(mote_import_number(import, piece, "cp", 0));
        double end = tame(mote_import_number(import, piece, "e", 0));
        for (int step = 0; step <= steps; step++) {
            double t = (double)step / steps;
            double value = (1 - t) * (1 - t) * start + 2 * t * (1 - t) * control + t * t * end;
            curve.keys[first + step] =
                (mote_key){(float)(first + step) / (float)(curve.count - 1), {(float)value}, MOTE_EASE_LINEAR};
        }
    }
    return curve;
}

static mote_curve read_list(mote_import *import, const mote_node *node, bool is_color) {
    const mote_node *list = mote_pixi_list(import, node, "list", MOTE_MAX_KEYS - 2);
    if (!list || list->count == 0) {
        mote_document_fail(import->document, node, MOTE_ERROR_INVALID,
                           "%s: expected a \"list\" of {time, value}, or \"start\" and \"end\"", node->key);
        return (mote_curve){0};
    }
    mote_ease ease = mote_import_switch(import, node, "isStepped", false) ? MOTE_EASE_STEP : MOTE_EASE_LINEAR;
    mote_curve curve = new_curve(import, list->count);
    mote_key *key = curve.keys;
    for (const mote_node *step = list->first; key && step; step = step->next, key++) {
        key->time = tame(mote_import_number(import, step, "time", 0));
        key->ease = ease;
        read_value(import, step, "value", is_color, key);
        if (key > curve.keys && key->time < key[-1].time) {
            mote_document_warn(import->document, step,
                               "%s: this time is before the one ahead of it, and is raised to it", node->key);
            key->time = key[-1].time;
        }
    }
    return curve;
}

// The same values, with the first key at time 0 and the last at 1.
static mote_curve cut_to_life(mote_import *import, mote_curve curve) {
    mote_curve cut = new_curve(import, curve.count + 2);
    if (cut.keys) {
        cut.count = 0;
        cut.keys[cut.count++] = sample(curve, 0);
        for (int i = 0; i < curve.count; i++) {
            if (curve.keys[i].time > 0 && curve.keys[i].time < 1) {
                cut.keys[cut.count++] = curve.keys[i];
            }
        }
        cut.keys[cut.count++] = sample(curve, fminf(1, curve.keys[curve.count - 1].time));
        cut.keys[cut.count - 1].time = 1;
    }
    return cut;
}

static mote_curve apply_ease(mote_import *import, mote_curve curve, mote_curve ease) {
    bool is_plain = curve.count == 2 && curve.keys[0].ease == MOTE_EASE_LINEAR;
    mote_curve eased = new_curve(import, is_plain ? ease.count : MOTE_MAX_KEYS / 2 + 1);
    for (int i = 0; i < eased.count; i++) {
        float time = (float)i / (float)(eased.count - 1);
        eased.keys[i] = sample(curve, fminf(fmaxf(sample(ease, time).value[0], -10), 10));
        eased.keys[i].time = time;
    }
    return eased;
}

mote_curve mote_pixi_curve(mote_import *import, const mote_node *node, bool is_color) {
    if (!node || node->kind == MOTE_NODE_NULL) {
        return (mote_curve){0};
    }
    bool has_ends = mote_node_find(node, "start") != NULL;
    mote_curve curve = has_ends ? new_curve(import, 2) : read_list(import, node, is_color);
    if (has_ends && curve.keys) {
        read_value(import, node, "start", is_color, &curve.keys[0]);
        read_value(import, node, mote_node_find(node, "end") ? "end" : "start", is_color, &curve.keys[1]);
        curve.keys[1].time = 1;
    }
    // A second key at the end of life makes a plain blend of two values, stepped or not.
    if (curve.count >= 2 && curve.keys[1].time >= 1) {
        curve.count = 2;
        curve.keys[0].time = 0;
        curve.keys[1].time = 1;
        curve.keys[0].ease = curve.keys[1].ease = MOTE_EASE_LINEAR;
    }
    mote_curve ease = mote_pixi_ease(import, node);
    if (curve.count == 0 || mote_import_failed(import)) {
        return (mote_curve){0};
    }
    return ease.count > 0 ? apply_ease(import, curve, ease) : cut_to_life(import, curve);
}

bool mote_pixi_is_flat(mote_curve curve) {
    for (int i = 1; i < curve.count; i++) {
        if (memcmp(curve.keys[i].value, curve.keys[0].value, sizeof curve.keys[0].value) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_ramp(mote_curve curve) {
    return curve.count == 2 && curve.keys[0].ease == MOTE_EASE_LINEAR;
}

static mote_curve scaled(mote_import *import, mote_property property, mote_curve curve, double factor) {
    mote_curve copy = new_curve(import, curve.count);
    for (int i = 0; i < copy.count; i++) {
        copy.keys[i] = curve.keys[i];
        copy.keys[i].value[0] = mote_import_fit(import, property, curve.keys[i].value[0] * factor);
    }
    return copy;
}

void mote_pixi_set_curve(mote_import *import, mote_property property, mote_curve curve, double least_factor) {
    if (curve.count == 0) {
        return;
    }
    double first = curve.keys[0].value[0];
    double last = curve.keys[curve.count - 1].value[0];
    if (mote_pixi_is_flat(curve)) {
        mote_import_range(import, property, (mote_span){first * least_factor, first});
    } else if (is_ramp(curve) && least_factor == 1) {
        mote_import_ramp(import, property, (mote_span){first, first}, (mote_span){last, last});
    } else {
        mote_curve low = scaled(import, property, curve, least_factor);
        mote_curve high = least_factor == 1 ? low : scaled(import, property, curve, 1);
        mote_value value = {.form = least_factor == 1 ? MOTE_FORM_CURVE : MOTE_FORM_CURVES,
                            .keys = low.keys,
                            .key_count = low.count,
                            .high_keys = high.keys,
                            .high_key_count = high.count};
        mote_import_value(import, property, 0, &value);
    }
}

void mote_pixi_set_color(mote_import *import, mote_curve curve) {
    if (curve.count == 0) {
        return;
    }
    mote_value value = {
        .form = is_ramp(curve) ? MOTE_FORM_RAMP : MOTE_FORM_CURVE, .keys = curve.keys, .key_count = curve.count};
    value.form = mote_pixi_is_flat(curve) ? MOTE_FORM_CONSTANT : value.form;
    for (int channel = 0; channel < 4; channel++) {
        for (int i = 0; i < curve.count; i++) {
            curve.keys[i].value[channel] = fminf(fmaxf(curve.keys[i].value[channel], 0), 1);
        }
        value.start.min[channel] = value.start.max[channel] = curve.keys[0].value[channel];
        value.end.min[channel] = value.end.max[channel] = curve.keys[curve.count - 1].value[channel];
    }
    mote_import_value(import, MOTE_PROP_COLOR, 0, &value);
}
