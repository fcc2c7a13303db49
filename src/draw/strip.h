// Turning a run of cross-sections into quads, with a frame stretched or repeated along them. Quads are cut where the
// frame repeats or was trimmed, so that any sprite shader draws them right.
#ifndef MOTE_DRAW_STRIP_H
#define MOTE_DRAW_STRIP_H

#include "draw/item.h"

typedef struct mote_strip_point {
    mote_vec top, bottom; // of the untrimmed frame
    float along;          // in frames; never less than the point before
    uint32_t color;
} mote_strip_point;

typedef struct mote_strip {
    mote_item_output *output; // NULL only counts
    bool untrims;             // quads cover the whole of a trimmed frame, for a material that scrolls
    float margin;             // see mote_form_program
    uint64_t quads;

    // If set, it is told of each run of quads on one page, for as long as it returns true.
    mote_page_visitor *visit;
    void *context;
    mote_page *page;
    uint64_t visited;
    bool failed;

    // Of the present frame.
    const mote_sprite_frame *frame;
    mote_vec uv, uv_along, uv_down; // of the untrimmed picture
    mote_bounds trim;
    float from, to; // the part of its width that one repeat shows
    bool is_whole;
    mote_material_record record;
} mote_strip;

// `record` may be NULL.
void mote_strip_set_frame(mote_strip *strip, const mote_frame_set *frames, uint32_t frame,
                          const mote_material_record *record);
void mote_strip_show_part(mote_strip *strip, float from, float to);
// A segment is one quad, and one more for each whole number that `along` passes inside it.
void mote_strip_add(mote_strip *strip, const mote_strip_point *points, int segments);
// False if the visitor failed.
bool mote_strip_finish(mote_strip *strip);

// Two channels at a time, each in its own half.
static inline uint32_t mote_mix_colors(uint32_t a, uint32_t b, float fraction) {
    const uint32_t weight = (uint32_t)(mote_clamp(fraction, 0, 1) * 256 + 0.5f), even = 0x00FF00FF, half = 0x00800080;
    const uint32_t low = ((a & even) * (256 - weight) + (b & even) * weight + half) >> 8 & even;
    return low | (((a >> 8 & even) * (256 - weight) + (b >> 8 & even) * weight + half) & ~even);
}

#endif
