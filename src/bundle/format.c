#include "bundle/format.h"

#include "base/limits.h"
#include "base/report.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = sizeof MOTE_BUNDLE_SIGNATURE - 1,
    SIGNATURE_NAME_BYTES = 5, // before its line endings
    CHECKSUM_BYTES = MOTE_BUNDLE_RELEASE_AT - MOTE_BUNDLE_CHECKSUM_AT,
};

bool mote_is_bundle(const void *bytes, size_t size) {
    return bytes && size >= SIGNATURE_NAME_BYTES && memcmp(bytes, MOTE_BUNDLE_SIGNATURE, SIGNATURE_NAME_BYTES) == 0;
}

// Fletcher's two sums, over 32-bit words.
static void compute_checksum(const uint8_t *bytes, size_t size, uint8_t checksum[CHECKSUM_BYTES]) {
    uint64_t sum = 0, sum_of_sums = 0;
    size_t at = MOTE_BUNDLE_RELEASE_AT;
    for (; at + 4 <= size; at += 4) {
        sum += mote_load_u32(bytes + at);
        sum_of_sums += sum;
    }
    uint8_t last[4] = {0};
    memcpy(last, bytes + at, size - at);
    sum += mote_load_u32(last);
    sum_of_sums += sum;
    for (int n = 0; n < 8; n++) {
        checksum[n] = (uint8_t)(sum >> 8 * n);
        checksum[8 + n] = (uint8_t)(sum_of_sums >> 8 * n);
    }
}

void mote_bundle_seal(uint8_t *bytes, size_t size) {
    mote_store_u32(bytes + MOTE_BUNDLE_SIZE_AT, (uint32_t)size);
    compute_checksum(bytes, size, bytes + MOTE_BUNDLE_CHECKSUM_AT);
}

static bool check_signature(const uint8_t *bytes, size_t size, const char *name, mote_report *report) {
    if (!mote_is_bundle(bytes, size)) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "%s: this is not a bundle; make one with `mote convert FILE... -o NAME.mote`", name);
    }
    if (size < MOTE_BUNDLE_HEADER_BYTES) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: it is cut short, at %zu bytes; read or copy it as binary",
                         name, size);
    }
    return memcmp(bytes, MOTE_BUNDLE_SIGNATURE, SIGNATURE_BYTES) == 0 ||
           mote_fail(report, MOTE_ERROR_INVALID,
                     "%s: its line endings were converted, as if it were text; read or copy it as binary", name);
}

bool mote_bundle_check_header(const uint8_t *bytes, size_t size, const char *name, mote_report *report) {
    if (!check_signature(bytes, size, name, report)) {
        return false;
    }
    const unsigned long version = mote_load_u32(bytes + MOTE_BUNDLE_VERSION_AT);
    if (version > MOTE_BUNDLE_VERSION) {
        return mote_fail(report, MOTE_ERROR_UNSUPPORTED,
                         "%s: it is of bundle format %lu, and this release reads up to %d; update mote", name, version,
                         MOTE_BUNDLE_VERSION);
    }
    if (size > MOTE_MAX_FILE_BYTES) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "%s: it is past the limit of %d MiB; split it", name,
                         MOTE_MAX_FILE_BYTES >> 20);
    }
    const size_t stated = mote_load_u32(bytes + MOTE_BUNDLE_SIZE_AT);
    if (stated != size) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: it is %s, at %zu bytes of %zu; copy it again", name,
                         size < stated ? "cut short" : "too long", size, stated);
    }
    uint8_t checksum[CHECKSUM_BYTES];
    compute_checksum(bytes, size, checksum);
    return (version > 0 && memcmp(checksum, bytes + MOTE_BUNDLE_CHECKSUM_AT, sizeof checksum) == 0) ||
           mote_fail(report, MOTE_ERROR_INVALID, "%s: it is damaged: its checksum does not match; copy it again", name);
}
