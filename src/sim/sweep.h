// Sweeping a point against solids. A point is stopped a thin margin short of a surface, so that rounding never leaves
// it on the far side.
#ifndef MOTE_SIM_SWEEP_H
#define MOTE_SIM_SWEEP_H

#include "effect/model.h"
#include "kernels/kernels.h"

typedef struct mote_ray {
    mote_vec start, move;
    float margin;
    // A point that starts this close to a line counts as above it, so that an emitter can stand on its floor.
    float line_tolerance;
} mote_ray;

typedef struct mote_contact {
    float fraction; // of the move
    mote_vec normal;
    bool kill;
} mote_contact;

mote_solid mote_solid_of(const mote_obstacle *obstacle);

// Each replaces `contact` and returns true if it finds an earlier one. A point that starts inside a solid leaves it
// freely, unless it kills.
bool mote_sweep_solid(const mote_solid *solid, const mote_ray *ray, mote_contact *contact);
bool mote_sweep_grid(const mote_tile_grid *grid, const mote_ray *ray, mote_contact *contact);

#endif
