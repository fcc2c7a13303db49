#include "sim/pool.h"

#include "base/maths.h"

#include <string.h>

enum {
    LINE_CELLS = MOTE_LINE_BYTES / sizeof(uint32_t),
    // From here up columns start on cache lines and never share one, so that threads can work side by side.
    LARGE_POOL = 4096,
    // Promised for an imported effect: 64 bytes a particle. The last byte pays for padding.
    PROMISED_BYTES = 63,
};

static uint64_t block_bytes(const mote_pool *pool) {
    uint64_t alignment = pool->slots >= LARGE_POOL ? MOTE_LINE_BYTES : 0;
    return (uint64_t)mote_pool_column_count(pool) * (uint64_t)pool->stride * sizeof(uint32_t) + MOTE_LINE_BYTES +
           alignment;
}

// More slack means closing up less often.
static int slots_for(int capacity, int columns) {
    int64_t promised = (int64_t)capacity * PROMISED_BYTES / (columns * (int)sizeof(uint32_t));
    return promised >= capacity ? (int)MOTE_MIN(promised, capacity + capacity / 2) : capacity + capacity / 4;
}

bool mote_pool_create(mote_pool *pool, mote_recycler *recycler, mote_pool_layout layout, const mote_pool *model) {
    *pool = (mote_pool){.layout = layout, .count = model->count, .tail = model->tail - model->head};
    for (int column = 0; column < MOTE_HISTORY; column++) {
        pool->place[column + 1] = (uint8_t)(pool->place[column] + mote_pool_has(pool, (mote_column)column));
    }
    int roomy = slots_for(layout.capacity, mote_pool_column_count(pool));
    pool->slots = MOTE_MAX(roomy, pool->tail + mote_pool_room(pool));
    pool->stride = pool->slots;
    if (pool->slots >= LARGE_POOL) {
        // An odd number of lines keeps the columns out of each other's cache sets.
        pool->stride = ((pool->slots / LINE_CELLS + 2) | 1) * LINE_CELLS;
    }
    char *block = block_bytes(pool) <= SIZE_MAX / 2 ? mote_recycler_take(recycler, (size_t)block_bytes(pool)) : NULL;
    if (!block) {
        return false;
    }
    pool->misalignment = pool->slots >= LARGE_POOL ? (uint8_t)((0 - (uintptr_t)block) % MOTE_LINE_BYTES) : 0;
    pool->cells = (void *)(block + pool->misalignment);
    return true;
}

void mote_pool_zero_past_tail(mote_pool *pool) {
    int first = MOTE_MAX(pool->written, pool->tail);
    if (first >= MOTE_MIN(pool->tail + LINE_CELLS, pool->stride)) {
        return;
    }
    pool->written = MOTE_MIN(pool->tail + 2 * LINE_CELLS, pool->stride);
    for (size_t column = 0; column < (size_t)mote_pool_column_count(pool); column++) {
        memset(pool->cells + column * (size_t)pool->stride + first, 0,
               (size_t)(pool->written - first) * sizeof(uint32_t));
    }
}

void mote_pool_copy(mote_pool *to, const mote_pool *from) {
    size_t bytes = (size_t)to->tail * sizeof(uint32_t);
    if (bytes == 0) {
        return;
    }
    mote_pool_zero_past_tail(to);
    for (mote_column column = MOTE_BIRTH; column < MOTE_HISTORY; column++) {
        if (mote_pool_has(to, column) && mote_pool_has(from, column)) {
            memcpy(mote_ints(to, column), mote_ints(from, column) + from->head, bytes);
        }
    }
    for (int n = 0; to->layout.history == from->layout.history && n < 2 * to->layout.history; n++) {
        memcpy(mote_history(to, n / 2, n % 2), mote_history(from, n / 2, n % 2) + from->head, bytes);
    }
}

void mote_pool_destroy(mote_pool *pool, mote_recycler *recycler, bool outgrown) {
    if (pool->cells) {
        char *block = (char *)pool->cells - pool->misalignment;
        (outgrown ? mote_recycler_discard : mote_recycler_give)(recycler, block, (size_t)block_bytes(pool));
    }
    *pool = (mote_pool){0};
}
