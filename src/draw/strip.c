#include "draw/strip.h"

#include <string.h>

enum {
    // Quads that are handed to a consumer at a time.
    STAGED_QUADS = 32
};

static void visit_page(mote_strip *strip, mote_page *next) {
    if (next != strip->page) {
        const uint32_t quads = (uint32_t)(strip->quads - strip->visited);
        strip->failed = strip->failed || (quads > 0 && !strip->visit(strip->context, strip->page, quads));
        strip->visited = strip->quads;
        strip->page = next;
    }
}

void mote_strip_show_part(mote_strip *strip, float from, float to) {
    const mote_bounds *trim = &strip->trim;
    strip->from = from;
    strip->to = to;
    strip->is_whole = trim->min_x <= from && trim->max_x >= to && trim->min_y == 0 && trim->max_y == 1;
}

static void take_frame(mote_strip *strip, const mote_sprite_frame *frame) {
    const mote_bounds trim = mote_trim_of(frame);
    const mote_vec corner = {frame->u0, frame->v0};
    strip->frame = frame;
    strip->uv_along = mote_times(mote_sub((mote_vec){frame->top_right_u, frame->top_right_v}, corner),
                                 1 / MOTE_MAX(trim.max_x - trim.min_x, 1e-5f));
    strip->uv_down = mote_times(mote_sub((mote_vec){frame->bottom_left_u, frame->bottom_left_v}, corner),
                                1 / MOTE_MAX(trim.max_y - trim.min_y, 1e-5f));
    strip->uv =
        mote_sub(corner, mote_add(mote_times(strip->uv_along, trim.min_x), mote_times(strip->uv_down, trim.min_y)));
    strip->trim = strip->untrims ? (mote_bounds){0, 0, 1, 1} : trim;
}

void mote_strip_set_frame(mote_strip *strip, const mote_frame_set *frames, uint32_t frame,
                          const mote_material_record *record) {
    if (strip->frame != &frames->frames[frame]) {
        take_frame(strip, &frames->frames[frame]);
        if (strip->visit) {
            visit_page(strip, mote_atlas_region(frames->atlas, strip->frame->frame).page);
        }
    }
    mote_strip_show_part(strip, strip->margin, 1 - strip->margin);
    if (record) {
        strip->record = *record;
        strip->output->shown_frames = frames->frames;
    }
}

static inline void put_vertex(char *to, mote_vec place, mote_vec uv, uint32_t color) {
    memcpy(to, &place, sizeof place);
    memcpy(to + offsetof(mote_vertex, u), &uv, sizeof uv);
    memcpy(to + offsetof(mote_vertex, r), &color, sizeof color);
}

// `along` is the place in the untrimmed frame. A quad's left side is its first and third vertex.
static inline void put_side(char *to, const mote_strip_point *point, mote_vec top_uv, mote_vec uv_along,
                            mote_vec uv_down) {
    const mote_vec uv = mote_add(top_uv, mote_times(uv_along, point->along));
    put_vertex(to, point->top, uv, point->color);
    put_vertex(to + 2 * sizeof(mote_vertex), point->bottom, mote_add(uv, uv_down), point->color);
}

// For up to STAGED_QUADS segments whose `along` times `scale`, plus `offset`, is within the trimmed frame.
static void put_quads(mote_strip *strip, const mote_strip_point *points, int count, float scale, float offset) {
    mote_item_output *output = strip->output;
    mote_vertex staged[4 * STAGED_QUADS];
    char *to = output->vertices.consume ? (char *)staged : output->vertices.next;
    const mote_vec uv = mote_add(mote_add(strip->uv, mote_times(strip->uv_down, strip->trim.min_y)),
                                 mote_times(strip->uv_along, offset));
    const mote_vec along = mote_times(strip->uv_along, scale),
                   down = mote_times(strip->uv_down, strip->trim.max_y - strip->trim.min_y);
    for (int n = 0; n < count; n++, to += MOTE_QUAD_BYTES) {
        const mote_strip_point left = points[n], right = points[n + 1];
        put_side(to, &left, uv, along, down);
        put_side(to + sizeof(mote_vertex), &right, uv, along, down);
    }
    if (output->vertices.consume) {
        output->shown = output->shows_records ? &strip->record : NULL;
        output->quads_per_record = (uint32_t)count;
        output->quads_shown = 0;
        output->vertices.consume(output->vertices.context, staged, (size_t)count);
        output->shown = NULL;
    } else {
        output->vertices.next = to;
    }
    for (int n = 0; output->records && n < count; n++, output->records += output->record_bytes) {
        memcpy(output->records, &strip->record, (size_t)output->record_bytes);
    }
}

// The cross-section of a segment's trimmed frame at this place in the untrimmed one, within repeat number `repeat`.
static inline mote_strip_point cut_at(const mote_strip *strip, const mote_strip_point *ends, float repeat,
                                      float along) {
    const mote_bounds *trim = &strip->trim;
    const float span = strip->to - strip->from, wanted = strip->from + (along - repeat) * span;
    const float place = mote_clamp(wanted, trim->min_x, trim->max_x), length = ends[1].along - ends[0].along;
    along += span > 0 ? (place - wanted) / span : 0;
    const float fraction = length > 0 ? mote_clamp((along - ends[0].along) / length, 0, 1) : 0;
    const mote_vec top = mote_mix(ends[0].top, ends[1].top, fraction),
                   bottom = mote_mix(ends[0].bottom, ends[1].bottom, fraction);
    return (mote_strip_point){mote_mix(top, bottom, trim->min_y), mote_mix(top, bottom, trim->max_y), place,
                              ends[0].color == ends[1].color ? ends[0].color
                                                             : mote_mix_colors(ends[0].color, ends[1].color, fraction)};
}

// What lies wholly in a trimmed margin becomes a quad with no area, so that the count does not depend on the frame.
static void add_cut_segment(mote_strip *strip, const mote_strip_point *ends) {
    int repeat = (int)ends[0].along;
    do {
        if (strip->output) {
            const float start = (float)repeat;
            const mote_strip_point cut[2] = {cut_at(strip, ends, start, MOTE_MAX(ends[0].along, start)),
                                             cut_at(strip, ends, start, MOTE_MIN(ends[1].along, start + 1))};
            put_quads(strip, cut, 1, 1, 0);
        }
        strip->quads++;
    } while ((float)++repeat < ends[1].along);
}

// Segments that lie within the frame's trimmed width need only be narrowed to its trimmed height.
static void add_narrowed(mote_strip *strip, const mote_strip_point *points, int count, float offset) {
    mote_strip_point narrowed[STAGED_QUADS + 1];
    for (int n = 0; n <= count; n++) {
        narrowed[n] = (mote_strip_point){mote_mix(points[n].top, points[n].bottom, strip->trim.min_y),
                                         mote_mix(points[n].top, points[n].bottom, strip->trim.max_y), points[n].along,
                                         points[n].color};
    }
    put_quads(strip, narrowed, count, strip->to - strip->from, offset);
}

void mote_strip_add(mote_strip *strip, const mote_strip_point *points, int segments) {
    const float span = strip->to - strip->from;
    while (segments > 0) {
        const float repeat = (float)(int)points->along, offset = strip->from - repeat * span;
        const bool starts_inside = offset + points->along * span >= strip->trim.min_x;
        int count = 0;
        while (starts_inside && count < MOTE_MIN(segments, STAGED_QUADS) && points[count + 1].along <= repeat + 1 &&
               offset + points[count + 1].along * span <= strip->trim.max_x) {
            count++;
        }
        if (count == 0) {
            add_cut_segment(strip, points);
        } else if (strip->output && strip->is_whole) {
            put_quads(strip, points, count, span, offset);
        } else if (strip->output) {
            add_narrowed(strip, points, count, offset);
        }
        strip->quads += (uint64_t)count;
        points += MOTE_MAX(count, 1);
        segments -= MOTE_MAX(count, 1);
    }
}

bool mote_strip_finish(mote_strip *strip) {
    if (strip->visit) {
        visit_page(strip, NULL);
    }
    return !strip->failed;
}
