// What a load asks of the host's cache.
#ifndef MOTE_FORMATS_ATLAS_CACHE_H
#define MOTE_FORMATS_ATLAS_CACHE_H

#include "formats/file/file.h"

// Reads a path that the cache lacks. An atlas of NULL means that it is missing, or that reading failed.
typedef mote_lookup mote_atlas_reader(mote_loader *loader, const char *path, mote_atlas **atlas);

// The atlas that the loader's cache has for this path and options like the loader's, unless its files have changed.
// NULL if there is none, or no cache. The caller gets no reference.
mote_atlas *mote_cache_find(mote_loader *loader, const char *path);
// Calls `read`, and stores the atlas in the loader's cache, if it has one, in place of any that was out of date.
mote_lookup mote_cache_read(mote_loader *loader, const char *path, mote_atlas_reader *read, mote_atlas **atlas);

// The same two for a bundle. It stays the cache's, and the second needs one. NULL if reading failed.
typedef mote_bundle *mote_bundle_file_reader(mote_loader *loader, const char *path);
const mote_bundle *mote_cache_find_bundle(mote_loader *loader, const char *path);
const mote_bundle *mote_cache_read_bundle(mote_loader *loader, const char *path, mote_bundle_file_reader *read);

// The registered atlas that has a frame of this name, or NULL. Folders and the extension may differ.
mote_atlas *mote_cache_find_frame(const mote_cache *cache, const char *name, int *frame);

#endif
