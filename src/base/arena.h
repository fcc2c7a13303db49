// Many small allocations that are freed together.
#ifndef MOTE_BASE_ARENA_H
#define MOTE_BASE_ARENA_H

#include "mote/base.h"

// Starts zeroed but for its allocator.
typedef struct mote_arena {
    mote_allocator allocator;
    void *newest;     // each block begins with a pointer to the one before
    char *next;       // free space
    size_t left;      // bytes of it
    size_t allocated; // bytes in all
} mote_arena;

// Zeroed and aligned for a pointer or a double. NULL if memory ran out.
void *mote_arena_allocate(mote_arena *arena, size_t count, size_t size);
// A copy of `length` bytes with a 0 after them.
char *mote_arena_copy(mote_arena *arena, const void *bytes, size_t length);
char *mote_arena_text(mote_arena *arena, const char *text);
void mote_arena_free(mote_arena *arena);

#endif
