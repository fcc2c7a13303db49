#include "editor/model/value.h"

#include <math.h>
#include <string.h>

static void copy_keys(curve *to, const mote_key *keys, int count) {
    to->count = count < CURVE_MAX_KEYS ? count : CURVE_MAX_KEYS;
    for (int i = 0; i < to->count; i++) {
        to->keys[i] = keys[i];
    }
}

void draft_from_value(draft *self, const mote_value *value, bool is_color) {
    self->form = value->form;
    self->ease = value->ease;
    self->start = value->start;
    self->end = value->end;
    self->has_floor = value->has_floor;
    self->floor = value->floor;
    self->is_color = is_color;
    if (value->form == MOTE_FORM_CONSTANT && !is_color) {
        self->start.min[0] = (float)value->number;
    }
    copy_keys(&self->curves[0], value->keys, value->key_count);
    copy_keys(&self->curves[1], value->high_keys, value->high_key_count);
}

mote_value draft_to_value(const draft *self) {
    return (mote_value){
        .size = sizeof(mote_value),
        .number = self->start.min[0],
        .form = self->form,
        .ease = self->ease,
        .start = self->start,
        .end = self->end,
        .keys = self->curves[0].keys,
        .high_keys = self->curves[1].keys,
        .key_count = self->curves[0].count,
        .high_key_count = self->curves[1].count,
        .has_floor = self->has_floor,
        .floor = self->floor,
    };
}

static float eased(mote_ease ease, float f) {
    switch (ease) {
    case MOTE_EASE_STEP:
        return 0;
    case MOTE_EASE_IN:
        return f * f;
    case MOTE_EASE_OUT:
        return f * (2 - f);
    case MOTE_EASE_SMOOTH:
        return f * f * (3 - 2 * f);
    case MOTE_EASE_IN_CUBIC:
        return f * f * f;
    case MOTE_EASE_OUT_CUBIC:
        return 1 - (1 - f) * (1 - f) * (1 - f);
    default:
        return f;
    }
}

static int first_key_after(const curve *self, float time) {
    int key = 0;
    while (key < self->count && self->keys[key].time <= time) {
        key++;
    }
    return key;
}

static void mix(const float from[4], const float to[4], float fraction, float result[4]) {
    for (int c = 0; c < 4; c++) {
        result[c] = from[c] + (to[c] - from[c]) * fraction;
    }
}

void curve_sample(const curve *self, float time, float value[4]) {
    int next = first_key_after(self, time);
    const mote_key *from = &self->keys[next > 0 ? next - 1 : 0];
    const mote_key *to = next < self->count ? &self->keys[next] : from;
    float fraction = to == from ? 0 : eased(from->ease, (time - from->time) / (to->time - from->time));
    mix(from->value, to->value, fraction, value);
}

int curve_insert(curve *self, float time) {
    if (self->count == CURVE_MAX_KEYS) {
        return -1;
    }
    mote_key key = {.time = time};
    curve_sample(self, key.time, key.value);
    int place = first_key_after(self, key.time);
    key.ease = place > 0 ? self->keys[place - 1].ease : MOTE_EASE_LINEAR;
    memmove(&self->keys[place + 1], &self->keys[place], (size_t)(self->count - place) * sizeof key);
    self->keys[place] = key;
    self->count++;
    return place;
}

void curve_remove(curve *self, int key) {
    if (self->count > 1) {
        self->count--;
        memmove(&self->keys[key], &self->keys[key + 1], (size_t)(self->count - key) * sizeof(mote_key));
    }
}

int curve_move(curve *self, int key, float time) {
    mote_key moved = self->keys[key];
    moved.time = time;
    for (; key > 0 && self->keys[key - 1].time > moved.time; key--) {
        self->keys[key] = self->keys[key - 1];
    }
    for (; key + 1 < self->count && self->keys[key + 1].time < moved.time; key++) {
        self->keys[key] = self->keys[key + 1];
    }
    self->keys[key] = moved;
    return key;
}

static void set_line(curve *line, const float start[4], const float end[4], mote_ease ease) {
    line->count = 2;
    line->keys[0] = (mote_key){0, {start[0], start[1], start[2], start[3]}, ease};
    line->keys[1] = (mote_key){1, {end[0], end[1], end[2], end[3]}, MOTE_EASE_LINEAR};
}

static void stretch_ease(curve *line, float start, float end) {
    for (int i = 0; i < line->count; i++) {
        line->keys[i].value[0] = start + (end - start) * line->keys[i].value[0];
    }
}

// Two curves can say what any other form does, so every change of form goes through them.
static void widen_to_curves(draft *self) {
    curve *low = &self->curves[0];
    curve *high = &self->curves[1];
    if (self->form == MOTE_FORM_CONSTANT) {
        memcpy(self->start.max, self->start.min, sizeof self->start.max);
    }
    if (self->form == MOTE_FORM_CONSTANT || self->form == MOTE_FORM_RANGE) {
        self->end = self->start;
        self->ease = MOTE_EASE_LINEAR;
    }
    if (self->form == MOTE_FORM_RAMP && self->ease == MOTE_EASE_CURVE) {
        *high = *low;
        stretch_ease(low, self->start.min[0], self->end.min[0]);
        stretch_ease(high, self->start.max[0], self->end.max[0]);
        return;
    }
    if (self->form <= MOTE_FORM_RAMP) {
        set_line(low, self->start.min, self->end.min, self->ease);
        set_line(high, self->start.max, self->end.max, self->ease);
        return;
    }
    for (int i = 0; self->form == MOTE_FORM_PALETTE && i < low->count; i++) {
        low->keys[i].time = (float)i / fmaxf((float)low->count - 1, 1);
    }
    if (self->form != MOTE_FORM_CURVES) {
        *high = *low;
    }
}

// Ranges of colours may overshoot, and keys may not.
static void clamp_colors(curve *self) {
    for (int i = 0; i < self->count; i++) {
        for (int c = 0; c < 4; c++) {
            self->keys[i].value[c] = fminf(fmaxf(self->keys[i].value[c], 0), 1);
        }
    }
}

// The moment to keep when only one fits: the start, unless a fade-in makes that nothing.
static float representative_time(const draft *self) {
    const curve *high = &self->curves[1];
    int channel = self->is_color ? 3 : 0;
    int best = 0;
    for (int i = 1; high->keys[0].value[channel] == 0 && i < high->count; i++) {
        best = fabsf(high->keys[i].value[channel]) > fabsf(high->keys[best].value[channel]) ? i : best;
    }
    return high->keys[best].time;
}

static mote_range range_at(const draft *self, float time) {
    mote_range range;
    curve_sample(&self->curves[0], time, range.min);
    curve_sample(&self->curves[1], time, range.max);
    return range;
}

void draft_change_form(draft *self, mote_form form) {
    if (form == self->form) {
        return;
    }
    widen_to_curves(self);
    curve *low = &self->curves[0];
    self->start = range_at(self, representative_time(self));
    self->end = range_at(self, 1);
    self->ease = low->keys[0].ease;
    if (form == MOTE_FORM_CONSTANT) {
        mix(self->start.min, self->start.max, 0.5f, self->start.min);
    }
    for (int i = 0; form == MOTE_FORM_CURVE && self->form != MOTE_FORM_PALETTE && i < low->count; i++) {
        float high[4];
        curve_sample(&self->curves[1], low->keys[i].time, high);
        mix(low->keys[i].value, high, 0.5f, low->keys[i].value);
    }
    if (self->is_color) {
        clamp_colors(&self->curves[0]);
        clamp_colors(&self->curves[1]);
    }
    self->form = form;
}

float to_four_digits(double number) {
    double power = number == 0 ? 1 : pow(10, 3 - floor(log10(fabs(number))));
    return (float)(round(number * power) / power + 0.0);
}

static void scale_range(mote_range *range, double factor, double min, double max) {
    range->min[0] = (float)fmin(fmax(to_four_digits(range->min[0] * factor), min), max);
    range->max[0] = (float)fmin(fmax(to_four_digits(range->max[0] * factor), min), max);
}

void draft_scale(draft *self, double factor, double min, double max) {
    scale_range(&self->start, factor, min, max);
    scale_range(&self->end, factor, min, max);
    // The keys of a ramp are its ease.
    for (curve *line = self->curves; self->form > MOTE_FORM_RAMP && line < self->curves + 2; line++) {
        for (mote_key *key = line->keys; key < line->keys + line->count; key++) {
            key->value[0] = (float)fmin(fmax(to_four_digits(key->value[0] * factor), min), max);
        }
    }
}
