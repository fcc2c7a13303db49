#include "editor/model/swatches.h"

#include "cli/disk.h"
#include "cli/output.h"
#include "cli/platform.h"
#include "mote/load.h"

#include <math.h>

#define SHAPE(name, keys) "{\"name\": \"" name "\", \"speedFactor\": {\"curve\": [" keys "]}},"
#define GRADIENT(name, keys) "{\"name\": \"" name "\", \"color\": {\"gradient\": [" keys "]}}"
#define STOP(time, color) "[" #time ", \"#" color "\"]"

// clang-format off
static const char bundled[] = "{\"mote\": 1, \"emitters\": ["
    SHAPE("Rise", "[0, 0], [1, 1]")
    SHAPE("Fall", "[0, 1], [1, 0]")
    SHAPE("Rise fast", "[0, 0, \"outCubic\"], [1, 1]")
    SHAPE("Fall fast", "[0, 1, \"outCubic\"], [1, 0]")
    SHAPE("Rise late", "[0, 0, \"inCubic\"], [1, 1]")
    SHAPE("Fall late", "[0, 1, \"inCubic\"], [1, 0]")
    SHAPE("Swell", "[0, 0, \"smooth\"], [0.5, 1, \"smooth\"], [1, 0]")
    SHAPE("Flash", "[0, 0, \"out\"], [0.1, 1, \"outCubic\"], [1, 0]")
    SHAPE("In, hold and out", "[0, 0, \"out\"], [0.15, 1], [0.7, 1, \"smooth\"], [1, 0]")
    SHAPE("Pop", "[0, 0, \"out\"], [0.12, 1, \"smooth\"], [0.25, 0.75], [0.8, 0.75, \"in\"], [1, 0]")
    SHAPE("Twinkle", "[0, 0, \"smooth\"], [0.15, 1, \"smooth\"], [0.3, 0.3, \"smooth\"], [0.45, 0.9, \"smooth\"],"
                     "[0.6, 0.2, \"smooth\"], [0.75, 0.7, \"smooth\"], [1, 0]")
    SHAPE("Blink", "[0, 1, \"step\"], [0.2, 0, \"step\"], [0.4, 1, \"step\"], [0.6, 0, \"step\"], [0.8, 1]")
    GRADIENT("Fade out", STOP(0, "ffffff") "," STOP(1, "ffffff00")) ","
    GRADIENT("Fade in and out", STOP(0, "ffffff00") "," STOP(0.2, "ffffff") "," STOP(0.7, "ffffff") ","
                                STOP(1, "ffffff00")) ","
    GRADIENT("Fire", STOP(0, "fff6c8") "," STOP(0.25, "ffb238") "," STOP(0.6, "e8481c") "," STOP(1, "50100800")) ","
    GRADIENT("Embers", STOP(0, "ffd070") "," STOP(0.5, "ff5a14") "," STOP(1, "80100000")) ","
    GRADIENT("Smoke", STOP(0, "50505000") "," STOP(0.15, "606064b0") "," STOP(1, "a0a0a800")) ","
    GRADIENT("Dust", STOP(0, "c8aa8000") "," STOP(0.1, "c0a078a0") "," STOP(1, "9c886c00")) ","
    GRADIENT("Ice", STOP(0, "ffffff") "," STOP(0.4, "9ce4ff") "," STOP(1, "3c78ff00")) ","
    GRADIENT("Water", STOP(0, "e0f6ffe0") "," STOP(0.5, "50a8e8c0") "," STOP(1, "1c54a000")) ","
    GRADIENT("Poison", STOP(0, "e8ff80") "," STOP(0.5, "58c828") "," STOP(1, "28481c00")) ","
    GRADIENT("Arcane", STOP(0, "ffe0ff") "," STOP(0.4, "c060ff") "," STOP(1, "3820c000")) ","
    GRADIENT("Gold", STOP(0, "ffffff") "," STOP(0.3, "ffe070") "," STOP(1, "d0901800")) ","
    GRADIENT("Rainbow", STOP(0, "ff4040") "," STOP(0.2, "ffc030") "," STOP(0.4, "60e050") "," STOP(0.6, "30c8f0") ","
                        STOP(0.8, "7060ff") "," STOP(1, "ff50d0"))
    "]}";
// clang-format on

static bool read_own(swatches *self, mote_report *report) {
    bool exists = disk_stamp(self->file.text) != 0;
    mote_effect_release(self->own);
    self->own = exists ? mote_effect_load(self->file.text, NULL, report) : NULL;
    return self->own || !exists;
}

bool swatches_open(swatches *self, const char *file, mote_report *report) {
    *self = (swatches){path_format("%s", file),
                       mote_effect_load_memory(bundled, sizeof bundled - 1, NULL, NULL, report), NULL};
    return self->bundled && read_own(self, report);
}

void swatches_close(swatches *self) {
    mote_effect_release(self->bundled);
    mote_effect_release(self->own);
}

static int count_of(const mote_effect *set) {
    return set ? mote_effect_emitter_count(set) : 0;
}

bool swatches_get(const swatches *self, int index, swatch *found) {
    found->is_own = index >= count_of(self->bundled);
    const mote_effect *set = found->is_own ? self->own : self->bundled;
    int emitter = found->is_own ? index - count_of(self->bundled) : index;
    if (emitter >= count_of(set)) {
        return false;
    }
    bool is_color = !slot_is_default(set, (slot){emitter, MOTE_PROP_COLOR, 0});
    mote_value value = slot_value(set, (slot){emitter, is_color ? MOTE_PROP_COLOR : MOTE_PROP_SPEED_FACTOR, 0});
    found->name = slot_value(set, (slot){emitter, MOTE_PROP_NAME, 0}).text;
    draft_from_value(&found->value, &value, is_color);
    draft_change_form(&found->value, value.form == MOTE_FORM_CURVES ? MOTE_FORM_CURVES : MOTE_FORM_CURVE);
    return true;
}

// The number that is furthest from 0.
static float peak_of(const draft *value) {
    float peak = 0;
    for (int c = 0; c < draft_curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            float number = value->curves[c].keys[i].value[0];
            peak = fabsf(number) > fabsf(peak) ? number : peak;
        }
    }
    return peak;
}

// From one stretch of time to another, with a curve's numbers multiplied and held to the limits of `values`.
static void rescale(draft *value, const plot_axis *from, const plot_axis *to, double factor, const plot_axis *values) {
    for (int c = 0; c < draft_curve_count(value); c++) {
        for (mote_key *key = value->curves[c].keys; key < value->curves[c].keys + value->curves[c].count; key++) {
            key->time = to_four_digits(to->low + (double)axis_fraction(from, key->time) * (to->high - to->low));
            if (!value->is_color) {
                key->value[0] = fminf(fmaxf(to_four_digits(key->value[0] * factor), values->min), values->max);
            }
        }
    }
}

static const plot_axis unit_axis = {"", "", 1, -1, 1, 0, 1};

void swatch_apply(const swatch *self, draft *value, const plot_axis *keys, const plot_axis *values) {
    draft_change_form(value, MOTE_FORM_CURVES);
    float peak = peak_of(value);
    *value = self->value;
    rescale(value, &unit_axis, keys, peak != 0 ? peak : values->high, values);
}

bool swatches_keep(swatches *self, const draft *value, const plot_axis *keys, const char *name, mote_report *report) {
    if (!*self->file.text) {
        return cli_fail(report, MOTE_ERROR_FILE, "There is no folder to keep it in; check HOME or XDG_DATA_HOME");
    }
    if (!read_own(self, report)) {
        return false;
    }
    draft shape = *value;
    rescale(&shape, keys, &unit_axis, peak_of(value) != 0 ? 1.0 / peak_of(value) : 1, &unit_axis);
    mote_value kept = draft_to_value(&shape);
    mote_value title = {.size = sizeof title, .text = name};
    int emitter = self->own ? mote_effect_add_emitter(self->own, NULL, 0, report) : 0;
    self->own = self->own ? self->own : mote_effect_create(NULL);
    return emitter >= 0 && mote_effect_set(self->own, emitter, MOTE_PROP_NAME, 0, &title, report) &&
           mote_effect_set(self->own, emitter, value->is_color ? MOTE_PROP_COLOR : MOTE_PROP_SPEED_FACTOR, 0, &kept,
                           report) &&
           mote_effect_save(self->own, self->file.text, report);
}

static int find_alike(const mote_effect *set, const mote_effect *other, int emitter) {
    for (int i = 0; i < count_of(set); i++) {
        if (slot_equals(set, (slot){i, MOTE_PROP_COLOR, 0}, other, (slot){emitter, MOTE_PROP_COLOR, 0}) &&
            slot_equals(set, (slot){i, MOTE_PROP_SPEED_FACTOR, 0}, other, (slot){emitter, MOTE_PROP_SPEED_FACTOR, 0})) {
            return i;
        }
    }
    return -1;
}

bool swatches_remove(swatches *self, int index, mote_report *report) {
    mote_effect *shown = mote_effect_retain(self->own);
    bool is_read = read_own(self, report);
    int emitter = find_alike(self->own, shown, index - count_of(self->bundled));
    mote_effect_release(shown);
    if (emitter < 0) {
        return is_read;
    }
    if (count_of(self->own) == 1) {
        platform_remove(self->file.text);
        return read_own(self, report);
    }
    return mote_effect_remove_emitter(self->own, emitter, report) &&
           mote_effect_save(self->own, self->file.text, report);
}
