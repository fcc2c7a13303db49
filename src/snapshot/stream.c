#include "snapshot/stream.h"

#include "snapshot/envelope.h"

void mote_put_hashed(mote_writer *writer, const void *from, size_t size) {
    writer->hash = mote_hash64(writer->hash, mote_checksum(from, size));
}

void mote_put_count(mote_writer *writer, size_t count) {
    uint32_t narrow = (uint32_t)count;
    MOTE_PUT(writer, narrow);
}

void mote_put_text(mote_writer *writer, const char *text) {
    mote_put(writer, text, strlen(text) + 1);
}

bool mote_reader_refuse(mote_reader *reader, const char *what_is_wrong) {
    reader->failed = true;
    return mote_fail(reader->report, MOTE_ERROR_INVALID, "snapshot: mote did not write these bytes: %s is wrong",
                     what_is_wrong);
}

bool mote_reader_fail_memory(mote_reader *reader) {
    reader->failed = true;
    return mote_fail_memory(reader->report);
}

bool mote_get_switch(mote_reader *reader) {
    uint8_t on;
    MOTE_GET(reader, on);
    return mote_require(reader, on <= 1, "a switch") && on;
}

uint32_t mote_get_count(mote_reader *reader, size_t least_item_bytes) {
    uint32_t count;
    MOTE_GET(reader, count);
    bool fits = count <= INT32_MAX && (uint64_t)count * least_item_bytes <= (uint64_t)(reader->end - reader->next);
    return mote_require(reader, fits, "a count") ? count : 0;
}

const char *mote_get_text(mote_reader *reader) {
    const uint8_t *end = reader->failed ? NULL : memchr(reader->next, 0, (size_t)(reader->end - reader->next));
    if (!end) {
        mote_reader_refuse(reader, "a name");
        return "";
    }
    return (const char *)mote_take(reader, (uint64_t)(end + 1 - reader->next));
}
