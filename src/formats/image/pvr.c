// PowerVR's container, versions 2 and 3, with uncompressed pixels. Rows stay in the order stored, as in Cocos, since
// that is what an atlas's rectangles count from.
#include "atlas/builder.h"
#include "base/report.h"
#include "formats/image/codecs.h"
#include "formats/image/pvr_stream.h"

#include <string.h>

#define WAY_OUT "export it as RGBA8888 or PNG, or supply it through find_texture"

enum {
    HEADER_BYTES = 52, // in both versions
    MOST_METADATA_BYTES = 1 << 16,
    V2_TWIDDLED = 1 << 9,
    V3_PREMULTIPLIED = 1 << 1,
};

// As version 3 states it. Channels of 8 bits are bytes in this order; others fill a 16-bit word from its top.
typedef struct pixel_format {
    char channels[4];
    uint8_t bits[4];
} pixel_format;

typedef struct header {
    uint32_t width, height, metadata_bytes;
    pixel_format format;
    const char *compression; // its name, or NULL
    bool premultiplied;
} header;

// Codes up to `last` that no earlier row has.
typedef struct code_range {
    uint32_t last;
    char name[16];
} code_range;

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static int version_of(const uint8_t *head) {
    return memcmp(head, "PVR\3", 4) == 0 ? 3 : memcmp(head + 44, "PVR!", 4) == 0 ? 2 : 0;
}

static const char *name_in(const code_range *ranges, uint32_t code) {
    while (code > ranges->last) {
        ranges++;
    }
    return ranges->name[0] ? ranges->name : NULL;
}

static header parse_version_2(const uint8_t *head) {
    static const pixel_format formats[] = {
        [0x10] = {{'r', 'g', 'b', 'a'}, {4, 4, 4, 4}},
        [0x11] = {{'r', 'g', 'b', 'a'}, {5, 5, 5, 1}},
        [0x12] = {{'r', 'g', 'b', 'a'}, {8, 8, 8, 8}},
        [0x13] = {{'r', 'g', 'b'}, {5, 6, 5}},
        [0x15] = {{'r', 'g', 'b'}, {8, 8, 8}},
        [0x16] = {{'l'}, {8}},
        [0x17] = {{'l', 'a'}, {8, 8}},
        [0x1A] = {{'b', 'g', 'r', 'a'}, {8, 8, 8, 8}},
        [0x1B] = {{'a'}, {8}},
    };
    static const code_range compressions[] = {{0x0B, ""},      {0x0D, "PVRTC"}, {0x17, ""},
                                              {0x19, "PVRTC"}, {0x1F, ""},      {0x24, "DXT"},
                                              {0x35, ""},      {0x36, "ETC1"},  {UINT32_MAX, ""}};
    uint32_t flags = word_at(head + 16);
    uint32_t code = flags & 0xFF;
    header parsed = {
        .height = word_at(head + 4), .width = word_at(head + 8), .compression = name_in(compressions, code)};
    if (code < MOTE_COUNT_OF(formats) && !(flags & V2_TWIDDLED)) {
        parsed.format = formats[code];
    }
    return parsed;
}

static header parse_version_3(const uint8_t *head) {
    static const code_range compressions[] = {{5, "PVRTC"}, {6, "ETC1"}, {11, "DXT"},  {15, "BCn"},     {21, ""},
                                              {24, "ETC2"}, {26, "EAC"}, {50, "ASTC"}, {UINT32_MAX, ""}};
    header parsed = {.height = word_at(head + 24),
                     .width = word_at(head + 28),
                     .metadata_bytes = word_at(head + 48),
                     .premultiplied = word_at(head + 4) & V3_PREMULTIPLIED};
    if (word_at(head + 12) == 0) {
        parsed.compression = name_in(compressions, word_at(head + 8));
    } else {
        memcpy(parsed.format.channels, head + 8, 4);
        memcpy(parsed.format.bits, head + 12, 4);
    }
    return parsed;
}

static bool is_bytes(pixel_format format) {
    return (format.bits[0] | format.bits[1] | format.bits[2] | format.bits[3]) == 8;
}

// 0 if the format is not one that is read.
static size_t pixel_bytes(pixel_format format) {
    static const char known[] = {'r', 'g', 'b', 'a', 'l', 'i', 'x'}; // l and i are grey, and x is padding
    size_t bits = 0;
    for (int i = 0; i < 4; i++) {
        if (format.bits[i] > 8 || (format.bits[i] > 0 && !memchr(known, format.channels[i], sizeof known))) {
            return 0;
        }
        bits += format.bits[i];
    }
    return is_bytes(format) || bits == 16 ? bits / 8 : 0;
}

// Writes every fourth byte of `to`. `shift` is the number of bits in the channels before this one.
static void expand_channel(const uint8_t *from, size_t step, bool is_byte, int shift, int bits, size_t width,
                           uint8_t *to) {
    unsigned most = (1U << bits) - 1;
    uint8_t widened[256];
    for (unsigned value = 0; value <= most; value++) {
        widened[value] = (uint8_t)((value * 255 + most / 2) / most);
    }
    for (size_t x = 0; x < width; x++, from += step) {
        to[4 * x] =
            is_byte ? from[shift / 8] : widened[(from[0] | (unsigned)from[1] << 8) >> (16 - shift - bits) & most];
    }
}

// What the format lacks is full, so alpha alone is a white picture.
static void expand_row(const uint8_t *from, pixel_format format, size_t width, uint8_t *to) {
    memset(to, 255, 4 * width);
    for (int i = 0, shift = 0; i < 4; shift += format.bits[i++]) {
        bool is_grey = format.channels[i] == 'l' || format.channels[i] == 'i';
        for (int channel = 0; channel < 4 && format.bits[i] > 0; channel++) {
            if (format.channels[i] == "rgba"[channel] || (is_grey && channel < 3)) {
                expand_channel(from, pixel_bytes(format), is_bytes(format), shift, format.bits[i], width, to + channel);
            }
        }
    }
}

static bool fail_reading(const mote_image_file *file, const mote_pvr_stream *stream) {
    return stream->status == Z_MEM_ERROR ? mote_fail_memory(file->report) : mote_image_damaged(file);
}

// The first mip level of the first surface.
static bool read_pixels(const mote_image_file *file, mote_pvr_stream *stream, const header *head, mote_image *image) {
    size_t width = head->width;
    size_t row_bytes = width * pixel_bytes(head->format);
    size_t level_bytes = row_bytes * head->height;
    if (!mote_pvr_stream_skip(stream, head->metadata_bytes) || !mote_pvr_stream_may_hold(stream, level_bytes)) {
        return fail_reading(file, stream);
    }
    uint8_t *row = mote_allocate(&stream->allocator, row_bytes, 1);
    uint8_t *pixels = row ? mote_allocate(&stream->allocator, 4 * width, head->height) : NULL;
    bool read = pixels || mote_fail_memory(file->report);
    for (size_t y = 0; pixels && read && y < head->height; y++) {
        read = mote_pvr_stream_read(stream, row, row_bytes);
        if (read) {
            expand_row(row, head->format, width, pixels + 4 * width * y);
        }
    }
    mote_free(&stream->allocator, row);
    // The other mip levels are together smaller than the first.
    if (!read || !mote_pvr_stream_verify(stream, level_bytes + 1)) {
        mote_free(&stream->allocator, pixels);
        return fail_reading(file, stream);
    }
    image->pixels = pixels;
    return true;
}

static bool check_header(const mote_image_file *file, const header *head) {
    if (head->compression) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: the picture is %s, a GPU-compressed format that mote does not decode; " WAY_OUT,
                         file->name, head->compression);
    }
    if (pixel_bytes(head->format) == 0) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: mote does not read this PVR's pixel format; " WAY_OUT, file->name);
    }
    if (head->metadata_bytes > MOST_METADATA_BYTES) {
        return mote_fail(file->report, MOTE_ERROR_LIMIT,
                         "%s: the PVR's metadata is past the limit of 64 KiB; export it without", file->name);
    }
    return mote_check_image_size(file->name, head->width, head->height, file->report);
}

static bool read_stream(const mote_image_file *file, mote_pvr_stream *stream, bool wants_pixels, mote_image *image) {
    uint8_t bytes[HEADER_BYTES];
    if (!mote_pvr_stream_read(stream, bytes, sizeof bytes)) {
        return fail_reading(file, stream);
    }
    int version = version_of(bytes);
    if (version == 0) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: what this file packs is no PVR picture; unpack it, or export it as PNG", file->name);
    }
    header head = version == 3 ? parse_version_3(bytes) : parse_version_2(bytes);
    if (!check_header(file, &head)) {
        return false;
    }
    bool has_alpha = memchr(head.format.channels, 'a', 4) != NULL;
    image->width = (int)head.width;
    image->height = (int)head.height;
    image->premultiplied = head.premultiplied && has_alpha;
    image->kind = !has_alpha ? MOTE_IMAGE_OPAQUE : head.premultiplied ? MOTE_IMAGE_RGBA : MOTE_IMAGE_STRAIGHT_PVR;
    return !wants_pixels || read_pixels(file, stream, &head, image);
}

bool mote_read_pvr(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    if (memcmp(file->bytes, "CCZp", 4) == 0) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: the picture is an encrypted PVR; export it without content protection, or supply it "
                         "through find_texture",
                         file->name);
    }
    mote_pvr_stream stream;
    mote_pvr_stream_open(&stream, file->bytes, file->size, allocator);
    bool read = read_stream(file, &stream, allocator != NULL, image);
    mote_pvr_stream_close(&stream);
    return read;
}

bool mote_packs_pvr(const uint8_t *bytes, size_t size) {
    uint8_t head[HEADER_BYTES];
    mote_pvr_stream stream;
    mote_pvr_stream_open(&stream, bytes, size, NULL);
    bool is_pvr = mote_pvr_stream_read(&stream, head, sizeof head) && version_of(head) != 0;
    mote_pvr_stream_close(&stream);
    return is_pvr;
}
