#include "cli/thread_pool.h"

#include <SDL.h>
#include <stdlib.h>

enum {
    SPINS_BEFORE_YIELDING = 1 << 14,
    QUIT = -1,
};

typedef struct worker {
    thread_pool *pool;
    SDL_Thread *thread;
    int index;
    SDL_atomic_t range;    // its tasks: the first in the low half, and the end in the high
    SDL_atomic_t finished; // the last batch that it finished
    char padding[64];      // keeps workers off each other's cache lines
} worker;

struct thread_pool {
    SDL_atomic_t batch;
    mote_task *task;
    void *context;
    int size;
    char padding[64];
    worker workers[THREAD_POOL_MAX_THREADS];
};

// Takes a task off the front or the back of a worker's range. -1 if none is left.
static int take_task(worker *owner, bool from_back) {
    for (;;) {
        int range = SDL_AtomicGet(&owner->range), first = range & 0xFFFF, end = range >> 16;
        if (first >= end) {
            return -1;
        }
        if (SDL_AtomicCAS(&owner->range, range, from_back ? range - 0x10000 : range + 1)) {
            return from_back ? end - 1 : first;
        }
    }
}

// Each thread starts on the same range every time, which keeps its particles in its own cache, then helps the others.
static void run_tasks(thread_pool *pool, int index) {
    for (int other = 0; other < pool->size; other++) {
        for (int task; (task = take_task(&pool->workers[(index + other) % pool->size], other > 0)) >= 0;) {
            pool->task(pool->context, task);
        }
    }
}

static void relax(int spins) {
    if (spins % SPINS_BEFORE_YIELDING == 0) {
        SDL_Delay(0);
    }
}

static int work(void *data) {
    worker *self = data;
    for (int done = 0, spins = 1;; spins = spins % SPINS_BEFORE_YIELDING + 1) {
        int batch = SDL_AtomicGet(&self->pool->batch);
        if (batch == QUIT) {
            return 0;
        }
        if (batch == done) {
            relax(spins);
            continue;
        }
        run_tasks(self->pool, self->index);
        SDL_AtomicAdd(&self->finished, batch - done);
        done = batch;
        spins = 0;
    }
}

static void *start_tasks(void *user, mote_task *task, void *context, int count) {
    thread_pool *pool = user;
    pool->task = task;
    pool->context = context;
    for (int n = 0; n < pool->size; n++) {
        SDL_AtomicSet(&pool->workers[n].range, count * n / pool->size | count * (n + 1) / pool->size << 16);
    }
    SDL_AtomicAdd(&pool->batch, 1);
    return pool;
}

static void finish_tasks(void *user, void *handle) {
    (void)handle;
    thread_pool *pool = user;
    run_tasks(pool, 0);
    int batch = SDL_AtomicGet(&pool->batch);
    for (int n = 1; n < pool->size; n++) {
        for (int spins = 1; SDL_AtomicGet(&pool->workers[n].finished) != batch;
             spins = spins % SPINS_BEFORE_YIELDING + 1) {
            relax(spins);
        }
    }
}

thread_pool *thread_pool_create(int threads, mote_world_options *options) {
    thread_pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        return NULL;
    }
    pool->size = threads;
    for (int n = 1; n < threads; n++) {
        pool->workers[n].pool = pool;
        pool->workers[n].index = n;
        pool->workers[n].thread = SDL_CreateThread(work, "mote bench", &pool->workers[n]);
        if (!pool->workers[n].thread) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    options->start_tasks = start_tasks;
    options->finish_tasks = finish_tasks;
    options->task_user = pool;
    options->thread_count = (size_t)threads;
    return pool;
}

void thread_pool_destroy(thread_pool *pool) {
    if (pool) {
        SDL_AtomicSet(&pool->batch, QUIT);
        for (int n = 1; n < pool->size; n++) {
            SDL_WaitThread(pool->workers[n].thread, NULL);
        }
        free(pool);
    }
}
