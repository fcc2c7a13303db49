#include "cli/crew.h"

#include <SDL.h>
#include <stdlib.h>

enum {
    SPINS_BEFORE_YIELDING = 1 << 14,
    QUIT = -1,
};

typedef struct member {
    crew *team;
    SDL_Thread *thread;
    int index;
    SDL_atomic_t share;    // its tasks: the first in the low half, and the end in the high
    SDL_atomic_t finished; // the last batch that it did its share of
    char padding[64];      // keeps members off each other's cache lines
} member;

struct crew {
    SDL_atomic_t batch;
    mote_task *task;
    void *context;
    int size;
    char padding[64];
    member members[CREW_MAX_THREADS];
};

// Takes a task off the front or the back of a member's share. -1 if none is left.
static int take_task(member *owner, bool from_back) {
    for (;;) {
        int share = SDL_AtomicGet(&owner->share), first = share & 0xFFFF, end = share >> 16;
        if (first >= end) {
            return -1;
        }
        if (SDL_AtomicCAS(&owner->share, share, from_back ? share - 0x10000 : share + 1)) {
            return from_back ? end - 1 : first;
        }
    }
}

// Each thread starts on the same share every time, which keeps its particles in its own cache, then helps the others.
static void do_share(crew *team, int index) {
    for (int other = 0; other < team->size; other++) {
        for (int task; (task = take_task(&team->members[(index + other) % team->size], other > 0)) >= 0;) {
            team->task(team->context, task);
        }
    }
}

static void relax(int spins) {
    if (spins % SPINS_BEFORE_YIELDING == 0) {
        SDL_Delay(0);
    }
}

static int work(void *data) {
    member *self = data;
    for (int done = 0, spins = 1;; spins = spins % SPINS_BEFORE_YIELDING + 1) {
        int batch = SDL_AtomicGet(&self->team->batch);
        if (batch == QUIT) {
            return 0;
        }
        if (batch == done) {
            relax(spins);
            continue;
        }
        do_share(self->team, self->index);
        SDL_AtomicAdd(&self->finished, batch - done);
        done = batch;
        spins = 0;
    }
}

static void *start_tasks(void *user, mote_task *task, void *context, int count) {
    crew *team = user;
    team->task = task;
    team->context = context;
    for (int n = 0; n < team->size; n++) {
        SDL_AtomicSet(&team->members[n].share, count * n / team->size | count * (n + 1) / team->size << 16);
    }
    SDL_AtomicAdd(&team->batch, 1);
    return team;
}

static void finish_tasks(void *user, void *handle) {
    (void)handle;
    crew *team = user;
    do_share(team, 0);
    int batch = SDL_AtomicGet(&team->batch);
    for (int n = 1; n < team->size; n++) {
        for (int spins = 1; SDL_AtomicGet(&team->members[n].finished) != batch;
             spins = spins % SPINS_BEFORE_YIELDING + 1) {
            relax(spins);
        }
    }
}

crew *crew_create(int threads, mote_world_options *options) {
    crew *team = calloc(1, sizeof *team);
    if (!team) {
        return NULL;
    }
    team->size = threads;
    for (int n = 1; n < threads; n++) {
        team->members[n].team = team;
        team->members[n].index = n;
        team->members[n].thread = SDL_CreateThread(work, "mote bench", &team->members[n]);
        if (!team->members[n].thread) {
            crew_destroy(team);
            return NULL;
        }
    }
    options->start_tasks = start_tasks;
    options->finish_tasks = finish_tasks;
    options->task_user = team;
    options->thread_count = (size_t)threads;
    return team;
}

void crew_destroy(crew *team) {
    if (team) {
        SDL_AtomicSet(&team->batch, QUIT);
        for (int n = 1; n < team->size; n++) {
            SDL_WaitThread(team->members[n].thread, NULL);
        }
        free(team);
    }
}
