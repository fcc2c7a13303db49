// Time is whole numbers, so that how it is cut into frames cannot matter.
//
// The host's seconds are summed in units, which divide evenly by the usual frame rates. The simulation runs on the
// nearest step, of about two microseconds. Forces, collisions and the freeing of slots happen on ticks.
#ifndef MOTE_BASE_CLOCK_H
#define MOTE_BASE_CLOCK_H

#include <stdint.h>

enum {
    MOTE_UNITS_PER_STEP = 1500,
    MOTE_STEPS_PER_SECOND = 470400,
    MOTE_TICKS_PER_SECOND = 60,
    MOTE_STEPS_PER_TICK = MOTE_STEPS_PER_SECOND / MOTE_TICKS_PER_SECOND,
};

#define MOTE_STEP_SECONDS (1.0f / MOTE_STEPS_PER_SECOND)
#define MOTE_TICK_SECONDS (MOTE_STEPS_PER_TICK * MOTE_STEP_SECONDS)
// Later than any clock gets, with room to add to it.
#define MOTE_NEVER (INT64_MAX / 4)

// Steps since an instance began.
typedef int64_t mote_time;

// The low 32 bits of a time, as particles store it. Two are compared by their signed difference.
typedef uint32_t mote_stamp;

// The nearest whole number of steps.
static inline mote_time mote_round_steps(double steps) {
    return steps < (double)MOTE_NEVER ? (mote_time)(steps > 0 ? steps + 0.5 : 0) : MOTE_NEVER;
}

static inline mote_time mote_steps_of(double seconds) {
    return mote_round_steps(seconds * MOTE_STEPS_PER_SECOND);
}

static inline int32_t mote_steps_between(mote_stamp earlier, mote_stamp later) {
    return (int32_t)(later - earlier);
}

#endif
