// What each emitter costs at its busiest, measured by playing the effect once.
#ifndef MOTE_EDITOR_COST_H
#define MOTE_EDITOR_COST_H

#include "editor/model/transport.h"

// Each is the most at any moment that was sampled.
typedef struct emitter_cost {
    size_t particles; // which the processor pays for
    size_t quads;
    double fill; // the area of its quads, in square units: what the GPU pays for
} emitter_cost;

typedef struct effect_cost {
    emitter_cost emitters[MOST_EMITTERS];
    double fill;     // the sum of theirs
    bool is_partial; // it was too heavy to play to the end between two edits
} effect_cost;

// Plays as `playback` does, without its solo. A heavy effect is sampled less often.
void cost_measure(effect_cost *self, const mote_effect *effect, const transport *playback);

#endif
