// The fragment functions that the host has given for the names in `material.shader`.
#ifndef MOTE_BACKENDS_GL_HOST_SHADERS_H
#define MOTE_BACKENDS_GL_HOST_SHADERS_H

#include "backends/gl/material_program.h"

// One that is taken away keeps its place, since prepared batches hold places.
typedef struct mote_gl_host_shader {
    char *name;
    char *source;                     // NULL once taken away
    mote_gl_material_program program; // empty then, and while there is no context
} mote_gl_host_shader;

typedef struct mote_gl_host_shaders {
    mote_gl_host_shader *items;
    size_t count, capacity;
} mote_gl_host_shaders;

// Its place in the list, or the list's count.
size_t mote_gl_find_host_shader(const mote_gl_host_shaders *shaders, const char *name);
// Compiles them all, for a new context.
bool mote_gl_build_host_shaders(mote_gl *gl, mote_report *report);
// Once their programs are gone.
void mote_gl_free_host_shaders(mote_gl *gl);

#endif
