// Mip levels, made here because GL leaves glGenerateMipmap's filter to the driver, and a wide one would mix frames.
#ifndef MOTE_BACKENDS_GL_MIPMAP_H
#define MOTE_BACKENDS_GL_MIPMAP_H

#include "mote/atlas.h"

// Replaces the RGBA8 pixels of `rect` with those of the next level, by a box filter, and halves `rect` to match. The
// rectangle is a whole level, or else has even sides and corners. `alpha_weighted` keeps the colour of clear texels
// from showing where alpha is straight.
void mote_mipmap_reduce(uint8_t *pixels, mote_page_rect *rect, bool alpha_weighted);

#endif
