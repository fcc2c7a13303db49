// Transforms: where instances are, where they are between two updates, and the public calls that place them.
#include "sim/world.h"

static mote_transform parent_world(const mote_world *world, const mote_instance *instance) {
    const mote_instance *above = mote_world_find(world, instance->parent);
    if (!above) {
        return instance->base;
    }
    mote_transform total = above->local;
    for (const mote_instance *next; (next = mote_world_find(world, above->parent)) != NULL; above = next) {
        total = mote_compose(&next->local, &total);
    }
    return mote_compose(&above->base, &total);
}

static bool same_transform(const mote_transform *a, const mote_transform *b) {
    return mote_same_linear(a, b) && a->x == b->x && a->y == b->y;
}

void mote_instance_resolve(const mote_world *world, mote_instance *instance) {
    instance->base = parent_world(world, instance);
    instance->world = mote_compose(&instance->base, &instance->local);
    instance->moving = !same_transform(&instance->world, &instance->from_world) ||
                       !same_transform(&instance->local, &instance->from_local);
}

void mote_instance_settle(mote_instance *instance) {
    if (instance->moving) {
        instance->from_world = instance->world;
        instance->from_local = instance->local;
        instance->moving = false;
    }
}

bool mote_instance_hangs_from(const mote_world *world, const mote_instance *instance, mote_id ancestor) {
    while (instance && instance->id != ancestor) {
        instance = mote_world_find(world, instance->parent);
    }
    return instance != NULL;
}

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

static void aim(mote_scene *scene, const mote_instance *instance) {
    if (instance->has_target) {
        mote_transform inward = mote_invert(&scene->outer);
        scene->target = mote_apply(&inward, instance->target);
    }
}

void mote_scene_of(mote_scene *scene, const mote_instance *instance, const mote_track *track) {
    static const mote_transform identity = {1, 0, 0, 1, 0, 0};
    const mote_emitter *emitter = track->emitter;
    scene->emitter = emitter;
    scene->frame_set = emitter->frame_set;
    scene->pool = &track->pool;
    scene->now = instance->now;
    scene->tick = instance->tick;
    scene->stepped = track->stepped;
    scene->has_target = instance->has_target;
    scene->pose = track->pose;
    scene->outer = emitter->space == MOTE_SPACE_WORLD   ? identity
                   : emitter->space == MOTE_SPACE_LOCAL ? instance->world
                                                        : instance->base;
    aim(scene, instance);
}

void mote_scene_at(mote_scene *scene, const mote_pass *pass, const mote_track *track, mote_time time) {
    const mote_instance *instance = pass->instance;
    mote_scene_of(scene, instance, track);
    scene->now = time;
    if (!instance->moving || track->emitter->space == MOTE_SPACE_WORLD) {
        return;
    }
    mote_transform here = on_the_way(pass, &instance->from_world, &instance->world, time);
    if (track->emitter->space == MOTE_SPACE_LOCAL) {
        scene->outer = here;
    } else if (instance->parent != 0) {
        // The parent turns at once, and stands where it must for the instance to be here.
        mote_transform local = mote_birth_pose(pass, track, time);
        mote_vec arm = mote_apply_linear(&scene->outer, (mote_vec){local.x, local.y});
        scene->outer.x = here.x - arm.x;
        scene->outer.y = here.y - arm.y;
    }
    aim(scene, instance);
}

typedef enum arrival {
    TRAVEL,
    JUMP,
    TURN_AT_ONCE, // but travel
} arrival;

static void copy_linear(mote_transform *to, const mote_transform *from) {
    *to = (mote_transform){from->a, from->b, from->c, from->d, to->x, to->y};
}

static void arrive(const mote_world *world, mote_instance *instance, arrival how) {
    mote_instance_resolve(world, instance);
    if (how == JUMP) {
        mote_instance_settle(instance);
    } else if (how == TURN_AT_ONCE) {
        copy_linear(&instance->from_world, &instance->world);
        copy_linear(&instance->from_local, &instance->local);
    }
}

static void place(mote_world *world, mote_instance *instance, arrival how) {
    world->moved = true;
    arrive(world, instance, how);
    for (size_t n = 0; how != TRAVEL && instance->has_had_children && n < world->order_count; n++) {
        if (world->order[n] != instance && mote_instance_hangs_from(world, world->order[n], instance->id)) {
            arrive(world, world->order[n], JUMP);
        }
    }
}

static void set_position(mote_world *world, mote_id id, mote_vec position, arrival how) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(position.x) && isfinite(position.y)) {
        instance->local.x = position.x;
        instance->local.y = mote_flip(world, position).y;
        place(world, instance, how);
    }
}

void mote_move(mote_world *world, mote_id id, float x, float y) {
    set_position(world, id, (mote_vec){x, y}, TRAVEL);
}

void mote_teleport(mote_world *world, mote_id id, float x, float y) {
    set_position(world, id, (mote_vec){x, y}, JUMP);
}

static void turn_and_scale(mote_world *world, mote_instance *instance) {
    mote_vec turn = mote_direction(instance->rotation), scale = instance->scale;
    copy_linear(&instance->local,
                &(mote_transform){turn.x * scale.x, turn.y * scale.x, (0 - turn.y) * scale.y, turn.x * scale.y, 0, 0});
    place(world, instance, instance->now < 0 ? TURN_AT_ONCE : TRAVEL);
}

void mote_set_rotation(mote_world *world, mote_id id, float degrees) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(degrees)) {
        instance->rotation = degrees;
        turn_and_scale(world, instance);
    }
}

void mote_set_scale(mote_world *world, mote_id id, float x, float y) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(x) && isfinite(y)) {
        instance->scale = (mote_vec){x, y};
        turn_and_scale(world, instance);
    }
}

void mote_set_transform(mote_world *world, mote_id id, const mote_transform *transform) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && transform &&
        isfinite(transform->a + transform->b + transform->c + transform->d + transform->x + transform->y)) {
        instance->local = mote_flip_transform(world, *transform);
        instance->rotation = 0;
        instance->scale = (mote_vec){1, 1};
        place(world, instance, instance->now < 0 ? JUMP : TRAVEL);
    }
}

bool mote_set_parent(mote_world *world, mote_id id, mote_id parent) {
    mote_instance *instance = mote_world_edit(world, id), *above = mote_world_find(world, parent);
    if (!instance || (parent != 0 && !above) || mote_instance_hangs_from(world, above, id)) {
        return false;
    }
    if (above) {
        above->has_had_children = true;
    }
    instance->parent = parent;
    instance->base = MOTE_IDENTITY;
    place(world, instance, JUMP);
    return true;
}
