// Whether a value is of the kind that a property takes.
#ifndef MOTE_EFFECT_KIND_H
#define MOTE_EFFECT_KIND_H

#include "effect/table.h"

// False too for a number that is no property.
bool mote_property_takes_number(mote_property property);

// A mote_value does not name its kind. This refuses one that leaves the row's own fields empty and fills another
// kind's.
bool mote_check_kind(const mote_row *row, const mote_value *value, mote_report *report);

#endif
