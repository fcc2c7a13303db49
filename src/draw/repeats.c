#include "draw/repeats.h"

typedef struct section {
    mote_vec top, bottom;
    uint32_t color, frame, owner;
} section;

typedef struct cutter {
    mote_sections cut;
    int count;
    mote_strip *strip;
    float margin;
} cutter;

static inline section section_at(const mote_sections *from, int at) {
    return (section){{from->top_x[at], from->top_y[at]},
                     {from->bottom_x[at], from->bottom_y[at]},
                     from->color[at],
                     from->frame[at],
                     from->owner[at]};
}

static inline void store(cutter *c, section added, float u_before, float u_after) {
    const int at = c->count++;
    c->cut.top_x[at] = added.top.x;
    c->cut.top_y[at] = added.top.y;
    c->cut.bottom_x[at] = added.bottom.x;
    c->cut.bottom_y[at] = added.bottom.y;
    c->cut.u_before[at] = u_before;
    c->cut.u_after[at] = u_after;
    c->cut.color[at] = added.color;
    c->cut.frame[at] = added.frame;
    c->cut.owner[at] = added.owner;
}

static void flush(cutter *c) {
    const int last = c->count - 1;
    mote_strip_add_sections(c->strip, &c->cut, c->count);
    c->count = 0;
    store(c, section_at(&c->cut, last), c->cut.u_before[last], c->cut.u_after[last]);
}

static inline void append(cutter *c, section added, float u_before, float u_after) {
    store(c, added, u_before, u_after);
    if (c->count == MOTE_STRIP_BATCH) {
        flush(c);
    }
}

// Two channels at a time, each in its own half.
static uint32_t mix_colors(uint32_t a, uint32_t b, float fraction) {
    const uint32_t weight = (uint32_t)(fraction * 256 + 0.5f), even = 0x00FF00FF, half = 0x00800080;
    const uint32_t low = ((a & even) * (256 - weight) + (b & even) * weight + half) >> 8 & even;
    return low | (((a >> 8 & even) * (256 - weight) + (b >> 8 & even) * weight + half) & ~even);
}

// Ends a repeat within the quad that starts at `at`. `along` is in repeats, at both of its sides.
static void cut_quad(cutter *c, const mote_sections *from, int at, const float along[2], int repeat) {
    const section left = section_at(from, at), right = section_at(from, at + 1);
    const float f = along[1] > along[0] ? mote_clamp(((float)repeat - along[0]) / (along[1] - along[0]), 0, 1) : 1;
    append(c,
           (section){mote_mix(left.top, right.top, f), mote_mix(left.bottom, right.bottom, f),
                     mix_colors(left.color, right.color, f), left.frame, left.owner},
           1 - c->margin, c->margin);
}

static inline float u_at(const cutter *c, float along, int cuts) {
    return c->margin + mote_clamp(along - (float)cuts, 0, 1) * (1 - 2 * c->margin);
}

// The first `count` quads. If they end the strip, the last takes any cuts that rounding has left over.
static void cut_quads(cutter *c, const mote_sections *from, int count, mote_repeats *repeats, bool ends_strip) {
    const int all_cuts = mote_count_cuts(repeats->count);
    const float scale = repeats->count;
    int cuts = repeats->cuts;
    for (int at = 0; at < count; at++) {
        const float along[2] = {from->u_after[at] * scale, from->u_after[at + 1] * scale};
        const float u = u_at(c, along[0], cuts);
        append(c, section_at(from, at), u, u);
        while (cuts < all_cuts && from->owner[at] != (uint32_t)MOTE_STRIP_BREAK &&
               (along[1] >= (float)(cuts + 1) || (ends_strip && at == count - 1))) {
            cut_quad(c, from, at, along, ++cuts);
        }
    }
    repeats->cuts = cuts;
}

// The far side of a cap, `widths` ahead of this end of the strip.
static section tip_of(section end, float widths) {
    const mote_vec ahead = {(end.top.y - end.bottom.y) * widths, (end.bottom.x - end.top.x) * widths};
    return (section){mote_add(end.top, ahead), mote_add(end.bottom, ahead), end.color, end.frame, end.owner};
}

void mote_strip_add_repeated(mote_strip *strip, mote_spans spans, mote_repeats *repeats, bool ends_strip) {
    _Alignas(MOTE_LINE_BYTES) mote_sections whole;
    _Alignas(MOTE_LINE_BYTES) cutter c;
    c.count = 0;
    c.strip = strip;
    c.margin = spans.margin;
    spans.margin = 0; // so that a cross-section's u is its fraction of the strip
    for (int first = 0, total = mote_count_sections(&spans), end; first < total - 1; first = end - 1) {
        end = mote_end_of_sections(first, total);
        strip->kernels->find_span_sections(&spans, first, end, &whole);
        if (first == 0 && repeats->has_caps) {
            append(&c, tip_of(section_at(&whole, 0), -repeats->cap_length), 0, 0);
        }
        const int last = end - first - 1;
        cut_quads(&c, &whole, last, repeats, ends_strip && end == total);
        if (end == total) {
            section finish = section_at(&whole, last);
            finish.owner = whole.owner[last - 1];
            append(&c, finish, u_at(&c, whole.u_after[last] * repeats->count, repeats->cuts), 1 - c.margin);
            if (repeats->has_caps) {
                append(&c, tip_of(finish, repeats->cap_length), 1, 1);
            }
            flush(&c);
        }
    }
}
