// Reading one value of an effect, and finding what drives it.
#ifndef MOTE_CLI_SLOT_H
#define MOTE_CLI_SLOT_H

#include "cli/path.h"
#include "cli/reference.h"
#include "mote/effect.h"

enum {
    MOST_EMITTERS = 256 // of an effect
};

typedef struct slot {
    int emitter;
    mote_property property;
    int item;
} slot;

typedef struct interval {
    double min, max;
} interval;

// Another property of the same emitter and item.
slot slot_beside(slot at, mote_property property);
bool is_same_slot(slot a, slot b);
// Zeroed, with empty text, if there is no such slot.
mote_value slot_value(const mote_effect *effect, slot at);
double slot_number(const mote_effect *effect, slot at);
// The least and the most that a number takes, in any form, or a colour's alpha. Drivers are left out.
interval slot_range(const mote_effect *effect, slot at);
// False if the emitter's other settings leave this one without effect.
bool slot_applies(const mote_effect *effect, slot at);
// As a driver names it: "bursts[0].count".
path slot_key(slot at);

// False if the driver names no property. The item that it names may be gone.
bool driver_target(const mote_effect *effect, int emitter, int driver, slot *target);
// The first driver of this slot from `first` on, or -1.
int find_driver(const mote_effect *effect, slot at, int first);
// Where a driver keeps its curve, or its gradient.
slot driver_keys(const mote_effect *effect, int emitter, int driver);

#endif
