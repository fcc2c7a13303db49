// What draws one layout: its program, and a vertex array that feeds it.
#ifndef MOTE_BACKENDS_GL_PIPELINE_H
#define MOTE_BACKENDS_GL_PIPELINE_H

#include "backends/gl/api.h"

typedef struct mote_gl_pipeline {
    mote_layout layout;
    GLuint program, vertex_array;
    GLint view, half_texel, conversion, srgb_mode; // uniforms
    GLuint indices;                                // quads only
    size_t indexed_quads;
} mote_gl_pipeline;

typedef struct mote_gl_shading {
    const char *fragment_shader; // NULL is shaders/sprite.frag
    bool mipmaps;
} mote_gl_shading;

// Destroy the pipeline even if this fails. It changes the binding of the vertex array.
bool mote_gl_pipeline_create(const mote_gl_api *api, mote_gl_pipeline *pipeline, mote_layout layout,
                             mote_gl_shading shading, mote_report *report);
void mote_gl_pipeline_destroy(const mote_gl_api *api, mote_gl_pipeline *pipeline);

void mote_gl_pipeline_bind(const mote_gl_api *api, const mote_gl_pipeline *pipeline, const mote_transform *view);
// Makes ready to draw that many quads at once. It may bind the vertex array. False if memory ran out.
bool mote_gl_pipeline_reserve(const mote_gl_api *api, mote_gl_pipeline *pipeline, size_t quad_count,
                              const mote_allocator *allocator);
// One draw call, from `offset` in the bound array buffer.
void mote_gl_pipeline_draw(const mote_gl_api *api, const mote_gl_pipeline *pipeline, size_t offset, size_t quad_count);

#endif
