// Noticing what happens to particles, for events and sub-emitters.
#ifndef MOTE_SIM_WATCH_H
#define MOTE_SIM_WATCH_H

#include "sim/instance.h"

// The first slot from `slot` on where this happened after the instance's present time and by `until`; else the tail.
// A death is put at the particle's last step, so that it comes before the tick that could reuse its slot.
int mote_watch_next(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot, mote_time until,
                    mote_time *when);

// The particle at the moment that this happened to it.
mote_particle_state mote_watch_inspect(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot,
                                       mote_time when);

// The most times that this can happen during a pass in which the track has this many births.
int64_t mote_watch_most(const mote_pass *pass, const mote_track *track, mote_event_type type, int64_t births);

#endif
