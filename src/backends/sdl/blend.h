// A batch's blend, in SDL's terms.
#ifndef MOTE_BACKENDS_SDL_BLEND_H
#define MOTE_BACKENDS_SDL_BLEND_H

#include "backends/sdl/versions.h"
#include "mote/draw.h"

// A custom mode, which not every renderer has.
SDL_BlendMode mote_sdl_exact_blend(const mote_batch *batch);
// The nearest of the standard modes, which all have.
SDL_BlendMode mote_sdl_nearest_blend(const mote_batch *batch);
// Whether the nearest is exact.
bool mote_sdl_blend_is_standard(const mote_batch *batch);

#endif
