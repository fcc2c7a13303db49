// An outline is a shape cut into pieces that are each easy to sample evenly. Points, lines, filled boxes and round
// shapes have formulas instead, and no outline.
#ifndef MOTE_EFFECT_OUTLINE_H
#define MOTE_EFFECT_OUTLINE_H

#include "base/maths.h"
#include "effect/model.h"

// Either a band: a triangle, trapezium or rectangle between the parallel edges `across`, at `start`, and `far_across`,
// at `start + along`. Or a segment from `start` to `start + along`, whose `across` is its outward normal.
typedef struct mote_piece {
    mote_vec start, along, across, far_across;
} mote_piece;

struct mote_outline {
    mote_refs refs;
    mote_allocator allocator;
    bool segments;
    mote_piece *pieces;
    size_t count, capacity;
    float *thresholds; // running sums of area or length, ending at 1
};

// Sets `outline` to NULL if the shape needs none or is empty.
bool mote_outline_create(const mote_emitter *emitter, const mote_frame_set *frame_set, mote_outline **outline,
                         mote_report *report);
// Accepts NULL.
void mote_outline_release(mote_outline *outline);

// Three numbers in [0, 1) give a point, and the direction that is outward there.
mote_vec mote_outline_sample(const mote_outline *outline, const float units[3], mote_vec *outward);

#endif
