// The public calls that start, stop and adjust instances.
#include "base/memory.h"
#include "sim/birth.h"
#include "sim/schedule.h"
#include "sim/world.h"

#include <string.h>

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
    if (!mote_instance_start(world, instance, effect)) {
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
    for (int t = 0; instance && t < instance->track_count; t++) {
        instance->stopped = true;
        mote_schedule_plan(instance, &instance->tracks[t]);
    }
}

void mote_restart(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (!instance) {
        return;
    }
    instance->stopped = false;
    instance->restarted = instance->now >= 0;
    instance->origin = instance->now + 1; // the present instant has already been played
    for (int t = 0; t < instance->track_count; t++) {
        mote_schedule_restart(instance, &instance->tracks[t]);
    }
}

void mote_clear(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    for (int t = 0; instance && t < instance->track_count; t++) {
        mote_track_clear(world, &instance->tracks[t]);
    }
}

void mote_remove(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (!instance) {
        return;
    }
    for (size_t n = 0; instance->has_had_children && world->moved && n < world->order_count; n++) {
        if (world->order[n] && world->order[n]->parent == id) {
            mote_instance_resolve(world, world->order[n]);
        }
    }
    mote_world_remove(world, instance);
}

// For work between updates, which must not wait for the next to notice a move.
static void catch_up_with_moves(mote_world *world, mote_instance *instance) {
    mote_instance_resolve(world, instance);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
}

static void play_in_place(mote_world *world, mote_instance *instance, double seconds) {
    mote_instance_resolve(world, instance);
    mote_instance_settle(instance);
    catch_up_with_moves(world, instance);
    mote_instance_advance((mote_pass){.world = world, .instance = instance, .quiet = true, .threaded = true}, seconds);
}

void mote_seek(mote_world *world, mote_id id, double time) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && instance->effect && isfinite(time)) {
        mote_instance_rewind(world, instance);
        play_in_place(world, instance, MOTE_MAX(time, 0));
    }
}

void mote_prewarm(mote_world *world, mote_id id, double seconds) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && instance->effect && isfinite(seconds) && seconds > 0) {
        play_in_place(world, instance, seconds);
    }
}

void mote_set_seed(mote_world *world, mote_id id, uint64_t seed) {
    mote_instance *instance = mote_world_edit(world, id);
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
    mote_instance *instance = mote_world_edit(world, id);
    if (instance) {
        instance->paused = paused;
    }
}

void mote_set_time_scale(mote_world *world, mote_id id, double scale) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(scale) && scale >= 0) {
        instance->time_scale = scale;
    }
}

void mote_set_visible(mote_world *world, mote_id id, bool visible) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance) {
        instance->hidden = !visible;
    }
}

void mote_set_tint(mote_world *world, mote_id id, mote_color tint) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance) {
        instance->tint = (mote_color){mote_clamp(tint.r, 0, 1), mote_clamp(tint.g, 0, 1), mote_clamp(tint.b, 0, 1),
                                      mote_clamp(tint.a, 0, 1)};
    }
}

void mote_set_layer(mote_world *world, mote_id id, int layer) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && instance->layer != layer) {
        instance->layer = layer;
        world->structure++;
    }
}

void mote_set_priority(mote_world *world, mote_id id, int priority) {
    mote_instance *instance = mote_world_edit(world, id);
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

static int emit_from(const mote_pass *pass, mote_track *track, int count, const mote_emit_options *options) {
    const mote_world *world = pass->world;
    mote_heritage heritage = MOTE_NO_HERITAGE;
    heritage.has_position = options->has_position;
    heritage.position = mote_flip(world, (mote_vec){options->x, options->y});
    if (options->has_velocity) {
        heritage.replaces_velocity = true;
        heritage.velocity = mote_flip(world, (mote_vec){options->velocity_x, options->velocity_y});
    }
    if (options->frame) {
        const mote_frame_set *frame_set = track->emitter->frame_set;
        heritage.choice = mote_frame_set_find(frame_set, mote_atlas_find_frame(frame_set->atlas, options->frame));
        if (heritage.choice < 0) {
            return 0;
        }
    }
    if (options->has_color) {
        heritage.tint = options->color;
        track->extra_columns |= 1u << MOTE_TINT;
        if (!mote_pool_has(&track->pool, MOTE_TINT) &&
            !mote_track_fit(pass->world, pass->instance, track, track->emitter)) {
            return 0;
        }
    }
    int first = track->pool.tail, born = mote_birth_reserve(track, pass->instance->now, count, 0);
    mote_birth_complete(pass, track, first, &heritage);
    pass->instance->losses.births += (uint64_t)(count - born);
    return born;
}

int mote_emit(mote_world *world, mote_id id, const char *emitter, int count, const mote_emit_options *options) {
    mote_instance *instance = mote_world_edit(world, id);
    mote_emit_options chosen;
    if (!instance || !instance->effect || count <= 0 || !mote_read_sized(&chosen, sizeof chosen, options) ||
        !isfinite(chosen.x + chosen.y + chosen.velocity_x + chosen.velocity_y)) {
        return 0;
    }
    catch_up_with_moves(world, instance);
    if (instance->now < 0) {
        mote_instance_advance((mote_pass){.world = world, .instance = instance}, 0);
    }
    // They are born at the end of the path: where the host last put the instance.
    const mote_pass pass = {.world = world, .instance = instance, .start = instance->now - 1, .end = instance->now};
    int born = 0;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        bool named = emitter ? strcmp(track->emitter->name, emitter) == 0 : !track->is_spawned;
        born += named && track->emitter->enabled ? emit_from(&pass, track, count, &chosen) : 0;
    }
    return born;
}
