// Writes an effect through the property table: the counterpart of bundle/read_effects.c and bundle/read_value.c.
#include "base/memory.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "formats/bundle/writer.h"

typedef struct emitter_writer {
    mote_bundle_writer *writer;
    const mote_bundle_art *art;
    const mote_emitter *emitter;
} emitter_writer;

static void append_properties(const emitter_writer *job, const mote_row *list, int item);

static void append_keys(mote_bundle_writer *writer, const mote_key *keys, int count, size_t channels) {
    for (int n = 0; n < count; n++) {
        mote_append_floats(writer, &keys[n].time, 1);
        mote_append_floats(writer, keys[n].value, channels);
        mote_append_whole(writer, keys[n].ease);
    }
}

static void append_range(mote_bundle_writer *writer, const mote_range *range, size_t channels) {
    mote_append_floats(writer, range->min, channels);
    mote_append_floats(writer, range->max, channels);
}

static void append_ranges(mote_bundle_writer *writer, const mote_value *value, size_t channels) {
    append_range(writer, &value->start, channels);
    if (value->form == MOTE_FORM_RAMP) {
        append_range(writer, &value->end, channels);
        mote_append_whole(writer, value->ease);
    }
    mote_append_whole(writer, value->has_floor);
    mote_append_floats(writer, &value->floor, value->has_floor);
}

static void append_form(mote_bundle_writer *writer, const mote_value *value, size_t channels) {
    mote_append_whole(writer, value->form);
    if (value->form == MOTE_FORM_CONSTANT) {
        mote_append_floats(writer, value->start.min, channels);
        return;
    }
    if (value->form <= MOTE_FORM_RAMP) {
        append_ranges(writer, value, channels);
    }
    mote_append_whole(writer, (size_t)value->key_count);
    if (value->form == MOTE_FORM_CURVES) {
        mote_append_whole(writer, (size_t)value->high_key_count);
    }
    append_keys(writer, value->keys, value->key_count, channels);
    append_keys(writer, value->high_keys, value->high_key_count, channels);
}

static void append_value(const emitter_writer *job, const mote_row *row, const mote_value *value) {
    mote_bundle_writer *writer = job->writer;
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_CHOICE:
    case MOTE_KIND_LIST:
        mote_append_integer(writer, (int32_t)value->number);
        for (int item = 0; row->kind == MOTE_KIND_LIST && item < (int)value->number; item++) {
            append_properties(job, row, item);
        }
        break;
    case MOTE_KIND_NUMBER:
        mote_append_floats(writer, &(float){(float)value->number}, 1);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        append_form(writer, value, (size_t)mote_channels_of(row->kind));
        break;
    case MOTE_KIND_TEXT:
        mote_append_text(writer, value->text);
        break;
    case MOTE_KIND_NAMES:
        mote_append_whole(writer, value->count);
        for (size_t n = 0; n < value->count; n++) {
            mote_append_text(writer, value->names[n]);
        }
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        mote_append_whole(writer, value->count);
        mote_append_floats(writer, value->numbers, value->count);
        break;
    case MOTE_KIND_EFFECT:
        mote_append_effect(writer, job->art, value->effect);
        break;
    case MOTE_KIND_ATLAS:
        break;
    }
}

// Defaults never change, so they are left out.
static void append_property(const emitter_writer *job, const mote_row *row, int item) {
    mote_value value = {0};
    mote_emitter_get(job->emitter, row->property, item, &value);
    const int atlas =
        row->kind == MOTE_KIND_ATLAS ? mote_art_number_of(job->art, job->emitter, row->property, item) : -1;
    if (atlas >= 0) {
        mote_append_whole(job->writer, (size_t)row->property + 1);
        mote_append_whole(job->writer, (size_t)atlas);
    } else if (!mote_is_default_value(row, &value)) {
        mote_append_whole(job->writer, (size_t)row->property + 1);
        append_value(job, row, &value);
    }
}

// Those of an item of `list`, or with NULL the emitter's own.
static void append_properties(const emitter_writer *job, const mote_row *list, int item) {
    for (mote_property property = 0; (int)property < MOTE_PROPERTY_COUNT; property++) {
        const mote_row *row = mote_row_of(property);
        if (list ? row->in_list && row->list == list->property : !row->in_list) {
            append_property(job, row, item);
        }
    }
    mote_append_whole(job->writer, 0);
}

void mote_append_effect(mote_bundle_writer *writer, const mote_bundle_art *art, const mote_effect *effect) {
    mote_append_whole(writer, (size_t)effect->parameter_count);
    for (int n = 0; n < effect->parameter_count; n++) {
        const mote_effect_parameter *parameter = &effect->parameters[n];
        const float numbers[] = {parameter->initial, parameter->min, parameter->max};
        mote_append_text(writer, parameter->name);
        mote_append_floats(writer, numbers, MOTE_COUNT_OF(numbers));
    }
    mote_append_whole(writer, (size_t)effect->emitter_count);
    for (int n = 0; n < effect->emitter_count && writer->report->status == MOTE_OK; n++) {
        append_properties(&(emitter_writer){writer, art, effect->emitters[n]}, NULL, 0);
    }
}
