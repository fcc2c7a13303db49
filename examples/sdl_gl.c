// An effect in an SDL2 window with OpenGL, following the mouse. Six lines of it are mote's.
//
//     cc sdl_gl.c $(pkg-config --cflags --libs mote sdl2 gl) -o sdl_gl
//     ./sdl_gl EFFECT [SECONDS]
#include <mote/gl.h>
#include <mote/load.h>

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        return fail("usage: sdl_gl EFFECT [SECONDS]");
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_Window *window =
        SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 600, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return fail(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);

    mote_report report;
    mote_effect *effect = mote_effect_load(argv[1], NULL, &report);
    mote_world *world = mote_world_create(NULL);
    mote_gl *gl = effect ? mote_gl_create(SDL_GL_GetProcAddress, NULL, &report) : NULL;
    if (!gl || !world) {
        return fail(world ? report.error : "out of memory");
    }
    mote_id id = mote_play(world, effect, 0, 0);

    double seconds_left = argc > 2 ? SDL_atof(argv[2]) : 1e9;
    for (Uint64 before = SDL_GetPerformanceCounter(); seconds_left > 0;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEMOTION) {
                mote_move(world, id, (float)event.motion.x - 400, 300 - (float)event.motion.y);
            } else if (event.type == SDL_QUIT) {
                seconds_left = 0;
            }
        }
        Uint64 now = SDL_GetPerformanceCounter();
        double dt = (double)(now - before) / (double)SDL_GetPerformanceFrequency();
        before = now;
        seconds_left -= dt;

        glClearColor(0.08f, 0.09f, 0.12f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        mote_world_update(world, dt);
        mote_gl_draw(gl, world, NULL); // with no view, the origin is at the centre and y is up
        SDL_GL_SwapWindow(window);
    }

    mote_gl_counters counters;
    mote_gl_get_counters(gl, &counters, sizeof counters);
    printf("%d draw calls\n", (int)counters.draw_calls);

    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_release(effect);
    SDL_Quit();
    return 0;
}
