#include "bundle/reader.h"

bool mote_bundle_spend(mote_bundle_reader *reader, size_t *total, size_t amount, int limit, const char *what) {
    *total += amount;
    return *total <= (size_t)limit ||
           mote_fail(reader->report, MOTE_ERROR_LIMIT, "%s are past a bundle's limit of %d; split it", what, limit);
}

uint32_t mote_next_whole(mote_bundle_reader *reader, uint32_t most, const char *what) {
    uint64_t number = 0;
    for (int shift = 0; shift < 32 && reader->next < reader->end; shift += 7) {
        const uint8_t byte = *reader->next++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80 && number <= most) {
            return (uint32_t)number;
        }
        if (byte < 0x80) {
            break;
        }
    }
    mote_bundle_require(reader, false, what);
    return 0;
}

int32_t mote_next_integer(mote_bundle_reader *reader) {
    const uint32_t zigzag = mote_next_whole(reader, UINT32_MAX, "a number");
    const int32_t half = (int32_t)(zigzag >> 1);
    return zigzag & 1 ? -half - 1 : half;
}

int mote_next_count(mote_bundle_reader *reader, size_t least_item_bytes) {
    return (int)mote_next_whole(reader, (uint32_t)((size_t)(reader->end - reader->next) / least_item_bytes), "a count");
}

const char *mote_next_text(mote_bundle_reader *reader) {
    const uint8_t *text = reader->next, *end = memchr(text, 0, (size_t)(reader->end - text));
    if (!end) {
        mote_bundle_require(reader, false, "a text");
        return "";
    }
    reader->next = end + 1;
    return (const char *)text;
}
