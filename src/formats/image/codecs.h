// The picture formats that mote decodes.
#ifndef MOTE_FORMATS_IMAGE_CODECS_H
#define MOTE_FORMATS_IMAGE_CODECS_H

#include "formats/image/image.h"

// A picture file being read.
typedef struct mote_image_file {
    const uint8_t *bytes;
    size_t size;
    const char *name;
    mote_report *report;
} mote_image_file;

// Each fills in `image` and checks its size. Given no allocator, it leaves out the pixels.
bool mote_read_png(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);
bool mote_read_jpeg(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);
bool mote_read_tiff(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);
bool mote_read_pvr(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);
bool mote_read_webp(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);

// Whether this gzip file holds a PVR.
bool mote_packs_pvr(const uint8_t *bytes, size_t size);

// Decodes a PNG or JPEG whose size is already in `image`.
bool mote_decode_with_stb(const mote_image_file *file, const mote_allocator *allocator, mote_image *image);

// Fails with a message.
bool mote_image_damaged(const mote_image_file *file);

static inline uint32_t mote_big_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline void mote_put_big_endian(uint8_t *to, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

#endif
