// A track is one emitter as one instance plays it: its particles, and where it stands on its timeline.
#ifndef MOTE_SIM_TRACK_H
#define MOTE_SIM_TRACK_H

#include "effect/frame_set.h"
#include "kernels/kernels.h"
#include "sim/recycler.h"

typedef struct mote_instance mote_instance;
typedef struct mote_overrides mote_overrides;

// Evenly spaced births. Birth n = 1, 2, ... falls (n - credit) intervals after `since`, so errors do not add up.
typedef struct mote_stream {
    mote_time next;
    mote_time since;
    int64_t taken;
    double credit;
    double interval; // in steps; 0 while there are no births
} mote_stream;

typedef struct mote_schedule {
    mote_stream by_time, by_distance;
    mote_time next_burst;
    mote_time start, end;    // of emission
    mote_time discard_until; // births up to here are numbered but not made: they would be dead before anyone looked
    uint64_t chances;        // how many times the chance of birth has been tried
    int chances_this_tick;
    uint16_t quality_credit; // the fraction of a birth that thinning owes, in 16 bits
    bool is_copy;            // see copies.h
} mote_schedule;

// A frame set that the emitter has since replaced, kept for the particles that were born in it.
typedef struct mote_old_frames {
    mote_frame_set *set;
    uint32_t end_number; // the first particle born after it
    struct mote_old_frames *newer;
} mote_old_frames;

// What every frame reads comes first.
typedef struct mote_track {
    mote_emitter *emitter;
    mote_pool pool;
    int alive;               // at the instance's present time
    uint32_t input_features; // MOTE_INPUT_STEPPED and MOTE_INPUT_POSED
    mote_time next_birth;
    mote_time next_death; // no particle dies before this

    mote_time counted; // when `alive` was last counted, or -1
    int occupied;      // those alive at the last tick, and those born since
    bool moves_on_ticks, emits_on_ticks;
    bool is_spawned; // another emitter names it, and it has no births of its own
    uint8_t depth;   // sub-emitters run after their parents
    mote_old_frames *old_frames;
    mote_transform pose; // see mote_kernel_input
    uint64_t born;
    mote_salt salt;

    int pending;           // how many of the newest have slots, and wait for mote_birth_flush
    int fresh;             // how many of the newest have not yet been seen by events and sub-emitters
    int32_t shortest_life; // of any in the pool
    uint32_t strip;        // what new particles of a trail get in MOTE_STRIP; it counts teleports, or copies
    mote_schedule schedule;
    int events_this_update;
    uint32_t extra_columns; // for what it inherits, and what the host has emitted
    mote_overrides *overrides;
    mote_buffer copies; // mote_copy
} mote_track;

// With no particles and nothing due. It takes over the reference to `emitter`.
mote_track mote_track_make(mote_emitter *emitter, mote_salt salt);
// Makes the pool and schedule fit the track's emitter. `previous` is the emitter that its live particles knew, or the
// same one. False, and no change, if memory ran out.
bool mote_track_fit(mote_world *world, mote_instance *instance, mote_track *track, const mote_emitter *previous);

// The same in two steps, of which only the first can fail, so that several tracks can change all or none.
typedef struct mote_refit {
    mote_pool pool; // it has no columns if the track's own will do
    mote_old_frames *old_frames;
} mote_refit;

bool mote_refit_prepare(mote_refit *refit, mote_world *world, mote_track *track, const mote_emitter *previous,
                        const mote_emitter *emitter);
void mote_refit_cancel(mote_refit *refit, mote_world *world);
// Once the track has the emitter.
void mote_refit_apply(const mote_refit *refit, mote_world *world, mote_instance *instance, mote_track *track,
                      const mote_emitter *previous);

// Whether mote_track_fit would need no memory to go on with this emitter.
bool mote_track_fits(const mote_track *track, const mote_emitter *emitter);
// Makes sure that the pool can record how the instance is turned during the coming update.
void mote_track_meet_pose(mote_world *world, mote_instance *instance, mote_track *track);
// Works out `input_features` and `moves_on_ticks`, from its pool and pose.
void mote_track_set_features(mote_track *track, bool stepped);
void mote_track_clear(mote_track *track);
void mote_track_destroy(mote_world *world, mote_track *track);

// Releases frame sets that no particle shows any more, and returns whether any is left.
bool mote_track_drop_old_frames(mote_world *world, mote_track *track);
// The frame set of the particle in `first`. `end` is lowered to where the next one begins.
const mote_frame_set *mote_track_frames_at(const mote_track *track, int first, int *end);

static inline bool mote_track_is_empty(const mote_track *track) {
    return track->pool.tail == track->pool.head;
}

static inline bool mote_track_is_stepped(const mote_track *track) {
    return track->input_features & MOTE_INPUT_STEPPED;
}

// How many more its capacity allows.
static inline int mote_track_room(const mote_track *track) {
    return MOTE_MAX(track->emitter->capacity - track->occupied, 0);
}

#endif
