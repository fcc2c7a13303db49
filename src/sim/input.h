// A track as the kernels see it.
#ifndef MOTE_SIM_INPUT_H
#define MOTE_SIM_INPUT_H

#include "sim/instance.h"

#include <string.h>

// The frame that a particle born at this time gets, in the emitter's space.
mote_transform mote_birth_pose(const mote_pass *pass, const mote_track *track, mote_time time);

// The same, without the emitter's place within a nested effect.
mote_transform mote_instance_pose(const mote_pass *pass, const mote_track *track, mote_time time);

// Whether its particles' coordinates are the world's.
static inline bool mote_is_in_world_space(const mote_instance *instance, const mote_track *track) {
    int space = track->emitter->space;
    return space == MOTE_SPACE_WORLD || (space == MOTE_SPACE_PARENT && !instance->has_base);
}

// By its bits, which is quicker. A -0 then merely takes the longer way to the same result.
static inline uint32_t mote_outer_features(const mote_transform *outer) {
    uint64_t bits[3], identity[3];
    memcpy(bits, outer, sizeof bits);
    memcpy(identity, &mote_identity, sizeof identity);
    if (bits[0] != identity[0] || bits[1] != identity[1]) {
        return MOTE_INPUT_OUTER_MOVES | MOTE_INPUT_OUTER_TURNS;
    }
    return bits[2] != 0 ? MOTE_INPUT_OUTER_MOVES : 0;
}

// The seldom needed parts of the two functions below.
void mote_input_place(mote_kernel_input *input, const mote_instance *instance, const mote_track *track);
void mote_input_follow_path(mote_kernel_input *input, const mote_pass *pass, const mote_track *track);

// The track as it stands.
static inline void mote_input_of(mote_kernel_input *input, const mote_instance *instance, const mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    input->program = &emitter->program;
    input->frames = &emitter->frame_set->tables;
    input->pool = track->pool;
    input->features = emitter->program.features | track->input_features;
    input->now = instance->now;
    input->tick = instance->tick;
    input->pose = &track->pose;
    input->outer = &mote_identity;
    input->noise_origin = NULL;
    if (emitter->space != MOTE_SPACE_WORLD) {
        input->outer = emitter->space == MOTE_SPACE_LOCAL ? &instance->world : &instance->base;
        input->features |= mote_outer_features(input->outer);
    }
    if (instance->has_target || instance->has_noise_origin || (input->features & (MOTE_HAS_DRIVERS | MOTE_HAS_WRAP))) {
        mote_input_place(input, instance, track);
    }
}

// The track at a time during a pass.
static inline void mote_input_at(mote_kernel_input *input, const mote_pass *pass, const mote_track *track,
                                 mote_time time) {
    mote_input_of(input, pass->instance, track);
    input->now = time;
    if (pass->instance->moving && (track->emitter->space != MOTE_SPACE_WORLD || (input->features & MOTE_HAS_WRAP))) {
        mote_input_follow_path(input, pass, track);
    }
}

#endif
