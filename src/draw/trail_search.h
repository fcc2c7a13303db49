// Finding a track's trails. Each teleport starts a new one, as does each spawned copy of an effect, and the particles
// of those are mingled in the pool.
#ifndef MOTE_DRAW_TRAIL_SEARCH_H
#define MOTE_DRAW_TRAIL_SEARCH_H

#include "draw/item.h"

// The living particles of one trail.
typedef struct mote_trail_members {
    uint32_t strip;
    int count;
    int first, second, last; // slots
    bool reaches_emitter;
} mote_trail_members;

typedef void mote_trail_visitor(void *context, const mote_trail_members *members);

// Oldest first. One that has a single point is left out.
void mote_visit_trails(const mote_item *item, mote_trail_visitor *visit, void *context);

#endif
