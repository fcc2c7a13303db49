// The public calls that start, stop and adjust instances.
#include "base/memory.h"
#include "sim/advance.h"
#include "sim/copies.h"
#include "sim/placing.h"
#include "sim/schedule.h"
#include "sim/sleep.h"

mote_id mote_play_with(mote_world *world, mote_effect *effect, const mote_play_options *options) {
    mote_play_options chosen;
    if (!world || !effect || !mote_read_sized(&chosen, sizeof chosen, options)) {
        return 0;
    }
    mote_instance *instance = mote_world_add(world);
    if (!instance) {
        return 0;
    }
    instance->seed = chosen.has_seed ? chosen.seed : mote_hash64(world->options.seed, world->plays);
    instance->keep = chosen.keep;
    instance->user = chosen.user;
    if (!mote_instance_create_tracks(world, instance, effect)) {
        mote_world_remove(world, instance);
        return 0;
    }
    world->plays++;
    mote_teleport(world, instance->id, chosen.x, chosen.y);
    if (chosen.parent != 0) {
        mote_set_parent(world, instance->id, chosen.parent);
    }
    return instance->id;
}

mote_id mote_play(mote_world *world, mote_effect *effect, float x, float y) {
    return mote_play_with(world, effect, &(mote_play_options){.size = sizeof(mote_play_options), .x = x, .y = y});
}

void mote_stop(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (!instance || !instance->effect) {
        return;
    }
    instance->stopped = true;
    for (int t = 0; t < instance->track_count; t++) {
        mote_copies_stop(&instance->tracks[t]);
        mote_schedule_plan(instance, &instance->tracks[t]);
    }
    mote_instance_recount(instance);
}

void mote_restart(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (!instance) {
        return;
    }
    instance->stopped = false;
    instance->restarted = instance->started;
    instance->origin = instance->now + 1; // the present instant has already been played
    mote_instance_settle(instance);
    for (int t = 0; t < instance->track_count; t++) {
        instance->tracks[t].strip++;
        mote_schedule_restart(instance, &instance->tracks[t]);
    }
    mote_instance_recount(instance);
}

void mote_clear(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (!instance) {
        return;
    }
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_clear(&instance->tracks[t]);
        instance->tracks[t].copies.count = 0;
        mote_track_drop_old_frames(world, &instance->tracks[t]);
    }
    mote_instance_recount(instance);
}

void mote_remove(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_find(world, id);
    if (instance) {
        mote_world_remove(world, instance);
    }
}

static void play_in_place(mote_world *world, mote_instance *instance, double seconds) {
    mote_instance_settle(instance);
    mote_instance_add_time(world, instance, seconds);
    mote_pass pass = mote_pass_of(world, instance);
    pass.quiet = true;
    // Until the particles from before the last change are gone, they may be taking the room of births.
    if (instance->now < instance->steady_from) {
        pass.end = MOTE_MIN(instance->steady_from, instance->clock);
        mote_instance_run(&pass);
        pass.end = instance->clock;
    }
    mote_instance_skip_unseen(&pass);
    mote_instance_run(&pass);
    instance->last_seen = world->updates;
    instance->diverged = true;
}

void mote_seek(mote_world *world, mote_id id, double time) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && instance->effect && isfinite(time)) {
        mote_instance_settle(instance);
        mote_instance_rewind(world, instance);
        play_in_place(world, instance, MOTE_MAX(time, 0));
    }
}

void mote_prewarm(mote_world *world, mote_id id, double seconds) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && instance->effect && isfinite(seconds) && seconds > 0) {
        mote_instance_wake(world, instance);
        play_in_place(world, instance, seconds);
    }
}

void mote_set_seed(mote_world *world, mote_id id, uint64_t seed) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && instance->effect) {
        instance->seed = seed;
        mote_instance_rewind(world, instance);
    }
}

bool mote_is_finished(const mote_world *world, mote_id id) {
    const mote_instance *instance = mote_world_find(world, id);
    return !instance || mote_instance_is_finished(instance);
}

void mote_set_paused(mote_world *world, mote_id id, bool paused) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        instance->paused = paused;
    }
}

void mote_set_paused_with_children(mote_world *world, mote_id id, bool paused) {
    mote_instance *root = mote_world_adjust(world, id);
    for (mote_instance *instance = root; instance; instance = mote_next_in_family(root, instance)) {
        instance->paused = paused;
    }
}

void mote_set_time_scale(mote_world *world, mote_id id, double scale) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && isfinite(scale) && scale >= 0) {
        instance->time_scale = scale;
    }
}

void mote_set_visible(mote_world *world, mote_id id, bool visible) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        instance->hidden = !visible;
    }
}

void mote_set_tint(mote_world *world, mote_id id, mote_color tint) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        instance->tint = (mote_color){mote_clamp(tint.r, 0, 1), mote_clamp(tint.g, 0, 1), mote_clamp(tint.b, 0, 1),
                                      mote_clamp(tint.a, 0, 1)};
    }
}

void mote_set_layer(mote_world *world, mote_id id, int layer) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        instance->layer = layer;
    }
}

void mote_set_sort_key(mote_world *world, mote_id id, float key) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && isfinite(key)) {
        instance->sort_key = key + 0.0f; // not -0, which would sort apart from 0
    }
}

void mote_set_priority(mote_world *world, mote_id id, int priority) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance) {
        instance->priority = priority;
    }
}

void mote_set_user(mote_world *world, mote_id id, void *user) {
    mote_instance *instance = mote_world_find(world, id);
    if (instance) {
        instance->user = user;
    }
}

void mote_set_target(mote_world *world, mote_id id, float x, float y) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(x) && isfinite(y)) {
        instance->has_target = true;
        instance->target = mote_flip(world, (mote_vec){x, y});
    }
}

void mote_clear_target(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance) {
        instance->has_target = false;
    }
}

bool mote_set_beam_points(mote_world *world, mote_id id, const float *points, int count) {
    mote_instance *instance = mote_world_edit(world, id);
    bool valid = instance && instance->effect && count >= 0 && count <= MOTE_MAX_BEAM_POINTS && (points || count == 0);
    for (int n = 0; valid && n < 2 * count; n++) {
        valid = isfinite(points[n]);
    }
    if (!valid || (count == 0 && !instance->inputs)) {
        return valid;
    }
    mote_host_inputs *inputs = mote_instance_inputs(world, instance);
    if (!inputs ||
        (count > 0 && !mote_buffer_reserve(&world->recycler, &inputs->beam_points, (size_t)count * sizeof(mote_vec)))) {
        return false;
    }
    inputs->beam_points.count = (uint32_t)count;
    for (int n = 0; n < count; n++, points += 2) {
        ((mote_vec *)inputs->beam_points.items)[n] = mote_flip(world, (mote_vec){points[0], points[1]});
    }
    return true;
}
