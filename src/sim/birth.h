// Bringing particles into a pool: first their slots and times, then everything else for a whole run of them at once.
#ifndef MOTE_SIM_BIRTH_H
#define MOTE_SIM_BIRTH_H

#include "sim/storage.h"

// What sets apart the particles of a sub-emitter, or of mote_emit. Vectors are in the world.
typedef struct mote_inheritance {
    bool has_position, has_origin;
    mote_vec position, velocity;
    mote_vec origin; // of their birth frame, within a spawned effect
    mote_color tint;
    float scale;
    int choice;       // -1 leaves it to the emitter
    uint32_t strip;   // of their copy, or 0
    mote_stamp start; // their MOTE_START, if they have an origin
} mote_inheritance;

#define MOTE_NO_INHERITANCE ((mote_inheritance){.tint = {1, 1, 1, 1}, .scale = 1, .choice = -1})

typedef enum mote_birth_kind {
    MOTE_BIRTHS_OWN,
    MOTE_BIRTHS_ADD_VELOCITY, // each has been given an inheritance
    MOTE_BIRTHS_SET_VELOCITY,
} mote_birth_kind;

// Takes slots for up to `count` particles, the first being `place` in its burst, and returns how many fitted.
static inline int mote_birth_add(const mote_pass *pass, mote_track *track, mote_time time, int count, int place) {
    mote_pool *pool = &track->pool;
    count = MOTE_MIN(count, mote_track_room(track));
    if (pool->tail + count > pool->slots) {
        count = mote_storage_make_room(pass, track, count);
    }
    for (int n = 0; n < count; n++) {
        mote_ints(pool, MOTE_BIRTH)[pool->tail + n] = (mote_stamp)time;
        mote_ints(pool, MOTE_DEATH)[pool->tail + n] = (uint32_t)(place + n);
    }
    pool->tail += count;
    track->occupied += count;
    track->pending += count;
    return count;
}

// For the last `count` that were added, all at one time.
void mote_birth_inherit(const mote_pass *pass, mote_track *track, int count, const mote_inheritance *inheritance);
// Completes all that were added.
void mote_birth_flush(const mote_pass *pass, mote_track *track, mote_birth_kind kind);

// Gives a run of slots the values that mean "unused" in the optional columns named.
void mote_birth_fill_columns(const mote_track *track, uint32_t columns, int first, int end);

#endif
