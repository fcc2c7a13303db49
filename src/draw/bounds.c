#include "draw/item.h"
#include "sim/sleep.h"

static void measure_items(const mote_world *world, const mote_instance *instance, const mote_track *track,
                          mote_bounds *bounds) {
    mote_item items[2];
    for (const mote_item *item = items, *end = mote_list_items(instance, track, false, items); item < end; item++) {
        item->kind->measure(world, item, NULL, bounds);
    }
}

bool mote_get_bounds(const mote_world *world, mote_id id, mote_bounds *bounds) {
    const mote_instance *only = mote_world_find(world, id);
    if (!world || !bounds || (id != 0 && !only)) {
        return false;
    }
    mote_bounds sum = MOTE_NO_BOUNDS;
    for (size_t n = only ? only->place : 0; n < (only ? only->place + 1 : world->order_count); n++) {
        mote_instance *instance = world->order[n];
        if (!instance || (instance->hidden && !only)) {
            continue;
        }
        mote_instance_wake(world, instance);
        if (instance->is_sprite) {
            measure_items(world, instance, NULL, &sum);
        }
        for (int t = 0; t < instance->track_count; t++) {
            if (instance->tracks[t].alive > 0) {
                measure_items(world, instance, &instance->tracks[t], &sum);
            }
        }
    }
    bool any = sum.min_x <= sum.max_x;
    *bounds = any ? sum : (mote_bounds){0};
    return any;
}
