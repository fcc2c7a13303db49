// A page: one texture's worth of pixels, or the host's texture in their place.
#ifndef MOTE_ATLAS_PAGE_H
#define MOTE_ATLAS_PAGE_H

#include "atlas/atlas.h"
#include "atlas/weak_refs.h"

enum {
    MOTE_PAGE_CHANGES = 64
};

struct mote_page {
    mote_weak_refs refs;
    mote_allocator allocator;
    uint8_t *pixels; // RGBA8, top row first, as the file had them; may be NULL
    void *texture;
    uint64_t hash; // of pixels that will never change, else 0
    int width, height;
    int max_mip_level;
    uint32_t revision;
    mote_page_rect *changes; // a ring of MOTE_PAGE_CHANGES, indexed by revision; NULL if the pixels never change
    bool premultiplied;
    char path[];
};

// These give NULL if memory ran out. The first has no pixels yet; the second is all clear.
mote_page *mote_page_create(const mote_allocator *allocator, const char *path, int width, int height);
mote_page *mote_page_create_clear(const mote_allocator *allocator, int width, int height, bool premultiplied);
// All clear, and ready for mote_page_paste.
mote_page *mote_page_create_dynamic(const mote_allocator *allocator, int side, bool premultiplied);
mote_page *mote_page_retain(mote_page *page);
// Accepts NULL.
void mote_page_release(mote_page *page);

// Copies all of `source` into a dynamic page, as a new revision.
void mote_page_paste(mote_page *page, const mote_page *source, int x, int y);
// Promises that the pixels are final, so that equal pages can be told to be the same.
void mote_page_seal(mote_page *page);

static inline uint8_t *mote_page_pixel(const mote_page *page, int x, int y) {
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

// The level that is one texel.
int mote_page_last_mip_level(const mote_page *page);

// Between straight and premultiplied alpha, in place.
void mote_convert_alpha(uint8_t *pixels, size_t count, bool from_premultiplied, bool to_premultiplied);

#endif
