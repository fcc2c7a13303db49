// Telling the user what a format cannot hold.
#include "effect/condition.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "formats/export/export.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_BYTES = 400,
    LIST_BYTES = 240, // kept free for a file's lists of keys
};

void mote_export_claim(mote_export *job, const mote_property *properties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        job->claimed[properties[i]] = true;
    }
}

static void warn(const mote_export *job, const char *keys, const char *instead) {
    mote_warn(job->outputs->report, "%s: %s: %s", mote_path_name(job->path.text), keys, instead);
}

void mote_export_note(mote_export *job, mote_property property, const char *format, ...) {
    char instead[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(instead, sizeof instead, format, arguments);
    va_end(arguments);
    if (strlen(job->outputs->report->warnings) + strlen(instead) + LIST_BYTES <= job->warnings_end) {
        warn(job, mote_row_of(property)->key, instead);
    } else {
        job->abridged[property] = true;
    }
    job->claimed[property] = true;
}

// In any item, for a member of a list.
bool mote_export_is_set(const mote_export *job, mote_property property) {
    const mote_row *row = mote_row_of(property);
    mote_value value = {.number = 1};
    if (row->in_list) {
        value.number = 0;
        if (mote_export_is_set(job, row->list)) {
            mote_emitter_get(job->emitter, row->list, 0, &value);
        }
    }
    int item_count = (int)value.number;
    for (mote_condition_context at = {.effect = job->effect, .emitter = job->emitter}; at.item < item_count;
         at.item++) {
        if (mote_emitter_get(job->emitter, property, at.item, &value) && !mote_is_default_value(row, &value) &&
            (!row->condition || row->condition->is_met(&at))) {
            return true;
        }
    }
    return false;
}

void mote_export_note_if_set(mote_export *job, mote_property property, const char *instead) {
    if (mote_export_is_set(job, property)) {
        mote_export_note(job, property, "%s", instead);
    }
}

static void list_keys(const mote_export *job, const bool *chosen, const char *instead) {
    char keys[LINE_BYTES + MOTE_MAX_KEY_BYTES + 2] = "";
    size_t length = 0;
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        const mote_row *row = mote_row_at(position);
        if (chosen[row->property]) {
            length += (size_t)snprintf(keys + length, sizeof keys - length, "%s%s", length > 0 ? ", " : "", row->key);
        }
        if (length >= LINE_BYTES || (length > 0 && position == MOTE_PROPERTY_COUNT - 1)) {
            warn(job, keys, instead);
            length = 0;
        }
    }
}

void mote_export_report_rest(const mote_export *job) {
    bool left_out[MOTE_PROPERTY_COUNT];
    for (int property = 0; property < MOTE_PROPERTY_COUNT; property++) {
        const mote_row *row = mote_row_of((mote_property)property);
        bool goes_with_its_list = row->in_list && !job->claimed[row->list];
        left_out[property] = !job->claimed[property] && !goes_with_its_list && mote_export_is_set(job, row->property);
    }
    list_keys(job, job->abridged, "changed too; export this emitter alone to see how");
    list_keys(job, left_out, "left out");
}
