// The first steps of a draw, which every renderer takes.
#ifndef MOTE_BACKENDS_FRAME_H
#define MOTE_BACKENDS_FRAME_H

#include "mote/draw.h"

typedef struct mote_draw_frame {
    mote_world *world;
    mote_draw_options options;
    mote_transform view;
    mote_draw_list list;
} mote_draw_frame;

// Copies the host's options, less those about the form of vertices and indices. With no view, the origin is at the
// centre of a viewport of this size. The frame must not move afterwards.
bool mote_frame_begin(mote_draw_frame *frame, mote_world *world, const mote_draw_options *options, int width,
                      int height, mote_report *report);
// Makes the list, by the frame's options as they now are.
bool mote_frame_prepare(mote_draw_frame *frame, mote_report *report);

// Whether a batch hides what is behind it, and so adds to the target's alpha. One that only adds light leaves that
// alone. Either way an opaque target stays opaque.
static inline bool mote_batch_covers(const mote_batch *batch) {
    return batch->destination != MOTE_FACTOR_ONE && batch->destination != MOTE_FACTOR_ONE_MINUS_SRC_COLOR;
}

#endif
