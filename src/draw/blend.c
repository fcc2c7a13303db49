#include "draw/blend.h"

static void set_blend(mote_state *state, int source, int destination, bool premultiplied) {
    state->source = (uint8_t)source;
    state->destination = (uint8_t)destination;
    state->premultiplied = premultiplied;
}

// With premultiplied colour, additive is alpha 0, so the two share one blend.
mote_paint mote_blend_normal(float additive, mote_color tint, bool straight_alpha, mote_state *state) {
    if (straight_alpha) {
        set_blend(state, MOTE_FACTOR_SRC_ALPHA, additive >= 0.5f ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
                  false);
        return (mote_paint){.tint = tint, .coverage = 1};
    }
    set_blend(state, MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
    return (mote_paint){.tint = tint, .premultiply = true, .coverage = 1 - additive};
}

static mote_paint blend_custom(const mote_emitter *emitter, mote_color tint, bool straight_alpha, mote_state *state) {
    int source = emitter->blend_source, destination = emitter->blend_destination;
    bool adds = destination == MOTE_FACTOR_ONE;
    // Here alpha does not fade the colour, but a host that fades the instance expects it to.
    bool ignores_alpha = source == MOTE_FACTOR_ONE && !emitter->premultiply_color;
    if (ignores_alpha) {
        tint = (mote_color){tint.r * tint.a, tint.g * tint.a, tint.b * tint.a, tint.a};
    }
    if (straight_alpha && (source == MOTE_FACTOR_ONE || source == MOTE_FACTOR_SRC_ALPHA) &&
        (adds || destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA)) {
        set_blend(state, MOTE_FACTOR_SRC_ALPHA, destination, false);
        return (mote_paint){.tint = tint, .opaque = ignores_alpha && adds, .coverage = 1};
    }
    set_blend(state, source, destination, emitter->premultiply_texture);
    return (mote_paint){.tint = tint, .premultiply = emitter->premultiply_color, .coverage = 1};
}

mote_paint mote_blend_emitter(const mote_emitter *emitter, mote_color tint, bool straight_alpha, mote_state *state) {
    switch (emitter->blend) {
    case MOTE_BLEND_CUSTOM:
        return blend_custom(emitter, tint, straight_alpha, state);
    case MOTE_BLEND_MULTIPLY:
        set_blend(state, MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
        break;
    case MOTE_BLEND_SCREEN:
        set_blend(state, MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR, true);
        break;
    default:
        return mote_blend_normal(emitter->blend == MOTE_BLEND_ADDITIVE ? 1 : emitter->additive, tint, straight_alpha,
                                 state);
    }
    return (mote_paint){.tint = tint, .premultiply = true, .coverage = 1};
}

void mote_paint_color(const mote_paint *paint, mote_color color, uint8_t bytes[4]) {
    float alpha = color.a * paint->tint.a, share = paint->premultiply ? alpha : 1;
    const float channels[4] = {color.r * paint->tint.r * share, color.g * paint->tint.g * share,
                               color.b * paint->tint.b * share, paint->opaque ? 1 : alpha * paint->coverage};
    for (int n = 0; n < 4; n++) {
        bytes[n] = (uint8_t)(mote_clamp(channels[n], 0, 1) * 255 + 0.5f);
    }
}
