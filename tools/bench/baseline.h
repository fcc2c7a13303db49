// The same workloads as a competent programmer would first write them: a struct a particle, scalar code, libm, removal
// by swapping, and four vertices each. It draws one texture, not an atlas.
#ifndef MOTE_BENCH_BASELINE_H
#define MOTE_BENCH_BASELINE_H

#include "bench/workloads.h"

typedef struct baseline baseline;

// Already in its steady state. NULL if memory ran out.
baseline *baseline_create(workload kind, int capacity, int copies);
// Plays and writes one frame at 60 fps, and returns how many particles it drew.
size_t baseline_frame(baseline *plain);
void baseline_destroy(baseline *plain);

#endif
