// The property table, as hosts see it.
#include "base/memory.h"
#include "effect/condition.h"
#include "effect/field.h"

#include <string.h>

int mote_property_count(void) {
    return MOTE_PROPERTY_COUNT;
}

int mote_property_at(int position) {
    const mote_row *row = mote_row_at(position);
    return row ? (int)row->property : -1;
}

bool mote_property_get_info(mote_property property, mote_property_info *info, size_t size) {
    const mote_row *row = mote_row_of(property);
    if (!row) {
        return false;
    }
    mote_property_info ours = {
        .key = row->key,
        .section = row->section,
        .unit = row->unit,
        .help = row->help,
        .choices = row->choices,
        .min = row->min,
        .max = row->max,
        .kind = row->kind,
        .list = row->in_list ? (int)row->list : -1,
        .forms = row->forms,
        .condition = row->condition ? row->condition->text : "",
        .drive = row->drive,
    };
    mote_write_sized(info, size, &ours, sizeof ours);
    return true;
}

bool mote_property_get_default(mote_property property, mote_value *value, size_t size) {
    const mote_row *row = mote_row_of(property);
    if (!row) {
        return false;
    }
    mote_value ours = mote_default_value(row);
    mote_write_sized(value, size, &ours, sizeof ours);
    return true;
}

int mote_property_find(const char *key) {
    for (int i = 0; key && i < MOTE_PROPERTY_COUNT; i++) {
        if (strcmp(mote_row_of((mote_property)i)->key, key) == 0) {
            return i;
        }
    }
    return -1;
}
