// A number or colour property as something to edit: it owns its keys, and can change form.
#ifndef MOTE_EDITOR_VALUE_H
#define MOTE_EDITOR_VALUE_H

#include "mote/property.h"

enum {
    CURVE_MAX_KEYS = 256
};

typedef struct curve {
    mote_key keys[CURVE_MAX_KEYS];
    int count;
} curve;

typedef struct draft {
    mote_form form;
    mote_ease ease;
    mote_range start, end; // a constant is start.min
    curve curves[2];
    bool has_floor;
    float floor;
    bool is_color;
} draft;

void draft_from_value(draft *self, const mote_value *value, bool is_color);
// The value points into the draft.
mote_value draft_to_value(const draft *self);
// Keeps as much of the value as the new form can express.
void draft_change_form(draft *self, mote_form form);

// Multiplies a number in any form, and holds it to the limits.
void draft_scale(draft *self, double factor, double min, double max);
// So that files keep short numbers.
float to_four_digits(double number);

// 1, or 2 for two curves or gradients.
static inline int draft_curve_count(const draft *self) {
    return self->form == MOTE_FORM_CURVES ? 2 : 1;
}

// Keys may lie at any time: their axis knows the limits.
void curve_sample(const curve *self, float time, float value[4]);
// Adds a key that lies on the curve, and returns its place; -1 if the curve is full.
int curve_insert(curve *self, float time);
// The last key stays.
void curve_remove(curve *self, int key);
// Moves a key in time, past its neighbours if need be, and returns its new place.
int curve_move(curve *self, int key, float time);

#endif
