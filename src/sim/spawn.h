// Sub-emitters: particles that are born where others are born, die or collide.
#ifndef MOTE_SIM_SPAWN_H
#define MOTE_SIM_SPAWN_H

#include "sim/instance.h"

// Finds which tracks spawn which. If memory runs out, none does.
bool mote_spawn_link_tracks(mote_world *world, mote_instance *instance);

// Emits the children of all that happens after the instance's present time and by `until`.
void mote_spawn_run(const mote_pass *pass, mote_time until);

// Given the most births that each track has of its own during the pass, adds those of sub-emitters. The result is as
// for mote_instance_reserve.
bool mote_spawn_reserve(const mote_pass *pass, int64_t *births);

#endif
