// The calls of zlib that the readers make, over src/codecs/inflate.ts. They all give their whole input at once.
#include "formats/image/zlib_stream.h"

// Streams are known by their address. A read returns how many bytes it wrote, and sets a status of zlib's.
void js_inflate_begin(z_stream *stream, const uint8_t *packed, size_t size, bool has_header);
size_t js_inflate_read(z_stream *stream, uint8_t *to, size_t room, int *status);

int inflateInit2_(z_streamp strm, int windowBits, const char *version, int stream_size) {
    (void)version, (void)stream_size;
    strm->total_out = 0;
    js_inflate_begin(strm, strm->next_in, strm->avail_in, windowBits > 0);
    return Z_OK;
}

int inflate(z_streamp strm, int flush) {
    (void)flush;
    int status = Z_OK;
    size_t count = js_inflate_read(strm, strm->next_out, strm->avail_out, &status);
    strm->next_out += count;
    strm->avail_out -= (uInt)count;
    strm->total_out += count;
    return status;
}
