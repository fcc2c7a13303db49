#include "effects.h"

#include <mote/load.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const file_names[EFFECT_COUNT] = {"torch", "aura", "muzzle", "trail", "hit", "splat", "loot"};

// Through one cache the effects share their atlas, and so a texture.
static bool load_all(effects *fx, const char *folder, mote_report *report) {
    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    bool loaded = true;
    for (int i = 0; i < EFFECT_COUNT && loaded; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.json", folder, file_names[i]);
        fx->loaded[i] = mote_effect_load(path, &options, report);
        loaded = fx->loaded[i] != NULL;
    }
    mote_cache_destroy(options.cache);
    return loaded;
}

// Puts an instance `height` above a point of the floor, and sorts it as a sprite that stands there. Keys are in the
// level's coordinates, as a shift of the origin leaves them alone.
static void place(effects *fx, mote_id id, point at, double height, void (*go)(mote_world *, mote_id, float, float)) {
    go(fx->world, id, (float)(at.x - fx->origin.x), (float)(at.y - height - fx->origin.y));
    mote_set_sort_key(fx->world, id, (float)at.y);
}

static mote_id play(effects *fx, effect_name name, point at) {
    mote_id id = mote_play(fx->world, fx->loaded[name], 0, 0);
    place(fx, id, at, 0, mote_teleport);
    return id;
}

// Kept instances outlive their particles. Stopped before the first update, they show nothing until restarted.
static void fill_pool(effects *fx, effect_name name, mote_id *pool, int count) {
    mote_play_options options = {.size = sizeof options, .keep = true};
    for (int i = 0; i < count; i++) {
        pool[i] = mote_play_with(fx->world, fx->loaded[name], &options);
        mote_stop(fx->world, pool[i]);
    }
}

static void restart(effects *fx, mote_id id, point at, double height, point direction) {
    place(fx, id, at, height, mote_teleport);
    // Rotation is counter-clockwise on the screen, though y points down.
    mote_set_rotation(fx->world, id, (float)(atan2(-direction.y, direction.x) * 57.29578));
    mote_restart(fx->world, id);
}

bool effects_create(effects *fx, const char *folder, const level *hall, const game *state, mote_report *report) {
    *fx = (effects){0};
    if (!load_all(fx, folder, report)) {
        return false;
    }
    fx->world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .y_down = true});
    if (!fx->world) {
        snprintf(report->error, sizeof report->error, "out of memory");
        return false;
    }

    // Sparks bounce off the props.
    mote_tile_grid grid = {.size = sizeof grid, .tiles = hall->props[0], .y = -BOLT_HEIGHT};
    grid.columns = grid.rows = LEVEL_TILES;
    grid.tile_width = grid.tile_height = TILE;
    mote_world_set_tiles(fx->world, &grid);

    // Every torch plays from the start. Those out of view sleep, with no help from the game.
    for (int row = 0; row < LEVEL_TILES; row++) {
        for (int column = 0; column < LEVEL_TILES; column++) {
            if (hall->props[row][column] == PROP_TORCH) {
                play(fx, EFFECT_TORCH, level_tile_centre(column, row));
            }
        }
    }
    fx->aura = play(fx, EFFECT_AURA, state->player.position);
    fill_pool(fx, EFFECT_MUZZLE, &fx->muzzle, 1);
    fill_pool(fx, EFFECT_TRAIL, fx->trails, MAX_BOLTS);
    fill_pool(fx, EFFECT_HIT, fx->hits, HIT_POOL);
    fill_pool(fx, EFFECT_LOOT, fx->loot, LOOT_POOL);
    return true;
}

void effects_destroy(effects *fx) {
    mote_world_destroy(fx->world);
    for (int i = 0; i < EFFECT_COUNT; i++) {
        mote_effect_release(fx->loaded[i]);
    }
}

static void show_hurt(effects *fx, bool hurt) {
    if (hurt) {
        mote_value red = {.size = sizeof red, .start.min = {1, 0.15f, 0.1f, 1}};
        mote_override(fx->world, fx->aura, NULL, MOTE_PROP_COLOR, 0, &red, NULL);
    } else {
        mote_clear_override(fx->world, fx->aura, NULL, MOTE_PROP_COLOR, 0);
    }
    fx->shows_hurt = hurt;
}

void effects_react(effects *fx, const game *state) {
    for (const game_event *event = state->events; event < state->events + state->event_count; event++) {
        point heading = state->bolts[event->bolt].velocity;
        switch (event->type) {
        case GAME_SHOT:
            restart(fx, fx->muzzle, event->position, BOLT_HEIGHT, heading);
            restart(fx, fx->trails[event->bolt], event->position, BOLT_HEIGHT, heading);
            break;
        case GAME_IMPACT:
            mote_stop(fx->world, fx->trails[event->bolt]);
            restart(fx, fx->hits[fx->next_hit], event->position, BOLT_HEIGHT, heading);
            fx->next_hit = (fx->next_hit + 1) % HIT_POOL;
            break;
        case GAME_KILL:
            play(fx, EFFECT_SPLAT, event->position); // it frees itself
            restart(fx, fx->loot[fx->next_loot], event->position, 0, (point){1, 0});
            fx->next_loot = (fx->next_loot + 1) % LOOT_POOL;
            break;
        case GAME_WAVE_CLEARED:
            mote_world_trim(fx->world); // in the lull, give back what the fight needed
            break;
        }
    }
    if (fx->shows_hurt != (state->player.hurt_steps > 0)) {
        show_hurt(fx, !fx->shows_hurt);
    }
}

// The game knows the velocity, so particles inherit the same at any frame rate.
static void follow(effects *fx, mote_id id, const actor *body, double blend, double height) {
    place(fx, id, actor_shown_at(body, blend), height, mote_move);
    mote_set_velocity(fx->world, id, (float)body->velocity.x, (float)body->velocity.y);
}

static effects_outcome read_events(const mote_world *world) {
    effects_outcome outcome = {0};
    mote_event events[32];
    for (int first = 0, count; (count = mote_world_get_events(world, first, events, 32, sizeof *events)) > 0;) {
        for (int i = 0; i < count; i++) {
            outcome.coins += events[i].type == MOTE_EVENT_DEATH; // only coins report theirs, as they land
            outcome.thuds += strcmp(events[i].cue, "thud") == 0;
        }
        first += count;
    }
    return outcome;
}

effects_outcome effects_update(effects *fx, const game *state, double blend, double dt) {
    follow(fx, fx->aura, &state->player, blend, 0);
    for (int i = 0; i < MAX_BOLTS; i++) {
        if (state->bolts[i].health > 0) {
            follow(fx, fx->trails[i], &state->bolts[i], blend, BOLT_HEIGHT);
        }
    }
    point player = actor_shown_at(&state->player, blend);
    for (int i = 0; i < LOOT_POOL; i++) {
        mote_set_target(fx->world, fx->loot[i], (float)(player.x - fx->origin.x),
                        (float)(player.y - BOLT_HEIGHT - fx->origin.y));
    }
    mote_world_update(fx->world, dt);
    return read_events(fx->world);
}

void effects_move_origin(effects *fx, point origin) {
    mote_world_shift_origin(fx->world, (float)(origin.x - fx->origin.x), (float)(origin.y - fx->origin.y));
    fx->origin = origin;
}
