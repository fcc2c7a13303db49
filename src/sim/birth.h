// Bringing particles into a pool: first their slots and times, then everything else for a whole run of them at once.
#ifndef MOTE_SIM_BIRTH_H
#define MOTE_SIM_BIRTH_H

#include "sim/instance.h"

// What sets apart the particles of a sub-emitter, or of mote_emit. Vectors are in the world.
typedef struct mote_heritage {
    bool has_position;
    bool replaces_velocity; // otherwise it is added
    mote_vec position, velocity;
    mote_color tint;
    float scale;
    int choice; // -1 leaves it to the emitter
} mote_heritage;

#define MOTE_NO_HERITAGE ((mote_heritage){.tint = {1, 1, 1, 1}, .scale = 1, .choice = -1})

// Takes slots for up to `count` particles, the first being `place` in its burst, and returns how many fitted.
static inline int mote_birth_reserve(mote_track *track, mote_time time, int count, int place) {
    mote_pool *pool = &track->pool;
    int first = pool->tail;
    count = MOTE_MIN(count, mote_pool_room(pool));
    if (count <= 0) {
        return 0;
    }
    mote_stamp *births = mote_ints(pool, MOTE_BIRTH) + first;
    for (int n = 0; n < count; n++) {
        births[n] = (mote_stamp)time;
    }
    for (int n = 0; track->emitter->angle_step != 0 && n < count; n++) {
        mote_floats(pool, MOTE_VX)[first + n] = (float)(place + n);
    }
    pool->tail += count;
    pool->count += count;
    return count;
}

// Completes the slots reserved from `first` on. `heritage` may be NULL.
void mote_birth_complete(const mote_pass *pass, mote_track *track, int first, const mote_heritage *heritage);

// Gives a run of slots the values that mean "unused" in the optional columns named, or in the ribbon's history.
void mote_birth_fill_columns(const mote_scene *scene, uint32_t columns, int first, int end);
void mote_birth_fill_history(const mote_scene *scene, int slot);

static inline mote_time mote_time_of(const mote_instance *instance, mote_stamp stamp) {
    return instance->tick + mote_steps_between((mote_stamp)instance->tick, stamp);
}

#endif
