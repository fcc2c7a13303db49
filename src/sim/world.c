// Making worlds, and keeping their instances.
#include "sim/world.h"

#include "base/memory.h"
#include "sim/events.h"
#include "sim/placing.h"
#include "sim/sleep.h"
#include "sim/storage.h"

#include <string.h>

enum {
    // More tasks than threads evens out their loads.
    TASKS_PER_THREAD = 12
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
    world->quality = MOTE_FULL_QUALITY;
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
    void *arrays[] = {world->handles,     world->order,     world->ranks, world->events,
                      world->event_order, world->cue_names, world->solids};
    for (size_t n = 0; n < MOTE_COUNT_OF(arrays); n++) {
        mote_free(mote_allocator_of(world), arrays[n]);
    }
    mote_free(mote_allocator_of(world), world);
}

mote_instance *mote_world_find(const mote_world *world, mote_id id) {
    size_t number = (uint32_t)id;
    if (!world || number == 0 || number > world->handle_count) {
        return NULL;
    }
    const mote_handle *handle = &world->handles[number - 1];
    return handle->generation == id >> 32 ? handle->instance : NULL;
}

mote_instance *mote_world_adjust(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_find(world, id);
    if (instance) {
        world->revision++;
    }
    return instance;
}

mote_instance *mote_world_edit(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        mote_instance_disturb(world, instance);
    }
    return instance;
}

static bool make_room(mote_world *world) {
    const mote_allocator *allocator = mote_allocator_of(world);
    if (world->order_count == world->order_capacity && world->order_count > 2 * world->instance_count) {
        mote_world_close_gaps(world);
    }
    size_t handles = world->handle_count + (world->first_free_handle == 0), places = world->order_count + 1;
    return mote_reserve(allocator, &world->handles, &world->handle_capacity, handles, sizeof *world->handles) &&
           mote_reserve(allocator, &world->order, &world->order_capacity, places, sizeof(mote_instance *)) &&
           mote_reserve(allocator, &world->ranks, &world->rank_capacity, handles, sizeof *world->ranks);
}

mote_instance *mote_world_add(mote_world *world) {
    mote_instance *instance = make_room(world) ? mote_recycler_take(&world->recycler, sizeof *instance) : NULL;
    if (!instance) {
        return NULL;
    }
    if (world->first_free_handle == 0) {
        world->handles[world->handle_count++] = (mote_handle){.generation = 1};
        world->first_free_handle = (uint32_t)world->handle_count;
    }
    mote_handle *handle = &world->handles[world->first_free_handle - 1];
    *instance = (mote_instance){
        .id = (uint64_t)handle->generation << 32 | world->first_free_handle,
        .place = world->order_count,
        .now = -1,
        .clock = -1,
        .last_death = -1,
        .steady_from = -1,
        .last_seen = -MOTE_NEVER,
        .turn = {1, 0},
        .time_scale = 1,
        .tint = {1, 1, 1, 1},
        .scale = {1, 1},
        .local = MOTE_IDENTITY,
        .base = MOTE_IDENTITY,
        .world = MOTE_IDENTITY,
        .from_local = MOTE_IDENTITY,
        .from_world = MOTE_IDENTITY,
    };
    handle->instance = instance;
    world->first_free_handle = handle->next_free;
    world->order[world->order_count++] = instance;
    world->instance_count++;
    world->revision++;
    return instance;
}

void mote_add_losses(mote_counters *counters, const mote_instance *instance) {
    counters->skipped_births += instance->skipped_births;
    counters->dropped_spawns += instance->observers ? instance->observers->dropped_spawns : 0;
    counters->dropped_events += instance->observers ? instance->observers->dropped_events : 0;
}

void mote_world_remove(mote_world *world, mote_instance *instance) {
    mote_handle *handle = &world->handles[(uint32_t)instance->id - 1];
    handle->instance = NULL;
    // A handle that has used up its generations retires, so that no id ever comes back.
    if (++handle->generation != 0) {
        handle->next_free = world->first_free_handle;
        world->first_free_handle = (uint32_t)instance->id;
    }
    world->order[instance->place] = NULL;
    world->instance_count--;
    world->revision++;
    mote_add_losses(&world->counters, instance);
    mote_instance_detach(instance);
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

size_t mote_world_get_instances(const mote_world *world, mote_id *ids, size_t capacity) {
    for (size_t n = 0, count = 0; world && ids && n < world->order_count && count < capacity; n++) {
        if (world->order[n]) {
            ids[count++] = world->order[n]->id;
        }
    }
    return world ? world->instance_count : 0;
}

void mote_world_set_quality(mote_world *world, float quality) {
    if (!world || isnan(quality)) {
        return;
    }
    uint32_t previous = world->quality;
    world->quality = (uint32_t)(mote_clamp(quality, 0, 1) * MOTE_FULL_QUALITY + 0.5f);
    for (size_t n = 0; world->quality != previous && n < world->order_count; n++) {
        if (world->order[n]) {
            world->order[n]->diverged |= world->order[n]->started;
        }
    }
}

static void free_array(const mote_world *world, void *items_pointer, size_t *capacity) {
    void *items, *none = NULL;
    memcpy(&items, items_pointer, sizeof items);
    memcpy(items_pointer, &none, sizeof none);
    mote_free(mote_allocator_of(world), items);
    *capacity = 0;
}

void mote_world_trim(mote_world *world) {
    if (!world) {
        return;
    }
    world->revision++;
    mote_world_close_gaps(world);
    for (size_t n = 0; n < world->order_count; n++) {
        mote_instance *instance = world->order[n];
        for (int t = 0; t < instance->track_count; t++) {
            mote_storage_trim(world, &instance->tracks[t]);
        }
        if (instance->observers && !instance->has_events) {
            mote_buffer_release(&world->recycler, &instance->observers->triggers);
            mote_events_destroy(world, instance);
        }
    }
    if (world->event_count == 0) {
        free_array(world, &world->events, &world->event_capacity);
        free_array(world, &world->event_order, &world->event_order_capacity);
    }
    if (world->free_draw_list) {
        world->free_draw_list(world);
    }
    mote_recycler_empty(&world->recycler);
}

void mote_world_get_counters(const mote_world *world, mote_counters *counters, size_t size) {
    if (!world) {
        return;
    }
    mote_counters sum = world->counters;
    sum.instances = world->instance_count;
    sum.simd = world->kernels->simd;
    sum.bytes = sizeof *world + world->recycler.used_bytes + world->recycler.spare_bytes + world->draw_list_bytes +
                world->cue_name_capacity + world->handle_capacity * sizeof(mote_handle) +
                world->order_capacity * sizeof(mote_instance *) +
                (world->rank_capacity + world->event_order_capacity) * sizeof(uint64_t) +
                world->event_capacity * sizeof(mote_raised_event) + world->solid_capacity * sizeof(mote_solid);
    for (size_t n = 0; n < world->order_count; n++) {
        const mote_instance *instance = world->order[n];
        if (instance) {
            sum.particles += mote_instance_count_particles(world, instance);
            mote_add_losses(&sum, instance);
        }
    }
    mote_write_sized(counters, size, &sum, sizeof sum);
}
