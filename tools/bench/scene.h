// A game's load, made of the presets and seen through a camera of 1920 x 1080. Every run of a scene plays the same
// frames.
#ifndef MOTE_BENCH_SCENE_H
#define MOTE_BENCH_SCENE_H

#include "mote/world.h"

enum {
    SCENE_FPS = 60,
    SCENE_FRAMES = 300,     // that are timed
    SCENE_CUT_FIRES = 50,   // that the camera cuts to, in the first timed frame
    SCENE_COIN_RATE = 2000, // plays a second
};

typedef enum scene_kind {
    SCENE_BATTLE,          // 900 one-shots a second
    SCENE_PROJECTILES,     // 200 moving trails
    SCENE_GALLERY,         // 15 endless presets, five of each
    SCENE_LEVEL,           // 1,000 fires, about 20 of them in view
    SCENE_SORTED_SEPARATE, // 1,000 effects between the game's sprites, with a draw list each
    SCENE_SORTED_BY_KEY,   // the same, from one draw list
    SCENE_SCROLLING,       // the level, under a moving camera
    SCENE_CUT,             // fires that have long been out of view, and then all in it
    SCENE_COINS,           // a flood of one-shots that ends with the warm-up
} scene_kind;

typedef struct scene_result {
    double frames[SCENE_FRAMES];               // nanoseconds to play, update, prepare and write each
    double particles, quads;                   // means of the timed frames
    uint64_t peak_bytes, bytes, trimmed_bytes; // the world's: at most, at the end, and after mote_world_trim
} scene_result;

typedef struct snapshot_result {
    double update, frame, snapshot, restore; // the least nanoseconds that each took
    size_t bytes;
} snapshot_result;

const char *scene_name(scene_kind kind);
// Ends the process if a preset cannot be loaded or memory runs out. Presets are found from the project's root.
void scene_run(scene_kind kind, mote_simd simd, scene_result *result);
// The same, with a snapshot after every frame and a restore after some.
snapshot_result scene_time_snapshots(scene_kind kind);

#endif
