// An RGBA8 framebuffer to draw into and read back, in whichever GL context is current.
#ifndef MOTE_CLI_CANVAS_H
#define MOTE_CLI_CANVAS_H

#include "mote/gl.h"

#include <glad/gl.h>

typedef struct canvas {
    GladGLContext gl;
    GLuint framebuffer, color, stencil;
    int width, height;
} canvas;

// Leaves the framebuffer bound, with the viewport covering it. On failure there is nothing to destroy.
bool canvas_create(canvas *target, mote_gl_loader *loader, int width, int height, mote_report *report);
void canvas_destroy(canvas *target);

// `color` is RGBA with straight alpha.
void canvas_clear(const canvas *target, const uint8_t color[4]);
// Writes width * height RGBA8 pixels with premultiplied alpha, top row first.
void canvas_read(const canvas *target, uint8_t *pixels);

// From premultiplied to straight alpha. Added light is brighter than its alpha allows, so its alpha is first raised
// to its brightest channel: the same picture over black, and the nearest one over anything else.
void straighten_alpha(uint8_t *pixels, size_t count);

#endif
