// An effect's parameters.
#ifndef MOTE_EFFECT_PARAMETERS_H
#define MOTE_EFFECT_PARAMETERS_H

#include "effect/model.h"

// Its index, or -1.
int mote_find_parameter(const mote_effect *effect, const char *name);
// Validates it, and adds it or replaces the one of its name. A message starts with `label`.
bool mote_put_parameter(mote_effect *effect, const mote_parameter *parameter, const char *label, mote_report *report);
// Adds those of `source` that the effect lacks: all of them, or those that `follower` follows.
bool mote_adopt_parameters(mote_effect *effect, const mote_effect *source, const mote_emitter *follower,
                           mote_report *report);

// Whether the effect, flattened, has this input for a driver.
bool mote_check_driver_input(const mote_effect *effect, const char *by, const char *label, mote_report *report);
// The same for all its drivers.
bool mote_check_parameters(const mote_effect *effect, mote_report *report);

#endif
