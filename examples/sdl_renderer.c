// An SDL_Renderer game whose y points down, as SDL's does. Each click plays the effect anew, there.
//
//     cc sdl_renderer.c $(pkg-config --cflags --libs mote_sdl) -o sdl_renderer
//     ./sdl_renderer EFFECT [SECONDS]
#include <mote/load.h>
#include <mote/sdl.h>

#include <SDL.h>
#include <stdio.h>

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        return fail("usage: sdl_renderer EFFECT [SECONDS]");
    }
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(800, 600, 0, &window, &renderer) != 0) {
        return fail(SDL_GetError());
    }

    mote_report report;
    mote_effect *effect = mote_effect_load(argv[1], NULL, &report);
    mote_world *world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .y_down = true});
    mote_sdl *sdl = effect ? mote_sdl_create(renderer, NULL, &report) : NULL;
    if (!sdl || !world) {
        return fail(world ? report.error : "out of memory");
    }
    mote_id id = mote_play(world, effect, 400, 300);

    // With the camera on the window's centre, world positions are window positions.
    mote_camera camera = {.size = sizeof camera, .x = 400, .y = 300, .width = 800, .height = 600};
    mote_transform view;
    mote_world_make_view(world, &camera, &view);

    int draw_calls = 0;
    double seconds_left = argc > 2 ? SDL_atof(argv[2]) : 1e9;
    for (Uint64 before = SDL_GetTicks64(); seconds_left > 0;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                mote_stop(world, id); // it frees itself once its last particle has gone
                id = mote_play(world, effect, (float)event.button.x, (float)event.button.y);
            } else if (event.type == SDL_RENDER_DEVICE_RESET) {
                mote_sdl_reset(sdl);
            } else if (event.type == SDL_QUIT) {
                seconds_left = 0;
            }
        }
        Uint64 elapsed = SDL_GetTicks64() - before;
        before += elapsed;
        seconds_left -= (double)elapsed / 1000;
        mote_world_update(world, (double)elapsed / 1000);

        SDL_SetRenderDrawColor(renderer, 20, 23, 31, 255);
        SDL_RenderClear(renderer);
        if (mote_sdl_draw(sdl, world, &view)) {
            mote_counters counters;
            mote_world_get_counters(world, &counters, sizeof counters);
            draw_calls += (int)counters.batches;
        }
        SDL_RenderPresent(renderer);
    }
    printf("%d draw calls\n", draw_calls);

    mote_sdl_destroy(sdl);
    mote_world_destroy(world);
    mote_effect_release(effect);
    SDL_Quit();
    return 0;
}
