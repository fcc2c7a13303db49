// An open bundle.
#ifndef MOTE_BUNDLE_BUNDLE_H
#define MOTE_BUNDLE_BUNDLE_H

#include "bundle/format.h"
#include "mote/bundle.h"

typedef struct mote_stored_page {
    mote_page *page;
    const uint8_t *png; // NULL for a shape's frame, which has its pixels from the start
    size_t png_size;
    bool premultiplied; // in the file
} mote_stored_page;

typedef struct mote_named_effect {
    const char *name;
    mote_effect *effect;
} mote_named_effect;

struct mote_bundle {
    mote_allocator allocator;
    char *name;     // for messages
    uint8_t *bytes; // names and PNGs point into them
    size_t size;
    mote_stored_page *pages; // those with a PNG come first
    mote_atlas **atlases;
    mote_named_effect *effects;
    int page_count, png_count, atlas_count, effect_count;
    long own_references; // to its emitters and atlases
};

// Its pages have no pixels yet. Messages start with `name`.
mote_bundle *mote_bundle_read(const void *bytes, size_t size, const char *name, const mote_allocator *allocator,
                              mote_report *report);
// The same without a copy. It takes over the bytes, which come from the allocator, even if it fails.
mote_bundle *mote_bundle_adopt(uint8_t *bytes, size_t size, const char *name, const mote_allocator *allocator,
                               mote_report *report);
// Takes over the pixels, which come from the bundle's allocator and are as the PNG has them.
void mote_bundle_adopt_pixels(mote_bundle *bundle, int index, uint8_t *pixels);
// Whether a copy of one of its effects is alive.
bool mote_bundle_is_in_use(const mote_bundle *bundle);

#endif
