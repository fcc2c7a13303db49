#include "draw/item.h"

static inline mote_item *list_slices(mote_item *items, const mote_item_kind *kind, const mote_instance *instance,
                                     const mote_track *track, int count) {
    int64_t layer = (int64_t)instance->layer + track->emitter->layer;
    for (int n = 0; n < count; n++) {
        items[n] = (mote_item){.kind = kind,
                               .instance = instance,
                               .track = track,
                               .layer = (int)MOTE_MAX(MOTE_MIN(layer, INT32_MAX), INT32_MIN),
                               .slice = count == 1                     ? -1
                                        : track->emitter->newest_first ? count - 1 - n
                                                                       : n};
    }
    return items + count;
}

size_t mote_list_items(const mote_instance *instance, const mote_track *track, bool sliced, mote_item *items) {
    if (!track) {
        *items = (mote_item){.kind = &mote_sprite_items, .instance = instance, .layer = instance->layer, .slice = -1};
        return 1;
    }
    int count = sliced ? (track->pool.tail - track->pool.head + MOTE_SLICE - 1) / MOTE_SLICE : 1;
    mote_item *next = items;
    if (track->pool.history > 0) {
        next = list_slices(next, &mote_ribbon_items, instance, track, count);
    }
    if (track->pool.history == 0 || track->emitter->ribbon_head) {
        next = list_slices(next, &mote_particle_items, instance, track, count);
    }
    return (size_t)(next - items);
}

static void add_to_bounds(void *bounds, const mote_vertex *vertices, size_t quad_count) {
    for (size_t n = 0; n < 4 * quad_count; n++) {
        mote_bounds_add(bounds, (mote_vec){vertices[n].x, vertices[n].y});
    }
}

void mote_measure_vertices(const mote_world *world, const mote_item *item, const mote_bounds *view,
                           mote_bounds *bounds) {
    (void)view;
    mote_vertex_output output = {.consume = add_to_bounds, .context = bounds, .y_down = world->options.y_down};
    item->kind->write(world, item, false, &output);
}
