// One property's storage, by its kind: to and from mote_value, and ownership of what it points at.
#ifndef MOTE_EFFECT_FIELD_H
#define MOTE_EFFECT_FIELD_H

#include "effect/table.h"

// Room for a field of any kind.
typedef union mote_field {
    bool on;
    int integer;
    float number;
    mote_list list;
    mote_scalar scalar;
    mote_color_value color;
    char *text;
    mote_names names;
    mote_numbers numbers;
    mote_atlas *atlas;
    mote_effect *effect;
} mote_field;

// `owner` is an emitter, or for a member of a list one of its items.
mote_field mote_field_load(const mote_row *row, const void *owner);
void mote_field_store(const mote_row *row, void *owner, const mote_field *field);
// Bit for bit. Equal fields that point at different memory are not.
bool mote_fields_are_identical(const mote_row *row, const void *a, const void *b);

mote_value mote_default_value(const mote_row *row);
// For a value that mote_field_to_value made.
bool mote_is_default_value(const mote_row *row, const mote_value *value);
// The value points into the field's storage.
mote_value mote_field_to_value(const mote_row *row, const mote_field *field);
// The field points into the storage of the value, which must be valid. Not for lists.
mote_field mote_field_from_value(const mote_row *row, const mote_value *value);

// Gives the field copies of what it points at. If memory runs out it owns what it got, and is still fit to release.
bool mote_field_own(const mote_row *row, mote_field *field, const mote_allocator *allocator);
void mote_field_release(const mote_row *row, mote_field *field, const mote_allocator *allocator);

// The same three for every field of an item of `list`, or with NULL of an emitter. Defaults own nothing.
void mote_fields_reset(const mote_row *list, void *owner);
bool mote_fields_own(const mote_row *list, void *owner, const mote_allocator *allocator);
void mote_fields_release(const mote_row *list, void *owner, const mote_allocator *allocator);

// Makes a list of `count` items that owns copies of those of `from`, leaving out item `without` unless that is -1.
// Further items take their defaults. It fails as mote_field_own does.
bool mote_list_copy(mote_property list, mote_list from, int count, int without, const mote_allocator *allocator,
                    mote_list *copy);

#endif
