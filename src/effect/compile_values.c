// Numbers and colours, as the kernels sample them.
#include "effect/compile_parts.h"

static inline mote_random_range range_of(uint32_t multiplier, float min, float max) {
    return (mote_random_range){multiplier, min * 0.5f + max * 0.5f, (max - min) * 0x1p-32f};
}

void mote_bake_value(mote_baked_value *baked, const mote_scalar *value, float floor, uint32_t start_multiplier,
                     uint32_t end_multiplier) {
    bool ramps = value->form == MOTE_FORM_RAMP;
    bool random = value->min != value->max || (ramps && value->end_min != value->end_max);
    baked->floor = floor;
    baked->start = range_of(start_multiplier, value->min, value->max);
    baked->end = ramps ? range_of(end_multiplier, value->end_min, value->end_max) : baked->start;
    if (!random) {
        baked->start.middle = MOTE_MAX(value->min, floor);
        baked->end.middle = MOTE_MAX(ramps ? value->end_min : value->min, floor);
    }
    baked->floored = random && (MOTE_MIN(value->min, value->max) < floor ||
                                (ramps && MOTE_MIN(value->end_min, value->end_max) < floor));
    baked->fixed_end = baked->end.scale == 0;
    baked->eased = ramps && value->ease != MOTE_EASE_LINEAR;
    baked->ease = mote_ease_terms_of(ramps ? value->ease : MOTE_EASE_LINEAR);
    baked->kind = (uint8_t)((ramps ? MOTE_BAKED_RAMP : MOTE_BAKED_CONSTANT) + random);
}

// Whether a gradient is no more than a ramp, which costs less.
static bool is_ramp(const mote_color_value *value) {
    const mote_key *keys = value->low.keys;
    return value->form == MOTE_FORM_CURVE && value->low.count == 2 && keys[0].time == 0 && keys[1].time == 1 &&
           keys[0].ease != MOTE_EASE_STEP;
}

void mote_compile_color(mote_baked_color *baked, const mote_emitter *emitter, const mote_color_value *value,
                        mote_property property, bool overshoots) {
    mote_color_value ramp = {.form = MOTE_FORM_RAMP};
    if (is_ramp(value)) {
        const mote_key *keys = value->low.keys;
        for (int n = 0; n < 4; n++) {
            ramp.start.min[n] = ramp.start.max[n] = keys[0].value[n];
            ramp.end.min[n] = ramp.end.max[n] = keys[1].value[n];
        }
        ramp.ease = keys[0].ease;
        value = &ramp;
    }
    bool ramps = value->form == MOTE_FORM_RAMP, random = false;
    *baked = (mote_baked_color){.eased = ramps && value->ease != MOTE_EASE_LINEAR,
                                .overshoots = overshoots,
                                .multiplier = mote_multiplier(property, 0),
                                .ease = mote_ease_terms_of(value->ease)};
    if (value->form > MOTE_FORM_RAMP) {
        baked->splines = mote_curves_find(emitter->curves, property);
        baked->kind = value->form == MOTE_FORM_PALETTE  ? MOTE_BAKED_PALETTE
                      : value->form == MOTE_FORM_CURVES ? MOTE_BAKED_CURVES
                                                        : MOTE_BAKED_CURVE;
        return;
    }
    for (int n = 0; n < 4; n++) {
        baked->start[n] = range_of(mote_color_multiplier(property, n), value->start.min[n], value->start.max[n]);
        baked->end[n] = range_of(mote_color_multiplier(property, n), value->end.min[n], value->end.max[n]);
        random |= baked->start[n].scale != 0 || (ramps && baked->end[n].scale != 0);
    }
    for (int n = overshoots ? 3 : 0; !random && n < 4; n++) {
        baked->start[n].middle = mote_clamp(baked->start[n].middle, 0, 1);
        baked->end[n].middle = mote_clamp(baked->end[n].middle, 0, 1);
    }
    baked->kind = (uint8_t)((ramps ? MOTE_BAKED_RAMP : MOTE_BAKED_CONSTANT) + random);
}
