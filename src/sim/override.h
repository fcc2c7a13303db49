// Changing the emitters of one instance while it plays.
#ifndef MOTE_SIM_OVERRIDE_H
#define MOTE_SIM_OVERRIDE_H

#include "sim/instance.h"

typedef struct mote_override_key {
    uint16_t property, item;
} mote_override_key;

// Which of a track's values the host has set. The values themselves are in the track's own copy of the emitter.
struct mote_overrides {
    mote_emitter *original;
    mote_buffer keys; // mote_override_key, in an order in which they can be set
};

bool mote_is_overridden(const mote_track *track, mote_property property);
void mote_overrides_destroy(mote_world *world, mote_track *track);

// Has the track go on as `original` with the track's overrides and pinned forces. An override that it refuses, such as
// a frame that its atlas lacks, lapses. False, and no change, if memory ran out.
bool mote_override_rebase(mote_world *world, mote_instance *instance, mote_track *track, mote_emitter *original);
// After any of an instance's emitters has changed.
bool mote_override_finish(mote_world *world, mote_instance *instance);

#endif
