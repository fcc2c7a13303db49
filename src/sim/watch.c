#include "sim/watch.h"

#include "sim/input.h"
#include "sim/world.h"

int mote_watch_next(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot, mote_time until,
                    mote_time *when) {
    const mote_instance *instance = pass->instance;
    const mote_pool *pool = &track->pool;
    const int early = type == MOTE_EVENT_DEATH, first_fresh = pool->tail - track->fresh;
    slot = type == MOTE_EVENT_BIRTH ? MOTE_MAX(slot, first_fresh) : slot;
    if (slot >= pool->tail || (type == MOTE_EVENT_COLLISION && !mote_pool_has(pool, MOTE_HIT)) ||
        (early && track->next_death - 1 > until)) {
        return pool->tail;
    }
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH);
    const mote_stamp *stamps = type == MOTE_EVENT_BIRTH ? births : mote_ints(pool, early ? MOTE_DEATH : MOTE_HIT);
    for (; slot < pool->tail; slot++) {
        // The host may have emitted fresh ones at the present time itself.
        if (slot < first_fresh) {
            slot = mote_loading_kernels(pass->world->kernels, pool)
                       ->find_stamp(stamps, slot, first_fresh, (mote_stamp)(instance->now + 1 + early),
                                    (mote_stamp)(until + early));
        }
        mote_stamp stamp = slot < pool->tail ? stamps[slot] - (mote_stamp)early : 0;
        if (slot < pool->tail && mote_time_of(instance, stamp) <= until &&
            mote_steps_between(births[slot], stamp) >= 0) {
            *when = MOTE_MAX(mote_time_of(instance, stamp), instance->tick);
            return slot;
        }
    }
    return pool->tail;
}

mote_particle_state mote_watch_inspect(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot,
                                       mote_time when) {
    // One step on, a death is complete and a bounce has happened.
    mote_kernel_input input;
    mote_input_at(&input, pass, track, when + (type != MOTE_EVENT_BIRTH));
    input.frames = &mote_track_frames_at(track, slot, &(int){slot + 1})->tables;
    mote_particle_state states[MOTE_NARROWEST_WIDTH];
    mote_scalar_kernels.inspect(&input, slot, slot + 1, states);
    return states[0];
}

int64_t mote_watch_most(const mote_pass *pass, const mote_track *track, mote_event_type type, int64_t births) {
    int64_t ticks = (pass->end - pass->instance->tick) / MOTE_STEPS_PER_TICK + 1;
    births = MOTE_MIN(births, ticks * track->emitter->capacity);
    if (type == MOTE_EVENT_BIRTH) {
        return births + track->fresh;
    }
    if (type == MOTE_EVENT_COLLISION) {
        return mote_pool_has(&track->pool, MOTE_HIT)
                   ? ticks * MOTE_MIN(track->occupied + births, MOTE_MAX(track->occupied, track->emitter->capacity))
                   : 0;
    }
    bool newborns_die = mote_pool_has(&track->pool, MOTE_HIT) ||
                        pass->instance->now + track->emitter->estimate.shortest_life <= pass->end + 1;
    return (track->next_death - 1 <= pass->end ? track->occupied : 0) + (newborns_die ? births : 0);
}
