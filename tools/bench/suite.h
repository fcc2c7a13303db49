// What the sections of the CPU benchmarks share.
#ifndef MOTE_BENCH_SUITE_H
#define MOTE_BENCH_SUITE_H

#include "mote/world.h"

_Noreturn void suite_out_of_memory(void);

static inline void suite_need(bool succeeded) {
    if (!succeeded) {
        suite_out_of_memory();
    }
}

// Sorts the samples.
double suite_median(double *samples, size_t count);
// The kernels that a world asking for these would use, or MOTE_SIMD_BEST if this processor lacks them.
mote_simd suite_resolve_simd(mote_simd simd);
const char *suite_simd_name(mote_simd simd);

// Each prints one section. A game's load:
void bench_scenes(void);
void bench_camera(void);
void bench_trim(void);
void bench_snapshots(void);
// Plain workloads:
void bench_targets(void);
void bench_widths(void);
void bench_rich(void);
void bench_features(void);
void bench_threads(void);
void bench_bursts(void);
void bench_parameters(void);
void bench_play(void);
void bench_tiles(void);
void bench_memory(void);
void bench_sweep(void);
void bench_fountain(void);
// Files:
void bench_loading(void);

#endif
