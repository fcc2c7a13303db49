// The GL functions of one context.
#ifndef MOTE_BACKENDS_GL_API_H
#define MOTE_BACKENDS_GL_API_H

#include "backends/gl/definitions.h"
#include "mote/gl.h"

typedef struct mote_gl_api {
    bool is_es, is_webgl; // WebGL is ES too
    bool controls_srgb;   // encoding to an sRGB target can be turned off

    // An optional function is NULL where the context lacks it.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define MOTE_GL_REQUIRED(name, result, parameters) result(MOTE_GL_CALL *name) parameters;
#define MOTE_GL_OPTIONAL MOTE_GL_REQUIRED
#include "backends/gl/functions.def"
#undef MOTE_GL_REQUIRED
#undef MOTE_GL_OPTIONAL
} mote_gl_api;

bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_report *report);

static inline GLint mote_gl_integer(const mote_gl_api *api, GLenum name) {
    GLint value = 0;
    api->GetIntegerv(name, &value);
    return value;
}

// GL passes buffer offsets as pointers, and mote_picture passes texture names so.
static inline void *mote_gl_as_pointer(uintptr_t number) {
    return (void *)number; // NOLINT(performance-no-int-to-ptr)
}

#endif
