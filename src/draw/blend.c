#include "draw/blend.h"

static void set_blend(mote_state *state, int source, int destination, bool premultiplied) {
    state->source = (uint8_t)source;
    state->destination = (uint8_t)destination;
    state->premultiplied = premultiplied;
}

// With premultiplied colour, additive is alpha 0, so the two share one blend.
void mote_blend_normal(float additive, const mote_color *tint, bool straight_alpha, mote_state *state,
                       mote_paint *paint) {
    if (straight_alpha) {
        set_blend(state, MOTE_FACTOR_SRC_ALPHA, additive >= 0.5f ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
                  false);
    } else {
        set_blend(state, MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
    }
    *paint = (mote_paint){.tint = *tint, .premultiply = !straight_alpha, .coverage = straight_alpha ? 1 : 1 - additive};
}

static void blend_custom(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha, mote_state *state,
                         mote_paint *paint) {
    int source = emitter->blend_source, destination = emitter->blend_destination;
    bool adds = destination == MOTE_FACTOR_ONE;
    // Here alpha does not fade the colour, but a host that fades the instance expects it to.
    bool ignores_alpha = source == MOTE_FACTOR_ONE && !emitter->premultiply_color;
    float fade = ignores_alpha ? tint->a : 1;
    *paint = (mote_paint){.tint = {tint->r * fade, tint->g * fade, tint->b * fade, tint->a}, .coverage = 1};
    if (straight_alpha && (source == MOTE_FACTOR_ONE || source == MOTE_FACTOR_SRC_ALPHA) &&
        (adds || destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA)) {
        set_blend(state, MOTE_FACTOR_SRC_ALPHA, destination, false);
        paint->opaque = ignores_alpha && adds;
    } else {
        set_blend(state, source, destination, emitter->premultiply_texture);
        paint->premultiply = emitter->premultiply_color;
    }
}

void mote_blend_emitter(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha, mote_state *state,
                        mote_paint *paint) {
    switch (emitter->blend) {
    case MOTE_BLEND_CUSTOM:
        blend_custom(emitter, tint, straight_alpha, state, paint);
        break;
    case MOTE_BLEND_MULTIPLY:
        mote_blend_normal(0, tint, false, state, paint);
        state->source = MOTE_FACTOR_DST_COLOR;
        break;
    case MOTE_BLEND_SCREEN:
        mote_blend_normal(0, tint, false, state, paint);
        state->destination = MOTE_FACTOR_ONE_MINUS_SRC_COLOR;
        break;
    default:
        mote_blend_normal(emitter->blend == MOTE_BLEND_ADDITIVE ? 1 : emitter->additive, tint, straight_alpha, state,
                          paint);
    }
}

void mote_paint_color(const mote_paint *paint, mote_color color, uint8_t bytes[4]) {
    float alpha = color.a * paint->tint.a, share = paint->premultiply ? alpha : 1;
    const float channels[4] = {color.r * paint->tint.r * share, color.g * paint->tint.g * share,
                               color.b * paint->tint.b * share, paint->opaque ? 1 : alpha * paint->coverage};
    for (int n = 0; n < 4; n++) {
        bytes[n] = (uint8_t)(mote_clamp(channels[n], 0, 1) * 255 + 0.5f);
    }
}
