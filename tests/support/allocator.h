// An allocator that counts, checks the size given on release, and refuses on request. For one thread at a time.
#ifndef MOTE_TESTS_ALLOCATOR_H
#define MOTE_TESTS_ALLOCATOR_H

#include "mote/base.h"

typedef struct test_allocator {
    mote_allocator allocator; // what to hand to the library
    size_t requests;          // granted or not
    size_t refusals;
    size_t live_blocks, live_bytes, peak_bytes;
    size_t fail_at; // refuse this request, counting from 1, and all after it; 0 refuses none
    bool fail_once; // refuse that request alone
} test_allocator;

// The struct must not move afterwards.
void test_allocator_init(test_allocator *counter);

// Calls `attempt` with its first request refused, then its second, and so on until it needs no more. Each attempt
// returns whether it succeeded, and must free all that it took; the last, with nothing refused, must succeed.
void test_each_allocation_failing(bool (*attempt)(const mote_allocator *allocator, void *context), void *context);

#endif
