#include "sim/birth.h"

#include "effect/traits.h"
#include "sim/collide.h"
#include "sim/world.h"

#include <string.h>

static void fill(const mote_pool *pool, mote_column column, int first, int end, float value) {
    float *cells = mote_floats(pool, column);
    for (int slot = first; slot < end; slot++) {
        cells[slot] = value;
    }
}

static void fill_pose(const mote_pool *pool, int first, int end, const mote_transform *pose) {
    fill(pool, MOTE_POSE_A, first, end, pose->a);
    fill(pool, MOTE_POSE_B, first, end, pose->b);
    fill(pool, MOTE_POSE_C, first, end, pose->c);
    fill(pool, MOTE_POSE_D, first, end, pose->d);
}

static void copy_velocity(const mote_pool *pool, mote_column to_x, int first, int end) {
    for (int axis = 0; axis < 2; axis++) {
        memcpy(mote_floats(pool, (mote_column)(to_x + axis)) + first,
               mote_floats(pool, (mote_column)(MOTE_VX + axis)) + first, (size_t)(end - first) * sizeof(float));
    }
}

static void fill_collision(const mote_pool *pool, int first, int end) {
    fill(pool, MOTE_BEND, first, end, MOTE_TICK_SECONDS);
    fill(pool, MOTE_STOP, first, end, MOTE_TICK_SECONDS);
    copy_velocity(pool, MOTE_LEG_X, first, end);
    for (int slot = first; slot < end; slot++) {
        mote_stamp birth = mote_ints(pool, MOTE_BIRTH)[slot];
        mote_ints(pool, MOTE_HIT)[slot] = birth - 1;
        mote_ints(pool, MOTE_SPAN)[slot] = mote_ints(pool, MOTE_DEATH)[slot] - birth;
    }
}

void mote_birth_fill_columns(const mote_scene *scene, uint32_t columns, int first, int end) {
    const mote_pool *pool = scene->pool;
    if (columns >> MOTE_X & 1) {
        fill(pool, MOTE_X, first, end, 0);
        fill(pool, MOTE_Y, first, end, 0);
    }
    if (columns >> MOTE_POSE_A & 1) {
        fill_pose(pool, first, end, &scene->pose);
    }
    if (columns >> MOTE_HEADING & 1) {
        fill(pool, MOTE_HEADING, first, end, 0);
    }
    if (columns >> MOTE_TINT & 1) {
        memset(mote_ints(pool, MOTE_TINT) + first, 0xFF, (size_t)(end - first) * sizeof(uint32_t));
    }
    if (columns >> MOTE_SCALE & 1) {
        fill(pool, MOTE_SCALE, first, end, 1);
    }
    if (columns >> MOTE_MOMENTUM_X & 1) {
        copy_velocity(pool, MOTE_MOMENTUM_X, first, end);
    }
    if (columns >> MOTE_BEND & 1) {
        fill_collision(pool, first, end);
    }
}

void mote_birth_fill_history(const mote_scene *scene, int slot) {
    mote_chunk chunk;
    mote_scalar_kernels.locate(scene, slot, 1, &chunk);
    for (int point = 0; point < scene->pool->layout.history; point++) {
        mote_history(scene->pool, point, 0)[slot] = chunk.x[0];
        mote_history(scene->pool, point, 1)[slot] = chunk.y[0];
    }
}

static void set_frame(const mote_pool *pool, int first, int end, const mote_transform *pose) {
    fill(pool, MOTE_ANCHOR_X, first, end, pose->x);
    fill(pool, MOTE_ANCHOR_Y, first, end, pose->y);
    if (mote_pool_has(pool, MOTE_POSE_A)) {
        fill_pose(pool, first, end, pose);
    }
}

static mote_time birth_time(const mote_pass *pass, const mote_pool *pool, int slot) {
    return mote_time_of(pass->instance, mote_ints(pool, MOTE_BIRTH)[slot]);
}

// Each is born at its own point of the instance's path.
static void spread_along_path(const mote_pass *pass, const mote_track *track, int first) {
    const mote_pool *pool = &track->pool;
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH);
    for (int end = first; first < pool->tail; first = end) {
        while (end < pool->tail && births[end] == births[first]) {
            end++;
        }
        mote_transform pose = mote_birth_pose(pass, track, birth_time(pass, pool, first));
        set_frame(pool, first, end, &pose);
    }
}

static mote_vec carried_velocity(const mote_pass *pass, const mote_track *track) {
    if (pass->end <= pass->start || mote_is_always(&track->emitter->inherit_velocity, 0)) {
        return (mote_vec){0, 0};
    }
    mote_transform from = mote_birth_pose(pass, track, pass->start), to = mote_birth_pose(pass, track, pass->end);
    mote_transform inward = mote_invert(&to);
    float per_second = MOTE_STEPS_PER_SECOND / (float)(pass->end - pass->start);
    return mote_apply_linear(&inward, mote_times((mote_vec){to.x - from.x, to.y - from.y}, per_second));
}

// Normally the birth frame moves to the given position, so that radial forces and orbits centre there. But an emitter's
// own colliders, forces and homing point belong to the instance, and then the particles move within its frame instead.
static void move_to(const mote_scene *scene, mote_vec position, mote_transform *pose, mote_litter *litter) {
    const mote_emitter *emitter = scene->emitter;
    mote_transform inward = mote_invert(&scene->outer);
    position = mote_apply(&inward, position);
    if (emitter->colliders.count > 0 || emitter->forces.count > 0 || mote_homes(emitter)) {
        inward = mote_invert(pose);
        litter->shift = mote_apply(&inward, position);
    } else {
        pose->x = position.x;
        pose->y = position.y;
    }
}

static uint32_t pack_tint(mote_color tint) {
    const float channels[4] = {tint.r, tint.g, tint.b, tint.a};
    uint32_t packed = 0;
    for (int n = 0; n < 4; n++) {
        packed |= (uint32_t)(mote_clamp(channels[n], 0, 1) * 255 + 0.5f) << 8 * n;
    }
    return packed;
}

static void inherit(const mote_scene *scene, const mote_transform *pose, int first, const mote_heritage *heritage) {
    const mote_pool *pool = scene->pool;
    mote_transform outward = mote_compose(&scene->outer, pose), inward = mote_invert(&outward);
    mote_vec velocity = mote_apply_linear(&inward, heritage->velocity);
    float *vx = mote_floats(pool, MOTE_VX), *vy = mote_floats(pool, MOTE_VY);
    uint32_t tint = pack_tint(heritage->tint);
    for (int slot = first; slot < pool->tail; slot++) {
        vx[slot] = velocity.x + (heritage->replaces_velocity ? 0 : vx[slot]);
        vy[slot] = velocity.y + (heritage->replaces_velocity ? 0 : vy[slot]);
        if (heritage->choice >= 0) {
            mote_ints(pool, MOTE_CHOICE)[slot] = (uint32_t)heritage->choice;
        }
        if (mote_pool_has(pool, MOTE_TINT)) {
            mote_ints(pool, MOTE_TINT)[slot] = tint;
        }
    }
    if (mote_pool_has(pool, MOTE_SCALE)) {
        fill(pool, MOTE_SCALE, first, pool->tail, heritage->scale);
    }
    if (mote_pool_has(pool, MOTE_HEADING) && heritage->replaces_velocity) {
        fill(pool, MOTE_HEADING, first, pool->tail, mote_scalar_kernels.angle_of(velocity));
    }
}

void mote_birth_complete(const mote_pass *pass, mote_track *track, int first, const mote_heritage *heritage) {
    const mote_pool *pool = &track->pool;
    int count = pool->tail - first;
    if (count == 0) {
        return;
    }
    mote_pool_zero_past_tail(&track->pool);
    // One particle is done sooner without vectors, and to the same bits.
    const mote_kernels *kernels = count == 1 ? &mote_scalar_kernels : pass->world->kernels;
    mote_scene scene;
    mote_scene_at(&scene, pass, track, birth_time(pass, pool, first));
    mote_transform pose = mote_birth_pose(pass, track, scene.now);
    mote_litter litter = {.first_number = track->born, .salt = track->salt};
    if (heritage && heritage->has_position) {
        move_to(&scene, heritage->position, &pose, &litter);
    }
    if (pass->instance->moving && !heritage) {
        spread_along_path(pass, track, first);
        litter.carried = carried_velocity(pass, track);
    } else {
        set_frame(pool, first, pool->tail, &pose);
    }

    kernels->roll(&scene, &litter, first, count);
    uint32_t unrolled = pool->layout.columns & (MOTE_COLUMNS(MOTE_TINT, MOTE_SCALE) | 1u << MOTE_BEND);
    if (unrolled != 0) {
        mote_birth_fill_columns(&scene, unrolled, first, pool->tail);
    }
    if (heritage) {
        inherit(&scene, &pose, first, heritage);
    }
    if (track->stepped) {
        kernels->launch(&scene, first, count);
        mote_collide(pass->world, &scene, first, count);
    }
    for (int slot = first; pool->layout.history > 0 && slot < pool->tail; slot++) {
        scene.now = birth_time(pass, pool, slot);
        mote_birth_fill_history(&scene, slot);
    }
    track->born += (uint64_t)count;
    track->fresh += count;
}
