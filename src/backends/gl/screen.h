// What glow and distortion share: textures to draw into, passes over a whole viewport, and leaving the host's
// framebuffer and coming back to it.
#ifndef MOTE_BACKENDS_GL_SCREEN_H
#define MOTE_BACKENDS_GL_SCREEN_H

#include "backends/gl/api.h"

typedef struct mote_gl_rect {
    GLint x, y, width, height;
} mote_gl_rect;

// ---- The host's framebuffer

typedef struct mote_gl_screen {
    GLint draw_framebuffer, read_framebuffer;
    mote_gl_rect viewport, scissor;
    GLint stencil_masks[2];
    bool scissors;
} mote_gl_screen;

mote_gl_screen mote_gl_screen_read(const mote_gl_api *api);
// Binds it again, with its viewport and scissor.
void mote_gl_screen_return(const mote_gl_api *api, const mote_gl_screen *screen);

// ---- Render targets

typedef struct mote_gl_format {
    GLint storage;
    GLenum channels, type;
} mote_gl_format;

// It only grows, so that views of several sizes can take turns. What is in use starts at its bottom left.
typedef struct mote_gl_target {
    GLuint texture, framebuffer;
    GLint storage, width, height;
} mote_gl_target;

// These bind the texture to the active unit and the framebuffer for drawing, or may do.
bool mote_gl_target_reserve(const mote_gl *gl, mote_gl_target *target, mote_gl_format format, int width, int height,
                            mote_report *report);
// In half floats where the context can draw to those, and otherwise in bytes.
bool mote_gl_target_reserve_precise(const mote_gl *gl, mote_gl_target *target, int width, int height,
                                    mote_report *report);
void mote_gl_target_destroy(const mote_gl_api *api, mote_gl_target *target);

// Directs drawing to that much of it.
void mote_gl_target_bind(const mote_gl_api *api, const mote_gl_target *target, int width, int height);
void mote_gl_target_bind_cleared(const mote_gl_api *api, const mote_gl_target *target, int width, int height);

// ---- Passes: shaders/screen.vert, and screen.frag before a body

typedef struct mote_gl_screen_program {
    GLuint program, vertex_array;
    GLint bounds, origin, amounts, second_source, srgb_mode; // uniforms
} mote_gl_screen_program;

typedef struct mote_gl_screen_pass {
    const mote_gl_screen_program *program;
    const mote_gl_target *source, *second_source; // the second may be NULL
    mote_gl_rect bounds;                          // of the source's texels that are in use
    GLfloat amounts[4];
    GLint blend[4];
    // If set, the pass draws on the host's framebuffer, under its scissor and stencil test.
    const mote_gl_screen *screen;
} mote_gl_screen_pass;

// Does nothing if it is already built.
bool mote_gl_screen_program_build(const mote_gl_api *api, mote_gl_screen_program *program, const char *body,
                                  bool undoes_srgb, mote_report *report);
void mote_gl_screen_program_destroy(const mote_gl_api *api, mote_gl_screen_program *program);
void mote_gl_run_screen_pass(mote_gl *gl, const mote_gl_screen_pass *pass);

#endif
