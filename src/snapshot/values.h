// The value of one property.
#ifndef MOTE_SNAPSHOT_VALUES_H
#define MOTE_SNAPSHOT_VALUES_H

#include "effect/table.h"
#include "snapshot/stream.h"

// For a value that an emitter gave.
void mote_write_property(mote_writer *writer, const mote_row *row, const mote_value *value);
// Unchecked. It points into the snapshot and into `storage`, and the caller releases its atlas.
mote_value mote_read_property(mote_reader *reader, const mote_row *row, mote_buffer *storage);

#endif
