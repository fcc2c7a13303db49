// Turns what happens in the game into particles.
#ifndef ARENA_EFFECTS_H
#define ARENA_EFFECTS_H

#include "game.h"

#include <mote/mote.h>

// An emitter's `layer` in its file puts it under the sprites, among them, or over them.
enum {
    LAYER_SPRITES = 0
};
// Bolts fly this far above the floor, so they are drawn that far up the screen.
enum {
    BOLT_HEIGHT = 20
};
enum {
    HIT_POOL = 6,
    LOOT_POOL = 8
};

typedef enum effect_name {
    EFFECT_TORCH,
    EFFECT_AURA,
    EFFECT_MUZZLE,
    EFFECT_TRAIL,
    EFFECT_HIT,
    EFFECT_SPLAT,
    EFFECT_LOOT,
    EFFECT_COUNT,
} effect_name;

// Ids outlast a restore of the world, so a rewind saves this struct by copying it.
typedef struct effects {
    mote_world *world;
    mote_effect *loaded[EFFECT_COUNT];
    point origin; // of the world, in the level. mote and the GPU use floats, which are precise only near it
    mote_id aura, muzzle, trails[MAX_BOLTS], hits[HIT_POOL], loot[LOOT_POOL];
    int next_hit, next_loot;
    bool shows_hurt;
} effects;

// What an update's particles did that the game cares about.
typedef struct effects_outcome {
    int coins, thuds;
} effects_outcome;

// On failure the report says why. Call effects_destroy either way.
bool effects_create(effects *fx, const char *folder, const level *hall, const game *state, mote_report *report);
void effects_destroy(effects *fx);
// After each step of the game.
void effects_react(effects *fx, const game *state);
// Once a frame, with the actors `blend` of the way through the last step.
effects_outcome effects_update(effects *fx, const game *state, double blend, double dt);
void effects_move_origin(effects *fx, point origin);

#endif
