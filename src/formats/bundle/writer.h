// Writing a bundle's bytes. After a failure writes do nothing, so that a run of them needs one check.
#ifndef MOTE_FORMATS_BUNDLE_WRITER_H
#define MOTE_FORMATS_BUNDLE_WRITER_H

#include "bundle/format.h"
#include "formats/bundle/art.h"

// Starts zeroed but for its allocator and report.
typedef struct mote_bundle_writer {
    mote_allocator allocator;
    mote_report *report; // never NULL
    uint8_t *bytes;
    size_t size, capacity;
} mote_bundle_writer;

void mote_append_bytes(mote_bundle_writer *writer, const void *bytes, size_t size);
void mote_append_whole(mote_bundle_writer *writer, size_t number);
void mote_append_integer(mote_bundle_writer *writer, int32_t number);
void mote_append_floats(mote_bundle_writer *writer, const float *numbers, size_t count);
void mote_append_text(mote_bundle_writer *writer, const char *text);

// The pages, then the atlases. The art must have been packed.
void mote_append_art(mote_bundle_writer *writer, const mote_bundle_art *art);
// Its frames must have been gathered.
void mote_append_effect(mote_bundle_writer *writer, const mote_bundle_art *art, const mote_effect *effect);

#endif
