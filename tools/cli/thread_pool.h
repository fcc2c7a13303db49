// A small job system, as a game would bring, for timing mote on several threads. Its threads spin between batches.
#ifndef MOTE_CLI_THREAD_POOL_H
#define MOTE_CLI_THREAD_POOL_H

#include "mote/world.h"

enum {
    THREAD_POOL_MAX_THREADS = 64
};

typedef struct thread_pool thread_pool;

// `threads` counts the caller's. Fills in the options' callbacks. NULL if threads or memory ran out.
thread_pool *thread_pool_create(int threads, mote_world_options *options);
// Accepts NULL.
void thread_pool_destroy(thread_pool *pool);

#endif
