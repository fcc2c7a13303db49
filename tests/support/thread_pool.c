#include "support/thread_pool.h"

#include "sim/world.h"

enum {
    // What docs/memory-and-threads.md asks of the host's threads.
    STACK_BYTES = 128 << 10
};

// Goes up with every block taken or given back, even one that the world recycles without asking its allocator.
static size_t memory_use(const rig *r) {
    return r->memory.requests + r->effect_memory.requests + (size_t)r->world->recycler.uses;
}

// Last first, so that nothing can lean on the order.
static void *work(void *user) {
    thread_pool *pool = user;
    for (int n; (n = atomic_fetch_add(&pool->next, 1)) < pool->count;) {
        pool->task(pool->context, pool->count - 1 - n);
    }
    return NULL;
}

static void *start_tasks(void *user, mote_task *task, void *context, int count) {
    thread_pool *pool = user;
    assert_null(pool->task);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->batches++;
    pool->memory_use = memory_use(pool->r);
    atomic_store(&pool->next, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
#endif
    for (size_t n = 0; n < pool->thread_count; n++) {
        assert_int_equal(pthread_create(&pool->threads[n], &attributes, work, pool), 0);
    }
    pthread_attr_destroy(&attributes);
    return &pool->task;
}

static void finish_tasks(void *user, void *handle) {
    thread_pool *pool = user;
    assert_ptr_equal(handle, &pool->task);
    for (size_t n = 0; n < pool->thread_count; n++) {
        pthread_join(pool->threads[n], NULL);
    }
    pool->task = NULL;
    assert_int_equal(memory_use(pool->r), pool->memory_use);
}

void rig_reset_with_threads(rig *r, thread_pool *pool, size_t thread_count) {
    *pool = (thread_pool){.r = r, .thread_count = thread_count};
    assert_true(rig_reset(r, SIZED(mote_world_options, .start_tasks = start_tasks, .finish_tasks = finish_tasks,
                                   .task_user = pool, .thread_count = thread_count)));
}
