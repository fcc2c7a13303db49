#include "formats/image/pvr_stream.h"

#include "base/maths.h"

#include <string.h>

enum {
    CCZ_HEADER_BYTES = 16,
    DEFLATE_BEST_RATIO = 1032,
};

void mote_pvr_stream_open(mote_pvr_stream *stream, const uint8_t *bytes, size_t size, const mote_allocator *allocator) {
    bool is_ccz = size >= CCZ_HEADER_BYTES && memcmp(bytes, "CCZ!", 4) == 0;
    bool is_gzip = size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
    size_t start = is_ccz ? CCZ_HEADER_BYTES : 0;
    stream->allocator = mote_allocator_or_default(allocator);
    stream->is_packed = is_ccz || is_gzip;
    stream->zlib = mote_zlib_stream(&stream->allocator);
    stream->zlib.next_in = bytes + start;
    stream->zlib.avail_in = (uInt)(size - start);
    stream->status = stream->is_packed ? inflateInit2(&stream->zlib, MOTE_GZIP_OR_ZLIB) : Z_OK;
}

void mote_pvr_stream_close(mote_pvr_stream *stream) {
    if (stream->is_packed) {
        inflateEnd(&stream->zlib);
    }
}

bool mote_pvr_stream_read(mote_pvr_stream *stream, uint8_t *to, size_t count) {
    z_stream *zlib = &stream->zlib;
    if (!stream->is_packed) {
        if (count > zlib->avail_in) {
            return false;
        }
        memcpy(to, zlib->next_in, count);
        zlib->next_in += count;
        zlib->avail_in -= (uInt)count;
        return true;
    }
    zlib->next_out = to;
    zlib->avail_out = (uInt)count;
    while (zlib->avail_out > 0 && stream->status == Z_OK) {
        stream->status = inflate(zlib, Z_NO_FLUSH);
    }
    return zlib->avail_out == 0;
}

bool mote_pvr_stream_skip(mote_pvr_stream *stream, size_t count) {
    uint8_t discarded[4096];
    while (count > 0) {
        size_t piece = MOTE_MIN(count, sizeof discarded);
        if (!mote_pvr_stream_read(stream, discarded, piece)) {
            return false;
        }
        count -= piece;
    }
    return true;
}

bool mote_pvr_stream_verify(mote_pvr_stream *stream, size_t most) {
    return !stream->is_packed || mote_pvr_stream_skip(stream, most) || stream->status == Z_STREAM_END;
}

bool mote_pvr_stream_may_hold(const mote_pvr_stream *stream, size_t count) {
    // zlib has already taken in a few bytes that it has not given out.
    return stream->is_packed ? count / DEFLATE_BEST_RATIO <= stream->zlib.avail_in + 16
                             : count <= stream->zlib.avail_in;
}
