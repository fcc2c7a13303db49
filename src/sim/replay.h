// A small one-shot that nothing has touched since it started follows from its effect, seed, place and clock. A snapshot
// saves only those, and a restore plays it again. Whatever else changes an instance's particles must set `diverged`.
#ifndef MOTE_SIM_REPLAY_H
#define MOTE_SIM_REPLAY_H

#include "sim/instance.h"

// These bound the work of a replay.
enum {
    MOTE_LONGEST_REPLAY = 2 * MOTE_STEPS_PER_SECOND,
    MOTE_MOST_REPLAYED_PARTICLES = 1024,
};

// For an instance that is starting.
bool mote_instance_suits_replay(const mote_instance *instance);

static inline bool mote_instance_can_replay(const mote_instance *instance) {
    return instance->started && !instance->diverged && instance->clock <= MOTE_LONGEST_REPLAY;
}

// Brings new tracks up to the instance's clock, at this quality. Returns MOTE_ERROR_INVALID if it does not suit that.
mote_status mote_instance_replay(mote_world *world, mote_instance *instance, uint32_t quality);

#endif
