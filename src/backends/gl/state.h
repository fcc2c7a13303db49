// Borrowing the host's context: whatever could change the picture is set aside, and put back afterwards.
#ifndef MOTE_BACKENDS_GL_STATE_H
#define MOTE_BACKENDS_GL_STATE_H

#include "backends/gl/api.h"

typedef struct mote_gl_state {
    GLint program, vertex_array, array_buffer;
    GLint active_texture, texture, sampler;
    GLint blend_factors[4], blend_equations[2];
    GLint polygon_mode[2];
    GLboolean color_mask[4];
    GLboolean blend;
    uint32_t disabled; // bit n: the host had switch n on
} mote_gl_state;

// Leaves blending on and texture unit 0 active. The program, the vertex array and its buffer, the blend factors, and
// that unit's texture and sampler are then free to change.
void mote_gl_state_borrow(const mote_gl_api *api, mote_gl_state *state);
void mote_gl_state_restore(const mote_gl_api *api, const mote_gl_state *state);

// Sets the bound texture from tightly packed RGBA8, whatever the host's unpacking state.
void mote_gl_set_pixels(const mote_gl_api *api, int width, int height, const uint8_t *pixels);

#endif
