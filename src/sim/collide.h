// Collisions are found at the start of a tick, along the path that the particle is about to take. The path is then bent
// at the hit, so no moment drawn within the tick lies inside a solid.
#ifndef MOTE_SIM_COLLIDE_H
#define MOTE_SIM_COLLIDE_H

#include "effect/model.h"
#include "kernels/kernels.h"

// For particles whose velocity for the input's tick has just been set, in a pool that has the columns for collisions.
void mote_collide(const mote_world *world, const mote_emitter *emitter, const mote_kernel_input *input, int first,
                  int end);

#endif
