// JPEG. The segments are walked first, to learn the size and to keep from the decoder what would harm it.
#include "atlas/builder.h"
#include "base/report.h"
#include "formats/image/codecs.h"

#include <string.h>

enum {
    MARKER_BASELINE = 0xC0,
    MARKER_PROGRESSIVE = 0xC2,
    MARKER_HUFFMAN = 0xC4,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    MOST_SCANS = 64, // each is a pass over the whole picture; encoders write about ten
};

// stb_image 2.27 overruns its arrays on a table of more than 256 codes.
static bool huffman_tables_fit(const uint8_t *at, const uint8_t *end) {
    while (end - at >= 17) {
        int codes = 0;
        for (int bits = 1; bits <= 16; bits++) {
            codes += at[bits];
        }
        if (codes > 256 || codes > end - at - 17) {
            return false;
        }
        at += 17 + codes;
    }
    return at == end;
}

// It also reads past a component whose sampling does not divide the largest.
static bool sampling_divides(const uint8_t *components, size_t count) {
    for (size_t i = 0; i < count * count; i++) {
        unsigned a = components[i / count * 3 + 1];
        unsigned b = components[i % count * 3 + 1];
        for (int shift = 0; shift <= 4; shift += 4) {
            unsigned smaller = a >> shift & 15;
            unsigned larger = b >> shift & 15;
            if (smaller == 0 || (larger > smaller && larger % smaller != 0)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_frame_header(const uint8_t *body, size_t length, mote_image *image) {
    if (length < 6 || body[5] > 4 || length < 6 + 3 * (size_t)body[5] || image->width != 0) {
        return false;
    }
    image->height = (int)mote_big_endian(body + 1, 2);
    image->width = (int)mote_big_endian(body + 3, 2);
    return sampling_divides(body + 6, body[5]);
}

static bool walk_segments(const mote_image_file *file, mote_image *image) {
    const uint8_t *end = file->bytes + file->size;
    int scans = 0;
    for (const uint8_t *at = file->bytes + 2; end - at >= 2;) {
        int marker = at[1];
        if (at[0] != 0xFF || marker == 0 || marker == 0xFF || (marker >= MARKER_FIRST_RESTART && marker < MARKER_END)) {
            at++;
            continue;
        }
        if (marker == MARKER_END) {
            return scans > 0 && scans <= MOST_SCANS && image->width != 0;
        }
        size_t length = end - at >= 4 ? mote_big_endian(at + 2, 2) : 0;
        if (length < 2 || length > (size_t)(end - at) - 2) {
            return false;
        }
        const uint8_t *body = at + 4;
        at += 2 + length;
        scans += marker == MARKER_SCAN;
        if ((marker == MARKER_HUFFMAN && !huffman_tables_fit(body, at)) ||
            (marker >= MARKER_BASELINE && marker <= MARKER_PROGRESSIVE &&
             !read_frame_header(body, length - 2, image))) {
            return false;
        }
    }
    return false;
}

bool mote_read_jpeg(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    image->kind = MOTE_IMAGE_OPAQUE;
    bool whole = walk_segments(file, image);
    if (image->width != 0 && !mote_check_image_size(file->name, image->width, image->height, file->report)) {
        return false;
    }
    if (!whole) {
        return mote_image_damaged(file);
    }
    return !allocator || mote_decode_with_stb(file, allocator, image);
}
