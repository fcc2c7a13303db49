#include "backends/gl/stream.h"

#include "base/memory.h"

enum {
    ALIGNMENT = 64, // a cache line, for the kernels' streaming stores
    SMALLEST_SEGMENT = 256 << 10,
    // Below this size the buffer grows sooner than wait for the GPU: a frame of many draws can come round within
    // itself. Above it the GPU is whole frames behind, and more memory would only let it fall further.
    PATIENT_SEGMENT = 8 << 20,
    WAIT_NANOSECONDS = 1000000000,
};

static const GLbitfield persistent_access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

static bool is_persistent(const mote_gl_stream *stream) {
    return stream->mode == MOTE_GL_STREAM_PERSISTENT;
}

static size_t align(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

// With a line to spare, since the material shader reads one record ahead.
static GLsizeiptr total_bytes(const mote_gl_stream *stream) {
    return (GLsizeiptr)(stream->segment_bytes * MOTE_STREAM_SEGMENTS + ALIGNMENT);
}

static void orphan(const mote_gl_api *api, const mote_gl_stream *stream) {
    api->BufferData(GL_ARRAY_BUFFER, total_bytes(stream), NULL, GL_STREAM_DRAW);
}

// GL keeps the old buffer for as long as it is being read.
static bool replace_buffer(const mote_gl_api *api, mote_gl_stream *stream, size_t segment_bytes) {
    mote_gl_stream_release(api, stream);
    stream->segment_bytes = align(segment_bytes > SMALLEST_SEGMENT ? segment_bytes : SMALLEST_SEGMENT);
    api->GenBuffers(1, &stream->buffer);
    api->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    if (!is_persistent(stream)) {
        orphan(api, stream);
        if (stream->mode == MOTE_GL_STREAM_COPY) {
            stream->staging = mote_allocate(stream->allocator, stream->segment_bytes + ALIGNMENT, 1);
            return stream->staging != NULL;
        }
        return true;
    }
    api->BufferStorage(GL_ARRAY_BUFFER, total_bytes(stream), NULL, persistent_access);
    stream->mapping = api->MapBufferRange(GL_ARRAY_BUFFER, 0, total_bytes(stream), persistent_access);
    return stream->mapping != NULL;
}

static bool is_pending(const mote_gl_api *api, GLsync fence, GLuint64 nanoseconds) {
    return api->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds) == GL_TIMEOUT_EXPIRED;
}

// Makes the current segment safe to write.
static bool reclaim_segment(const mote_gl_api *api, mote_gl_stream *stream) {
    GLsync fence = stream->fences[stream->segment];
    if (fence && is_pending(api, fence, 0)) {
        if (stream->segment_bytes < PATIENT_SEGMENT) {
            return replace_buffer(api, stream, stream->segment_bytes * 2);
        }
        stream->waits++;
        if (is_pending(api, fence, WAIT_NANOSECONDS)) {
            return replace_buffer(api, stream, stream->segment_bytes);
        }
    }
    api->DeleteSync(fence);
    stream->fences[stream->segment] = NULL;
    return true;
}

static bool next_segment(const mote_gl_api *api, mote_gl_stream *stream) {
    if (is_persistent(stream)) {
        stream->fences[stream->segment] = api->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    stream->segment = (stream->segment + 1) % MOTE_STREAM_SEGMENTS;
    stream->used = 0;
    if (is_persistent(stream)) {
        return reclaim_segment(api, stream);
    }
    if (stream->segment == 0) {
        orphan(api, stream);
    }
    return true;
}

static bool make_room(const mote_gl_api *api, mote_gl_stream *stream, size_t bytes) {
    if (bytes > stream->segment_bytes) {
        return bytes < PTRDIFF_MAX / 2 / MOTE_STREAM_SEGMENTS && replace_buffer(api, stream, bytes + bytes / 4);
    }
    api->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    return stream->used + bytes <= stream->segment_bytes || next_segment(api, stream);
}

static char *aligned_staging(const mote_gl_stream *stream) {
    return stream->staging + (ALIGNMENT - (uintptr_t)stream->staging % ALIGNMENT) % ALIGNMENT;
}

static void *map_range(const mote_gl_api *api, const mote_gl_stream *stream, size_t bytes, size_t offset) {
    const GLbitfield unread_range = GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
    switch (stream->mode) {
    case MOTE_GL_STREAM_PERSISTENT:
        return stream->mapping + offset;
    case MOTE_GL_STREAM_COPY:
        return aligned_staging(stream);
    default:
        return api->MapBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, unread_range);
    }
}

void *mote_gl_stream_map(const mote_gl_api *api, mote_gl_stream *stream, size_t bytes, size_t *offset) {
    void *room = NULL;
    if (make_room(api, stream, bytes)) {
        *offset = stream->segment * stream->segment_bytes + stream->used;
        stream->used += align(bytes);
        room = map_range(api, stream, bytes, *offset);
    }
    if (!room) {
        mote_gl_stream_release(api, stream);
    }
    return room;
}

bool mote_gl_stream_unmap(const mote_gl_api *api, const mote_gl_stream *stream, size_t bytes, size_t offset) {
    if (stream->mode == MOTE_GL_STREAM_COPY) {
        api->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, aligned_staging(stream));
    }
    return stream->mode != MOTE_GL_STREAM_ORPHAN || api->UnmapBuffer(GL_ARRAY_BUFFER);
}

void mote_gl_stream_forget(mote_gl_stream *stream) {
    mote_free(stream->allocator, stream->staging);
    *stream = (mote_gl_stream){.mode = stream->mode, .allocator = stream->allocator, .waits = stream->waits};
}

void mote_gl_stream_release(const mote_gl_api *api, mote_gl_stream *stream) {
    for (int i = 0; is_persistent(stream) && i < MOTE_STREAM_SEGMENTS; i++) {
        api->DeleteSync(stream->fences[i]);
    }
    api->DeleteBuffers(1, &stream->buffer);
    mote_gl_stream_forget(stream);
}
