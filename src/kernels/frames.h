// The frames that an emitter's particles can show, as the kernels read them.
#ifndef MOTE_KERNELS_FRAMES_H
#define MOTE_KERNELS_FRAMES_H

#include "kernels/table.h"
#include "mote/property.h"

// A frame, sized and ready to draw. Each layout reads one unbroken run of its fields.
typedef struct mote_sprite_frame {
    uint32_t compact_uv[2];            // as in mote_record
    float compact_width, compact_drop; // a hair over the width and minus the height, so that cutting short rounds
    float left, top, width, height;    // of the quad at size 1, about the pivot, y up
    float u0, v0, u1, v1;              // top left and bottom right corners
    float top_right_u, top_right_v, bottom_left_u, bottom_left_v;
    float extent;     // the longer side at size 1
    int frame;        // in the atlas
    uint32_t trim[2]; // as in mote_material_record
} mote_sprite_frame;

// It shows frame first + step, where step = age * per_second + fraction of life * per_life + random * random_start.
typedef struct mote_flipbook {
    float first, count;
    float wrap; // 1 / count if it repeats, else 0
    float random_start;
    float per_second, per_life;
    float last; // count - 1
    float padding;
} mote_flipbook;

// A particle makes its choice at birth: of a flipbook if there are any, otherwise of a frame.
typedef struct mote_frame_tables {
    mote_table frames;    // mote_sprite_frame
    mote_table flipbooks; // mote_flipbook
    int choice_count;
    mote_texture_mode mode;
    const float *thresholds; // running sums of the choices' weights, ending at 1; NULL if they are all equal
} mote_frame_tables;

#endif
