// Allocation through the host's allocator, shared ownership, and structs that carry their size.
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include "mote/base.h"

#define MOTE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    MOTE_LINE_BYTES = 64 // of the cache
};

#ifdef __GNUC__
#define MOTE_UNROLLED _Pragma("GCC unroll 16")
#else
#define MOTE_UNROLLED
#endif

// A hint that these bytes will soon be read.
static inline void mote_prefetch(const void *memory, size_t bytes) {
#ifdef __GNUC__
    for (size_t at = 0; at < bytes; at += MOTE_LINE_BYTES) {
        __builtin_prefetch((const char *)memory + at);
        __asm__ volatile(""); // or GCC removes the loop, as having no effect
    }
#else
    (void)memory, (void)bytes;
#endif
}

// A copy of `allocator`, or malloc and free for NULL.
mote_allocator mote_allocator_or_default(const mote_allocator *allocator);

// NULL if refused, or if count * size overflows. The memory is not zeroed.
void *mote_allocate(const mote_allocator *allocator, size_t count, size_t size);
void *mote_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t size);
void *mote_duplicate(const mote_allocator *allocator, const void *items, size_t count, size_t size);
char *mote_duplicate_text(const mote_allocator *allocator, const char *text);
// Accepts NULL. The allocator may live inside the memory being freed.
void mote_free(const mote_allocator *allocator, void *memory);

// Grows the array that `items_pointer` points at to hold `needed` items. On failure it is as it was.
bool mote_reserve(const mote_allocator *allocator, void *items_pointer, size_t *capacity, size_t needed, size_t size);

// Copies a host's struct over a zeroed one of ours. NULL leaves it zeroed. False if the host's `size` is unset.
bool mote_read_sized(void *ours, size_t our_size, const void *theirs);
// Fills a host's struct of `size` bytes from ours, zeroing what we do not know, and sets its `size`.
void mote_write_sized(void *theirs, size_t size, const void *ours, size_t our_size);

#endif
