// The host's GL state: whatever could change the picture is saved and overridden, and restored afterwards.
//
// With `reset` nothing is read from GL, and GL's initial values are what is restored.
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
    uint32_t enabled; // a bit for each capability that must be off
} mote_gl_state;

// Leaves blending on and texture unit 0 active. The program, the vertex array and its buffer, the blend factors, and
// that unit's texture and sampler are then free to change.
mote_gl_state mote_gl_state_begin(const mote_gl_api *api, bool reset);
void mote_gl_state_end(const mote_gl_api *api, const mote_gl_state *host);

// For the first draw buffer alone, where each has its own.
void mote_gl_set_blend_factors(const mote_gl_api *api, const GLint factors[4]);
void mote_gl_set_batch_blend(const mote_gl_api *api, const mote_batch *batch);

enum {
    MOTE_GL_EXTRA_UNITS = 3
};

typedef struct mote_gl_unit_state {
    GLint textures[MOTE_GL_EXTRA_UNITS], samplers[MOTE_GL_EXTRA_UNITS];
} mote_gl_unit_state;

// Between these, the texture units that follow 0 are free to change too. Both leave unit 0 active.
mote_gl_unit_state mote_gl_units_begin(const mote_gl_api *api, bool reset);
void mote_gl_units_end(const mote_gl_api *api, const mote_gl_unit_state *host);

// Leaves that unit active.
void mote_gl_bind_texture(const mote_gl_api *api, GLuint unit, GLuint texture, GLuint sampler);

// Of the framebuffer that is bound for drawing. Only an attachment that it has has other parameters.
bool mote_gl_has_attachment(const mote_gl_api *api, GLint attachment);
GLint mote_gl_attachment_parameter(const mote_gl_api *api, GLint attachment, GLenum name);

// Whether what is drawn will be encoded to sRGB in spite of mote_gl_state_begin.
bool mote_gl_target_encodes_srgb(const mote_gl_api *api);

typedef struct mote_gl_unpack_state {
    GLint buffer, settings[6];
} mote_gl_unpack_state;

// Between these, textures are read as tightly packed RGBA8 from memory.
mote_gl_unpack_state mote_gl_unpack_begin(const mote_gl_api *api, bool reset);
void mote_gl_unpack_end(const mote_gl_api *api, const mote_gl_unpack_state *host);

#endif
