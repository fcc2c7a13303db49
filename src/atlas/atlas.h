// What the layers above see of an atlas.
#ifndef MOTE_ATLAS_ATLAS_H
#define MOTE_ATLAS_ATLAS_H

#include "base/shared.h"
#include "mote/atlas.h"

// A frame as it is drawn: after repacking, and with the clear border of a trimmed edge counted in.
typedef struct mote_region {
    mote_page *page;
    mote_turn_kind turn;
    float x, y;          // top left corner on the page
    float width, height; // upright
    float left, top;     // where that sits in the untrimmed picture
    float source_width, source_height;
    float pivot_x, pivot_y; // as a share of the untrimmed picture, from its top left
    float scale;            // pixels to a unit: 2 for an @2x atlas
    float duration;         // seconds, or 0
    const char *name;       // lives as long as the atlas
} mote_region;

// Frame numbers, in order. Repeats are allowed.
typedef struct mote_selection {
    int *frames;
    size_t count, capacity;
} mote_selection;

mote_atlas *mote_atlas_retain(mote_atlas *atlas);
mote_region mote_atlas_region(const mote_atlas *atlas, int frame);
// The alpha of a pixel of the untrimmed, upright frame; 0 outside it, or if the page has no pixels.
uint8_t mote_atlas_alpha(const mote_atlas *atlas, int frame, int x, int y);

// Appends the frame with this name; failing that, the animation with it; failing that, the frames that match it as a
// pattern of * and ?. Nothing matching is no error. False if memory ran out.
bool mote_atlas_select(const mote_atlas *atlas, const char *name, const mote_allocator *allocator,
                       mote_selection *selection);

// The built-in 32 x 32 soft dot. NULL if memory ran out.
mote_atlas *mote_atlas_create_dot(const mote_allocator *allocator);

// Pages of equal content and size have equal keys, which lets two loads of the soft dot share a batch.
bool mote_page_same(const mote_page *a, const mote_page *b);

#endif
