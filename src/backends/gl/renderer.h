// The GL renderer. renderer.c makes and unmakes it, and draw.c draws with it.
#ifndef MOTE_BACKENDS_GL_RENDERER_H
#define MOTE_BACKENDS_GL_RENDERER_H

#include "backends/gl/pipeline.h"
#include "backends/gl/stream.h"
#include "backends/textures.h"

struct mote_gl {
    mote_allocator allocator;
    mote_gl_loader *loader;
    char *fragment_shader; // the host's, or NULL
    mote_gl_streaming streaming;
    mote_gl_counters counters;

    // What follows belongs to the context, and is empty unless `built`.
    bool built;
    mote_gl_api api;
    mote_gl_pipeline pipelines[2]; // by mote_layout
    GLuint samplers[2];            // by mote_filter
    mote_gl_stream stream;
    mote_textures textures;
};

#endif
