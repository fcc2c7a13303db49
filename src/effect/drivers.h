// An emitter's drivers: what they name, whether they may, and their curves baked for the kernels.
#ifndef MOTE_EFFECT_DRIVERS_H
#define MOTE_EFFECT_DRIVERS_H

#include "effect/model.h"

typedef struct mote_driver_target {
    mote_property property;
    int item;
} mote_driver_target;

// From a key such as "bursts[0].count". False if it names no property.
bool mote_find_driver_target(const char *key, mote_driver_target *target);
mote_driver_input mote_driver_input_of(const char *by);
uint64_t mote_hash_name(const char *name);

// One with no property, or whose item is not there, is no error: it does nothing. A message starts with "drivers[n]".
bool mote_check_driver(const mote_emitter *emitter, int index, mote_report *report);
bool mote_check_drivers(const mote_emitter *emitter, mote_report *report);

// Shared, and never changed.
struct mote_driver_set {
    mote_refs refs;
    mote_allocator allocator;
    mote_driver_table table;
    struct {
        float min, max;
    } outputs[MOTE_MAX_DRIVERS];
    mote_baked_driver drivers[]; // their splines' tables follow
};

// Whether setting this property outdates the emitter's set.
bool mote_drivers_depend_on(const mote_emitter *emitter, mote_property property);
// Sets `set` to NULL if no driver does anything. False if memory ran out.
bool mote_driver_set_create(const mote_emitter *emitter, mote_driver_set **set);
// Both accept NULL.
void mote_driver_set_retain(mote_driver_set *set);
void mote_driver_set_release(mote_driver_set *set);

static inline bool mote_is_driven(const mote_emitter *emitter, mote_property property) {
    return emitter->driver_set && emitter->driver_set->table.first[property] != 0;
}

bool mote_is_driven_by(const mote_emitter *emitter, mote_property property, mote_driver_input by);

#endif
