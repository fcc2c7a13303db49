// Hashes of content, the same in every process. Each is worked out once and kept in its emitter or atlas.
#ifndef MOTE_SNAPSHOT_FINGERPRINT_H
#define MOTE_SNAPSHOT_FINGERPRINT_H

#include "effect/model.h"

// Never 0. It leaves out where on their pages the frames lie, which in a dynamic atlas depends on what came before.
uint64_t mote_atlas_fingerprint(const mote_atlas *atlas);
uint64_t mote_emitter_fingerprint(const mote_emitter *emitter);

// An effect's is that of its emitters in turn, starting from 0.
static inline uint64_t mote_add_fingerprint(uint64_t so_far, const mote_emitter *emitter) {
    uint64_t cached = mote_cached_hash_get(&emitter->fingerprint);
    so_far = (so_far ^ (cached != 0 ? cached : mote_emitter_fingerprint(emitter))) * 0x9E3779B97F4A7C15u;
    return so_far ^ so_far >> 32;
}

#endif
