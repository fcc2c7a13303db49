// Validation: whatever passes is safe to simulate.
#ifndef MOTE_EFFECT_CHECK_H
#define MOTE_EFFECT_CHECK_H

#include "effect/table.h"

// One value against its row. A message starts with `label`, and then the path to the part at fault.
bool mote_check_value(const mote_row *row, const mote_value *value, const char *label, mote_report *report);

// The rules that tie an emitter's properties together.
bool mote_check_emitter(const mote_emitter *emitter, mote_report *report);

// Flattens it, then checks its drivers' parameters, the total capacity, and the chains of sub-emitters.
bool mote_check_effect(mote_effect *effect, mote_report *report);

#endif
