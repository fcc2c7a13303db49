// Plays an effect for a bake, frame by frame.
//
// A seamless loop needs no cross-fade. One period of emission is started afresh every period, with the same seed, and
// each copy plays out. Once the first has died away, every period is the same as the last.
#ifndef MOTE_BAKE_STAGE_H
#define MOTE_BAKE_STAGE_H

#include "bake/bake.h"
#include "bake/timing.h"

enum {
    STAGE_MAX_COPIES = 256
};

typedef struct stage {
    bake_plan plan;
    effect_timing timing;
    mote_effect *effect;
    mote_world *world;
    mote_id copies[STAGE_MAX_COPIES];
    int copy_count;
    long frame; // since the first copy started
    double time;
} stage;

// Leaves the world at the plan's first frame. Close the stage even if this fails.
bool stage_open(stage *self, const mote_effect *effect, const bake_plan *plan, mote_report *report);
void stage_advance(stage *self);
// How far the camera has travelled along an axis: in a loop it follows the emitter.
float stage_camera(const stage *self, int axis);
void stage_close(stage *self);

#endif
