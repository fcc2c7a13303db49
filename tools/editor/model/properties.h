// What the editor adds to the property table: labels and drag speeds.
#ifndef MOTE_EDITOR_PROPERTIES_H
#define MOTE_EDITOR_PROPERTIES_H

#include "bake/timing.h"
#include "cli/reference.h"

// One value in an effect.
typedef struct slot {
    int emitter;
    mote_property property;
    int item;
} slot;

typedef struct label {
    char text[48];
} label;

// Another property of the same emitter and item.
slot slot_beside(slot at, mote_property property);
// Zeroed, with empty text, if there is no such slot.
mote_value slot_value(const mote_effect *effect, slot at);
double slot_number(const mote_effect *effect, slot at);
bool slot_is_default(const mote_effect *effect, slot at);
// A list equals another if all its items do.
bool slot_equals(const mote_effect *effect, slot at, const mote_effect *other, slot other_at);
// False if the emitter's other settings leave this one without effect.
bool slot_applies(const mote_effect *effect, slot at);
// How much a point of dragging changes it.
double slot_step(const mote_effect *effect, slot at, double number);

// Its name, or "Emitter 3" for want of one.
const char *emitter_title(const mote_effect *effect, int emitter, label *room);

// The label of a choice. A custom blend also says which of the usual ones it is like.
label choice_label(const mote_effect *effect, slot at);
label property_label(mote_property property);
// "pingPong" as "Ping pong".
label words_of(const char *key);
// To follow a number in a field: its unit, or what it means if it is special.
const char *property_suffix(mote_property property, double number);

#endif
