// Making, sharing and changing emitters.
#ifndef MOTE_EFFECT_EMITTER_H
#define MOTE_EFFECT_EMITTER_H

#include "effect/derive.h"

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

// The same, sharing tables with these siblings, among which it may be.
bool mote_emitter_set_among(mote_emitter **emitter, mote_siblings siblings, mote_property property, int item,
                            const mote_value *value, mote_report *report);

// Fails as mote_emitter_set does.
bool mote_emitter_remove_item(mote_emitter **emitter, mote_siblings siblings, mote_property list, int item,
                              mote_report *report);

// Loaders build in steps, so that the order of properties does not matter and tables are derived once.

// At its defaults, and not yet fit to play. NULL if memory ran out.
mote_emitter *mote_emitter_begin(const mote_allocator *allocator);
// Validates the one value, and copies it. A message starts with `label`.
bool mote_emitter_assign(mote_emitter *emitter, mote_property property, int item, const mote_value *value,
                         const char *label, mote_report *report);
// Validates the whole, and derives. It is, or is about to be, the last of the effect.
bool mote_emitter_finish(mote_emitter *emitter, const mote_effect *effect, mote_report *report);

// With no emitters. NULL if memory ran out.
mote_effect *mote_effect_begin(const mote_allocator *allocator);
// Takes over the caller's hold on the emitter, even if it fails. mote_check_effect is left to the caller.
bool mote_effect_append(mote_effect *effect, mote_emitter *emitter, mote_report *report);
// Ends a change that was made on a copy, since it might be refused when partly made. If it was `done` and the copy is
// valid, the effect takes its contents. Releases the copy, which is NULL if memory ran out.
bool mote_effect_commit(mote_effect *effect, mote_effect *copy, bool done, mote_report *report);

#endif
