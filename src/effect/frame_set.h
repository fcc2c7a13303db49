// A frame set is an emitter's texture settings made ready to draw: a table of cels, and the choices among them that a
// particle can be given at birth.
#ifndef MOTE_EFFECT_FRAME_SET_H
#define MOTE_EFFECT_FRAME_SET_H

#include "atlas/atlas.h"
#include "base/random.h"
#include "effect/model.h"

// A frame, sized and ready to draw. Rows of four numbers, since that is how the kernels fetch them.
typedef struct mote_sprite_frame {
    float left, top, width, height; // of the quad at size 1, about the pivot, y up
    float u0, v0, u1, v1;           // top left and bottom right corners
    float top_right_u, top_right_v, bottom_left_u, bottom_left_v;
    uint32_t compact_uv[2];            // as in mote_record
    float compact_width, compact_drop; // a hair over the width and minus the height, so that cutting short rounds
    float extent;                      // the longer side at size 1
    int frame;                         // in the atlas
    float padding[2];
} mote_sprite_frame;

enum {
    MOTE_CEL_FLOATS = sizeof(mote_sprite_frame) / sizeof(float),
    MOTE_SMALL_FRAME_SET = 16,
};

// A flipbook shows cel first + step, where step = age * per_second + share of life * per_life + random * scatter.
typedef struct mote_flipbook {
    float first, count;
    float wrap; // 1 / count if it repeats, else 0
    float scatter;
    float per_second, per_life;
    float padding[2];
} mote_flipbook;

struct mote_frame_set {
    mote_refs refs;
    mote_allocator allocator;
    mote_atlas *atlas;
    mote_page *page; // that every cel is on, or NULL
    mote_sprite_frame *frames;
    int frame_count;
    mote_flipbook *flipbooks; // one a choice for flipbooks; otherwise NULL, and a choice is a cel
    int choice_count;
    int mode;
    float *thresholds; // running sums of the weights, ending at 1; NULL if they are all equal
    // The first cels again, a field to a row, for kernels that can hold a whole row in a register.
    float small[MOTE_CEL_FLOATS][MOTE_SMALL_FRAME_SET];
};

mote_frame_set *mote_frame_set_create(const mote_emitter *emitter, mote_report *report);
mote_frame_set *mote_frame_set_retain(mote_frame_set *frame_set);
// Accepts NULL.
void mote_frame_set_release(mote_frame_set *frame_set);

// Whether a particle of one would look the same in the other.
bool mote_frame_set_same(const mote_frame_set *a, const mote_frame_set *b);

// The choice for particle `number` in shuffle mode.
uint32_t mote_frame_set_shuffle(const mote_frame_set *frame_set, uint64_t number, mote_salt salt);
// The first choice that starts with this frame of the atlas, or -1.
int mote_frame_set_find(const mote_frame_set *frame_set, int frame);

// The cel of a region that is `scale_x` by `scale_y` units a pixel.
mote_sprite_frame mote_sprite_frame_of(const mote_region *region, float scale_x, float scale_y);

// The first index whose threshold is above `unit`, or the last.
int mote_pick(const float *thresholds, int count, float unit);

#endif
