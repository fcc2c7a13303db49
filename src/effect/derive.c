#include "effect/derive.h"

#include "base/limits.h"
#include "base/report.h"
#include "effect/curves.h"
#include "effect/drivers.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "effect/table.h"

#include <string.h>

typedef enum derived_table {
    NO_TABLE,
    FRAME_SET,
    OUTLINE,
} derived_table;

// It goes by where the property's field, or its list's, lies in an emitter.
static inline derived_table table_derived_from(const mote_row *row) {
    const mote_property property = row->property;
    const size_t offset = (row->in_list ? mote_row_of(row->list) : row)->offset;
    if (offset - offsetof(mote_emitter, shape) < sizeof(mote_shape)) {
        const bool is_applied_at_birth = property == MOTE_PROP_SHAPE_RADIUS ||
                                         property == MOTE_PROP_SHAPE_INNER_RADIUS || property == MOTE_PROP_SHAPE_ARC ||
                                         property == MOTE_PROP_SHAPE_ROTATION || property == MOTE_PROP_SHAPE_OUTWARD;
        return is_applied_at_birth ? NO_TABLE : OUTLINE;
    }
    if (offset - offsetof(mote_emitter, texture) < sizeof(mote_texture)) {
        return property == MOTE_PROP_TEXTURE_FILTER ? NO_TABLE : FRAME_SET;
    }
    return property == MOTE_PROP_SIZE_UNIT ? FRAME_SET : NO_TABLE;
}

bool mote_property_is_derived_from(mote_property property) {
    const mote_row *row = mote_row_of(property);
    return row && table_derived_from(row) != NO_TABLE;
}

static bool same_names(mote_names a, mote_names b) {
    bool same = a.count == b.count;
    for (int n = 0; same && n < a.count; n++) {
        same = strcmp(a.items[n], b.items[n]) == 0;
    }
    return same;
}

static bool same_numbers(mote_numbers a, mote_numbers b) {
    return a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items) == 0);
}

// `a` and `b` are emitters, or items of a list. Of a list itself it compares the length.
static bool same_field(const mote_row *row, const char *a, const char *b) {
    const void *ours = a + row->offset, *theirs = b + row->offset;
    switch (row->kind) {
    case MOTE_KIND_LIST:
        return ((const mote_list *)ours)->count == ((const mote_list *)theirs)->count;
    case MOTE_KIND_TEXT:
        return strcmp(*(char *const *)ours, *(char *const *)theirs) == 0;
    case MOTE_KIND_NAMES:
        return same_names(*(const mote_names *)ours, *(const mote_names *)theirs);
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return same_numbers(*(const mote_numbers *)ours, *(const mote_numbers *)theirs);
    default:
        return mote_fields_are_identical(row, a, b);
    }
}

static bool same_property(const mote_emitter *a, const mote_emitter *b, mote_property property) {
    const mote_row *row = mote_row_of(property);
    if (!row->in_list) {
        return same_field(row, (const char *)a, (const char *)b);
    }
    const mote_row *list = mote_row_of(row->list);
    const mote_list ours = mote_field_load(list, a).list, theirs = mote_field_load(list, b).list;
    bool same = ours.count == theirs.count;
    for (size_t at = 0; same && at < (size_t)ours.count * list->item_size; at += list->item_size) {
        same = same_field(row, (const char *)ours.items + at, (const char *)theirs.items + at);
    }
    return same;
}

// The properties that the outline is derived from, or those of the frame set.
typedef struct inputs {
    mote_property properties[MOTE_PROPERTY_COUNT];
    int count;
} inputs;

static void list_inputs(inputs *of_frame_set, inputs *of_outline) {
    for (mote_property property = 0; (int)property < MOTE_PROPERTY_COUNT; property++) {
        const derived_table table = table_derived_from(mote_row_of(property));
        if (table != NO_TABLE) {
            inputs *found = table == OUTLINE ? of_outline : of_frame_set;
            found->properties[found->count++] = property;
        }
    }
}

// A table is freed by the allocator that made it, which must last as long as each emitter that references it.
static bool can_share(const mote_emitter *emitter, const mote_emitter *sibling, const inputs *from) {
    bool same = sibling && sibling != emitter && sibling->frame_set &&
                memcmp(&sibling->allocator, &emitter->allocator, sizeof emitter->allocator) == 0;
    for (int n = 0; same && n < from->count; n++) {
        same = same_property(emitter, sibling, from->properties[n]);
    }
    return same;
}

static mote_frame_set *derive_frame_set(const mote_emitter *emitter, mote_siblings siblings, const inputs *from,
                                        mote_report *report) {
    for (int n = 0; n < siblings.count; n++) {
        if (can_share(emitter, siblings.emitters[n], from)) {
            return mote_frame_set_retain(siblings.emitters[n]->frame_set);
        }
    }
    return mote_frame_set_create(emitter, report);
}

static bool same_picture(const mote_shape *shape, const mote_frame_set *a, const mote_frame_set *b) {
    return !mote_shape_uses_texture(shape) ||
           (a->atlas == b->atlas && (shape->frame[0] != '\0' || a->frames[0].frame == b->frames[0].frame));
}

static bool derive_outline(const mote_emitter *emitter, const mote_frame_set *frame_set, mote_siblings siblings,
                           const inputs *from, mote_outline **outline, mote_report *report) {
    for (int n = 0; n < siblings.count; n++) {
        const mote_emitter *sibling = siblings.emitters[n];
        if (sibling && sibling->outline && can_share(emitter, sibling, from) &&
            same_picture(&emitter->shape, frame_set, sibling->frame_set)) {
            *outline = mote_outline_retain(sibling->outline);
            return true;
        }
    }
    return mote_outline_create(emitter, frame_set, outline, report);
}

bool mote_emitter_derive_among(mote_emitter *emitter, mote_siblings siblings, mote_report *report) {
    inputs of_frame_set = {0}, of_outline = {0};
    list_inputs(&of_frame_set, &of_outline);
    mote_frame_set *frame_set = derive_frame_set(emitter, siblings, &of_frame_set, report);
    mote_outline *outline = NULL;
    if (!frame_set || !derive_outline(emitter, frame_set, siblings, &of_outline, &outline, report)) {
        mote_frame_set_release(frame_set);
        return false;
    }
    mote_frame_set_release(emitter->frame_set);
    mote_outline_release(emitter->outline);
    emitter->frame_set = frame_set;
    emitter->outline = outline;
    return true;
}

bool mote_emitter_derive(mote_emitter *emitter, mote_report *report) {
    return mote_emitter_derive_among(emitter, (mote_siblings){0}, report);
}

bool mote_emitter_derive_curves(mote_emitter *emitter, mote_report *report) {
    mote_curves *curves;
    if (!mote_curves_create(emitter, &curves)) {
        return mote_fail_memory(report);
    }
    mote_curves_release(emitter->curves);
    emitter->curves = curves;
    return true;
}

bool mote_emitter_derive_drivers(mote_emitter *emitter, mote_report *report) {
    mote_driver_set *set;
    if (!mote_driver_set_create(emitter, &set)) {
        return mote_fail_memory(report);
    }
    mote_driver_set_release(emitter->driver_set);
    emitter->driver_set = set;
    return true;
}

static bool check_total(size_t total, int limit, const char *what, mote_report *report) {
    return total <= (size_t)limit ||
           mote_fail(report, MOTE_ERROR_LIMIT,
                     "%s are past an effect's limit of %d; make them smaller, or the same on more emitters", what,
                     limit);
}

bool mote_check_derived(mote_siblings siblings, mote_report *report) {
    size_t pieces = 0, pixels = 0, points = 0, frames = 0, pattern_tests = 0;
    for (int n = 0; n < siblings.count; n++) {
        const mote_emitter *emitter = siblings.emitters[n];
        const mote_outline *outline = emitter ? emitter->outline : NULL;
        const mote_frame_set *frame_set = emitter ? emitter->frame_set : NULL;
        for (int k = 0; k < n && (outline || frame_set); k++) {
            const mote_emitter *earlier = siblings.emitters[k];
            outline = earlier && earlier->outline == outline ? NULL : outline;
            frame_set = earlier && earlier->frame_set == frame_set ? NULL : frame_set;
        }
        if (outline) {
            pieces += outline->count;
            pixels += outline->pixels_read;
            points += outline->polygon_points;
        }
        if (frame_set) {
            frames += (size_t)frame_set->frame_count;
            pattern_tests += frame_set->pattern_tests;
        }
    }
    return check_total(pieces, MOTE_MAX_EFFECT_PIECES, "shape: the pieces of the different shapes", report) &&
           check_total(pixels, MOTE_MAX_EFFECT_SHAPE_PIXELS, "shape: the pixels of the different shapes", report) &&
           check_total(points, MOTE_MAX_EFFECT_POLYGON_POINTS, "shape: the points of the different polygons", report) &&
           check_total(frames, MOTE_MAX_EFFECT_FRAMES, "texture: the frames of the different textures", report) &&
           mote_check_pattern_tests(pattern_tests, report);
}

void mote_emitter_retain_derived(mote_emitter *emitter) {
    mote_curves_retain(emitter->curves);
    mote_driver_set_retain(emitter->driver_set);
    if (emitter->frame_set) {
        mote_frame_set_retain(emitter->frame_set);
    }
    mote_outline_retain(emitter->outline);
}

void mote_emitter_release_derived(mote_emitter *emitter) {
    mote_frame_set_release(emitter->frame_set);
    mote_outline_release(emitter->outline);
    mote_curves_release(emitter->curves);
    mote_driver_set_release(emitter->driver_set);
}
