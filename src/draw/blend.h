// From blend settings to a batch's state, and the paint that gives the vertex colours to go with it.
#ifndef MOTE_DRAW_BLEND_H
#define MOTE_DRAW_BLEND_H

#include "effect/model.h"
#include "kernels/kernels.h"

#include <string.h>

// What two batches must share to be one, besides their page.
typedef struct mote_state {
    uint8_t layout, filter, source, destination;
    bool premultiplied;
    // These two are 0 unless materials.c sets them.
    uint8_t group;   // not 0 if its quads have material records; neighbours that cannot share a draw call differ
    uint16_t shader; // the number of the list's first material that names the same one
} mote_state;

// These fill their results in place: copying a struct that was just written field by field stalls the processor.
static inline void mote_set_blend(mote_state *state, int source, int destination, bool premultiplied) {
    state->source = (uint8_t)source;
    state->destination = (uint8_t)destination;
    state->premultiplied = premultiplied;
    state->group = 0;
    state->shader = 0;
}

// With premultiplied colour, additive is alpha 0, so the two share one blend.
static inline void mote_set_normal_blend(mote_state *state, float additive, bool straight_alpha) {
    if (straight_alpha) {
        mote_set_blend(state, MOTE_FACTOR_SRC_ALPHA,
                       additive >= 0.5f ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, false);
    } else {
        mote_set_blend(state, MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true);
    }
}

static inline void mote_set_paint(mote_paint *paint, const mote_color *tint, float color_scale, float alpha_scale,
                                  bool premultiply) {
    paint->color_scale = color_scale;
    paint->alpha_scale = alpha_scale;
    paint->premultiply = premultiply;
    paint->tinted = tint->r + tint->g + tint->b != 3;
    memcpy(paint->tint, tint, sizeof paint->tint);
    paint->least_alpha = 0;
}

static inline void mote_set_normal_paint(mote_paint *paint, float additive, const mote_color *tint,
                                         bool straight_alpha) {
    float alpha = 255 * tint->a;
    mote_set_paint(paint, tint, straight_alpha ? 255 : alpha, straight_alpha ? alpha : alpha * (1 - additive),
                   !straight_alpha);
}

// For blends other than normal and additive.
void mote_set_special_blend(mote_state *state, const mote_emitter *emitter, bool straight_alpha);
void mote_set_special_paint(mote_paint *paint, const mote_emitter *emitter, const mote_color *tint,
                            bool straight_alpha);

static inline bool mote_has_special_blend(const mote_emitter *emitter) {
    return emitter->blend != MOTE_BLEND_NORMAL && emitter->blend != MOTE_BLEND_ADDITIVE;
}

static inline float mote_additive_of(const mote_emitter *emitter) {
    return emitter->blend == MOTE_BLEND_ADDITIVE ? 1 : emitter->additive;
}

static inline void mote_set_emitter_blend(mote_state *state, const mote_emitter *emitter, bool straight_alpha) {
    if (mote_has_special_blend(emitter)) {
        mote_set_special_blend(state, emitter, straight_alpha);
    } else {
        mote_set_normal_blend(state, mote_additive_of(emitter), straight_alpha);
    }
}

static inline void mote_set_emitter_paint(mote_paint *paint, const mote_emitter *emitter, const mote_color *tint,
                                          bool straight_alpha) {
    if (mote_has_special_blend(emitter)) {
        mote_set_special_paint(paint, emitter, tint, straight_alpha);
    } else {
        mote_set_normal_paint(paint, mote_additive_of(emitter), tint, straight_alpha);
    }
}

#endif
