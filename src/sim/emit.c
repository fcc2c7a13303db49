// Particles that the host emits itself.
#include "base/memory.h"
#include "effect/nesting.h"
#include "sim/advance.h"
#include "sim/birth.h"
#include "sim/sleep.h"

#include <string.h>

static int emit_from(const mote_pass *pass, mote_track *track, int count, const mote_emit_options *options) {
    const mote_world *world = pass->world;
    mote_inheritance inheritance = MOTE_NO_INHERITANCE;
    inheritance.has_position = options->has_position;
    inheritance.position = mote_flip(world, (mote_vec){options->x, options->y});
    if (options->has_velocity) {
        inheritance.velocity = mote_flip(world, (mote_vec){options->velocity_x, options->velocity_y});
    }
    if (options->frame) {
        const mote_frame_set *frames = track->emitter->frame_set;
        inheritance.choice = mote_frame_set_find(frames, mote_atlas_find_frame(frames->atlas, options->frame));
        if (inheritance.choice < 0) {
            return 0;
        }
    }
    if (options->has_color) {
        inheritance.tint = options->color;
        track->extra_columns |= 1u << MOTE_TINT;
        if (!mote_pool_has(&track->pool, MOTE_TINT) &&
            !mote_track_fit(pass->world, pass->instance, track, track->emitter)) {
            return 0;
        }
    }
    int born = mote_birth_add(pass, track, pass->instance->now, count, 0);
    if (born > 0) {
        mote_birth_inherit(pass, track, born, &inheritance);
        mote_birth_flush(pass, track, options->has_velocity ? MOTE_BIRTHS_SET_VELOCITY : MOTE_BIRTHS_ADD_VELOCITY);
    }
    pass->instance->skipped_births += (uint64_t)(count - born);
    return born;
}

int mote_emit(mote_world *world, mote_id id, const char *emitter, int count, const mote_emit_options *options) {
    mote_instance *instance = mote_world_edit(world, id);
    mote_emit_options chosen;
    if (!instance || !instance->effect || count <= 0 || !mote_read_sized(&chosen, sizeof chosen, options) ||
        !isfinite(chosen.x + chosen.y + chosen.velocity_x + chosen.velocity_y)) {
        return 0;
    }
    if (!instance->started) {
        mote_instance_add_time(world, instance, 0);
        const mote_pass first = mote_pass_of(world, instance);
        mote_instance_run(&first);
    }
    // They are born at the end of the path: where the host last put the instance.
    const mote_pass pass = {.world = world, .instance = instance, .start = instance->now - 1, .end = instance->now};
    int born = 0;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        bool named = mote_host_names(emitter, track->emitter) &&
                     (!track->is_spawned || (emitter && strcmp(track->emitter->name, emitter) == 0));
        born += named && track->emitter->enabled ? emit_from(&pass, track, count, &chosen) : 0;
    }
    mote_instance_count_alive(world, instance);
    mote_instance_disturb(world, instance);
    return born;
}
