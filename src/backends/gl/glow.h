// Glow. The batches that have it are drawn again, into a texture of their light. That is halved level by level, the
// levels are summed on the way back up, and the sum is added to the picture.
#ifndef MOTE_BACKENDS_GL_GLOW_H
#define MOTE_BACKENDS_GL_GLOW_H

#include "backends/gl/screen.h"

enum {
    MOTE_GL_GLOW_LEVELS = 9
};

typedef struct mote_gl_glow {
    mote_gl_screen_program down, up;
    mote_gl_target levels[MOTE_GL_GLOW_LEVELS]; // the first is of the viewport's size
} mote_gl_glow;

// For a range of the pass's batches. Whether or not it fails, the host's framebuffer is bound afterwards.
bool mote_gl_draw_glow(mote_gl *gl, const mote_gl_screen *screen, size_t first, size_t count, mote_report *report);
void mote_gl_glow_destroy(const mote_gl_api *api, mote_gl_glow *glow);

#endif
