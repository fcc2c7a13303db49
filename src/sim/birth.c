#include "sim/birth.h"

#include "effect/traits.h"
#include "sim/collide.h"
#include "sim/input.h"
#include "sim/world.h"

#include <string.h>

static void fill(const mote_pool *pool, mote_column column, int first, int end, float value) {
    float *cells = mote_floats(pool, column);
    for (int slot = first; slot < end; slot++) {
        cells[slot] = value;
    }
}

static void fill_pair(const mote_pool *pool, mote_column x, int first, int end, mote_vec value) {
    float *cells = mote_floats(pool, x);
    for (int slot = first; slot < end; slot++) {
        cells[slot] = value.x;
        cells[slot + pool->stride] = value.y;
    }
}

static void fill_ints(const mote_pool *pool, mote_column column, int first, int end, uint32_t value) {
    uint32_t *cells = mote_ints(pool, column);
    for (int slot = first; slot < end; slot++) {
        cells[slot] = value;
    }
}

static void fill_pose(const mote_pool *pool, int first, int end, const mote_transform *pose) {
    fill_pair(pool, MOTE_POSE_A, first, end, (mote_vec){pose->a, pose->b});
    fill_pair(pool, MOTE_POSE_C, first, end, (mote_vec){pose->c, pose->d});
}

static void copy_velocity(const mote_pool *pool, mote_column to_x, int first, int end) {
    for (int axis = 0; axis < 2; axis++) {
        memcpy(mote_floats(pool, (mote_column)(to_x + axis)) + first,
               mote_floats(pool, (mote_column)(MOTE_VX + axis)) + first, (size_t)(end - first) * sizeof(float));
    }
}

static void fill_collision(const mote_pool *pool, int first, int end) {
    fill_pair(pool, MOTE_BEND, first, end, (mote_vec){MOTE_TICK_SECONDS, MOTE_TICK_SECONDS});
    copy_velocity(pool, MOTE_LEG_X, first, end);
    for (int slot = first; slot < end; slot++) {
        mote_stamp birth = mote_ints(pool, MOTE_BIRTH)[slot];
        mote_ints(pool, MOTE_HIT)[slot] = birth - 1;
        mote_ints(pool, MOTE_SPAN)[slot] = mote_ints(pool, MOTE_DEATH)[slot] - birth;
    }
}

void mote_birth_fill_columns(const mote_track *track, uint32_t columns, int first, int end) {
    const mote_pool *pool = &track->pool;
    if (columns >> MOTE_POSE_A & 1) {
        fill_pose(pool, first, end, &track->pose);
    }
    if (columns >> MOTE_HEADING & 1) {
        fill(pool, MOTE_HEADING, first, end, 0);
    }
    if (columns >> MOTE_TINT & 1) {
        fill_ints(pool, MOTE_TINT, first, end, UINT32_MAX);
    }
    if (columns >> MOTE_SCALE & 1) {
        fill(pool, MOTE_SCALE, first, end, 1);
    }
    if (columns >> MOTE_MOMENTUM_X & 1) {
        copy_velocity(pool, MOTE_MOMENTUM_X, first, end);
    }
    if (columns >> MOTE_STRIP & 1) {
        fill_ints(pool, MOTE_STRIP, first, end, track->strip);
    }
    if (columns >> MOTE_START & 1) {
        memcpy(mote_ints(pool, MOTE_START) + first, mote_ints(pool, MOTE_BIRTH) + first,
               (size_t)(end - first) * sizeof(mote_stamp));
    }
    if (columns >> MOTE_BEND & 1) {
        fill_collision(pool, first, end);
    }
}

static void set_birth_frame(const mote_pool *pool, int first, int end, const mote_transform *pose) {
    fill_pair(pool, MOTE_ANCHOR_X, first, end, (mote_vec){pose->x, pose->y});
    if (mote_pool_has(pool, MOTE_POSE_A)) {
        fill_pose(pool, first, end, pose);
    }
}

static mote_time birth_time(const mote_pass *pass, const mote_pool *pool, int slot) {
    return mote_time_of(pass->instance, mote_ints(pool, MOTE_BIRTH)[slot]);
}

// Each is born at its own point of the instance's path.
static void spread_along_path(const mote_pass *pass, const mote_track *track, int first) {
    const mote_instance *instance = pass->instance;
    const mote_pool *pool = &track->pool;
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH);
    int space = track->emitter->space;
    const mote_transform *from = space == MOTE_SPACE_WORLD ? &instance->from_world : &instance->from_local;
    const mote_transform *to = space == MOTE_SPACE_WORLD ? &instance->world : &instance->local;
    const bool placed = track->emitter->nesting.placed;
    if (!placed && (space == MOTE_SPACE_LOCAL || !instance->moving)) {
        set_birth_frame(pool, first, pool->tail, space == MOTE_SPACE_LOCAL ? &mote_identity : to);
    } else if (placed || mote_pool_has(pool, MOTE_POSE_A) || pass->end <= pass->start) {
        for (int end = first; first < pool->tail; first = end) {
            while (end < pool->tail && births[end] == births[first]) {
                end++;
            }
            mote_transform pose = mote_birth_pose(pass, track, birth_time(pass, pool, first));
            set_birth_frame(pool, first, end, &pose);
        }
    } else {
        // As mote_birth_pose has it, for an instance that does not turn.
        float *anchors = mote_floats(pool, MOTE_ANCHOR_X);
        for (int slot = first; slot < pool->tail; slot++) {
            float fraction =
                (float)MOTE_MAX(birth_time(pass, pool, slot) - pass->start, 0) / (float)(pass->end - pass->start);
            anchors[slot] = fraction < 1 ? from->x + (to->x - from->x) * fraction : to->x;
            anchors[slot + pool->stride] = fraction < 1 ? from->y + (to->y - from->y) * fraction : to->y;
        }
    }
}

// In the birth frame.
static mote_vec emitter_velocity(const mote_pass *pass, const mote_track *track) {
    const mote_instance *instance = pass->instance;
    int space = track->emitter->space;
    bool stated = space == MOTE_SPACE_WORLD ? instance->has_velocity : instance->has_own_velocity;
    if ((!stated && (!instance->moving || pass->end <= pass->start)) || space == MOTE_SPACE_LOCAL ||
        !mote_departs_from(track->emitter, MOTE_PROP_INHERIT_VELOCITY, &track->emitter->inherit_velocity, 0)) {
        return (mote_vec){0, 0};
    }
    const mote_transform *from = space == MOTE_SPACE_WORLD ? &instance->from_world : &instance->from_local;
    const mote_transform *to = space == MOTE_SPACE_WORLD ? &instance->world : &instance->local;
    mote_vec velocity = space == MOTE_SPACE_WORLD ? instance->velocity : instance->own_velocity;
    if (!stated) {
        velocity = mote_times((mote_vec){to->x - from->x, to->y - from->y},
                              MOTE_STEPS_PER_SECOND / (float)(pass->end - pass->start));
    }
    const mote_nesting *nesting = &track->emitter->nesting;
    velocity = mote_unapply_linear(to, velocity);
    return nesting->placed ? mote_unapply_linear(&nesting->placement, velocity) : velocity;
}

static uint32_t pack_tint(mote_color tint) {
    const float channels[4] = {tint.r, tint.g, tint.b, tint.a};
    uint32_t packed = 0;
    for (int n = 0; n < 4; n++) {
        packed |= (uint32_t)(mote_clamp(channels[n], 0, 1) * 255 + 0.5f) << 8 * n;
    }
    return packed;
}

static mote_vec unapply(const mote_transform *t, mote_vec point) {
    return mote_unapply_linear(t, mote_sub(point, (mote_vec){t->x, t->y}));
}

// Normally the birth frame moves to the given position, so that radial forces and orbits centre there. But an emitter's
// own colliders, forces and homing point belong to the instance, and then the particles move within its frame instead.
void mote_birth_inherit(const mote_pass *pass, mote_track *track, int count, const mote_inheritance *inheritance) {
    const mote_emitter *emitter = track->emitter;
    const mote_pool *pool = &track->pool;
    int first = pool->tail - count;
    mote_kernel_input input;
    mote_input_at(&input, pass, track, birth_time(pass, pool, first));
    mote_transform pose = mote_birth_pose(pass, track, input.now);
    mote_vec shift = {0, 0}, position = unapply(input.outer, inheritance->position);
    if (inheritance->has_origin) {
        const mote_vec origin = unapply(input.outer, inheritance->origin);
        pose.x = origin.x;
        pose.y = origin.y;
    }
    if (inheritance->has_position &&
        (emitter->colliders.count > 0 || emitter->forces.count > 0 || mote_homes(emitter))) {
        shift = unapply(&pose, position);
    } else if (inheritance->has_position) {
        pose.x = position.x;
        pose.y = position.y;
    }
    set_birth_frame(pool, first, pool->tail, &pose);
    fill_pair(pool, MOTE_VX, first, pool->tail,
              mote_unapply_linear(&pose, mote_unapply_linear(input.outer, inheritance->velocity)));
    fill_ints(pool, MOTE_CHOICE, first, pool->tail, (uint32_t)(inheritance->choice + 1));
    if (mote_pool_has(pool, MOTE_X)) {
        fill_pair(pool, MOTE_X, first, pool->tail, shift);
    }
    if (mote_pool_has(pool, MOTE_TINT)) {
        fill_ints(pool, MOTE_TINT, first, pool->tail, pack_tint(inheritance->tint));
    }
    if (mote_pool_has(pool, MOTE_SCALE)) {
        fill(pool, MOTE_SCALE, first, pool->tail, inheritance->scale);
    }
    if (pool->columns & MOTE_COLUMNS(MOTE_STRIP, MOTE_START)) {
        mote_birth_fill_columns(track, pool->columns & MOTE_COLUMNS(MOTE_STRIP, MOTE_START), first, pool->tail);
    }
    if (inheritance->strip != 0 && mote_pool_has(pool, MOTE_STRIP)) {
        fill_ints(pool, MOTE_STRIP, first, pool->tail, inheritance->strip);
    }
    if (inheritance->has_origin && mote_pool_has(pool, MOTE_START)) {
        fill_ints(pool, MOTE_START, first, pool->tail, inheritance->start);
    }
}

static void count_births(const mote_pass *pass, mote_track *track, int first) {
    mote_instance *instance = pass->instance;
    const mote_estimate *estimate = &track->emitter->estimate;
    mote_time shortest = mote_pool_has(&track->pool, MOTE_BEND) ? 0 : estimate->shortest_life;
    track->shortest_life = (int32_t)MOTE_MIN(track->shortest_life, shortest);
    track->next_death = MOTE_MIN(track->next_death, birth_time(pass, &track->pool, first) + shortest);
    track->counted = shortest > 0 ? track->counted : -1;
    track->born += (uint64_t)track->pending;
    track->alive += track->pending;
    track->fresh += instance->watched ? track->pending : 0;
    track->pending = 0;
    instance->last_death =
        MOTE_MAX(instance->last_death, instance->tick + MOTE_STEPS_PER_TICK + estimate->longest_life);
    instance->next_work = 0;
}

void mote_birth_flush(const mote_pass *pass, mote_track *track, mote_birth_kind kind) {
    const mote_pool *pool = &track->pool;
    int first = pool->tail - track->pending;
    if (track->pending == 0) {
        return;
    }
    mote_births births = {.first_number = track->born,
                          .salt = track->salt,
                          .inherit = kind != MOTE_BIRTHS_OWN,
                          .replace_velocity = kind == MOTE_BIRTHS_SET_VELOCITY};
    if (kind == MOTE_BIRTHS_OWN) {
        spread_along_path(pass, track, first);
        births.emitter_velocity = emitter_velocity(pass, track);
        const uint32_t inherited = MOTE_COLUMNS(MOTE_TINT, MOTE_SCALE) | MOTE_COLUMNS(MOTE_STRIP, MOTE_START);
        if (pool->columns & inherited) {
            mote_birth_fill_columns(track, pool->columns & inherited, first, pool->tail);
        }
    }
    mote_kernel_input input;
    mote_input_at(&input, pass, track, birth_time(pass, pool, first));
    // One particle is done sooner without vectors, and to the same bits.
    const mote_kernels *kernels = track->pending == 1 ? &mote_scalar_kernels : pass->world->kernels;
    mote_storing_kernels(kernels, pool)->emit(&input, &births, first, pool->tail);
    if (mote_pool_has(pool, MOTE_BEND)) {
        mote_collide(pass->world, track->emitter, &input, first, pool->tail);
    }
    count_births(pass, track, first);
}
