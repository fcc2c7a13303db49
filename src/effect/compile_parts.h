// The parts of compiling an emitter.
#ifndef MOTE_EFFECT_COMPILE_PARTS_H
#define MOTE_EFFECT_COMPILE_PARTS_H

#include "base/random.h"
#include "effect/curves.h"
#include "effect/traits.h"

// Whether a property of `emitter` may be anything but its usual number.
#define IS_SET(field, property, usual) mote_departs_from(emitter, MOTE_PROP_##property, &emitter->field, usual)

void mote_bake_value(mote_baked_value *baked, const mote_scalar *value, float floor, uint32_t start_multiplier,
                     uint32_t end_multiplier);

// Inline, so that the multipliers are constants.
static inline void mote_compile_value(mote_baked_value *baked, const mote_emitter *emitter, const mote_scalar *value,
                                      mote_property property) {
    mote_bake_value(baked, value, mote_floor_of(value, property), mote_multiplier(property, 0),
                    mote_multiplier(property, 4));
    baked->splines = value->low.count > 0 ? mote_curves_find(emitter->curves, property) : NULL;
    if (baked->splines) {
        baked->kind = value->form == MOTE_FORM_RAMP     ? MOTE_BAKED_CURVED_RAMP
                      : value->form == MOTE_FORM_CURVES ? MOTE_BAKED_CURVES
                                                        : MOTE_BAKED_CURVE;
    }
}

void mote_compile_color(mote_baked_color *baked, const mote_emitter *emitter, const mote_color_value *value,
                        mote_property property, bool overshoots);

void mote_compile_ribbon(mote_ribbon_program *ribbon, const mote_emitter *emitter);
void mote_compile_form(mote_form_program *form, const mote_emitter *emitter);

void mote_compile_material(mote_material_program *program, const mote_emitter *emitter);

#endif
