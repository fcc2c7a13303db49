// The parts of a snapshot. Each file writes and reads one of them.
//
// Only what cannot be worked out again is saved, and a reader checks all that the simulator relies on. It builds beside
// what the world has, and on failure leaves what it has built fit to destroy.
#ifndef MOTE_SNAPSHOT_PARTS_H
#define MOTE_SNAPSHOT_PARTS_H

#include "snapshot/stream.h"

// Without its id and its links to others.
void mote_write_instance(mote_writer *writer, const mote_world *world, const mote_instance *instance);
// One that is in no list of the world's, or NULL. `replaced` is the one that it will stand in for, or NULL.
mote_instance *mote_read_instance(mote_reader *reader, const mote_instance *replaced);
// For one that nothing links to.
void mote_discard_instance(mote_world *world, mote_instance *instance);

void mote_write_track(mote_writer *writer, const mote_instance *instance, const mote_track *track);
// Into a new track that has its emitter, of an instance that has its clock.
bool mote_read_track(mote_reader *reader, mote_instance *instance, mote_track *track);

// The track's `occupied` particles, of which there are some.
void mote_write_particles(mote_writer *writer, const mote_instance *instance, const mote_track *track);
bool mote_read_particles(mote_reader *reader, mote_instance *instance, mote_track *track, int count);

void mote_write_overrides(mote_writer *writer, const mote_track *track);
// Into a track that still has its effect's emitter.
bool mote_read_overrides(mote_reader *reader, mote_track *track);

void mote_write_old_frames(mote_writer *writer, const mote_track *track);
bool mote_read_old_frames(mote_reader *reader, mote_track *track);
// Whether they end in order, and no later than the last birth.
bool mote_old_frames_ascend(const mote_track *track);

// Those that mote_emit has raised, and the next update will report.
void mote_write_waiting_events(mote_writer *writer, const mote_instance *instance);
bool mote_read_waiting_events(mote_reader *reader, mote_instance *instance);
// Once the instance has its id and user pointer.
void mote_address_waiting_events(const mote_instance *instance);

// The last update's. They are read twice: to check them and make room, which must be the last step that can fail, since
// it moves the names of the world's present cues; and then to replace the world's.
void mote_write_events(mote_writer *writer, const mote_world *world);
bool mote_prepare_events(mote_reader *reader);
void mote_read_events(mote_reader *reader);

#endif
