#include "sim/events.h"

#include "base/memory.h"
#include "base/sort.h"
#include "effect/emitter.h"
#include "effect/traits.h"
#include "sim/input.h"
#include "sim/schedule.h"
#include "sim/watch.h"

#include <string.h>

// Room for events is made with a wide margin, so that a busier update seldom has to allocate.
enum {
    FEWEST_EVENTS = 1024 / sizeof(mote_raised_event), // one of the sizes that buffers come in
    MARGIN = 3,
};

// An emitter with cues alone cannot raise many.
static int capacity_of(const mote_emitter *emitter) {
    const int repeats = MOTE_MAX(8, emitter->nesting.copies);
    return mote_raises_events(emitter) ? emitter->event_capacity
                                       : MOTE_MIN(emitter->cues.count * repeats, emitter->event_capacity);
}

void mote_events_destroy(mote_world *world, mote_instance *instance) {
    for (uint32_t n = 0; n < instance->observers->events.count; n++) {
        mote_emitter_release(((mote_raised_event *)instance->observers->events.items)[n].owner);
    }
    mote_buffer_release(&world->recycler, &instance->observers->events);
}

static bool raises(const mote_emitter *emitter, mote_event_type type) {
    return type == MOTE_EVENT_BIRTH   ? emitter->birth_events
           : type == MOTE_EVENT_DEATH ? emitter->death_events
                                      : emitter->collision_events;
}

static const mote_event_type PARTICLE_EVENTS[] = {MOTE_EVENT_BIRTH, MOTE_EVENT_COLLISION, MOTE_EVENT_DEATH};

bool mote_events_reserve(const mote_pass *pass, const int64_t *births) {
    mote_instance *instance = pass->instance;
    uint64_t total = instance->observers->events.count;
    for (int t = 0; (instance->watched || instance->next_cue <= pass->end) && t < instance->track_count; t++) {
        const mote_track *track = &instance->tracks[t];
        int64_t most = track->emitter->cues.count > 0 && instance->next_cue <= pass->end ? INT32_MAX : 0;
        for (size_t n = 0; n < MOTE_COUNT_OF(PARTICLE_EVENTS); n++) {
            most += raises(track->emitter, PARTICLE_EVENTS[n])
                        ? mote_watch_most(pass, track, PARTICLE_EVENTS[n], births[t])
                        : 0;
        }
        total += (uint64_t)MOTE_MIN(most, capacity_of(track->emitter));
    }
    return total == 0 || mote_pass_reserve(pass, &instance->observers->events,
                                           MOTE_MAX(total, FEWEST_EVENTS) * sizeof(mote_raised_event));
}

// NULL, and counted, if there is no room.
static mote_raised_event *add_event(const mote_pass *pass, mote_track *track, mote_event_type type, mote_time when) {
    mote_instance *instance = pass->instance;
    mote_buffer *events = &instance->observers->events;
    if (track->events_this_update >= capacity_of(track->emitter) ||
        !mote_pass_reserve(pass, events,
                           MOTE_MAX((uint64_t)events->count + 1, FEWEST_EVENTS) * sizeof(mote_raised_event))) {
        instance->observers->dropped_events++;
        return NULL;
    }
    track->events_this_update++;
    instance->has_events = true;
    // A death is seen a step early. Ranking it between the two steps gives one order wherever a frame ends.
    double since = (double)(when - pass->start) + (type == MOTE_EVENT_DEATH ? 0.5 : 0);
    double fraction = pass->end > pass->start ? since / (double)(pass->end - pass->start) : 0;
    when += type == MOTE_EVENT_DEATH;
    mote_raised_event *raised = (mote_raised_event *)events->items + events->count++;
    *raised = (mote_raised_event){.event = {.type = type,
                                            .emitter = (int)(track - instance->tracks),
                                            .instance = instance->id,
                                            .user = instance->user,
                                            .cue = "",
                                            .time = (double)(when - instance->lead) / MOTE_STEPS_PER_SECOND},
                                  .rank = (int32_t)(MOTE_MIN(fraction, 2) * 0x1p29)};
    return raised;
}

static void set_motion(const mote_world *world, mote_event *event, mote_vec position, mote_vec velocity) {
    event->x = position.x;
    event->y = mote_flip(world, position).y;
    event->velocity_x = velocity.x;
    event->velocity_y = mote_flip(world, velocity).y;
}

static void raise_for_particles(const mote_pass *pass, mote_track *track, mote_event_type type, mote_time until) {
    const mote_pool *pool = &track->pool;
    mote_time when = 0;
    for (int slot = pool->head; (slot = mote_watch_next(pass, track, type, slot, until, &when)) < pool->tail; slot++) {
        mote_raised_event *raised = add_event(pass, track, type, when);
        if (raised) {
            mote_particle_state state = mote_watch_inspect(pass, track, type, slot, when);
            set_motion(pass->world, &raised->event, state.position, state.velocity);
            raised->event.particle = mote_number_of_key(state.key, track->salt);
        }
    }
}

void mote_events_raise(const mote_pass *pass, mote_time until) {
    const mote_instance *instance = pass->instance;
    for (mote_track *track = instance->tracks; !pass->quiet && track < instance->tracks + instance->track_count;
         track++) {
        for (size_t n = 0; mote_raises_events(track->emitter) && n < MOTE_COUNT_OF(PARTICLE_EVENTS); n++) {
            if (raises(track->emitter, PARTICLE_EVENTS[n])) {
                raise_for_particles(pass, track, PARTICLE_EVENTS[n], until);
            }
        }
    }
}

// Returns when it is next due.
static mote_time raise_cue(const mote_pass *pass, mote_track *track, const mote_cue *cue, mote_time after,
                           mote_time until, const mote_vec *place) {
    mote_time when = pass->quiet ? pass->end : after;
    while ((when = mote_schedule_next_cue(track, cue->time, when)) <= until) {
        mote_raised_event *raised = add_event(pass, track, MOTE_EVENT_CUE, when);
        if (raised) {
            mote_kernel_input input;
            mote_input_at(&input, pass, track, when);
            mote_transform pose = mote_birth_pose(pass, track, when);
            set_motion(pass->world, &raised->event,
                       mote_apply(input.outer, place ? *place : (mote_vec){pose.x, pose.y}), (mote_vec){0, 0});
            raised->event.cue = cue->name;
            raised->owner = mote_emitter_retain(track->emitter);
        }
    }
    return when;
}

mote_time mote_events_raise_track_cues(const mote_pass *pass, mote_track *track, mote_time after, mote_time until,
                                       const mote_vec *place) {
    const mote_emitter *emitter = track->emitter;
    mote_time earliest = MOTE_NEVER;
    for (int n = 0; emitter->enabled && n < emitter->cues.count; n++) {
        mote_time next = raise_cue(pass, track, (const mote_cue *)emitter->cues.items + n, after, until, place);
        earliest = MOTE_MIN(earliest, next);
    }
    return earliest;
}

void mote_events_raise_cues(const mote_pass *pass, mote_time until) {
    mote_instance *instance = pass->instance;
    instance->next_cue = MOTE_NEVER;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (!instance->stopped && track->emitter->nesting.copies == 0) {
            mote_time next = mote_events_raise_track_cues(pass, track, instance->now, until, NULL);
            instance->next_cue = MOTE_MIN(instance->next_cue, next);
        }
    }
}

// An emitter that an event references counts as shared, and the host's next override would copy it. Without memory
// the references stay.
static void copy_cue_names(mote_world *world) {
    mote_raised_event *end = world->events + world->event_count;
    size_t bytes = 0;
    for (const mote_raised_event *raised = world->events; raised < end; raised++) {
        bytes += raised->owner ? strlen(raised->event.cue) + 1 : 0;
    }
    if (!mote_reserve(mote_allocator_of(world), &world->cue_names, &world->cue_name_capacity, bytes, 1)) {
        return;
    }
    char *next = world->cue_names;
    for (mote_raised_event *raised = world->events; raised < end; raised++) {
        if (raised->owner) {
            bytes = strlen(raised->event.cue) + 1;
            raised->event.cue = memcpy(next, raised->event.cue, bytes);
            next += bytes;
            mote_emitter_release(raised->owner);
            raised->owner = NULL;
        }
    }
}

void mote_events_gather(mote_world *world, mote_instance *instance) {
    const mote_allocator *allocator = mote_allocator_of(world);
    const mote_raised_event *events = instance->observers->events.items;
    size_t total = world->event_count + instance->observers->events.count;
    size_t room = total > world->event_capacity ? MARGIN * (total + FEWEST_EVENTS) : world->event_capacity;
    if (mote_reserve(allocator, &world->events, &world->event_capacity, room, sizeof *world->events) &&
        mote_reserve(allocator, &world->event_order, &world->event_order_capacity, room, sizeof *world->event_order)) {
        for (; world->event_count < total; world->event_count++, events++) {
            world->event_order[world->event_count] = mote_sort_key(events->rank, world->event_count);
            world->events[world->event_count] = *events;
        }
        instance->observers->events.count = 0;
    } else {
        instance->observers->dropped_events += instance->observers->events.count;
        mote_events_destroy(world, instance);
    }
    for (int t = 0; t < instance->track_count; t++) {
        instance->tracks[t].events_this_update = 0;
    }
    instance->has_events = false;
}

void mote_events_sort(mote_world *world) {
    if (world->event_count > 0) {
        mote_sort_keys(world->event_order, world->event_count);
        copy_cue_names(world);
    }
}

void mote_events_forget(mote_world *world) {
    while (world->event_count > 0) {
        mote_emitter_release(world->events[--world->event_count].owner);
    }
}

int mote_world_event_count(const mote_world *world) {
    return world ? (int)world->event_count : 0;
}

bool mote_world_get_event(const mote_world *world, int index, mote_event *event, size_t size) {
    if (index < 0 || index >= mote_world_event_count(world)) {
        return false;
    }
    mote_write_sized(event, size, &world->events[(uint32_t)world->event_order[index]].event, sizeof *event);
    return true;
}

int mote_world_get_events(const mote_world *world, int first, mote_event *events, int capacity, size_t size) {
    int count = 0;
    while (events && first >= 0 && count < capacity &&
           mote_world_get_event(world, first + count, (mote_event *)(void *)((char *)events + (size_t)count * size),
                                size)) {
        count++;
    }
    return count;
}
