// The rules, in fixed steps. They know nothing of mote, and their state is plain data.
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "level.h"

#define STEP_SECONDS (1.0 / 60)

enum {
    MAX_ENEMIES = 14,
    MAX_BOLTS = 8
};

typedef struct controls {
    point move; // each -1..1
    bool fire;  // at the nearest enemy
} controls;

// Positions are on the floor, between the feet.
typedef struct actor {
    point position, previous, velocity;
    int health;     // 0 is a free slot
    int hurt_steps; // left until it recovers from a blow
} actor;

typedef enum game_event_type {
    GAME_SHOT,
    GAME_IMPACT,
    GAME_KILL,
    GAME_WAVE_CLEARED
} game_event_type;

typedef struct game_event {
    game_event_type type;
    point position;
    int bolt; // the one that was shot, or that hit
} game_event;

typedef struct game {
    actor player, enemies[MAX_ENEMIES], bolts[MAX_BOLTS];
    point aim; // a unit vector
    int steps, reload_steps;
    // Of the last step: at most a shot, a cleared wave, and an impact and a kill for each bolt.
    game_event events[2 + 2 * MAX_BOLTS];
    int event_count;
} game;

void game_start(game *state);
void game_step(game *state, const level *hall, controls input);
// What a player might do now.
controls game_autopilot(const game *state);
// Where to show an actor, `blend` of the way through the last step.
point actor_shown_at(const actor *body, double blend);

#endif
