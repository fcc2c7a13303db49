// Where a frame's pixels lie on a page, and reading them upright.
#ifndef MOTE_ATLAS_PLACE_H
#define MOTE_ATLAS_PLACE_H

#include "atlas/page.h"

// On a page with pixels, x, y, width and height are whole and lie inside it.
typedef struct mote_place {
    mote_page *page; // retained by the atlas
    mote_turn_kind turn;
    float x, y;
    float width, height; // upright
    float left, top;     // in the untrimmed picture
    bool bordered;       // it already takes in a clear pixel beyond each trimmed edge
} mote_place;

// The parts of a place that belong to its frame: three x, y pairs a triangle, in page pixels. None means all of it.
typedef struct mote_mask {
    const float *triangles;
    int count;
} mote_mask;

static inline bool mote_turn_swaps_sides(mote_turn_kind turn) {
    return turn == MOTE_TURN_CW || turn == MOTE_TURN_CCW;
}

// Rounds to whole pixels and cuts off what lies outside the page. False if there was any.
bool mote_place_fit_page(mote_place *place);
// Drops the clear rows and columns round an upright place, keeping one pixel at least.
void mote_place_trim(mote_place *place);

// The pixel in column u and row v of the upright picture.
const uint8_t *mote_place_pixel(const mote_place *place, int u, int v);
// Copies `count` pixels of row v, from column u on.
void mote_place_copy_span(const mote_place *place, int u, int v, int count, uint8_t *to);
// Copies what the mask covers to a picture whose rows are `stride` bytes apart, and leaves the rest as it is.
void mote_place_copy(const mote_place *place, mote_mask mask, uint8_t *to, size_t stride);
// About how many pixels that visits.
double mote_place_copy_cost(const mote_place *place, mote_mask mask);

#endif
