// Time passes in stretches that never cross a tick, and a tick comes before whatever else happens at its instant.
// Nothing here depends on where a stretch ends, which is why frame rates do not matter.
#include "sim/advance.h"

#include "base/limits.h"
#include "effect/traits.h"
#include "sim/collide.h"
#include "sim/copies.h"
#include "sim/events.h"
#include "sim/input.h"
#include "sim/placing.h"
#include "sim/replay.h"
#include "sim/schedule.h"
#include "sim/spawn.h"
#include "sim/storage.h"
#include "sim/world.h"

enum {
    // From this many slots up, it pays to find where those too young to die begin.
    LONG_WINDOW = 512,
    // An emitter that can fill up takes a few lives to settle, and is prewarmed for no more than this many.
    SETTLING_LIVES = 8,
};

typedef struct tick_job {
    const mote_world *world;
    const mote_track *track;
    mote_kernel_input input;
    int task_count;
} tick_job;

// Slices are whole vectors of any width.
static int slice_start(const tick_job *job, int index) {
    const mote_pool *pool = &job->input.pool;
    int64_t offset = (int64_t)(pool->tail - pool->head) * index / job->task_count;
    return index == job->task_count ? pool->tail : pool->head + (int)(offset - offset % MOTE_WIDEST_VECTOR);
}

static inline void move_slots(const tick_job *job, int first, int end) {
    const mote_kernels *kernels = mote_storing_kernels(job->world->kernels, &job->input.pool);
    const mote_kernel_input *input = &job->input;
    if (input->features & MOTE_INPUT_STEPPED) {
        kernels->step(input, first, end);
    }
    if (mote_pool_has(&input->pool, MOTE_BEND)) {
        mote_collide(job->world, job->track->emitter, input, first, end);
    }
    if (input->pool.history > 0 && input->tick % input->program->ribbon.period == 0) {
        int point = (int)(input->tick / input->program->ribbon.period % input->pool.history);
        kernels->record_history(input, first, end, point, point + 1);
    }
}

static void move_slice(void *context, int index) {
    move_slots(context, slice_start(context, index), slice_start(context, index + 1));
}

static void move_particles(const mote_pass *pass, const mote_track *track) {
    const mote_pool *pool = &track->pool;
    tick_job job;
    job.world = pass->world;
    job.track = track;
    mote_input_at(&job.input, pass, track, pass->instance->tick);
    if (pool->tail - pool->head < 2 * MOTE_SLICE || pass->in_task) {
        move_slots(&job, pool->head, pool->tail);
    } else {
        job.task_count = mote_world_task_count(job.world, (size_t)(pool->tail - pool->head) / MOTE_SLICE);
        mote_world_run_tasks(job.world, move_slice, &job, job.task_count);
    }
}

static inline void count_alive(const mote_kernels *kernels, mote_track *track, mote_time now) {
    const mote_pool *pool = &track->pool;
    if (track->next_death > now || track->counted == now) {
        return;
    }
    int young = pool->tail;
    for (int old = pool->head; young - old > LONG_WINDOW;) {
        int middle = old + (young - old) / 2;
        bool too_young =
            mote_steps_between(mote_ints(pool, MOTE_BIRTH)[middle], (mote_stamp)now) < track->shortest_life;
        *(too_young ? &young : &old) = middle;
    }
    track->alive =
        mote_loading_kernels(kernels, pool)->count_alive(pool, pool->head, young, (mote_stamp)now) + pool->tail - young;
    track->counted = now;
}

void mote_instance_count_alive(const mote_world *world, mote_instance *instance) {
    int particles = 0;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        count_alive(world->kernels, track, instance->now);
        particles += track->alive;
    }
    instance->particles = particles;
}

static void tick_track(const mote_pass *pass, mote_track *track) {
    mote_instance *instance = pass->instance;
    count_alive(pass->world->kernels, track, instance->tick);
    if (track->alive != track->occupied) {
        track->occupied = track->alive;
        mote_storage_sweep(pass->world->kernels, track, (mote_stamp)instance->tick);
        instance->has_spare_pools |= track->alive == 0 && track->next_birth == MOTE_NEVER;
    }
    if (track->moves_on_ticks && track->alive > 0) {
        move_particles(pass, track);
    }
}

static void tick_schedule(const mote_pass *pass, mote_track *track) {
    if (mote_track_plays_copies(track)) {
        mote_copies_tick(pass->instance, track);
        return;
    }
    mote_schedule_tick(pass->instance, track);
    if (mote_is_driven(track->emitter, MOTE_PROP_RATE_BY_DISTANCE)) {
        mote_schedule_follow_path(pass, track);
    }
}

static void tick(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    mote_time next_work = instance->next_cue, next_birth = MOTE_NEVER;
    int particles = 0;
    instance->tick += MOTE_STEPS_PER_TICK;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (!mote_track_is_empty(track)) {
            tick_track(pass, track);
            particles += track->alive;
            // Events and sub-emitters see a death a step early.
            next_work = MOTE_MIN(next_work, track->moves_on_ticks && track->alive > 0 ? 0 : track->next_death - 1);
        }
        if (track->emits_on_ticks) {
            tick_schedule(pass, track);
            next_work = 0;
        }
        next_birth = MOTE_MIN(next_birth, track->next_birth);
    }
    instance->particles = particles;
    instance->next_birth = next_birth;
    instance->next_work = MOTE_MIN(next_work, next_birth);
}

static void run_stretch(const mote_pass *pass, mote_time until) {
    mote_instance *instance = pass->instance;
    mote_track *end = instance->tracks + instance->track_count;
    if (instance->next_birth <= until) {
        instance->next_birth = MOTE_NEVER;
        for (mote_track *track = instance->tracks; track < end; track++) {
            if (track->next_birth <= until) {
                mote_schedule_run(pass, track, until);
            }
            instance->next_birth = MOTE_MIN(instance->next_birth, track->next_birth);
        }
    }
    if (instance->next_cue <= until) {
        mote_events_raise_cues(pass, until);
    }
    if (instance->watched) {
        mote_spawn_run(pass, until);
        mote_events_raise(pass, until);
        for (mote_track *track = instance->tracks; track < end; track++) {
            track->fresh = 0;
        }
    }
}

static void follow_path(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (mote_emits_by_distance(track->emitter)) {
            mote_schedule_follow_path(pass, track);
        }
    }
    instance->was_moving = instance->moving;
    instance->next_work = instance->next_birth = 0;
}

static void run_until(const mote_pass *pass, mote_time end) {
    mote_instance *instance = pass->instance;
    while (instance->now < end) {
        if (instance->next_work > instance->tick + MOTE_STEPS_PER_TICK) {
            instance->now = MOTE_MIN(end, instance->next_work - 1);
            instance->tick = instance->now - instance->now % MOTE_STEPS_PER_TICK;
            if (instance->now == end) {
                break;
            }
        }
        if (instance->now + 1 == instance->tick + MOTE_STEPS_PER_TICK) {
            tick(pass);
        }
        mote_time until = MOTE_MIN(end, instance->tick + MOTE_STEPS_PER_TICK - 1);
        if (instance->next_work <= until) {
            run_stretch(pass, until);
        }
        instance->now = until;
    }
}

void mote_instance_run(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    if (instance->now < instance->lead - 1) {
        mote_pass prewarm = *pass;
        prewarm.start = prewarm.end = instance->lead - 1;
        prewarm.quiet = true;
        run_until(&prewarm, prewarm.end);
    }
    if (instance->follows_path && (instance->moving || instance->was_moving)) {
        follow_path(pass);
    }
    run_until(pass, pass->end);
    if (instance->next_work <= instance->now) {
        mote_instance_count_alive(pass->world, instance);
    }
    if (instance->moving && pass->end > pass->start) {
        mote_instance_settle(instance);
    }
}

bool mote_instance_reserve(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    bool travels = instance->follows_path && instance->moving;
    if (instance->next_work > pass->end && !travels) {
        return true;
    }
    int64_t births[MOTE_MAX_EMITTERS];
    double seconds = (double)(pass->end - instance->now) / MOTE_STEPS_PER_SECOND;
    double distance = travels ? (double)mote_length((mote_vec){instance->world.x - instance->from_world.x,
                                                               instance->world.y - instance->from_world.y})
                              : 0;
    for (int t = 0; t < instance->track_count; t++) {
        const mote_track *track = &instance->tracks[t];
        double by_distance =
            distance > 0 ? distance * (double)mote_extremes_at(track->emitter, MOTE_PROP_RATE_BY_DISTANCE, 0).max : 0;
        births[t] = by_distance > 0 ? (int64_t)MOTE_MIN(by_distance * 1.001, 0x1p40) + 2 : 0;
        births[t] +=
            track->next_birth <= pass->end || track->emits_on_ticks ? mote_most_births(track->emitter, seconds) : 0;
    }
    bool ok = !instance->observers || (mote_spawn_reserve(pass, births) && mote_events_reserve(pass, births));
    for (int t = 0; t < instance->track_count; t++) {
        ok &= mote_storage_reserve(pass, &instance->tracks[t], births[t]);
    }
    return ok;
}

bool mote_track_can_skip(const mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    return !track->is_spawned && emitter->spawns.count == 0 && emitter->estimate.peak <= emitter->capacity &&
           !mote_is_driven(emitter, MOTE_PROP_CHANCE) && !mote_has_min_count(emitter);
}

void mote_instance_skip_unseen(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        // A tick more, so that the slots in use come out the same too.
        if (mote_track_can_skip(track)) {
            mote_schedule_discard(pass, track, pass->end - track->emitter->estimate.longest_life - MOTE_STEPS_PER_TICK);
        }
    }
}

// Emitters that prewarm start that much before time 0.
static void start(mote_world *world, mote_instance *instance) {
    mote_time longest = 0, lives = MOTE_STEPS_PER_TICK;
    for (int t = 0; t < instance->track_count; t++) {
        longest = MOTE_MAX(longest, mote_steps_of((double)instance->tracks[t].emitter->prewarm));
        lives += instance->tracks[t].is_spawned ? instance->tracks[t].emitter->estimate.longest_life : 0;
    }
    instance->origin = instance->lead = (longest + MOTE_STEPS_PER_TICK - 1) / MOTE_STEPS_PER_TICK * MOTE_STEPS_PER_TICK;
    instance->started = true;
    instance->diverged |= !mote_instance_suits_replay(instance);
    const mote_pass pass = {.world = world, .instance = instance};
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        mote_time life = track->emitter->estimate.longest_life;
        mote_schedule_restart(instance, track);
        if (longest > 0) {
            mote_time seen = mote_track_can_skip(track) ? life + MOTE_STEPS_PER_TICK : SETTLING_LIVES * (life + lives);
            mote_schedule_discard(&pass, track, instance->lead - seen);
        }
    }
}

void mote_instance_add_time(mote_world *world, mote_instance *instance, double seconds) {
    const double units_per_second = (double)MOTE_STEPS_PER_SECOND * MOTE_UNITS_PER_STEP, most_units = 0x1p60;
    if (!instance->started) {
        start(world, instance);
    }
    double units = MOTE_MIN(seconds * units_per_second + instance->remainder, most_units - (double)instance->units);
    int64_t whole = (int64_t)(units + 0.5);
    instance->remainder = units - (double)whole;
    instance->units += whole;
    instance->clock = instance->lead + (instance->units + MOTE_UNITS_PER_STEP / 2) / MOTE_UNITS_PER_STEP;
}
