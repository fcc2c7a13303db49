// Timing whole frames: the update, the draw list and the vertices, through the calls that a game makes.
#ifndef MOTE_CLI_TRIAL_H
#define MOTE_CLI_TRIAL_H

#include "cli/crew.h"
#include "mote/draw.h"

typedef struct trial_settings {
    int copies, threads;
    int layout; // a mote_layout
    int simd;   // a mote_simd
    uint64_t seed;
    double fps;
    double move[2];
} trial_settings;

typedef struct trial {
    trial_settings settings;
    mote_world *world;
    crew *team;
    mote_id *ids;
    void *vertices;
    size_t vertex_capacity;
    double time;
    mote_draw_list list; // of the last frame
} trial;

typedef struct trial_result {
    size_t frames;
    double particles;               // the mean
    double median, p99;             // nanoseconds a particle
    double frame_median, frame_p99; // nanoseconds
} trial_result;

// Nanoseconds, from some fixed moment.
double trial_clock(void);

// On failure it says why, and there is nothing to finish.
bool trial_start(trial *run, mote_effect *effect, const trial_settings *settings, mote_report *report);
// Plays on until the longest life of the effect has passed twice.
void trial_warm_up(trial *run, const mote_effect *effect);
// Returns the nanoseconds that it took, or a negative number if memory ran out.
double trial_frame(trial *run);
// Times frames for about this long. Instances that finish start again. False if memory ran out.
bool trial_measure(trial *run, double seconds, trial_result *result);
void trial_finish(trial *run);

// Sorts the samples. `share` is 0.5 for the median.
double trial_percentile(double *samples, size_t count, double share);

#endif
