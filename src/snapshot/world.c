// Snapshots of a whole world: its handles, instances, settings, obstacles and events.
#include "base/memory.h"
#include "sim/events.h"
#include "sim/placing.h"
#include "snapshot/envelope.h"
#include "snapshot/parts.h"

typedef struct settings {
    uint64_t seed, plays, budget;
    double max_catch_up;
    mote_counters counters; // with the losses of live instances
    mote_tile_grid grid;
} settings;

// All that a restore has read and checked, before the world takes it.
typedef struct staging {
    mote_buffer handles; // mote_handle
    mote_buffer order;   // mote_instance *
    mote_buffer parents; // uint32_t: a place in the order plus one, or 0
    mote_buffer solids;  // mote_solid
    uint32_t first_free_handle;
    settings saved;
} staging;

#define SETTINGS_FIELDS(FIELD)                                                                                         \
    FIELD(uint64_t, saved->seed, 0)                                                                                    \
    FIELD(uint64_t, saved->plays, 0)                                                                                   \
    FIELD(uint64_t, saved->budget, 0)                                                                                  \
    FIELD(double, saved->max_catch_up, 1)                                                                              \
    FIELD(uint64_t, saved->counters.drawn_quads, 0)                                                                    \
    FIELD(uint64_t, saved->counters.batches, 0)                                                                        \
    FIELD(uint64_t, saved->counters.culled_instances, 0)                                                               \
    FIELD(uint64_t, saved->counters.skipped_births, 0)                                                                 \
    FIELD(uint64_t, saved->counters.dropped_spawns, 0)                                                                 \
    FIELD(uint64_t, saved->counters.dropped_for_budget, 0)                                                             \
    FIELD(uint64_t, saved->counters.dropped_events, 0)                                                                 \
    FIELD(int, saved->grid.columns, 0)                                                                                 \
    FIELD(int, saved->grid.rows, 0)                                                                                    \
    FIELD(float, saved->grid.x, 0)                                                                                     \
    FIELD(float, saved->grid.y, 0)

#define SOLID_FIELDS(SWITCH, FIELD)                                                                                    \
    SWITCH(solid->round)                                                                                               \
    SWITCH(solid->kill)                                                                                                \
    FIELD(mote_vec, solid->centre, (mote_vec){0})                                                                      \
    FIELD(mote_vec, solid->axis, (mote_vec){0})                                                                        \
    FIELD(mote_vec, solid->half, (mote_vec){0})                                                                        \
    FIELD(float, solid->radius, 0)

enum {
    LEAST_RECORD_BYTES = sizeof(uint64_t),
    PREFETCH_DISTANCE = 4, // instances
};

// The free handles are listed in the order in which plays will get them.
static void write_handles(mote_writer *writer, const mote_world *world) {
    mote_put_count(writer, world->handle_count);
    for (size_t n = 0; n < world->handle_count; n++) {
        MOTE_PUT(writer, world->handles[n].generation);
    }
    for (uint32_t number = world->first_free_handle; number != 0; number = world->handles[number - 1].next_free) {
        MOTE_PUT(writer, number);
    }
    mote_put_count(writer, 0);
}

static void write_instances(mote_writer *writer, const mote_world *world, mote_counters *counters) {
    mote_put_count(writer, world->order_count);
    for (size_t n = 0; n < world->order_count; n++) {
        const mote_instance *instance = world->order[n];
        if (n + PREFETCH_DISTANCE < world->order_count) {
            mote_prefetch(world->order[n + PREFETCH_DISTANCE], sizeof *instance);
        }
        const uint32_t links[] = {(uint32_t)instance->id, instance->parent ? (uint32_t)instance->parent->place + 1 : 0};
        MOTE_PUT(writer, links);
        mote_write_instance(writer, world, instance);
        mote_add_losses(counters, instance);
    }
}

static void write_settings(mote_writer *writer, const settings *saved) {
    mote_record_state record = mote_begin_record(writer);
    SETTINGS_FIELDS(MOTE_PUT_FIELD)
    mote_end_record(writer, record);
}

static void write_solids(mote_writer *writer, const mote_world *world) {
    mote_put_count(writer, world->solid_count);
    for (size_t n = 0; n < world->solid_count; n++) {
        const mote_solid *solid = &world->solids[n];
        mote_record_state record = mote_begin_record(writer);
        SOLID_FIELDS(MOTE_PUT_SWITCH, MOTE_PUT_FIELD)
        mote_end_record(writer, record);
    }
}

size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity) {
    if (!world) {
        return 0;
    }
    // This changes nothing that the host can see.
    mote_world_close_gaps((mote_world *)world);
    settings saved = {.seed = world->options.seed,
                      .plays = world->plays,
                      .budget = world->budget,
                      .max_catch_up = world->options.max_catch_up,
                      .counters = world->counters,
                      .grid = world->grid.tiles ? world->grid : (mote_tile_grid){0}};
    mote_writer writer;
    mote_writer_open(&writer, world, MOTE_SNAPSHOT_WORLD, bytes, capacity);
    MOTE_PUT(&writer, world->quality);
    write_handles(&writer, world);
    write_instances(&writer, world, &saved.counters);
    write_settings(&writer, &saved);
    write_solids(&writer, world);
    mote_write_events(&writer, world);
    return mote_writer_close(&writer);
}

static bool reserve(mote_reader *reader, mote_buffer *buffer, uint32_t count, size_t size) {
    return !reader->failed && (mote_buffer_reserve(&reader->world->recycler, buffer, (uint64_t)count * size) ||
                               mote_reader_fail_memory(reader));
}

// One that has not retired, and is neither on the free list nor in use; else NULL. Until it is, it links to itself.
static mote_handle *claim_handle(mote_reader *reader, const staging *stage, uint32_t number) {
    mote_handle *handles = stage->handles.items;
    bool unclaimed = number >= 1 && number <= stage->handles.count && handles[number - 1].generation != 0 &&
                     handles[number - 1].next_free == number;
    if (!mote_require(reader, unclaimed, "an id")) {
        return NULL;
    }
    handles[number - 1].next_free = 0;
    return &handles[number - 1];
}

static bool read_handles(mote_reader *reader, staging *stage) {
    uint32_t count = mote_get_count(reader, sizeof(uint32_t)), *link = &stage->first_free_handle;
    if (!reserve(reader, &stage->handles, count, sizeof(mote_handle))) {
        return false;
    }
    for (mote_handle *handle = stage->handles.items; stage->handles.count < count; handle++) {
        *handle = (mote_handle){.next_free = ++stage->handles.count};
        MOTE_GET(reader, handle->generation);
    }
    for (uint32_t number; MOTE_GET(reader, number), number != 0;) {
        mote_handle *handle = claim_handle(reader, stage, number);
        if (!handle) {
            return false;
        }
        *link = number;
        link = &handle->next_free;
    }
    return !reader->failed;
}

static bool read_instances(mote_reader *reader, staging *stage) {
    uint32_t count = mote_get_count(reader, (size_t)2 * LEAST_RECORD_BYTES);
    if (!reserve(reader, &stage->order, count, sizeof(mote_instance *)) ||
        !reserve(reader, &stage->parents, count, sizeof(uint32_t))) {
        return false;
    }
    for (uint32_t n = 0; n < count; n++) {
        uint32_t links[2];
        MOTE_GET(reader, links);
        mote_handle *handle = claim_handle(reader, stage, links[0]);
        if (!handle || !mote_require(reader, links[1] <= count, "a parent")) {
            return false;
        }
        mote_id id = (uint64_t)handle->generation << 32 | links[0];
        const mote_instance *present = mote_world_find(reader->world, id);
        mote_instance *instance = handle->instance = mote_read_instance(reader, present);
        if (!instance) {
            return false;
        }
        instance->id = id;
        instance->place = n;
        instance->user = present ? present->user : NULL;
        ((mote_instance **)stage->order.items)[stage->order.count++] = instance;
        ((uint32_t *)stage->parents.items)[n] = links[1];
    }
    return true;
}

// Instances in a loop of parents are not below any root.
static bool link_parents(mote_reader *reader, const staging *stage) {
    mote_instance **order = (mote_instance **)stage->order.items;
    const uint32_t *parents = stage->parents.items;
    uint32_t reached = 0;
    for (uint32_t n = 0; n < stage->order.count; n++) {
        if (parents[n] != 0) {
            mote_instance_attach(order[n], order[parents[n] - 1]);
        }
    }
    for (uint32_t n = 0; n < stage->order.count; n++) {
        for (const mote_instance *below = order[n]; parents[n] == 0 && below;
             below = mote_next_in_family(order[n], below)) {
            reached++;
        }
    }
    return mote_require(reader, reached == stage->order.count, "a parent");
}

static bool read_settings(mote_reader *reader, settings *saved) {
    mote_record_state record = {0};
    MOTE_GET(reader, record.mask);
    SETTINGS_FIELDS(MOTE_GET_FIELD)
    return !reader->failed;
}

static bool read_solids(mote_reader *reader, mote_buffer *solids) {
    uint32_t count = mote_get_count(reader, LEAST_RECORD_BYTES);
    if (!reserve(reader, solids, count, sizeof(mote_solid))) {
        return false;
    }
    for (mote_solid *solid = solids->items; solids->count < count; solids->count++, solid++) {
        mote_record_state record = {0};
        MOTE_GET(reader, record.mask);
        SOLID_FIELDS(MOTE_GET_SWITCH, MOTE_GET_FIELD)
    }
    return !reader->failed;
}

static bool make_room(mote_reader *reader, const staging *stage) {
    mote_world *world = reader->world;
    const mote_allocator *allocator = mote_allocator_of(world);
    size_t handles = stage->handles.count;
    return (mote_reserve(allocator, &world->handles, &world->handle_capacity, handles, sizeof *world->handles) &&
            mote_reserve(allocator, &world->ranks, &world->rank_capacity, handles, sizeof *world->ranks) &&
            mote_reserve(allocator, &world->order, &world->order_capacity, stage->order.count,
                         sizeof(mote_instance *)) &&
            mote_reserve(allocator, &world->solids, &world->solid_capacity, stage->solids.count, sizeof(mote_solid))) ||
           mote_reader_fail_memory(reader);
}

static void discard_all(mote_world *world, mote_instance *const *order, size_t count) {
    for (size_t n = 0; n < count; n++) {
        if (order[n]) {
            mote_discard_instance(world, order[n]);
        }
    }
}

// Returns the count.
static size_t copy_items(void *to, const mote_buffer *from, size_t size) {
    if (from->count > 0) {
        memcpy(to, from->items, from->count * size);
    }
    return from->count;
}

// The tiles are the host's, but a shift of the origin moves them.
static void apply_settings(mote_world *world, const settings *saved, mote_report *report) {
    world->options.seed = saved->seed;
    world->plays = saved->plays;
    world->budget = (size_t)MOTE_MIN(saved->budget, SIZE_MAX);
    world->counters = saved->counters;
    if (saved->grid.columns == world->grid.columns && saved->grid.rows == world->grid.rows) {
        world->grid.x = saved->grid.x;
        world->grid.y = saved->grid.y;
    } else {
        mote_warn(report,
                  "snapshot: its world had %d x %d tiles and this has %d x %d, so particles may collide otherwise",
                  saved->grid.columns, saved->grid.rows, world->grid.columns, world->grid.rows);
    }
    if (saved->max_catch_up != world->options.max_catch_up) {
        mote_warn(report, "snapshot: its world had another max_catch_up, so long updates will play otherwise");
    }
}

static void apply_users(const mote_world *world) {
    for (size_t n = 0; n < world->order_count; n++) {
        mote_address_waiting_events(world->order[n]);
    }
    for (size_t n = 0; n < world->event_count; n++) {
        mote_event *event = &world->events[n].event;
        const mote_instance *instance = mote_world_find(world, event->instance);
        if (instance) {
            event->user = instance->user;
        }
    }
}

static void apply(mote_reader *reader, const staging *stage) {
    mote_world *world = reader->world;
    discard_all(world, world->order, world->order_count);
    world->handle_count = copy_items(world->handles, &stage->handles, sizeof(mote_handle));
    world->first_free_handle = stage->first_free_handle;
    world->order_count = world->instance_count =
        copy_items((void *)world->order, &stage->order, sizeof(mote_instance *));
    world->solid_count = copy_items(world->solids, &stage->solids, sizeof(mote_solid));
    world->quality = reader->quality;
    world->revision++;
    apply_settings(world, &stage->saved, reader->report);
    mote_read_events(reader);
    apply_users(world);
}

bool mote_world_restore(mote_world *world, const void *bytes, size_t size, const mote_restore_options *options,
                        mote_report *report) {
    mote_reader reader;
    if (!mote_reader_open(&reader, world, MOTE_SNAPSHOT_WORLD, bytes, size, options, report)) {
        return false;
    }
    staging stage = {0};
    MOTE_GET(&reader, reader.quality);
    bool ok = mote_require(&reader, reader.quality <= MOTE_FULL_QUALITY, "the quality") &&
              read_handles(&reader, &stage) && read_instances(&reader, &stage) && link_parents(&reader, &stage) &&
              read_settings(&reader, &stage.saved) && read_solids(&reader, &stage.solids) &&
              make_room(&reader, &stage) && mote_prepare_events(&reader);
    if (ok) {
        apply(&reader, &stage);
    } else {
        discard_all(world, (mote_instance **)stage.order.items, stage.order.count);
    }
    mote_buffer *buffers[] = {&stage.handles, &stage.order, &stage.parents, &stage.solids};
    for (size_t n = 0; n < MOTE_COUNT_OF(buffers); n++) {
        mote_buffer_release(&world->recycler, buffers[n]);
    }
    return ok;
}
