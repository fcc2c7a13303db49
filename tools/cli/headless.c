#include "cli/headless.h"

#include "cli/output.h"

#include <SDL.h>

void request_gl_core(void) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
}

static void close_context(headless *screen) {
    SDL_GL_DeleteContext(screen->context);
    SDL_DestroyWindow(screen->window);
    SDL_VideoQuit();
    *screen = (headless){0};
}

// A NULL driver is SDL's usual one.
static bool open_context(headless *screen, const char *driver, mote_report *report) {
    if (SDL_VideoInit(driver) == 0) {
        request_gl_core();
        screen->window = SDL_CreateWindow("mote", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        screen->context = screen->window ? SDL_GL_CreateContext(screen->window) : NULL;
    }
    if (screen->context) {
        *report = (mote_report){0};
        return true;
    }
    cli_fail(report, MOTE_ERROR_RENDERER, "no OpenGL 3.3 context (%s); install a graphics driver, or Mesa's EGL",
             SDL_GetError());
    close_context(screen);
    return false;
}

bool headless_open(headless *screen, int width, int height, mote_report *report) {
    *screen = (headless){0};
    *report = (mote_report){0};
    // The offscreen driver needs EGL. Windows and macOS have none, and hide a window instead.
    if (!open_context(screen, "offscreen", report) && !open_context(screen, NULL, report)) {
        return false;
    }
    if (canvas_create(&screen->target, SDL_GL_GetProcAddress, width, height, report)) {
        screen->renderer = mote_gl_create(SDL_GL_GetProcAddress, NULL, report);
    }
    if (!screen->renderer) {
        close_context(screen);
    }
    return screen->renderer != NULL;
}

void headless_close(headless *screen) {
    mote_gl_destroy(screen->renderer);
    canvas_destroy(&screen->target);
    close_context(screen);
}

bool headless_capture(headless *screen, mote_world *world, const mote_draw_options *options,
                      const uint8_t background[4], uint8_t *pixels, mote_report *report) {
    const mote_draw_options compact = {.size = sizeof compact, .layout = MOTE_LAYOUT_COMPACT};
    canvas_clear(&screen->target, background);
    bool drawn = mote_gl_draw_with(screen->renderer, world, options ? options : &compact, report);
    canvas_read(&screen->target, pixels);
    return drawn;
}
