#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Each block starts with its size, so that callers need not remember it. Sixteen bytes keep malloc's alignment.
enum {
    HEADER_BYTES = 16
};

static void *system_allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory, size_t size) {
    (void)user;
    (void)size;
    free(memory);
}

mote_allocator mote_allocator_or_default(const mote_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release) {
        return *allocator;
    }
    return (mote_allocator){system_allocate, system_release, NULL};
}

void *mote_allocate(const mote_allocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > (SIZE_MAX - HEADER_BYTES) / size) {
        return NULL;
    }
    size_t bytes = count * size + HEADER_BYTES;
    char *block = allocator->allocate(allocator->user, bytes);
    if (!block) {
        return NULL;
    }
    memcpy(block, &bytes, sizeof bytes);
    return block + HEADER_BYTES;
}

void *mote_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t size) {
    void *memory = mote_allocate(allocator, count, size);
    if (memory) {
        memset(memory, 0, count * size);
    }
    return memory;
}

void *mote_duplicate(const mote_allocator *allocator, const void *items, size_t count, size_t size) {
    void *memory = mote_allocate(allocator, count, size);
    if (memory && count > 0) {
        memcpy(memory, items, count * size);
    }
    return memory;
}

char *mote_duplicate_text(const mote_allocator *allocator, const char *text) {
    return mote_duplicate(allocator, text, strlen(text) + 1, 1);
}

void mote_free(const mote_allocator *allocator, void *memory) {
    if (!memory) {
        return;
    }
    char *block = (char *)memory - HEADER_BYTES;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    allocator->release(allocator->user, block, bytes);
}

bool mote_reserve(const mote_allocator *allocator, void *items_pointer, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) {
        return true;
    }
    size_t grown = *capacity + *capacity / 2 + 4;
    size_t count = needed > grown ? needed : grown;
    void *larger = mote_allocate(allocator, count, size);
    if (!larger) {
        return false;
    }
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    if (items) {
        memcpy(larger, items, *capacity * size);
        mote_free(allocator, items);
    }
    memcpy(items_pointer, &larger, sizeof larger);
    *capacity = count;
    return true;
}

bool mote_read_sized(void *ours, size_t our_size, const void *theirs) {
    memset(ours, 0, our_size);
    if (!theirs) {
        return true;
    }
    size_t size;
    memcpy(&size, theirs, sizeof size);
    if (size < sizeof size) {
        return false;
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}

void mote_write_sized(void *theirs, size_t size, const void *ours, size_t our_size) {
    if (!theirs || size < sizeof size) {
        return;
    }
    if (size > our_size) {
        memset((char *)theirs + our_size, 0, size - our_size);
    }
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
}
