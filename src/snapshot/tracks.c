// A track: its schedule and the shape of its pool, then its old frame sets and particles.
#include "base/limits.h"
#include "effect/traits.h"
#include "sim/copies.h"
#include "sim/schedule.h"
#include "snapshot/parts.h"

typedef struct linear {
    float a, b, c, d;
} linear;

// What is saved in another form than the track has it.
typedef struct extras {
    bool stepped, has_old_frames;
    int particles;
    uint32_t copies;
    linear pose;
    mote_stream by_time, by_distance;
} extras;

#define UNTURNED ((linear){1, 0, 0, 1})

#define STREAM_FIELDS(FIELD, stream)                                                                                   \
    FIELD(double, (stream).interval, 0)                                                                                \
    FIELD(double, (stream).credit, 0)                                                                                  \
    FIELD(mote_time, (stream).since, 0)                                                                                \
    FIELD(int64_t, (stream).taken, 0)

#define SCHEDULE_FIELDS(FIELD, schedule)                                                                               \
    FIELD(mote_time, (schedule).start, 0)                                                                              \
    FIELD(mote_time, (schedule).end, MOTE_NEVER - 1)                                                                   \
    FIELD(mote_time, (schedule).next_burst, MOTE_NEVER)                                                                \
    FIELD(mote_time, (schedule).discard_until, -1)                                                                     \
    FIELD(uint64_t, (schedule).chances, 0)                                                                             \
    FIELD(int, (schedule).chances_this_tick, 0)                                                                        \
    FIELD(uint16_t, (schedule).quality_credit, (uint16_t)track->salt.second)                                           \
    STREAM_FIELDS(FIELD, extra.by_time)                                                                                \
    STREAM_FIELDS(FIELD, extra.by_distance)

#define TRACK_FIELDS(SWITCH, FIELD)                                                                                    \
    SWITCH(extra.stepped)                                                                                              \
    SWITCH(extra.has_old_frames)                                                                                       \
    SWITCH(track->emits_on_ticks)                                                                                      \
    FIELD(int, extra.particles, 0)                                                                                     \
    FIELD(mote_salt, track->salt, (mote_salt){0})                                                                      \
    FIELD(uint64_t, track->born, 0)                                                                                    \
    FIELD(uint32_t, track->pool.columns, MOTE_COLUMNS(MOTE_BIRTH, MOTE_VY))                                            \
    FIELD(uint32_t, track->extra_columns, 0)                                                                           \
    FIELD(linear, extra.pose, UNTURNED)                                                                                \
    FIELD(int, track->fresh, 0)                                                                                        \
    FIELD(int, track->events_this_update, 0)                                                                           \
    FIELD(uint32_t, track->strip, 0)                                                                                   \
    FIELD(uint32_t, extra.copies, 0)                                                                                   \
    SCHEDULE_FIELDS(FIELD, track->schedule)

#define COPY_FIELDS(FIELD)                                                                                             \
    FIELD(mote_time, copy->cued, 0)                                                                                    \
    FIELD(mote_vec, copy->inheritance.origin, (mote_vec){0})                                                           \
    FIELD(mote_vec, copy->inheritance.velocity, (mote_vec){0})                                                         \
    FIELD(mote_color, copy->inheritance.tint, MOTE_NO_INHERITANCE.tint)                                                \
    FIELD(float, copy->inheritance.scale, 1)                                                                           \
    FIELD(int, copy->inheritance.choice, -1)                                                                           \
    FIELD(uint32_t, copy->inheritance.strip, 0)                                                                        \
    SCHEDULE_FIELDS(FIELD, copy->schedule)

// A stream without births carries over only its credit.
static mote_stream essence_of(const mote_stream *stream) {
    return stream->interval > 0 ? *stream : (mote_stream){.credit = stream->credit};
}

static void write_copy(mote_writer *writer, const mote_track *track, const mote_copy *copy) {
    const extras extra = {.by_time = essence_of(&copy->schedule.by_time),
                          .by_distance = essence_of(&copy->schedule.by_distance)};
    mote_record_state record = mote_begin_record(writer);
    COPY_FIELDS(MOTE_PUT_FIELD)
    mote_end_record(writer, record);
}

void mote_write_track(mote_writer *writer, const mote_instance *instance, const mote_track *track) {
    const extras extra = {.stepped = mote_track_is_stepped(track),
                          .has_old_frames = track->old_frames != NULL,
                          .particles = track->occupied,
                          .copies = track->copies.count,
                          .pose = {track->pose.a, track->pose.b, track->pose.c, track->pose.d},
                          .by_time = essence_of(&track->schedule.by_time),
                          .by_distance = essence_of(&track->schedule.by_distance)};
    mote_record_state record = mote_begin_record(writer);
    TRACK_FIELDS(MOTE_PUT_SWITCH, MOTE_PUT_FIELD)
    mote_end_record(writer, record);
    for (uint32_t n = 0; n < track->copies.count; n++) {
        write_copy(writer, track, (const mote_copy *)track->copies.items + n);
    }
    if (extra.has_old_frames) {
        mote_write_old_frames(writer, track);
    }
    if (extra.particles > 0) {
        mote_write_particles(writer, instance, track);
    }
}

static bool has_all_or_none(uint32_t columns, uint32_t group) {
    return (columns & group) == 0 || (columns & group) == group;
}

static bool columns_fit(const mote_track *track) {
    const uint32_t pose = MOTE_COLUMNS(MOTE_POSE_A, MOTE_POSE_D), columns = track->pool.columns;
    const uint32_t collision = MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_SPAN);
    // An empty pool keeps its columns for the next births, so it is checked as a full one.
    mote_track full = *track;
    full.pool.tail = 1;
    full.extra_columns = 0;
    bool stepped = mote_track_is_stepped(track);
    return columns >> MOTE_HISTORY == 0 &&
           (track->extra_columns & ~(pose | MOTE_COLUMNS(MOTE_TINT, MOTE_SCALE))) == 0 &&
           has_all_or_none(track->extra_columns, pose) && has_all_or_none(columns, pose) &&
           has_all_or_none(columns, MOTE_COLUMNS(MOTE_X, MOTE_Y)) &&
           has_all_or_none(columns, MOTE_COLUMNS(MOTE_MOMENTUM_X, MOTE_MOMENTUM_Y)) &&
           (!(columns & MOTE_COLUMNS(MOTE_BEND, MOTE_SPAN)) || (stepped && (columns & collision) == collision)) &&
           (stepped || !mote_needs_steps(track->emitter)) && mote_track_fits(&full, track->emitter);
}

static bool is_in_range(const mote_stream *stream) {
    return isfinite(stream->interval) && (stream->interval == 0 || stream->interval >= 0x1p-12) &&
           fabs(stream->credit) <= 1 && mote_is_between(stream->since, -1, MOTE_LATEST_TIME) &&
           mote_is_between(stream->taken, 0, INT64_MAX / 2);
}

static bool schedule_is_in_range(const mote_schedule *schedule) {
    return is_in_range(&schedule->by_time) && is_in_range(&schedule->by_distance) &&
           mote_is_between(schedule->start, -MOTE_LATEST_TIME, MOTE_LATEST_TIME) &&
           mote_is_between(schedule->end, -MOTE_LATEST_TIME, MOTE_NEVER - 1) &&
           mote_is_between(schedule->next_burst, -MOTE_LATEST_TIME, MOTE_NEVER) &&
           mote_is_between(schedule->discard_until, -MOTE_LATEST_TIME, MOTE_LATEST_TIME) &&
           mote_is_between(schedule->chances_this_tick, 0, INT32_MAX / 2);
}

// Whether catching up takes no more work than the emitter's own settings can ask for. The first update plans afresh.
static bool keeps_time(const mote_instance *instance, const mote_track *track) {
    const mote_schedule *schedule = &track->schedule;
    const mote_time lag = track->emitter->estimate.longest_life + (mote_time)2 * MOTE_STEPS_PER_SECOND;
    mote_time played = instance->asleep ? MOTE_MAX(instance->now, instance->clock - lag) : instance->now;
    double interval = schedule->by_time.interval;
    return !instance->started ||
           (track->next_birth > played && schedule->discard_until <= instance->clock &&
            (!instance->asleep || schedule->by_distance.interval == 0) &&
            (interval == 0 || interval * (double)mote_extremes_at(track->emitter, MOTE_PROP_RATE, 0).max >=
                                  0.5 * MOTE_STEPS_PER_SECOND));
}

static bool read_copy(mote_reader *reader, const mote_instance *instance, const mote_track *track, mote_copy *copy) {
    extras extra = {0};
    mote_record_state record = {0};
    *copy = (mote_copy){.schedule.is_copy = true, .inheritance.has_origin = true};
    MOTE_GET(reader, record.mask);
    COPY_FIELDS(MOTE_GET_FIELD)
    copy->schedule.by_time = extra.by_time;
    copy->schedule.by_distance = extra.by_distance;
    if (!mote_require(reader, schedule_is_in_range(&copy->schedule), "a nested effect's schedule")) {
        return false;
    }
    mote_track playing = *track;
    playing.schedule = copy->schedule;
    mote_schedule_resume(&playing);
    copy->schedule = playing.schedule;
    copy->next_birth = playing.next_birth;
    return mote_require(reader,
                        instance->started && keeps_time(instance, &playing) && extra.by_distance.interval == 0 &&
                            mote_is_between(copy->cued, instance->now, MOTE_LATEST_TIME) &&
                            copy->inheritance.choice >= -1,
                        "a nested effect's schedule");
}

static bool read_copies(mote_reader *reader, const mote_instance *instance, mote_track *track, uint32_t count) {
    if (!mote_require(reader,
                      track->is_spawned && track->emits_on_ticks && count <= (uint32_t)track->emitter->nesting.copies,
                      "a count of copies")) {
        return false;
    }
    if (!mote_buffer_reserve(&reader->world->recycler, &track->copies, count * sizeof(mote_copy))) {
        return mote_reader_fail_memory(reader);
    }
    while (track->copies.count < count &&
           read_copy(reader, instance, track, (mote_copy *)track->copies.items + track->copies.count)) {
        track->copies.count++;
    }
    return !reader->failed;
}

bool mote_read_track(mote_reader *reader, mote_instance *instance, mote_track *track) {
    extras extra = {0};
    mote_record_state record = {0};
    MOTE_GET(reader, record.mask);
    TRACK_FIELDS(MOTE_GET_SWITCH, MOTE_GET_FIELD)
    track->pose = (mote_transform){extra.pose.a, extra.pose.b, extra.pose.c, extra.pose.d, 0, 0};
    track->schedule.by_time = extra.by_time;
    track->schedule.by_distance = extra.by_distance;
    mote_track_set_features(track, extra.stepped);
    if (!mote_require(reader, columns_fit(track), "an emitter's storage") ||
        !mote_require(reader, schedule_is_in_range(&track->schedule), "an emitter's schedule")) {
        return false;
    }
    mote_schedule_resume(track);
    bool counts_fit = mote_is_between(extra.particles, 0, instance->now >= 0 ? MOTE_MAX_PARTICLES : 0) &&
                      track->fresh >= 0 && track->fresh <= MOTE_MAX_PARTICLES && track->events_this_update >= 0;
    return mote_require(reader, keeps_time(instance, track), "an emitter's schedule") &&
           mote_require(reader, counts_fit, "a count of particles") &&
           (extra.copies == 0 || read_copies(reader, instance, track, extra.copies)) &&
           (!extra.has_old_frames || (mote_read_old_frames(reader, track) &&
                                      mote_require(reader, mote_old_frames_ascend(track), "a frame set"))) &&
           (extra.particles == 0 || mote_read_particles(reader, instance, track, extra.particles));
}
