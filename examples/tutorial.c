// The game that docs/tutorial.md ends with. It needs that page's trail.json and burst.json in the current folder.
#include <mote/load.h>
#include <mote/sdl.h>

#include <SDL.h>
#include <stdio.h>

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(640, 360, 0, &window, &renderer) != 0) {
        return fail(SDL_GetError());
    }
    float x = 160, y = 180;

    mote_report report;
    mote_effect *trail = mote_effect_load("trail.json", NULL, &report);
    mote_effect *burst = trail ? mote_effect_load("burst.json", NULL, &report) : NULL;
    if (!burst) {
        return fail(report.error);
    }
    mote_world_options options = {.size = sizeof options, .y_down = true};
    mote_world *world = mote_world_create(&options);
    mote_sdl *particles = mote_sdl_create(renderer, NULL, NULL);
    if (!world || !particles) {
        return fail("out of memory");
    }
    mote_id follower = mote_play(world, trail, x, y);
    mote_set_scale(world, follower, 0.5f, 0.5f);
    mote_set_layer(world, follower, -1);

    // With y down and the camera on the window's centre, world positions are window positions.
    mote_camera camera = {.size = sizeof camera, .x = 320, .y = 180, .width = 640, .height = 360};
    mote_transform view;
    mote_world_make_view(world, &camera, &view);

    Uint64 before = SDL_GetTicks64();
    for (int playing = 1; playing;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) {
                playing = 0;
            } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE && !event.key.repeat) {
                mote_play(world, burst, x, y);
            }
        }
        Uint64 now = SDL_GetTicks64();
        float dt = (float)(now - before) / 1000;
        before = now;

        const Uint8 *held = SDL_GetKeyboardState(NULL);
        x += (float)(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]) * 300 * dt;
        y += (float)(held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]) * 300 * dt;
        mote_move(world, follower, x, y);
        mote_world_update(world, dt);

        SDL_SetRenderDrawColor(renderer, 20, 23, 31, 255);
        SDL_RenderClear(renderer);
        mote_draw_options draw = {.size = sizeof draw, .view = &view, .split_layers = true};
        mote_sdl_prepare(particles, world, &draw, NULL);
        size_t behind = 0;
        for (mote_batch batch; mote_world_get_batch(world, behind, &batch, sizeof batch) && batch.layer < 0;) {
            behind++;
        }
        mote_sdl_draw_batches(particles, 0, behind, NULL);
        SDL_SetRenderDrawColor(renderer, 60, 200, 90, 255);
        SDL_RenderFillRectF(renderer, &(SDL_FRect){x - 14, y - 14, 28, 28});
        mote_sdl_draw_batches(particles, behind, SIZE_MAX, NULL);
        SDL_RenderPresent(renderer);
    }

    mote_sdl_destroy(particles);
    mote_world_destroy(world);
    mote_effect_release(trail);
    mote_effect_release(burst);
    SDL_Quit();
    return 0;
}
