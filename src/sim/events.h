// Events are raised into their instance's buffer, which needs no locks, and gathered and ordered after the update.
#ifndef MOTE_SIM_EVENTS_H
#define MOTE_SIM_EVENTS_H

#include "sim/world.h"

struct mote_raised_event {
    mote_event event;
    mote_emitter *owner; // of a cue's name
    int32_t rank;        // how far into the update
};

// For what happens after the instance's present time and by `until`: to its particles, and on its timeline.
void mote_events_raise(const mote_pass *pass, mote_time until);
void mote_events_raise_cues(const mote_pass *pass, mote_time until);
// Those of one track that come after `after`. `place` is in the emitter's space; NULL is where the instance is. Returns
// when the next is due.
mote_time mote_events_raise_track_cues(const mote_pass *pass, mote_track *track, mote_time after, mote_time until,
                                       const mote_vec *place);
// Given the most births of each track. The result is as for mote_instance_reserve.
bool mote_events_reserve(const mote_pass *pass, const int64_t *births);
void mote_events_destroy(mote_world *world, mote_instance *instance);

// Moves an instance's events to the world's list. Once that is done for all, the list is sorted.
void mote_events_gather(mote_world *world, mote_instance *instance);
void mote_events_sort(mote_world *world);
void mote_events_forget(mote_world *world);

#endif
