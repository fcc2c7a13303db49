// Effects and atlases are not in a snapshot. It has fingerprints of their content, which a restore looks up among those
// that the host lists.
#ifndef MOTE_SNAPSHOT_ASSETS_H
#define MOTE_SNAPSHOT_ASSETS_H

#include "snapshot/stream.h"

// The effect as it was when the instance was played or last swapped, without overrides.
void mote_write_effect_reference(mote_writer *writer, const mote_instance *instance);
// Borrowed from the host; NULL on failure. `preferred`, which may be NULL, settles a choice between equal effects.
mote_effect *mote_read_effect_reference(mote_reader *reader, mote_effect *preferred);

// Accepts NULL.
void mote_write_atlas_reference(mote_writer *writer, const mote_atlas *atlas);
// A new reference, or NULL if that was written.
mote_atlas *mote_read_atlas_reference(mote_reader *reader);

#endif
