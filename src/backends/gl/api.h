// The GL functions of one context.
#ifndef MOTE_BACKENDS_GL_API_H
#define MOTE_BACKENDS_GL_API_H

#include "mote/gl.h"

#include <glad/gl.h>

typedef GladGLContext mote_gl_api;

// BufferStorage and the functions for one draw buffer may come from extensions, and are NULL where the driver lacks
// them.
bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_report *report);

static inline bool mote_gl_is_es(const mote_gl_api *api) {
    return api->ES_VERSION_3_0;
}

// Whether encoding to an sRGB target can be turned off.
static inline bool mote_gl_controls_srgb(const mote_gl_api *api) {
    return !mote_gl_is_es(api) || api->EXT_sRGB_write_control;
}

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
