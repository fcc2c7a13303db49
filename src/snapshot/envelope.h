// What surrounds a snapshot's content: a header that says what it is, and a checksum.
#ifndef MOTE_SNAPSHOT_ENVELOPE_H
#define MOTE_SNAPSHOT_ENVELOPE_H

#include "snapshot/stream.h"

typedef enum mote_snapshot_kind {
    MOTE_SNAPSHOT_WORLD = 1,
    MOTE_SNAPSHOT_INSTANCE,
} mote_snapshot_kind;

// The first three fields stay where they are in every release.
typedef struct mote_snapshot_header {
    char magic[8];
    uint32_t release; // mote_version
    uint32_t format;
    uint64_t size;
    uint64_t checksum; // of all that follows
    uint32_t kind;
    uint32_t y_down;
} mote_snapshot_header;

uint64_t mote_checksum(const void *bytes, size_t size);

void mote_writer_open(mote_writer *writer, const mote_world *world, mote_snapshot_kind kind, void *bytes,
                      size_t capacity);
// Returns the size needed.
size_t mote_writer_close(mote_writer *writer);
// Fills in the size and the checksum of a snapshot that has a whole header.
void mote_snapshot_seal(uint8_t *bytes, size_t size);

// Resets the report, and checks the arguments, the header and the checksum.
bool mote_reader_open(mote_reader *reader, mote_world *world, mote_snapshot_kind kind, const void *bytes, size_t size,
                      const mote_restore_options *options, mote_report *report);
// Whether all was read, and nothing refused.
bool mote_reader_close(mote_reader *reader);

#endif
