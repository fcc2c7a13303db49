#include "sim/track.h"

#include "effect/emitter.h"
#include "effect/traits.h"
#include "sim/copies.h"
#include "sim/drive.h"
#include "sim/input.h"
#include "sim/override.h"
#include "sim/schedule.h"
#include "sim/world.h"

#define POSE_COLUMNS MOTE_COLUMNS(MOTE_POSE_A, MOTE_POSE_D)

mote_track mote_track_make(mote_emitter *emitter, mote_salt salt) {
    return (mote_track){.emitter = emitter,
                        .salt = salt,
                        .pose = MOTE_IDENTITY,
                        .next_birth = MOTE_NEVER,
                        .next_death = MOTE_NEVER,
                        .shortest_life = INT32_MAX,
                        .schedule = {.by_time.next = MOTE_NEVER,
                                     .by_distance.next = MOTE_NEVER,
                                     .next_burst = MOTE_NEVER,
                                     .discard_until = -1,
                                     .quality_credit = (uint16_t)salt.second}};
}

static bool same_range(const mote_scalar *a, const mote_scalar *b) {
    return a->min == b->min && a->max == b->max && a->floor == b->floor;
}

// A closed form is worked out from the launch, so a change of gravity or drag would make live particles jump.
static bool must_step(const mote_track *track, const mote_emitter *emitter, const mote_emitter *previous) {
    return mote_needs_steps(emitter) ||
           (!mote_track_is_empty(track) &&
            (mote_track_is_stepped(track) || !same_range(&emitter->gravity_x, &previous->gravity_x) ||
             !same_range(&emitter->gravity_y, &previous->gravity_y) || !same_range(&emitter->drag, &previous->drag)));
}

static uint32_t columns_for(const mote_track *track, const mote_emitter *emitter, bool stepped) {
    uint32_t columns = MOTE_COLUMNS(MOTE_BIRTH, MOTE_VY) | track->extra_columns;
    const bool is_in_copy = emitter->nesting.copies > 0 || emitter->nesting.in_copy;
    const bool is_parent_in_copy = is_in_copy && emitter->spawns.count > 0;
    // These need to know where their birth frame's origin is.
    if (stepped || mote_homes(emitter) || emitter->form.type == MOTE_FORM_TYPE_BEAM || is_parent_in_copy) {
        columns |= MOTE_COLUMNS(MOTE_X, MOTE_Y);
    }
    columns |= (emitter->shape.color && emitter->shape.type == MOTE_SHAPE_PIXELS ? 1u << MOTE_TINT : 0) |
               (emitter->form.type == MOTE_FORM_TYPE_TRAIL ? 1u << MOTE_STRIP : 0) |
               ((is_in_copy && emitter->driver_set) || is_parent_in_copy ? 1u << MOTE_START : 0);
    if (emitter->align == MOTE_ALIGN_LAUNCH || (emitter->align == MOTE_ALIGN_VELOCITY && stepped)) {
        columns |= 1u << MOTE_HEADING;
    }
    if (mote_needs_momentum(emitter)) {
        columns |= MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_MOMENTUM_Y);
    }
    if (mote_collides(emitter)) {
        columns |= MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_SPAN);
    }
    // Live particles may depend on what the emitter no longer asks for.
    return mote_track_is_empty(track) ? columns : columns | track->pool.columns;
}

static mote_pool_layout layout_for(const mote_track *track, const mote_emitter *emitter, const mote_emitter *previous) {
    return (mote_pool_layout){columns_for(track, emitter, must_step(track, emitter, previous)),
                              (int16_t)(mote_has_ribbons(emitter) ? emitter->ribbon_points : 0),
                              (int16_t)(emitter->driver_set ? emitter->driver_set->table.columns : 0)};
}

static uint64_t driver_layout_of(const mote_emitter *emitter) {
    return emitter->driver_set ? emitter->driver_set->table.column_layout : 0;
}

bool mote_track_fits(const mote_track *track, const mote_emitter *emitter) {
    return mote_track_is_empty(track) || mote_pool_has_layout(&track->pool, layout_for(track, emitter, track->emitter));
}

static void convert_particles(const mote_world *world, const mote_instance *instance, mote_track *track,
                              const mote_emitter *previous, const mote_pool *old, bool stepped) {
    const mote_pool *pool = &track->pool;
    mote_kernel_input input;
    uint32_t new_columns = pool->columns & ~old->columns;
    if (stepped && !mote_track_is_stepped(track)) {
        mote_input_of(&input, instance, track);
        input.program = &previous->program;
        input.features = previous->program.features & ~(uint32_t)(MOTE_HAS_DRIVERS | MOTE_EXTRA_FEATURES);
        mote_storing_kernels(world->kernels, pool)->start_stepping(&input, pool->head, pool->tail);
        track->input_features |= MOTE_INPUT_STEPPED;
        // That has recorded their headings, which a particle that has stopped could not find again.
        new_columns &= previous->align == MOTE_ALIGN_VELOCITY ? ~(1u << MOTE_HEADING) : UINT32_MAX;
    }
    mote_birth_fill_columns(track, new_columns, pool->head, pool->tail);
    if (pool->driver_columns > 0 && driver_layout_of(track->emitter) != driver_layout_of(previous)) {
        mote_fill_driver_columns(instance, track);
    }
    if (mote_pool_has(pool, MOTE_BEND)) {
        track->next_death = MOTE_MIN(track->next_death, instance->now);
        track->shortest_life = 0;
    }
    // Points that were taken at another pace would be read out of order.
    if (pool->history > 0 &&
        (pool->history != old->history || track->emitter->program.ribbon.period != previous->program.ribbon.period)) {
        mote_input_of(&input, instance, track);
        mote_storing_kernels(world->kernels, pool)->record_history(&input, pool->head, pool->tail, 0, pool->history);
    }
}

// The end of the list of old frame sets, or NULL if no live particle was born in the present one.
static mote_old_frames **place_for_old_frames(mote_track *track) {
    mote_old_frames **end = &track->old_frames;
    for (; *end; end = &(*end)->newer) {
        if ((*end)->end_number == (uint32_t)track->born) {
            return NULL;
        }
    }
    return mote_track_is_empty(track) ? NULL : end;
}

void mote_track_set_features(mote_track *track, bool stepped) {
    bool posed = mote_pool_has(&track->pool, MOTE_POSE_A) || !mote_is_unturned(&track->pose);
    track->input_features = (stepped ? MOTE_INPUT_STEPPED : 0) | (posed ? MOTE_INPUT_POSED : 0);
    track->moves_on_ticks = stepped || track->pool.history > 0;
}

bool mote_refit_prepare(mote_refit *refit, mote_world *world, mote_track *track, const mote_emitter *previous,
                        const mote_emitter *emitter) {
    const mote_pool *pool = &track->pool;
    const mote_pool_layout layout = layout_for(track, emitter, previous);
    bool keeps_frames = previous->frame_set != emitter->frame_set &&
                        !mote_frame_set_same(previous->frame_set, emitter->frame_set) && place_for_old_frames(track);
    *refit =
        (mote_refit){.old_frames = keeps_frames ? mote_recycler_take(&world->recycler, sizeof(mote_old_frames)) : NULL};
    bool ok = (!keeps_frames || refit->old_frames) &&
              (mote_pool_has_layout(pool, layout) ||
               mote_storage_allocate(&refit->pool, world, track, layout, mote_track_is_empty(track) ? 0 : pool->slots));
    if (!ok) {
        mote_refit_cancel(refit, world);
    }
    return ok;
}

void mote_refit_cancel(mote_refit *refit, mote_world *world) {
    mote_recycler_give(&world->recycler, refit->old_frames, sizeof *refit->old_frames);
    mote_storage_free(world, &refit->pool);
    *refit = (mote_refit){0};
}

void mote_refit_apply(const mote_refit *refit, mote_world *world, mote_instance *instance, mote_track *track,
                      const mote_emitter *previous) {
    const mote_pool old_pool = track->pool;
    bool stepped = must_step(track, track->emitter, previous);
    if (refit->pool.columns != 0) {
        mote_storage_move(world, track, &refit->pool);
    }
    if (refit->old_frames) {
        *refit->old_frames = (mote_old_frames){mote_frame_set_retain(previous->frame_set), (uint32_t)track->born, NULL};
        *place_for_old_frames(track) = refit->old_frames;
        world->has_old_frames = true;
    }
    if (!mote_track_is_empty(track)) {
        convert_particles(world, instance, track, previous, &old_pool, stepped);
    }
    mote_track_set_features(track, stepped);
    if (instance->started) {
        mote_copies_refresh(instance, track);
        mote_schedule_plan(instance, track);
    }
}

bool mote_track_fit(mote_world *world, mote_instance *instance, mote_track *track, const mote_emitter *previous) {
    mote_refit refit;
    if (!mote_refit_prepare(&refit, world, track, previous, track->emitter)) {
        return false;
    }
    mote_refit_apply(&refit, world, instance, track, previous);
    return true;
}

void mote_track_meet_pose(mote_world *world, mote_instance *instance, mote_track *track) {
    const mote_pass pass = {.world = world, .instance = instance, .end = 1};
    const mote_pool *pool = &track->pool;
    mote_transform from = mote_birth_pose(&pass, track, 0), to = mote_birth_pose(&pass, track, 1);
    bool shared = mote_same_linear(&from, &to) && (mote_track_is_empty(track) || mote_same_linear(&track->pose, &to));
    // Without the memory for it, live particles turn with the instance.
    if (!shared && !mote_pool_has(pool, MOTE_POSE_A) &&
        mote_storage_reshape(world, track,
                             (mote_pool_layout){pool->columns | POSE_COLUMNS, pool->history, pool->driver_columns},
                             mote_track_is_empty(track) ? 0 : pool->slots)) {
        track->extra_columns |= POSE_COLUMNS;
        if (!mote_track_is_empty(track)) {
            mote_birth_fill_columns(track, POSE_COLUMNS, pool->head, pool->tail);
        }
    }
    track->pose = to;
    mote_track_set_features(track, mote_track_is_stepped(track));
}

static bool was_born_in(const mote_track *track, int slot, const mote_old_frames *old) {
    return (int32_t)(mote_number_of_key(mote_ints(&track->pool, MOTE_KEY)[slot], track->salt) - old->end_number) < 0;
}

bool mote_track_drop_old_frames(mote_world *world, mote_track *track) {
    while (track->old_frames &&
           (mote_track_is_empty(track) || !was_born_in(track, track->pool.head, track->old_frames))) {
        mote_old_frames *old = track->old_frames;
        track->old_frames = old->newer;
        mote_frame_set_release(old->set);
        mote_recycler_give(&world->recycler, old, sizeof *old);
    }
    return track->old_frames != NULL;
}

const mote_frame_set *mote_track_frames_at(const mote_track *track, int first, int *end) {
    const mote_old_frames *old = track->old_frames;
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
    return old->set;
}

void mote_track_clear(mote_track *track) {
    track->pool.head = track->pool.tail = 0;
    track->alive = track->occupied = track->fresh = 0;
    track->next_death = MOTE_NEVER;
    track->shortest_life = INT32_MAX;
}

void mote_track_destroy(mote_world *world, mote_track *track) {
    mote_storage_release(world, track);
    mote_track_drop_old_frames(world, track);
    mote_overrides_destroy(world, track);
    mote_buffer_release(&world->recycler, &track->copies);
    mote_emitter_release(track->emitter);
}
