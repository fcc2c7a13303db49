#include "sim/events.h"

#include "base/memory.h"
#include "base/sort.h"
#include "effect/emitter.h"
#include "sim/schedule.h"
#include "sim/watch.h"
#include "sim/world.h"

#include <string.h>

static bool raises_events(const mote_emitter *emitter) {
    return emitter->birth_events || emitter->death_events || emitter->collision_events;
}

// An emitter with cues alone cannot raise many.
static int capacity_of(const mote_emitter *emitter) {
    const int repeats = 8;
    return raises_events(emitter) ? emitter->event_capacity
                                  : MOTE_MIN(emitter->cues.count * repeats, emitter->event_capacity);
}

void mote_events_destroy(mote_world *world, mote_instance *instance) {
    for (int n = 0; n < instance->event_count; n++) {
        mote_emitter_release(instance->events[n].holder);
    }
    mote_recycler_give(&world->recycler, instance->events, (size_t)instance->event_capacity * sizeof *instance->events);
    world->event_room -= (size_t)instance->event_capacity;
    instance->events = NULL;
    instance->event_count = instance->event_capacity = 0;
}

bool mote_events_fit(mote_world *world, mote_instance *instance) {
    int capacity = 0;
    for (int t = 0; t < instance->track_count; t++) {
        capacity += capacity_of(instance->tracks[t].emitter);
    }
    if (capacity == instance->event_capacity) {
        return true;
    }
    mote_events_destroy(world, instance);
    const mote_allocator *allocator = mote_allocator_of(world);
    size_t room = world->event_room + (size_t)capacity;
    if (capacity > 0 && mote_reserve(allocator, &world->events, &world->event_capacity, room, sizeof *world->events) &&
        mote_reserve(allocator, &world->event_order, &world->event_order_capacity, room, sizeof(uint64_t))) {
        instance->events = mote_recycler_take(&world->recycler, (size_t)capacity * sizeof *instance->events);
    }
    if (instance->events) {
        instance->event_capacity = capacity;
        world->event_room = room;
    }
    return instance->event_capacity == capacity;
}

// NULL, and counted, if there is no room.
static mote_raised_event *add_event(const mote_pass *pass, mote_track *track, mote_event_type type, mote_time when) {
    mote_instance *instance = pass->instance;
    if (track->events_this_update >= capacity_of(track->emitter) || instance->event_count == instance->event_capacity) {
        instance->losses.events++;
        return NULL;
    }
    track->events_this_update++;
    // A death is seen a step early. Ranking it between the two steps gives one order wherever a frame ends.
    double since = (double)(when - pass->start) + (type == MOTE_EVENT_DEATH ? 0.5 : 0);
    double share = pass->end > pass->start ? since / (double)(pass->end - pass->start) : 0;
    when += type == MOTE_EVENT_DEATH;
    mote_raised_event *raised = &instance->events[instance->event_count++];
    *raised = (mote_raised_event){.event = {.type = type,
                                            .emitter = (int)(track - instance->tracks),
                                            .instance = instance->id,
                                            .user = instance->user,
                                            .cue = "",
                                            .time = (double)(when - instance->lead) / MOTE_STEPS_PER_SECOND},
                                  .rank = (int32_t)(MOTE_MIN(share, 2) * 0x1p29)};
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
    for (int slot = pool->head; (slot = mote_watch_next(pass->instance, track, type, slot, until, &when)) < pool->tail;
         slot++) {
        mote_raised_event *raised = add_event(pass, track, type, when);
        if (raised) {
            mote_sighting seen = mote_watch_sight(pass, track, type, slot, when);
            set_motion(pass->world, &raised->event, seen.position, seen.velocity);
            raised->event.particle = mote_number_of_key(mote_ints(pool, MOTE_KEY)[slot], track->salt);
        }
    }
}

static void raise_cue(const mote_pass *pass, mote_track *track, const mote_cue *cue, mote_time until) {
    for (mote_time when = pass->instance->now; (when = mote_schedule_next_cue(track, cue->time, when)) <= until;) {
        mote_raised_event *raised = add_event(pass, track, MOTE_EVENT_CUE, when);
        if (raised) {
            mote_scene scene;
            mote_scene_at(&scene, pass, track, when);
            mote_transform pose = mote_birth_pose(pass, track, when);
            set_motion(pass->world, &raised->event, mote_apply(&scene.outer, (mote_vec){pose.x, pose.y}),
                       (mote_vec){0, 0});
            raised->event.cue = cue->name;
            raised->holder = mote_emitter_retain(track->emitter);
        }
    }
}

void mote_events_raise(const mote_pass *pass, mote_time until) {
    const mote_instance *instance = pass->instance;
    for (int t = 0; !pass->quiet && t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t];
        const mote_emitter *emitter = track->emitter;
        for (int n = 0; emitter->enabled && !instance->stopped && n < emitter->cues.count; n++) {
            raise_cue(pass, track, (const mote_cue *)emitter->cues.items + n, until);
        }
        if (emitter->birth_events) {
            raise_for_particles(pass, track, MOTE_EVENT_BIRTH, until);
        }
        if (emitter->collision_events) {
            raise_for_particles(pass, track, MOTE_EVENT_COLLISION, until);
        }
        if (emitter->death_events) {
            raise_for_particles(pass, track, MOTE_EVENT_DEATH, until);
        }
    }
}

// An emitter that is held counts as shared, and the host's next override would copy it. Without memory the holds stay.
static void copy_cue_names(mote_world *world) {
    mote_raised_event *end = world->events + world->event_count;
    size_t bytes = 0;
    for (const mote_raised_event *raised = world->events; raised < end; raised++) {
        bytes += raised->holder ? strlen(raised->event.cue) + 1 : 0;
    }
    if (!mote_reserve(mote_allocator_of(world), &world->cue_names, &world->cue_name_capacity, bytes, 1)) {
        return;
    }
    char *next = world->cue_names;
    for (mote_raised_event *raised = world->events; raised < end; raised++) {
        if (raised->holder) {
            bytes = strlen(raised->event.cue) + 1;
            raised->event.cue = memcpy(next, raised->event.cue, bytes);
            next += bytes;
            mote_emitter_release(raised->holder);
            raised->holder = NULL;
        }
    }
}

void mote_events_gather(mote_world *world) {
    for (size_t n = 0; world->event_room > 0 && n < world->order_count; n++) {
        mote_instance *instance = world->order[n];
        for (int e = 0; e < instance->event_count; e++) {
            world->event_order[world->event_count] = mote_sort_key(instance->events[e].rank, world->event_count);
            world->events[world->event_count++] = instance->events[e];
        }
        instance->event_count = 0;
        for (int t = 0; instance->watched && t < instance->track_count; t++) {
            instance->tracks[t].events_this_update = 0;
        }
    }
    if (world->event_count > 0) {
        mote_sort_keys(world->event_order, world->event_count);
        copy_cue_names(world);
    }
}

void mote_events_forget(mote_world *world) {
    while (world->event_count > 0) {
        mote_emitter_release(world->events[--world->event_count].holder);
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
