// PNG. stb_image inflates without bound, so the chunks are walked and the data measured before it is called.
#include "atlas/builder.h"
#include "base/report.h"
#include "formats/image/codecs.h"
#include "formats/image/zlib_stream.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_OVERHEAD = 12,
    HEADER_BYTES = 13,
    COLOR_BIT = 2,
    ALPHA_BIT = 4,
};

typedef struct chunk {
    const uint8_t *type, *body;
    size_t length;
} chunk;

static bool next_chunk(const mote_image_file *file, size_t *offset, chunk *next) {
    if (*offset + CHUNK_OVERHEAD > file->size) {
        return false;
    }
    const uint8_t *at = file->bytes + *offset;
    *next = (chunk){at + 4, at + 8, mote_big_endian(at, 4)};
    if (next->length > file->size - *offset - CHUNK_OVERHEAD) {
        return false;
    }
    *offset += CHUNK_OVERHEAD + next->length;
    return true;
}

static bool is_type(const chunk *item, const char *type) {
    return memcmp(item->type, type, 4) == 0;
}

typedef struct layout {
    const uint8_t *header;
    size_t end; // of the last chunk before IEND
    bool has_transparency;
    bool from_xcode; // Apple's variant: raw deflate, and premultiplied BGRA
} layout;

static layout survey(const mote_image_file *file) {
    layout png = {0};
    chunk item;
    for (size_t offset = SIGNATURE_BYTES; next_chunk(file, &offset, &item) && !is_type(&item, "IEND");) {
        png.header = !png.header && is_type(&item, "IHDR") && item.length == HEADER_BYTES ? item.body : png.header;
        png.has_transparency |= is_type(&item, "tRNS");
        png.from_xcode |= is_type(&item, "CgBI");
        png.end = offset;
    }
    return png;
}

// Inflates one chunk to nowhere, stopping soon after `most` bytes in all.
static int inflate_chunk(z_stream *stream, const chunk *item, size_t most) {
    uint8_t discarded[16384];
    stream->next_in = item->body;
    stream->avail_in = (uInt)item->length;
    int status = Z_OK;
    do {
        stream->next_out = discarded;
        stream->avail_out = sizeof discarded;
        status = inflate(stream, Z_NO_FLUSH);
    } while (status == Z_OK && stream->avail_out == 0 && stream->total_out <= most);
    stream->next_out = NULL;
    return status == Z_BUF_ERROR ? Z_OK : status;
}

static bool check_data(const mote_image_file *file, layout png, const mote_allocator *allocator,
                       const mote_image *image) {
    // Four channels a pixel at most; the slack covers interlacing, and encoders that write a little too much.
    size_t most = ((size_t)image->width * (png.header[8] > 8 ? 8 : 4) + 16) * (size_t)image->height + 65536;
    z_stream stream = mote_zlib_stream(allocator);
    int status = inflateInit2(&stream, png.from_xcode ? -MAX_WBITS : MAX_WBITS);
    if (status == Z_OK) {
        inflateValidate(&stream, 0); // viewers forgive a wrong checksum
    }
    chunk item;
    for (size_t offset = SIGNATURE_BYTES;
         status == Z_OK && stream.total_out <= most && next_chunk(file, &offset, &item);) {
        status = is_type(&item, "IDAT") ? inflate_chunk(&stream, &item, most) : status;
    }
    inflateEnd(&stream);
    if (stream.total_out > most) {
        return mote_fail(file->report, MOTE_ERROR_LIMIT,
                         "%s: the data inflates past the limit that a %d x %d picture sets; export it again",
                         file->name, image->width, image->height);
    }
    if (status == Z_MEM_ERROR) {
        return mote_fail_memory(file->report);
    }
    return status == Z_STREAM_END || status == Z_OK || mote_image_damaged(file);
}

static void swap_red_and_blue(mote_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + i * 4;
        uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
}

// stb_image reads a few bytes past the end of deflate data. With no zlib checksum there, it must be given some.
static bool decode_xcode(const mote_image_file *file, layout png, const mote_allocator *allocator, mote_image *image) {
    static const uint8_t ending[28] = {0, 0, 0, 4, 'I', 'D', 'A', 'T', [20] = 'I', 'E', 'N', 'D'};
    uint8_t *bytes = mote_allocate(allocator, png.end + sizeof ending, 1);
    if (!bytes) {
        return mote_fail_memory(file->report);
    }
    memcpy(bytes, file->bytes, png.end);
    memcpy(bytes + png.end, ending, sizeof ending);
    const mote_image_file padded = {bytes, png.end + sizeof ending, file->name, file->report};
    bool decoded = mote_decode_with_stb(&padded, allocator, image);
    mote_free(allocator, bytes);
    if (decoded) {
        swap_red_and_blue(image);
    }
    return decoded;
}

bool mote_read_png(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    layout png = survey(file);
    if (!png.header) {
        return mote_image_damaged(file);
    }
    uint32_t width = mote_big_endian(png.header, 4);
    uint32_t height = mote_big_endian(png.header + 4, 4);
    if (!mote_check_image_size(file->name, width, height, file->report)) {
        return false;
    }
    image->width = (int)width;
    image->height = (int)height;
    image->premultiplied = png.from_xcode;
    image->kind = MOTE_IMAGE_OPAQUE;
    if (png.has_transparency || (png.header[9] & ALPHA_BIT)) {
        image->kind = png.header[9] & COLOR_BIT ? MOTE_IMAGE_RGBA : MOTE_IMAGE_GREY_ALPHA;
    }
    if (!allocator) {
        return true;
    }
    return check_data(file, png, allocator, image) &&
           (png.from_xcode ? decode_xcode(file, png, allocator, image) : mote_decode_with_stb(file, allocator, image));
}
