// Where cross-sections go: into quads and their material records, or into a tally of the pages that they show.
#ifndef MOTE_DRAW_STRIP_H
#define MOTE_DRAW_STRIP_H

#include "draw/item.h"

typedef struct mote_strip {
    const mote_kernels *kernels;
    mote_item_output *output; // or NULL
    bool untrims;             // quads cover the whole of a trimmed frame, for a material that scrolls

    // Without an output, it is told of each run of quads on one page, for as long as it returns true.
    mote_page_visitor *visit;
    void *context;
    bool failed;

    // Of the cross-sections that come next.
    const mote_frame_set *frames;
    const mote_material_record *records; // for each owner; NULL if they are not wanted
    const mote_knots *trail_knots;       // for each owner too, if this is a trail
} mote_strip;

// Adds the quads between `count` cross-sections.
void mote_strip_add_sections(mote_strip *strip, const mote_sections *sections, int count);
// With the frame stretched once along them, or once along each.
void mote_strip_add_spans(mote_strip *strip, const mote_spans *spans);

// The end of the batch of cross-sections that starts at `first`. The next starts with its last.
static inline int mote_end_of_sections(int first, int total) {
    return MOTE_MIN(first + MOTE_STRIP_BATCH, total);
}

static inline int mote_count_sections(const mote_spans *spans) {
    return spans->count * spans->segments + (spans->is_trail ? 1 : spans->count);
}

#endif
