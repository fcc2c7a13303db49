// Sub-emitters: particles that are born where others are born, die or collide.
#ifndef MOTE_SIM_SPAWN_H
#define MOTE_SIM_SPAWN_H

#include "sim/instance.h"

// Finds which tracks spawn which, and gives each child a nursery. One left without, for want of memory, bears nothing.
bool mote_spawn_link(mote_world *world, mote_instance *instance);
void mote_nursery_destroy(mote_world *world, mote_track *track);

// Bears the children of all that happens after the instance's present time and by `until`.
void mote_spawn_run(const mote_pass *pass, mote_time until);

#endif
