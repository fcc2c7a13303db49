#include "effect/emitter.h"

#include "base/memory.h"
#include "base/report.h"
#include "effect/check.h"
#include "effect/compile.h"
#include "effect/drivers.h"
#include "effect/field.h"
#include "effect/kind.h"

#include <string.h>

mote_emitter *mote_emitter_begin(const mote_allocator *allocator) {
    mote_emitter *emitter = mote_allocate_zeroed(allocator, 1, sizeof *emitter);
    if (emitter) {
        emitter->refs.count = 1;
        emitter->allocator = *allocator;
        mote_fields_reset(NULL, emitter);
    }
    return emitter;
}

bool mote_emitter_finish(mote_emitter *emitter, const mote_effect *effect, mote_report *report) {
    if (!mote_check_emitter(emitter, report) || !mote_emitter_derive_among(emitter, mote_emitters_of(effect), report) ||
        !mote_check_derived(mote_emitters_of(effect), report) || !mote_emitter_derive_curves(emitter, report) ||
        !mote_emitter_derive_drivers(emitter, report)) {
        return false;
    }
    mote_emitter_compile(emitter);
    return true;
}

mote_emitter *mote_emitter_retain(mote_emitter *emitter) {
    mote_refs_retain(&emitter->refs);
    return emitter;
}

void mote_emitter_release(mote_emitter *emitter) {
    if (emitter && mote_refs_release(&emitter->refs)) {
        mote_emitter_release_derived(emitter);
        mote_fields_release(NULL, emitter, &emitter->allocator);
        mote_free(&emitter->allocator, emitter);
    }
}

static mote_emitter *copy_emitter(const mote_emitter *emitter) {
    mote_emitter *copy = mote_allocate(&emitter->allocator, 1, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    // Another thread may be changing the count of holds, so that is not read.
    size_t start = offsetof(mote_emitter, allocator);
    memcpy((char *)copy + start, (const char *)emitter + start, sizeof *copy - start);
    copy->refs.count = 1;
    copy->fingerprint.value = 0;
    mote_emitter_retain_derived(copy);
    if (!mote_fields_own(NULL, copy, &copy->allocator)) {
        mote_emitter_release(copy);
        return NULL;
    }
    copy->program.forces = copy->forces.items;
    return copy;
}

// A new hold on an emitter that may be changed: this one, or a copy if it is shared. NULL if memory ran out.
static mote_emitter *open_for_change(mote_emitter *emitter) {
    return mote_refs_count(&emitter->refs) == 1 ? mote_emitter_retain(emitter) : copy_emitter(emitter);
}

bool mote_emitter_unshare(mote_emitter **emitter) {
    mote_emitter *own = open_for_change(*emitter);
    if (own) {
        mote_emitter_release(*emitter);
        *emitter = own;
    }
    return own != NULL;
}

static bool has_item(const mote_emitter *emitter, const mote_row *row, int item) {
    int count = row->in_list ? mote_field_load(mote_row_of(row->list), emitter).list.count : 1;
    return item >= 0 && item < count;
}

// The emitter, or the item of a list, that holds a property's field.
static void *holder_of(const mote_emitter *emitter, const mote_row *row, int item) {
    if (!row->in_list) {
        return (void *)emitter;
    }
    const mote_row *list_row = mote_row_of(row->list);
    return (char *)mote_field_load(list_row, emitter).list.items + (size_t)item * list_row->item_size;
}

bool mote_emitter_get(const mote_emitter *emitter, mote_property property, int item, mote_value *value) {
    const mote_row *row = mote_row_of(property);
    if (!row || !has_item(emitter, row, item)) {
        return false;
    }
    mote_field field = mote_field_load(row, holder_of(emitter, row, item));
    *value = mote_field_to_value(row, &field);
    return true;
}

// Validates a value and makes a field that owns a copy of it. On failure there is nothing to release.
static bool make_field(const mote_emitter *emitter, mote_property property, int item, const mote_value *value,
                       const char *label, mote_field *field, mote_report *report) {
    const mote_row *row = mote_row_of(property);
    if (!has_item(emitter, row, item)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: there is no item %d", label, item);
    }
    if (!mote_check_value(row, value, label, report)) {
        return false;
    }
    *field = mote_field_from_value(row, value);
    bool owned = row->kind == MOTE_KIND_LIST ? mote_list_copy(property, mote_field_load(row, emitter).list,
                                                              (int)value->number, -1, &emitter->allocator, &field->list)
                                             : mote_field_own(row, field, &emitter->allocator);
    if (!owned) {
        mote_field_release(row, field, &emitter->allocator);
    }
    return owned || mote_fail_memory(report);
}

static void swap_field(mote_emitter *emitter, const mote_row *row, int item, mote_field *field) {
    void *holder = holder_of(emitter, row, item);
    mote_field old = mote_field_load(row, holder);
    mote_field_store(row, holder, field);
    emitter->fingerprint.value = 0;
    *field = old;
}

bool mote_emitter_assign(mote_emitter *emitter, mote_property property, int item, const mote_value *value,
                         const char *label, mote_report *report) {
    mote_field field;
    if (!make_field(emitter, property, item, value, label, &field, report)) {
        return false;
    }
    swap_field(emitter, mote_row_of(property), item, &field);
    mote_field_release(mote_row_of(property), &field, &emitter->allocator);
    return true;
}

static bool has_keys(const mote_row *row, const mote_field *field) {
    return !row->in_list && ((row->kind == MOTE_KIND_VALUE && field->scalar.low.count > 0) ||
                             (row->kind == MOTE_KIND_COLOR && field->color.form > MOTE_FORM_RAMP));
}

// Puts the field in place, or else leaves the emitter as it was. Either way the field is used up.
static bool commit_field(mote_emitter **emitter, mote_siblings siblings, mote_property property, int item,
                         mote_field *field, mote_report *report) {
    const mote_row *row = mote_row_of(property);
    mote_emitter *changed = open_for_change(*emitter);
    bool done = changed || mote_fail_memory(report);
    if (changed) {
        bool bakes = has_keys(row, field);
        swap_field(changed, row, item, field);
        done = mote_check_emitter(changed, report) &&
               (!mote_property_is_derived_from(property) || mote_emitter_derive_among(changed, siblings, report)) &&
               (!bakes || mote_emitter_derive_curves(changed, report)) &&
               (!mote_drivers_depend_on(changed, property) || mote_emitter_derive_drivers(changed, report));
        if (done) {
            mote_emitter_compile(changed);
        } else {
            swap_field(changed, row, item, field);
        }
    }
    mote_field_release(row, field, &(*emitter)->allocator);
    mote_emitter_release(done ? *emitter : changed);
    if (done) {
        *emitter = changed;
    }
    return done;
}

bool mote_emitter_set_among(mote_emitter **emitter, mote_siblings siblings, mote_property property, int item,
                            const mote_value *value, mote_report *report) {
    const mote_row *row = mote_row_of(property);
    if (!row) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no property %d", (int)property);
    }
    mote_value ours;
    if (!value) {
        ours = mote_default_value(row);
    } else if (!mote_read_sized(&ours, sizeof ours, value)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: set the value's size to sizeof(mote_value)", row->key);
    }
    mote_field field = {.color = {0}};
    return mote_check_kind(row, &ours, report) &&
           make_field(*emitter, property, item, &ours, row->key, &field, report) &&
           commit_field(emitter, siblings, property, item, &field, report);
}

bool mote_emitter_set(mote_emitter **emitter, mote_property property, int item, const mote_value *value,
                      mote_report *report) {
    return mote_emitter_set_among(emitter, (mote_siblings){0}, property, item, value, report);
}

bool mote_emitter_remove_item(mote_emitter **emitter, mote_siblings siblings, mote_property list, int item,
                              mote_report *report) {
    const mote_row *row = mote_row_of(list);
    if (!row || row->kind != MOTE_KIND_LIST) {
        return mote_fail(report, MOTE_ERROR_INVALID, "property %d is not a list", (int)list);
    }
    mote_field field = mote_field_load(row, *emitter);
    if (item < 0 || item >= field.list.count) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: there is no item %d", row->key, item);
    }
    if (!mote_list_copy(list, field.list, field.list.count - 1, item, &(*emitter)->allocator, &field.list)) {
        mote_field_release(row, &field, &(*emitter)->allocator);
        return mote_fail_memory(report);
    }
    return commit_field(emitter, siblings, list, 0, &field, report);
}
