// A track's memory. It follows the live particles: none at first, more as they are born, and none again at the end.
#ifndef MOTE_SIM_STORAGE_H
#define MOTE_SIM_STORAGE_H

#include "sim/instance.h"

// Moves the particles to a pool with this layout and these slots; no slots frees it. Columns that are new, and a
// history or driver columns of another length, are zero. False, and no change, if memory ran out.
bool mote_storage_reshape(mote_world *world, mote_track *track, mote_pool_layout layout, int slots);
// The same in two steps. The new pool must be moved to, or freed, before the track's particles change.
bool mote_storage_allocate(mote_pool *pool, mote_world *world, const mote_track *track, mote_pool_layout layout,
                           int slots);
void mote_storage_move(mote_world *world, mote_track *track, const mote_pool *pool);
void mote_storage_free(mote_world *world, const mote_pool *pool);

void mote_storage_release(mote_world *world, mote_track *track);
// Shrinks it to what its particles need.
void mote_storage_trim(mote_world *world, mote_track *track);

// Makes room at the tail for `count` particles, or as many as it can, and returns how many.
int mote_storage_make_room(const mote_pass *pass, mote_track *track, int count);
// Whether this many can be born in a task. Outside one, it makes sure of that if memory allows.
bool mote_storage_reserve(const mote_pass *pass, mote_track *track, int64_t births);

// At a tick, once `occupied` has fallen: frees the slots of the dead.
void mote_storage_sweep(const mote_kernels *kernels, mote_track *track, mote_stamp now);

#endif
