// Writing and reading a snapshot's bytes. Numbers are in the machine's byte order, with no padding between them.
#ifndef MOTE_SNAPSHOT_STREAM_H
#define MOTE_SNAPSHOT_STREAM_H

#include "base/report.h"
#include "mote/snapshot.h"
#include "sim/world.h"

#include <string.h>

enum {
    MOTE_RECENT_EFFECTS = 64,
    MOTE_MAX_RECORD_BYTES = 512,
};

typedef struct mote_writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;  // goes on counting past the capacity
    bool hashing; // it has no capacity, and mote_put adds to `hash` instead
    uint64_t hash;
    uint64_t recent_effects[MOTE_RECENT_EFFECTS]; // fingerprints
    uint8_t spare_record[MOTE_MAX_RECORD_BYTES];  // stands in near the end of `bytes`
} mote_writer;

typedef struct mote_known_effect {
    uint64_t fingerprint;
    mote_effect *effect;
} mote_known_effect;

// After a failure reads give zeros, so that a run of them needs one check.
typedef struct mote_reader {
    const uint8_t *next, *end;
    bool failed;
    mote_world *world;
    uint32_t quality; // that the world will have
    mote_restore_options options;
    mote_report *report;
    mote_known_effect recent_effects[MOTE_RECENT_EFFECTS];
} mote_reader;

static inline bool mote_has_room(const mote_writer *writer, size_t size) {
    return writer->size <= writer->capacity && size <= writer->capacity - writer->size;
}

void mote_put_hashed(mote_writer *writer, const void *from, size_t size);

static inline void mote_put(mote_writer *writer, const void *from, size_t size) {
    if (size > 0 && mote_has_room(writer, size)) {
        memcpy(writer->bytes + writer->size, from, size);
    } else if (size > 0 && writer->hashing) {
        mote_put_hashed(writer, from, size);
    }
    writer->size += size;
}

void mote_put_count(mote_writer *writer, size_t count);
void mote_put_text(mote_writer *writer, const char *text);

// These mark the reader as failed, keep its first error and return false.
bool mote_reader_refuse(mote_reader *reader, const char *what_is_wrong);
bool mote_reader_fail_memory(mote_reader *reader);

static inline bool mote_require(mote_reader *reader, bool holds, const char *what_is_wrong) {
    return holds ? !reader->failed : mote_reader_refuse(reader, what_is_wrong);
}

// Where the next bytes are, or NULL if there are not so many.
static inline const uint8_t *mote_take(mote_reader *reader, uint64_t size) {
    if (!mote_require(reader, size <= (uint64_t)(reader->end - reader->next), "a size")) {
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

static inline void mote_get(mote_reader *reader, void *to, size_t size) {
    const uint8_t *from = mote_take(reader, size);
    if (from) {
        memcpy(to, from, size);
    } else {
        memset(to, 0, size);
    }
}

bool mote_get_switch(mote_reader *reader);
// Refuses more items than the rest of the bytes could be, so that no count can ask for much memory or time.
uint32_t mote_get_count(mote_reader *reader, size_t least_item_bytes);
// It points into the snapshot.
const char *mote_get_text(mote_reader *reader);

#define MOTE_PUT(writer, value) mote_put(writer, &(value), sizeof(value))
#define MOTE_GET(reader, value) mote_get(reader, &(value), sizeof(value))

// A record is a mask, then the fields that differ from their usual values. A list of SWITCH(field) and
// FIELD(type, field, usual) describes it to both the writer and the reader; each entry has one bit of the mask.
typedef struct mote_record_state {
    uint8_t *start, *next; // of the writer alone
    uint64_t mask;
    int bit;
} mote_record_state;

static inline mote_record_state mote_begin_record(mote_writer *writer) {
    uint8_t *start = mote_has_room(writer, MOTE_MAX_RECORD_BYTES) ? writer->bytes + writer->size : writer->spare_record;
    return (mote_record_state){start, start + sizeof(uint64_t), 0, 0};
}

static inline void mote_put_switch(mote_record_state *record, bool on) {
    record->mask |= (uint64_t)on << record->bit++;
}

static inline void mote_put_field(mote_record_state *record, const void *value, const void *usual, size_t size) {
    if (memcmp(value, usual, size) != 0) {
        memcpy(record->next, value, size);
        record->next += size;
        record->mask |= (uint64_t)1 << record->bit;
    }
    record->bit++;
}

static inline void mote_end_record(mote_writer *writer, mote_record_state record) {
    memcpy(record.start, &record.mask, sizeof record.mask);
    if (record.start == writer->spare_record) {
        mote_put(writer, record.start, (size_t)(record.next - record.start));
    } else {
        writer->size += (size_t)(record.next - record.start);
    }
}

static inline bool mote_next_bit(mote_record_state *record) {
    return record->mask >> record->bit++ & 1;
}

static inline void mote_get_field(mote_reader *reader, mote_record_state *record, void *value, const void *usual,
                                  size_t size) {
    if (mote_next_bit(record)) {
        mote_get(reader, value, size);
    } else {
        memcpy(value, usual, size);
    }
}

// They use the caller's `record` and `reader`.
#define MOTE_PUT_SWITCH(field) mote_put_switch(&record, field);
#define MOTE_PUT_FIELD(type, field, usual)                                                                             \
    mote_put_field(&record, (const type[]){field}, (const type[]){usual}, sizeof(type));
#define MOTE_GET_SWITCH(field) (field) = mote_next_bit(&record);
#define MOTE_GET_FIELD(type, field, usual)                                                                             \
    mote_get_field(reader, &record, &(field), (const type[]){usual}, sizeof(type));

// Later than any clock gets, and early enough that sums and quotients of times cannot overflow.
#define MOTE_LATEST_TIME ((mote_time)1 << 50)

static inline bool mote_is_between(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

#endif
