#include "effect/traits.h"

#include "effect/field.h"

static mote_field field_at(const mote_emitter *emitter, const mote_row *row, int item) {
    if (!row->in_list) {
        return mote_field_load(row, emitter);
    }
    const mote_row *list = mote_row_of(row->list);
    return mote_field_load(row,
                           (const char *)mote_field_load(list, emitter).list.items + (size_t)item * list->item_size);
}

static mote_extremes clamped(mote_extremes range, float min, float max) {
    return (mote_extremes){mote_clamp(range.min, min, max), mote_clamp(range.max, min, max)};
}

static mote_extremes after_driver(mote_extremes range, bool adds, float least, float most) {
    // A spline may miss its keys by a rounding error.
    const float error = 1e-4f * MOTE_MAX(fabsf(least), fabsf(most));
    least -= error;
    most += error;
    if (adds) {
        return (mote_extremes){range.min + least, range.max + most};
    }
    mote_extremes found = {range.min * least, range.min * least};
    found = mote_extremes_with(mote_extremes_with(found, range.min * most), range.max * least);
    return mote_extremes_with(found, range.max * most);
}

static mote_extremes after_drivers(const mote_emitter *emitter, mote_property property, int item, mote_extremes range) {
    if (!mote_is_driven(emitter, property)) {
        return range;
    }
    const mote_driver_set *set = emitter->driver_set;
    const int first = set->table.first[property] - 1;
    range.min = property == MOTE_PROP_SIZE ? MOTE_MAX(range.min, 0) : range.min;
    for (int n = first; n < set->table.count && set->drivers[n].property == property; n++) {
        if (set->drivers[n].item == item) {
            range = after_driver(range, set->drivers[n].adds, set->outputs[n].min, set->outputs[n].max);
            range = clamped(range, -MOTE_LARGEST_DRIVEN, MOTE_LARGEST_DRIVEN);
        }
    }
    return clamped(range, set->drivers[first].min, set->drivers[first].max);
}

mote_extremes mote_extremes_at(const mote_emitter *emitter, mote_property property, int item) {
    const mote_row *row = mote_row_of(property);
    const mote_field field = field_at(emitter, row, item);
    return after_drivers(emitter, property, item,
                         row->kind == MOTE_KIND_VALUE ? mote_extremes_of(&field.scalar)
                                                      : (mote_extremes){field.number, field.number});
}

int mote_most_count(const mote_emitter *emitter, mote_property property, int item) {
    const mote_scalar count = field_at(emitter, mote_row_of(property), item).scalar;
    const mote_extremes range = {(float)mote_sample_count(&count, 0), (float)mote_sample_count(&count, 1 - 0x1p-24f)};
    return mote_is_driven(emitter, property) ? mote_round_count(after_drivers(emitter, property, item, range).max)
                                             : (int)range.max;
}
