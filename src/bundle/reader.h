// Reading a bundle's bytes. After a failure reads give zeros, so that a run of them needs one check.
#ifndef MOTE_BUNDLE_READER_H
#define MOTE_BUNDLE_READER_H

#include "base/report.h"
#include "bundle/bundle.h"
#include "effect/model.h"

#include <string.h>

// What a few bytes can ask much of, so far.
typedef struct mote_bundle_totals {
    size_t pixels, frames, emitters, items;
    size_t pieces, shape_pixels, polygon_points, played_frames, pattern_tests;
} mote_bundle_totals;

typedef struct mote_bundle_reader {
    const uint8_t *next, *end;
    mote_bundle *bundle; // being filled
    mote_report *report; // never NULL
    mote_bundle_totals totals;
    mote_emitter *defaults;
    uint8_t *scratch; // what the latest value points at
    size_t scratch_capacity;
} mote_bundle_reader;

// The file's three parts, in its order.
bool mote_read_pages(mote_bundle_reader *reader);
bool mote_read_atlases(mote_bundle_reader *reader);
bool mote_read_effects(mote_bundle_reader *reader);

// Reads a value of any kind but an effect. It points into the reader's scratch.
bool mote_read_stored_value(mote_bundle_reader *reader, mote_kind kind, mote_value *value);

static inline bool mote_bundle_is_good(const mote_bundle_reader *reader) {
    return reader->report->status == MOTE_OK;
}

// False too after an earlier failure.
static inline bool mote_bundle_require(mote_bundle_reader *reader, bool holds, const char *what) {
    if (!holds) {
        mote_fail(reader->report, MOTE_ERROR_INVALID, "%s is wrong", what);
        reader->next = reader->end;
    }
    return holds && mote_bundle_is_good(reader);
}

// Adds to one of the totals, and refuses one that is past its limit.
bool mote_bundle_spend(mote_bundle_reader *reader, size_t *total, size_t amount, int limit, const char *what);

// Where the next bytes are, or NULL if there are not so many.
static inline const uint8_t *mote_next_bytes(mote_bundle_reader *reader, size_t size) {
    if (size > (size_t)(reader->end - reader->next)) {
        mote_bundle_require(reader, false, "a size");
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

static inline float mote_next_float(mote_bundle_reader *reader) {
    const uint8_t *bytes = mote_next_bytes(reader, 4);
    const uint32_t bits = bytes ? mote_load_u32(bytes) : 0;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// A whole number from 0 to `most`.
uint32_t mote_next_whole(mote_bundle_reader *reader, uint32_t most, const char *what);
// A signed one.
int32_t mote_next_integer(mote_bundle_reader *reader);
// Refuses more items than the rest of the bytes could be, so that no count can ask for much memory or time.
int mote_next_count(mote_bundle_reader *reader, size_t least_item_bytes);
// It points into the bundle.
const char *mote_next_text(mote_bundle_reader *reader);

#endif
