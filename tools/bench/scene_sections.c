// The sections that time a game's load.
#include "bench/scene.h"
#include "bench/suite.h"
#include "cli/benchmark.h"

#include <stdio.h>

enum {
    RUNS = 3
};

static const double MEGABYTE = 1e6;

// Each frame's time is its median over the runs, which leaves the scene's own spikes and drops the machine's.
static scene_result time_scene(scene_kind kind, mote_simd simd) {
    scene_result runs[RUNS];
    for (int n = 0; n < RUNS; n++) {
        scene_run(kind, simd, &runs[n]);
    }
    for (int frame = 0; frame < SCENE_FRAMES; frame++) {
        double times[RUNS];
        for (int n = 0; n < RUNS; n++) {
            times[n] = runs[n].frames[frame];
        }
        runs[0].frames[frame] = suite_median(times, RUNS);
    }
    return runs[0];
}

static void print_scenes(mote_simd simd) {
    for (scene_kind kind = SCENE_BATTLE; kind <= SCENE_SORTED_BY_KEY; kind++) {
        scene_result result = time_scene(kind, simd);
        double median = suite_median(result.frames, SCENE_FRAMES);
        printf("| %s | %s | %.0f | %.0f | %.0f | %.0f | %.1f | %.1f |\n", scene_name(kind), suite_simd_name(simd),
               median / 1000, benchmark_percentile(result.frames, SCENE_FRAMES, 0.99) / 1000, result.particles,
               result.quads, median / result.particles, (double)result.bytes / MEGABYTE);
    }
}

void bench_scenes(void) {
    printf("| Scene | Kernels | A frame, µs | 99th percentile | Live particles | Quads drawn | A particle, ns | MB |\n"
           "|---|---|---|---|---|---|---|---|\n");
    mote_simd best = suite_resolve_simd(MOTE_SIMD_BEST);
    print_scenes(best);
    for (mote_simd simd = MOTE_SIMD_AVX2; simd >= MOTE_SIMD_SCALAR; simd--) {
        if (simd != best && suite_resolve_simd(simd) == simd) {
            print_scenes(simd);
        }
    }
}

void bench_camera(void) {
    scene_result scroll = time_scene(SCENE_SCROLLING, MOTE_SIMD_BEST), cut = time_scene(SCENE_CUT, MOTE_SIMD_BEST);
    double median = suite_median(scroll.frames, SCENE_FRAMES), worst = scroll.frames[SCENE_FRAMES - 1];
    printf("- Scrolling over the level takes %.0f µs a frame; the worst takes %.0f µs, %.1f times that.\n",
           median / 1000, worst / 1000, worst / median);
    double first = cut.frames[0], steady = suite_median(cut.frames, SCENE_FRAMES);
    printf("- A cut that wakes %d fires takes %.0f µs: %.1f steady frames of %.0f µs with them in view.\n",
           SCENE_CUT_FIRES, first / 1000, first / steady, steady / 1000);
}

void bench_trim(void) {
    scene_result result;
    scene_run(SCENE_COINS, MOTE_SIMD_BEST, &result);
    printf("- %d plays a second of `coins` peak at %.1f MB, keep %.1f MB %d s after the last, and %.2f MB after "
           "mote_world_trim.\n",
           SCENE_COIN_RATE, (double)result.peak_bytes / MEGABYTE, (double)result.bytes / MEGABYTE,
           SCENE_FRAMES / SCENE_FPS, (double)result.trimmed_bytes / MEGABYTE);
}

void bench_snapshots(void) {
    printf("| Scene | kB | Update, µs | Frame, µs | Snapshot, µs | in updates | in frames | Restore, µs | in updates | "
           "in frames |\n|---|---|---|---|---|---|---|---|---|---|\n");
    for (scene_kind kind = SCENE_BATTLE; kind <= SCENE_LEVEL; kind++) {
        snapshot_result r = scene_time_snapshots(kind);
        printf("| %s | %.0f | %.0f | %.0f | %.0f | %.2f | %.2f | %.0f | %.1f | %.1f |\n", scene_name(kind),
               (double)r.bytes / 1000, r.update / 1000, r.frame / 1000, r.snapshot / 1000, r.snapshot / r.update,
               r.snapshot / r.frame, r.restore / 1000, r.restore / r.update, r.restore / r.frame);
    }
}
