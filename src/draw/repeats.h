// Repeating a frame along spans, and capping their ends. A frame in an atlas cannot wrap, so a quad is cut in two
// wherever one repeat ends.
#ifndef MOTE_DRAW_REPEATS_H
#define MOTE_DRAW_REPEATS_H

#include "draw/strip.h"

// Of one strip, whose spans may come in several calls.
typedef struct mote_repeats {
    float count; // the last may be a part of one
    int cuts;    // made so far
    bool has_caps;
    float cap_length; // in widths of the strip; negative if it is mirrored
} mote_repeats;

// The quads that repeating adds to a strip. A cut that falls on a cross-section adds one with no area.
static inline int mote_count_cuts(float repeats) {
    return (int)ceilf(repeats) - 1;
}

// The spans are shared equally among the strips. A strip with caps comes in one call.
void mote_strip_add_repeated(mote_strip *strip, mote_spans spans, mote_repeats *strips, int strip_count,
                             bool ends_strips);

#endif
