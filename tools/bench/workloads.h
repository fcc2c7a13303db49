// The effects that the benchmarks play, built from code. Each particle takes a random frame of an atlas of eight.
#ifndef MOTE_BENCH_WORKLOADS_H
#define MOTE_BENCH_WORKLOADS_H

#include "mote/mote.h"

typedef enum workload {
    FOUNTAIN,   // gravity; size, rotation and colour from start to end
    SWIRL,      // the fountain, with radial and tangential acceleration
    ORBIT,      // Particle Designer's radius mode
    RICH,       // the fountain, with a size curve, a gradient, drag, noise and a flipbook
    EXPLOSION,  // the fountain's whole pool born at once, and dying at once a second later
    DRIVEN,     // the fountain, with its rate by a parameter, size by time and colour by speed
    DISSOLVING, // the fountain, dissolving over each life
    RINGS,      // the fountain's particles as rings
    BEAMS,      // as beams with jitter
    TRAIL,      // as one trail
} workload;

const char *workload_name(workload kind);
// Ends the process if it cannot be built.
mote_effect *workload_create(workload kind, int capacity);

#endif
