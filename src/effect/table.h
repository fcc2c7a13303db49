// The property table. Setting, validation, effect files, the schema, the reference page and editors all read it.
#ifndef MOTE_EFFECT_TABLE_H
#define MOTE_EFFECT_TABLE_H

#include "effect/model.h"

enum {
    MOTE_MAX_KEY_BYTES = 64
};

typedef struct mote_row {
    mote_property property;
    const char *key, *section;
    mote_kind kind;
    size_t offset;      // of its field, in the emitter or in an item of its list
    mote_property list; // meaningful only if `in_list`
    bool in_list;
    const char *unit, *help;
    const struct mote_condition *condition; // NULL if it always applies
    double min, max;                        // of each number; for a list, of its length
    double least_positive;                  // numbers between 0 and this are refused
    double initial;
    uint32_t forms;
    mote_drive drive;
    bool has_free_keys; // a file has its keys as a bare list, and their times are not held to 0..1
    bool of_entries;    // it applies to an entry that stands for another effect
    const char *const *choices;
    size_t item_size; // of a list
    int max_count;    // of names, numbers or coordinates
} mote_row;

// The first version of the file format that has the property.
static inline int mote_format_version_of(mote_property property) {
    return property >= MOTE_PROP_DRIVERS ? 2 : 1;
}

// For the two functions below, which are inline since making an emitter walks the table several times.
extern const mote_row mote_rows[MOTE_PROPERTY_COUNT];
extern const mote_row *const mote_ordered_rows[MOTE_PROPERTY_COUNT];

static inline bool mote_has_curved_ease(const mote_value *value) {
    return value->form == MOTE_FORM_RAMP && value->ease == MOTE_EASE_CURVE;
}

static inline bool mote_value_has_keys(const mote_value *value) {
    return value->form > MOTE_FORM_RAMP || mote_has_curved_ease(value);
}

// NULL for a number that is no property.
static inline const mote_row *mote_row_of(mote_property property) {
    return (unsigned)property < MOTE_PROPERTY_COUNT ? &mote_rows[property] : NULL;
}

// The rows in the order in which they are shown; NULL past the last.
static inline const mote_row *mote_row_at(int position) {
    return (unsigned)position < MOTE_PROPERTY_COUNT ? mote_ordered_rows[position] : NULL;
}

// What follows the first `length` bytes of `prefix` in the row's key, or NULL if the key starts otherwise.
const char *mote_row_key_after(const mote_row *row, const char *prefix, size_t length);

// Writes what the keys of a list's members start with, such as "bursts[].", and returns its length.
size_t mote_item_prefix(const mote_row *list, char prefix[MOTE_MAX_KEY_BYTES]);

// As files spell mote_ease, ending in NULL.
const char *const *mote_ease_names(void);

#endif
