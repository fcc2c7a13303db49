#include "sim/instance.h"

#include "effect/emitter.h"
#include "effect/traits.h"
#include "sim/drive.h"
#include "sim/events.h"
#include "sim/schedule.h"
#include "sim/sleep.h"
#include "sim/spawn.h"
#include "sim/sprite.h"
#include "sim/world.h"

mote_salt mote_salt_for(uint64_t seed, int emitter) {
    uint64_t hash = mote_hash64(seed, (uint64_t)emitter);
    return (mote_salt){(uint32_t)hash, (uint32_t)(hash >> 32)};
}

bool mote_instance_create_tracks(mote_world *world, mote_instance *instance, mote_effect *effect) {
    instance->effect = mote_effect_retain(effect);
    const mote_effect *flat = mote_effect_flattened(effect);
    instance->tracks = mote_recycler_take(&world->recycler, (size_t)flat->emitter_count * sizeof(mote_track));
    if (!instance->tracks) {
        return false;
    }
    instance->track_count = flat->emitter_count;
    for (int t = 0; t < instance->track_count; t++) {
        instance->tracks[t] = mote_track_make(mote_emitter_retain(flat->emitters[t]), mote_salt_for(instance->seed, t));
    }
    if (!mote_instance_take_parameters(world, instance, flat) || !mote_instance_refresh(world, instance)) {
        return false;
    }
    // A nested effect's own turn is there from the start.
    for (int t = 0; flat != effect && t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
    return true;
}

bool mote_instance_observe(mote_world *world, mote_instance *instance, const mote_emitter *emitter) {
    bool needed =
        !instance->observers && (mote_raises_events(emitter) || emitter->cues.count > 0 || emitter->spawns.count > 0);
    if (needed && (instance->observers = mote_recycler_take(&world->recycler, sizeof *instance->observers)) != NULL) {
        *instance->observers = (mote_observers){0};
    }
    return !needed || instance->observers;
}

mote_host_inputs *mote_instance_inputs(mote_world *world, mote_instance *instance) {
    if (!instance->inputs &&
        (instance->inputs = mote_recycler_take(&world->recycler, sizeof *instance->inputs)) != NULL) {
        *instance->inputs = (mote_host_inputs){0};
    }
    return instance->inputs;
}

static void destroy_observers(mote_world *world, mote_instance *instance) {
    mote_events_destroy(world, instance);
    mote_buffer_release(&world->recycler, &instance->observers->links);
    mote_buffer_release(&world->recycler, &instance->observers->triggers);
    mote_recycler_give(&world->recycler, instance->observers, sizeof *instance->observers);
}

bool mote_instance_refresh(mote_world *world, mote_instance *instance) {
    bool ok = true;
    for (int t = 0; ok && t < instance->track_count; t++) {
        ok = mote_instance_observe(world, instance, instance->tracks[t].emitter);
    }
    ok = ok && (!instance->observers || mote_spawn_link_tracks(world, instance));
    instance->watched = instance->observers && instance->observers->links.count > 0;
    instance->follows_path = false;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        ok &= mote_track_fit(world, instance, track, track->emitter);
        instance->watched |= instance->observers && mote_raises_events(track->emitter);
        instance->follows_path |= mote_emits_by_distance(track->emitter);
    }
    instance->can_sleep = mote_emitters_can_sleep(instance);
    instance->has_reach = false;
    mote_instance_recount(instance);
    return ok;
}

void mote_instance_recount(mote_instance *instance) {
    instance->next_work = instance->next_birth = 0;
    instance->next_cue = instance->observers ? 0 : MOTE_NEVER;
    instance->particles = 0;
    for (int t = 0; t < instance->track_count; t++) {
        instance->particles += instance->tracks[t].alive;
    }
}

void mote_instance_destroy(mote_world *world, mote_instance *instance) {
    if (instance->observers) {
        destroy_observers(world, instance);
    }
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_destroy(world, &instance->tracks[t]);
    }
    mote_recycler_give(&world->recycler, instance->tracks, (size_t)instance->track_count * sizeof(mote_track));
    if (instance->inputs) {
        mote_buffer_release(&world->recycler, &instance->inputs->parameters);
        mote_buffer_release(&world->recycler, &instance->inputs->beam_points);
        mote_recycler_give(&world->recycler, instance->inputs, sizeof *instance->inputs);
    }
    mote_sprite_destroy(world, instance->sprite);
    mote_effect_release(instance->effect);
}

void mote_instance_rewind(mote_world *world, mote_instance *instance) {
    instance->now = instance->clock = instance->last_death = instance->steady_from = -1;
    instance->tick = instance->units = instance->lead = instance->next_skip = 0;
    instance->remainder = 0;
    instance->diverged = false;
    instance->started = instance->stopped = instance->restarted = instance->asleep = instance->has_noise_origin = false;
    instance->noise_origin[0] = instance->noise_origin[1] = 0;
    for (int t = 0; t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t],
                   rewound = mote_track_make(track->emitter, mote_salt_for(instance->seed, t));
        mote_track_clear(track);
        mote_track_drop_old_frames(world, track);
        rewound.pool = track->pool;
        rewound.overrides = track->overrides;
        mote_buffer_release(&world->recycler, &track->copies);
        *track = rewound;
    }
    // Its links are as they were, and its pools empty, so this needs no memory.
    mote_instance_refresh(world, instance);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
}

bool mote_instance_is_finished(const mote_instance *instance) {
    if (instance->particles > 0 || instance->asleep || instance->is_sprite ||
        (!instance->started && !instance->stopped)) {
        return false;
    }
    for (int t = 0; instance->started && t < instance->track_count; t++) {
        if (!mote_schedule_is_over(instance, &instance->tracks[t])) {
            return false;
        }
    }
    return true;
}
