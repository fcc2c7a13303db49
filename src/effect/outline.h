// An outline is a shape cut into pieces that are each easy to sample evenly. Points, lines, filled boxes and round
// shapes have formulas instead, and no outline.
#ifndef MOTE_EFFECT_OUTLINE_H
#define MOTE_EFFECT_OUTLINE_H

#include "effect/model.h"

struct mote_outline {
    mote_refs refs;
    mote_allocator allocator;
    bool segments;
    bool in_turn; // see mote_shape_mesh
    mote_piece *pieces;
    uint32_t *colors;
    size_t count, capacity;
    mote_bounds bounds;
    float *thresholds;                  // running sums of area or length, ending at 1; NULL if there is none
    size_t pixels_read, polygon_points; // what it cost to make
};

// An empty one is kept all the same, so that it too is made only once.
static inline bool mote_outline_is_empty(const mote_outline *outline) {
    return !outline || !outline->thresholds;
}

// Whether the shape is cut from the first frame of the emitter's own texture.
static inline bool mote_shape_uses_texture(const mote_shape *shape) {
    return shape->type == MOTE_SHAPE_PIXELS && !shape->atlas;
}

// Sets `outline` to NULL if the shape needs none.
bool mote_outline_create(const mote_emitter *emitter, const mote_frame_set *frame_set, mote_outline **outline,
                         mote_report *report);
// These accept NULL.
mote_outline *mote_outline_retain(mote_outline *outline);
void mote_outline_release(mote_outline *outline);

#endif
