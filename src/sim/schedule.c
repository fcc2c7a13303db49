#include "sim/schedule.h"

#include "effect/traits.h"
#include "sim/birth.h"
#include "sim/drive.h"
#include "sim/override.h"
#include "sim/world.h"

enum {
    // With a huge rate and a tiny chance, trying for births would otherwise never end.
    CHANCES_PER_SLOT = 16,
    FREE_CHANCES = 4096,
};

static mote_time birth_time(const mote_stream *stream, int64_t number) {
    mote_time wait = mote_round_steps(((double)number - stream->credit) * stream->interval);
    return stream->since + MOTE_MAX(wait, 1);
}

// Carries the fraction of a birth that is owed over to the new rate.
static void set_rate(mote_stream *stream, mote_time at, double per_step) {
    double interval = per_step > 0 ? 1 / per_step : 0;
    if (interval != stream->interval || stream->next <= at || stream->next == MOTE_NEVER || stream->since > at) {
        if (stream->interval > 0 && at > stream->since) {
            double owed = stream->credit + (double)(at - stream->since) / stream->interval - (double)stream->taken;
            stream->credit = owed > 1 ? 0 : MOTE_MAX(owed, -1);
        }
        stream->since = at;
        stream->taken = 0;
        stream->interval = interval;
        stream->next = interval > 0 ? birth_time(stream, 1) : MOTE_NEVER;
    }
}

// Passes over the births up to `until`, and returns how many there were.
static uint64_t skip_births(mote_stream *stream, mote_time until) {
    int64_t guess = (int64_t)((double)(until - stream->since) / stream->interval + stream->credit) - 1;
    int64_t before = stream->taken;
    stream->taken = MOTE_MAX(guess, before);
    while ((stream->next = birth_time(stream, stream->taken + 1)) <= until) {
        stream->taken++;
    }
    return (uint64_t)(stream->taken - before);
}

static mote_time cycle_length(const mote_emitter *emitter) {
    return emitter->duration > 0 ? MOTE_MAX(mote_steps_of((double)emitter->duration), 1) : MOTE_NEVER;
}

mote_time mote_schedule_loop_length(const mote_track *track) {
    return track->emitter->loop ? cycle_length(track->emitter) : MOTE_NEVER;
}

mote_time mote_schedule_cycle_start(const mote_track *track, mote_time time) {
    mote_time since = time - track->schedule.start;
    return track->emitter->loop && since > 0 ? time - since % cycle_length(track->emitter) : track->schedule.start;
}

// The first firing at or after `from` steps into a cycle, or MOTE_NEVER.
static mote_time firing_from(const mote_burst *burst, mote_time from) {
    double first = (double)burst->time * MOTE_STEPS_PER_SECOND, gap = (double)burst->interval * MOTE_STEPS_PER_SECOND;
    if (mote_round_steps(first) >= from) {
        return mote_round_steps(first);
    }
    if (!(gap >= 1)) {
        return MOTE_NEVER;
    }
    int64_t number = (int64_t)(((double)from - 1 - first) / gap);
    while (mote_round_steps(first + (double)number * gap) < from) {
        number++;
    }
    return burst->cycles == 0 || number < burst->cycles ? mote_round_steps(first + (double)number * gap) : MOTE_NEVER;
}

// `length` is how far into a cycle firings still count.
static mote_time next_firing(const mote_track *track, const mote_burst *burst, mote_time after, mote_time length) {
    mote_time start = mote_schedule_cycle_start(track, after), offset = firing_from(burst, after + 1 - start);
    if (offset >= length && track->emitter->loop && track->emitter->duration > 0) {
        start += cycle_length(track->emitter);
        offset = firing_from(burst, 0);
    }
    return offset < length ? start + offset : MOTE_NEVER;
}

// The minimum count is made up at the start, and then at each tick, which is when the dead are counted.
static mote_time next_refill(const mote_track *track, mote_time after) {
    const mote_time tick = (after + MOTE_STEPS_PER_TICK) / MOTE_STEPS_PER_TICK * MOTE_STEPS_PER_TICK;
    const mote_time next = after < track->schedule.start ? track->schedule.start : tick;
    return mote_has_min_count(track->emitter) && next < track->schedule.end ? next : MOTE_NEVER;
}

// A refill counts as one.
static mote_time next_burst(const mote_track *track, mote_time after) {
    const mote_emitter *emitter = track->emitter;
    mote_time next = next_refill(track, after);
    for (int n = 0; n < emitter->bursts.count; n++) {
        mote_time time =
            next_firing(track, (const mote_burst *)emitter->bursts.items + n, after, cycle_length(emitter));
        next = MOTE_MIN(next, time);
    }
    return next;
}

// A cue of an emitter that does not loop may come after its emission has ended.
mote_time mote_schedule_next_cue(const mote_track *track, float offset, mote_time after) {
    mote_time length = track->emitter->loop ? MOTE_MIN(cycle_length(track->emitter) + 1, MOTE_NEVER) : MOTE_NEVER;
    return next_firing(track, &(mote_burst){.time = offset}, after, length);
}

// A rate that varies is taken at the middle of each tick.
static mote_time middle_of_tick(const mote_instance *instance, const mote_track *track) {
    return MOTE_MAX(instance->tick + MOTE_STEPS_PER_TICK / 2, track->schedule.start);
}

static float undriven_rate(const mote_track *track, mote_time middle) {
    const mote_scalar *rate = &track->emitter->rate;
    if (!mote_changes_over_life(rate)) {
        return mote_sample_range(rate, mote_unit(mote_hash64(track->salt.first, MOTE_PROP_RATE)));
    }
    float progress =
        (float)((double)(middle - mote_schedule_cycle_start(track, middle)) / (double)cycle_length(track->emitter));
    return mote_evaluate(&track->emitter->program.rate, track->salt.first, MOTE_MIN(progress, 1));
}

static double present_rate(const mote_instance *instance, const mote_track *track) {
    const mote_time middle = middle_of_tick(instance, track);
    return (double)mote_drive_at(instance, track, MOTE_PROP_RATE, 0, middle, undriven_rate(track, middle));
}

static bool emits(const mote_instance *instance, const mote_track *track) {
    return track->emitter->enabled && (track->schedule.is_copy || (!track->is_spawned && !instance->stopped));
}

static void find_next_birth(mote_track *track) {
    mote_time next =
        MOTE_MIN(track->schedule.next_burst, MOTE_MIN(track->schedule.by_time.next, track->schedule.by_distance.next));
    track->next_birth = next <= track->schedule.end ? next : MOTE_NEVER;
}

void mote_schedule_resume(mote_track *track) {
    mote_stream *streams[] = {&track->schedule.by_time, &track->schedule.by_distance};
    for (int n = 0; n < 2; n++) {
        streams[n]->next = streams[n]->interval > 0 ? birth_time(streams[n], streams[n]->taken + 1) : MOTE_NEVER;
    }
    find_next_birth(track);
}

static void set_stream(const mote_instance *instance, mote_track *track, mote_stream *stream, double per_step) {
    set_rate(stream, MOTE_MAX(instance->now, track->schedule.start), emits(instance, track) ? per_step : 0);
    find_next_birth(track);
}

void mote_schedule_follow_rate(const mote_instance *instance, mote_track *track) {
    set_stream(instance, track, &track->schedule.by_time, present_rate(instance, track) / MOTE_STEPS_PER_SECOND);
    track->emits_on_ticks =
        track->schedule.chances_this_tick > 0 ||
        (mote_rate_varies(track->emitter) && emits(instance, track) && instance->tick <= track->schedule.end) ||
        track->copies.count > 0;
}

void mote_schedule_tick(const mote_instance *instance, mote_track *track) {
    track->schedule.chances_this_tick = 0;
    track->emits_on_ticks = false;
    if (mote_rate_varies(track->emitter)) {
        mote_schedule_follow_rate(instance, track);
    }
}

void mote_schedule_follow_path(const mote_pass *pass, mote_track *track) {
    const mote_instance *instance = pass->instance;
    double per_step = 0;
    if (instance->moving && pass->end > pass->start) {
        mote_vec path = {instance->world.x - instance->from_world.x, instance->world.y - instance->from_world.y};
        float rate = mote_drive_at(instance, track, MOTE_PROP_RATE_BY_DISTANCE, 0, middle_of_tick(instance, track),
                                   track->emitter->rate_by_distance);
        per_step = (double)rate * (double)mote_length(path) / (double)(pass->end - pass->start);
    }
    set_stream(instance, track, &track->schedule.by_distance, MOTE_MIN(per_step, 4096));
}

static mote_time end_of_emission(const mote_emitter *emitter, mote_time start) {
    return emitter->duration > 0 && !emitter->loop ? start + cycle_length(emitter) : MOTE_NEVER - 1;
}

void mote_schedule_plan(const mote_instance *instance, mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    mote_time head_start = instance->restarted ? 0 : mote_steps_of((double)emitter->prewarm);
    track->schedule.start = instance->origin + mote_steps_of((double)emitter->delay) - head_start;
    track->schedule.end = end_of_emission(emitter, track->schedule.start);
    track->schedule.next_burst = emits(instance, track) ? next_burst(track, instance->now) : MOTE_NEVER;
    set_stream(instance, track, &track->schedule.by_distance, 0);
    mote_schedule_follow_rate(instance, track);
}

void mote_schedule_start_copy(const mote_instance *instance, mote_track *track, mote_time when) {
    mote_schedule *schedule = &track->schedule;
    const mote_time start = when + mote_steps_of((double)track->emitter->delay);
    *schedule = (mote_schedule){.by_time.next = MOTE_NEVER,
                                .by_distance.next = MOTE_NEVER,
                                .start = start,
                                .end = end_of_emission(track->emitter, start),
                                .discard_until = -1,
                                .chances = (uint64_t)track->strip << 32,
                                .quality_credit = schedule->quality_credit,
                                .is_copy = true};
    schedule->next_burst = next_burst(track, start - 1);
    mote_schedule_follow_rate(instance, track);
}

void mote_schedule_plan_copy(const mote_instance *instance, mote_track *track) {
    track->schedule.end = end_of_emission(track->emitter, track->schedule.start);
    track->schedule.next_burst = next_burst(track, instance->now);
    mote_schedule_follow_rate(instance, track);
}

void mote_schedule_restart(const mote_instance *instance, mote_track *track) {
    track->schedule.by_time = track->schedule.by_distance = (mote_stream){.next = MOTE_NEVER};
    track->schedule.discard_until = -1;
    mote_schedule_plan(instance, track);
}

// An emitter that the host has switched off, or left without any births, waits for the host.
bool mote_schedule_is_over(const mote_instance *instance, const mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    if (track->next_birth != MOTE_NEVER || track->copies.count > 0) {
        return false;
    }
    if (instance->stopped || track->is_spawned || !(emitter->enabled || mote_is_overridden(track, MOTE_PROP_ENABLED))) {
        return true;
    }
    for (int n = 0; n < emitter->cues.count; n++) {
        if (mote_schedule_next_cue(track, ((const mote_cue *)emitter->cues.items)[n].time, instance->now) !=
            MOTE_NEVER) {
            return false;
        }
    }
    bool only_bursts = emitter->bursts.count > 0 && !mote_departs_from(emitter, MOTE_PROP_RATE, &emitter->rate, 0) &&
                       !mote_emits_by_distance(emitter) && !mote_is_overridden(track, MOTE_PROP_RATE);
    return instance->now >= track->schedule.end || (only_bursts && next_burst(track, instance->now) == MOTE_NEVER);
}

static uint32_t quality_of(const mote_world *world, const mote_track *track) {
    return track->emitter->essential ? MOTE_FULL_QUALITY : world->quality;
}

// Carrying the remainder over spreads them evenly.
uint64_t mote_schedule_thin(const mote_world *world, mote_track *track, uint64_t count) {
    uint64_t quality = quality_of(world, track),
             parts = count % MOTE_FULL_QUALITY * quality + track->schedule.quality_credit;
    track->schedule.quality_credit = (uint16_t)(parts % MOTE_FULL_QUALITY);
    return count / MOTE_FULL_QUALITY * quality + parts / MOTE_FULL_QUALITY;
}

static bool is_certain(const mote_world *world, const mote_track *track) {
    return track->emitter->chance >= 1 && !mote_is_driven(track->emitter, MOTE_PROP_CHANCE) &&
           quality_of(world, track) == MOTE_FULL_QUALITY;
}

static bool passes_chance(mote_track *track, float chance) {
    return chance >= 1 || mote_unit(mote_hash64(track->salt.second, track->schedule.chances++)) < chance;
}

static bool is_born(const mote_pass *pass, mote_track *track, mote_time time) {
    track->schedule.chances_this_tick += !pass->tally;
    track->emits_on_ticks = true;
    return passes_chance(track,
                         mote_drive_at(pass->instance, track, MOTE_PROP_CHANCE, 0, time, track->emitter->chance)) &&
           mote_schedule_thin(pass->world, track, 1) == 1;
}

static bool has_room(const mote_track *track) {
    return mote_track_room(track) > 0 &&
           track->schedule.chances_this_tick < FREE_CHANCES + CHANCES_PER_SLOT * track->emitter->capacity;
}

static void discard(const mote_pass *pass, mote_track *track, uint64_t count) {
    const mote_emitter *emitter = track->emitter;
    uint64_t kept = (uint64_t)((double)count * (double)MOTE_MIN(emitter->chance, 1));
    // An emitter that can fill up may have countless births, and its numbers cannot come out right anyway.
    if (emitter->chance < 1 && emitter->estimate.peak <= emitter->capacity) {
        for (kept = 0; count > 0; count--) {
            kept += passes_chance(track, emitter->chance);
        }
    }
    track->born += mote_schedule_thin(pass->world, track, kept);
}

static bool outlives(const mote_track *track, mote_time birth, mote_time time) {
    const mote_emitter *emitter = track->emitter;
    return birth + emitter->estimate.shortest_life > time ||
           birth + mote_life_of(&emitter->program, track->salt, track->born + (uint64_t)track->pending) > time;
}

// For a sleeper, whose births all find room. Those that do not live to the end of the pass are only numbered.
static void add_survivors(const mote_pass *pass, mote_track *track, mote_time time, int count, int place) {
    for (int n = 0; n < count; n++) {
        if (pass->tally) {
            *pass->tally += outlives(track, time, pass->end);
            track->born++;
        } else if (!outlives(track, time, pass->end - MOTE_STEPS_PER_TICK)) {
            mote_birth_flush(pass, track, MOTE_BIRTHS_OWN);
            track->born++;
        } else if (mote_birth_add(pass, track, time, 1, place + n) == 0) {
            pass->instance->skipped_births++;
        }
    }
}

// Returns how many found room.
static inline int add_births(const mote_pass *pass, mote_track *track, mote_time time, int count, int place) {
    if (!pass->waking) {
        return mote_birth_add(pass, track, time, count, place);
    }
    add_survivors(pass, track, time, count, place);
    return count;
}

static void run_stream(const mote_pass *pass, mote_track *track, mote_stream *stream, mote_time until) {
    if (stream->next <= track->schedule.discard_until) {
        discard(pass, track, skip_births(stream, MOTE_MIN(until, track->schedule.discard_until)));
    }
    bool certain = is_certain(pass->world, track);
    while (stream->next <= until) {
        if (!has_room(track) ||
            ((certain || is_born(pass, track, stream->next)) && add_births(pass, track, stream->next, 1, 0) == 0)) {
            pass->instance->skipped_births += skip_births(stream, until);
            return;
        }
        stream->taken++;
        stream->next = birth_time(stream, stream->taken + 1);
    }
}

static void fire(const mote_pass *pass, mote_track *track, mote_time time, int count) {
    if (time <= track->schedule.discard_until) {
        discard(pass, track, (uint64_t)count);
        return;
    }
    bool certain = is_certain(pass->world, track);
    int place = certain ? add_births(pass, track, time, count, 0) : 0;
    while (!certain && place < count && has_room(track) &&
           (!is_born(pass, track, time) || add_births(pass, track, time, 1, place) == 1)) {
        place++;
    }
    pass->instance->skipped_births += (uint64_t)(count - place);
}

static void refill(const mote_pass *pass, mote_track *track, mote_time time) {
    const float least = mote_drive_at(pass->instance, track, MOTE_PROP_MIN_COUNT, 0, time, track->emitter->min_count);
    const int64_t wanted = (int64_t)mote_round_count(least) * quality_of(pass->world, track) / MOTE_FULL_QUALITY;
    if (wanted > track->occupied && time > track->schedule.discard_until) {
        mote_birth_add(pass, track, time, (int)wanted - track->occupied, 0);
    }
}

static void run_bursts(const mote_pass *pass, mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    mote_time time = track->schedule.next_burst;
    for (int n = 0; n < emitter->bursts.count; n++) {
        const mote_burst *burst = (const mote_burst *)emitter->bursts.items + n;
        if (next_firing(track, burst, time - 1, cycle_length(emitter)) == time) {
            uint64_t hash = mote_hash64(mote_hash64(track->salt.first, (uint64_t)n), (uint64_t)time);
            int count = mote_sample_count(&burst->count, mote_unit(hash));
            if (mote_is_driven(emitter, MOTE_PROP_BURST_COUNT)) {
                count = mote_round_count(
                    mote_drive_at(pass->instance, track, MOTE_PROP_BURST_COUNT, n, time, (float)count));
            }
            fire(pass, track, time, count);
        }
    }
    if (next_refill(track, time - 1) == time) {
        refill(pass, track, time);
    }
    track->schedule.next_burst = next_burst(track, time);
}

void mote_schedule_add_births(const mote_pass *pass, mote_track *track, mote_time until) {
    until = MOTE_MIN(until, track->schedule.end);
    // At one instant bursts come first, then births by time, then births by distance.
    while (track->next_birth <= until) {
        mote_time before_burst = MOTE_MIN(until, track->schedule.next_burst - 1);
        if (track->next_birth == track->schedule.next_burst) {
            run_bursts(pass, track);
        } else if (track->next_birth == track->schedule.by_time.next) {
            run_stream(pass, track, &track->schedule.by_time, MOTE_MIN(before_burst, track->schedule.by_distance.next));
        } else {
            run_stream(pass, track, &track->schedule.by_distance,
                       MOTE_MIN(before_burst, track->schedule.by_time.next - 1));
        }
        find_next_birth(track);
    }
}

void mote_schedule_run(const mote_pass *pass, mote_track *track, mote_time until) {
    mote_schedule_add_births(pass, track, until);
    mote_birth_flush(pass, track, MOTE_BIRTHS_OWN);
}

void mote_schedule_discard(const mote_pass *pass, mote_track *track, mote_time until) {
    track->schedule.discard_until = until;
    // A rate that changes must be followed tick by tick, and is discarded on the way.
    if (track->next_birth <= until && !mote_rate_varies(track->emitter)) {
        set_stream(pass->instance, track, &track->schedule.by_distance, 0);
        mote_schedule_run(pass, track, until);
    }
}
