// An item is a piece of a draw list that one task can count and write: a sprite, or a slice of an emitter's particles
// or of their ribbons.
#ifndef MOTE_DRAW_ITEM_H
#define MOTE_DRAW_ITEM_H

#include "draw/blend.h"
#include "sim/world.h"

typedef enum mote_item_kind {
    MOTE_ITEM_SPRITE,
    MOTE_ITEM_RIBBONS,
    MOTE_ITEM_PARTICLES,
} mote_item_kind;

typedef struct mote_item {
    const mote_instance *instance;
    const mote_track *track;
    mote_state state; // its page is NULL if its particles are on more than one
    mote_paint paint;
    size_t offset;
    int layer;
    int slice;
    uint32_t quads;
    uint8_t kind;
    bool culled;
} mote_item;

// Where quads go that are made one at a time: into memory in any layout, or into bounds.
typedef struct mote_sink {
    char *next; // NULL for bounds
    mote_layout layout;
    const mote_vertex_format *format; // NULL for mote_vertex
    mote_bounds bounds;
} mote_sink;

static inline mote_vertex mote_vertex_at(mote_vec place, mote_vec uv, const uint8_t color[4]) {
    return (mote_vertex){place.x, place.y, uv.x, uv.y, color[0], color[1], color[2], color[3]};
}

// Takes one quad's four vertices, in the quads layout.
void mote_sink_quad(mote_sink *sink, const mote_vertex vertices[4]);

// Calls `visit` for each item of the instance, in its own drawing order, until one returns false.
typedef bool mote_item_visitor(void *context, const mote_item *item);
bool mote_visit_items(const mote_instance *instance, mote_item_visitor *visit, void *context);

// Sets the item's state, paint and count of quads.
void mote_item_count(const mote_world *world, const mote_draw_options *options, mote_item *item);
// What lies between the item's end and `limit` may be written over.
void mote_item_write(const mote_world *world, const mote_draw_options *options, const mote_item *item, char *to,
                     char *limit);
// Grows `bounds`, in the host's coordinates. If `view` is given, it may stop once they reach into it.
void mote_item_measure(const mote_world *world, const mote_item *item, const mote_bounds *view, mote_bounds *bounds);

// For an item without one page: calls `visit` for each particle, in draw order.
typedef bool mote_page_visitor(void *context, mote_page *page, uint32_t quads);
bool mote_item_visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context);

#endif
