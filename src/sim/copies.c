#include "sim/copies.h"

#include "effect/traits.h"
#include "sim/events.h"
#include "sim/input.h"
#include "sim/schedule.h"
#include "sim/world.h"

// Scheduling works on a track's own schedule, so a copy's is exchanged with it for the while. Thinning stays the
// track's, or copies that each emit one particle would all be thinned alike. So does the count of tries in a tick,
// whose limit is for them all.
static void exchange_schedules(mote_track *track, mote_copy *copy) {
    const mote_schedule schedule = track->schedule;
    const mote_time next_birth = track->next_birth;
    track->schedule = copy->schedule;
    track->schedule.quality_credit = schedule.quality_credit;
    track->schedule.chances_this_tick = schedule.chances_this_tick;
    track->next_birth = copy->next_birth;
    copy->schedule = schedule;
    copy->next_birth = next_birth;
    track->emits_on_ticks = true;
}

static bool is_endless(const mote_emitter *emitter) {
    return emitter->estimate.endless || (emitter->loop && emitter->duration > 0 && emitter->cues.count > 0);
}

// Judged at the tick, so that it does not depend on where frames end.
static bool is_over(const mote_instance *instance, mote_track *track, mote_copy *copy) {
    const mote_emitter *emitter = track->emitter;
    bool may_resume =
        (mote_rate_varies(emitter) || mote_is_driven(emitter, MOTE_PROP_RATE)) && copy->schedule.end >= instance->tick;
    if (copy->next_birth != MOTE_NEVER || may_resume) {
        return false;
    }
    bool over = true;
    exchange_schedules(track, copy);
    for (int n = 0; over && n < emitter->cues.count; n++) {
        over = mote_schedule_next_cue(track, ((const mote_cue *)emitter->cues.items)[n].time, instance->tick - 1) ==
               MOTE_NEVER;
    }
    exchange_schedules(track, copy);
    return over;
}

void mote_copies_tick(const mote_instance *instance, mote_track *track) {
    mote_copy *copies = track->copies.items;
    uint32_t kept = 0;
    track->schedule.chances_this_tick = 0;
    for (uint32_t n = 0; n < track->copies.count; n++) {
        exchange_schedules(track, &copies[n]);
        mote_schedule_follow_rate(instance, track);
        exchange_schedules(track, &copies[n]);
        if (!is_over(instance, track, &copies[n])) {
            copies[kept++] = copies[n];
        }
    }
    track->copies.count = kept;
    track->emits_on_ticks = kept > 0;
}

void mote_copies_refresh(const mote_instance *instance, mote_track *track) {
    const mote_emitter *emitter = track->emitter;
    track->copies.count = emitter->enabled ? MOTE_MIN(track->copies.count, (uint32_t)emitter->nesting.copies) : 0;
    if (instance->stopped) {
        mote_copies_stop(track);
    }
    for (uint32_t n = 0; n < track->copies.count; n++) {
        mote_copy *copy = (mote_copy *)track->copies.items + n;
        exchange_schedules(track, copy);
        mote_schedule_plan_copy(instance, track);
        exchange_schedules(track, copy);
    }
}

void mote_copies_stop(mote_track *track) {
    track->copies.count = is_endless(track->emitter) ? 0 : track->copies.count;
}

// The copies that have births due, as a binary heap of their indices.
typedef struct due_copies {
    const mote_copy *copies;
    int count;
    uint16_t heap[MOTE_MAX_COPIES];
} due_copies;

// The earlier birth, and at one instant the older copy's.
static bool comes_before(const due_copies *due, int a, int b) {
    const mote_time first = due->copies[due->heap[a]].next_birth, second = due->copies[due->heap[b]].next_birth;
    return first < second || (first == second && due->heap[a] < due->heap[b]);
}

static void sift_down(due_copies *due, int place) {
    for (int child; (child = 2 * place + 1) < due->count; place = child) {
        child += child + 1 < due->count && comes_before(due, child + 1, child);
        if (!comes_before(due, child, place)) {
            return;
        }
        const uint16_t index = due->heap[place];
        due->heap[place] = due->heap[child];
        due->heap[child] = index;
    }
}

static void list_due_copies(due_copies *due, const mote_track *track, mote_time until) {
    due->copies = track->copies.items;
    due->count = 0;
    for (uint32_t n = 0; n < track->copies.count; n++) {
        if (due->copies[n].next_birth <= until) {
            due->heap[due->count++] = (uint16_t)n;
        }
    }
    for (int place = due->count / 2 - 1; place >= 0; place--) {
        sift_down(due, place);
    }
}

// Differences of stamps must not wrap while a particle born at `birth` lives.
static mote_stamp stamp_near(mote_time time, mote_time birth) {
    const mote_time farthest = (mote_time)1 << 28;
    return (mote_stamp)MOTE_MIN(MOTE_MAX(time, birth - farthest), birth + farthest);
}

mote_stamp mote_copies_start_of_child(const mote_instance *instance, const mote_track *parent, int slot,
                                      const mote_track *child, mote_time birth) {
    if (!mote_pool_has(&parent->pool, MOTE_START)) {
        return (mote_stamp)birth;
    }
    const mote_time start = mote_time_of(instance, mote_ints(&parent->pool, MOTE_START)[slot]);
    return stamp_near(
        start - mote_steps_of((double)parent->emitter->delay) + mote_steps_of((double)child->emitter->delay), birth);
}

static mote_vec origin_in_world(const mote_pass *pass, const mote_track *track, const mote_copy *copy, mote_time time) {
    mote_kernel_input input;
    mote_input_at(&input, pass, track, time);
    return mote_apply(input.outer, copy->inheritance.origin);
}

static void add_next_births(const mote_pass *pass, mote_track *track, mote_copy *copy, mote_time until) {
    const mote_time time = copy->next_birth;
    const int pending = track->pending;
    mote_inheritance inheritance = copy->inheritance;
    // The emitter's frames may have changed since the copy started.
    inheritance.choice = MOTE_MIN(inheritance.choice, track->emitter->frame_set->tables.choice_count - 1);
    inheritance.origin = origin_in_world(pass, track, copy, time);
    exchange_schedules(track, copy);
    const uint64_t skipped = pass->instance->skipped_births;
    mote_schedule_add_births(pass, track, time);
    // No room comes free before the next tick, so the rest of what is due is passed over at once.
    if (pass->instance->skipped_births != skipped) {
        mote_schedule_add_births(pass, track, until);
    }
    inheritance.start = stamp_near(mote_schedule_cycle_start(track, time), time);
    exchange_schedules(track, copy);
    if (track->pending > pending) {
        mote_birth_inherit(pass, track, track->pending - pending, &inheritance);
    }
}

void mote_copies_add_births(const mote_pass *pass, mote_track *track, mote_time until) {
    due_copies due;
    list_due_copies(&due, track, until);
    while (due.count > 0) {
        mote_copy *copy = (mote_copy *)track->copies.items + due.heap[0];
        add_next_births(pass, track, copy, until);
        if (copy->next_birth > until) {
            due.heap[0] = due.heap[--due.count];
        }
        sift_down(&due, 0);
    }
}

bool mote_copies_start(const mote_pass *pass, mote_track *track, mote_time when, const mote_inheritance *inheritance) {
    mote_instance *instance = pass->instance;
    const mote_nesting *nesting = &track->emitter->nesting;
    if (instance->stopped && is_endless(track->emitter)) {
        return true;
    }
    if (track->copies.count >= (uint32_t)nesting->copies) {
        return false;
    }
    if (!mote_pass_reserve(pass, &track->copies, (track->copies.count + 1) * sizeof(mote_copy))) {
        instance->diverged = true;
        return false;
    }
    mote_kernel_input input;
    mote_input_at(&input, pass, track, when);
    const mote_transform inward = mote_invert(input.outer), pose = mote_instance_pose(pass, track, when);
    mote_copy *copy = (mote_copy *)track->copies.items + track->copies.count++;
    *copy = (mote_copy){.cued = when - 1, .inheritance = *inheritance};
    copy->inheritance.has_position = false;
    copy->inheritance.has_origin = true;
    copy->inheritance.origin =
        mote_add(mote_apply(&inward, inheritance->position), mote_apply_linear(&pose, nesting->copy_offset));
    copy->inheritance.strip = ++track->strip;
    const int tries = track->schedule.chances_this_tick;
    exchange_schedules(track, copy);
    mote_schedule_start_copy(instance, track, when);
    track->schedule.chances_this_tick = tries;
    exchange_schedules(track, copy);
    instance->next_work = 0;
    return true;
}

void mote_copies_raise_cues(const mote_pass *pass, mote_track *track, mote_time until) {
    for (uint32_t n = 0; n < track->copies.count; n++) {
        mote_copy *copy = (mote_copy *)track->copies.items + n;
        if (track->emitter->cues.count > 0) {
            exchange_schedules(track, copy);
            mote_events_raise_track_cues(pass, track, copy->cued, until, &copy->inheritance.origin);
            exchange_schedules(track, copy);
        }
        copy->cued = until;
    }
}
