// PNG, JPEG and WebP are decoded by the browser, in src/codecs/pictures.ts. Their headers are still read here.
#include "atlas/builder.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/image/codecs.h"

#include <string.h>

// False if the file is damaged, or its picture is of another size.
bool js_decode_picture(const uint8_t *bytes, size_t size, uint8_t *pixels, int width, int height);

enum {
    WEBP_HEADER_BYTES = 30,
    WEBP_SIDE_MASK = 0x3FFF,
    WEBP_ANIMATION_FLAG = 0x02,
    WEBP_ALPHA_FLAG = 0x10,
};

bool mote_decode_with_stb(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    uint8_t *pixels = mote_allocate_zeroed(allocator, (size_t)image->width * (size_t)image->height, 4);
    if (!pixels) {
        return mote_fail_memory(file->report);
    }
    if (!js_decode_picture(file->bytes, file->size, pixels, image->width, image->height)) {
        mote_free(allocator, pixels);
        return mote_image_damaged(file);
    }
    image->pixels = pixels;
    return true;
}

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    memcpy(&value, bytes, count);
    return value;
}

bool mote_read_webp(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    if (file->size < WEBP_HEADER_BYTES) {
        return mote_image_damaged(file);
    }
    const uint8_t *chunk = file->bytes + 20;
    bool has_alpha = false;
    switch (file->bytes[15]) {
    case 'X':
        if (chunk[0] & WEBP_ANIMATION_FLAG) {
            return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                             "%s: the picture is an animated WebP; export its frames as a sprite sheet", file->name);
        }
        has_alpha = chunk[0] & WEBP_ALPHA_FLAG;
        image->width = (int)little_endian(chunk + 4, 3) + 1;
        image->height = (int)little_endian(chunk + 7, 3) + 1;
        break;
    case 'L':
        has_alpha = chunk[4] & WEBP_ALPHA_FLAG;
        image->width = (int)(little_endian(chunk + 1, 4) & WEBP_SIDE_MASK) + 1;
        image->height = (int)(little_endian(chunk + 1, 4) >> 14 & WEBP_SIDE_MASK) + 1;
        break;
    default:
        image->width = (int)(little_endian(chunk + 6, 2) & WEBP_SIDE_MASK);
        image->height = (int)(little_endian(chunk + 8, 2) & WEBP_SIDE_MASK);
    }
    image->kind = has_alpha ? MOTE_IMAGE_RGBA : MOTE_IMAGE_OPAQUE;
    return mote_check_image_size(file->name, image->width, image->height, file->report) &&
           (!allocator || mote_decode_with_stb(file, allocator, image));
}
