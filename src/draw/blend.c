#include "draw/blend.h"

// Whether a custom blend has its like among the two that every renderer with straight alpha offers.
static bool becomes_straight(const mote_emitter *emitter, bool straight_alpha) {
    return straight_alpha &&
           (emitter->blend_source == MOTE_FACTOR_ONE || emitter->blend_source == MOTE_FACTOR_SRC_ALPHA) &&
           (emitter->blend_destination == MOTE_FACTOR_ONE ||
            emitter->blend_destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
}

void mote_set_special_blend(mote_state *state, const mote_emitter *emitter, bool straight_alpha) {
    if (emitter->blend == MOTE_BLEND_MULTIPLY) {
        mote_set_blend(state, MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
    } else if (emitter->blend == MOTE_BLEND_SCREEN) {
        mote_set_blend(state, MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR, true);
    } else if (becomes_straight(emitter, straight_alpha)) {
        mote_set_blend(state, MOTE_FACTOR_SRC_ALPHA, emitter->blend_destination, false);
    } else {
        mote_set_blend(state, emitter->blend_source, emitter->blend_destination, emitter->premultiply_texture);
    }
}

void mote_set_special_paint(mote_paint *paint, const mote_emitter *emitter, const mote_color *tint,
                            bool straight_alpha) {
    if (emitter->blend != MOTE_BLEND_CUSTOM) {
        mote_set_normal_paint(paint, 0, tint, false);
        return;
    }
    bool straight = becomes_straight(emitter, straight_alpha), source_is_one = emitter->blend_source == MOTE_FACTOR_ONE;
    // Where SRC_ALPHA stands in for ONE, it does the premultiplying.
    bool premultiply = emitter->premultiply_color && !(straight && source_is_one);
    // Here alpha does not fade the colour, but a host that fades the instance expects it to.
    bool ignores_alpha = source_is_one && !emitter->premultiply_color;
    bool opaque = straight && ignores_alpha && emitter->blend_destination == MOTE_FACTOR_ONE;
    float color = premultiply || ignores_alpha ? 255 * tint->a : 255;
    mote_set_paint(paint, tint, color, opaque ? 255 : 255 * tint->a, premultiply);
    paint->tinted |= opaque;
    paint->least_alpha = opaque ? 1 : 0;
}
