#include "sim/track.h"

#include "effect/emitter.h"
#include "effect/traits.h"
#include "sim/birth.h"
#include "sim/schedule.h"
#include "sim/spawn.h"
#include "sim/world.h"

int mote_ribbon_period(const mote_emitter *emitter) {
    float ticks = emitter->ribbon_length * MOTE_TICKS_PER_SECOND / (float)(emitter->ribbon_points - 1);
    return (int)ceilf(mote_clamp(ticks - 1e-3f, 1, 1e6f));
}

static mote_pool_layout layout_for(const mote_track *track, bool stepped) {
    const mote_emitter *emitter = track->emitter;
    uint32_t columns = MOTE_COLUMNS(MOTE_BIRTH, MOTE_VY) | track->extra_columns;
    if (stepped || mote_homes(emitter)) {
        columns |= MOTE_COLUMNS(MOTE_X, MOTE_Y);
    }
    if (emitter->align == MOTE_ALIGN_LAUNCH) {
        columns |= 1u << MOTE_HEADING;
    }
    if (!mote_is_always(&emitter->speed_factor, 1)) {
        columns |= MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_MOMENTUM_Y);
    }
    if (mote_collides(emitter)) {
        columns |= MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_SPAN);
    }
    // Live particles may depend on what the emitter no longer asks for.
    columns |= track->pool.tail > 0 ? track->pool.layout.columns : 0;
    return (mote_pool_layout){columns, emitter->ribbon_length > 0 ? emitter->ribbon_points : 0, emitter->capacity};
}

// Moves the particles to a pool of another layout. The columns that it adds are left for the caller to fill.
static bool reshape(mote_world *world, mote_track *track, mote_pool_layout layout) {
    const mote_pool_layout *present = &track->pool.layout;
    if (layout.columns == present->columns && layout.history == present->history &&
        layout.capacity == present->capacity) {
        return true;
    }
    mote_pool pool;
    if (!mote_pool_create(&pool, &world->recycler, layout, &track->pool)) {
        return false;
    }
    mote_pool_copy(&pool, &track->pool);
    mote_pool_destroy(&track->pool, &world->recycler, true);
    track->pool = pool;
    world->structure++;
    return true;
}

static bool same_range(const mote_scalar *a, const mote_scalar *b) {
    return a->min == b->min && a->max == b->max && a->floor == b->floor;
}

// A parabola is worked out from the launch, so a change of gravity would make live particles jump.
static bool must_step(const mote_track *track, const mote_emitter *previous) {
    const mote_emitter *emitter = track->emitter;
    bool same_gravity =
        same_range(&emitter->gravity_x, &previous->gravity_x) && same_range(&emitter->gravity_y, &previous->gravity_y);
    return mote_needs_steps(emitter) || (track->pool.tail > 0 && (track->stepped || !same_gravity));
}

static void convert_particles(mote_world *world, mote_instance *instance, mote_track *track,
                              const mote_emitter *previous, mote_pool_layout old_layout, bool stepped) {
    const mote_pool *pool = &track->pool;
    const uint32_t places = MOTE_COLUMNS(MOTE_X, MOTE_Y), added = pool->layout.columns & ~old_layout.columns;
    mote_scene scene;
    mote_scene_of(&scene, instance, track);
    mote_birth_fill_columns(&scene, added & places, pool->head, pool->tail);
    if (stepped && !track->stepped) {
        scene.emitter = previous;
        world->kernels->unfold(&scene, pool->head, pool->tail - pool->head);
        scene.emitter = track->emitter;
        scene.stepped = true;
    }
    mote_birth_fill_columns(&scene, added & ~places, pool->head, pool->tail);
    // Points that were taken at another pace would be read out of order.
    bool new_ribbon = pool->layout.history > 0 && (pool->layout.history != old_layout.history ||
                                                   mote_ribbon_period(track->emitter) != mote_ribbon_period(previous));
    for (int slot = pool->head; new_ribbon && slot < pool->tail; slot++) {
        mote_birth_fill_history(&scene, slot);
    }
}

// The end of the list of old frame sets, or NULL if no live particle was born in the present one.
static mote_old_frame_set **place_for_old_frame_set(mote_track *track) {
    mote_old_frame_set **end = &track->old_frame_sets;
    for (; *end; end = &(*end)->newer) {
        if ((*end)->end_number == (uint32_t)track->born) {
            return NULL;
        }
    }
    return track->pool.tail > 0 ? end : NULL;
}

bool mote_track_fit(mote_world *world, mote_instance *instance, mote_track *track, const mote_emitter *previous) {
    bool new_frame_set = previous->frame_set != track->emitter->frame_set &&
                         !mote_frame_set_same(previous->frame_set, track->emitter->frame_set);
    mote_old_frame_set **place = new_frame_set ? place_for_old_frame_set(track) : NULL;
    mote_old_frame_set *old = place ? mote_recycler_take(&world->recycler, sizeof *old) : NULL;
    mote_pool_layout old_layout = track->pool.layout;
    bool stepped = must_step(track, previous);
    if ((place && !old) || !reshape(world, track, layout_for(track, stepped))) {
        mote_recycler_give(&world->recycler, old, sizeof *old);
        return false;
    }
    if (old) {
        *old = (mote_old_frame_set){mote_frame_set_retain(previous->frame_set), (uint32_t)track->born, NULL};
        *place = old;
        world->has_old_frame_sets = true;
    }
    if (track->pool.tail > 0) {
        convert_particles(world, instance, track, previous, old_layout, stepped);
    }
    track->stepped = stepped;
    if (instance->now >= 0) {
        mote_schedule_plan(instance, track);
    }
    return true;
}

void mote_track_meet_pose(mote_world *world, mote_instance *instance, mote_track *track) {
    const mote_pass pass = {world, instance, 0, 1, false, false};
    const uint32_t poses = MOTE_COLUMNS(MOTE_POSE_A, MOTE_POSE_D);
    mote_transform from = mote_birth_pose(&pass, track, 0), to = mote_birth_pose(&pass, track, 1);
    bool shared = mote_same_linear(&from, &to) && (track->pool.tail == 0 || mote_same_linear(&track->pose, &to));
    if (!shared && track->pool.cells && !mote_pool_has(&track->pool, MOTE_POSE_A)) {
        mote_pool_layout layout = track->pool.layout;
        layout.columns |= poses;
        // Without the memory for it, live particles turn with the instance.
        if (reshape(world, track, layout)) {
            mote_scene scene;
            mote_scene_of(&scene, instance, track);
            mote_birth_fill_columns(&scene, poses, 0, track->pool.tail);
            track->extra_columns |= poses;
        }
    }
    track->pose = to;
}

static void drop_oldest_frame_set(mote_world *world, mote_track *track) {
    mote_old_frame_set *old = track->old_frame_sets;
    track->old_frame_sets = old->newer;
    mote_frame_set_release(old->frame_set);
    mote_recycler_give(&world->recycler, old, sizeof *old);
}

static bool was_born_in(const mote_track *track, int slot, const mote_old_frame_set *old) {
    return (int32_t)(mote_number_of_key(mote_ints(&track->pool, MOTE_KEY)[slot], track->salt) - old->end_number) < 0;
}

bool mote_track_drop_old_frame_sets(mote_world *world, mote_track *track) {
    while (track->old_frame_sets &&
           (track->pool.tail == 0 || !was_born_in(track, track->pool.head, track->old_frame_sets))) {
        drop_oldest_frame_set(world, track);
    }
    return track->old_frame_sets != NULL;
}

const mote_frame_set *mote_track_frame_set_at(const mote_track *track, int first, int *end) {
    const mote_old_frame_set *old = track->old_frame_sets;
    while (old && !was_born_in(track, first, old)) {
        old = old->newer;
    }
    if (!old) {
        return track->emitter->frame_set;
    }
    for (int inside = first; inside + 1 < *end;) {
        int middle = inside + (*end - inside) / 2;
        *(was_born_in(track, middle, old) ? &inside : end) = middle;
    }
    return old->frame_set;
}

void mote_track_clear(mote_world *world, mote_track *track) {
    track->pool.head = track->pool.tail = track->pool.count = 0;
    track->fresh = 0;
    mote_track_drop_old_frame_sets(world, track);
}

void mote_track_destroy(mote_world *world, mote_track *track) {
    mote_track_clear(world, track);
    mote_nursery_destroy(world, track);
    mote_pool_destroy(&track->pool, &world->recycler, false);
    mote_emitter_release(track->emitter);
}
