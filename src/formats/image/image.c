#include "base/memory.h"
#include "base/report.h"
#include "formats/image/codecs.h"

#include <string.h>

typedef enum codec {
    CODEC_NONE,
    CODEC_PNG,
    CODEC_JPEG,
    CODEC_TIFF,
    CODEC_PVR,
    CODEC_WEBP,
} codec;

typedef struct signature {
    char name[8];
    codec codec;
    uint8_t offset, length;
    char bytes[9];
} signature;

static const signature *signature_of(const uint8_t *bytes, size_t size) {
    static const signature signatures[] = {
        {"PNG", CODEC_PNG, 0, 4, "\x89PNG"},
        {"JPEG", CODEC_JPEG, 0, 3, "\xFF\xD8\xFF"},
        {"TIFF", CODEC_TIFF, 0, 4, "MM\0*"},
        {"TIFF", CODEC_TIFF, 0, 4, "II*\0"},
        {"PVR", CODEC_PVR, 0, 4, "PVR\3"},
        {"PVR", CODEC_PVR, 44, 4, "PVR!"},
        {"PVR", CODEC_PVR, 0, 4, "CCZ!"},
        {"PVR", CODEC_PVR, 0, 4, "CCZp"},
        {"WebP", CODEC_WEBP, 8, 7, "WEBPVP8"},
        {"GIF", CODEC_NONE, 0, 4, "GIF8"},
        {"KTX", CODEC_NONE, 0, 4, "\xABKTX"},
        {"ETC1", CODEC_NONE, 0, 5, "PKM 1"},
        {"ETC2", CODEC_NONE, 0, 5, "PKM 2"},
        {"DDS", CODEC_NONE, 0, 6, "DDS |\0"},
        {"ASTC", CODEC_NONE, 0, 4, "\x13\xAB\xA1\x5C"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(signatures); i++) {
        const signature *known = &signatures[i];
        if (size >= (size_t)known->offset + known->length &&
            memcmp(bytes + known->offset, known->bytes, known->length) == 0) {
            return known;
        }
    }
    static const signature gzip = {"PVR", CODEC_PVR, 0, 2, "\x1F\x8B"};
    return size >= gzip.length && memcmp(bytes, gzip.bytes, gzip.length) == 0 && mote_packs_pvr(bytes, size) ? &gzip
                                                                                                             : NULL;
}

bool mote_is_image(const void *bytes, size_t size) {
    return signature_of(bytes, size) != NULL;
}

bool mote_image_damaged(const mote_image_file *file) {
    return mote_fail(file->report, MOTE_ERROR_INVALID, "%s: the picture is damaged or cut short; export it again",
                     file->name);
}

bool mote_image_decode(const void *bytes, size_t size, const char *name, const mote_allocator *allocator,
                       mote_image *image, mote_report *report) {
    const mote_image_file file = {bytes, size, name, report};
    const signature *known = signature_of(bytes, size);
    *image = (mote_image){0};
    if (!known) {
        return mote_fail(report, MOTE_ERROR_UNSUPPORTED,
                         "%s: this is not a PNG, JPEG, WebP, PVR or TIFF picture; export it as PNG", name);
    }
    switch (known->codec) {
    case CODEC_PNG:
        return mote_read_png(&file, allocator, image);
    case CODEC_JPEG:
        return mote_read_jpeg(&file, allocator, image);
    case CODEC_TIFF:
        return mote_read_tiff(&file, allocator, image);
    case CODEC_PVR:
        return mote_read_pvr(&file, allocator, image);
    case CODEC_WEBP:
        return mote_read_webp(&file, allocator, image);
    default:
        return mote_fail(
            report, MOTE_ERROR_UNSUPPORTED,
            "%s: the picture is %s, which mote does not read; export it as PNG, or supply it through find_texture",
            name, known->name);
    }
}

bool mote_image_measure(const void *bytes, size_t size, const char *name, mote_image *image, mote_report *report) {
    return mote_image_decode(bytes, size, name, NULL, image, report);
}
