#include "support/allocator.h"

#include "support/test.h"

#include <stdlib.h>

// Each block is preceded by its size. Sixteen bytes keep malloc's alignment.
enum {
    PREFIX_BYTES = 16
};

static void *allocate(void *user, size_t size) {
    test_allocator *counter = user;
    counter->requests++;
    bool past = counter->fail_at != 0 && counter->requests > counter->fail_at && !counter->fail_once;
    if (counter->requests == counter->fail_at || past) {
        counter->refusals++;
        return NULL;
    }
    char *block = malloc(size + PREFIX_BYTES);
    assert_non_null(block);
    memcpy(block, &size, sizeof size);
    // Whoever counts on fresh memory being zero is found out.
    memset(block + PREFIX_BYTES, 0xA5, size);

    counter->live_blocks++;
    counter->live_bytes += size;
    if (counter->live_bytes > counter->peak_bytes) {
        counter->peak_bytes = counter->live_bytes;
    }
    return block + PREFIX_BYTES;
}

static void release(void *user, void *memory, size_t size) {
    test_allocator *counter = user;
    char *block = (char *)memory - PREFIX_BYTES;
    assert_memory_equal(block, &size, sizeof size);
    counter->live_blocks--;
    counter->live_bytes -= size;
    free(block);
}

void test_allocator_init(test_allocator *counter) {
    *counter = (test_allocator){.allocator = {allocate, release, counter}};
}

void test_each_allocation_failing(bool (*attempt)(const mote_allocator *allocator, void *context), void *context) {
    for (size_t request = 1;; request++) {
        test_allocator counter;
        test_allocator_init(&counter);
        counter.fail_at = request;
        bool succeeded = attempt(&counter.allocator, context);
        if (counter.live_blocks != 0) {
            fail_msg("%zu bytes leaked when request %zu was refused", counter.live_bytes, request);
        }
        if (counter.refusals == 0) {
            assert_true(succeeded);
            return;
        }
    }
}
