// From blend settings to a batch's state, and the paint that gives the vertex colours to go with it.
#ifndef MOTE_DRAW_BLEND_H
#define MOTE_DRAW_BLEND_H

#include "effect/model.h"
#include "kernels/kernels.h"

// What two batches must share to be one, besides their page.
typedef struct mote_state {
    uint8_t layout, filter, source, destination;
    bool premultiplied;
    uint8_t unused[3]; // 0, so that states compare as one word
} mote_state;

static inline mote_state mote_state_of(int source, int destination, bool premultiplied) {
    return (mote_state){.source = (uint8_t)source, .destination = (uint8_t)destination, .premultiplied = premultiplied};
}

// With premultiplied colour, additive is alpha 0, so the two share one blend.
static inline mote_state mote_normal_state(float additive, bool straight_alpha) {
    if (straight_alpha) {
        return mote_state_of(MOTE_FACTOR_SRC_ALPHA,
                             additive >= 0.5f ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, false);
    }
    return mote_state_of(MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
}

static inline mote_paint mote_paint_of(const mote_color *tint, float color_scale, float alpha_scale, bool premultiply) {
    return (mote_paint){
        color_scale, alpha_scale, premultiply, tint->r + tint->g + tint->b != 3, {tint->r, tint->g, tint->b}, 0};
}

static inline mote_paint mote_normal_paint(float additive, const mote_color *tint, bool straight_alpha) {
    float alpha = 255 * tint->a;
    return straight_alpha ? mote_paint_of(tint, 255, alpha, false)
                          : mote_paint_of(tint, alpha, alpha * (1 - additive), true);
}

// For blends other than normal and additive.
mote_state mote_special_state(const mote_emitter *emitter, bool straight_alpha);
mote_paint mote_special_paint(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha);

static inline bool mote_has_special_blend(const mote_emitter *emitter) {
    return emitter->blend != MOTE_BLEND_NORMAL && emitter->blend != MOTE_BLEND_ADDITIVE;
}

static inline float mote_additive_of(const mote_emitter *emitter) {
    return emitter->blend == MOTE_BLEND_ADDITIVE ? 1 : emitter->additive;
}

// All but its layout.
static inline mote_state mote_emitter_state(const mote_emitter *emitter, bool straight_alpha) {
    mote_state state = mote_has_special_blend(emitter) ? mote_special_state(emitter, straight_alpha)
                                                       : mote_normal_state(mote_additive_of(emitter), straight_alpha);
    state.filter = (uint8_t)emitter->texture.filter;
    return state;
}

static inline mote_paint mote_emitter_paint(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha) {
    return mote_has_special_blend(emitter) ? mote_special_paint(emitter, tint, straight_alpha)
                                           : mote_normal_paint(mote_additive_of(emitter), tint, straight_alpha);
}

#endif
