#include "arena.h"

#include <math.h>

bool arena_start(arena *now, const level *hall, const char *effect_folder, double origin_spacing, mote_report *report) {
    *now = (arena){.hall = hall, .origin_spacing = origin_spacing};
    game_start(&now->state);
    now->eye = (camera){.centre = now->state.player.position, .zoom = 1.2};
    return effects_create(&now->fx, effect_folder, hall, &now->state, report);
}

// It leans into the player's run, and pulls back while there is nothing to shoot at.
static void follow_player(camera *eye, const game *state, double blend, double dt) {
    point player = actor_shown_at(&state->player, blend);
    double quick = 1 - exp(-5 * dt), slow = 1 - exp(-1.2 * dt);
    eye->centre.x += (player.x - eye->centre.x) * quick;
    eye->centre.y += (player.y - eye->centre.y) * quick;
    eye->rotation += (state->player.velocity.x / 30 - eye->rotation) * slow;
    eye->zoom += ((state->reload_steps > 0 ? 1.25 : 0.8) - eye->zoom) * slow;
    eye->shake *= exp(-9 * dt);
}

static void keep_origin_near_camera(arena *now) {
    point centre = now->eye.centre;
    double spacing = now->origin_spacing;
    if (fabs(centre.x - now->fx.origin.x) > spacing || fabs(centre.y - now->fx.origin.y) > spacing) {
        effects_move_origin(&now->fx, (point){round(centre.x), round(centre.y)});
    }
}

void arena_advance(arena *now, const frame_input *input) {
    keep_origin_near_camera(now);
    mote_world_set_quality(now->fx.world, input->quality);

    // The rules take as many fixed steps as are due, which may be none. Particles take one update, of any length.
    now->time += input->dt;
    now->blend += input->dt / STEP_SECONDS;
    while (now->blend >= 1) {
        game_step(&now->state, now->hall, input->autopilot ? game_autopilot(&now->state) : input->player);
        effects_react(&now->fx, &now->state);
        now->blend -= 1;
    }
    effects_outcome outcome = effects_update(&now->fx, &now->state, now->blend, input->dt);
    now->coins += outcome.coins;
    now->eye.shake += outcome.thuds * 4;
    follow_player(&now->eye, &now->state, now->blend, input->dt);
}
