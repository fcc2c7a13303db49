#include "sim/input.h"

#include "sim/drive.h"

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

mote_transform mote_instance_pose(const mote_pass *pass, const mote_track *track, mote_time time) {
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

mote_transform mote_birth_pose(const mote_pass *pass, const mote_track *track, mote_time time) {
    const mote_nesting *nesting = &track->emitter->nesting;
    const mote_transform pose = mote_instance_pose(pass, track, time);
    return nesting->placed ? mote_compose(&pose, &nesting->placement) : pose;
}

static void place_wrap_box(mote_kernel_input *input, const mote_pass *pass, const mote_track *track, mote_time time) {
    const mote_transform pose = mote_birth_pose(pass, track, time);
    const mote_vec size = {track->emitter->wrap_width, track->emitter->wrap_height};
    const float scale = sqrtf(fabsf(mote_determinant(&pose)));
    input->wrap_centre = (mote_vec){pose.x, pose.y};
    input->wrap_size = mote_times(size, scale > 1e-6f ? scale : 0);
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
    if (input->features & MOTE_HAS_DRIVERS) {
        mote_set_driver_inputs(&input->driver_inputs, instance, track);
    }
    if (input->features & MOTE_HAS_WRAP) {
        // The end of its path.
        place_wrap_box(input, &(mote_pass){.instance = (mote_instance *)instance, .end = 1}, track, 1);
    }
}

void mote_input_follow_path(mote_kernel_input *input, const mote_pass *pass, const mote_track *track) {
    const mote_instance *instance = pass->instance;
    mote_transform here = on_the_way(pass, &instance->from_world, &instance->world, input->now);
    if (input->features & MOTE_HAS_WRAP) {
        place_wrap_box(input, pass, track, input->now);
    }
    if (track->emitter->space == MOTE_SPACE_LOCAL) {
        set_outer(input, instance, &here);
    } else if (track->emitter->space == MOTE_SPACE_PARENT && instance->parent) {
        // The parent turns at once, and stands where it must for the instance to be here.
        mote_transform local = mote_instance_pose(pass, track, input->now), outer = *input->outer;
        mote_vec arm = mote_apply_linear(&outer, (mote_vec){local.x, local.y});
        outer.x = here.x - arm.x;
        outer.y = here.y - arm.y;
        set_outer(input, instance, &outer);
    }
}
