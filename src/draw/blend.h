// From an emitter's blend settings to a batch's state and the vertex colours that go with it.
#ifndef MOTE_DRAW_BLEND_H
#define MOTE_DRAW_BLEND_H

#include "kernels/kernels.h"

// What two batches must share to be one.
typedef struct mote_state {
    mote_page *page;
    uint8_t layout, filter, source, destination;
    bool premultiplied;
} mote_state;

// These set the state's blend, and the paint.
void mote_blend_emitter(const mote_emitter *emitter, const mote_color *tint, bool straight_alpha, mote_state *state,
                        mote_paint *paint);
void mote_blend_normal(float additive, const mote_color *tint, bool straight_alpha, mote_state *state,
                       mote_paint *paint);

// One colour as the kernels would pack it.
void mote_paint_color(const mote_paint *paint, mote_color color, uint8_t bytes[4]);

#endif
