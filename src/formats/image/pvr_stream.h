// The bytes of a PVR file in order, whether it is plain, .ccz or .gz. Nothing is inflated before it is asked for.
#ifndef MOTE_FORMATS_IMAGE_PVR_STREAM_H
#define MOTE_FORMATS_IMAGE_PVR_STREAM_H

#include "formats/image/zlib_stream.h"

// It must not move while it is open.
typedef struct mote_pvr_stream {
    z_stream zlib; // its input is the rest of a plain file too
    mote_allocator allocator;
    bool is_packed;
    int status; // zlib's
} mote_pvr_stream;

// `allocator` may be NULL. A failure shows at the first read.
void mote_pvr_stream_open(mote_pvr_stream *stream, const uint8_t *bytes, size_t size, const mote_allocator *allocator);
void mote_pvr_stream_close(mote_pvr_stream *stream);

// These are false if the data ends or is damaged, or if memory ran out.
bool mote_pvr_stream_read(mote_pvr_stream *stream, uint8_t *to, size_t count);
bool mote_pvr_stream_skip(mote_pvr_stream *stream, size_t count);
// Reads on to the checksum, if there is one within `most` bytes.
bool mote_pvr_stream_verify(mote_pvr_stream *stream, size_t most);

// Whether what is left of the file could give this many bytes.
bool mote_pvr_stream_may_hold(const mote_pvr_stream *stream, size_t count);

#endif
