// The world's particle budget. It is applied after the instances have run, so that it cannot depend on threads.
#include "base/sort.h"
#include "sim/sleep.h"
#include "sim/storage.h"

void mote_world_set_budget(mote_world *world, size_t particles) {
    if (world) {
        world->budget = particles;
    }
}

// Ends up to `wanted` of the newest particles, without events, and returns how many.
static size_t drop_newest(const mote_world *world, mote_instance *instance, size_t wanted) {
    size_t dropped = 0;
    mote_stamp now = (mote_stamp)instance->now;
    for (int t = instance->track_count - 1; t >= 0; t--) {
        mote_track *track = &instance->tracks[t];
        const mote_pool *pool = &track->pool;
        for (int slot = pool->tail - 1; slot >= pool->head && dropped < wanted; slot--) {
            if (mote_is_alive(pool, slot, now)) {
                mote_ints(pool, MOTE_DEATH)[slot] = now;
                if (mote_pool_has(pool, MOTE_HIT)) {
                    mote_ints(pool, MOTE_HIT)[slot] = now;
                }
                track->next_death = MOTE_MIN(track->next_death, instance->now);
                track->shortest_life = 0;
                track->alive--;
                dropped++;
            }
        }
        track->fresh = 0;
        // Those that die on a tick give up their slots on it.
        if (instance->now == instance->tick && track->alive != track->occupied) {
            track->occupied = track->alive;
            mote_storage_sweep(world->kernels, track, now);
            instance->has_spare_pools |= track->alive == 0;
        }
    }
    instance->diverged |= dropped > 0;
    mote_instance_recount(instance);
    return dropped;
}

static bool may_pass_budget(const mote_world *world) {
    size_t total = 0;
    for (size_t n = 0; n < world->order_count; n++) {
        total += mote_instance_most_particles(world->order[n]);
    }
    return total > world->budget;
}

void mote_world_keep_budget(mote_world *world) {
    if (world->budget == 0 || !may_pass_budget(world)) {
        return;
    }
    size_t total = 0, count = world->order_count;
    for (size_t n = 0; n < count; n++) {
        mote_instance_wake(world, world->order[n]);
        total += (size_t)world->order[n]->particles;
        world->ranks[count - 1 - n] = mote_sort_key(world->order[n]->priority, count - 1 - n);
    }
    if (total <= world->budget) {
        return;
    }
    mote_sort_keys(world->ranks, count);
    world->counters.dropped_for_budget += total - world->budget;
    for (size_t n = 0; n < count && total > world->budget; n++) {
        total -= drop_newest(world, world->order[count - 1 - (uint32_t)world->ranks[n]], total - world->budget);
    }
}
