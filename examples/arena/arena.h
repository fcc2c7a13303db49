// All that changes as the game is played. The same frames from the same start always give the same arena.
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include "effects.h"

typedef struct frame_input {
    double dt;
    bool autopilot; // if not, `player` is used
    controls player;
    float quality;
} frame_input;

typedef struct camera {
    point centre;
    double zoom, rotation, shake;
} camera;

typedef struct arena {
    const level *hall;
    double origin_spacing; // the origin follows the camera in jumps of this length
    game state;
    effects fx;
    camera eye;
    double time;
    double blend; // how far the time is through the game's last step, 0..1
    int coins;
} arena;

// On failure the report says why. Call effects_destroy on `fx` either way.
bool arena_start(arena *now, const level *hall, const char *effect_folder, double origin_spacing, mote_report *report);
void arena_advance(arena *now, const frame_input *input);

#endif
