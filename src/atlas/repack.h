// Copying frames onto new pages, so that each filters exactly as its loose picture would under any sprite shader.
#ifndef MOTE_ATLAS_REPACK_H
#define MOTE_ATLAS_REPACK_H

#include "atlas/catalog.h"

// Frames start on a texel of the last mip level, with one such texel of padding all round, so that neither making a
// level nor filtering it reaches another frame.
static inline int mote_repack_padding(mote_packing packing) {
    return 1 << packing.max_mip_level;
}

// The largest side of a page that is whole texels at every level.
static inline int mote_repack_page_size(mote_packing packing) {
    return packing.max_page_size / mote_repack_padding(packing) * mote_repack_padding(packing);
}

// The longest frame that still has room for a clear pixel and padding at each end.
static inline int mote_repack_largest_frame(mote_packing packing) {
    return mote_repack_page_size(packing) - 2 * (1 + mote_repack_padding(packing));
}

// Moves every frame, upright, onto as few pages as fit. All must have pixels, and none may be larger than the packing's
// page size, which must be set. `masks` has one for each frame, or is NULL. On failure the atlas is only fit to be
// released.
bool mote_repack(mote_atlas *atlas, const mote_mask *masks, mote_packing packing, const char *name,
                 mote_report *report);

#endif
