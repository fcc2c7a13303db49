// Writing PNG. stb_image_write cannot take its memory from an allocator, nor survive running out, so zlib does it.
#include "formats/image/codecs.h"
#include "formats/image/zlib_stream.h"

#include <string.h>

enum {
    FILTER_UP = 2,
    CHUNK_BYTES = 12,               // length, type and checksum: all of IEND
    BYTES_BEFORE_DATA = 8 + 25 + 8, // signature, IHDR, and IDAT's length and type
    BYTES_AFTER_DATA = 4 + 12,      // IDAT's checksum, and IEND
};

// Wraps a body that is already in place, and returns where the next chunk starts.
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t length) {
    mote_put_big_endian(chunk, (uint32_t)length);
    memcpy(chunk + 4, type, 4);
    mote_put_big_endian(chunk + 8 + length, (uint32_t)crc32(0, chunk + 4, (uInt)length + 4));
    return chunk + 12 + length;
}

static void deflate_rows(z_stream *stream, const uint8_t *pixels, size_t row_bytes, int height, uint8_t *filtered) {
    for (int y = 0; y < height; y++, pixels += row_bytes) {
        filtered[0] = FILTER_UP;
        for (size_t i = 0; i < row_bytes; i++) {
            filtered[1 + i] = (uint8_t)(pixels[i] - (y > 0 ? (pixels - row_bytes)[i] : 0));
        }
        stream->next_in = filtered;
        stream->avail_in = (uInt)row_bytes + 1;
        deflate(stream, y == height - 1 ? Z_FINISH : Z_NO_FLUSH);
    }
}

static size_t wrap_data(uint8_t *file, int width, int height, size_t data_bytes) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    static const uint8_t rgba8[] = {8, 6, 0, 0, 0};
    memcpy(file, signature, sizeof signature);
    uint8_t *header = file + sizeof signature;
    mote_put_big_endian(header + 8, (uint32_t)width);
    mote_put_big_endian(header + 12, (uint32_t)height);
    memcpy(header + 16, rgba8, sizeof rgba8);
    uint8_t *data = close_chunk(header, "IHDR", 8 + sizeof rgba8);
    return (size_t)(close_chunk(close_chunk(data, "IDAT", data_bytes), "IEND", 0) - file);
}

bool mote_png_encode(const uint8_t *pixels, int width, int height, const mote_allocator *allocator, mote_bytes *png) {
    *png = (mote_bytes){0};
    z_stream stream = mote_zlib_stream(allocator);
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) {
        return false;
    }
    size_t row_bytes = (size_t)width * 4;
    size_t most = deflateBound(&stream, (uLong)((row_bytes + 1) * (size_t)height));
    uint8_t *filtered = mote_allocate(allocator, row_bytes + 1, 1);
    png->data = filtered ? mote_allocate(allocator, BYTES_BEFORE_DATA + most + BYTES_AFTER_DATA, 1) : NULL;
    if (png->data) {
        stream.next_out = png->data + BYTES_BEFORE_DATA;
        stream.avail_out = (uInt)most;
        deflate_rows(&stream, pixels, row_bytes, height, filtered);
        png->size = wrap_data(png->data, width, height, stream.total_out);
    }
    mote_free(allocator, filtered);
    deflateEnd(&stream);
    return png->data != NULL;
}

bool mote_png_append_chunk(mote_bytes png, const char type[4], const char *text, const mote_allocator *allocator,
                           mote_bytes *copy) {
    size_t text_bytes = strlen(text) + 1;
    copy->size = png.size + CHUNK_BYTES + text_bytes;
    copy->data = mote_allocate(allocator, copy->size, 1);
    if (!copy->data) {
        return false;
    }
    memcpy(copy->data, png.data, png.size);
    uint8_t *chunk = copy->data + png.size - CHUNK_BYTES;
    memcpy(chunk + 8, text, text_bytes);
    close_chunk(close_chunk(chunk, type, text_bytes), "IEND", 0);
    return true;
}

bool mote_png_ends_in_chunk(const uint8_t *bytes, size_t size, const char type[4], const char *text) {
    size_t text_bytes = strlen(text) + 1;
    size_t from_end = CHUNK_BYTES + text_bytes + CHUNK_BYTES;
    return size >= from_end && memcmp(bytes + size - from_end + 4, type, 4) == 0 &&
           memcmp(bytes + size - from_end + 8, text, text_bytes) == 0;
}
