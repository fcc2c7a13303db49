#include "draw/item.h"

typedef struct survey {
    const mote_world *world;
    mote_bounds bounds;
} survey;

static bool measure_item(void *context, const mote_item *item) {
    survey *sum = context;
    mote_item_measure(sum->world, item, NULL, &sum->bounds);
    return true;
}

bool mote_get_bounds(const mote_world *world, mote_id id, mote_bounds *bounds) {
    const mote_instance *only = mote_world_find(world, id);
    if (!world || !bounds || (id != 0 && !only)) {
        return false;
    }
    survey sum = {world, MOTE_NO_BOUNDS};
    for (size_t n = only ? only->place : 0; n < (only ? only->place + 1 : world->order_count); n++) {
        if (world->order[n] && (only || !world->order[n]->hidden)) {
            // Its parent may have moved since the last update.
            mote_instance instance = *world->order[n];
            mote_instance_resolve(world, &instance);
            mote_visit_items(&instance, measure_item, &sum);
        }
    }
    bool any = sum.bounds.min_x <= sum.bounds.max_x;
    *bounds = any ? sum.bounds : (mote_bounds){0};
    return any;
}
