// Effects within effects. The simulator sees none of this: it plays the flattened effect, whose emitters are renamed
// copies that know their place.
#ifndef MOTE_EFFECT_NESTING_H
#define MOTE_EFFECT_NESTING_H

#include "effect/model.h"

#include <string.h>

// Makes the effect's `flattened` afresh.
bool mote_effect_flatten(mote_effect *effect, mote_report *report);
// The same. If it fails, `entry` is the one at fault.
bool mote_effect_flatten_entries(mote_effect *effect, int *entry, mote_report *report);

static inline bool mote_spawn_names(const mote_emitter *parent, const mote_spawn *spawn, const mote_emitter *child) {
    size_t length =
        child->nesting.spawn_name_length > 0 ? (size_t)child->nesting.spawn_name_length : strlen(child->name);
    return length > 0 && parent->nesting.scope == child->nesting.spawn_scope &&
           strncmp(spawn->emitter, child->name, length) == 0 && spawn->emitter[length] == '\0';
}

// Whether any of the effect's spawns names it.
bool mote_is_sub_emitter(const mote_effect *effect, const mote_emitter *emitter);

// The host may name an emitter, or a nested effect for all that are in it. NULL names every emitter.
static inline bool mote_host_names(const char *name, const mote_emitter *emitter) {
    size_t length = name ? strlen(name) : 0;
    return !name || (strncmp(emitter->name, name, length) == 0 &&
                     (emitter->name[length] == '\0' || (emitter->name[length] == '/' && emitter->nesting.scope > 0)));
}

#endif
