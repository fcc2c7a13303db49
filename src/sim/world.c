// Making worlds, keeping their instances, and updating them.
#include "sim/world.h"

#include "base/memory.h"
#include "sim/collide.h"
#include "sim/events.h"

enum {
    // More tasks than threads evens out their loads.
    TASKS_PER_THREAD = 12,
    INSTANCES_PER_TASK = 8,
};

mote_world *mote_world_create(const mote_world_options *options) {
    mote_world_options chosen;
    if (!mote_read_sized(&chosen, sizeof chosen, options)) {
        return NULL;
    }
    const mote_kernels *kernels = mote_kernels_for(chosen.simd);
    mote_allocator allocator = mote_allocator_or_default(chosen.allocator);
    mote_world *world = kernels ? mote_allocate_zeroed(&allocator, 1, sizeof *world) : NULL;
    if (!world) {
        return NULL;
    }
    chosen.allocator = NULL;
    chosen.max_catch_up = chosen.max_catch_up > 0 ? chosen.max_catch_up : 1;
    chosen.thread_count = chosen.start_tasks && chosen.finish_tasks ? chosen.thread_count : 1;
    world->options = chosen;
    world->kernels = kernels;
    world->recycler.allocator = allocator;
    return world;
}

void mote_world_destroy(mote_world *world) {
    if (!world) {
        return;
    }
    for (size_t n = 0; n < world->order_count; n++) {
        if (world->order[n]) {
            mote_world_remove(world, world->order[n]);
        }
    }
    mote_events_forget(world);
    if (world->free_draw_list) {
        world->free_draw_list(world);
    }
    mote_recycler_empty(&world->recycler);
    void *arrays[] = {world->seats,       world->order,     world->ranks, world->events,
                      world->event_order, world->cue_names, world->solids};
    for (size_t n = 0; n < MOTE_COUNT_OF(arrays); n++) {
        mote_free(mote_allocator_of(world), arrays[n]);
    }
    mote_free(mote_allocator_of(world), world);
}

mote_instance *mote_world_find(const mote_world *world, mote_id id) {
    size_t number = (uint32_t)id;
    if (!world || number == 0 || number > world->seat_count) {
        return NULL;
    }
    const mote_seat *seat = &world->seats[number - 1];
    return seat->generation == id >> 32 ? seat->instance : NULL;
}

mote_instance *mote_world_edit(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_find(world, id);
    if (instance) {
        world->revision++;
    }
    return instance;
}

static bool make_room(mote_world *world) {
    const mote_allocator *allocator = mote_allocator_of(world);
    if (world->order_count == world->order_capacity && world->order_count > 2 * world->instance_count) {
        mote_world_close_gaps(world);
    }
    size_t seats = world->seat_count + (world->first_free_seat == 0), places = world->order_count + 1;
    return mote_reserve(allocator, &world->seats, &world->seat_capacity, seats, sizeof *world->seats) &&
           mote_reserve(allocator, &world->order, &world->order_capacity, places, sizeof(mote_instance *)) &&
           mote_reserve(allocator, &world->ranks, &world->rank_capacity, seats, sizeof *world->ranks);
}

mote_instance *mote_world_add(mote_world *world) {
    mote_instance *instance = make_room(world) ? mote_recycler_take(&world->recycler, sizeof *instance) : NULL;
    if (!instance) {
        return NULL;
    }
    if (world->first_free_seat == 0) {
        world->seats[world->seat_count++] = (mote_seat){.generation = 1};
        world->first_free_seat = (uint32_t)world->seat_count;
    }
    mote_seat *seat = &world->seats[world->first_free_seat - 1];
    *instance = (mote_instance){
        .id = (uint64_t)seat->generation << 32 | world->first_free_seat,
        .place = world->order_count,
        .now = -1,
        .time_scale = 1,
        .tint = {1, 1, 1, 1},
        .scale = {1, 1},
        .local = MOTE_IDENTITY,
        .base = MOTE_IDENTITY,
        .world = MOTE_IDENTITY,
        .from_local = MOTE_IDENTITY,
        .from_world = MOTE_IDENTITY,
    };
    seat->instance = instance;
    world->first_free_seat = seat->next_free;
    world->order[world->order_count++] = instance;
    world->instance_count++;
    world->revision++;
    world->structure++;
    return instance;
}

void mote_world_remove(mote_world *world, mote_instance *instance) {
    mote_seat *seat = &world->seats[(uint32_t)instance->id - 1];
    seat->instance = NULL;
    // A seat that has used up its generations retires, so that no id ever comes back.
    if (++seat->generation != 0) {
        seat->next_free = world->first_free_seat;
        world->first_free_seat = (uint32_t)instance->id;
    }
    world->order[instance->place] = NULL;
    world->instance_count--;
    world->revision++;
    world->structure++;
    world->counters.skipped_births += instance->losses.births;
    world->counters.dropped_spawns += instance->losses.spawns;
    world->counters.dropped_events += instance->losses.events;
    mote_instance_destroy(world, instance);
    mote_recycler_give(&world->recycler, instance, sizeof *instance);
}

void mote_world_close_gaps(mote_world *world) {
    if (world->order_count == world->instance_count) {
        return;
    }
    size_t kept = 0;
    for (size_t n = 0; n < world->order_count; n++) {
        if (world->order[n]) {
            world->order[n]->place = kept;
            world->order[kept++] = world->order[n];
        }
    }
    world->order_count = kept;
}

int mote_world_task_count(const mote_world *world, size_t pieces) {
    size_t threads = MOTE_MIN(world->options.thread_count, (size_t)MOTE_MAX_TASKS);
    size_t most = MOTE_MIN(threads * TASKS_PER_THREAD, (size_t)MOTE_MAX_TASKS);
    return threads > 1 && pieces > 1 ? (int)MOTE_MIN(pieces, most) : 1;
}

void mote_world_run_tasks(const mote_world *world, mote_task *task, void *context, int count) {
    const mote_world_options *host = &world->options;
    if (count == 1) {
        task(context, 0);
    } else {
        host->finish_tasks(host->task_user, host->start_tasks(host->task_user, task, context, count));
    }
}

typedef struct update {
    mote_world *world;
    double dt;
    int task_count;
    bool left_large[MOTE_MAX_TASKS], saw_finished[MOTE_MAX_TASKS];
} update;

// Returns whether it is ready to be removed.
static bool update_instance(const update *job, mote_instance *instance, bool threaded) {
    if (instance->sprite || instance->paused || instance->time_scale == 0) {
        mote_instance_settle(instance);
        return false;
    }
    mote_pass pass = {.world = job->world, .instance = instance, .threaded = threaded};
    mote_instance_advance(pass, MOTE_MIN(job->dt * instance->time_scale, job->world->options.max_catch_up));
    instance->finished = !instance->keep && mote_instance_is_finished(instance);
    return instance->finished;
}

// Many small instances are bound by waiting for memory, so each is fetched in three stages while earlier ones play.
static void fetch_ahead(mote_instance *const *next, size_t left) {
    if (left > 3) {
        mote_prefetch(next[3], offsetof(mote_instance, local));
        mote_prefetch(next[2]->tracks, next[2]->track_count > 0 ? offsetof(mote_track, by_distance) : 0);
        if (next[1]->track_count > 0) {
            mote_pool_prefetch(&next[1]->tracks->pool, MOTE_DEATH, MOTE_DEATH);
        }
    }
}

static void update_share(void *context, int index) {
    update *job = context;
    const mote_world *world = job->world;
    bool threaded = world->options.thread_count > 1, left_large = false, saw_finished = false;
    size_t end = world->order_count * (size_t)(index + 1) / (size_t)job->task_count;
    for (size_t n = world->order_count * (size_t)index / (size_t)job->task_count; n < end; n++) {
        fetch_ahead(world->order + n, end - n);
        if (threaded && world->order[n]->large) {
            left_large = true;
        } else {
            saw_finished |= update_instance(job, world->order[n], false);
        }
    }
    job->left_large[index] = left_large;
    job->saw_finished[index] = saw_finished;
}

static bool any(const bool *flags, int count) {
    while (count > 0 && !flags[count - 1]) {
        count--;
    }
    return count > 0;
}

// Returns whether any instance finished.
static bool update_instances(mote_world *world, double dt) {
    update job = {world, dt, mote_world_task_count(world, world->order_count / INSTANCES_PER_TASK), {0}, {0}};
    mote_world_run_tasks(world, update_share, &job, job.task_count);
    bool finished = any(job.saw_finished, job.task_count), left_large = any(job.left_large, job.task_count);
    for (size_t n = 0; left_large && n < world->order_count; n++) {
        if (world->order[n]->large) {
            finished |= update_instance(&job, world->order[n], true);
        }
    }
    return finished;
}

// This and the next may allocate or free, which tasks must not.
static void follow_moves(mote_world *world) {
    for (size_t n = 0; world->moved && n < world->order_count; n++) {
        mote_instance *instance = world->order[n];
        mote_instance_resolve(world, instance);
        for (int t = 0; t < instance->track_count; t++) {
            mote_track_meet_pose(world, instance, &instance->tracks[t]);
        }
    }
    world->moved = false;
}

static void drop_old_frame_sets(mote_world *world) {
    bool any_left = false;
    for (size_t n = 0; world->has_old_frame_sets && n < world->order_count; n++) {
        for (int t = 0; t < world->order[n]->track_count; t++) {
            any_left |= mote_track_drop_old_frame_sets(world, &world->order[n]->tracks[t]);
        }
    }
    world->has_old_frame_sets = any_left;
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
    mote_world_close_gaps(world);
    follow_moves(world);
    bool any_finished = update_instances(world, dt);
    mote_events_gather(world);
    mote_world_keep_budget(world);
    drop_old_frame_sets(world);
    for (size_t n = 0; any_finished && n < world->order_count; n++) {
        if (world->order[n]->finished) {
            mote_world_remove(world, world->order[n]);
        }
    }
    mote_world_close_gaps(world);
}

void mote_world_get_counters(const mote_world *world, mote_counters *counters, size_t size) {
    if (!world) {
        return;
    }
    mote_counters sum = world->counters;
    sum.instances = world->instance_count;
    sum.simd = world->kernels->simd;
    sum.bytes = sizeof *world + world->recycler.used_bytes + world->recycler.spare_bytes + world->draw_list_bytes +
                world->cue_name_capacity + world->seat_capacity * sizeof(mote_seat) +
                world->order_capacity * sizeof(mote_instance *) +
                (world->rank_capacity + world->event_order_capacity) * sizeof(uint64_t) +
                world->event_capacity * sizeof(mote_raised_event) + world->solid_capacity * sizeof(mote_solid);
    for (size_t n = 0; n < world->order_count; n++) {
        const mote_instance *instance = world->order[n];
        if (instance) {
            sum.particles += mote_instance_count_particles(world, instance);
            sum.skipped_births += instance->losses.births;
            sum.dropped_spawns += instance->losses.spawns;
            sum.dropped_events += instance->losses.events;
        }
    }
    mote_write_sized(counters, size, &sum, sizeof sum);
}
