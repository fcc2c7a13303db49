// Running an instance's clock. Time passes in stretches that never cross a tick, and a tick comes before whatever else
// happens at its instant. Nothing here depends on where a stretch ends, which is why frame rates do not matter.
#include "effect/traits.h"
#include "sim/collide.h"
#include "sim/events.h"
#include "sim/schedule.h"
#include "sim/spawn.h"
#include "sim/world.h"

#include <string.h>

// Threads take slices that start on whole vectors of any width.
enum {
    SLICE_ALIGNMENT = 16
};

typedef struct tick_job {
    const mote_world *world;
    mote_scene scene;
    int task_count;
    int alive[MOTE_MAX_TASKS];
} tick_job;

static void record_history(const mote_kernels *kernels, const mote_scene *scene, int first, int end) {
    int64_t ticks = scene->tick / MOTE_STEPS_PER_TICK, period = mote_ribbon_period(scene->emitter);
    int point = (int)(ticks / period % scene->pool->layout.history);
    mote_chunk chunk;
    for (; ticks % period == 0 && first < end; first += MOTE_CHUNK) {
        kernels->locate(scene, first, end - first, &chunk);
        memcpy(mote_history(scene->pool, point, 0) + first, chunk.x, (size_t)chunk.count * sizeof(float));
        memcpy(mote_history(scene->pool, point, 1) + first, chunk.y, (size_t)chunk.count * sizeof(float));
    }
}

static int slice_start(const tick_job *job, int index) {
    const mote_pool *pool = job->scene.pool;
    int64_t offset = (int64_t)(pool->tail - pool->head) * index / job->task_count;
    return index == job->task_count ? pool->tail : pool->head + (int)(offset - offset % SLICE_ALIGNMENT);
}

static void tick_slice(void *context, int index) {
    tick_job *job = context;
    const mote_kernels *kernels = job->world->kernels;
    const mote_scene *scene = &job->scene;
    int first = slice_start(job, index), end = slice_start(job, index + 1);
    if (scene->stepped) {
        kernels->step(scene, first, end - first);
        mote_collide(job->world, scene, first, end - first);
    }
    if (scene->pool->layout.history > 0) {
        record_history(kernels, scene, first, end);
    }
    job->alive[index] = kernels->count_alive(scene->pool, first, end - first, (mote_stamp)scene->tick);
}

// Returns how many live.
static int tick_particles(const mote_pass *pass, const mote_track *track) {
    const mote_pool *pool = &track->pool;
    mote_time now = pass->instance->tick;
    if (!track->stepped && pool->layout.history == 0) {
        return pass->world->kernels->count_alive(pool, pool->head, pool->tail - pool->head, (mote_stamp)now);
    }
    tick_job job;
    job.world = pass->world;
    mote_scene_at(&job.scene, pass, track, now);
    job.task_count =
        pass->threaded ? mote_world_task_count(job.world, (size_t)(pool->tail - pool->head) / MOTE_SLICE) : 1;
    mote_world_run_tasks(job.world, tick_slice, &job, job.task_count);
    int alive = 0;
    for (int n = 0; n < job.task_count; n++) {
        alive += job.alive[n];
    }
    return alive;
}

static void tick(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    instance->tick += MOTE_STEPS_PER_TICK;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (track->pool.tail > 0) {
            pass->world->kernels->sweep(&track->pool, (mote_stamp)instance->tick, tick_particles(pass, track));
        }
        if (mote_changes_over_life(&track->emitter->rate)) {
            mote_schedule_follow_curve(instance, track);
        }
        track->tosses_this_tick = 0;
    }
}

static void run_stretch(const mote_pass *pass, mote_time until) {
    mote_instance *instance = pass->instance;
    mote_track *end = instance->tracks + instance->track_count;
    for (mote_track *track = instance->tracks; track < end; track++) {
        if (track->next_birth <= until) {
            mote_schedule_run(pass, track, until);
        }
    }
    if (instance->watched) {
        mote_spawn_run(pass, until);
        mote_events_raise(pass, until);
    }
    for (mote_track *track = instance->tracks; track < end; track++) {
        track->fresh = 0;
    }
    instance->now = until;
}

static void run(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (track->emitter->rate_by_distance > 0) {
            mote_schedule_follow_path(pass, track);
        }
    }
    while (instance->now < pass->end) {
        if (instance->now + 1 == instance->tick + MOTE_STEPS_PER_TICK) {
            tick(pass);
        }
        run_stretch(pass, MOTE_MIN(pass->end, instance->tick + MOTE_STEPS_PER_TICK - 1));
    }
}

// Emitters that prewarm start that much before time 0.
static void begin(mote_pass pass) {
    mote_instance *instance = pass.instance;
    mote_time longest = 0;
    for (int t = 0; t < instance->track_count; t++) {
        longest = MOTE_MAX(longest, mote_steps_of((double)instance->tracks[t].emitter->prewarm));
    }
    instance->lead = (longest + MOTE_STEPS_PER_TICK - 1) / MOTE_STEPS_PER_TICK * MOTE_STEPS_PER_TICK;
    instance->origin = instance->lead;
    for (int t = 0; t < instance->track_count; t++) {
        mote_schedule_restart(instance, &instance->tracks[t]);
    }
    pass.start = pass.end = instance->lead - 1;
    pass.quiet = true;
    run(&pass);
}

void mote_instance_advance(mote_pass pass, double seconds) {
    const double units_per_second = (double)MOTE_STEPS_PER_SECOND * MOTE_UNITS_PER_STEP, most_units = 0x1p60;
    mote_instance *instance = pass.instance;
    if (instance->now < 0) {
        begin(pass);
    }
    double units = MOTE_MIN(seconds * units_per_second + instance->remainder, most_units - (double)instance->units);
    int64_t whole = (int64_t)(units + 0.5);
    instance->remainder = units - (double)whole;
    instance->units += whole;

    pass.start = MOTE_MAX(instance->now, instance->lead);
    pass.end = instance->lead + (instance->units + MOTE_UNITS_PER_STEP / 2) / MOTE_UNITS_PER_STEP;
    run(&pass);
    if (pass.end > pass.start) {
        mote_instance_settle(instance);
    }
}
