// PNG. stb_image inflates without bound and trusts odd chunks, so it is given a tidy copy whose data was measured.
#include "atlas/builder.h"
#include "base/report.h"
#include "formats/image/codecs.h"
#include "formats/image/zlib_stream.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_OVERHEAD = 12,
    HEADER_BYTES = 13,
    PALETTE_BYTES = 3 * 256,
    // stb_image reads a little past the end of deflate data, where Apple's variant has no checksum.
    SPARE_DATA_BYTES = 4,
    COLOR_BIT = 2,
    ALPHA_BIT = 4,
};

typedef struct chunk {
    const uint8_t *type, *body;
    size_t length;
} chunk;

// The chunks that decide the pixels. One that is absent has no body.
typedef struct layout {
    chunk header, palette, transparency;
    chunk xcode; // marks Apple's variant: raw deflate, and premultiplied BGRA
    size_t data_bytes;
} layout;

static bool is_type(const chunk *item, const char *type) {
    return memcmp(item->type, type, 4) == 0;
}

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
    return !is_type(next, "IEND");
}

static layout survey(const mote_image_file *file) {
    layout png = {0};
    chunk item;
    for (size_t offset = SIGNATURE_BYTES; next_chunk(file, &offset, &item);) {
        png.header = is_type(&item, "IHDR") && item.length == HEADER_BYTES ? item : png.header;
        png.palette = is_type(&item, "PLTE") && item.length <= PALETTE_BYTES ? item : png.palette;
        png.transparency = is_type(&item, "tRNS") ? item : png.transparency;
        png.xcode = is_type(&item, "CgBI") ? item : png.xcode;
        png.data_bytes += is_type(&item, "IDAT") ? item.length : 0;
    }
    return png;
}

// Writes to zeroed memory, and returns the body. stb_image reads no checksums.
static uint8_t *put_chunk(uint8_t **to, const char type[4], size_t length) {
    uint8_t *start = *to;
    mote_put_big_endian(start, (uint32_t)length);
    memcpy(start + 4, type, 4);
    *to += CHUNK_OVERHEAD + length;
    return start + 8;
}

static void copy_chunk(uint8_t **to, chunk item, size_t length) {
    if (item.body) {
        memcpy(put_chunk(to, (const char *)item.type, length), item.body, item.length);
    }
}

// Fills the palette out and joins the data in one chunk, whose body it returns.
static const uint8_t *write_tidy(const mote_image_file *file, const layout *png, mote_bytes *tidy) {
    memcpy(tidy->data, file->bytes, SIGNATURE_BYTES);
    uint8_t *to = tidy->data + SIGNATURE_BYTES;
    copy_chunk(&to, png->xcode, png->xcode.length);
    copy_chunk(&to, png->header, HEADER_BYTES);
    copy_chunk(&to, png->palette, PALETTE_BYTES);
    copy_chunk(&to, png->transparency, png->transparency.length);
    uint8_t *data = put_chunk(&to, "IDAT", png->data_bytes + SPARE_DATA_BYTES);
    put_chunk(&to, "IEND", 0);
    tidy->size = (size_t)(to - tidy->data);

    chunk item;
    for (size_t offset = SIGNATURE_BYTES, joined = 0; next_chunk(file, &offset, &item);) {
        if (is_type(&item, "IDAT")) {
            memcpy(data + joined, item.body, item.length);
            joined += item.length;
        }
    }
    return data;
}

static bool check_data(const mote_image_file *file, const layout *png, const uint8_t *data,
                       const mote_allocator *allocator, const mote_image *image) {
    // Four channels a pixel at most; the slack covers interlacing, and encoders that write a little too much.
    size_t most = ((size_t)image->width * (png->header.body[8] > 8 ? 8 : 4) + 16) * (size_t)image->height + 65536;
    uint8_t discarded[16384];
    z_stream stream = mote_zlib_stream(allocator);
    stream.next_in = data;
    stream.avail_in = (uInt)(png->data_bytes + SPARE_DATA_BYTES);
    int status = inflateInit2(&stream, png->xcode.body ? -MAX_WBITS : MAX_WBITS);
    if (status == Z_OK) {
        inflateValidate(&stream, 0); // viewers forgive a wrong checksum
    }
    while (status == Z_OK && stream.total_out <= most) {
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = inflate(&stream, Z_NO_FLUSH);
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
    return status == Z_STREAM_END || mote_image_damaged(file);
}

static void swap_red_and_blue(mote_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + i * 4;
        uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
}

static bool read_pixels(const mote_image_file *file, const layout *png, const mote_allocator *allocator,
                        mote_image *image) {
    size_t most_added = PALETTE_BYTES + 2 * CHUNK_OVERHEAD + SPARE_DATA_BYTES;
    mote_bytes tidy = {mote_allocate_zeroed(allocator, file->size + most_added, 1), 0};
    if (!tidy.data) {
        return mote_fail_memory(file->report);
    }
    const uint8_t *data = write_tidy(file, png, &tidy);
    const mote_image_file copy = {tidy.data, tidy.size, file->name, file->report};
    bool decoded = check_data(file, png, data, allocator, image) && mote_decode_with_stb(&copy, allocator, image);
    mote_free(allocator, tidy.data);
    if (decoded && png->xcode.body) {
        swap_red_and_blue(image);
    }
    return decoded;
}

bool mote_read_png(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    const layout png = survey(file);
    const uint8_t *header = png.header.body;
    if (!header) {
        return mote_image_damaged(file);
    }
    uint32_t width = mote_big_endian(header, 4);
    uint32_t height = mote_big_endian(header + 4, 4);
    if (!mote_check_image_size(file->name, width, height, file->report)) {
        return false;
    }
    image->width = (int)width;
    image->height = (int)height;
    image->premultiplied = png.xcode.body != NULL;
    image->kind = MOTE_IMAGE_OPAQUE;
    if (png.transparency.body || (header[9] & ALPHA_BIT)) {
        image->kind = header[9] & COLOR_BIT ? MOTE_IMAGE_RGBA : MOTE_IMAGE_GREY_ALPHA;
    }
    return !allocator || read_pixels(file, &png, allocator, image);
}
