// Working round SDL's software renderer.
#ifndef MOTE_BACKENDS_SDL_SOFTWARE_H
#define MOTE_BACKENDS_SDL_SOFTWARE_H

#include "backends/sdl/versions.h"
#include "mote/atlas.h"

enum {
    MOTE_SOFTWARE_INDICES = 9 // a quad
};

// It copies two triangles that make an upright rectangle as one, taking no notice of how the picture is turned in them.
// These indices keep each quad's triangles apart with an empty one.
void mote_software_write_indices(int *indices, size_t quad_count);

// It rounds positions and texels down, so one that is a hair under a whole number lands a whole pixel off.
void mote_software_nudge(SDL_Vertex *vertices, size_t count, const mote_page_info *page);

#endif
