#include "sim/input.h"

static mote_transform on_the_way(const mote_pass *pass, const mote_transform *from, const mote_transform *to,
                                 mote_time time) {
    if (!pass->instance->moving) {
        return *to;
    }
    if (pass->end <= pass->start) {
        return *from;
    }
    return mote_between(from, to, (float)MOTE_MAX(time - pass->start, 0) / (float)(pass->end - pass->start));
}

mote_transform mote_birth_pose(const mote_pass *pass, const mote_track *track, mote_time time) {
    const mote_instance *instance = pass->instance;
    switch (track->emitter->space) {
    case MOTE_SPACE_WORLD:
        return on_the_way(pass, &instance->from_world, &instance->world, time);
    case MOTE_SPACE_PARENT:
        return on_the_way(pass, &instance->from_local, &instance->local, time);
    default:
        return MOTE_IDENTITY;
    }
}

static void aim(mote_kernel_input *input, const mote_instance *instance) {
    if (instance->has_target) {
        mote_transform inward = mote_invert(input->outer);
        input->target = mote_apply(&inward, instance->target);
        input->features |= MOTE_INPUT_TARGET;
    }
}

static void set_outer(mote_kernel_input *input, const mote_instance *instance, const mote_transform *outer) {
    input->own_outer = *outer;
    input->outer = &input->own_outer;
    input->features &= ~(uint32_t)(MOTE_INPUT_OUTER_MOVES | MOTE_INPUT_OUTER_TURNS);
    input->features |= mote_outer_features(outer);
    aim(input, instance);
}

void mote_input_place(mote_kernel_input *input, const mote_instance *instance, const mote_track *track) {
    aim(input, instance);
    if (instance->has_noise_origin && mote_is_in_world_space(instance, track)) {
        input->noise_origin = instance->noise_origin;
    }
}

void mote_input_follow_path(mote_kernel_input *input, const mote_pass *pass, const mote_track *track) {
    const mote_instance *instance = pass->instance;
    mote_transform here = on_the_way(pass, &instance->from_world, &instance->world, input->now);
    if (track->emitter->space == MOTE_SPACE_LOCAL) {
        set_outer(input, instance, &here);
    } else if (instance->parent) {
        // The parent turns at once, and stands where it must for the instance to be here.
        mote_transform local = mote_birth_pose(pass, track, input->now), outer = *input->outer;
        mote_vec arm = mote_apply_linear(&outer, (mote_vec){local.x, local.y});
        outer.x = here.x - arm.x;
        outer.y = here.y - arm.y;
        set_outer(input, instance, &outer);
    }
}
