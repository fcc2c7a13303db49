// The compact layout: one record a quad, which shaders/sprite.vert expands. For corner (s, t), each 0 or 1:
//
//     position = (x, y) + s * across + t * down
//     uv       = mix((u0, v0), (u1, v1), transposed ? (t, s) : (s, t)) / (2 * page size)
#ifndef MOTE_DRAW_RECORD_H
#define MOTE_DRAW_RECORD_H

#include <stdint.h>

// Set in v1 for a frame that is stored a quarter turn round.
#define MOTE_RECORD_TRANSPOSED 0x8000u

typedef struct mote_record {
    float x, y;               // the picture's top left corner, in the world
    float across_x, across_y; // from there to its top right
    float down_x, down_y;     // and to its bottom left
    uint8_t r, g, b, a;
    uint16_t u0, v0, u1, v1; // in half texels; either end may be the greater
} mote_record;

_Static_assert(sizeof(mote_record) == 36, "records are packed");

#endif
