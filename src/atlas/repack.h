// Copying frames onto new pages, so that each filters exactly as its loose picture would under any sprite shader.
#ifndef MOTE_ATLAS_REPACK_H
#define MOTE_ATLAS_REPACK_H

#include "atlas/catalog.h"

enum {
    // The most that repacking adds to a frame's side: a clear pixel and a pixel of padding at each end.
    MOTE_REPACK_MARGIN = 4
};

// Moves every frame, upright, onto as few pages of at most `side` pixels as fit. All must have pixels, and none may be
// larger than `side`. `masks` has one for each frame, or is NULL. On failure the atlas is only fit to be released.
bool mote_repack(mote_atlas *atlas, const mote_mask *masks, int side, const char *name, mote_report *report);

#endif
