// Distortion. The batches that have it add up their offsets in a texture. The picture so far is then copied, and drawn
// back moved by those.
#ifndef MOTE_BACKENDS_GL_DISTORTION_H
#define MOTE_BACKENDS_GL_DISTORTION_H

#include "backends/gl/screen.h"

typedef struct mote_gl_distortion {
    mote_gl_screen_program program;
    mote_gl_target offsets, copy;
} mote_gl_distortion;

// For a range of the pass's batches. Whether or not it fails, the host's framebuffer is bound afterwards.
bool mote_gl_draw_distortion(mote_gl *gl, const mote_gl_screen *screen, size_t first, size_t count,
                             mote_report *report);
void mote_gl_distortion_destroy(const mote_gl_api *api, mote_gl_distortion *distortion);

#endif
