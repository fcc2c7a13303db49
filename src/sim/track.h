// A track is one emitter as one instance plays it: its particles, and where it stands on its timeline.
#ifndef MOTE_SIM_TRACK_H
#define MOTE_SIM_TRACK_H

#include "kernels/kernels.h"

typedef struct mote_instance mote_instance;
typedef struct mote_nursery mote_nursery;

// Evenly spaced births. Birth n = 1, 2, ... falls (n - credit) intervals after `since`, so errors do not add up.
typedef struct mote_stream {
    mote_time next;
    mote_time since;
    int64_t taken;
    double credit;
    double interval; // in steps; 0 while there are no births
} mote_stream;

// A frame set that the emitter has since replaced, kept for the particles that were born in it.
typedef struct mote_old_frame_set {
    mote_frame_set *frame_set;
    uint32_t end_number; // the first particle born after it
    struct mote_old_frame_set *newer;
} mote_old_frame_set;

typedef struct mote_track {
    mote_emitter *emitter;
    mote_pool pool;
    mote_transform pose; // see mote_scene
    mote_old_frame_set *old_frame_sets;
    mote_time next_birth; // the earliest of the three below
    bool stepped;
    bool is_spawned; // another emitter names it, and it has no births of its own
    uint8_t depth;   // sub-emitters run after their parents
    int fresh;       // how many of the newest have not yet been seen by events and sub-emitters

    uint64_t born;
    mote_salt salt;
    mote_stream by_time;
    mote_time next_burst;
    mote_time start, end; // of emission
    mote_stream by_distance;
    uint64_t tosses; // for the chance of birth
    int tosses_this_tick;
    int events_this_update;
    uint32_t extra_columns; // for what it inherits, and what the host has emitted
    mote_nursery *nursery;
} mote_track;

// Makes the pool and schedule fit the track's emitter. `previous` is the emitter that its live particles knew, or the
// same one. False, and no change, if memory ran out.
bool mote_track_fit(mote_world *world, mote_instance *instance, mote_track *track, const mote_emitter *previous);
// Makes sure that the pool can record how the instance is turned during the coming update.
void mote_track_meet_pose(mote_world *world, mote_instance *instance, mote_track *track);
void mote_track_clear(mote_world *world, mote_track *track);
void mote_track_destroy(mote_world *world, mote_track *track);

// Lets go of frame sets that no particle wears any more, and returns whether any is left.
bool mote_track_drop_old_frame_sets(mote_world *world, mote_track *track);
// The frame_set of the particle in `first`. `end` is lowered to where the next frame set begins.
const mote_frame_set *mote_track_frame_set_at(const mote_track *track, int first, int *end);

// Ticks between two points of a ribbon.
int mote_ribbon_period(const mote_emitter *emitter);

#endif
