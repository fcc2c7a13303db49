// Preparing draw lists, and merging their items into batches.
#include "draw/list.h"

#include "base/memory.h"
#include "draw/materials.h"
#include "kernels/record.h"

#include <string.h>

enum {
    LARGEST_STRIDE = 1024,
    MOST_QUAD_BYTES = 4 * LARGEST_STRIDE,
};

static void free_list(mote_world *world) {
    mote_prepared_list *list = world->draw_list;
    mote_free(mote_allocator_of(world), list->items);
    mote_free(mote_allocator_of(world), list->order);
    mote_free(mote_allocator_of(world), list->batches);
    mote_free(mote_allocator_of(world), (void *)list->materials);
    mote_free(mote_allocator_of(world), list->record_offsets);
    mote_free(mote_allocator_of(world), list);
    world->draw_list = NULL;
    world->free_draw_list = NULL;
    world->draw_list_bytes = 0;
}

static mote_prepared_list *list_of(mote_world *world) {
    if (!world->draw_list) {
        world->draw_list = mote_duplicate(mote_allocator_of(world), &(mote_prepared_list){.world = world}, 1,
                                          sizeof(mote_prepared_list));
        world->free_draw_list = world->draw_list ? free_list : NULL;
    }
    return world->draw_list;
}

static size_t quad_bytes(const mote_prepared_list *list, const mote_state *state) {
    if (state->layout == MOTE_LAYOUT_COMPACT) {
        return sizeof(mote_record);
    }
    return 4 * (list->options.format ? (size_t)list->format.stride : sizeof(mote_vertex));
}

static inline bool can_join(const mote_draw_options *options, const mote_batch_entry *batch, const mote_item *item,
                            const mote_page *page) {
    const mote_item *first = batch->first;
    if (options->split_layers &&
        (first->layer != item->layer || (options->split_instances && first->instance != item->instance) ||
         (options->sort_by_key && first->instance->sort_key != item->instance->sort_key))) {
        return false;
    }
    return memcmp(&first->state, &item->state, sizeof item->state) == 0 &&
           (batch->page == page || mote_page_same(batch->page, page));
}

static bool add_quads(mote_prepared_list *list, const mote_item *item, mote_page *page, size_t quads) {
    size_t most =
        list->options.short_indices && item->state.layout == MOTE_LAYOUT_QUADS ? MOTE_SHORT_INDEX_QUADS : SIZE_MAX;
    if (item->quads == MOTE_TOO_MANY_QUADS || quads > (SIZE_MAX - list->totals.vertex_bytes) / MOST_QUAD_BYTES) {
        return false;
    }
    while (quads > 0) {
        mote_batch_entry *last = list->batch_count > 0 ? &list->batches[list->batch_count - 1] : NULL;
        if (!last || last->quads == most || !can_join(&list->options, last, item, page)) {
            if ((!list->batches || list->batch_count == list->batch_capacity) &&
                !mote_reserve(mote_allocator_of(list->world), &list->batches, &list->batch_capacity,
                              list->batch_count + 1, sizeof *last)) {
                return false;
            }
            last = &list->batches[list->batch_count++];
            *last = (mote_batch_entry){item, page, list->totals.vertex_bytes, 0};
        }
        size_t taken = MOTE_MIN(quads, most - last->quads);
        last->quads += taken;
        quads -= taken;
        list->totals.vertex_bytes += taken * quad_bytes(list, &item->state);
    }
    return true;
}

// Most items simply go on from the one before.
static inline bool extend_last_batch(mote_prepared_list *list, const mote_item *item) {
    mote_batch_entry *last = list->batch_count > 0 ? &list->batches[list->batch_count - 1] : NULL;
    if (!last || item->state.layout != MOTE_LAYOUT_COMPACT || list->totals.vertex_bytes > SIZE_MAX / 4 ||
        !can_join(&list->options, last, item, item->page)) {
        return false;
    }
    last->quads += item->quads;
    list->totals.vertex_bytes += item->quads * sizeof(mote_record);
    return true;
}

typedef struct page_runs {
    mote_prepared_list *list;
    const mote_item *item;
} page_runs;

static bool add_page_run(void *context, mote_page *page, uint32_t quads) {
    const page_runs *runs = context;
    return add_quads(runs->list, runs->item, page, quads);
}

static bool make_batches(mote_prepared_list *list) {
    list->batch_count = 0;
    list->totals = (mote_draw_list){0};
    for (size_t n = 0; n < list->item_count; n++) {
        mote_item *item = mote_item_at(list, n);
        item->offset = list->totals.vertex_bytes;
        bool ok = item->quads == 0 ||
                  (item->page ? extend_last_batch(list, item) || add_quads(list, item, item->page, item->quads)
                              : item->kind->visit_pages(list->world, item, add_page_run, &(page_runs){list, item}));
        if (!ok) {
            return false;
        }
    }
    list->quad_bytes = list->totals.vertex_bytes;
    list->totals.batch_count = list->batch_count;
    for (size_t n = 0; n < list->batch_count; n++) {
        list->totals.quad_count += list->batches[n].quads;
        list->totals.largest_batch = MOTE_MAX(list->totals.largest_batch, list->batches[n].quads);
    }
    return true;
}

static bool read_format(mote_vertex_format *format, const mote_vertex_format *given) {
    if (!mote_read_sized(format, sizeof *format, given)) {
        return false;
    }
    uint64_t stride = format->stride;
    return stride <= LARGEST_STRIDE && format->position_offset + (uint64_t)(format->has_z ? 12 : 8) <= stride &&
           format->uv_offset + (uint64_t)8 <= stride &&
           format->color_offset + (uint64_t)(format->float_color ? 16 : 4) <= stride &&
           (!format->has_custom || format->custom_offset + (uint64_t)6 * sizeof(float) <= stride);
}

static bool read_options(mote_prepared_list *list, const mote_draw_options *given) {
    mote_draw_options *options = &list->options;
    if (!mote_read_sized(options, sizeof *options, given) || (unsigned)options->layout > MOTE_LAYOUT_COMPACT ||
        (options->format && (options->layout != MOTE_LAYOUT_QUADS || !read_format(&list->format, options->format)))) {
        return false;
    }
    options->format = options->format ? &list->format : NULL;
    list->has_view = options->view && fabsf(mote_determinant(options->view)) > 1e-20f;
    if (list->has_view) {
        mote_transform inward = mote_invert(options->view);
        list->view = mote_transform_bounds(&inward, (mote_bounds){-1, -1, 1, 1});
    }
    options->view = NULL;
    options->split_layers |= options->split_instances || options->sort_by_key;
    return true;
}

static bool prepare(mote_prepared_list *list, const mote_draw_options *options) {
    mote_world *world = list->world;
    if (!read_options(list, options) || !mote_collect_items(list)) {
        return false;
    }
    const bool has_records = list->draws_materials && list->material_count > 0;
    if (has_records) {
        mote_group_materials(list);
    }
    if (!make_batches(list) || (has_records && !mote_place_records(list))) {
        return false;
    }
    list->revision = world->revision;
    world->draw_list_bytes = sizeof *list + list->item_capacity * sizeof *list->items +
                             list->order_capacity * sizeof *list->order + list->batch_capacity * sizeof *list->batches +
                             list->material_capacity * sizeof(mote_emitter *) +
                             list->record_offset_capacity * sizeof *list->record_offsets;
    world->counters.drawn_quads = list->totals.quad_count;
    world->counters.batches = list->batch_count;
    return true;
}

static bool prepare_world(mote_world *world, const mote_draw_options *options, bool materials, mote_draw_list *list,
                          size_t size) {
    mote_prepared_list *own = world ? list_of(world) : NULL;
    if (own) {
        own->draws_materials = materials;
        own->ready = prepare(own, options);
    }
    bool ok = own && own->ready;
    mote_write_sized(list, size, ok ? &own->totals : &(mote_draw_list){0}, sizeof *list);
    return ok;
}

bool mote_world_prepare_draw(mote_world *world, const mote_draw_options *options, mote_draw_list *list, size_t size) {
    return prepare_world(world, options, false, list, size);
}

bool mote_world_prepare_materials(mote_world *world, const mote_draw_options *options, mote_draw_list *list,
                                  size_t size) {
    return prepare_world(world, options, true, list, size);
}

size_t mote_first_item_from(const mote_prepared_list *list, size_t offset) {
    size_t low = 0, high = list->item_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mote_item_at(list, middle)->offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool mote_world_get_batch(const mote_world *world, size_t index, mote_batch *batch, size_t size) {
    const mote_prepared_list *list = mote_current_list(world);
    if (!list || index >= list->batch_count) {
        return false;
    }
    const mote_batch_entry *found = &list->batches[index];
    const mote_state *state = &found->first->state;
    mote_batch whole = {.page = found->page,
                        .offset = found->offset,
                        .quad_count = found->quads,
                        .layout = (mote_layout)state->layout,
                        .filter = (mote_filter)state->filter,
                        .source = (mote_factor)state->source,
                        .destination = (mote_factor)state->destination,
                        .premultiplied = state->premultiplied,
                        .instance = found->first->instance->id,
                        .layer = found->first->layer,
                        .sort_key = found->first->instance->sort_key,
                        .shader = state->shader != 0 ? mote_world_material(world, state->shader)->material.shader : ""};
    mote_write_sized(batch, size, &whole, sizeof whole);
    return true;
}
