// What can be known of an emitter without playing it. Every figure errs on the safe side.
#ifndef MOTE_EFFECT_ESTIMATE_H
#define MOTE_EFFECT_ESTIMATE_H

#include "base/clock.h"
#include "mote/base.h"

struct mote_emitter;

typedef struct mote_estimate {
    mote_time shortest_life, longest_life;
    // The most slots that its rate, bursts and minimum count can fill at once, whatever its capacity.
    int64_t peak;
    bool fires_once; // `peak` is all that it ever emits
    bool endless;
    // The box round all that it can draw while its instance stands still, in the instance's space.
    bool bounded;
    mote_bounds reach;
} mote_estimate;

// For an emitter whose tables have been derived.
mote_estimate mote_estimate_of(const struct mote_emitter *emitter);

// About the most that bends a particle's path, collisions aside.
float mote_sharpest_acceleration(const struct mote_emitter *emitter);

// The most particles that its rate, bursts and minimum count can emit in any stretch of this length.
int64_t mote_most_births(const struct mote_emitter *emitter, double seconds);

#endif
