// A frame set is an emitter's texture settings made ready to draw: its frames, and the choices among them that a
// particle can be given at birth.
#ifndef MOTE_EFFECT_FRAME_SET_H
#define MOTE_EFFECT_FRAME_SET_H

#include "atlas/atlas.h"
#include "effect/model.h"
#include "kernels/frames.h"

struct mote_frame_set {
    mote_page *page; // that every frame is on, or NULL
    mote_frame_tables tables;
    mote_refs refs;
    mote_allocator allocator;
    mote_atlas *atlas;
    float radius; // from any pivot to the farthest corner, at size 1
    float untrimmed_radius;
    float least_extent, most_extent, most_aspect; // of any frame
    size_t pattern_tests;                         // names that its patterns were tried on

    // What the tables borrow.
    mote_sprite_frame *frames;
    int frame_count;
    mote_flipbook *flipbooks; // or NULL
    float *thresholds, *banks;
};

mote_frame_set *mote_frame_set_create(const mote_emitter *emitter, mote_report *report);
// Derives the rest of one whose atlas, frames, flipbooks and count of choices are set. False if memory ran out.
bool mote_frame_set_finish(mote_frame_set *frame_set);
mote_frame_set *mote_frame_set_retain(mote_frame_set *frame_set);
// Accepts NULL.
void mote_frame_set_release(mote_frame_set *frame_set);

// Whether a particle of one would look the same in the other.
bool mote_frame_set_same(const mote_frame_set *a, const mote_frame_set *b);

// Refuses a count of names tried against patterns that is past an effect's limit.
bool mote_check_pattern_tests(size_t tests, mote_report *report);

// The first choice that starts with this frame of the atlas, or -1.
int mote_frame_set_find(const mote_frame_set *frame_set, int frame);

// Where a frame's stored pixels lie in its untrimmed picture, as fractions from the top left.
static inline mote_bounds mote_trim_of(const mote_sprite_frame *frame) {
    return (mote_bounds){(float)(frame->trim[0] & 0xFFFF) / 65535, (float)(frame->trim[0] >> 16) / 65535,
                         (float)(frame->trim[1] & 0xFFFF) / 65535, (float)(frame->trim[1] >> 16) / 65535};
}

// The untrimmed picture's width over its height.
float mote_aspect_of(const mote_frame_set *frame_set, int frame);

// The frame of a region that is `scale_x` by `scale_y` units a pixel.
mote_sprite_frame mote_sprite_frame_of(const mote_region *region, float scale_x, float scale_y);

#endif
