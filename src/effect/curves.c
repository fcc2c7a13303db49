#include "effect/curves.h"

#include "base/limits.h"
#include "base/memory.h"
#include "effect/field.h"

#include <string.h>

// A segment shorter than this is a jump. Its slope would overflow, and no particle is drawn inside it.
#define SHORTEST_SEGMENT 1e-7f

// A line over less than this is too steep to be measured from 0 without losing precision.
#define SHORTEST_LINE 0.01f

enum {
    // Those of a curve's segment. A gradient's has them all.
    CURVE_FIELDS = offsetof(mote_segment, color) / sizeof(float),
    GRADIENT_FIELDS = sizeof(mote_segment) / sizeof(float),
    FEWEST_STARTS = 4,
};

typedef struct baked_property {
    mote_property property;
    mote_spline splines[2];
} baked_property;

// The tables follow the last property, in the same block.
struct mote_curves {
    mote_refs refs;
    mote_allocator allocator;
    int count;
    baked_property properties[];
};

typedef struct source {
    mote_curve curves[2];
    int count, fields;
    bool palette;
} source;

mote_ease_terms mote_ease_terms_of(mote_ease ease) {
    static const mote_ease_terms terms[] = {
        [MOTE_EASE_LINEAR] = {1, 0, 0},     [MOTE_EASE_STEP] = {0, 0, 0},    [MOTE_EASE_IN] = {0, 1, 0},
        [MOTE_EASE_OUT] = {2, -1, 0},       [MOTE_EASE_SMOOTH] = {0, 3, -2}, [MOTE_EASE_IN_CUBIC] = {0, 0, 1},
        [MOTE_EASE_OUT_CUBIC] = {3, -3, 1}, [MOTE_EASE_CURVE] = {1, 0, 0},
    };
    return terms[ease];
}

// Its count is 0 for a property that has no keys.
static source source_of(const mote_row *row, const mote_emitter *emitter) {
    bool is_color = row->kind == MOTE_KIND_COLOR;
    if (row->in_list || (!is_color && row->kind != MOTE_KIND_VALUE)) {
        return (source){0};
    }
    const mote_field field = mote_field_load(row, emitter);
    mote_form form = is_color ? field.color.form : field.scalar.form;
    return (source){
        .curves = {is_color ? field.color.low : field.scalar.low, is_color ? field.color.high : field.scalar.high},
        .count = form == MOTE_FORM_CURVES ? 2 : (is_color ? field.color.low : field.scalar.low).count > 0,
        .fields = is_color ? GRADIENT_FIELDS : CURVE_FIELDS,
        .palette = form == MOTE_FORM_PALETTE};
}

static mote_segment flat_segment(float start, const mote_key *key) {
    mote_segment made = {.start = start, .value = key->value[0], .ease = {1, 0, 0}};
    memcpy(made.color, key->value, sizeof made.color);
    return made;
}

static mote_segment segment_between(const mote_key *from, const mote_key *to) {
    mote_segment made = flat_segment(from->time, from);
    if (from->ease != MOTE_EASE_STEP) {
        float pace = 1 / (to->time - from->time);
        mote_ease_terms terms = mote_ease_terms_of(from->ease);
        made.ease = (mote_ease_terms){terms.linear, terms.square * pace, terms.cube * pace * pace};
        for (int n = 0; n < 4; n++) {
            made.color_slope[n] = (to->value[n] - from->value[n]) * pace;
        }
        made.slope = made.color_slope[0];
    }
    return made;
}

static float area_up_to(const mote_segment *segment, float time) {
    const mote_ease_terms *ease = &segment->ease;
    float u = time - segment->start, mean = u * (ease->linear / 2 + u * (ease->square / 3 + u * ease->cube / 4));
    return segment->area + u * (segment->value + segment->slope * mean);
}

// Returns how many: at most one more than there are keys.
static int cut_into_segments(const mote_curve *curve, bool palette, mote_segment *segments) {
    const mote_key *keys = curve->keys, *last = keys + curve->count - 1;
    int count = 0;
    if (palette) {
        for (; count < curve->count; count++) {
            segments[count] = flat_segment(0, &keys[count]);
        }
        return count;
    }
    if (keys->time > 0) {
        segments[count++] = flat_segment(0, keys);
    }
    bool reaches_last = false;
    for (const mote_key *key = keys; key < last; key++) {
        bool has_length = key[1].time - key->time >= SHORTEST_SEGMENT;
        if (has_length) {
            segments[count++] = segment_between(key, key + 1);
        }
        reaches_last = has_length && key->ease != MOTE_EASE_STEP;
    }
    if (!reaches_last || last->time < 1) {
        segments[count++] = flat_segment(last->time, last);
    }
    for (int n = 1; n < count; n++) {
        segments[n].area = area_up_to(&segments[n - 1], segments[n].start);
    }
    return count;
}

static size_t floats_for(const mote_curve *curve, int fields) {
    int most = curve->count + 1;
    return FEWEST_STARTS + (size_t)most * (size_t)(fields + 1) +
           mote_table_bank_floats(MOTE_MIN(most, MOTE_SMALL_TABLE), fields);
}

static bool are_lines(const mote_segment *segments, int count) {
    bool lines = true;
    for (int n = 0; n < count; n++) {
        float end = n + 1 < count ? segments[n + 1].start : 1;
        const float *slope = segments[n].color_slope;
        bool flat = slope[0] == 0 && slope[1] == 0 && slope[2] == 0 && slope[3] == 0;
        lines &= segments[n].ease.linear == 1 && (flat || end - segments[n].start >= SHORTEST_LINE);
    }
    return lines;
}

static void start_at_zero(mote_segment *line) {
    for (int n = 0; n < 4; n++) {
        line->color[n] -= line->color_slope[n] * line->start;
    }
    line->area = area_up_to(line, 0);
    line->value = line->color[0];
    line->start = 0;
}

static mote_spline bake(const mote_curve *curve, int fields, bool palette, float *room) {
    mote_segment segments[MOTE_MAX_KEYS + 1];
    int count = cut_into_segments(curve, palette, segments), start_count = MOTE_MAX(count, FEWEST_STARTS);
    float *banks = room + start_count, *entries = banks + mote_table_bank_floats(count, fields);
    mote_spline spline = {.starts = room, .linear = are_lines(segments, count)};
    for (int n = 0; n < start_count; n++) {
        room[n] = n < count ? segments[n].start : INFINITY;
    }
    for (int n = 0; n < count; n++) {
        if (spline.linear) {
            start_at_zero(&segments[n]);
        }
        memcpy(entries + (ptrdiff_t)n * fields, &segments[n], (size_t)fields * sizeof(float));
    }
    spline.segments = mote_table_make(entries, count, fields, banks);
    return spline;
}

size_t mote_spline_floats(const mote_curve *curve, bool is_color) {
    return floats_for(curve, is_color ? GRADIENT_FIELDS : CURVE_FIELDS);
}

mote_spline mote_spline_bake(const mote_curve *curve, bool is_color, float *room) {
    return bake(curve, is_color ? GRADIENT_FIELDS : CURVE_FIELDS, false, room);
}

// Most properties have none, and this is far quicker than source_of.
static bool has_keys(const mote_row *row, const mote_emitter *emitter) {
    const void *field = (const char *)emitter + row->offset;
    return !row->in_list && ((row->kind == MOTE_KIND_VALUE && ((const mote_scalar *)field)->low.count > 0) ||
                             (row->kind == MOTE_KIND_COLOR && ((const mote_color_value *)field)->low.count > 0));
}

bool mote_curves_create(const mote_emitter *emitter, mote_curves **curves) {
    const mote_row *rows[MOTE_PROPERTY_COUNT];
    size_t count = 0, floats = 0;
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        rows[count] = mote_row_at(position);
        if (has_keys(rows[count], emitter)) {
            const source from = source_of(rows[count++], emitter);
            for (int n = 0; n < from.count; n++) {
                floats += floats_for(&from.curves[n], from.fields);
            }
        }
    }
    size_t bytes = sizeof(mote_curves) + count * sizeof(baked_property) + floats * sizeof(float);
    mote_curves *made = *curves = count > 0 ? mote_allocate(&emitter->allocator, 1, bytes) : NULL;
    if (!made) {
        return count == 0;
    }
    *made = (mote_curves){.refs = {1}, .allocator = emitter->allocator, .count = (int)count};
    float *room = (float *)(void *)(made->properties + count);
    for (size_t index = 0; index < count; index++) {
        const source from = source_of(rows[index], emitter);
        made->properties[index].property = rows[index]->property;
        for (int n = 0; n < from.count; n++) {
            made->properties[index].splines[n] = bake(&from.curves[n], from.fields, from.palette, room);
            room += floats_for(&from.curves[n], from.fields);
        }
    }
    return true;
}

void mote_curves_retain(mote_curves *curves) {
    if (curves) {
        mote_refs_retain(&curves->refs);
    }
}

void mote_curves_release(mote_curves *curves) {
    if (curves && mote_refs_release(&curves->refs)) {
        mote_free(&curves->allocator, curves);
    }
}

const mote_spline *mote_curves_find(const mote_curves *curves, mote_property property) {
    const baked_property *baked = curves->properties;
    while (baked->property != property) {
        baked++;
    }
    return baked->splines;
}
