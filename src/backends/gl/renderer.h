// The GL renderer. renderer.c creates and destroys it, and draw.c draws with it.
#ifndef MOTE_BACKENDS_GL_RENDERER_H
#define MOTE_BACKENDS_GL_RENDERER_H

#include "backends/gl/distortion.h"
#include "backends/gl/glow.h"
#include "backends/gl/host_shaders.h"
#include "backends/gl/material_batches.h"
#include "backends/gl/pipeline.h"
#include "backends/gl/stream.h"
#include "backends/pass.h"

enum {
    MOTE_GL_TRILINEAR = MOTE_FILTER_NEAREST + 1
};

struct mote_gl {
    mote_allocator allocator;
    mote_gl_loader *loader;
    char *fragment_shader; // the host's, or NULL
    mote_gl_streaming streaming;
    bool mipmaps, reset_state;
    mote_gl_counters counters;
    mote_gl_host_shaders host_shaders;

    // What follows belongs to the context, and is empty unless `built`.
    bool built;
    mote_gl_api api;
    mote_gl_pipeline pipelines[2];          // by mote_layout
    GLuint samplers[MOTE_GL_TRILINEAR + 1]; // by mote_filter, then one for mipmaps
    GLint max_texture_size;
    mote_gl_stream stream;
    mote_textures textures;
    mote_draw_pass pass;
    size_t pass_offset;                     // of its vertices in the stream
    bool target_known, target_encodes_srgb; // with reset_state, GL is asked once a pass
    mote_gl_materials materials;
    mote_gl_glow glow;
    mote_gl_distortion distortion;
};

// Which of `samplers`.
static inline int mote_gl_sampler_for(const mote_gl *gl, const mote_page_info *page, mote_filter filter) {
    return gl->mipmaps && page->max_mip_level > 0 && filter == MOTE_FILTER_LINEAR ? MOTE_GL_TRILINEAR : (int)filter;
}

#endif
