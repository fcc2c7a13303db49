#include "sim/sleep.h"

#include "effect/traits.h"
#include "sim/advance.h"
#include "sim/schedule.h"

bool mote_emitters_can_sleep(const mote_instance *instance) {
    bool endless = false;
    for (const mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        const mote_emitter *emitter = track->emitter;
        if (!mote_track_can_skip(track) || !emitter->estimate.bounded || mote_raises_events(emitter) ||
            emitter->cues.count > 0 || mote_rate_varies(emitter) || mote_is_driven(emitter, MOTE_PROP_LIFE)) {
            return false;
        }
        endless |= emitter->enabled && emitter->estimate.endless;
    }
    return endless;
}

static mote_pass waking_pass(const mote_world *world, mote_instance *instance) {
    // Waking is not a change: it only works out what the world already is.
    mote_pass pass = mote_pass_of((mote_world *)world, instance);
    pass.quiet = pass.waking = true;
    return pass;
}

// Keeps the work of waking within one life, however long the sleep.
static void skip_ahead(const mote_pass *pass) {
    mote_instance *instance = pass->instance;
    mote_instance_skip_unseen(pass);
    if (instance->particles > 0 && instance->last_death < instance->clock - MOTE_STEPS_PER_TICK) {
        for (int t = 0; t < instance->track_count; t++) {
            mote_track_clear(&instance->tracks[t]);
        }
        mote_instance_recount(instance);
    }
    instance->has_spare_pools |= instance->particles == 0;
}

bool mote_instance_sleep(mote_world *world, mote_instance *instance) {
    if (!instance->asleep) {
        instance->asleep = instance->can_sleep && world->updates - instance->last_seen > MOTE_UPDATES_BEFORE_SLEEP &&
                           !instance->stopped && !instance->was_moving && mote_instance_is_steady(instance);
    }
    if (instance->asleep && instance->clock >= instance->next_skip) {
        mote_pass pass = waking_pass(world, instance);
        skip_ahead(&pass);
        // About once a second, and not all in the same update.
        instance->next_skip =
            instance->clock + (mote_time)(MOTE_TICKS_PER_SECOND / 2 + instance->id % 64) * MOTE_STEPS_PER_TICK;
    }
    return instance->asleep;
}

void mote_instance_wake(const mote_world *world, mote_instance *instance) {
    instance->last_seen = world->updates;
    if (instance->asleep) {
        mote_pass pass = waking_pass(world, instance);
        skip_ahead(&pass);
        instance->asleep = instance->has_spare_pools = false;
        mote_instance_run(&pass);
    }
}

void mote_instance_disturb(mote_world *world, mote_instance *instance) {
    if (instance->started) {
        mote_instance_wake(world, instance);
        instance->steady_from = instance->last_death + MOTE_STEPS_PER_TICK;
        instance->diverged = true;
    }
}

static bool hits_shorten_lives(const mote_emitter *emitter) {
    bool shorten = emitter->colliders.count > 0 &&
                   (emitter->life_loss > 0 || mote_is_driven(emitter, MOTE_PROP_COLLISION_LIFE_LOSS));
    for (int n = 0; n < emitter->colliders.count; n++) {
        shorten |= ((const mote_obstacle *)emitter->colliders.items)[n].kill;
    }
    return shorten;
}

size_t mote_instance_count_particles(const mote_world *world, const mote_instance *instance) {
    for (int t = 0; instance->asleep && t < instance->track_count; t++) {
        if (hits_shorten_lives(instance->tracks[t].emitter)) {
            mote_instance_wake(world, (mote_instance *)instance);
        }
    }
    size_t count = instance->asleep ? 0 : (size_t)instance->particles;
    for (int t = 0; instance->asleep && t < instance->track_count; t++) {
        mote_track copy = instance->tracks[t];
        if (instance->last_death > instance->clock && !mote_track_is_empty(&copy)) {
            count += (size_t)mote_loading_kernels(world->kernels, &copy.pool)
                         ->count_alive(&copy.pool, copy.pool.head, copy.pool.tail, (mote_stamp)instance->clock);
        }
        // With a tally, and room for every birth, the pass changes nothing but the copy.
        mote_pass pass = waking_pass(world, (mote_instance *)instance);
        pass.tally = &count;
        copy.occupied = 0;
        mote_schedule_discard(&pass, &copy, instance->clock - copy.emitter->estimate.longest_life);
        mote_schedule_run(&pass, &copy, instance->clock);
    }
    return count;
}

size_t mote_instance_most_particles(const mote_instance *instance) {
    size_t count = instance->asleep ? 0 : (size_t)instance->particles;
    for (int t = 0; instance->asleep && t < instance->track_count; t++) {
        count += (size_t)instance->tracks[t].emitter->estimate.peak;
    }
    return count;
}

mote_bounds mote_track_reach(const mote_instance *instance, const mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    const mote_transform *world = &instance->world;
    // Standing gravity upright in a squashed frame can make it longer.
    bool squashed = fabsf(world->a) != fabsf(world->d) || fabsf(world->b) != fabsf(world->c) ||
                    world->a * world->c != -world->b * world->d;
    // A wrap box, and the width of a beam or a trail, go by the mean of the two scales.
    bool needs_even_scale = emitter->gravity_upright || emitter->form.type >= MOTE_FORM_TYPE_BEAM ||
                            (emitter->program.features & MOTE_HAS_WRAP);
    if (!emitter->estimate.bounded || track->is_spawned || (needs_even_scale && squashed)) {
        return (mote_bounds){-INFINITY, -INFINITY, INFINITY, INFINITY};
    }
    float error = emitter->snap + 1e-5f * (fabsf(world->x) + fabsf(world->y));
    return mote_bounds_grow(mote_transform_bounds(world, emitter->estimate.reach), error, error);
}

mote_bounds mote_instance_reach(mote_instance *instance) {
    if (!instance->has_reach) {
        instance->reach = MOTE_NO_BOUNDS;
        for (int t = 0; t < instance->track_count; t++) {
            instance->reach = mote_bounds_join(instance->reach, mote_track_reach(instance, &instance->tracks[t]));
        }
        instance->has_reach = true;
    }
    return instance->reach;
}
