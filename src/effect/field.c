#include "effect/field.h"

#include "atlas/atlas.h"
#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

static size_t field_size(const mote_row *row) {
    static const size_t sizes[] = {
        [MOTE_KIND_SWITCH] = sizeof(bool),
        [MOTE_KIND_INTEGER] = sizeof(int),
        [MOTE_KIND_NUMBER] = sizeof(float),
        [MOTE_KIND_CHOICE] = sizeof(int),
        [MOTE_KIND_LIST] = sizeof(mote_list),
        [MOTE_KIND_VALUE] = sizeof(mote_scalar),
        [MOTE_KIND_COLOR] = sizeof(mote_color_value),
        [MOTE_KIND_TEXT] = sizeof(char *),
        [MOTE_KIND_NAMES] = sizeof(mote_names),
        [MOTE_KIND_NUMBERS] = sizeof(mote_numbers),
        [MOTE_KIND_POINTS] = sizeof(mote_numbers),
        [MOTE_KIND_ATLAS] = sizeof(void *),
        [MOTE_KIND_EFFECT] = sizeof(void *),
    };
    return sizes[row->kind];
}

mote_field mote_field_load(const mote_row *row, const void *owner) {
    const void *from = (const char *)owner + row->offset;
    // The commonest kinds, which a copy of known size makes several times as fast.
    if (row->kind == MOTE_KIND_VALUE) {
        return (mote_field){.scalar = *(const mote_scalar *)from};
    }
    if (row->kind == MOTE_KIND_NUMBER) {
        return (mote_field){.number = *(const float *)from};
    }
    mote_field field;
    memset(&field, 0, sizeof field);
    memcpy(&field, from, field_size(row));
    return field;
}

void mote_field_store(const mote_row *row, void *owner, const mote_field *field) {
    memcpy((char *)owner + row->offset, field, field_size(row));
}

bool mote_fields_are_identical(const mote_row *row, const void *a, const void *b) {
    return memcmp((const char *)a + row->offset, (const char *)b + row->offset, field_size(row)) == 0;
}

// Files would otherwise show "-0", or lose the sign with the default.
static float without_negative_zero(float number) {
    return number + 0.0F;
}

static bool has_keys(mote_form form) {
    return form == MOTE_FORM_CURVE || form == MOTE_FORM_CURVES || form == MOTE_FORM_PALETTE;
}

static void borrow_curves(const mote_value *value, mote_curve *low, mote_curve *high) {
    *low = (mote_curve){(mote_key *)value->keys, value->key_count};
    if (value->form == MOTE_FORM_CURVES) {
        *high = (mote_curve){(mote_key *)value->high_keys, value->high_key_count};
    }
}

static void order_ends(const mote_range *range, float *min, float *max) {
    *min = without_negative_zero(fminf(range->min[0], range->max[0]));
    *max = without_negative_zero(fmaxf(range->min[0], range->max[0]));
}

static mote_scalar scalar_from_value(const mote_value *value) {
    mote_scalar scalar = {.form = value->form, .floor = -FLT_MAX};
    if (has_keys(value->form)) {
        borrow_curves(value, &scalar.low, &scalar.high);
    } else if (value->form == MOTE_FORM_CONSTANT) {
        scalar.min = scalar.max = without_negative_zero((float)value->number);
    } else {
        order_ends(&value->start, &scalar.min, &scalar.max);
        scalar.floor = value->has_floor ? without_negative_zero(value->floor) : -FLT_MAX;
    }
    if (value->form == MOTE_FORM_RAMP) {
        order_ends(&value->end, &scalar.end_min, &scalar.end_max);
        scalar.ease = value->ease;
        if (value->ease == MOTE_EASE_CURVE) {
            borrow_curves(value, &scalar.low, &scalar.high);
        }
    }
    return scalar;
}

static mote_color_value color_from_value(const mote_value *value) {
    mote_color_value color = {.form = value->form};
    if (has_keys(value->form)) {
        borrow_curves(value, &color.low, &color.high);
        return color;
    }
    color.start = value->start;
    if (value->form == MOTE_FORM_CONSTANT) {
        memcpy(color.start.max, color.start.min, sizeof color.start.max);
    } else if (value->form == MOTE_FORM_RAMP) {
        color.end = value->end;
        color.ease = value->ease;
    }
    return color;
}

mote_field mote_field_from_value(const mote_row *row, const mote_value *value) {
    mote_field field;
    memset(&field, 0, sizeof field);
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
        field.on = value->number != 0;
        break;
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_CHOICE:
        field.integer = (int)value->number;
        break;
    case MOTE_KIND_NUMBER:
        field.number = without_negative_zero((float)value->number);
        break;
    case MOTE_KIND_VALUE:
        field.scalar = scalar_from_value(value);
        break;
    case MOTE_KIND_COLOR:
        field.color = color_from_value(value);
        break;
    case MOTE_KIND_TEXT:
        field.text = (char *)(value->text ? value->text : "");
        break;
    case MOTE_KIND_NAMES:
        field.names = (mote_names){(char **)value->names, (int)value->count};
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        field.numbers = (mote_numbers){(float *)value->numbers, (int)value->count};
        break;
    case MOTE_KIND_ATLAS:
        field.atlas = value->atlas;
        break;
    case MOTE_KIND_EFFECT:
        field.effect = (mote_effect *)value->effect;
        break;
    case MOTE_KIND_LIST:
        break;
    }
    return field;
}

static void curves_to_value(mote_curve low, mote_curve high, mote_value *value) {
    value->keys = low.keys;
    value->key_count = low.count;
    value->high_keys = high.keys;
    value->high_key_count = high.count;
}

static void scalar_to_value(const mote_scalar *scalar, mote_value *value) {
    value->form = scalar->form;
    value->ease = scalar->ease;
    value->number = scalar->min;
    value->start = (mote_range){{scalar->min}, {scalar->max}};
    value->end = (mote_range){{scalar->end_min}, {scalar->end_max}};
    value->has_floor = scalar->floor > -FLT_MAX;
    value->floor = value->has_floor ? scalar->floor : 0;
    curves_to_value(scalar->low, scalar->high, value);
}

static void color_to_value(const mote_color_value *color, mote_value *value) {
    value->form = color->form;
    value->ease = color->ease;
    value->start = color->start;
    value->end = color->end;
    curves_to_value(color->low, color->high, value);
}

mote_value mote_field_to_value(const mote_row *row, const mote_field *field) {
    mote_value value = {.size = sizeof value};
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
        value.number = field->on;
        break;
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_CHOICE:
        value.number = field->integer;
        break;
    case MOTE_KIND_NUMBER:
        value.number = field->number;
        break;
    case MOTE_KIND_LIST:
        value.number = field->list.count;
        break;
    case MOTE_KIND_VALUE:
        scalar_to_value(&field->scalar, &value);
        break;
    case MOTE_KIND_COLOR:
        color_to_value(&field->color, &value);
        break;
    case MOTE_KIND_TEXT:
        value.text = field->text;
        break;
    case MOTE_KIND_NAMES:
        value.names = (const char *const *)field->names.items;
        value.count = (size_t)field->names.count;
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        value.numbers = field->numbers.items;
        value.count = (size_t)field->numbers.count;
        break;
    case MOTE_KIND_ATLAS:
        value.atlas = field->atlas;
        break;
    case MOTE_KIND_EFFECT:
        value.effect = field->effect;
        break;
    }
    return value;
}

static mote_field default_field(const mote_row *row) {
    float initial = (float)row->initial;
    mote_value value = {.number = row->initial, .start.min = {initial, initial, initial, initial}};
    return mote_field_from_value(row, &value);
}

mote_value mote_default_value(const mote_row *row) {
    mote_field field = default_field(row);
    return mote_field_to_value(row, &field);
}

bool mote_is_default_value(const mote_row *row, const mote_value *value) {
    mote_value initial = mote_default_value(row);
    return value->number == initial.number && value->form == initial.form && value->count == 0 && !value->atlas &&
           !value->effect && (!value->text || !*value->text) &&
           memcmp(&value->start, &initial.start, sizeof initial.start) == 0;
}

static bool own_curve(mote_curve *curve, const mote_allocator *allocator) {
    if (curve->count == 0) {
        return true;
    }
    curve->keys = mote_duplicate(allocator, curve->keys, (size_t)curve->count, sizeof(mote_key));
    return curve->keys != NULL;
}

static bool own_curves(mote_curve *low, mote_curve *high, const mote_allocator *allocator) {
    bool has_low = own_curve(low, allocator);
    return own_curve(high, allocator) && has_low;
}

// Empty text is the literal, so that defaults cost no memory.
static bool own_text(char **text, const mote_allocator *allocator) {
    char *copy = **text ? mote_duplicate_text(allocator, *text) : "";
    *text = copy ? copy : "";
    return copy != NULL;
}

// The pointers and the text share one block.
static bool own_names(mote_names *names, const mote_allocator *allocator) {
    mote_names from = *names;
    *names = (mote_names){0};
    if (from.count == 0) {
        return true;
    }
    size_t bytes = (size_t)from.count * sizeof(char *);
    for (int i = 0; i < from.count; i++) {
        bytes += strlen(from.items[i]) + 1;
    }
    char **items = mote_allocate(allocator, bytes, 1);
    if (!items) {
        return false;
    }
    char *text = (char *)(items + from.count);
    for (int i = 0; i < from.count; i++) {
        size_t size = strlen(from.items[i]) + 1;
        items[i] = memcpy(text, from.items[i], size);
        text += size;
    }
    *names = (mote_names){items, from.count};
    return true;
}

static bool own_numbers(mote_numbers *numbers, const mote_allocator *allocator) {
    size_t count = (size_t)numbers->count;
    numbers->items = count > 0 ? mote_duplicate(allocator, numbers->items, count, sizeof(float)) : NULL;
    return count == 0 || numbers->items;
}

bool mote_field_own(const mote_row *row, mote_field *field, const mote_allocator *allocator) {
    switch (row->kind) {
    case MOTE_KIND_LIST:
        return mote_list_copy(row->property, field->list, field->list.count, -1, allocator, &field->list);
    case MOTE_KIND_VALUE:
        return own_curves(&field->scalar.low, &field->scalar.high, allocator);
    case MOTE_KIND_COLOR:
        return own_curves(&field->color.low, &field->color.high, allocator);
    case MOTE_KIND_TEXT:
        return own_text(&field->text, allocator);
    case MOTE_KIND_NAMES:
        return own_names(&field->names, allocator);
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return own_numbers(&field->numbers, allocator);
    case MOTE_KIND_ATLAS:
        field->atlas = field->atlas ? mote_atlas_retain(field->atlas) : NULL;
        return true;
    case MOTE_KIND_EFFECT: {
        // A copy can neither change later nor come to contain itself.
        const mote_effect *given = field->effect;
        field->effect = mote_effect_copy(given);
        return field->effect || !given;
    }
    default:
        return true;
    }
}

static void release_list(const mote_row *row, mote_list list, const mote_allocator *allocator) {
    for (int i = 0; i < list.count; i++) {
        mote_fields_release(row, (char *)list.items + (size_t)i * row->item_size, allocator);
    }
    mote_free(allocator, list.items);
}

void mote_field_release(const mote_row *row, mote_field *field, const mote_allocator *allocator) {
    switch (row->kind) {
    case MOTE_KIND_LIST:
        release_list(row, field->list, allocator);
        break;
    case MOTE_KIND_VALUE:
        mote_free(allocator, field->scalar.low.keys);
        mote_free(allocator, field->scalar.high.keys);
        break;
    case MOTE_KIND_COLOR:
        mote_free(allocator, field->color.low.keys);
        mote_free(allocator, field->color.high.keys);
        break;
    case MOTE_KIND_TEXT:
        mote_free(allocator, *field->text ? field->text : NULL);
        break;
    case MOTE_KIND_NAMES:
        mote_free(allocator, field->names.items);
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        mote_free(allocator, field->numbers.items);
        break;
    case MOTE_KIND_ATLAS:
        mote_atlas_release(field->atlas);
        break;
    case MOTE_KIND_EFFECT:
        mote_effect_release(field->effect);
        break;
    default:
        break;
    }
}

// Moves `position` on to the list's next member, or with no list to the emitter's next own field. NULL after the last.
static inline const mote_row *next_field(const mote_row *list, int *position) {
    for (const mote_row *row; (row = mote_row_at((*position)++));) {
        if (list ? row->in_list && row->list == list->property : !row->in_list) {
            return row;
        }
    }
    return NULL;
}

void mote_fields_reset(const mote_row *list, void *owner) {
    int position = 0;
    for (const mote_row *row; (row = next_field(list, &position));) {
        mote_field field = default_field(row);
        mote_field_store(row, owner, &field);
    }
}

// Most fields own nothing, and this is far quicker than loading them.
static bool may_own(const mote_row *row, const void *owner) {
    if (row->kind == MOTE_KIND_VALUE) {
        return ((const mote_scalar *)(const void *)((const char *)owner + row->offset))->low.count > 0;
    }
    return row->kind > MOTE_KIND_CHOICE;
}

bool mote_fields_own(const mote_row *list, void *owner, const mote_allocator *allocator) {
    // A failure does not stop it, or later fields would be left pointing at another's memory.
    bool owned = true;
    int position = 0;
    for (const mote_row *row; (row = next_field(list, &position));) {
        if (may_own(row, owner)) {
            mote_field field = mote_field_load(row, owner);
            owned = mote_field_own(row, &field, allocator) && owned;
            mote_field_store(row, owner, &field);
        }
    }
    return owned;
}

void mote_fields_release(const mote_row *list, void *owner, const mote_allocator *allocator) {
    int position = 0;
    for (const mote_row *row; (row = next_field(list, &position));) {
        if (may_own(row, owner)) {
            mote_field field = mote_field_load(row, owner);
            mote_field_release(row, &field, allocator);
        }
    }
}

bool mote_list_copy(mote_property list, mote_list from, int count, int without, const mote_allocator *allocator,
                    mote_list *copy) {
    const mote_row *row = mote_row_of(list);
    size_t size = row->item_size;
    char *items = count > 0 ? mote_allocate_zeroed(allocator, (size_t)count, size) : NULL;
    *copy = (mote_list){items, items ? count : 0};
    bool owned = copy->count == count;
    for (int i = 0; i < copy->count; i++) {
        char *item = items + (size_t)i * size;
        int source = without >= 0 && i >= without ? i + 1 : i;
        if (source < from.count) {
            memcpy(item, (const char *)from.items + (size_t)source * size, size);
            owned = mote_fields_own(row, item, allocator) && owned;
        } else {
            mote_fields_reset(row, item);
        }
    }
    return owned;
}
