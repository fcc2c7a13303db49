#include "sim/storage.h"

#include "base/memory.h"
#include "sim/world.h"

#include <string.h>

enum {
    LINE_CELLS = MOTE_LINE_BYTES / sizeof(uint32_t),
    // From here up columns start on cache lines and never share one, so that threads can work side by side.
    LARGE_POOL = 4096,
    // Promised for an imported effect: 64 bytes a particle. The last byte pays for padding.
    PROMISED_BYTES = 63,
    // A pool this small goes straight to its full size.
    SMALL_POOL = 64,
};

// Columns that are whole vectors are aligned, and the cell before them says how far into the block they start.
static bool is_aligned(const mote_pool *pool) {
    return pool->stride % 8 == 0 && pool->stride - pool->slots >= 7;
}

static uint64_t block_bytes(const mote_pool *pool) {
    uint64_t cells = (uint64_t)mote_pool_column_count(pool) * (uint64_t)pool->stride;
    // A vector that starts at the last slot of the last column must end within the block.
    int overrun = pool->slots < MOTE_WIDE_POOL ? 7 : MOTE_WIDEST_VECTOR - 1;
    return (cells + (uint64_t)(is_aligned(pool) ? LINE_CELLS + 8 : overrun)) * sizeof(uint32_t);
}

static void *block_of(const mote_pool *pool) {
    return is_aligned(pool) ? pool->cells - pool->cells[-1] : pool->cells;
}

// Leaves room for stores of whole vectors, unless that alone would break the promise.
static void lay_out(mote_pool *pool, int slots, const mote_track *track, const mote_kernels *kernels) {
    int capacity = track->emitter->capacity, holes = MOTE_MAX(pool->tail - track->occupied, 0);
    pool->slots = slots;
    if (slots >= LARGE_POOL) {
        // An odd number of lines keeps the columns out of each other's cache sets.
        pool->stride = ((slots / LINE_CELLS + 2) | 1) * LINE_CELLS;
        return;
    }
    int spare = mote_loading_kernels(kernels, pool)->width - 1, padded = (slots + spare + 7) / 8 * 8;
    int promised =
        (int)(((int64_t)capacity * (PROMISED_BYTES + 1) / (int64_t)sizeof(uint32_t)) / mote_pool_column_count(pool));
    if (padded + 2 <= promised || promised < capacity || MOTE_NARROWEST_WIDTH > 1) {
        pool->stride = padded;
        pool->slots = slots < MOTE_WIDE_POOL ? MOTE_MIN(padded - spare, MOTE_WIDE_POOL - 1) : padded - spare;
    } else {
        pool->stride = MOTE_MAX(MOTE_MIN(promised, padded - 1), slots);
        // With all that it can ever need, it can afford to give up slack for width.
        pool->slots = MOTE_MAX(MOTE_MIN(slots, capacity + holes), MOTE_MIN(slots, pool->stride - spare));
        pool->slots = MOTE_MAX(pool->slots, pool->tail);
    }
}

static bool allocate(mote_recycler *recycler, mote_pool *pool) {
    uint64_t bytes = block_bytes(pool);
    uint32_t *block = bytes <= SIZE_MAX / 2 ? mote_recycler_take(recycler, (size_t)bytes) : NULL;
    if (!block) {
        return false;
    }
    // Kernels work on the lanes past the tail too, where leftovers could be slow denormal numbers.
    memset(block, 0, (size_t)bytes);
    pool->cells = block;
    if (is_aligned(pool)) {
        pool->cells += LINE_CELLS - (uintptr_t)block / sizeof *block % LINE_CELLS;
        pool->cells[-1] = (uint32_t)(pool->cells - block);
    }
    return true;
}

// Few distinct sizes, so that freed blocks fit other tracks: 16, 24, 32, 48, 64 and so on.
static int64_t round_up_size(int64_t count) {
    int64_t size = 16;
    while (size + size / 2 < count) {
        size *= 2;
    }
    return count <= size ? size : size + size / 2;
}

// Those of a pool at its whole capacity.
static int most_slots(const mote_pool *pool, int64_t capacity) {
    int64_t promised = capacity * PROMISED_BYTES / (mote_pool_column_count(pool) * (int64_t)sizeof(uint32_t));
    return (int)(promised >= capacity ? MOTE_MIN(promised, capacity + capacity / 2) : capacity + capacity / 4);
}

// The slots for a track that has this many in use. Slack beyond them means sliding the window back less often.
static int slots_for(const mote_track *track, int64_t needed) {
    const mote_emitter *emitter = track->emitter;
    int64_t capacity = emitter->capacity, peak = MOTE_MIN(emitter->estimate.peak, capacity);
    peak = !track->is_spawned ? peak : capacity <= SMALL_POOL ? capacity : 0;
    bool settles = needed <= peak && peak <= MOTE_MAX(4 * needed, SMALL_POOL);
    int64_t count = settles ? peak : round_up_size(needed);
    if (settles && emitter->estimate.fires_once && !track->is_spawned) {
        return (int)count;
    }
    if (count + count / 4 < capacity) {
        return (int)(count + count / 4);
    }
    return most_slots(&track->pool, capacity);
}

static void copy_window(const mote_pool *to, const mote_pool *from) {
    size_t bytes = (size_t)to->tail * sizeof(uint32_t);
    for (mote_column column = MOTE_BIRTH; column < MOTE_HISTORY; column++) {
        if (mote_pool_has(to, column) && mote_pool_has(from, column)) {
            memcpy(mote_ints(to, column), mote_ints(from, column) + from->head, bytes);
        }
    }
    for (ptrdiff_t n = 0; to->history == from->history && n < (ptrdiff_t)2 * to->history; n++) {
        memcpy(mote_history(to, 0) + n * to->stride, mote_history(from, 0) + n * from->stride + from->head, bytes);
    }
    for (int n = 0; to->driver_columns == from->driver_columns && n < to->driver_columns; n++) {
        memcpy(mote_driver_cells(to, n), mote_driver_cells(from, n) + from->head, bytes);
    }
}

bool mote_storage_allocate(mote_pool *pool, mote_world *world, const mote_track *track, mote_pool_layout layout,
                           int slots) {
    *pool = (mote_pool){.columns = layout.columns,
                        .history = layout.history,
                        .driver_columns = layout.driver_columns,
                        .tail = track->pool.tail - track->pool.head};
    if (slots > 0) {
        // A pool that gains columns gives up slack for them.
        if (layout.columns != track->pool.columns) {
            slots = MOTE_MIN(slots,
                             MOTE_MAX(most_slots(pool, track->emitter->capacity), pool->tail + mote_track_room(track)));
        }
        lay_out(pool, slots, track, world->kernels);
    }
    return slots == 0 || allocate(&world->recycler, pool);
}

void mote_storage_free(mote_world *world, const mote_pool *pool) {
    if (pool->cells) {
        mote_recycler_give(&world->recycler, block_of(pool), (size_t)block_bytes(pool));
    }
}

void mote_storage_move(mote_world *world, mote_track *track, const mote_pool *pool) {
    mote_pool *old = &track->pool;
    if (pool->tail > 0) {
        copy_window(pool, old);
    }
    if (old->cells && pool->cells) {
        mote_recycler_discard(&world->recycler, block_of(old), (size_t)block_bytes(old));
    } else {
        mote_storage_free(world, old);
    }
    *old = *pool;
}

bool mote_storage_reshape(mote_world *world, mote_track *track, mote_pool_layout layout, int slots) {
    mote_pool pool;
    if (!mote_storage_allocate(&pool, world, track, layout, slots)) {
        return false;
    }
    mote_storage_move(world, track, &pool);
    return true;
}

static bool resize(mote_world *world, mote_track *track, int slots) {
    return mote_storage_reshape(world, track, mote_layout_of(&track->pool), slots);
}

void mote_storage_release(mote_world *world, mote_track *track) {
    mote_track_clear(track);
    resize(world, track, 0);
}

void mote_storage_trim(mote_world *world, mote_track *track) {
    int window = track->pool.tail - track->pool.head;
    int slots = window > 0 ? MOTE_MAX(slots_for(track, track->occupied), window) : 0;
    if (slots + MOTE_WIDEST_VECTOR < track->pool.slots || slots == 0) {
        resize(world, track, slots);
    }
}

static void slide_to_start(mote_pool *pool) {
    pool->tail -= pool->head;
    uint32_t *cells = pool->cells;
    for (int columns = mote_pool_column_count(pool); columns > 0; columns--, cells += pool->stride) {
        memmove(cells, cells + pool->head, (size_t)pool->tail * sizeof *cells);
    }
    pool->head = 0;
}

int mote_storage_make_room(const mote_pass *pass, mote_track *track, int count) {
    mote_pool *pool = &track->pool;
    int needed = pool->tail - pool->head + count, wanted = slots_for(track, track->occupied + count);
    // Holes can take it past what the living need. Growing by a mere few would then have to be done again at once.
    wanted = wanted >= needed ? wanted : MOTE_MAX(slots_for(track, needed), needed);
    bool grew = (needed > pool->slots || (wanted > pool->stride && pool->slots < track->emitter->capacity)) &&
                !pass->in_task && resize(pass->world, track, wanted);
    if (!grew && pool->head > 0) {
        slide_to_start(pool);
    }
    pass->instance->diverged |= count > pool->slots - pool->tail;
    return MOTE_MIN(count, pool->slots - pool->tail);
}

// Sweeping keeps a pool that has its emitter's whole capacity from ever filling up with holes.
bool mote_storage_reserve(const mote_pass *pass, mote_track *track, int64_t births) {
    const mote_pool *pool = &track->pool;
    int window = pool->tail - pool->head;
    int64_t needed = window + MOTE_MIN(births, mote_track_room(track));
    needed = births > mote_track_room(track) ? MOTE_MAX(needed, track->emitter->capacity) : needed;
    if (births == 0 || needed <= pool->slots) {
        return true;
    }
    return !pass->in_task && resize(pass->world, track, (int)MOTE_MAX(slots_for(track, needed), needed));
}

// A hole costs as much to play as a particle, and closing up about a quarter of that.
void mote_storage_sweep(const mote_kernels *kernels, mote_track *track, mote_stamp now) {
    mote_pool *pool = &track->pool;
    int alive = track->occupied, capacity = track->emitter->capacity;
    if (alive == 0) {
        mote_track_clear(track);
        return;
    }
    while (!mote_is_alive(pool, pool->head, now)) {
        pool->head++;
    }
    int holes = pool->tail - pool->head - alive,
        spare_lanes = -alive & (mote_loading_kernels(kernels, pool)->width - 1);
    bool crowded = pool->slots >= capacity && holes > pool->slots - capacity;
    if (crowded || (holes > spare_lanes && holes > alive / 24)) {
        mote_storing_kernels(kernels, pool)->compact(pool, now, holes);
    }
}
