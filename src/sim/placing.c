#include "sim/placing.h"

#include "sim/sleep.h"

typedef enum arrival {
    TRAVEL,
    JUMP,
    TURN_AT_ONCE, // but travel
    CARRY,        // of a sprite, which never starts: those below it travel if they have started
} arrival;

static bool same_transform(const mote_transform *a, const mote_transform *b) {
    return mote_same_linear(a, b) && a->x == b->x && a->y == b->y;
}

static void copy_linear(mote_transform *to, const mote_transform *from) {
    *to = (mote_transform){from->a, from->b, from->c, from->d, to->x, to->y};
}

void mote_instance_settle(mote_instance *instance) {
    if (instance->moving) {
        instance->from_world = instance->world;
        instance->from_local = instance->local;
        instance->moving = false;
        instance->steady_from = instance->started ? instance->last_death + MOTE_STEPS_PER_TICK : -1;
    }
}

// An instance that has just been restarted fires from where it is, as a new one does.
static bool has_just_restarted(const mote_instance *instance) {
    return instance->restarted && instance->origin > instance->now;
}

static void find_velocity(mote_instance *instance) {
    const mote_instance *parent = instance->parent;
    instance->has_velocity = instance->has_own_velocity || (parent && parent->has_velocity);
    instance->velocity = mote_add(mote_apply_linear(&instance->base, instance->own_velocity),
                                  parent ? parent->velocity : (mote_vec){0, 0});
}

// Of the tracks whose particles are left behind.
static void break_trails(mote_instance *instance, bool within_parent) {
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        int space = track->emitter->space;
        track->strip += mote_pool_has(&track->pool, MOTE_STRIP) &&
                        (space == MOTE_SPACE_WORLD || (space == MOTE_SPACE_PARENT && within_parent));
    }
}

// Follows a change of its own transform or of its parent's.
static void arrive(mote_world *world, mote_instance *instance, const mote_transform *local, arrival how) {
    const mote_transform base = instance->parent ? instance->parent->world : instance->base;
    bool turns = !mote_same_linear(local, &instance->local) || !mote_same_linear(&base, &instance->base);
    if (turns || !same_transform(local, &instance->local) || !same_transform(&base, &instance->base)) {
        mote_instance_disturb(world, instance);
        instance->has_reach = false;
    }
    instance->local = *local;
    instance->base = base;
    const mote_transform placed = mote_is_identity(&base) ? *local : mote_compose(&base, local);
    turns |= !mote_same_linear(&placed, &instance->world);
    instance->world = placed;
    if (how == TURN_AT_ONCE) {
        copy_linear(&instance->from_world, &instance->world);
        copy_linear(&instance->from_local, &instance->local);
    }
    instance->moving = !same_transform(&instance->world, &instance->from_world) ||
                       !same_transform(&instance->local, &instance->from_local);
    if (how == JUMP && instance->moving && instance->started) {
        break_trails(instance, !same_transform(&instance->local, &instance->from_local));
    }
    if (how == JUMP || has_just_restarted(instance)) {
        mote_instance_settle(instance);
    }
    find_velocity(instance);
    for (int t = 0; turns && t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
}

static void place(mote_world *world, mote_instance *root, const mote_transform *local, arrival how) {
    arrive(world, root, local, how);
    for (mote_instance *child = root; (child = mote_next_in_family(root, child)) != NULL;) {
        bool travels = how == CARRY ? child->started : how == TRAVEL && !has_just_restarted(root);
        arrive(world, child, &child->local, travels ? TRAVEL : JUMP);
    }
}

void mote_instance_reattach(mote_world *world, mote_instance *root) {
    root->has_base |= root->parent != NULL;
    for (mote_instance *instance = root; instance; instance = mote_next_in_family(root, instance)) {
        const mote_instance *parent = instance->parent;
        if (instance->has_velocity != (instance->has_own_velocity || (parent && parent->has_velocity))) {
            mote_instance_disturb(world, instance);
        }
        if (parent && !same_transform(&parent->world, &instance->base)) {
            arrive(world, instance, &instance->local, JUMP);
        }
        find_velocity(instance);
    }
}

static arrival once_started(const mote_instance *instance, arrival before) {
    return instance->is_sprite ? CARRY : instance->started ? TRAVEL : before;
}

static void set_position(mote_world *world, mote_id id, mote_vec position, arrival how) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && isfinite(position.x) && isfinite(position.y)) {
        mote_transform local = instance->local;
        local.x = position.x;
        local.y = mote_flip(world, position).y;
        place(world, instance, &local, how);
    }
}

void mote_move(mote_world *world, mote_id id, float x, float y) {
    set_position(world, id, (mote_vec){x, y}, TRAVEL);
}

void mote_teleport(mote_world *world, mote_id id, float x, float y) {
    set_position(world, id, (mote_vec){x, y}, JUMP);
}

static void turn_and_scale(mote_world *world, mote_instance *instance) {
    mote_vec turn = instance->turn, scale = instance->scale;
    const mote_transform local = {turn.x * scale.x, turn.y * scale.x,  0 - turn.y * scale.y,
                                  turn.x * scale.y, instance->local.x, instance->local.y};
    place(world, instance, &local, once_started(instance, TURN_AT_ONCE));
}

void mote_set_rotation(mote_world *world, mote_id id, float degrees) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && isfinite(degrees)) {
        instance->turn = mote_direction(degrees);
        turn_and_scale(world, instance);
    }
}

void mote_set_scale(mote_world *world, mote_id id, float x, float y) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && isfinite(x) && isfinite(y)) {
        instance->scale = (mote_vec){x, y};
        turn_and_scale(world, instance);
    }
}

// A mirroring could be of either axis. It is put on the one that leaves the lesser turn.
static void decompose(mote_instance *instance, const mote_transform *t) {
    mote_vec across = {t->a, t->b}, up = {t->c, t->d};
    bool mirrors = mote_determinant(t) < 0, mirrors_x = mirrors && t->a < 0;
    instance->scale = (mote_vec){mirrors_x ? -mote_length(across) : mote_length(across),
                                 mirrors && !mirrors_x ? -mote_length(up) : mote_length(up)};
    if (instance->scale.x != 0) {
        instance->turn = mote_times(across, 1 / instance->scale.x);
    } else if (instance->scale.y != 0) {
        instance->turn = mote_times((mote_vec){up.y, -up.x}, 1 / instance->scale.y);
    }
}

void mote_set_transform(mote_world *world, mote_id id, const mote_transform *transform) {
    mote_instance *instance = mote_world_adjust(world, id);
    if (instance && transform &&
        isfinite(transform->a + transform->b + transform->c + transform->d + transform->x + transform->y)) {
        const mote_transform local = mote_flip_transform(world, *transform);
        decompose(instance, &local);
        place(world, instance, &local, once_started(instance, JUMP));
    }
}

// `root` is awake.
static void state_velocity(mote_world *world, mote_instance *root, bool stated, mote_vec velocity) {
    root->has_own_velocity = stated;
    root->own_velocity = velocity;
    for (mote_instance *instance = root; instance; instance = mote_next_in_family(root, instance)) {
        mote_instance_disturb(world, instance);
        find_velocity(instance);
    }
}

void mote_set_velocity(mote_world *world, mote_id id, float x, float y) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance && isfinite(x) && isfinite(y)) {
        state_velocity(world, instance, true, mote_flip(world, (mote_vec){x, y}));
    }
}

void mote_clear_velocity(mote_world *world, mote_id id) {
    mote_instance *instance = mote_world_edit(world, id);
    if (instance) {
        state_velocity(world, instance, false, (mote_vec){0, 0});
    }
}

static void leave_parent(mote_instance *instance) {
    if (instance->parent) {
        *(instance->previous_sibling ? &instance->previous_sibling->next_sibling : &instance->parent->first_child) =
            instance->next_sibling;
    }
    if (instance->next_sibling) {
        instance->next_sibling->previous_sibling = instance->previous_sibling;
    }
    instance->parent = instance->next_sibling = instance->previous_sibling = NULL;
}

void mote_instance_attach(mote_instance *instance, mote_instance *parent) {
    instance->parent = parent;
    instance->next_sibling = parent->first_child;
    if (parent->first_child) {
        parent->first_child->previous_sibling = instance;
    }
    parent->first_child = instance;
}

void mote_instance_detach(mote_instance *instance) {
    leave_parent(instance);
    while (instance->first_child) {
        mote_instance *root = instance->first_child;
        leave_parent(root);
        for (mote_instance *below = root; below && instance->has_velocity; below = mote_next_in_family(root, below)) {
            below->steady_from = below->last_death + MOTE_STEPS_PER_TICK;
            find_velocity(below);
        }
    }
}

bool mote_set_parent(mote_world *world, mote_id id, mote_id parent) {
    mote_instance *instance = mote_world_edit(world, id), *above = mote_world_find(world, parent);
    if (!instance || (parent != 0 && !above)) {
        return false;
    }
    for (const mote_instance *ancestor = above; ancestor; ancestor = ancestor->parent) {
        if (ancestor == instance) {
            return false;
        }
    }
    leave_parent(instance);
    if (above) {
        mote_instance_attach(instance, above);
    } else {
        instance->base = MOTE_IDENTITY;
    }
    instance->has_reach = false;
    for (mote_instance *below = instance; below; below = mote_next_in_family(instance, below)) {
        mote_instance_disturb(world, below);
    }
    instance->has_base = above != NULL;
    place(world, instance, &instance->local, JUMP);
    return true;
}
