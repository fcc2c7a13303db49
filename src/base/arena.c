#include "base/arena.h"

#include "base/memory.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    SMALLEST_BLOCK = 512,
};

static bool grow(mote_arena *arena, size_t needed) {
    size_t usual = SMALLEST_BLOCK + arena->allocated / 4;
    size_t bytes = needed > usual ? needed : usual;
    char *block = mote_allocate(&arena->allocator, ALIGNMENT + bytes, 1);
    if (!block) {
        return false;
    }
    memcpy(block, (const void *)&arena->newest, sizeof arena->newest);
    arena->newest = block;
    arena->next = block + ALIGNMENT;
    arena->left = bytes;
    arena->allocated += bytes;
    return true;
}

void *mote_arena_allocate(mote_arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((!arena->next || bytes > arena->left) && !grow(arena, bytes)) {
        return NULL;
    }
    void *memory = memset(arena->next, 0, bytes);
    arena->next += bytes;
    arena->left -= bytes;
    return memory;
}

char *mote_arena_copy(mote_arena *arena, const void *bytes, size_t length) {
    char *copy = mote_arena_allocate(arena, length + 1, 1);
    if (copy && length > 0) {
        memcpy(copy, bytes, length);
    }
    return copy;
}

char *mote_arena_text(mote_arena *arena, const char *text) {
    return mote_arena_copy(arena, text, strlen(text));
}

void mote_arena_free(mote_arena *arena) {
    while (arena->newest) {
        void *block = arena->newest;
        memcpy((void *)&arena->newest, block, sizeof arena->newest);
        mote_free(&arena->allocator, block);
    }
    *arena = (mote_arena){.allocator = arena->allocator};
}
