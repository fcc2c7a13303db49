#include "sim/replay.h"

#include "sim/advance.h"
#include "sim/world.h"

bool mote_instance_suits_replay(const mote_instance *instance) {
    int64_t particles = 0;
    for (const mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        const mote_emitter *emitter = track->emitter;
        if (track->overrides || mote_pool_has(&track->pool, MOTE_POSE_A) || emitter->collides_with_world ||
            emitter->prewarm > 0 || (emitter->estimate.endless && !track->is_spawned)) {
            return false;
        }
        particles += track->is_spawned ? emitter->capacity : MOTE_MIN(emitter->estimate.peak, emitter->capacity);
    }
    return particles <= MOTE_MOST_REPLAYED_PARTICLES && !instance->moving && !instance->was_moving &&
           !instance->stopped && !instance->restarted && !instance->asleep && !instance->can_sleep &&
           !instance->has_target && !instance->has_velocity && !instance->has_noise_origin;
}

mote_status mote_instance_replay(mote_world *world, mote_instance *instance, uint32_t quality) {
    if (instance->clock > MOTE_LONGEST_REPLAY || instance->lead != 0 || !mote_instance_suits_replay(instance)) {
        return MOTE_ERROR_INVALID;
    }
    const double remainder = instance->remainder;
    const mote_time last_death = instance->last_death;
    const uint32_t present_quality = world->quality;
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
    world->quality = quality;
    instance->now = -1;
    instance->tick = 0;
    instance->remainder = 0;
    mote_instance_add_time(world, instance, 0);
    mote_pass pass = mote_pass_of(world, instance);
    pass.quiet = true;
    mote_instance_skip_unseen(&pass);
    mote_instance_run(&pass);
    world->quality = present_quality;
    instance->remainder = remainder;
    instance->last_death = last_death;
    for (int t = 0; t < instance->track_count; t++) {
        instance->tracks[t].schedule.discard_until = -1;
    }

    // These were counted the first time.
    instance->skipped_births = 0;
    if (instance->observers) {
        instance->observers->dropped_spawns = 0;
    }
    mote_instance_recount(instance);
    return instance->diverged ? MOTE_ERROR_MEMORY : MOTE_OK;
}
