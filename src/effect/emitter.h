// Making, sharing and changing emitters.
#ifndef MOTE_EFFECT_EMITTER_H
#define MOTE_EFFECT_EMITTER_H

#include "effect/model.h"

mote_emitter *mote_emitter_retain(mote_emitter *emitter);
// Accepts NULL.
void mote_emitter_release(mote_emitter *emitter);

// Replaces a shared emitter with a copy that the caller alone holds. False if memory ran out.
bool mote_emitter_unshare(mote_emitter **emitter);

bool mote_emitter_get(const mote_emitter *emitter, mote_property property, int item, mote_value *value);
// Validates, unshares, sets and derives; on failure nothing changes. NULL is the default. Setting plain numbers on an
// unshared emitter allocates nothing.
bool mote_emitter_set(mote_emitter **emitter, mote_property property, int item, const mote_value *value,
                      mote_report *report);

mote_effect *mote_effect_retain(mote_effect *effect);

#endif
