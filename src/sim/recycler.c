#include "sim/recycler.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

// Spare blocks may add up to the most that was ever in use, and this much more.
static const size_t EXTRA_SPARE_BYTES = 4 << 20;

static const size_t MOST_MARGIN_BYTES = 32 << 10;
static const uint64_t SMALLEST_BUFFER = 64;

static size_t block_size(size_t size) {
    return MOTE_MAX(size, sizeof(void *));
}

static void *pop(mote_recycler *recycler, mote_bin *bin) {
    void *block = bin->first;
    memcpy(&bin->first, block, sizeof bin->first);
    recycler->spare_bytes -= bin->size;
    return block;
}

static void drop_stalest_bin(mote_recycler *recycler) {
    mote_bin *stalest = recycler->bins;
    for (int n = 1; n < recycler->bin_count; n++) {
        if (recycler->bins[n].last_use < stalest->last_use) {
            stalest = &recycler->bins[n];
        }
    }
    while (stalest->first) {
        mote_free(&recycler->allocator, pop(recycler, stalest));
    }
    *stalest = recycler->bins[--recycler->bin_count];
}

static mote_bin *use_bin(mote_recycler *recycler, size_t size) {
    mote_bin *bin = recycler->bins;
    while (bin < recycler->bins + recycler->bin_count && bin->size != size) {
        bin++;
    }
    if (bin == recycler->bins + recycler->bin_count) {
        if (recycler->bin_count == MOTE_RECYCLER_BINS) {
            drop_stalest_bin(recycler);
        }
        bin = &recycler->bins[recycler->bin_count++];
        *bin = (mote_bin){.size = size};
    }
    bin->last_use = ++recycler->uses;
    return bin;
}

static void push(mote_recycler *recycler, mote_bin *bin, void *block) {
    memcpy(block, &bin->first, sizeof bin->first);
    bin->first = block;
    recycler->spare_bytes += bin->size;
}

// Where blocks come and go, their number wavers. A margin keeps each new high from costing an allocation.
static void add_margin(mote_recycler *recycler, mote_bin *bin) {
    for (size_t n = 0; n < 1 + bin->used / 4 && (n + 1) * bin->size <= MOST_MARGIN_BYTES; n++) {
        void *block = mote_allocate(&recycler->allocator, 1, bin->size);
        if (!block) {
            return;
        }
        push(recycler, bin, block);
    }
}

void *mote_recycler_take(mote_recycler *recycler, size_t size) {
    mote_bin *bin = use_bin(recycler, block_size(size));
    bin->missed |= bin->discarded;
    if (!bin->first && bin->reused) {
        add_margin(recycler, bin);
    }
    bin->reused |= bin->first != NULL;
    void *block = bin->first ? pop(recycler, bin) : mote_allocate(&recycler->allocator, 1, bin->size);
    if (block) {
        bin->used++;
        recycler->used_bytes += bin->size;
        recycler->peak_bytes = MOTE_MAX(recycler->peak_bytes, recycler->used_bytes);
    }
    return block;
}

static void count_return(mote_recycler *recycler, mote_bin *bin) {
    // A bin that was dropped has forgotten its blocks.
    bin->used -= bin->used > 0;
    recycler->used_bytes -= bin->size;
}

void mote_recycler_give(mote_recycler *recycler, void *block, size_t size) {
    if (!block) {
        return;
    }
    mote_bin *bin = use_bin(recycler, block_size(size));
    push(recycler, bin, block);
    count_return(recycler, bin);
    while (recycler->spare_bytes > recycler->peak_bytes + EXTRA_SPARE_BYTES) {
        drop_stalest_bin(recycler);
    }
}

void mote_recycler_discard(mote_recycler *recycler, void *block, size_t size) {
    mote_bin *bin = use_bin(recycler, block_size(size));
    if (bin->missed) {
        mote_recycler_give(recycler, block, size);
        return;
    }
    bin->discarded = true;
    count_return(recycler, bin);
    mote_free(&recycler->allocator, block);
}

void mote_recycler_empty(mote_recycler *recycler) {
    while (recycler->bin_count > 0) {
        drop_stalest_bin(recycler);
    }
    recycler->peak_bytes = recycler->used_bytes;
}

bool mote_buffer_reserve(mote_recycler *recycler, mote_buffer *buffer, uint64_t bytes) {
    if (bytes <= buffer->bytes) {
        return true;
    }
    uint64_t size = SMALLEST_BUFFER;
    while (size < bytes) {
        size *= 4;
    }
    void *items = size <= INT32_MAX ? mote_recycler_take(recycler, (size_t)size) : NULL;
    if (!items) {
        return false;
    }
    if (buffer->items) {
        memcpy(items, buffer->items, buffer->bytes);
        mote_recycler_give(recycler, buffer->items, buffer->bytes);
    }
    buffer->items = items;
    buffer->bytes = (uint32_t)size;
    return true;
}

void mote_buffer_release(mote_recycler *recycler, mote_buffer *buffer) {
    mote_recycler_give(recycler, buffer->items, buffer->bytes);
    *buffer = (mote_buffer){0};
}
