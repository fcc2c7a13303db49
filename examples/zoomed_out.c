// A field of effects under a camera that zooms far out, kept steady by mipmaps.
//
//     cc zoomed_out.c $(pkg-config --cflags --libs mote sdl2 gl) -o zoomed_out
//     ./zoomed_out EFFECT [SECONDS]
#include <mote/gl.h>
#include <mote/load.h>

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

enum {
    MIP_LEVEL = 4, // frames stay smooth down to 1/16 of their size
    REACH = 5,     // copies on each side of the centre
    SPACING = 600,
};

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

// Its textures go on shared pages that this GPU can take, padded so that no mip level mixes two frames.
static mote_effect *load(const char *path, mote_report *report) {
    mote_load_options options = {.size = sizeof options, .max_mip_level = MIP_LEVEL};
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &options.max_page_size);
    mote_effect *effect = mote_effect_load(path, &options, report);
    if (effect) {
        mote_dynamic_atlas *shared = mote_dynamic_atlas_create(1024, NULL);
        mote_dynamic_atlas_set_max_mip_level(shared, MIP_LEVEL);
        mote_dynamic_atlas_add_effect(shared, effect, report);
        mote_dynamic_atlas_destroy(shared);
    }
    return effect;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("mote", 0, 0, 800, 600, SDL_WINDOW_OPENGL);
    if (argc < 2 || !window || !SDL_GL_CreateContext(window)) {
        return fail(argc < 2 ? "usage: zoomed_out EFFECT [SECONDS]" : SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);

    // This program keeps no GL state of its own, so mote need not save any.
    mote_gl_options options = {.size = sizeof options, .mipmaps = true, .reset_state = true};
    mote_report report;
    mote_effect *effect = load(argv[1], &report);
    mote_gl *gl = effect ? mote_gl_create(SDL_GL_GetProcAddress, &options, &report) : NULL;
    mote_world *world = gl ? mote_world_create(NULL) : NULL;
    if (!world) {
        return fail(gl ? "out of memory" : report.error);
    }
    for (int row = -REACH; row <= REACH; row++) {
        for (int column = -REACH; column <= REACH; column++) {
            mote_play(world, effect, (float)(column * SPACING), (float)(row * SPACING));
        }
    }

    double seconds = argc > 2 ? SDL_atof(argv[2]) : 1e9, time = 0;
    for (Uint64 start = SDL_GetTicks64(); time < seconds && !SDL_QuitRequested();) {
        double now = (double)(SDL_GetTicks64() - start) / 1000;
        mote_world_update(world, now - time);
        time = now;

        float zoom = (float)SDL_pow(0.35, 1 - SDL_cos(time / 2)); // from 1 to about 1/8 and back
        mote_camera camera = {.size = sizeof camera, .width = 800, .height = 600, .zoom = zoom};
        mote_transform view;
        mote_world_make_view(world, &camera, &view);
        glClear(GL_COLOR_BUFFER_BIT);
        mote_gl_draw(gl, world, &view);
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
