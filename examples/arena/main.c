// A small top-down game: 576 torches, y-sorted sprites, pooled hits, a camera that turns, and a rewind.
// It plays itself until you press a key. docs/examples.md describes it.
//
//     glad --api gl:core=3.3 --extensions= --out-path glad c
//     cc *.c glad/src/gl.c -Iglad/include $(pkg-config --cflags --libs mote sdl2) -lm -o arena
//     ./arena effects
#include "draw.h"
#include "hud.h"
#include "input.h"
#include "options.h"
#include "rewind.h"
#include "window.h"

#include <stdio.h>

typedef struct program {
    options chosen;
    SDL_Window *window;
    mote_gl *gl;
    batcher sprites;
    level hall;
    arena now;
    history past;
    input keys;
} program;

static bool play_frame(program *app, double dt, mote_report *report) {
    frame_input frame = input_read(&app->keys, dt);
    if (!(app->keys.rewinding ? history_rewind(&app->past, &app->now, dt, report)
                              : history_advance(&app->past, &app->now, &frame, report))) {
        return false;
    }
    int width, height;
    window_clear(app->window, &width, &height);
    if (!draw_arena(&app->now, &app->sprites, app->gl, width, height, report)) {
        return false;
    }
    hud_draw(&app->sprites, app->now.coins, history_fullness(&app->past), app->keys.rewinding, width, height);
    return true;
}

static void print_summary(const program *app) {
    mote_counters world;
    mote_gl_counters gl;
    mote_world_get_counters(app->now.fx.world, &world, sizeof world);
    mote_gl_get_counters(app->gl, &gl, sizeof gl);
    printf("%d steps\n%d coins\n", app->now.state.steps, app->now.coins);
    printf("%d instances\n%d out of view\n", (int)world.instances, (int)world.culled_instances);
    printf("%d quads\n%d draw calls\n", (int)world.drawn_quads, (int)gl.draw_calls);
}

// Returns why it failed, or NULL.
static const char *run(program *app, mote_report *report) {
    const options *chosen = &app->chosen;
    app->window = window_open(chosen->frames == 0);
    if (!app->window) {
        return SDL_GetError();
    }
    if (!batcher_create(&app->sprites)) {
        return "the sprite shader does not build";
    }
    // A frame switches between mote and the batcher dozens of times, so saving GL's state each time would add up.
    mote_gl_options gl_options = {.size = sizeof gl_options, .reset_state = true};
    app->gl = mote_gl_create(SDL_GL_GetProcAddress, &gl_options, report);
    level_build(&app->hall);
    if (!app->gl || !arena_start(&app->now, &app->hall, chosen->effect_folder, chosen->origin_spacing, report)) {
        return report->error;
    }

    Uint64 before = SDL_GetPerformanceCounter();
    for (long frame = 1; !app->keys.quit; frame++) {
        Uint64 counter = SDL_GetPerformanceCounter();
        double elapsed = (double)(counter - before) / (double)SDL_GetPerformanceFrequency();
        before = counter;
        if (!play_frame(app, chosen->frames ? 1 / chosen->fps : SDL_min(elapsed, 0.1), report)) {
            return report->error;
        }
        app->keys.quit |= frame == chosen->frames;
        if (app->keys.quit && chosen->screenshot && !window_save(app->window, chosen->screenshot)) {
            return SDL_GetError();
        }
        SDL_GL_SwapWindow(app->window);
    }
    print_summary(app);
    return NULL;
}

int main(int argc, char **argv) {
    static program app;
    if (!options_parse(&app.chosen, argc, argv)) {
        return 2;
    }
    mote_report report;
    const char *failure = run(&app, &report);
    if (failure) {
        fprintf(stderr, "%s\n", failure);
    }
    history_destroy(&app.past);
    effects_destroy(&app.now.fx);
    mote_gl_destroy(app.gl);
    SDL_Quit();
    return failure ? 1 : 0;
}
