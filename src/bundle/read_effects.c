// A bundle's effects. Each is built through the property table, and so checked as any other effect is.
#include "base/memory.h"
#include "bundle/reader.h"
#include "effect/check.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "effect/parameters.h"

enum {
    LEAST_EFFECT_BYTES = 5,
    LEAST_PARAMETER_BYTES = 14,
};

// Whose properties are being read. They are at their defaults, and each is set once at most.
typedef struct stored_owner {
    void *fields;         // an emitter, or an item of `list`
    const mote_row *list; // NULL for an emitter
    int depth;            // of the emitter's effect
} stored_owner;

static mote_effect *read_stored_effect(mote_bundle_reader *reader, int depth);
static bool read_stored_properties(mote_bundle_reader *reader, stored_owner owner);

static bool read_stored_items(mote_bundle_reader *reader, stored_owner owner, const mote_row *list, int count) {
    if (!mote_bundle_spend(reader, &reader->totals.items, (size_t)count, MOTE_MAX_BUNDLE_ITEMS,
                           "the items of all lists")) {
        return false;
    }
    mote_field field;
    bool read = mote_list_copy(list->property, (mote_list){0}, count, -1, &reader->bundle->allocator, &field.list) ||
                mote_fail_memory(reader->report);
    mote_field_store(list, owner.fields, &field);
    for (size_t n = 0; read && n < (size_t)count; n++) {
        read = read_stored_properties(
            reader, (stored_owner){(char *)field.list.items + n * list->item_size, list, owner.depth});
    }
    return read;
}

static bool keep_value(mote_bundle_reader *reader, stored_owner owner, const mote_row *row, const mote_value *value) {
    if (row->kind == MOTE_KIND_LIST) {
        return read_stored_items(reader, owner, row, (int)value->number);
    }
    mote_field field = mote_field_from_value(row, value);
    const bool owned = mote_field_own(row, &field, &reader->bundle->allocator);
    mote_field_store(row, owner.fields, &field);
    return owned || mote_fail_memory(reader->report);
}

static bool read_stored_property(mote_bundle_reader *reader, stored_owner owner, const mote_row *row) {
    mote_effect *nested = row->kind == MOTE_KIND_EFFECT ? read_stored_effect(reader, owner.depth + 1) : NULL;
    mote_value value = {.effect = nested};
    const bool read = mote_read_stored_value(reader, row->kind, &value) &&
                      mote_check_value(row, &value, row->key, reader->report) && keep_value(reader, owner, row, &value);
    mote_effect_release(nested);
    return read;
}

static bool read_stored_properties(mote_bundle_reader *reader, stored_owner owner) {
    for (uint32_t last = 0, tag; (tag = mote_next_whole(reader, INT32_MAX, "a property")) != 0; last = tag) {
        const mote_row *row = mote_row_of((mote_property)(tag - 1));
        if (!row) {
            return mote_fail(reader->report, MOTE_ERROR_UNSUPPORTED, "property %lu is not known to this release",
                             (unsigned long)tag - 1);
        }
        const bool belongs = owner.list ? row->in_list && row->list == owner.list->property : !row->in_list;
        if (!mote_bundle_require(reader, belongs && tag > last, "the order of properties") ||
            !read_stored_property(reader, owner, row)) {
            return false;
        }
    }
    return mote_bundle_is_good(reader);
}

// Each effect is held to these limits already. A table that another emitter shares has been counted.
static bool spend_derived(mote_bundle_reader *reader, const mote_emitter *emitter) {
    mote_bundle_totals *totals = &reader->totals;
    const mote_outline *outline = emitter->outline;
    const mote_frame_set *set = emitter->frame_set;
    const bool has_new_outline = outline && outline->refs.count == 1, has_new_frames = set->refs.count == 1;
    return (!has_new_outline || (mote_bundle_spend(reader, &totals->pieces, outline->count, MOTE_MAX_EFFECT_PIECES,
                                                   "the pieces of the shapes") &&
                                 mote_bundle_spend(reader, &totals->shape_pixels, outline->pixels_read,
                                                   MOTE_MAX_EFFECT_SHAPE_PIXELS, "the pixels of the shapes") &&
                                 mote_bundle_spend(reader, &totals->polygon_points, outline->polygon_points,
                                                   MOTE_MAX_EFFECT_POLYGON_POINTS, "the points of the polygons"))) &&
           (!has_new_frames ||
            (mote_bundle_spend(reader, &totals->played_frames, (size_t)set->frame_count, MOTE_MAX_EFFECT_FRAMES,
                               "the frames of the emitters") &&
             mote_bundle_spend(reader, &totals->pattern_tests, set->pattern_tests, MOTE_MAX_EFFECT_PATTERN_TESTS,
                               "patterns times their atlases' frames")));
}

static bool spend_emitters(mote_bundle_reader *reader, int count) {
    return mote_bundle_spend(reader, &reader->totals.emitters, (size_t)count, MOTE_MAX_BUNDLE_EMITTERS, "the emitters");
}

static bool read_stored_emitter(mote_bundle_reader *reader, mote_effect *effect, int depth) {
    // Defaults own nothing, and copying them is far quicker than setting each.
    mote_emitter *emitter = mote_duplicate(&effect->allocator, reader->defaults, 1, sizeof *emitter);
    if (!emitter) {
        return mote_fail_memory(reader->report);
    }
    return mote_effect_append(effect, emitter, reader->report) &&
           read_stored_properties(reader, (stored_owner){.fields = emitter, .depth = depth}) &&
           mote_emitter_finish(emitter, effect, reader->report) && spend_derived(reader, emitter) &&
           // Flattening copies what is nested.
           spend_emitters(reader, 1 + mote_effect_emitter_count(mote_effect_flattened(emitter->effect)));
}

static bool read_stored_parameters(mote_bundle_reader *reader, mote_effect *effect) {
    bool read = true;
    for (int count = mote_next_count(reader, LEAST_PARAMETER_BYTES); read && count > 0; count--) {
        mote_parameter parameter = {.name = mote_next_text(reader)};
        parameter.initial = mote_next_float(reader);
        parameter.min = mote_next_float(reader);
        parameter.max = mote_next_float(reader);
        read = mote_put_parameter(effect, &parameter, "a parameter", reader->report);
    }
    return read;
}

static mote_effect *read_stored_effect(mote_bundle_reader *reader, int depth) {
    if (!mote_bundle_require(reader, depth <= MOTE_MAX_EFFECT_DEPTH, "the depth of nesting")) {
        return NULL;
    }
    mote_effect *effect = mote_effect_begin(&reader->bundle->allocator);
    bool read = effect ? read_stored_parameters(reader, effect) : mote_fail_memory(reader->report);
    const int count = mote_next_count(reader, 1);
    read = read && mote_bundle_require(reader, count > 0, "a count of emitters");
    for (int n = 0; read && n < count; n++) {
        read = read_stored_emitter(reader, effect, depth);
    }
    if (!read || !mote_check_effect(effect, reader->report)) {
        mote_effect_release(effect);
        return NULL;
    }
    return effect;
}

bool mote_read_effects(mote_bundle_reader *reader) {
    mote_bundle *bundle = reader->bundle;
    const int count = mote_next_count(reader, LEAST_EFFECT_BYTES);
    bundle->effects = mote_allocate(&bundle->allocator, (size_t)count, sizeof *bundle->effects);
    reader->defaults = bundle->effects ? mote_emitter_begin(&bundle->allocator) : NULL;
    if (!reader->defaults) {
        return mote_fail_memory(reader->report);
    }
    bool read = mote_bundle_require(reader, count > 0, "the count of effects");
    for (const char *last = ""; read && bundle->effect_count < count;) {
        const char *name = mote_next_text(reader);
        mote_bundle_require(reader, strcmp(last, name) < 0, "the order of effects");
        mote_effect *effect = read_stored_effect(reader, 0);
        bundle->effects[bundle->effect_count++] = (mote_named_effect){name, effect};
        read = effect != NULL;
        last = name;
    }
    mote_emitter_release(reader->defaults);
    return read;
}
