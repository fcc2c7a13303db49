#include "game.h"

#include <math.h>
#include <stddef.h>

enum {
    PLAYER_SPEED = 190,
    ENEMY_SPEED = 70,
    BOLT_SPEED = 620,
    BODY_RADIUS = 16,
    RANGE = 300,
    RELOAD_STEPS = 11,
    BOLT_STEPS = 40, // a bolt's health runs down by one a step
};

static double distance(point from, point to) {
    return hypot(to.x - from.x, to.y - from.y);
}

static point towards(point from, point to, double length) {
    double scale = length / fmax(distance(from, to), 1e-6);
    return (point){(to.x - from.x) * scale, (to.y - from.y) * scale};
}

static actor spawn(point position, point velocity, int health) {
    return (actor){.position = position, .previous = position, .velocity = velocity, .health = health};
}

static void raise_event(game *state, game_event_type type, point position, int bolt) {
    state->events[state->event_count++] = (game_event){type, position, bolt};
}

static void steer(actor *body, point wanted, double grip) {
    body->velocity.x += (wanted.x - body->velocity.x) * grip;
    body->velocity.y += (wanted.y - body->velocity.y) * grip;
}

// True if it ran into something.
static bool travel(actor *body, const level *hall, double radius) {
    body->previous = body->position;
    body->position.x += body->velocity.x * STEP_SECONDS;
    body->position.y += body->velocity.y * STEP_SECONDS;
    body->hurt_steps -= body->hurt_steps > 0;
    return level_collide(hall, &body->position, radius);
}

// Its index, or -1 if none is within reach.
static int nearest_enemy(const game *state, point from, double reach) {
    int nearest = -1;
    for (int i = 0; i < MAX_ENEMIES; i++) {
        if (state->enemies[i].health > 0 && distance(from, state->enemies[i].position) < reach) {
            reach = distance(from, state->enemies[i].position);
            nearest = i;
        }
    }
    return nearest;
}

static void spawn_wave(game *state, double nearest) {
    for (int i = 0; i < MAX_ENEMIES; i++) {
        double angle = state->steps + i * 2.4, radius = nearest + i * 25;
        point at = {state->player.position.x + cos(angle) * radius, state->player.position.y + sin(angle) * radius};
        state->enemies[i] = spawn(at, (point){0, 0}, 3);
    }
}

void game_start(game *state) {
    *state = (game){.aim = {1, 0}};
    state->player = spawn(level_tile_centre(LEVEL_TILES / 2 + 1, LEVEL_TILES / 2 + 1), (point){0, 0}, 1);
    spawn_wave(state, 280);
}

static void step_player(game *state, const level *hall, controls input) {
    actor *player = &state->player;
    steer(player, towards((point){0, 0}, input.move, PLAYER_SPEED), 0.2);
    travel(player, hall, BODY_RADIUS);

    int target = nearest_enemy(state, player->position, RANGE);
    if (target >= 0) {
        state->aim = towards(player->position, state->enemies[target].position, 1);
    } else if (input.move.x != 0 || input.move.y != 0) {
        state->aim = towards((point){0, 0}, input.move, 1);
    }

    state->reload_steps -= state->reload_steps > 0;
    for (int i = 0; i < MAX_BOLTS && input.fire && state->reload_steps == 0; i++) {
        if (state->bolts[i].health == 0) {
            point muzzle = {player->position.x + state->aim.x * 20, player->position.y + state->aim.y * 20};
            state->bolts[i] = spawn(muzzle, towards((point){0, 0}, state->aim, BOLT_SPEED), BOLT_STEPS);
            state->reload_steps = RELOAD_STEPS;
            raise_event(state, GAME_SHOT, muzzle, i);
        }
    }
}

static void step_enemy(game *state, const level *hall, actor *enemy) {
    actor *player = &state->player;
    double gap = distance(enemy->position, player->position);
    double speed = fmin(ENEMY_SPEED + gap / 2, 1.5 * PLAYER_SPEED); // stragglers catch up
    steer(enemy, towards(enemy->position, player->position, speed), 0.08);
    for (const actor *other = state->enemies; other < state->enemies + MAX_ENEMIES; other++) {
        if (other != enemy && other->health > 0 && distance(other->position, enemy->position) < 3 * BODY_RADIUS) {
            steer(enemy, towards(other->position, enemy->position, 3 * ENEMY_SPEED), 0.08);
        }
    }
    if (gap < 2 * BODY_RADIUS && player->hurt_steps == 0) {
        player->velocity = towards(enemy->position, player->position, 3 * PLAYER_SPEED);
        player->hurt_steps = 45;
    }
    travel(enemy, hall, BODY_RADIUS);
}

static void step_bolt(game *state, const level *hall, int index) {
    actor *bolt = &state->bolts[index];
    bool blocked = travel(bolt, hall, 2);
    int victim = nearest_enemy(state, bolt->position, BODY_RADIUS + 8);
    if (victim >= 0) {
        actor *enemy = &state->enemies[victim];
        steer(enemy, bolt->velocity, 0.4);
        enemy->hurt_steps = 6;
        if (--enemy->health == 0) {
            raise_event(state, GAME_KILL, enemy->position, index);
        }
    }
    if (--bolt->health == 0 || blocked || victim >= 0) {
        bolt->health = 0;
        raise_event(state, GAME_IMPACT, bolt->position, index);
    }
}

void game_step(game *state, const level *hall, controls input) {
    state->steps++;
    state->event_count = 0;
    step_player(state, hall, input);
    for (int i = 0; i < MAX_ENEMIES; i++) {
        if (state->enemies[i].health > 0) {
            step_enemy(state, hall, &state->enemies[i]);
        }
    }
    for (int i = 0; i < MAX_BOLTS; i++) {
        if (state->bolts[i].health > 0) {
            step_bolt(state, hall, i);
        }
    }
    if (nearest_enemy(state, state->player.position, INFINITY) < 0) {
        raise_event(state, GAME_WAVE_CLEARED, state->player.position, 0);
        spawn_wave(state, 800);
    }
}

controls game_autopilot(const game *state) {
    // It weaves along a wide circle round the middle of the hall.
    point at = state->player.position;
    double angle = atan2(at.y - LEVEL_SIZE / 2.0, at.x - LEVEL_SIZE / 2.0) + 0.5;
    point goal = {LEVEL_SIZE * (0.5 + cos(angle) / 3), LEVEL_SIZE * (0.5 + sin(angle) / 3)};
    point move = towards(at, goal, 1);
    move.x += cos(state->steps / 50.0) * 0.9;
    move.y += sin(state->steps / 35.0) * 0.9;
    return (controls){move, nearest_enemy(state, at, RANGE) >= 0};
}

point actor_shown_at(const actor *body, double blend) {
    return (point){body->previous.x + (body->position.x - body->previous.x) * blend,
                   body->previous.y + (body->position.y - body->previous.y) * blend};
}
