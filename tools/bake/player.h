// Plays an effect for a bake, frame by frame.
//
// A seamless loop needs no cross-fade. One period of emission is started afresh every period, with the same seed, and
// each copy plays out. Once the first has died away, every period is the same as the last.
#ifndef MOTE_BAKE_PLAYER_H
#define MOTE_BAKE_PLAYER_H

#include "bake/bake.h"
#include "bake/timing.h"

enum {
    BAKE_MAX_COPIES = 256
};

typedef struct bake_player {
    bake_plan plan;
    effect_timing timing;
    mote_effect *effect;
    mote_world *world;
    mote_id copies[BAKE_MAX_COPIES];
    int copy_count;
    long frame; // since the first copy started
    double time;
} bake_player;

// Leaves the world at the plan's first frame. Close it even if this fails.
bool bake_player_open(bake_player *self, const mote_effect *effect, const bake_plan *plan, mote_report *report);
void bake_player_advance(bake_player *self);
// How far the camera has travelled along an axis: in a loop it follows the emitter.
float bake_player_camera(const bake_player *self, int axis);
void bake_player_close(bake_player *self);

#endif
