// Events: the last update's, and those that wait in an instance for the next.
#include "sim/events.h"

#include "base/limits.h"
#include "base/memory.h"
#include "effect/emitter.h"
#include "snapshot/envelope.h"
#include "snapshot/parts.h"

#define EVENT_FIELDS(FIELD)                                                                                            \
    FIELD(mote_event_type, event->type, MOTE_EVENT_BIRTH)                                                              \
    FIELD(int, event->emitter, 0)                                                                                      \
    FIELD(uint32_t, event->particle, 0)                                                                                \
    FIELD(double, event->time, 0)                                                                                      \
    FIELD(float, event->x, 0)                                                                                          \
    FIELD(float, event->y, 0)                                                                                          \
    FIELD(float, event->velocity_x, 0)                                                                                 \
    FIELD(float, event->velocity_y, 0)

enum {
    LEAST_EVENT_BYTES = 12
};

static void write_event(mote_writer *writer, const mote_event *event) {
    mote_record_state record = mote_begin_record(writer);
    EVENT_FIELDS(MOTE_PUT_FIELD)
    mote_end_record(writer, record);
    if (event->type == MOTE_EVENT_CUE) {
        mote_put_text(writer, event->cue);
    }
}

// Its cue points into the snapshot.
static bool read_event(mote_reader *reader, mote_event *event) {
    mote_record_state record = {0};
    MOTE_GET(reader, record.mask);
    EVENT_FIELDS(MOTE_GET_FIELD)
    event->cue = event->type == MOTE_EVENT_CUE ? mote_get_text(reader) : "";
    return mote_require(reader, (unsigned)event->type <= MOTE_EVENT_CUE && (unsigned)event->emitter < MOTE_MAX_EMITTERS,
                        "an event");
}

void mote_write_waiting_events(mote_writer *writer, const mote_instance *instance) {
    const mote_raised_event *events = instance->observers->events.items;
    mote_put_count(writer, instance->observers->events.count);
    for (uint32_t n = 0; n < instance->observers->events.count; n++) {
        MOTE_PUT(writer, events[n].rank);
        write_event(writer, &events[n].event);
    }
}

// A waiting cue's name belongs to an emitter, and the one that raised it may since have been replaced.
static bool keep_cue_name(mote_world *world, mote_raised_event *raised) {
    const mote_value name = {.size = sizeof name, .text = raised->event.cue};
    raised->owner = mote_emitter_begin(mote_allocator_of(world));
    if (!raised->owner || !mote_emitter_assign(raised->owner, MOTE_PROP_NAME, 0, &name, "", NULL)) {
        return false;
    }
    raised->event.cue = raised->owner->name;
    return true;
}

bool mote_read_waiting_events(mote_reader *reader, mote_instance *instance) {
    mote_recycler *recycler = &reader->world->recycler;
    uint32_t count = mote_get_count(reader, LEAST_EVENT_BYTES);
    if (!instance->observers && (instance->observers = mote_recycler_take(recycler, sizeof(mote_observers))) != NULL) {
        *instance->observers = (mote_observers){0};
    }
    if (!instance->observers ||
        !mote_buffer_reserve(recycler, &instance->observers->events, (uint64_t)count * sizeof(mote_raised_event))) {
        return mote_reader_fail_memory(reader);
    }
    mote_buffer *events = &instance->observers->events;
    while (!reader->failed && events->count < count) {
        mote_raised_event *raised = (mote_raised_event *)events->items + events->count++;
        *raised = (mote_raised_event){0};
        MOTE_GET(reader, raised->rank);
        if (read_event(reader, &raised->event) && *raised->event.cue && !keep_cue_name(reader->world, raised)) {
            mote_reader_fail_memory(reader);
        }
        raised->event.cue = raised->owner ? raised->event.cue : "";
    }
    return !reader->failed;
}

void mote_write_events(mote_writer *writer, const mote_world *world) {
    mote_put_count(writer, world->event_count);
    for (size_t n = 0; n < world->event_count; n++) {
        const mote_event *event = &world->events[(uint32_t)world->event_order[n]].event;
        MOTE_PUT(writer, event->instance);
        write_event(writer, event);
    }
}

bool mote_prepare_events(mote_reader *reader) {
    mote_world *world = reader->world;
    const mote_allocator *allocator = mote_allocator_of(world);
    const uint8_t *start = reader->next;
    size_t count = mote_get_count(reader, LEAST_EVENT_BYTES), name_bytes = 0;
    for (size_t n = 0; n < count; n++) {
        mote_event event;
        MOTE_GET(reader, event.instance);
        name_bytes += read_event(reader, &event) && *event.cue ? strlen(event.cue) + 1 : 0;
    }
    if (!mote_reader_close(reader)) {
        return false;
    }
    reader->next = start;
    return (mote_reserve(allocator, &world->events, &world->event_capacity, count, sizeof *world->events) &&
            mote_reserve(allocator, &world->event_order, &world->event_order_capacity, count, sizeof(uint64_t)) &&
            mote_reserve(allocator, &world->cue_names, &world->cue_name_capacity, name_bytes, 1)) ||
           mote_reader_fail_memory(reader);
}

void mote_read_events(mote_reader *reader) {
    mote_world *world = reader->world;
    mote_events_forget(world);
    world->event_count = mote_get_count(reader, LEAST_EVENT_BYTES);
    for (size_t n = 0, name_bytes = 0; n < world->event_count; n++) {
        mote_event *event = &world->events[n].event;
        world->events[n] = (mote_raised_event){0};
        world->event_order[n] = n;
        MOTE_GET(reader, event->instance);
        read_event(reader, event);
        size_t size = *event->cue ? strlen(event->cue) + 1 : 0;
        event->cue = size > 0 ? memcpy(world->cue_names + name_bytes, event->cue, size) : "";
        name_bytes += size;
    }
}

void mote_address_waiting_events(const mote_instance *instance) {
    for (uint32_t n = 0; instance->has_events && n < instance->observers->events.count; n++) {
        mote_event *event = &((mote_raised_event *)instance->observers->events.items)[n].event;
        event->instance = instance->id;
        event->user = instance->user;
    }
}
