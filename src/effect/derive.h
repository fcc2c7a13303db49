// Tables that the simulator needs, worked out from an emitter's properties. They are shared and never change.
#ifndef MOTE_EFFECT_DERIVE_H
#define MOTE_EFFECT_DERIVE_H

#include "effect/model.h"

// Whether setting this property outdates the emitter's frame set or outline.
bool mote_property_is_derived_from(mote_property property);

// Rebuilds the frame set and the outline. Fails, changing nothing, if frame names match nothing or indices miss the
// points. A shape that has no area or length yet is no error: it emits from its origin.
bool mote_emitter_derive(mote_emitter *emitter, mote_report *report);
// The same for its baked curves.
bool mote_emitter_derive_curves(mote_emitter *emitter, mote_report *report);

// For a copy of an emitter, and for its end.
void mote_emitter_retain_derived(mote_emitter *emitter);
void mote_emitter_release_derived(mote_emitter *emitter);

#endif
