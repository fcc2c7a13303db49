// Events are raised into their instance's buffer, which needs no locks, and gathered and ordered after the update.
#ifndef MOTE_SIM_EVENTS_H
#define MOTE_SIM_EVENTS_H

#include "sim/instance.h"

struct mote_raised_event {
    mote_event event;
    mote_emitter *holder; // of a cue's name
    int32_t rank;         // how far into the update
};

// Sizes the instance's buffer, and the world's, for its emitters. Failing, it leaves none.
bool mote_events_fit(mote_world *world, mote_instance *instance);
void mote_events_destroy(mote_world *world, mote_instance *instance);

// For what happens after the instance's present time and by `until`.
void mote_events_raise(const mote_pass *pass, mote_time until);
void mote_events_gather(mote_world *world);
void mote_events_forget(mote_world *world);

#endif
