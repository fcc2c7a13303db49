// The game that docs/tutorial.md ends with. It needs that page's fx.mote in the current folder.
#include "mote.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <stb_image.h>
#include <stdio.h>

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

static void fill(float left, float top, int width, int height, int red, int green, int blue) {
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)left, 360 - (int)top - height, width, height);
    glClearColor((float)red / 255, (float)green / 255, (float)blue / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("First game", 100, 100, 640, 360, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return fail(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    float x = 160, y = 180;

    size_t size;
    void *bytes = SDL_LoadFile("fx.mote", &size);
    if (!bytes) {
        return fail(SDL_GetError());
    }
    mote_report report;
    mote_bundle_options loading = {.size = sizeof loading, .decode = stbi_load_from_memory, .free_pixels = free};
    mote_bundle *bundle = mote_bundle_open(bytes, size, &loading, &report);
    SDL_free(bytes);
    mote_effect *trail = bundle ? mote_bundle_find(bundle, "trail", &report) : NULL;
    mote_gl *gl = trail ? mote_gl_create(SDL_GL_GetProcAddress, NULL, &report) : NULL;
    if (!gl) {
        return fail(report.error);
    }
    mote_world_options options = {.size = sizeof options, .y_down = true};
    mote_world *world = mote_world_create(&options);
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
                mote_play(world, mote_bundle_find(bundle, "burst", NULL), x, y);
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

        fill(0, 0, 640, 360, 20, 23, 31);
        mote_draw_options draw = {.size = sizeof draw, .layout = MOTE_LAYOUT_COMPACT, .view = &view};
        draw.split_layers = true;
        mote_gl_prepare(gl, world, &draw, NULL);
        size_t behind = 0;
        for (mote_batch batch; mote_world_get_batch(world, behind, &batch, sizeof batch) && batch.layer < 0;) {
            behind++;
        }
        mote_gl_draw_batches(gl, 0, behind, NULL);
        fill(x - 14, y - 14, 28, 28, 60, 200, 90);
        mote_gl_draw_batches(gl, behind, SIZE_MAX, NULL);
        SDL_GL_SwapWindow(window);
    }

    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_bundle_close(bundle);
    SDL_Quit();
    return 0;
}
