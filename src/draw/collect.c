// Deciding what is drawn, and in what order. This is also what wakes instances, and keeps them awake.
#include "base/memory.h"
#include "base/sort.h"
#include "draw/materials.h"
#include "sim/sleep.h"

#include <string.h>

enum {
    // Less work than this is not worth a task.
    ITEMS_PER_TASK = 8,
    // Sleepers that come near the view are woken this many at a time, so that a scrolling camera meets them awake.
    EARLY_WAKES = 2,
    FEW_ITEMS = 16,
};

// Near is where the view would get to in this many draws, but no more than this fraction of its size beyond it.
#define DRAWS_AHEAD 30.0f
#define FARTHEST_NEAR 0.25f

typedef struct collector {
    mote_prepared_list *list;
    mote_bounds view, near; // with y up
    int early_wakes;
    uint64_t culled;
    size_t unsettled;  // items that need counting or culling
    uint32_t features; // of any emitter that is drawn
    int task_count;
} collector;

static inline bool add_items(collector *c, const mote_instance *instance, const mote_track *track, bool needs_culling) {
    mote_prepared_list *list = c->list;
    const mote_draw_options *options = &list->options;
    bool sliced = list->world->options.thread_count > 1;
    size_t most = list->item_count + mote_most_items(track, sliced);
    if (most > list->item_capacity &&
        !mote_reserve(mote_allocator_of(list->world), &list->items, &list->item_capacity, most, sizeof *list->items)) {
        return false;
    }
    mote_item *items = list->items + list->item_count, *end = mote_list_items(instance, track, sliced, items);
    if (options->has_layers && (items->layer < options->first_layer || items->layer > options->last_layer)) {
        return true;
    }
    for (mote_item *item = items; item < end; item++) {
        item->kind->describe(item, options);
        item->culled = false;
        item->material = 0;
        item->needs_culling = needs_culling;
        c->unsettled += item->slice >= 0 || needs_culling;
    }
    c->features |= track ? track->emitter->program.features : 0;
    list->item_count += (size_t)(end - items);
    return true;
}

// For a steady instance whose origin is out of view.
static bool may_be_seen(collector *c, mote_instance *instance) {
    const mote_world *world = c->list->world;
    const mote_bounds reach = instance->has_reach ? instance->reach : mote_instance_reach(instance);
    if (mote_bounds_overlap(&reach, &c->view)) {
        return true;
    }
    if (mote_bounds_overlap(&reach, &c->near) && (!instance->asleep || c->early_wakes++ < EARLY_WAKES)) {
        mote_instance_wake(world, instance);
    }
    c->culled += instance->asleep || instance->particles > 0;
    return false;
}

// An instance whose origin is in view is simply drawn, so that only those that may be culled pay for their bounds.
static bool add_instance(collector *c, mote_instance *instance) {
    const mote_transform *placed = &instance->world;
    if (instance->hidden) {
        return true;
    }
    bool in_view = mote_bounds_overlap(&c->view, &(mote_bounds){placed->x, placed->y, placed->x, placed->y});
    if (instance->is_sprite) {
        return add_items(c, instance, NULL, !in_view);
    }
    bool estimated = !in_view && (instance->asleep || mote_instance_is_steady(instance));
    if (estimated && !may_be_seen(c, instance)) {
        return true;
    }
    if (instance->can_sleep && instance->started) {
        mote_instance_wake(c->list->world, instance);
    }
    size_t before = c->list->item_count;
    for (const mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        bool wanted = track->alive > 0;
        if (wanted && estimated) {
            mote_bounds reach = mote_track_reach(instance, track);
            wanted = mote_bounds_overlap(&reach, &c->view);
        }
        if (wanted && !add_items(c, instance, track, !in_view)) {
            return false;
        }
    }
    c->culled += estimated && instance->particles > 0 && c->list->item_count == before;
    return true;
}

// Orders floats as their values do.
static int32_t rank_of(float key) {
    int32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

static bool reserve_order(mote_prepared_list *list, size_t count) {
    return mote_reserve(mote_allocator_of(list->world), &list->order, &list->order_capacity, 2 * count,
                        sizeof *list->order);
}

// Leaves the places of the chosen instances in the low halves of the world's `ranks`, and returns how many.
static size_t rank_instances(mote_prepared_list *list) {
    mote_world *world = list->world;
    const mote_instance *root = mote_world_find(world, list->options.instance);
    size_t count = 0;
    for (const mote_instance *instance = root; instance; instance = mote_next_in_family(root, instance)) {
        world->ranks[count++] =
            mote_sort_key(list->options.sort_by_key ? rank_of(instance->sort_key) : 0, instance->place);
    }
    mote_sort_keys(world->ranks, count);
    if (list->options.instance == 0) {
        for (; count < world->order_count; count++) {
            world->ranks[count] = mote_sort_key(rank_of(world->order[count]->sort_key), count);
        }
        mote_sort_by_rank(world->ranks, list->order, count);
    }
    return count;
}

// In two stages: an instance, and the tracks of one that was fetched before.
static inline void fetch_instance(const mote_instance *later, const mote_instance *sooner) {
    mote_prefetch(later, offsetof(mote_instance, next_birth));
    for (int t = 0; !sooner->asleep && t < sooner->track_count; t++) {
        mote_prefetch(&sooner->tracks[t], offsetof(mote_track, born));
    }
}

static bool add_instances(collector *c) {
    mote_prepared_list *list = c->list;
    const mote_world *world = list->world;
    bool ranked = list->options.sort_by_key || list->options.instance != 0;
    if (list->options.sort_by_key && !reserve_order(list, world->order_count)) {
        return false;
    }
    for (size_t n = 0, count = ranked ? rank_instances(list) : world->order_count; n < count; n++) {
        if (!ranked && n + 4 < count) {
            fetch_instance(world->order[n + 4], world->order[n + 2]);
        }
        if (!add_instance(c, world->order[ranked ? (uint32_t)world->ranks[n] : n])) {
            return false;
        }
    }
    return true;
}

static void settle_part(void *context, int index) {
    const collector *c = context;
    const mote_prepared_list *list = c->list;
    size_t end = list->item_count * (size_t)(index + 1) / (size_t)c->task_count;
    for (size_t n = list->item_count * (size_t)index / (size_t)c->task_count; n < end; n++) {
        mote_item *item = &list->items[n];
        if (item->slice >= 0) {
            item->quads = item->kind->count(list->world, item);
        }
        if (item->needs_culling && item->quads > 0) {
            mote_bounds bounds = MOTE_NO_BOUNDS;
            item->kind->measure(list->world, item, &list->view, &bounds);
            item->culled = !mote_bounds_overlap(&list->view, &bounds);
            item->quads = item->culled ? 0 : item->quads;
        }
    }
}

static uint64_t count_culled_instances(const mote_prepared_list *list) {
    uint64_t count = 0;
    for (size_t n = 0; n < list->item_count;) {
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

static void fetch_pool(const mote_track *track) {
    if (track && track->alive > 0) {
        mote_pool_prefetch_motion(&track->pool);
    }
}

// A host that draws its instances one by one gives no loop in which to fetch ahead, but usually goes in order of play.
static void fetch_for_single_draws(mote_prepared_list *list) {
    const mote_world *world = list->world;
    const mote_instance *last = list->items[list->item_count - 1].instance;
    size_t place = last->place;
    bool in_order = last->place > list->last_single_place && last->place - list->last_single_place <= list->item_count;
    list->last_single_place = place;
    if (!in_order || place + 3 >= world->order_count) {
        for (size_t n = 0; n < list->item_count; n++) {
            fetch_pool(list->items[n].track);
        }
        return;
    }
    const mote_instance *next = world->order[place + 1];
    fetch_instance(world->order[place + 3], world->order[place + 2]);
    for (int t = 0; !next->asleep && t < next->track_count; t++) {
        fetch_pool(&next->tracks[t]);
    }
}

static mote_bounds near_to(mote_bounds view, mote_bounds last) {
    const float x = FARTHEST_NEAR * (view.max_x - view.min_x), y = FARTHEST_NEAR * (view.max_y - view.min_y);
    // After a jump, or another camera's draw, it could be going anywhere.
    if (!(fabsf(view.min_x - last.min_x) < x && fabsf(view.min_y - last.min_y) < y)) {
        return mote_bounds_grow(view, x, y);
    }
    return (mote_bounds){view.min_x - mote_clamp(DRAWS_AHEAD * (last.min_x - view.min_x), 0, x),
                         view.min_y - mote_clamp(DRAWS_AHEAD * (last.min_y - view.min_y), 0, y),
                         view.max_x + mote_clamp(DRAWS_AHEAD * (view.max_x - last.max_x), 0, x),
                         view.max_y + mote_clamp(DRAWS_AHEAD * (view.max_y - last.max_y), 0, y)};
}

bool mote_collect_items(mote_prepared_list *list) {
    mote_world *world = list->world;
    collector c = {.list = list, .view = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    if (list->has_view) {
        const mote_bounds *view = &list->view;
        c.view = world->options.y_down ? (mote_bounds){view->min_x, -view->max_y, view->max_x, -view->min_y} : *view;
        c.near = near_to(c.view, list->last_view);
        list->last_view = c.view;
    }
    mote_world_close_gaps(world);
    list->item_count = list->material_count = 0;
    if (!add_instances(&c) || !reserve_order(list, list->item_count) ||
        ((c.features & MOTE_HAS_MATERIAL) && !mote_number_materials(list))) {
        return false;
    }
    if (c.unsettled > 0) {
        c.task_count = mote_world_task_count(world, c.unsettled / ITEMS_PER_TASK);
        mote_world_run_tasks(world, settle_part, &c, c.task_count);
        c.culled += count_culled_instances(list);
    }
    world->counters.culled_instances = c.culled;
    if (list->options.instance != 0 && list->item_count > 0 && list->item_count <= FEW_ITEMS) {
        fetch_for_single_draws(list);
    }
    for (size_t n = 0; n < list->item_count; n++) {
        list->order[n] = mote_sort_key(list->items[n].layer, n);
    }
    if (list->item_count > 1) {
        mote_sort_by_rank(list->order, list->order + list->item_count, list->item_count);
    }
    return true;
}
