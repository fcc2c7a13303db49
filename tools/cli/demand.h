// About how many particles each emitter wants alive at its busiest, whatever its capacity.
#ifndef MOTE_CLI_DEMAND_H
#define MOTE_CLI_DEMAND_H

#include "cli/slot.h"

// Writes a number for each emitter. It errs on the low side: travel and collisions count for nothing.
void estimate_demand(const mote_effect *effect, double demand[MOST_EMITTERS]);

#endif
