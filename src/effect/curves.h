// An emitter's curves, gradients and palettes, baked to tables of segments. They are shared and never change.
#ifndef MOTE_EFFECT_CURVES_H
#define MOTE_EFFECT_CURVES_H

#include "effect/model.h"

// Sets `curves` to NULL if the emitter has none. False if memory ran out.
bool mote_curves_create(const mote_emitter *emitter, mote_curves **curves);
// Both accept NULL.
void mote_curves_retain(mote_curves *curves);
void mote_curves_release(mote_curves *curves);

// The splines of a property of the emitter whose form is a curve, two curves or a palette.
const mote_spline *mote_curves_find(const mote_curves *curves, mote_property property);

// Bakes one curve or gradient into `room`, which has mote_spline_floats.
size_t mote_spline_floats(const mote_curve *curve, bool is_color);
mote_spline mote_spline_bake(const mote_curve *curve, bool is_color, float *room);

mote_ease_terms mote_ease_terms_of(mote_ease ease);

#endif
