// Timing whole frames: the update, the draw list and the vertices, through the calls that a game makes.
#ifndef MOTE_CLI_BENCHMARK_H
#define MOTE_CLI_BENCHMARK_H

#include "cli/play.h"
#include "cli/thread_pool.h"
#include "mote/draw.h"

typedef struct benchmark_settings {
    int copies, threads;
    int layout; // a mote_layout
    int simd;   // a mote_simd
    uint64_t seed;
    double fps;
    double move[2];
    play_target target;
    // In place of mote_world_prepare_draw, if set.
    bool (*prepare)(mote_world *world, const mote_draw_options *options, mote_draw_list *list, size_t size);
} benchmark_settings;

typedef struct benchmark {
    benchmark_settings settings;
    mote_world *world;
    thread_pool *pool;
    mote_id *ids;
    void *vertices;
    size_t vertex_capacity;
    double time;
    mote_draw_list list; // of the last frame
} benchmark;

typedef struct benchmark_result {
    size_t frames;
    double particles;               // the mean
    double median, p99;             // nanoseconds a particle
    double frame_median, frame_p99; // nanoseconds
} benchmark_result;

// Nanoseconds, from some fixed moment.
double benchmark_clock(void);

// On failure it says why, and there is nothing to finish.
bool benchmark_start(benchmark *run, mote_effect *effect, const benchmark_settings *settings, mote_report *report);
// Plays on, drawn, until the longest life of the effect has passed twice.
void benchmark_warm_up(benchmark *run, const mote_effect *effect);
// Returns the nanoseconds that it took, or a negative number if memory ran out.
double benchmark_frame(benchmark *run);
// Times frames for about this long. Instances that finish start again. False if memory ran out.
bool benchmark_measure(benchmark *run, double seconds, benchmark_result *result);
void benchmark_finish(benchmark *run);

// Sorts the samples. `fraction` is 0.5 for the median.
double benchmark_percentile(double *samples, size_t count, double fraction);

#endif
