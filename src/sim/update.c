// Updating a world.
#include "base/memory.h"
#include "effect/traits.h"
#include "sim/advance.h"
#include "sim/events.h"
#include "sim/placing.h"
#include "sim/sleep.h"
#include "sim/storage.h"

enum {
    INSTANCES_PER_TASK = 8,
    // An instance of this many particles is worth spreading over threads by itself.
    LARGE_INSTANCE = 4 * MOTE_SLICE,
};

typedef struct update {
    mote_world *world;
    double dt;
    int task_count;
} update;

static void play(const mote_pass *pass) {
    mote_instance_run(pass);
    pass->instance->finished = !pass->instance->keep && mote_instance_is_finished(pass->instance);
}

static void update_instance(const update *job, mote_instance *instance) {
    mote_world *world = job->world;
    if (instance->is_sprite || instance->paused || instance->time_scale == 0) {
        mote_instance_settle(instance);
        return;
    }
    mote_instance_add_time(world, instance, MOTE_MIN(job->dt * instance->time_scale, world->options.max_catch_up));
    if (instance->can_sleep && mote_instance_sleep(world, instance)) {
        return;
    }
    mote_pass pass = mote_pass_of(world, instance);
    pass.in_task = job->task_count > 1;
    instance->deferred = pass.in_task && (instance->particles >= LARGE_INSTANCE || !mote_instance_reserve(&pass));
    if (!instance->deferred) {
        play(&pass);
    }
}

// Many small instances are bound by waiting for memory, so each is fetched in stages while earlier ones play.
static void fetch_ahead(mote_instance *const *next, size_t left) {
    if (left <= 4) {
        return;
    }
    mote_prefetch(next[4], offsetof(mote_instance, steady_from));
    const mote_instance *soon = next[2];
    for (int t = 0; !soon->asleep && soon->next_work <= soon->tick + MOTE_STEPS_PER_TICK && t < soon->track_count;
         t++) {
        mote_prefetch(&soon->tracks[t], offsetof(mote_track, pending));
    }
    const mote_instance *due = next[1];
    for (int t = 0; !due->asleep && due->next_work <= due->tick + MOTE_STEPS_PER_TICK && t < due->track_count; t++) {
        const mote_track *track = &due->tracks[t];
        if (track->alive > 0 && track->moves_on_ticks) {
            mote_pool_prefetch_motion(&track->pool);
        } else if (track->alive > 0 && track->next_death <= due->tick + MOTE_STEPS_PER_TICK) {
            mote_pool_prefetch(&track->pool, MOTE_DEATH, MOTE_DEATH);
        }
    }
}

static void update_part(void *context, int index) {
    const update *job = context;
    const mote_world *world = job->world;
    size_t end = world->order_count * (size_t)(index + 1) / (size_t)job->task_count;
    for (size_t n = world->order_count * (size_t)index / (size_t)job->task_count; n < end; n++) {
        fetch_ahead(world->order + n, end - n);
        update_instance(job, world->order[n]);
    }
}

// A pool is kept while more births may come soon.
static void release_spare_pools(mote_world *world, mote_instance *instance) {
    bool idle = instance->asleep || mote_instance_is_finished(instance);
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        const mote_emitter *emitter = track->emitter;
        bool done = track->next_birth == MOTE_NEVER && !track->is_spawned && !track->emits_on_ticks &&
                    emitter->estimate.peak > 0 && !mote_emits_by_distance(emitter);
        if (track->pool.cells && mote_track_is_empty(track) && (idle || done)) {
            mote_storage_release(world, track);
        }
    }
    instance->has_spare_pools = false;
}

// What tasks may not do, since it allocates or frees. Returns whether any instance finished.
static bool follow_up(mote_world *world) {
    bool any_finished = false;
    for (size_t n = 0; n < world->order_count; n++) {
        mote_instance *instance = world->order[n];
        if (instance->deferred) {
            const mote_pass pass = mote_pass_of(world, instance);
            // So that the like of this update can stay in a task.
            if (instance->now >= 0) {
                mote_instance_reserve(&pass);
            }
            play(&pass);
            instance->deferred = false;
        }
        if (instance->has_events) {
            mote_events_gather(world, instance);
        }
        if (instance->has_spare_pools) {
            release_spare_pools(world, instance);
        }
        any_finished |= instance->finished;
    }
    return any_finished;
}

static void drop_old_frames(mote_world *world) {
    bool any_left = false;
    for (size_t n = 0; world->has_old_frames && n < world->order_count; n++) {
        for (int t = 0; t < world->order[n]->track_count; t++) {
            any_left |= mote_track_drop_old_frames(world, &world->order[n]->tracks[t]);
        }
    }
    world->has_old_frames = any_left;
}

void mote_world_update(mote_world *world, double dt) {
    if (!world) {
        return;
    }
    mote_events_forget(world);
    if (!(dt >= 0) || isinf(dt)) {
        return;
    }
    world->revision++;
    world->updates++;
    mote_world_close_gaps(world);
    update job = {world, dt, mote_world_task_count(world, world->order_count / INSTANCES_PER_TASK)};
    mote_world_run_tasks(world, update_part, &job, job.task_count);
    bool any_finished = follow_up(world);
    mote_events_sort(world);
    mote_world_keep_budget(world);
    drop_old_frames(world);
    for (size_t n = 0; any_finished && n < world->order_count; n++) {
        if (world->order[n]->finished) {
            mote_world_remove(world, world->order[n]);
        }
    }
    mote_world_close_gaps(world);
}
