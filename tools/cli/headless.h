// An OpenGL 3.3 context that needs no display, with a canvas and a renderer in it.
#ifndef MOTE_CLI_HEADLESS_H
#define MOTE_CLI_HEADLESS_H

#include "cli/canvas.h"

enum {
    HEADLESS_MAX_SIDE = 8192
};

typedef struct headless {
    struct SDL_Window *window;
    void *context;
    canvas target;
    mote_gl *renderer;
} headless;

// On failure there is nothing to close.
bool headless_open(headless *screen, int width, int height, mote_report *report);
void headless_close(headless *screen);

// Clears to `background` (straight RGBA), draws, and writes width * height RGBA8 pixels with premultiplied alpha, top
// row first. `options` are those of mote_gl_draw_with; NULL draws the compact layout about the origin.
bool headless_capture(headless *screen, mote_world *world, const mote_draw_options *options,
                      const uint8_t background[4], uint8_t *pixels, mote_report *report);

// Asks SDL for a forward-compatible 3.3 core context. Call it before making the window.
void request_gl_core(void);

#endif
