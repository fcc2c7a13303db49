// The GL functions of one context.
#ifndef MOTE_BACKENDS_GL_API_H
#define MOTE_BACKENDS_GL_API_H

#include "mote/gl.h"

#include <glad/gl.h>

typedef GladGLContext mote_gl_api;

// On ES, BufferStorage is filled in from the EXT function. It is NULL where the driver has neither.
bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_report *report);

static inline bool mote_gl_is_es(const mote_gl_api *api) {
    return api->ES_VERSION_3_0;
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
