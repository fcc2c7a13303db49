// The GL renderer. renderer.c creates and destroys it, and draw.c draws with it.
#ifndef MOTE_BACKENDS_GL_RENDERER_H
#define MOTE_BACKENDS_GL_RENDERER_H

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

    // What follows belongs to the context, and is empty unless `built`.
    bool built;
    mote_gl_api api;
    mote_gl_pipeline pipelines[2];          // by mote_layout
    GLuint samplers[MOTE_GL_TRILINEAR + 1]; // by mote_filter, then one for mipmaps
    GLint max_texture_size;
    mote_gl_stream stream;
    mote_textures textures;
    mote_pass pass;
    size_t pass_offset;                     // of its vertices in the stream
    bool target_known, target_encodes_srgb; // with reset_state, GL is asked once a pass
};

#endif
