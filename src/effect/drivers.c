#include "effect/drivers.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/report.h"
#include "effect/curves.h"
#include "effect/field.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A driver that does something.
typedef struct source {
    const mote_driver *driver;
    mote_driver_target target;
    const mote_row *row;
} source;

bool mote_find_driver_target(const char *key, mote_driver_target *target) {
    const char *open = strchr(key, '[');
    char plain[MOTE_MAX_KEY_BYTES], *close = NULL;
    long item = open && open[1] >= '0' && open[1] <= '9' ? strtol(open + 1, &close, 10) : 0;
    if (open && (!close || *close != ']' || item >= MOTE_MAX_ITEMS)) {
        return false;
    }
    int length = open ? snprintf(plain, sizeof plain, "%.*s%s", (int)(open + 1 - key), key, close)
                      : snprintf(plain, sizeof plain, "%s", key);
    int property = length < (int)sizeof plain ? mote_property_find(plain) : -1;
    *target = (mote_driver_target){(mote_property)MOTE_MAX(property, 0), (int)item};
    return property >= 0;
}

mote_driver_input mote_driver_input_of(const char *by) {
    if (!*by || strcmp(by, "time") == 0) {
        return MOTE_BY_TIME;
    }
    return strcmp(by, "speed") == 0 ? MOTE_BY_SPEED : MOTE_BY_PARAMETER;
}

// FNV-1a.
uint64_t mote_hash_name(const char *name) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001B3u;
    }
    return hash;
}

static const char *why_not(const mote_driver *driver, const mote_row *row) {
    if (row->drive == MOTE_DRIVE_NEVER) {
        return "cannot be driven; the page of properties marks those that can";
    }
    if (row->drive < MOTE_DRIVE_BIRTH && mote_driver_input_of(driver->by) == MOTE_BY_SPEED) {
        return "cannot be driven by speed, since it is settled before a particle has one; use time or a parameter";
    }
    if (row->drive != MOTE_DRIVE_EMISSION && row->drive < MOTE_DRIVE_ALWAYS && driver->when == MOTE_WHEN_ALWAYS) {
        return "is settled at birth, so it cannot be driven \"always\"; use \"when\": \"birth\"";
    }
    return NULL;
}

bool mote_check_driver(const mote_emitter *emitter, int index, mote_report *report) {
    const mote_driver *driver = (const mote_driver *)emitter->drivers.items + index;
    mote_driver_target target;
    if (!mote_find_driver_target(driver->property, &target)) {
        return !*driver->property ||
               mote_fail(report, MOTE_ERROR_INVALID,
                         "drivers[%d].property: no property is \"%.200s\"; give its whole key, such as \"size\", "
                         "\"gravity.y\" or \"bursts[0].count\"",
                         index, driver->property);
    }
    const char *why = why_not(driver, mote_row_of(target.property));
    return !why || mote_fail(report, MOTE_ERROR_INVALID, "drivers[%d]: \"%s\" %s", index, driver->property, why);
}

bool mote_check_drivers(const mote_emitter *emitter, mote_report *report) {
    bool ok = true;
    for (int n = 0; ok && n < emitter->drivers.count; n++) {
        ok = mote_check_driver(emitter, n, report);
    }
    return ok;
}

bool mote_drivers_depend_on(const mote_emitter *emitter, mote_property property) {
    const mote_row *row = mote_row_of(property);
    return property == MOTE_PROP_DRIVERS || (row->in_list && row->list == MOTE_PROP_DRIVERS) ||
           (row->kind == MOTE_KIND_LIST && emitter->drivers.count > 0);
}

// In order of property. Returns how many.
static int list_sources(const mote_emitter *emitter, source *sources) {
    int count = 0;
    for (int n = 0; n < emitter->drivers.count; n++) {
        source found = {.driver = (const mote_driver *)emitter->drivers.items + n};
        if (!mote_find_driver_target(found.driver->property, &found.target)) {
            continue;
        }
        found.row = mote_row_of(found.target.property);
        if (found.row->in_list &&
            found.target.item >= mote_field_load(mote_row_of(found.row->list), emitter).list.count) {
            continue;
        }
        int place = count++;
        for (; place > 0 && sources[place - 1].target.property > found.target.property; place--) {
            sources[place] = sources[place - 1];
        }
        sources[place] = found;
    }
    return count;
}

// `only` is room for the one key of a constant.
static mote_curve keys_of(const source *from, mote_key *only) {
    const mote_driver *driver = from->driver;
    bool is_color = from->row->kind == MOTE_KIND_COLOR;
    *only = (mote_key){.value = {driver->curve.min}};
    for (int n = 0; is_color && n < 4; n++) {
        only->value[n] = mote_clamp(driver->gradient.start.min[n], 0, 1);
    }
    mote_curve curve = is_color ? driver->gradient.low : driver->curve.low;
    return curve.count > 0 ? curve : (mote_curve){only, 1};
}

static bool is_kept_from_birth(const source *from, mote_driver_input by) {
    int when = from->driver->when;
    return from->row->drive == MOTE_DRIVE_BIRTH ||
           (from->row->drive == MOTE_DRIVE_ALWAYS &&
            (when == MOTE_WHEN_BIRTH || (when == MOTE_WHEN_AUTO && by != MOTE_BY_SPEED)));
}

static void bake_keys(mote_baked_driver *baked, mote_curve curve, float *room) {
    const mote_key *last = curve.keys + curve.count - 1;
    baked->start = curve.keys->time;
    // A jump at the first key needs inputs below it to be told apart.
    if (curve.count > 1 && curve.keys[1].time == baked->start) {
        baked->start -= MOTE_MAX(last->time - baked->start, MOTE_MAX(fabsf(baked->start), 1));
    }
    baked->span = last->time > baked->start ? last->time - baked->start : 1;
    mote_key keys[MOTE_MAX_KEYS];
    for (int n = 0; n < curve.count; n++) {
        keys[n] = curve.keys[n];
        keys[n].time = (keys[n].time - baked->start) / baked->span;
    }
    baked->spline = mote_spline_bake(&(mote_curve){keys, curve.count}, baked->is_color, room);
}

static void add_driver(mote_driver_set *set, const source *from, mote_curve curve, float *room) {
    mote_driver_table *table = &set->table;
    const mote_driver_input by = mote_driver_input_of(from->driver->by);
    const mote_property property = from->target.property;
    const int index = table->count++;
    mote_baked_driver *baked = &set->drivers[index];
    *baked = (mote_baked_driver){.property = (uint16_t)property,
                                 .item = (uint16_t)from->target.item,
                                 .by = (uint8_t)by,
                                 .adds = from->driver->apply == MOTE_APPLY_ADD,
                                 .is_color = from->row->kind == MOTE_KIND_COLOR,
                                 .column = (int8_t)(is_kept_from_birth(from, by) ? table->columns++ : -1),
                                 .parameter = mote_hash_name(from->driver->by),
                                 .min = property == MOTE_PROP_SIZE ? 0 : (float)from->row->min,
                                 .max = (float)from->row->max};
    bake_keys(baked, curve, room);
    set->outputs[index].min = set->outputs[index].max = curve.keys->value[0];
    for (int n = 1; n < curve.count; n++) {
        set->outputs[index].min = MOTE_MIN(set->outputs[index].min, curve.keys[n].value[0]);
        set->outputs[index].max = MOTE_MAX(set->outputs[index].max, curve.keys[n].value[0]);
    }
    table->first[property] = table->first[property] ? table->first[property] : (uint8_t)(index + 1);
    table->follows_speed |= by == MOTE_BY_SPEED && baked->column < 0;
    if (baked->column >= 0) {
        uint64_t meaning = (uint64_t)property << 17 | (uint64_t)baked->item << 1 | baked->adds;
        table->column_layout = mote_hash64(table->column_layout ^ baked->parameter, meaning);
    }
}

bool mote_driver_set_create(const mote_emitter *emitter, mote_driver_set **set) {
    source sources[MOTE_MAX_DRIVERS];
    const int count = list_sources(emitter, sources);
    size_t bytes = sizeof **set + (size_t)count * sizeof(mote_baked_driver);
    mote_key only;
    for (int n = 0; n < count; n++) {
        const mote_curve curve = keys_of(&sources[n], &only);
        bytes += mote_spline_floats(&curve, sources[n].row->kind == MOTE_KIND_COLOR) * sizeof(float);
    }
    mote_driver_set *made = *set = count > 0 ? mote_allocate_zeroed(&emitter->allocator, 1, bytes) : NULL;
    if (!made) {
        return count == 0;
    }
    made->refs.count = 1;
    made->allocator = emitter->allocator;
    made->table.drivers = made->drivers;
    float *room = (float *)(void *)(made->drivers + count);
    for (int n = 0; n < count; n++) {
        const mote_curve curve = keys_of(&sources[n], &only);
        add_driver(made, &sources[n], curve, room);
        room += mote_spline_floats(&curve, made->drivers[n].is_color);
    }
    return true;
}

void mote_driver_set_retain(mote_driver_set *set) {
    if (set) {
        mote_refs_retain(&set->refs);
    }
}

void mote_driver_set_release(mote_driver_set *set) {
    if (set && mote_refs_release(&set->refs)) {
        mote_free(&set->allocator, set);
    }
}

bool mote_is_driven_by(const mote_emitter *emitter, mote_property property, mote_driver_input by) {
    const mote_driver_set *set = emitter->driver_set;
    for (int n = 0; mote_is_driven(emitter, property) && n < set->table.count; n++) {
        if (set->drivers[n].property == property && set->drivers[n].by == by) {
            return true;
        }
    }
    return false;
}
