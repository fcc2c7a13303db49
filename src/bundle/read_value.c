// One property's value, by its kind. Whether it is a valid one is the property table's to say.
#include "base/memory.h"
#include "bundle/reader.h"

// NULL, with the error reported, if memory ran out.
static void *reserve_scratch(mote_bundle_reader *reader, size_t count, size_t size) {
    if (!mote_reserve(&reader->bundle->allocator, (void *)&reader->scratch, &reader->scratch_capacity,
                      (count + 1) * size, 1)) {
        mote_fail_memory(reader->report);
        return NULL;
    }
    return reader->scratch;
}

static void read_floats(mote_bundle_reader *reader, float *numbers, size_t count) {
    for (size_t n = 0; n < count; n++) {
        numbers[n] = mote_next_float(reader);
    }
}

static mote_ease read_stored_ease(mote_bundle_reader *reader) {
    return (mote_ease)mote_next_whole(reader, INT8_MAX, "an ease");
}

static void read_stored_range(mote_bundle_reader *reader, int channels, mote_range *range) {
    read_floats(reader, range->min, (size_t)channels);
    read_floats(reader, range->max, (size_t)channels);
}

static void read_stored_ranges(mote_bundle_reader *reader, int channels, mote_value *value) {
    read_stored_range(reader, channels, &value->start);
    if (value->form == MOTE_FORM_RAMP) {
        read_stored_range(reader, channels, &value->end);
        value->ease = read_stored_ease(reader);
    }
    value->has_floor = mote_next_whole(reader, 1, "a switch");
    value->floor = value->has_floor ? mote_next_float(reader) : 0;
}

static void read_stored_keys(mote_bundle_reader *reader, int channels, mote_value *value) {
    value->key_count = (int)mote_next_whole(reader, MOTE_MAX_KEYS, "a count of keys");
    if (value->form == MOTE_FORM_CURVES) {
        value->high_key_count = (int)mote_next_whole(reader, MOTE_MAX_KEYS, "a count of keys");
    }
    const int count = value->key_count + value->high_key_count;
    mote_key *keys = reserve_scratch(reader, (size_t)count, sizeof *keys);
    for (int n = 0; keys && n < count; n++) {
        keys[n] = (mote_key){.time = mote_next_float(reader)};
        read_floats(reader, keys[n].value, (size_t)channels);
        keys[n].ease = read_stored_ease(reader);
    }
    value->keys = keys;
    value->high_keys = keys ? keys + value->key_count : NULL;
}

static void read_stored_form(mote_bundle_reader *reader, int channels, mote_value *value) {
    value->form = (mote_form)mote_next_whole(reader, MOTE_FORM_PALETTE, "a form");
    if (value->form == MOTE_FORM_CONSTANT) {
        read_floats(reader, value->start.min, (size_t)channels);
        value->number = value->start.min[0];
        return;
    }
    if (value->form <= MOTE_FORM_RAMP) {
        read_stored_ranges(reader, channels, value);
    }
    read_stored_keys(reader, channels, value);
}

static void read_stored_names(mote_bundle_reader *reader, mote_value *value) {
    value->count = mote_next_whole(reader, MOTE_MAX_FRAMES, "a count of names");
    const char **names = (const char **)reserve_scratch(reader, value->count, sizeof *names);
    for (size_t n = 0; names && n < value->count; n++) {
        names[n] = mote_next_text(reader);
    }
    value->names = names;
}

static void read_stored_numbers(mote_bundle_reader *reader, mote_value *value) {
    value->count = (size_t)mote_next_count(reader, sizeof(float));
    float *numbers = reserve_scratch(reader, value->count, sizeof *numbers);
    read_floats(reader, numbers, numbers ? value->count : 0);
    value->numbers = numbers;
}

static void read_atlas_number(mote_bundle_reader *reader, mote_value *value) {
    const uint32_t number = mote_next_whole(reader, UINT32_MAX, "an atlas's number");
    if (mote_bundle_require(reader, number < (uint32_t)reader->bundle->atlas_count, "an atlas's number")) {
        value->atlas = reader->bundle->atlases[number];
    }
}

bool mote_read_stored_value(mote_bundle_reader *reader, mote_kind kind, mote_value *value) {
    switch (kind) {
    case MOTE_KIND_SWITCH:
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_CHOICE:
    case MOTE_KIND_LIST:
        value->number = mote_next_integer(reader);
        break;
    case MOTE_KIND_NUMBER:
        value->number = mote_next_float(reader);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        read_stored_form(reader, mote_channels_of(kind), value);
        break;
    case MOTE_KIND_TEXT:
        value->text = mote_next_text(reader);
        break;
    case MOTE_KIND_NAMES:
        read_stored_names(reader, value);
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        read_stored_numbers(reader, value);
        break;
    case MOTE_KIND_ATLAS:
        read_atlas_number(reader, value);
        break;
    case MOTE_KIND_EFFECT:
        break;
    }
    return mote_bundle_is_good(reader);
}
