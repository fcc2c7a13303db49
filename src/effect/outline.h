// An outline is a shape cut into pieces that are each easy to sample evenly. Points, lines, filled boxes and round
// shapes have formulas instead, and no outline.
#ifndef MOTE_EFFECT_OUTLINE_H
#define MOTE_EFFECT_OUTLINE_H

#include "effect/model.h"

struct mote_outline {
    mote_refs refs;
    mote_allocator allocator;
    bool segments;
    mote_piece *pieces;
    size_t count, capacity;
    mote_bounds bounds;
    float *thresholds; // running sums of area or length, ending at 1
};

// Sets `outline` to NULL if the shape needs none or is empty.
bool mote_outline_create(const mote_emitter *emitter, const mote_frame_set *frame_set, mote_outline **outline,
                         mote_report *report);
// Accepts NULL.
void mote_outline_release(mote_outline *outline);

#endif
