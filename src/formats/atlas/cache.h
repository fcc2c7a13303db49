// What a load asks of the host's cache. A NULL cache holds nothing.
#ifndef MOTE_FORMATS_ATLAS_CACHE_H
#define MOTE_FORMATS_ATLAS_CACHE_H

#include "formats/file/file.h"

// The atlas that was loaded from this path with options like the loader's, or NULL. The cache keeps its hold.
mote_atlas *mote_cache_find(const mote_cache *cache, const mote_loader *loader, const char *path);
// False if memory ran out.
bool mote_cache_store(mote_cache *cache, const mote_loader *loader, const char *path, mote_atlas *atlas);

// The registered atlas that has a frame of this name, or NULL. Folders and the extension may differ.
mote_atlas *mote_cache_find_frame(const mote_cache *cache, const char *name, int *frame);

#endif
