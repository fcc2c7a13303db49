// What the reader and the writer of bundles agree on. docs/bundles.md describes the format, which may never change:
// properties, forms, eases and choices are stored as the numbers of the public enums, which only grow.
#ifndef MOTE_BUNDLE_FORMAT_H
#define MOTE_BUNDLE_FORMAT_H

#include "mote/property.h"

// The line endings show a file that was converted as text.
#define MOTE_BUNDLE_SIGNATURE "\x89mote\r\n\n"

enum {
    MOTE_BUNDLE_VERSION = 1,

    // Offsets in the header.
    MOTE_BUNDLE_VERSION_AT = 8,
    MOTE_BUNDLE_SIZE_AT = 12,
    MOTE_BUNDLE_CHECKSUM_AT = 16,
    MOTE_BUNDLE_RELEASE_AT = 32, // the checksum covers all from here on
    MOTE_BUNDLE_HEADER_BYTES = 36,

    // A run of pixels starts with a byte. Below this it is followed by that many pixels plus one; else by one pixel,
    // which is repeated as often as the byte is past this, plus one.
    MOTE_BUNDLE_LONGEST_RUN = 128,
};

// How a page's pixels are stored.
typedef enum mote_page_storage {
    MOTE_STORED_AS_PNG,
    MOTE_STORED_AS_RUNS, // the frame of a `pixels` shape, which is read at load, when there may be no decoder
} mote_page_storage;

static inline int mote_channels_of(mote_kind kind) {
    return kind == MOTE_KIND_COLOR ? 4 : 1;
}

static inline uint32_t mote_load_u32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void mote_store_u32(uint8_t *bytes, uint32_t number) {
    for (int n = 0; n < 4; n++) {
        bytes[n] = (uint8_t)(number >> 8 * n);
    }
}

bool mote_is_bundle(const void *bytes, size_t size);
// Fills in the size and the checksum of a file that has at least a header.
void mote_bundle_seal(uint8_t *bytes, size_t size);
// Refuses bytes that are no bundle, or one of a newer format, cut short or damaged. Messages start with `name`.
bool mote_bundle_check_header(const uint8_t *bytes, size_t size, const char *name, mote_report *report);

#endif
