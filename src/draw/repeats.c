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
    bool ends_strips;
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

static void append_run(cutter *c, const mote_sections *from, int first, int end, const mote_repeats *repeats) {
    const mote_repeat_mapping mapping = {repeats->count, (float)repeats->cuts, c->margin};
    while (first < end) {
        const int taken = MOTE_MIN(end - first, MOTE_STRIP_BATCH - c->count);
        c->strip->kernels->repeat_sections(from, first, first + taken, &mapping, &c->cut, c->count);
        first += taken;
        c->count += taken;
        if (c->count == MOTE_STRIP_BATCH) {
            flush(c);
        }
    }
}

// These quads of one strip. If they end it, the last takes any cuts that rounding has left over.
static void cut_quads(cutter *c, const mote_sections *from, int first, int end, mote_repeats *repeats,
                      bool ends_strip) {
    for (int at = first, all_cuts = mote_count_cuts(repeats->count); at < end && repeats->cuts < all_cuts;) {
        const float along[2] = {from->u_after[at] * repeats->count, from->u_after[at + 1] * repeats->count};
        if (from->owner[at] == (uint32_t)MOTE_STRIP_BREAK ||
            !(along[1] >= (float)(repeats->cuts + 1) || (ends_strip && at == end - 1))) {
            at++;
            continue;
        }
        append_run(c, from, first, at + 1, repeats);
        first = at + 1;
        cut_quad(c, from, at, along, ++repeats->cuts);
    }
    append_run(c, from, first, end, repeats);
}

// The far side of a cap, `widths` ahead of this end of the strip.
static section tip_of(section end, float widths) {
    const mote_vec ahead = {(end.top.y - end.bottom.y) * widths, (end.bottom.x - end.top.x) * widths};
    return (section){mote_add(end.top, ahead), mote_add(end.bottom, ahead), end.color, end.frame, end.owner};
}

static void finish_strip(cutter *c, const mote_sections *from, int at, const mote_repeats *repeats) {
    const float along = mote_clamp(from->u_after[at] * repeats->count - (float)repeats->cuts, 0, 1);
    const float u = along * (1 - 2 * c->margin) + c->margin;
    section last = section_at(from, at);
    if (!repeats->has_caps) {
        append(c, last, u, u);
        return;
    }
    const section tip = tip_of(last, repeats->cap_length);
    last.owner = c->cut.owner[c->count - 1];
    append(c, last, u, 1 - c->margin);
    append(c, tip, 1, 1);
}

// `whole` holds cross-sections `first` up to `end`, of strips that have `each`.
static void cut_strips(cutter *c, const mote_sections *whole, int first, int end, int each, mote_repeats *strips) {
    for (int strip = first / each, start = strip * each; start < end; strip++, start += each) {
        const int last = start + each - 1;
        if (start >= first && strips[strip].has_caps) {
            append(c, tip_of(section_at(whole, start - first), -strips[strip].cap_length), 0, 0);
        }
        cut_quads(c, whole, MOTE_MAX(start - first, 0), MOTE_MIN(last, end) - first, &strips[strip],
                  c->ends_strips && last <= end);
        if (last < end) {
            finish_strip(c, whole, last - first, &strips[strip]);
        }
    }
}

void mote_strip_add_repeated(mote_strip *strip, mote_spans spans, mote_repeats *strips, int strip_count,
                             bool ends_strips) {
    _Alignas(MOTE_LINE_BYTES) mote_sections whole;
    _Alignas(MOTE_LINE_BYTES) cutter c;
    c.count = 0;
    c.strip = strip;
    c.margin = spans.margin;
    c.ends_strips = ends_strips;
    spans.margin = 0; // so that a cross-section's u is its fraction of the strip
    for (int first = 0, total = mote_count_sections(&spans), end; first < total - 1; first = end - 1) {
        end = mote_end_of_sections(first, total);
        strip->kernels->find_span_sections(&spans, first, end, &whole);
        cut_strips(&c, &whole, first, end == total ? end : end - 1, total / strip_count, strips);
    }
    mote_strip_add_sections(strip, &c.cut, c.count);
}
