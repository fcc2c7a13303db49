// The host's side of a world's tasks, on real threads. It fails the test if a task allocates.
#ifndef MOTE_TESTS_THREAD_POOL_H
#define MOTE_TESTS_THREAD_POOL_H

#include "support/rig.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 7
};

typedef struct thread_pool {
    const rig *r;
    size_t thread_count;
    pthread_t threads[MOST_THREADS];
    mote_task *task;
    void *context;
    int count;
    atomic_int next;
    size_t batches;
    size_t memory_use; // when the batch started
} thread_pool;

// Starts the rig over in a world that runs its tasks on `pool`, which must outlive that world's last update or draw.
void rig_reset_with_threads(rig *r, thread_pool *pool, size_t thread_count);

#endif
