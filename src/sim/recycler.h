// A world's memory. Freed blocks are kept by size, so that a steady stream of plays allocates nothing.
#ifndef MOTE_SIM_RECYCLER_H
#define MOTE_SIM_RECYCLER_H

#include "mote/base.h"

enum {
    MOTE_RECYCLER_BINS = 256
};

typedef struct mote_bin {
    size_t size;
    void *first; // each spare block points to the next
    uint64_t last_use;
    uint32_t used; // blocks
    bool reused;
    bool discarded, missed; // a block was freed instead of kept; and then one was wanted again
} mote_bin;

typedef struct mote_recycler {
    mote_allocator allocator;
    size_t used_bytes, spare_bytes, peak_bytes;
    uint64_t uses;
    int bin_count;
    mote_bin bins[MOTE_RECYCLER_BINS];
} mote_recycler;

// The block is not zeroed. NULL if memory ran out.
void *mote_recycler_take(mote_recycler *recycler, size_t size);
// Accepts NULL.
void mote_recycler_give(mote_recycler *recycler, void *block, size_t size);
// For a block that its owner has outgrown. It is freed, unless that has already cost a later play an allocation.
void mote_recycler_discard(mote_recycler *recycler, void *block, size_t size);
void mote_recycler_empty(mote_recycler *recycler);

// An array in a recycled block.
typedef struct mote_buffer {
    void *items;
    uint32_t count, bytes;
} mote_buffer;

// Makes room for this many bytes, keeping what is there. False, and no change, if memory ran out.
bool mote_buffer_reserve(mote_recycler *recycler, mote_buffer *buffer, uint64_t bytes);
void mote_buffer_release(mote_recycler *recycler, mote_buffer *buffer);

#endif
