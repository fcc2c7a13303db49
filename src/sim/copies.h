// A spawn that names a nested effect starts a copy of it. Each of its emitters keeps one track and one pool for all the
// copies, and each copy has only a schedule and a place.
#ifndef MOTE_SIM_COPIES_H
#define MOTE_SIM_COPIES_H

#include "sim/birth.h"

typedef struct mote_copy {
    mote_schedule schedule;
    mote_time next_birth;
    mote_time cued;               // its cues up to here have been raised
    mote_inheritance inheritance; // its `origin` is in the emitter's space
} mote_copy;

static inline bool mote_track_plays_copies(const mote_track *track) {
    return track->emitter->nesting.copies > 0;
}

// Adds the births of all the track's copies up to `until`, in order of time. The caller flushes them.
void mote_copies_add_births(const mote_pass *pass, mote_track *track, mote_time until);
// After the births up to `when`. The inheritance's position is the trigger's. False if there is no room.
bool mote_copies_start(const mote_pass *pass, mote_track *track, mote_time when, const mote_inheritance *inheritance);
// The MOTE_START of a sub-emitter's particle within a copy, which is on the same timeline as its parent in `slot`.
mote_stamp mote_copies_start_of_child(const mote_instance *instance, const mote_track *parent, int slot,
                                      const mote_track *child, mote_time birth);
void mote_copies_raise_cues(const mote_pass *pass, mote_track *track, mote_time until);
// In place of mote_schedule_tick.
void mote_copies_tick(const mote_instance *instance, mote_track *track);
// After its emitter, or a parameter, has changed.
void mote_copies_refresh(const mote_instance *instance, mote_track *track);
// Ends those that would never end by themselves.
void mote_copies_stop(mote_track *track);

#endif
