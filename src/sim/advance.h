// Running an instance's clock.
#ifndef MOTE_SIM_ADVANCE_H
#define MOTE_SIM_ADVANCE_H

#include "sim/instance.h"

// Adds to the host's time. The particles stay behind until mote_instance_run.
void mote_instance_add_time(mote_world *world, mote_instance *instance, double seconds);

// The pass that takes the instance up to its clock.
static inline mote_pass mote_pass_of(mote_world *world, mote_instance *instance) {
    return (mote_pass){
        .world = world, .instance = instance, .start = MOTE_MAX(instance->now, instance->lead), .end = instance->clock};
}

void mote_instance_run(const mote_pass *pass);
// Whether the pass can run without allocating. Outside a task, it makes sure of that if memory allows.
bool mote_instance_reserve(const mote_pass *pass);
// Counts the living afresh, wherever one may have died.
void mote_instance_count_alive(const mote_world *world, mote_instance *instance);

// Whether all that a track does follows from its schedule, so that births can be passed over and nothing else change.
bool mote_track_can_skip(const mote_track *track);
// Passes over the births that can be skipped and would be dead by the end of the pass.
void mote_instance_skip_unseen(const mote_pass *pass);

#endif
