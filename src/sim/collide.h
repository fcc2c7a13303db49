// Collisions are found at the start of a tick, along the path that the particle is about to take. The path is then bent
// at the hit, so no moment drawn within the tick lies inside a solid.
#ifndef MOTE_SIM_COLLIDE_H
#define MOTE_SIM_COLLIDE_H

#include "kernels/kernels.h"
#include "sim/sweep.h"

// For particles whose velocity for the scene's tick has just been set. Does nothing if the pool has no columns for it.
void mote_collide(const mote_world *world, const mote_scene *scene, int first, int count);

#endif
