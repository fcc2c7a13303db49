#include "draw/item.h"

static void add_to_bounds(void *bounds, const mote_vertex *vertices, size_t quad_count) {
    for (size_t n = 0; n < 4 * quad_count; n++) {
        mote_bounds_add(bounds, (mote_vec){vertices[n].x, vertices[n].y});
    }
}

void mote_measure_vertices(const mote_world *world, const mote_item *item, const mote_bounds *view,
                           mote_bounds *bounds) {
    (void)view;
    mote_item_output output = {
        .vertices = {.consume = add_to_bounds, .context = bounds, .y_down = world->options.y_down}};
    item->kind->write(world, item, &output);
}
