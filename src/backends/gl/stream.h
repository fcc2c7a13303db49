// The streaming vertex buffer. Draws are appended to it, so the GPU reads earlier ones while later ones are written.
//
// It is three segments, each with room for the largest draw so far. A persistent buffer fences a segment on leaving it
// and checks that fence on coming round again. The other kinds are orphaned on coming round.
#ifndef MOTE_BACKENDS_GL_STREAM_H
#define MOTE_BACKENDS_GL_STREAM_H

#include "backends/gl/api.h"

enum {
    MOTE_STREAM_SEGMENTS = 3
};

typedef struct mote_gl_stream {
    mote_gl_streaming mode; // never MOTE_GL_STREAM_BEST
    const mote_allocator *allocator;
    GLuint buffer;
    char *mapping; // of the whole buffer, if persistent
    GLsync fences[MOTE_STREAM_SEGMENTS];
    size_t segment_bytes;
    size_t segment, used; // where the next draw goes
    uint64_t waits;
    char *staging; // what is written before it is copied, with room for a segment
} mote_gl_stream;

// Binds the buffer to GL_ARRAY_BUFFER and returns room to write in, which lies at `*offset`. NULL if memory ran out.
void *mote_gl_stream_map(const mote_gl_api *api, mote_gl_stream *stream, size_t bytes, size_t *offset);
// Takes what the last call did. False if what was written has been lost.
bool mote_gl_stream_unmap(const mote_gl_api *api, const mote_gl_stream *stream, size_t bytes, size_t offset);
// Frees its memory and forgets its buffer, with no call to GL. After either of these it can be used again.
void mote_gl_stream_forget(mote_gl_stream *stream);
void mote_gl_stream_release(const mote_gl_api *api, mote_gl_stream *stream);

#endif
