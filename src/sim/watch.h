// Noticing what happens to particles, for events and sub-emitters.
#ifndef MOTE_SIM_WATCH_H
#define MOTE_SIM_WATCH_H

#include "sim/instance.h"

// A particle at the moment that something happened to it. Vectors are in the world.
typedef struct mote_sighting {
    mote_vec position, velocity;
    mote_color color;
    float extent;
    const mote_frame_set *frame_set;
    int frame; // in the frame set's atlas
} mote_sighting;

// The first slot from `slot` on where this happened after the instance's present time and by `until`; else the tail.
// A death is put at the particle's last step, so that it comes before the tick that could reuse its slot.
int mote_watch_next(const mote_instance *instance, const mote_track *track, mote_event_type type, int slot,
                    mote_time until, mote_time *when);

mote_sighting mote_watch_sight(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot,
                               mote_time when);

#endif
