// Reading instances and particles back.
#include "base/memory.h"
#include "sim/input.h"
#include "sim/sleep.h"

enum {
    BATCH = 4 * MOTE_WIDEST_VECTOR
};

bool mote_get_info(const mote_world *world, mote_id id, mote_instance_info *info, size_t size) {
    const mote_instance *instance = mote_world_find(world, id);
    if (!instance) {
        return false;
    }
    mote_instance_info whole = {
        .time = (double)instance->units / ((double)MOTE_STEPS_PER_SECOND * MOTE_UNITS_PER_STEP),
        .seed = instance->seed,
        .particles = mote_instance_count_particles(world, instance),
        .parent = instance->parent ? instance->parent->id : 0,
        .user = instance->user,
        .transform = mote_flip_transform(world, instance->world),
    };
    mote_write_sized(info, size, &whole, sizeof whole);
    return true;
}

// Adding 0 turns -0 into 0.
static mote_particle particle_of(const mote_world *world, const mote_track *track, const mote_frame_set *frames,
                                 const mote_particle_state *state, int slot, mote_stamp now) {
    const mote_sprite_frame *frame = &frames->frames[state->frame];
    mote_stamp birth = mote_ints(&track->pool, MOTE_BIRTH)[slot], death = mote_ints(&track->pool, MOTE_DEATH)[slot];
    const mote_nesting *nesting = &track->emitter->nesting;
    const mote_vec across = {nesting->placement.a, nesting->placement.b};
    return (mote_particle){
        .frame = mote_atlas_region(frames->atlas, frame->frame).name,
        .id = mote_number_of_key(state->key, track->salt),
        .age = (float)((double)mote_steps_between(birth, now) / MOTE_STEPS_PER_SECOND),
        .life = (float)((double)mote_steps_between(birth, death) / MOTE_STEPS_PER_SECOND),
        .x = state->position.x + 0.0f,
        .y = mote_flip(world, state->position).y + 0.0f,
        .velocity_x = state->velocity.x + 0.0f,
        .velocity_y = mote_flip(world, state->velocity).y + 0.0f,
        .extent = state->size * frame->extent * (nesting->placed ? mote_length(across) : 1) + 0.0f,
        .rotation = state->rotation - (nesting->placed ? nesting->rotation : 0) + 0.0f,
        .color = state->color,
    };
}

size_t mote_get_particles(const mote_world *world, mote_id id, int emitter, mote_particle *particles, size_t capacity,
                          size_t size) {
    mote_instance *instance = mote_world_find(world, id);
    if (!instance || emitter < 0 || emitter >= instance->track_count) {
        return 0;
    }
    mote_instance_wake(world, instance);
    const mote_track *track = &instance->tracks[emitter];
    const mote_pool *pool = &track->pool;
    mote_kernel_input input;
    mote_input_of(&input, instance, track);
    size_t total = (size_t)track->alive, seen = 0;
    for (int first = pool->head, end; particles && capacity > 0 && first < pool->tail; first = end) {
        end = MOTE_MIN(pool->tail, first + BATCH);
        const mote_frame_set *frames = mote_track_frames_at(track, first, &end);
        mote_particle_state states[BATCH];
        input.frames = &frames->tables;
        mote_loading_kernels(world->kernels, pool)->inspect(&input, first, end, states);
        for (int slot = first; slot < end; slot++) {
            if (!mote_is_alive(pool, slot, (mote_stamp)input.now)) {
                continue;
            }
            size_t place = track->emitter->newest_first ? total - 1 - seen : seen;
            seen++;
            if (place < capacity) {
                mote_particle particle =
                    particle_of(world, track, frames, &states[slot - first], slot, (mote_stamp)input.now);
                mote_write_sized((char *)particles + place * size, size, &particle, sizeof particle);
            }
        }
    }
    return total;
}
