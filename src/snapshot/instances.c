// An instance or a sprite: its settings, place and clock, then its tracks.
#include "effect/emitter.h"
#include "sim/drive.h"
#include "sim/replay.h"
#include "sim/sleep.h"
#include "sim/sprite.h"
#include "snapshot/assets.h"
#include "snapshot/parts.h"

// What is saved in another form than the instance has it.
typedef struct extras {
    bool started, has_overrides, has_parameters, has_beam_points;
    bool replayed;      // its tracks are left out
    bool diverged;      // it will not be replayed once it has started
    uint32_t quality;   // of its replay
    int unseen_updates; // counted no further than matters
} extras;

#define UNSEEN_FOR_LONG (MOTE_UPDATES_BEFORE_SLEEP + 1)
#define VEC(x, y) ((mote_vec){x, y})
#define WHITE ((mote_color){1, 1, 1, 1})

#define INSTANCE_FIELDS(SWITCH, FIELD)                                                                                 \
    SWITCH(extra.started)                                                                                              \
    SWITCH(extra.replayed)                                                                                             \
    SWITCH(extra.diverged)                                                                                             \
    SWITCH(extra.has_overrides)                                                                                        \
    SWITCH(extra.has_parameters)                                                                                       \
    SWITCH(extra.has_beam_points)                                                                                      \
    SWITCH(instance->is_sprite)                                                                                        \
    SWITCH(instance->has_events)                                                                                       \
    SWITCH(instance->paused)                                                                                           \
    SWITCH(instance->stopped)                                                                                          \
    SWITCH(instance->restarted)                                                                                        \
    SWITCH(instance->hidden)                                                                                           \
    SWITCH(instance->keep)                                                                                             \
    SWITCH(instance->moving)                                                                                           \
    SWITCH(instance->was_moving)                                                                                       \
    SWITCH(instance->asleep)                                                                                           \
    SWITCH(instance->has_base)                                                                                         \
    SWITCH(instance->has_target)                                                                                       \
    SWITCH(instance->has_velocity)                                                                                     \
    SWITCH(instance->has_own_velocity)                                                                                 \
    SWITCH(instance->has_noise_origin)                                                                                 \
    FIELD(uint32_t, extra.quality, MOTE_FULL_QUALITY)                                                                  \
    FIELD(uint64_t, instance->seed, 0)                                                                                 \
    FIELD(int64_t, instance->units, 0)                                                                                 \
    FIELD(double, instance->remainder, 0)                                                                              \
    FIELD(double, instance->time_scale, 1)                                                                             \
    FIELD(mote_time, instance->lead, 0)                                                                                \
    FIELD(mote_time, instance->clock, -1)                                                                              \
    FIELD(mote_time, instance->now, instance->clock)                                                                   \
    FIELD(mote_time, instance->origin, instance->lead)                                                                 \
    FIELD(mote_time, instance->last_death, -1)                                                                         \
    FIELD(mote_time, instance->steady_from, -1)                                                                        \
    FIELD(mote_time, instance->next_skip, 0)                                                                           \
    FIELD(int, extra.unseen_updates, UNSEEN_FOR_LONG)                                                                  \
    FIELD(mote_transform, instance->world, MOTE_IDENTITY)                                                              \
    FIELD(mote_transform, instance->local, instance->world)                                                            \
    FIELD(mote_transform, instance->base, MOTE_IDENTITY)                                                               \
    FIELD(mote_transform, instance->from_world, instance->world)                                                       \
    FIELD(mote_transform, instance->from_local, instance->local)                                                       \
    FIELD(mote_vec, instance->turn, VEC(1, 0))                                                                         \
    FIELD(mote_vec, instance->scale, VEC(1, 1))                                                                        \
    FIELD(mote_vec, instance->target, VEC(0, 0))                                                                       \
    FIELD(mote_vec, instance->own_velocity, VEC(0, 0))                                                                 \
    FIELD(mote_vec, instance->velocity, VEC(0, 0))                                                                     \
    FIELD(double, instance->noise_origin[0], 0)                                                                        \
    FIELD(double, instance->noise_origin[1], 0)                                                                        \
    FIELD(mote_color, instance->tint, WHITE)                                                                           \
    FIELD(int, instance->layer, 0)                                                                                     \
    FIELD(int, instance->priority, 0)                                                                                  \
    FIELD(float, instance->sort_key, 0)

#define SPRITE_FIELDS(SWITCH, FIELD)                                                                                   \
    SWITCH(options.has_anchor)                                                                                         \
    SWITCH(options.nearest)                                                                                            \
    FIELD(int, frame, 0)                                                                                               \
    FIELD(float, options.width, 0)                                                                                     \
    FIELD(float, options.height, 0)                                                                                    \
    FIELD(float, options.anchor_x, 0)                                                                                  \
    FIELD(float, options.anchor_y, 0)                                                                                  \
    FIELD(float, options.left, 0)                                                                                      \
    FIELD(float, options.top, 0)                                                                                       \
    FIELD(float, options.right, 0)                                                                                     \
    FIELD(float, options.bottom, 0)                                                                                    \
    FIELD(float, options.additive, 0)

static void write_sprite(mote_writer *writer, const mote_sprite *sprite) {
    const mote_sprite_options options = sprite->options;
    const int frame = sprite->frame;
    mote_record_state record = mote_begin_record(writer);
    SPRITE_FIELDS(MOTE_PUT_SWITCH, MOTE_PUT_FIELD)
    mote_end_record(writer, record);
    mote_write_atlas_reference(writer, sprite->atlas);
}

static void write_buffer(mote_writer *writer, const mote_buffer *buffer, size_t item_bytes) {
    mote_put_count(writer, buffer->count);
    mote_put(writer, buffer->items, buffer->count * item_bytes);
}

void mote_write_instance(mote_writer *writer, const mote_world *world, const mote_instance *instance) {
    const mote_track *tracks = instance->tracks;
    extras extra = {.started = instance->started,
                    .has_parameters = mote_parameters_of(instance).count > 0,
                    .has_beam_points = mote_beam_points_of(instance).count > 0,
                    .replayed = mote_instance_can_replay(instance),
                    .diverged = instance->diverged && !instance->started,
                    .quality = mote_instance_can_replay(instance) ? world->quality : MOTE_FULL_QUALITY,
                    .unseen_updates = (int)MOTE_MIN(world->updates - instance->last_seen, UNSEEN_FOR_LONG)};
    for (int t = 0; !extra.replayed && t < instance->track_count; t++) {
        extra.has_overrides |= tracks[t].overrides != NULL;
    }
    mote_record_state record = mote_begin_record(writer);
    INSTANCE_FIELDS(MOTE_PUT_SWITCH, MOTE_PUT_FIELD)
    mote_end_record(writer, record);
    if (instance->is_sprite) {
        write_sprite(writer, instance->sprite);
        return;
    }
    mote_write_effect_reference(writer, instance);
    if (extra.has_parameters) {
        write_buffer(writer, &instance->inputs->parameters, sizeof(mote_parameter_value));
    }
    if (extra.has_beam_points) {
        write_buffer(writer, &instance->inputs->beam_points, sizeof(mote_vec));
    }
    for (int t = 0; extra.has_overrides && t < instance->track_count; t++) {
        const uint8_t overridden = tracks[t].overrides != NULL;
        MOTE_PUT(writer, overridden);
        if (overridden) {
            mote_write_overrides(writer, &tracks[t]);
        }
    }
    for (int t = 0; !extra.replayed && t < instance->track_count; t++) {
        mote_write_track(writer, instance, &tracks[t]);
    }
    if (instance->has_events) {
        mote_write_waiting_events(writer, instance);
    }
}

static bool read_sprite(mote_reader *reader, mote_instance *instance) {
    mote_sprite_options options = {0};
    int frame;
    mote_record_state record = {0};
    MOTE_GET(reader, record.mask);
    SPRITE_FIELDS(MOTE_GET_SWITCH, MOTE_GET_FIELD)
    mote_atlas *atlas = mote_read_atlas_reference(reader);
    mote_sprite shaped;
    if (mote_require(reader, mote_sprite_shape(&shaped, atlas, frame, options), "a sprite")) {
        instance->sprite = mote_recycler_take(&reader->world->recycler, sizeof shaped);
    }
    if (!instance->sprite) {
        mote_atlas_release(atlas);
        return mote_reader_fail_memory(reader);
    }
    *instance->sprite = shaped;
    return true;
}

static bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

static bool settings_fit(const mote_instance *instance, const extras *extra) {
    const mote_color *tint = &instance->tint;
    return isfinite(instance->time_scale) && instance->time_scale >= 0 && isfinite(instance->sort_key) &&
           is_fraction(tint->r) && is_fraction(tint->g) && is_fraction(tint->b) && is_fraction(tint->a) &&
           mote_is_between(extra->unseen_updates, 0, UNSEEN_FOR_LONG) && extra->quality <= MOTE_FULL_QUALITY &&
           (!extra->replayed || (extra->started && !instance->has_events)) &&
           !(instance->is_sprite && (extra->started || instance->has_events));
}

// Only a sleeper may be behind its clock: any other would have to play all the time between.
static bool clock_fits(const mote_instance *instance, bool started) {
    const int64_t most_units = ((int64_t)1 << 60) + MOTE_UNITS_PER_STEP;
    if (!mote_is_between(instance->units, 0, started ? most_units : 0) || !(fabs(instance->remainder) <= 1) ||
        !mote_is_between(instance->lead, 0, started ? MOTE_LATEST_TIME / 8 : 0) ||
        !mote_is_between(instance->origin, 0, MOTE_LATEST_TIME) ||
        !mote_is_between(instance->last_death, -1, MOTE_LATEST_TIME) ||
        !mote_is_between(instance->steady_from, -1, MOTE_LATEST_TIME)) {
        return false;
    }
    mote_time clock = started ? instance->lead + (instance->units + MOTE_UNITS_PER_STEP / 2) / MOTE_UNITS_PER_STEP : -1;
    return instance->clock == clock && mote_is_between(instance->now, instance->asleep ? -1 : clock, clock) &&
           mote_is_between(instance->next_skip, 0, clock + (mote_time)2 * MOTE_STEPS_PER_SECOND) &&
           (!instance->asleep || (started && !instance->moving && !instance->was_moving));
}

static bool replay_tracks(mote_reader *reader, mote_instance *instance, uint32_t quality) {
    mote_status status = mote_instance_replay(reader->world, instance, quality);
    instance->diverged |= quality != reader->quality;
    return status == MOTE_ERROR_MEMORY ? mote_reader_fail_memory(reader)
                                       : mote_require(reader, status == MOTE_OK, "an instance's clock");
}

static bool read_tracks(mote_reader *reader, mote_instance *instance, const extras *extra) {
    mote_world *world = reader->world;
    for (int t = 0; extra->has_overrides && t < instance->track_count; t++) {
        if (mote_get_switch(reader)) {
            mote_read_overrides(reader, &instance->tracks[t]);
        }
    }
    if (extra->has_overrides && !reader->failed && !mote_instance_refresh(world, instance)) {
        return mote_reader_fail_memory(reader);
    }
    instance->started = extra->started;
    mote_require(reader, instance->can_sleep || !instance->asleep, "an instance's clock");
    for (int t = 0; !reader->failed && t < instance->track_count; t++) {
        mote_read_track(reader, instance, &instance->tracks[t]);
    }
    mote_instance_recount(instance);
    return !reader->failed && (!instance->has_events || mote_read_waiting_events(reader, instance));
}

static bool read_buffer(mote_reader *reader, mote_buffer *buffer, size_t item_bytes, int most) {
    const uint32_t count = mote_get_count(reader, item_bytes);
    if (!mote_require(reader, mote_is_between(count, 1, most), "an instance's setting")) {
        return false;
    }
    if (!mote_buffer_reserve(&reader->world->recycler, buffer, count * item_bytes)) {
        return mote_reader_fail_memory(reader);
    }
    buffer->count = count;
    mote_get(reader, buffer->items, count * item_bytes);
    return !reader->failed;
}

static bool read_host_inputs(mote_reader *reader, mote_instance *instance, const extras *extra) {
    if (!extra->has_parameters && !extra->has_beam_points && !instance->inputs) {
        return true;
    }
    mote_host_inputs *inputs = mote_instance_inputs(reader->world, instance);
    if (!inputs) {
        return mote_reader_fail_memory(reader);
    }
    inputs->parameters.count = 0;
    bool ok =
        (!extra->has_parameters ||
         read_buffer(reader, &inputs->parameters, sizeof(mote_parameter_value), MOTE_MAX_PARAMETERS)) &&
        (!extra->has_beam_points || read_buffer(reader, &inputs->beam_points, sizeof(mote_vec), MOTE_MAX_BEAM_POINTS));
    for (uint32_t n = 0; ok && n < mote_parameters_of(instance).count; n++) {
        ok = mote_require(reader, isfinite(((const mote_parameter_value *)mote_parameters_of(instance).items)[n].value),
                          "a parameter");
    }
    return ok;
}

static bool read_into(mote_reader *reader, mote_instance *instance, const mote_instance *replaced) {
    extras extra;
    mote_record_state record = {0};
    MOTE_GET(reader, record.mask);
    INSTANCE_FIELDS(MOTE_GET_SWITCH, MOTE_GET_FIELD)
    if (!mote_require(reader, settings_fit(instance, &extra), "an instance's setting") ||
        !mote_require(reader, clock_fits(instance, extra.started), "an instance's clock")) {
        return false;
    }
    instance->diverged = extra.started ? !extra.replayed : extra.diverged;
    instance->tick = instance->now < 0 ? 0 : instance->now - instance->now % MOTE_STEPS_PER_TICK;
    instance->last_seen = reader->world->updates - extra.unseen_updates;
    if (instance->is_sprite) {
        return read_sprite(reader, instance);
    }
    mote_effect *effect = mote_read_effect_reference(reader, replaced ? replaced->effect : NULL);
    // As for a new play, which works out all that follows from the emitters.
    if (!effect || !(mote_instance_create_tracks(reader->world, instance, effect) || mote_reader_fail_memory(reader)) ||
        !read_host_inputs(reader, instance, &extra)) {
        return false;
    }
    return extra.replayed ? replay_tracks(reader, instance, extra.quality) : read_tracks(reader, instance, &extra);
}

mote_instance *mote_read_instance(mote_reader *reader, const mote_instance *replaced) {
    mote_instance *instance = mote_recycler_take(&reader->world->recycler, sizeof *instance);
    if (!instance) {
        mote_reader_fail_memory(reader);
        return NULL;
    }
    *instance = (mote_instance){0};
    if (!read_into(reader, instance, replaced)) {
        mote_discard_instance(reader->world, instance);
        return NULL;
    }
    return instance;
}

void mote_discard_instance(mote_world *world, mote_instance *instance) {
    mote_instance_destroy(world, instance);
    mote_recycler_give(&world->recycler, instance, sizeof *instance);
}
