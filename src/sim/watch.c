#include "sim/watch.h"

#include "sim/birth.h"

int mote_watch_next(const mote_instance *instance, const mote_track *track, mote_event_type type, int slot,
                    mote_time until, mote_time *when) {
    const mote_pool *pool = &track->pool;
    if (pool->tail == 0 || (type == MOTE_EVENT_COLLISION && !mote_pool_has(pool, MOTE_HIT))) {
        return pool->tail;
    }
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH);
    const mote_stamp *stamps =
        type == MOTE_EVENT_BIRTH ? births : mote_ints(pool, type == MOTE_EVENT_DEATH ? MOTE_DEATH : MOTE_HIT);
    // The host may have emitted fresh ones at the present time itself.
    int first_fresh = pool->tail - track->fresh;
    for (slot = type == MOTE_EVENT_BIRTH ? MOTE_MAX(slot, first_fresh) : slot; slot < pool->tail; slot++) {
        mote_stamp stamp = stamps[slot] - (type == MOTE_EVENT_DEATH);
        mote_time time = mote_time_of(instance, stamp);
        if (time <= until && (time > instance->now || slot >= first_fresh) &&
            mote_steps_between(births[slot], stamp) >= 0) {
            *when = MOTE_MAX(time, instance->tick);
            break;
        }
    }
    return slot;
}

mote_sighting mote_watch_sight(const mote_pass *pass, const mote_track *track, mote_event_type type, int slot,
                               mote_time when) {
    // One step on, a death is complete and a bounce has happened.
    mote_scene scene;
    mote_scene_at(&scene, pass, track, when + (type != MOTE_EVENT_BIRTH));
    scene.frame_set = mote_track_frame_set_at(track, slot, &(int){slot + 1});
    mote_chunk chunk;
    mote_scalar_kernels.inspect(&scene, slot, 1, &chunk);
    const mote_sprite_frame *cel = &scene.frame_set->frames[chunk.cel[0]];
    return (mote_sighting){{chunk.x[0], chunk.y[0]},
                           {chunk.vx[0], chunk.vy[0]},
                           {chunk.color[0][0], chunk.color[1][0], chunk.color[2][0], chunk.color[3][0]},
                           chunk.size[0] * cel->extent,
                           scene.frame_set,
                           cel->frame};
}
