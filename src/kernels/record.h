// The compact layout: one record a quad, which shaders/sprite.vert expands. For corner (s, t), each 0 or 1:
//
//     position = (x, y) + s * across + t * down
//     uv       = mix((u0, v0), (u1, v1), transposed ? (t, s) : (s, t)) / (2 * page size)
//
// At 32 bytes a record is a whole number of vectors, which halves the cost of writing it.
#ifndef MOTE_KERNELS_RECORD_H
#define MOTE_KERNELS_RECORD_H

#include <stdint.h>
#include <string.h>

// Set in v1 for a frame that is stored a quarter turn round.
#define MOTE_RECORD_TRANSPOSED 0x8000u

typedef struct mote_record {
    float x, y;              // the picture's top left corner, in the world
    uint16_t u0, v0, u1, v1; // in half texels; either end may be the greater
    // Across x and y, to the top right corner, then down x and y, to the bottom left. Each is a float rounded to its
    // top 24 bits, which is within 1/64 of a pixel in 1000. Their low bytes are red, green, blue and alpha.
    uint32_t edges[4];
} mote_record;

_Static_assert(sizeof(mote_record) == 32, "records are packed");

enum {
    MOTE_GLOW_UNIT = 4095,
    // Set in `material` for a quad that covers only the trimmed frame, and must be drawn over the whole.
    MOTE_MATERIAL_UNTRIMS = 0x8000,
};

// What a quad of either layout has besides, in a stream of its own, when its batch is drawn with materials. A vertex's
// place in the untrimmed frame follows from its UV and the two rectangles. All zero is a plain quad.
typedef struct mote_material_record {
    uint16_t u0, v0, u1, v1;           // of the whole trimmed frame, as in mote_record
    uint16_t left, top, right, bottom; // where that lies in the untrimmed frame, out of 65535
    uint16_t material;                 // its number in the draw list, from 1
    uint16_t random;                   // out of 65535
    uint16_t dissolve, glow;           // out of 65535, and in MOTE_GLOW_UNIT
    uint16_t scroll_x, scroll_y;       // how far the picture has moved right and up, out of 65536
    float distortion;                  // in world units

    // Only a batch that names a shader has the rest.
    float custom_x, custom_y, age;
    uint32_t frame; // in the frame tables
} mote_material_record;

enum {
    MOTE_SHORT_MATERIAL_RECORD = 32
};

_Static_assert(sizeof(mote_material_record) == MOTE_SHORT_MATERIAL_RECORD + 16, "records are packed");

static inline uint32_t mote_pack_edge(float edge, uint8_t channel) {
    uint32_t bits;
    memcpy(&bits, &edge, sizeof bits);
    return ((bits + 0x80) & ~0xFFu) | channel;
}

static inline float mote_unpack_edge(uint32_t packed) {
    float edge;
    packed &= ~0xFFu;
    memcpy(&edge, &packed, sizeof edge);
    return edge;
}

#endif
