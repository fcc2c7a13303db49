#include "snapshot/values.h"

#include "snapshot/assets.h"

_Static_assert(sizeof(mote_key) == 24 && sizeof(mote_form) == 4, "keys and forms are copied whole");

static void write_keys(mote_writer *writer, const mote_value *value) {
    mote_put_count(writer, (size_t)value->key_count);
    mote_put_count(writer, (size_t)value->high_key_count);
    mote_put(writer, value->keys, (size_t)value->key_count * sizeof(mote_key));
    mote_put(writer, value->high_keys, (size_t)value->high_key_count * sizeof(mote_key));
}

static void write_formed(mote_writer *writer, const mote_value *value) {
    const uint8_t has_floor = value->has_floor;
    MOTE_PUT(writer, value->form);
    if (value->form > MOTE_FORM_RAMP) {
        write_keys(writer, value);
        return;
    }
    MOTE_PUT(writer, value->number);
    MOTE_PUT(writer, value->start);
    MOTE_PUT(writer, has_floor);
    MOTE_PUT(writer, value->floor);
    if (value->form == MOTE_FORM_RAMP) {
        MOTE_PUT(writer, value->end);
        MOTE_PUT(writer, value->ease);
    }
    if (mote_has_curved_ease(value)) {
        write_keys(writer, value);
    }
}

void mote_write_property(mote_writer *writer, const mote_row *row, const mote_value *value) {
    switch (row->kind) {
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        write_formed(writer, value);
        break;
    case MOTE_KIND_TEXT:
        mote_put_text(writer, value->text);
        break;
    case MOTE_KIND_NAMES:
        mote_put_count(writer, value->count);
        for (size_t n = 0; n < value->count; n++) {
            mote_put_text(writer, value->names[n]);
        }
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        mote_put_count(writer, value->count);
        mote_put(writer, value->numbers, value->count * sizeof(float));
        break;
    case MOTE_KIND_ATLAS:
        mote_write_atlas_reference(writer, value->atlas);
        break;
    default:
        MOTE_PUT(writer, value->number);
    }
}

static void *reserve(mote_reader *reader, mote_buffer *storage, uint64_t bytes) {
    bool ok = mote_buffer_reserve(&reader->world->recycler, storage, bytes + 1) || mote_reader_fail_memory(reader);
    return ok ? storage->items : NULL;
}

// The snapshot's own bytes may not be aligned.
static const void *copy_array(mote_reader *reader, mote_buffer *storage, uint64_t bytes) {
    const uint8_t *from = mote_take(reader, bytes);
    void *to = from ? reserve(reader, storage, bytes) : NULL;
    return to ? memcpy(to, from, (size_t)bytes) : NULL;
}

static void read_keys(mote_reader *reader, mote_value *value, mote_buffer *storage) {
    value->key_count = (int)mote_get_count(reader, sizeof(mote_key));
    value->high_key_count = (int)mote_get_count(reader, sizeof(mote_key));
    value->keys =
        copy_array(reader, storage, ((uint64_t)value->key_count + (uint64_t)value->high_key_count) * sizeof(mote_key));
    value->high_keys = value->keys ? value->keys + value->key_count : NULL;
}

static void read_formed(mote_reader *reader, mote_value *value, mote_buffer *storage) {
    MOTE_GET(reader, value->form);
    if (value->form > MOTE_FORM_RAMP) {
        read_keys(reader, value, storage);
        return;
    }
    MOTE_GET(reader, value->number);
    MOTE_GET(reader, value->start);
    value->has_floor = mote_get_switch(reader);
    MOTE_GET(reader, value->floor);
    if (value->form == MOTE_FORM_RAMP) {
        MOTE_GET(reader, value->end);
        MOTE_GET(reader, value->ease);
    }
    if (mote_has_curved_ease(value)) {
        read_keys(reader, value, storage);
    }
}

static void read_names(mote_reader *reader, mote_value *value, mote_buffer *storage) {
    value->count = mote_get_count(reader, 1);
    const char **names = (const char **)reserve(reader, storage, (uint64_t)value->count * sizeof *names);
    for (size_t n = 0; names && n < value->count; n++) {
        names[n] = mote_get_text(reader);
    }
    value->names = names;
}

mote_value mote_read_property(mote_reader *reader, const mote_row *row, mote_buffer *storage) {
    mote_value value = {.size = sizeof value};
    switch (row->kind) {
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        read_formed(reader, &value, storage);
        break;
    case MOTE_KIND_TEXT:
        value.text = mote_get_text(reader);
        break;
    case MOTE_KIND_NAMES:
        read_names(reader, &value, storage);
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        value.count = mote_get_count(reader, sizeof(float));
        value.numbers = copy_array(reader, storage, (uint64_t)value.count * sizeof(float));
        break;
    case MOTE_KIND_ATLAS:
        value.atlas = mote_read_atlas_reference(reader);
        break;
    default:
        MOTE_GET(reader, value.number);
    }
    return value;
}
