#include "draw/blend.h"

// Whether a custom blend has its like among the two that every renderer with straight alpha offers.
static bool becomes_straight(const mote_emitter *emitter, bool straight_alpha) {
    return straight_alpha &&
           (emitter->blend_source == MOTE_FACTOR_ONE || emitter->blend_source == MOTE_FACTOR_SRC_ALPHA) &&
           (emitter->blend_destination == MOTE_FACTOR_ONE ||
            emitter->blend_destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
}

mote_state mote_special_state(const mote_emitter *emitter, bool straight_alpha) {
    if (emitter->blend == MOTE_BLEND_MULTIPLY) {
        return mote_state_of(MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
    }
    if (emitter->blend == MOTE_BLEND_SCREEN) {
        return mote_state_of(MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR, true);
    }
    return becomes_straight(emitter, straight_alpha)
               ? mote_state_of(MOTE_FACTOR_SRC_ALPHA, emitter->blend_destination, false)
               : mote_state_of(emitter->blend_source, emitter->blend_destination, emitter->premultiply_texture);
}

mote_paint mote_special_paint(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha) {
    if (emitter->blend != MOTE_BLEND_CUSTOM) {
        return mote_normal_paint(0, tint, false);
    }
    bool straight = becomes_straight(emitter, straight_alpha), source_is_one = emitter->blend_source == MOTE_FACTOR_ONE;
    // Where SRC_ALPHA stands in for ONE, it does the premultiplying.
    bool premultiply = emitter->premultiply_color && !(straight && source_is_one);
    // Here alpha does not fade the colour, but a host that fades the instance expects it to.
    bool ignores_alpha = source_is_one && !emitter->premultiply_color;
    bool opaque = straight && ignores_alpha && emitter->blend_destination == MOTE_FACTOR_ONE;
    float color = premultiply || ignores_alpha ? 255 * tint->a : 255;
    mote_paint paint = mote_paint_of(tint, color, opaque ? 255 : 255 * tint->a, premultiply);
    paint.tinted |= opaque;
    paint.least_alpha = opaque ? 1 : 0;
    return paint;
}
