// A GL context from EGL alone, with no window, on a real GPU if there is one. The pixel tests use it too.
#ifndef MOTE_BENCH_GL_CONTEXT_H
#define MOTE_BENCH_GL_CONTEXT_H

#include <stdbool.h>

typedef struct gl_context {
    void *display, *context;
    bool software;
} gl_context;

// Makes an OpenGL 3.3 core or OpenGL ES 3 context current. False if no device has one.
bool gl_context_open(gl_context *context, bool es);
void gl_context_close(gl_context *context);

// A mote_gl_loader.
void *gl_context_find(const char *name);

#endif
