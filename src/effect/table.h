// The property table. Setting, validation, effect files, the schema, the reference page and editors all read it.
#ifndef MOTE_EFFECT_TABLE_H
#define MOTE_EFFECT_TABLE_H

#include "effect/model.h"

typedef struct mote_row {
    const char *key, *section;
    mote_kind kind;
    size_t offset;      // of its field, in the emitter or in an item of its list
    mote_property list; // meaningful only if `in_list`; a list's members follow it in the table
    bool in_list;
    const char *unit, *help;
    double min, max;       // of each number; for a list, of its length
    double least_positive; // numbers between 0 and this are refused
    double initial;
    uint32_t forms;
    const char *const *choices;
    size_t item_size; // of a list
    int max_count;    // of names, numbers or coordinates
} mote_row;

// NULL for a number that is no property.
const mote_row *mote_row_of(mote_property property);

// The members of a list are the properties after it and before this one.
mote_property mote_list_end(mote_property list);

// As files spell mote_ease, ending in NULL.
const char *const *mote_ease_names(void);

#endif
