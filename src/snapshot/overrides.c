// A track's overrides: which they are, the values that set its emitter apart from its effect's, and pinned forces.
#include "effect/check.h"
#include "effect/compile.h"
#include "effect/derive.h"
#include "effect/emitter.h"
#include "sim/override.h"
#include "snapshot/parts.h"
#include "snapshot/values.h"

static const mote_override_key END_OF_VALUES = {UINT16_MAX, 0};

// False if there is no such item, as when its list has since been shortened.
static bool write_entry(mote_writer *writer, const mote_emitter *emitter, const mote_row *row, int item) {
    const mote_override_key key = {(uint16_t)row->property, (uint16_t)item};
    mote_value value;
    if (!mote_emitter_get(emitter, row->property, item, &value)) {
        return false;
    }
    MOTE_PUT(writer, key);
    mote_write_property(writer, row, &value);
    return true;
}

// Shortening a list and lengthening it again resets items that no override names.
static void write_members(mote_writer *writer, const mote_emitter *emitter, mote_property list) {
    const mote_row *row;
    for (int position = 0; (row = mote_row_at(position)) != NULL; position++) {
        for (int item = 0; row->in_list && row->list == list && write_entry(writer, emitter, row, item);) {
            item++;
        }
    }
}

static void write_pins(mote_writer *writer, const mote_emitter *emitter) {
    const mote_force *forces = emitter->forces.items;
    for (int n = 0; n < emitter->forces.count; n++) {
        const uint8_t pinned = forces[n].pinned;
        MOTE_PUT(writer, pinned);
        mote_put(writer, &forces[n].pin, pinned ? sizeof forces[n].pin : 0);
    }
}

void mote_write_overrides(mote_writer *writer, const mote_track *track) {
    const mote_override_key *keys = track->overrides->keys.items;
    uint32_t count = track->overrides->keys.count;
    mote_put_count(writer, count);
    mote_put(writer, keys, count * sizeof *keys);
    for (uint32_t n = 0; n < count; n++) {
        const mote_row *row = mote_row_of((mote_property)keys[n].property);
        if (!row->in_list || !mote_is_overridden(track, row->list)) {
            write_entry(writer, track->emitter, row, keys[n].item);
        }
        if (row->kind == MOTE_KIND_LIST) {
            write_members(writer, track->emitter, row->property);
        }
    }
    MOTE_PUT(writer, END_OF_VALUES);
    write_pins(writer, track->emitter);
}

static bool read_keys(mote_reader *reader, mote_buffer *buffer) {
    uint32_t count = mote_get_count(reader, sizeof(mote_override_key));
    if (!mote_buffer_reserve(&reader->world->recycler, buffer, (uint64_t)count * sizeof(mote_override_key))) {
        return mote_reader_fail_memory(reader);
    }
    for (mote_override_key *key = buffer->items; buffer->count < count; buffer->count++, key++) {
        MOTE_GET(reader, *key);
        mote_require(reader, mote_row_of((mote_property)key->property) != NULL, "an override's property");
    }
    return !reader->failed;
}

// Passes on a failure of the effect layer's.
static bool accept(mote_reader *reader, bool ok, const mote_report *why) {
    return ok || (why->status == MOTE_ERROR_MEMORY ? mote_reader_fail_memory(reader)
                                                   : mote_reader_refuse(reader, "an override's value"));
}

// They are checked as a whole at the end, since one may need another that follows it.
static bool read_values(mote_reader *reader, mote_emitter **emitter) {
    mote_buffer storage = {0};
    mote_report why;
    mote_report_reset(&why);
    bool changed = false, needs_tables = false, needs_curves = false;
    for (mote_override_key key; MOTE_GET(reader, key), !reader->failed && key.property != END_OF_VALUES.property;) {
        const mote_row *row = mote_row_of((mote_property)key.property);
        if (!row) {
            mote_reader_refuse(reader, "an override's property");
            break;
        }
        mote_value value = mote_read_property(reader, row, &storage);
        if (!reader->failed && (mote_emitter_unshare(emitter) || mote_reader_fail_memory(reader))) {
            accept(reader, mote_emitter_assign(*emitter, row->property, key.item, &value, "", &why), &why);
        }
        mote_atlas_release(value.atlas);
        changed = true;
        needs_tables |= mote_property_is_derived_from(row->property);
        needs_curves |= mote_value_has_keys(&value);
    }
    mote_buffer_release(&reader->world->recycler, &storage);
    if (changed && !reader->failed &&
        accept(reader,
               mote_check_emitter(*emitter, &why) && (!needs_tables || mote_emitter_derive(*emitter, &why)) &&
                   (!needs_curves || mote_emitter_derive_curves(*emitter, &why)) &&
                   mote_emitter_derive_drivers(*emitter, &why),
               &why)) {
        mote_emitter_compile(*emitter);
    }
    return !reader->failed;
}

static bool read_pins(mote_reader *reader, mote_emitter **emitter) {
    for (int n = 0; n < (*emitter)->forces.count; n++) {
        if (mote_get_switch(reader) && (mote_emitter_unshare(emitter) || mote_reader_fail_memory(reader))) {
            mote_force *force = (mote_force *)(*emitter)->forces.items + n;
            force->pinned = true;
            MOTE_GET(reader, force->pin);
        }
    }
    return !reader->failed;
}

bool mote_read_overrides(mote_reader *reader, mote_track *track) {
    track->overrides = mote_recycler_take(&reader->world->recycler, sizeof *track->overrides);
    if (!track->overrides) {
        return mote_reader_fail_memory(reader);
    }
    *track->overrides = (mote_overrides){.original = mote_emitter_retain(track->emitter)};
    return read_keys(reader, &track->overrides->keys) && read_values(reader, &track->emitter) &&
           read_pins(reader, &track->emitter);
}
