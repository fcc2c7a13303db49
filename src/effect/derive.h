// Tables that the simulator needs, worked out from an emitter's properties. They are shared and never change.
#ifndef MOTE_EFFECT_DERIVE_H
#define MOTE_EFFECT_DERIVE_H

#include "effect/model.h"

// Whether setting this property outdates the emitter's frame set or outline.
bool mote_property_is_derived_from(mote_property property);

// Emitters that may have the same frame set or outline. An entry may be NULL, or not yet derived.
typedef struct mote_siblings {
    mote_emitter *const *emitters;
    int count;
} mote_siblings;

static inline mote_siblings mote_emitters_of(const mote_effect *effect) {
    return (mote_siblings){effect->emitters, effect->emitter_count};
}

// Takes the frame set and the outline from siblings that have equal ones, or else builds them. Fails, changing nothing,
// if frame names match nothing or indices miss the points. A shape that has no area or length yet is no error: it emits
// from its origin.
bool mote_emitter_derive_among(mote_emitter *emitter, mote_siblings siblings, mote_report *report);
// The same with no siblings.
bool mote_emitter_derive(mote_emitter *emitter, mote_report *report);
// The same for its baked curves.
bool mote_emitter_derive_curves(mote_emitter *emitter, mote_report *report);
// And for its baked drivers.
bool mote_emitter_derive_drivers(mote_emitter *emitter, mote_report *report);

// Refuses emitters whose different frame sets and outlines are together past an effect's limits. A loop that derives
// calls this as it goes, so as to stop early.
bool mote_check_derived(mote_siblings siblings, mote_report *report);

// For a copy of an emitter, and for its end.
void mote_emitter_retain_derived(mote_emitter *emitter);
void mote_emitter_release_derived(mote_emitter *emitter);

#endif
