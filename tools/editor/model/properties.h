// What the editor adds to the property table: labels and drag speeds.
#ifndef MOTE_EDITOR_PROPERTIES_H
#define MOTE_EDITOR_PROPERTIES_H

#include "bake/timing.h"
#include "cli/slot.h"

typedef struct label {
    char text[48];
} label;

bool slot_is_default(const mote_effect *effect, slot at);
// A list equals another if all its items do.
bool slot_equals(const mote_effect *effect, slot at, const mote_effect *other, slot other_at);
// How much a point of dragging changes it.
double slot_step(const mote_effect *effect, slot at, double number);

// Its name, or "Emitter 3" for want of one.
const char *emitter_title(const mote_effect *effect, int emitter, label *room);

// The label of a choice. A custom blend also says which of the usual ones it is like.
label choice_label(const mote_effect *effect, slot at);
label property_label(mote_property property);
// With what its section or list would say: "Shape radius", "Burst 2 count".
path slot_title(slot at);
// "pingPong" as "Ping pong".
label words_of(const char *key);
// To follow a number in a field: its unit, or what it means if it is special.
const char *property_suffix(mote_property property, double number);

#endif
