// Compiling and linking shaders, for GL and ES alike.
#ifndef MOTE_BACKENDS_GL_PROGRAM_H
#define MOTE_BACKENDS_GL_PROGRAM_H

#include "backends/gl/api.h"

enum {
    MOTE_GL_PRELUDES = 4
};

typedef struct mote_gl_source {
    const char *preludes[MOTE_GL_PRELUDES]; // any may be NULL
    const char *body;                       // the lines of messages count from its start
} mote_gl_source;

typedef struct mote_gl_program_source {
    mote_gl_source vertex, fragment;
    bool mipmaps;
    bool undoes_srgb; // shaders/srgb.frag follows the fragment shader, where the context needs it
} mote_gl_program_source;

// 0 if it does not compile or link.
GLuint mote_gl_build_program(const mote_gl_api *api, const mote_gl_program_source *source, mote_report *report);

// For shaders/srgb.frag. `uniform` is -1 where the context has no need of that.
static inline void mote_gl_set_srgb_mode(const mote_gl_api *api, GLint uniform, bool target_encodes,
                                         mote_factor source) {
    if (uniform >= 0) {
        api->Uniform1i(uniform, !target_encodes ? 0 : source == MOTE_FACTOR_SRC_ALPHA ? 1 : 2);
    }
}

static inline void mote_gl_set_view(const mote_gl_api *api, GLint uniform, const mote_transform *view) {
    const GLfloat columns[] = {view->a, view->b, view->c, view->d, view->x, view->y};
    api->UniformMatrix3x2fv(uniform, 1, GL_FALSE, columns);
}

#endif
