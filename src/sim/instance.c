#include "sim/instance.h"

#include "effect/emitter.h"
#include "sim/events.h"
#include "sim/schedule.h"
#include "sim/spawn.h"
#include "sim/sprite.h"
#include "sim/world.h"

mote_salt mote_salt_for(uint64_t seed, int emitter) {
    uint64_t hash = mote_hash64(seed, (uint64_t)emitter);
    return (mote_salt){(uint32_t)hash, (uint32_t)(hash >> 32)};
}

bool mote_instance_start(mote_world *world, mote_instance *instance, mote_effect *effect) {
    instance->effect = mote_effect_retain(effect);
    instance->tracks = mote_recycler_take(&world->recycler, (size_t)effect->emitter_count * sizeof(mote_track));
    if (!instance->tracks) {
        return false;
    }
    instance->track_count = effect->emitter_count;
    for (int t = 0; t < instance->track_count; t++) {
        instance->tracks[t] = (mote_track){.emitter = mote_emitter_retain(effect->emitters[t]),
                                           .salt = mote_salt_for(instance->seed, t),
                                           .pose = MOTE_IDENTITY};
    }
    return mote_instance_refresh(world, instance);
}

bool mote_instance_refresh(mote_world *world, mote_instance *instance) {
    bool ok = mote_spawn_link(world, instance);
    int64_t slots = 0;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        ok &= mote_track_fit(world, instance, track, track->emitter);
        slots += track->pool.layout.capacity;
    }
    ok &= mote_events_fit(world, instance);
    instance->watched = instance->depth > 0 || instance->event_capacity > 0;
    instance->large = slots >= (int64_t)4 * MOTE_SLICE;
    return ok;
}

void mote_instance_destroy(mote_world *world, mote_instance *instance) {
    mote_events_destroy(world, instance);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_destroy(world, &instance->tracks[t]);
    }
    mote_recycler_give(&world->recycler, instance->tracks, (size_t)instance->track_count * sizeof(mote_track));
    mote_sprite_destroy(world, instance->sprite);
    mote_effect_release(instance->effect);
}

void mote_instance_rewind(mote_world *world, mote_instance *instance) {
    instance->now = -1;
    instance->tick = instance->units = instance->lead = 0;
    instance->remainder = 0;
    instance->stopped = instance->restarted = false;
    for (int t = 0; t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t];
        mote_track_clear(world, track);
        track->born = track->tosses = 0;
        track->extra_columns = 0;
        track->tosses_this_tick = 0;
        track->salt = mote_salt_for(instance->seed, t);
    }
    // Lets motion that was stepped for the sake of live particles go back to parabolas. Failing, it stays as it is.
    mote_instance_refresh(world, instance);
    world->moved = true;
}

bool mote_instance_is_finished(const mote_instance *instance) {
    if (instance->sprite || (instance->now < 0 && !instance->stopped)) {
        return false;
    }
    for (const mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (instance->now >= 0 && !mote_schedule_is_over(instance, track)) {
            return false;
        }
        for (int slot = track->pool.tail - 1; slot >= track->pool.head; slot--) {
            if (mote_is_alive(&track->pool, slot, (mote_stamp)instance->now)) {
                return false;
            }
        }
    }
    return true;
}

size_t mote_instance_count_particles(const mote_world *world, const mote_instance *instance) {
    size_t total = 0;
    for (const mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        const mote_pool *pool = &track->pool;
        if (pool->tail > 0) {
            total += (size_t)world->kernels->count_alive(pool, pool->head, pool->tail - pool->head,
                                                         (mote_stamp)instance->now);
        }
    }
    return total;
}
