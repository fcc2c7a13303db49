// Reduces a picture to the colours that a GIF can hold.
#ifndef MOTE_BAKE_PALETTE_H
#define MOTE_BAKE_PALETTE_H

#include <stddef.h>
#include <stdint.h>

enum {
    PALETTE_COLORS = 256
};

// Fills the palette and an index for each straight RGBA pixel, and returns how many colours it took; 0 if memory ran
// out. Index 0 is `background` exactly, so that it cannot flicker; if that is not opaque, index 0 is instead the
// pixels under half alpha.
int palette_reduce(const uint8_t *pixels, size_t count, const uint8_t background[4], uint8_t palette[][3],
                   uint8_t *indices);

#endif
