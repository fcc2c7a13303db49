// Snapshots: the state of a world or an instance as bytes, for rollback, replays and saved games.
//
// After a restore the same calls give the same bits, in any world, process, instruction set or count of threads.
// Snapshots do not outlive a release: only the version of mote that wrote one reads it.
#ifndef MOTE_SNAPSHOT_H
#define MOTE_SNAPSHOT_H

#include "atlas.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_restore_options {
    size_t size;
    // Effects and atlases are not in a snapshot. They are found among these by their content, in any order. Only
    // atlases that no listed effect uses need listing: those of sprites and overrides.
    mote_effect *const *effects;
    size_t effect_count;
    mote_atlas *const *atlases;
    size_t atlas_count;
} mote_restore_options;

// Returns the size of the snapshot, which `bytes` has if that is no more than `capacity`. `bytes` may be NULL, to
// measure. It allocates nothing and wakes nothing.
MOTE_API size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity);
// Replaces all that is in the world, but for its tiles. The world must have the same `y_down`. False, and no change,
// for bytes that are wrong, damaged or of another version, a missing effect or atlas, or no memory. User pointers are
// not saved: ids that are live in the world keep theirs, and the rest have NULL.
MOTE_API bool mote_world_restore(mote_world *world, const void *bytes, size_t size, const mote_restore_options *options,
                                 mote_report *report);

// The same for one instance or sprite, without its children. 0 for a stale id.
MOTE_API size_t mote_snapshot_instance(const mote_world *world, mote_id id, void *bytes, size_t capacity);
// Replaces the instance `id`, which keeps its id, user pointer, parent, children and place in the order of plays. With
// id 0 it makes a new one. Returns its id or, with no change, 0.
MOTE_API mote_id mote_restore_instance(mote_world *world, mote_id id, const void *bytes, size_t size,
                                       const mote_restore_options *options, mote_report *report);

#ifdef __cplusplus
}
#endif

#endif
