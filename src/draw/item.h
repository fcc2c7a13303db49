// An item is a piece of a draw list that one task can count and write: a sprite, an emitter's strips, or a slice of
// its particles or of their ribbons. Its kind says how; a new kind of drawn thing is a new mote_item_kind, listed by
// mote_list_items.
#ifndef MOTE_DRAW_ITEM_H
#define MOTE_DRAW_ITEM_H

#include "draw/blend.h"
#include "kernels/record.h"
#include "sim/world.h"

typedef struct mote_item_kind mote_item_kind;

typedef struct mote_item {
    const mote_item_kind *kind;
    const mote_instance *instance;
    const mote_track *track; // NULL for a sprite
    mote_page *page;         // NULL if its quads are on more than one
    mote_state state;
    size_t offset;
    int layer;
    int slice; // of the track's slots, or -1 for them all
    uint32_t quads;
    bool needs_culling, culled;
    uint16_t material; // its number in the list, or 0
} mote_item;

// Where an item is written.
typedef struct mote_item_output {
    mote_vertex_output vertices;
    bool straight_alpha;
    bool materials; // the renderer draws them, so no plain picture stands in
    char *records;  // where its next material record goes, or NULL
    ptrdiff_t record_bytes;

    // For a `consume` that wants them: the records of the quads that it is given, with `quads_per_record` to each.
    bool shows_records;
    const mote_material_record *shown;
    const mote_sprite_frame *shown_frames;
    uint32_t quads_per_record, quads_shown;
} mote_item_output;

// In an item's `quads`: more than any draw list could hold.
#define MOTE_TOO_MANY_QUADS UINT32_MAX

typedef bool mote_page_visitor(void *context, mote_page *page, uint32_t quads);

struct mote_item_kind {
    // Sets the item's page, state and, unless it is a slice, its quads.
    void (*describe)(mote_item *item, const mote_draw_options *options);
    // For a slice.
    uint32_t (*count)(const mote_world *world, const mote_item *item);
    // Sets the output's order and paint, and fills it.
    void (*write)(const mote_world *world, const mote_item *item, mote_item_output *output);
    // Grows `bounds`, in the host's coordinates. If `view` is given, it may stop once they reach into it.
    void (*measure)(const mote_world *world, const mote_item *item, const mote_bounds *view, mote_bounds *bounds);
    // For an item without one page: calls `visit` for each run of quads, in draw order, until one returns false.
    bool (*visit_pages)(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context);
};

extern const mote_item_kind mote_sprite_items, mote_particle_items, mote_ribbon_items, mote_strip_items;

// The most items that a track, or with NULL a sprite, has.
static inline size_t mote_most_items(const mote_track *track, bool sliced) {
    size_t slices = track && sliced ? (size_t)(track->pool.tail - track->pool.head) / MOTE_SLICE + 1 : 1;
    return track && track->pool.history > 0 ? 2 * slices : slices;
}

static inline mote_item *mote_list_slices(mote_item *item, const mote_item_kind *kind, const mote_instance *instance,
                                          const mote_track *track, int count) {
    int64_t layer = (int64_t)instance->layer + (track ? track->emitter->layer : 0);
    for (int n = 0; n < count; n++, item++) {
        item->kind = kind;
        item->instance = instance;
        item->track = track;
        item->layer = (int)MOTE_MAX(MOTE_MIN(layer, INT32_MAX), INT32_MIN);
        item->slice = count == 1 ? -1 : track->emitter->newest_first ? count - 1 - n : n;
    }
    return item;
}

// Lists them in drawing order, with their kind, instance, track, layer and slice set, and returns the end.
static inline mote_item *mote_list_items(const mote_instance *instance, const mote_track *track, bool sliced,
                                         mote_item *items) {
    if (!track) {
        return mote_list_slices(items, &mote_sprite_items, instance, NULL, 1);
    }
    if (track->emitter->form.type != MOTE_FORM_TYPE_QUAD) {
        mote_item *end = mote_list_slices(items, &mote_strip_items, instance, track, 1);
        items->slice = 0; // so that it is counted
        return end;
    }
    if (!sliced && track->pool.history == 0) {
        return mote_list_slices(items, &mote_particle_items, instance, track, 1);
    }
    int count = sliced ? (track->pool.tail - track->pool.head + MOTE_SLICE - 1) / MOTE_SLICE : 1;
    bool ribbons = track->pool.history > 0;
    items = mote_list_slices(items, &mote_ribbon_items, instance, track, ribbons ? count : 0);
    return mote_list_slices(items, &mote_particle_items, instance, track,
                            !ribbons || track->emitter->ribbon_head ? count : 0);
}

// A `measure` for any kind, from what it writes.
void mote_measure_vertices(const mote_world *world, const mote_item *item, const mote_bounds *view,
                           mote_bounds *bounds);

#endif
