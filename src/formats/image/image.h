// Decoding and encoding pictures.
#ifndef MOTE_FORMATS_IMAGE_IMAGE_H
#define MOTE_FORMATS_IMAGE_IMAGE_H

#include "atlas/atlas.h"

typedef struct mote_image {
    uint8_t *pixels; // RGBA8, top row first; for mote_free
    int width, height;
    mote_image_kind kind;
    bool premultiplied;
} mote_image;

// Bytes that the owner frees with mote_free.
typedef struct mote_bytes {
    uint8_t *data;
    size_t size;
} mote_bytes;

// Whether the bytes begin like a picture, of a format that mote reads or one that it can only name.
bool mote_is_image(const void *bytes, size_t size);
// Fills in all but the pixels, from the header. `name` is for messages.
bool mote_image_measure(const void *bytes, size_t size, const char *name, mote_image *image, mote_report *report);
bool mote_image_decode(const void *bytes, size_t size, const char *name, const mote_allocator *allocator,
                       mote_image *image, mote_report *report);
// RGBA8 as a PNG file. False if memory ran out.
bool mote_png_encode(const uint8_t *pixels, int width, int height, const mote_allocator *allocator, mote_bytes *png);
// A copy of such a file, with a chunk of text as the last before its end. False if memory ran out.
bool mote_png_append_chunk(mote_bytes png, const char type[4], const char *text, const mote_allocator *allocator,
                           mote_bytes *copy);
bool mote_png_ends_in_chunk(const uint8_t *bytes, size_t size, const char type[4], const char *text);

// An embedded file: base64, perhaps as a data: URI, of bytes that may be gzip or zlib.
bool mote_payload_decode(const char *text, const char *name, const mote_allocator *allocator, mote_bytes *bytes,
                         mote_report *report);
// Text for mote_free, or NULL if memory ran out.
char *mote_base64_encode(const void *bytes, size_t size, const mote_allocator *allocator);

#endif
