// Particle storage: a column of 32-bit cells for each attribute, in birth order.
//
// Particles fill a window, head to tail, that slides along the columns. The dead stay in it as holes, which kernels
// skip, until they waste enough room to be worth closing up. Only what cannot be worked out from a particle's key and
// age is stored, and only the columns that the emitter needs.
#ifndef MOTE_SIM_POOL_H
#define MOTE_SIM_POOL_H

#include "base/clock.h"
#include "base/memory.h"
#include "sim/recycler.h"

// Positions and velocities are in the particle's birth frame: the anchor and pose that the instance had then.
typedef enum mote_column {
    MOTE_BIRTH, // stamps: it lives from birth up to, but not at, death
    MOTE_DEATH,
    MOTE_KEY,    // see base/random.h
    MOTE_CHOICE, // see effect/frame set.h
    MOTE_ANCHOR_X,
    MOTE_ANCHOR_Y,
    MOTE_VX, // at launch; if stepped, during this tick
    MOTE_VY,

    MOTE_X, // at launch; if stepped, at the start of this tick. Without them, the anchor is moved there
    MOTE_Y,
    MOTE_POSE_A, // only once live particles differ in it
    MOTE_POSE_B,
    MOTE_POSE_C,
    MOTE_POSE_D,
    MOTE_HEADING,    // of the launch
    MOTE_TINT,       // RGBA8, inherited or from the host
    MOTE_SCALE,      // inherited
    MOTE_MOMENTUM_X, // the velocity that forces act on, where a speed factor or a bounce sets it apart from VX and VY
    MOTE_MOMENTUM_Y,

    // A tick's path may bend once: BEND seconds into it, the velocity becomes LEG until STOP.
    MOTE_BEND,
    MOTE_STOP,
    MOTE_LEG_X,
    MOTE_LEG_Y,
    MOTE_HIT,  // the stamp of the latest collision
    MOTE_SPAN, // the life in steps that curves go by, which a deadly hit does not shorten

    MOTE_HISTORY, // x and y for each point of a ribbon
} mote_column;

#define MOTE_COLUMNS(first, last) ((2u << (last)) - (1u << (first)))

typedef struct mote_pool_layout {
    uint32_t columns; // a bit for each, below MOTE_HISTORY
    int history;      // points
    int capacity;
} mote_pool_layout;

typedef struct mote_pool {
    uint32_t *cells;
    int stride; // cells from one column to the next
    int slots;
    int head, tail;
    int written; // no cell before it is uninitialised
    int count;   // those alive at the last tick, and those born since
    mote_pool_layout layout;
    uint8_t place[MOTE_HISTORY + 1];
    uint8_t misalignment; // bytes from the start of the block to `cells`
} mote_pool;

static inline bool mote_pool_has(const mote_pool *pool, mote_column column) {
    return pool->layout.columns >> column & 1;
}

// Kernels may read a vector's worth past the last slot.
static inline uint32_t *mote_ints(const mote_pool *pool, mote_column column) {
    return pool->cells + (size_t)pool->place[column] * (size_t)pool->stride;
}

static inline float *mote_floats(const mote_pool *pool, mote_column column) {
    return (float *)(void *)mote_ints(pool, column);
}

static inline float *mote_history(const mote_pool *pool, int point, int axis) {
    return mote_floats(pool, MOTE_HISTORY) + (size_t)(2 * point + axis) * (size_t)pool->stride;
}

static inline int mote_pool_column_count(const mote_pool *pool) {
    return pool->place[MOTE_HISTORY] + 2 * pool->layout.history;
}

static inline bool mote_is_alive(const mote_pool *pool, int slot, mote_stamp now) {
    return mote_steps_between(now, mote_ints(pool, MOTE_DEATH)[slot]) > 0;
}

// Small pools are done with before the processor would notice a pattern and fetch ahead by itself.
static inline void mote_pool_prefetch(const mote_pool *pool, mote_column first, mote_column last) {
    size_t bytes = (size_t)(pool->tail - pool->head) * sizeof(uint32_t);
    for (mote_column column = first; bytes > 0 && bytes <= 1024 && column <= last; column++) {
        mote_prefetch(mote_ints(pool, column) + pool->head, bytes + 32);
    }
}

static inline int mote_pool_room(const mote_pool *pool) {
    return pool->count < pool->layout.capacity ? pool->layout.capacity - pool->count : 0;
}

// Kernels read a vector past the tail and throw the results away, but memory checkers cannot always see that. Zeroing
// a little at a time keeps them quiet, and keeps playing an effect cheap however large its pool.
void mote_pool_zero_past_tail(mote_pool *pool);

// Makes a pool with room for this layout and for the window of `model`, which may be zeroed. Nothing is copied yet.
bool mote_pool_create(mote_pool *pool, mote_recycler *recycler, mote_pool_layout layout, const mote_pool *model);
// Copies the window. Columns that `from` lacks, and a history of another length, are left unset.
void mote_pool_copy(mote_pool *to, const mote_pool *from);
void mote_pool_destroy(mote_pool *pool, mote_recycler *recycler, bool outgrown);

#endif
