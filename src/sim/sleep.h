// An endless instance that nothing looks at sleeps: its clock runs, and its particles do not. Waking plays only the
// births that can still be alive, and gives the very particles that it would have had.
#ifndef MOTE_SIM_SLEEP_H
#define MOTE_SIM_SLEEP_H

#include "sim/world.h"

enum {
    // Waking costs about as much as this many updates.
    MOTE_UPDATES_BEFORE_SLEEP = 60
};

// Whether nothing that its emitters do needs to come on time, or depends on all that went before.
bool mote_emitters_can_sleep(const mote_instance *instance);

// Whether its emitters' estimates hold for all its particles, now and for as long as it is left alone.
static inline bool mote_instance_is_steady(const mote_instance *instance) {
    return instance->now >= instance->steady_from && !instance->moving && !instance->has_target &&
           !instance->has_velocity && mote_beam_points_of(instance).count == 0;
}

// After its clock has moved on. False if it is awake, and must be run.
bool mote_instance_sleep(mote_world *world, mote_instance *instance);
// Brings it up to its clock, if it is asleep, and keeps it awake for a while. This changes nothing that the host can
// see.
void mote_instance_wake(const mote_world *world, mote_instance *instance);
// Wakes it before a change to how it plays. It is not steady again until its live particles are gone.
void mote_instance_disturb(mote_world *world, mote_instance *instance);

// Without waking it, unless collisions decide when its particles die.
size_t mote_instance_count_particles(const mote_world *world, const mote_instance *instance);
// No fewer than that, for less work.
size_t mote_instance_most_particles(const mote_instance *instance);

// Boxes, in the world, round all that a steady track or instance can draw. They may be infinite.
mote_bounds mote_track_reach(const mote_instance *instance, const mote_track *track);
mote_bounds mote_instance_reach(mote_instance *instance);

#endif
