#include "input.h"

#include <SDL.h>

enum {
    IDLE_SECONDS = 8,
    DEMO_SECONDS = 12,
    DEMO_REWIND_SECONDS = 2
};

frame_input input_read(input *keys, double dt) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Scancode pressed = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.scancode : 0;
        keys->quit |= event.type == SDL_QUIT || pressed == SDL_SCANCODE_ESCAPE;
        keys->low_quality ^= pressed == SDL_SCANCODE_Q;
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    controls player = {
        .move.x = (held[SDL_SCANCODE_RIGHT] | held[SDL_SCANCODE_D]) - (held[SDL_SCANCODE_LEFT] | held[SDL_SCANCODE_A]),
        .move.y = (held[SDL_SCANCODE_DOWN] | held[SDL_SCANCODE_S]) - (held[SDL_SCANCODE_UP] | held[SDL_SCANCODE_W]),
        .fire = held[SDL_SCANCODE_SPACE],
    };

    keys->time += dt;
    if (player.move.x != 0 || player.move.y != 0 || player.fire) {
        keys->manual_until = keys->time + IDLE_SECONDS;
    }
    bool autopilot = keys->time >= keys->manual_until;
    bool demo_rewinds = autopilot && SDL_fmod(keys->time, DEMO_SECONDS) > DEMO_SECONDS - DEMO_REWIND_SECONDS;
    keys->rewinding = held[SDL_SCANCODE_R] || demo_rewinds;
    return (frame_input){dt, autopilot, player, keys->low_quality ? 0.35f : 1};
}
