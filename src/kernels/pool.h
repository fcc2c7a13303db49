// Particle storage: a column of 32-bit cells for each attribute, in birth order.
//
// Particles fill a window, head to tail, that slides along the columns. The dead stay in it as holes, which kernels
// skip, until they waste enough room to be worth closing up. Only what cannot be worked out from a particle's key and
// age is stored, and only the columns that the emitter needs.
#ifndef MOTE_KERNELS_POOL_H
#define MOTE_KERNELS_POOL_H

#include "base/clock.h"
#include "base/maths.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>

// Positions and velocities are in the particle's birth frame: the anchor and pose that the instance had then.
typedef enum mote_column {
    MOTE_BIRTH, // stamps: it lives from birth up to, but not at, death
    MOTE_DEATH,
    MOTE_KEY,    // see base/random.h
    MOTE_CHOICE, // see kernels/frames.h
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
    MOTE_HEADING, // of the launch, or of the last motion of a particle aligned to that: the tangent of half its angle
    MOTE_TINT,    // RGBA8, inherited or from the host
    MOTE_SCALE,   // inherited
    MOTE_MOMENTUM_X, // the velocity that forces act on, where a speed factor, drift or bounce sets it apart from VX
    MOTE_MOMENTUM_Y,

    // A tick's path may bend once: BEND seconds into it, the velocity becomes LEG until STOP.
    MOTE_BEND,
    MOTE_STOP,
    MOTE_LEG_X,
    MOTE_LEG_Y,
    MOTE_HIT,  // the stamp of the latest collision
    MOTE_SPAN, // the life in steps that curves go by, which a deadly hit does not shorten

    MOTE_STRIP, // a trail joins only particles that have the same
    MOTE_START, // in a spawned effect: the stamp at which its copy's cycle began

    MOTE_HISTORY, // x and y for each point of a ribbon; then a column for each driver whose output is kept from birth
} mote_column;

#define MOTE_COLUMNS(first, last) ((2u << (last)) - (1u << (first)))

// Kernels load and store whole vectors. Loads may run on into the next column, or past the last. Stores may not,
// so what `stride` has over `slots` decides which kernels can store.
typedef struct mote_pool {
    uint32_t *cells; // NULL while there are no slots
    int stride;      // cells from one column to the next
    int head, tail;
    uint32_t columns; // a bit for each, below MOTE_HISTORY
    int16_t history;  // points
    int16_t driver_columns;
    int slots;
} mote_pool;

// Which columns a pool has.
typedef struct mote_pool_layout {
    uint32_t columns;
    int16_t history, driver_columns;
} mote_pool_layout;

static inline mote_pool_layout mote_layout_of(const mote_pool *pool) {
    return (mote_pool_layout){pool->columns, pool->history, pool->driver_columns};
}

static inline bool mote_pool_has_layout(const mote_pool *pool, mote_pool_layout layout) {
    return pool->columns == layout.columns && pool->history == layout.history &&
           pool->driver_columns == layout.driver_columns;
}

static inline bool mote_pool_has(const mote_pool *pool, mote_column column) {
    return pool->columns >> column & 1;
}

// Compilers know this as a population count.
static inline int mote_count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
}

static inline int mote_column_place(uint32_t columns, mote_column column) {
    return column <= MOTE_Y ? (int)column : mote_count_bits(columns & ((1u << column) - 1));
}

static inline uint32_t *mote_ints(const mote_pool *pool, mote_column column) {
    return pool->cells + (ptrdiff_t)mote_column_place(pool->columns, column) * pool->stride;
}

static inline float *mote_floats(const mote_pool *pool, mote_column column) {
    return (float *)(void *)mote_ints(pool, column);
}

// The point's column of x. That of y follows it.
static inline float *mote_history(const mote_pool *pool, int point) {
    return mote_floats(pool, MOTE_HISTORY) + (ptrdiff_t)2 * point * pool->stride;
}

// Each cell is a float or, for a colour, RGBA8.
static inline uint32_t *mote_driver_cells(const mote_pool *pool, int column) {
    return mote_ints(pool, MOTE_HISTORY) + (ptrdiff_t)(2 * pool->history + column) * pool->stride;
}

static inline int mote_pool_column_count(const mote_pool *pool) {
    return mote_count_bits(pool->columns) + 2 * pool->history + pool->driver_columns;
}

// Small pools are done with before the processor would notice a pattern and fetch ahead by itself.
static inline void mote_pool_prefetch(const mote_pool *pool, mote_column first, mote_column last) {
    const int small = 256, line = MOTE_LINE_BYTES / sizeof(uint32_t);
    if (pool->stride <= line) {
        mote_prefetch(mote_ints(pool, first), (size_t)(last + 1 - first) * (size_t)pool->stride * sizeof(uint32_t));
        return;
    }
    for (int slot = pool->head; pool->tail - pool->head <= small && slot < pool->tail + line / 2; slot += line) {
        const uint32_t *cell = mote_ints(pool, first) + MOTE_MIN(slot, pool->tail - 1);
        MOTE_UNROLLED for (ptrdiff_t n = 0; n <= (ptrdiff_t)(last - first); n++) {
            mote_prefetch(cell + n * pool->stride, 1);
        }
    }
}

// All that most emitters read to be drawn or stepped.
static inline void mote_pool_prefetch_motion(const mote_pool *pool) {
    if (mote_pool_has(pool, MOTE_X)) {
        mote_pool_prefetch(pool, MOTE_BIRTH, MOTE_Y);
    } else {
        mote_pool_prefetch(pool, MOTE_BIRTH, MOTE_VY);
    }
}

static inline bool mote_is_alive(const mote_pool *pool, int slot, mote_stamp now) {
    return mote_steps_between(now, mote_ints(pool, MOTE_DEATH)[slot]) > 0;
}

#endif
