#include "formats/bundle/writer.h"

#include "base/memory.h"
#include "base/report.h"

#include <string.h>

void mote_append_bytes(mote_bundle_writer *writer, const void *bytes, size_t size) {
    if (writer->report->status != MOTE_OK) {
        return;
    }
    if (size > MOTE_MAX_FILE_BYTES - writer->size) {
        mote_fail(writer->report, MOTE_ERROR_LIMIT, "the bundle would be past the limit of %d MiB; split it",
                  MOTE_MAX_FILE_BYTES >> 20);
    } else if (mote_reserve(&writer->allocator, (void *)&writer->bytes, &writer->capacity, writer->size + size, 1)) {
        memcpy(writer->bytes + writer->size, bytes, size);
        writer->size += size;
    } else {
        mote_fail_memory(writer->report);
    }
}

void mote_append_whole(mote_bundle_writer *writer, size_t number) {
    do {
        const uint8_t byte = (uint8_t)((number & 0x7F) | (number > 0x7F ? 0x80 : 0));
        mote_append_bytes(writer, &byte, 1);
        number >>= 7;
    } while (number > 0);
}

void mote_append_integer(mote_bundle_writer *writer, int32_t number) {
    mote_append_whole(writer, number < 0 ? ~(uint32_t)number * 2 + 1 : (uint32_t)number * 2);
}

void mote_append_floats(mote_bundle_writer *writer, const float *numbers, size_t count) {
    for (size_t n = 0; n < count; n++) {
        uint32_t bits;
        uint8_t bytes[4];
        memcpy(&bits, &numbers[n], sizeof bits);
        mote_store_u32(bytes, bits);
        mote_append_bytes(writer, bytes, sizeof bytes);
    }
}

void mote_append_text(mote_bundle_writer *writer, const char *text) {
    mote_append_bytes(writer, text, strlen(text) + 1);
}
