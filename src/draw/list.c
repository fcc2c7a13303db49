// Draw lists: items in drawing order, counted, merged into batches, and written.
#include "base/memory.h"
#include "base/sort.h"
#include "draw/item.h"
#include "kernels/record.h"

enum {
    // Less work than this is not worth a task.
    ITEMS_PER_TASK = 8,
    QUADS_PER_TASK = 2048,
};

typedef struct batch_entry {
    mote_state state;
    size_t offset, quads;
} batch_entry;

typedef struct draw_list {
    mote_world *world;
    mote_draw_options options;
    mote_vertex_format format;
    mote_bounds view;
    bool has_view, ready;
    uint64_t revision, structure; // the world's, when it was prepared and when its items were listed

    mote_item *items;
    uint64_t *order; // the items' indices, in the low halves
    size_t item_count, item_capacity, order_capacity;
    batch_entry *batches;
    size_t batch_count, batch_capacity;
    mote_draw_list totals;

    int task_count;
    char *vertices;
} draw_list;

static void free_draw_list(mote_world *world) {
    draw_list *list = world->draw_list;
    mote_free(mote_allocator_of(world), list->items);
    mote_free(mote_allocator_of(world), list->order);
    mote_free(mote_allocator_of(world), list->batches);
    mote_free(mote_allocator_of(world), list);
}

static draw_list *list_of(mote_world *world) {
    if (!world->draw_list) {
        world->draw_list = mote_duplicate(mote_allocator_of(world), &(draw_list){.world = world}, 1, sizeof(draw_list));
        world->free_draw_list = world->draw_list ? free_draw_list : NULL;
    }
    return world->draw_list;
}

static bool add_item(void *context, const mote_item *item) {
    draw_list *list = context;
    const mote_allocator *allocator = mote_allocator_of(list->world);
    size_t count = list->item_count + 1;
    if (!mote_reserve(allocator, &list->items, &list->item_capacity, count, sizeof *list->items) ||
        !mote_reserve(allocator, &list->order, &list->order_capacity, count, sizeof *list->order)) {
        return false;
    }
    list->order[list->item_count] = mote_sort_key(item->layer, list->item_count);
    list->items[list->item_count++] = *item;
    return true;
}

// Items cover whole pools, full or not, so they stand until instances, layers or pools change.
static bool list_items(draw_list *list) {
    mote_world *world = list->world;
    mote_world_close_gaps(world);
    for (size_t n = 0; world->moved && n < world->order_count; n++) {
        mote_instance_resolve(world, world->order[n]);
    }
    if (list->structure == world->structure) {
        return true;
    }
    list->item_count = 0;
    for (size_t n = 0; n < world->order_count; n++) {
        if (!mote_visit_items(world->order[n], add_item, list)) {
            return false;
        }
    }
    mote_sort_keys(list->order, list->item_count);
    list->structure = world->structure;
    return true;
}

static mote_item *item_at(const draw_list *list, size_t place) {
    return &list->items[(uint32_t)list->order[place]];
}

static bool is_wanted(const draw_list *list, const mote_item *item) {
    const mote_draw_options *options = &list->options;
    return !item->instance->hidden &&
           (!options->has_layers || (item->layer >= options->first_layer && item->layer <= options->last_layer)) &&
           (options->instance == 0 || mote_instance_hangs_from(list->world, item->instance, options->instance));
}

// An instance whose origin is in view is simply drawn, so that only those that may be culled pay for their bounds.
static bool is_in_view(const draw_list *list, const mote_item *item) {
    mote_vec origin = mote_flip(list->world, (mote_vec){item->instance->world.x, item->instance->world.y});
    if (!list->has_view || mote_bounds_overlap(&list->view, &(mote_bounds){origin.x, origin.y, origin.x, origin.y})) {
        return true;
    }
    mote_bounds bounds = MOTE_NO_BOUNDS;
    mote_item_measure(list->world, item, &list->view, &bounds);
    return mote_bounds_overlap(&list->view, &bounds);
}

static void count_share(void *context, int index) {
    const draw_list *list = context;
    size_t end = list->item_count * (size_t)(index + 1) / (size_t)list->task_count;
    for (size_t n = list->item_count * (size_t)index / (size_t)list->task_count; n < end; n++) {
        mote_item *item = &list->items[n];
        item->quads = 0;
        if (is_wanted(list, item)) {
            mote_item_count(list->world, &list->options, item);
        }
        item->culled = item->quads > 0 && !is_in_view(list, item);
        item->quads = item->culled ? 0 : item->quads;
    }
}

static size_t quad_bytes(const draw_list *list, const mote_state *state) {
    if (state->layout == MOTE_LAYOUT_COMPACT) {
        return sizeof(mote_record);
    }
    return 4 * (list->options.format ? (size_t)list->format.stride : sizeof(mote_vertex));
}

static bool same_state(const mote_state *a, const mote_state *b) {
    return a->layout == b->layout && a->filter == b->filter && a->source == b->source &&
           a->destination == b->destination && a->premultiplied == b->premultiplied &&
           (a->page == b->page || mote_page_same(a->page, b->page));
}

static bool add_quads(draw_list *list, const mote_state *state, size_t quads) {
    size_t most = list->options.short_indices && state->layout == MOTE_LAYOUT_QUADS ? MOTE_SHORT_INDEX_QUADS : SIZE_MAX;
    while (quads > 0) {
        batch_entry *last = list->batch_count > 0 ? &list->batches[list->batch_count - 1] : NULL;
        if (!last || last->quads == most || !same_state(&last->state, state)) {
            if (!mote_reserve(mote_allocator_of(list->world), &list->batches, &list->batch_capacity,
                              list->batch_count + 1, sizeof *last)) {
                return false;
            }
            last = &list->batches[list->batch_count++];
            *last = (batch_entry){*state, list->totals.vertex_bytes, 0};
        }
        size_t taken = MOTE_MIN(quads, most - last->quads);
        if (taken > (SIZE_MAX - list->totals.vertex_bytes) / 4096) {
            return false;
        }
        last->quads += taken;
        quads -= taken;
        list->totals.quad_count += taken;
        list->totals.vertex_bytes += taken * quad_bytes(list, state);
        list->totals.largest_batch = MOTE_MAX(list->totals.largest_batch, last->quads);
    }
    return true;
}

typedef struct page_run {
    draw_list *list;
    mote_state state;
} page_run;

static bool add_page_run(void *context, mote_page *page, uint32_t quads) {
    page_run *run = context;
    run->state.page = page;
    return add_quads(run->list, &run->state, quads);
}

static bool make_batches(draw_list *list) {
    list->batch_count = 0;
    list->totals = (mote_draw_list){0};
    for (size_t n = 0; n < list->item_count; n++) {
        mote_item *item = item_at(list, n);
        item->offset = list->totals.vertex_bytes;
        bool ok = item->quads == 0 || (item->state.page ? add_quads(list, &item->state, item->quads)
                                                        : mote_item_visit_pages(list->world, item, add_page_run,
                                                                                &(page_run){list, item->state}));
        if (!ok) {
            return false;
        }
    }
    list->totals.batch_count = list->batch_count;
    return true;
}

// An instance's items lie together until they are sorted.
static uint64_t count_culled_instances(const draw_list *list) {
    uint64_t count = 0;
    for (size_t n = 0; list->has_view && n < list->item_count;) {
        const mote_instance *instance = list->items[n].instance;
        bool culled = false, drawn = false;
        for (; n < list->item_count && list->items[n].instance == instance; n++) {
            culled |= list->items[n].culled;
            drawn |= list->items[n].quads > 0;
        }
        count += culled && !drawn;
    }
    return count;
}

static bool read_format(mote_vertex_format *format, const mote_vertex_format *given) {
    const uint64_t largest_stride = 1024;
    if (!mote_read_sized(format, sizeof *format, given)) {
        return false;
    }
    uint64_t stride = format->stride;
    return stride <= largest_stride && format->position_offset + (uint64_t)(format->has_z ? 12 : 8) <= stride &&
           format->uv_offset + (uint64_t)8 <= stride &&
           format->color_offset + (uint64_t)(format->float_color ? 16 : 4) <= stride;
}

static bool read_options(draw_list *list, const mote_draw_options *given) {
    mote_draw_options *options = &list->options;
    if (!mote_read_sized(options, sizeof *options, given) || (unsigned)options->layout > MOTE_LAYOUT_COMPACT ||
        (options->format && (options->layout != MOTE_LAYOUT_QUADS || !read_format(&list->format, options->format)))) {
        return false;
    }
    options->format = options->format ? &list->format : NULL;
    list->has_view = options->view && fabsf(mote_determinant(options->view)) > 1e-20f;
    if (list->has_view) {
        mote_transform inward = mote_invert(options->view);
        list->view = MOTE_NO_BOUNDS;
        for (int corner = 0; corner < 4; corner++) {
            mote_bounds_add(&list->view,
                            mote_apply(&inward, (mote_vec){corner & 1 ? 1.0f : -1.0f, corner & 2 ? 1.0f : -1.0f}));
        }
    }
    options->view = NULL;
    return true;
}

static bool prepare(draw_list *list, const mote_draw_options *options) {
    mote_world *world = list->world;
    if (!read_options(list, options) || !list_items(list)) {
        return false;
    }
    list->task_count = mote_world_task_count(world, list->item_count / ITEMS_PER_TASK);
    mote_world_run_tasks(world, count_share, list, list->task_count);
    if (!make_batches(list)) {
        return false;
    }
    list->revision = world->revision;
    world->draw_list_bytes = sizeof *list + list->item_capacity * sizeof *list->items +
                             list->order_capacity * sizeof *list->order + list->batch_capacity * sizeof *list->batches;
    world->counters.drawn_quads = list->totals.quad_count;
    world->counters.batches = list->batch_count;
    world->counters.culled_instances = count_culled_instances(list);
    return true;
}

bool mote_world_prepare_draw(mote_world *world, const mote_draw_options *options, mote_draw_list *list, size_t size) {
    draw_list *own = world ? list_of(world) : NULL;
    if (own) {
        own->ready = prepare(own, options);
    }
    bool ok = own && own->ready;
    mote_write_sized(list, size, ok ? &own->totals : &(mote_draw_list){0}, sizeof *list);
    return ok;
}

// Tasks take equal shares of the bytes. This is the first item of one.
static size_t first_item_of(const draw_list *list, int index) {
    size_t offset = list->totals.vertex_bytes / (size_t)list->task_count * (size_t)index;
    size_t low = index == list->task_count ? list->item_count : 0, high = index == 0 ? 0 : list->item_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (item_at(list, middle)->offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Many small instances are bound by waiting for memory, so each is fetched in two stages while earlier ones are
// written.
static void fetch_ahead(const draw_list *list, size_t place, size_t end) {
    if (place + 2 < end && item_at(list, place + 2)->track) {
        mote_prefetch(item_at(list, place + 2)->instance, offsetof(mote_instance, tint));
        mote_prefetch(item_at(list, place + 2)->track, offsetof(mote_track, born));
    }
    if (place + 1 < end && item_at(list, place + 1)->quads > 0 && item_at(list, place + 1)->track) {
        mote_pool_prefetch(&item_at(list, place + 1)->track->pool, MOTE_BIRTH, MOTE_VY);
    }
}

static void write_share(void *context, int index) {
    const draw_list *list = context;
    size_t end = first_item_of(list, index + 1);
    size_t limit = end < list->item_count ? item_at(list, end)->offset : list->totals.vertex_bytes;
    for (size_t n = first_item_of(list, index); n < end; n++) {
        const mote_item *item = item_at(list, n);
        fetch_ahead(list, n, end);
        if (item->quads > 0) {
            mote_item_write(list->world, &list->options, item, list->vertices + item->offset, list->vertices + limit);
        }
    }
}

static draw_list *current_list(const mote_world *world) {
    draw_list *list = world ? world->draw_list : NULL;
    return list && list->ready && list->revision == world->revision ? list : NULL;
}

bool mote_world_write_vertices(mote_world *world, void *vertices, size_t capacity) {
    draw_list *list = current_list(world);
    if (!list || capacity < list->totals.vertex_bytes || (!vertices && list->totals.vertex_bytes > 0)) {
        return false;
    }
    list->vertices = vertices;
    list->task_count =
        mote_world_task_count(world, MOTE_MIN(list->item_count, list->totals.quad_count / QUADS_PER_TASK));
    mote_world_run_tasks(world, write_share, list, list->task_count);
    return true;
}

bool mote_world_get_batch(const mote_world *world, size_t index, mote_batch *batch, size_t size) {
    const draw_list *list = current_list(world);
    if (!list || index >= list->batch_count) {
        return false;
    }
    const batch_entry *found = &list->batches[index];
    mote_batch whole = {.page = found->state.page,
                        .offset = found->offset,
                        .quad_count = found->quads,
                        .layout = (mote_layout)found->state.layout,
                        .filter = (mote_filter)found->state.filter,
                        .source = (mote_factor)found->state.source,
                        .destination = (mote_factor)found->state.destination,
                        .premultiplied = found->state.premultiplied};
    mote_write_sized(batch, size, &whole, sizeof whole);
    return true;
}
