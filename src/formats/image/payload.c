// Files embedded in text: base64, perhaps of gzip or zlib.
#include "base/limits.h"
#include "base/report.h"
#include "formats/document/text.h"
#include "formats/image/image.h"
#include "formats/image/zlib_stream.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *mote_base64_encode(const void *bytes, size_t size, const mote_allocator *allocator) {
    const uint8_t *from = bytes;
    char *text = mote_allocate_zeroed(allocator, size / 3 + 2, 4);
    for (size_t i = 0; text && i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t k = 0; k < 3; k++) {
            bits = bits << 8 | (i + k < size ? from[i + k] : 0);
        }
        for (size_t k = 0; k < 4; k++) {
            text[i / 3 * 4 + k] = i + k <= size ? alphabet[bits >> (18 - 6 * k) & 63] : '=';
        }
    }
    return text;
}

static bool base64_decode(const char *text, mote_bytes *bytes) {
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int8_t i = 0; i < 64; i++) {
        values[(uint8_t)alphabet[i]] = i;
    }
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text && *text != '='; text++) {
        if (mote_is_blank(*text)) {
            continue;
        }
        if (values[(uint8_t)*text] < 0) {
            return false;
        }
        bits = bits << 6 | (uint32_t)values[(uint8_t)*text];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

static bool is_compressed(mote_bytes bytes) {
    if (bytes.size < 2) {
        return false;
    }
    unsigned header = (unsigned)bytes.data[0] << 8 | bytes.data[1];
    return header == 0x1F8B || ((header & 0x8F00) == 0x0800 && header % 31 == 0);
}

// With no room given it only counts, so that nothing is allocated for data past the limit. Returns zlib's status.
static int inflate_into(mote_bytes packed, const mote_allocator *allocator, mote_bytes *plain) {
    uint8_t discarded[16384];
    z_stream stream = mote_zlib_stream(allocator);
    stream.next_in = packed.data;
    stream.avail_in = (uInt)packed.size;
    int status = inflateInit2(&stream, MOTE_GZIP_OR_ZLIB);
    while (status == Z_OK && stream.total_out <= MOTE_MAX_FILE_BYTES) {
        stream.next_out = plain->data ? plain->data + stream.total_out : discarded;
        stream.avail_out = (uInt)(plain->data ? plain->size - stream.total_out : sizeof discarded);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    plain->size = stream.total_out;
    inflateEnd(&stream);
    return status;
}

static bool unpack(mote_bytes packed, const char *name, const mote_allocator *allocator, mote_bytes *plain,
                   mote_report *report) {
    *plain = (mote_bytes){0};
    int status = inflate_into(packed, allocator, plain);
    if (plain->size > MOTE_MAX_FILE_BYTES) {
        return mote_fail(report, MOTE_ERROR_LIMIT,
                         "%s: the data inflates past the limit of 64 MiB; embed a smaller picture", name);
    }
    if (status == Z_STREAM_END) {
        plain->data = mote_allocate(allocator, plain->size, 1);
        status = plain->data ? inflate_into(packed, allocator, plain) : Z_MEM_ERROR;
    }
    if (status == Z_MEM_ERROR) {
        return mote_fail_memory(report);
    }
    return status == Z_STREAM_END ||
           mote_fail(report, MOTE_ERROR_INVALID,
                     "%s: the data is damaged and does not inflate; embed the picture again", name);
}

bool mote_payload_decode(const char *text, const char *name, const mote_allocator *allocator, mote_bytes *bytes,
                         mote_report *report) {
    const char *comma = strncmp(text, "data:", 5) == 0 ? strchr(text, ',') : NULL;
    text = comma ? comma + 1 : text;
    *bytes = (mote_bytes){mote_allocate(allocator, strlen(text) / 4 + 1, 3), 0};
    if (!bytes->data) {
        return mote_fail_memory(report);
    }
    bool decoded = base64_decode(text, bytes) ||
                   mote_fail(report, MOTE_ERROR_INVALID, "%s: the data is not base64; embed the picture again", name);
    if (decoded && is_compressed(*bytes)) {
        mote_bytes packed = *bytes;
        decoded = unpack(packed, name, allocator, bytes, report);
        mote_free(allocator, packed.data);
    }
    if (!decoded) {
        mote_free(allocator, bytes->data);
        *bytes = (mote_bytes){0};
    }
    return decoded;
}
