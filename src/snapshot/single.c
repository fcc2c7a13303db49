// Snapshots of one instance.
#include "sim/placing.h"
#include "snapshot/envelope.h"
#include "snapshot/parts.h"

size_t mote_snapshot_instance(const mote_world *world, mote_id id, void *bytes, size_t capacity) {
    const mote_instance *instance = mote_world_find(world, id);
    if (!instance) {
        return 0;
    }
    mote_writer writer;
    mote_writer_open(&writer, world, MOTE_SNAPSHOT_INSTANCE, bytes, capacity);
    mote_write_instance(&writer, world, instance);
    return mote_writer_close(&writer);
}

// Others point to `instance`, so it stays where it is, and `restored` is left with what it had.
static void exchange(mote_instance *instance, mote_instance *restored) {
    const mote_instance old = *instance;
    *instance = *restored;
    *restored = old;
    instance->id = old.id;
    instance->place = old.place;
    instance->user = old.user;
    instance->parent = old.parent;
    instance->has_base |= old.parent != NULL;
    instance->first_child = old.first_child;
    instance->next_sibling = old.next_sibling;
    instance->previous_sibling = old.previous_sibling;
}

mote_id mote_restore_instance(mote_world *world, mote_id id, const void *bytes, size_t size,
                              const mote_restore_options *options, mote_report *report) {
    mote_reader reader;
    if (!mote_reader_open(&reader, world, MOTE_SNAPSHOT_INSTANCE, bytes, size, options, report)) {
        return 0;
    }
    mote_instance *instance = mote_world_find(world, id);
    if (id != 0 && !instance) {
        mote_fail(report, MOTE_ERROR_INVALID, "snapshot: the instance is gone; pass id 0 to make a new one");
        return 0;
    }
    reader.quality = world->quality;
    mote_instance *restored = mote_read_instance(&reader, instance);
    if (!restored) {
        return 0;
    }
    if (!mote_reader_close(&reader) || (!instance && (instance = mote_world_add(world)) == NULL)) {
        mote_fail_memory(report);
        mote_discard_instance(world, restored);
        return 0;
    }
    exchange(instance, restored);
    mote_add_losses(&world->counters, restored);
    mote_discard_instance(world, restored);
    mote_instance_reattach(world, instance);
    world->revision++;
    mote_address_waiting_events(instance);
    return instance->id;
}
