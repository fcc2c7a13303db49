// A draw list: items in drawing order, merged into batches. collect.c fills it, and write.c writes its vertices.
#ifndef MOTE_DRAW_LIST_H
#define MOTE_DRAW_LIST_H

#include "draw/item.h"

typedef struct mote_batch_entry {
    const mote_item *first;
    mote_page *page;
    size_t offset, quads;
} mote_batch_entry;

typedef struct mote_prepared_list {
    mote_world *world;
    mote_draw_options options;
    mote_vertex_format format;
    mote_bounds view; // in the host's coordinates
    bool has_view, ready, draws_materials;
    uint64_t revision; // the world's, when it was prepared

    mote_bounds last_view;    // with y up
    size_t last_single_place; // of the instance that was last drawn by itself

    mote_item *items; // instance by instance
    size_t item_count, item_capacity;
    uint64_t *order; // the items' indices, in the low halves; then as many keys to sort them with
    size_t order_capacity;
    mote_batch_entry *batches;
    size_t batch_count, batch_capacity;
    mote_draw_list totals;
    size_t quad_bytes; // of the vertex data, before its material records

    const mote_emitter **materials;
    size_t material_count, material_capacity;
    size_t *record_offsets; // of each item, in drawing order
    size_t record_offset_capacity;
} mote_prepared_list;

// Lists, counts, culls and orders the items that the options ask for. False if memory ran out.
bool mote_collect_items(mote_prepared_list *list);

static inline mote_item *mote_item_at(const mote_prepared_list *list, size_t place) {
    return &list->items[(uint32_t)list->order[place]];
}

// The place of the first item whose vertices start at this offset or later.
size_t mote_first_item_from(const mote_prepared_list *list, size_t offset);

// NULL if the world has changed since it was prepared.
static inline mote_prepared_list *mote_current_list(const mote_world *world) {
    mote_prepared_list *list = world ? world->draw_list : NULL;
    return list && list->ready && list->revision == world->revision ? list : NULL;
}

#endif
