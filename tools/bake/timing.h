// How long an effect runs, worked out from its properties.
#ifndef MOTE_BAKE_TIMING_H
#define MOTE_BAKE_TIMING_H

#include "mote/effect.h"

typedef struct emitter_timing {
    double delay;
    double emission; // how long it emits; if it is endless, one cycle, or 0
    double life;     // the longest that a particle, its ribbon and its sub-emitters can be seen
    bool has_rate;   // beside any bursts
    bool endless;
    bool spawned; // a sub-emitter, which has no timeline of its own
} emitter_timing;

typedef struct effect_timing {
    double length; // until the last emitter that ends has nothing left
    double cycle;  // the longest of the endless emitters'
    double delay;  // likewise
    double life;
    bool endless;
} effect_timing;

// Of a switch, choice, number, list or constant.
double emitter_number(const mote_effect *effect, int emitter, mote_property property);
bool emitter_is_spawned(const mote_effect *effect, int emitter);
// NULL if the entry is a plain emitter.
const mote_effect *nested_effect(const mote_effect *effect, int emitter);

// For a nested effect, that of all its emitters together.
emitter_timing time_emitter(const mote_effect *effect, int emitter);
// Emitters that are switched off do not count.
effect_timing time_effect(const mote_effect *effect);

#endif
