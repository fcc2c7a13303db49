// What the snapshot fuzzer runs on each input. It aborts if an invariant breaks.
#ifndef MOTE_TESTS_FUZZ_SNAPSHOT_H
#define MOTE_TESTS_FUZZ_SNAPSHOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Snapshots do not outlive a release, so an input is a recipe for one. Its first two bytes pick a game and a frame of
// it, and the third its world or an instance. Each further four bytes make an edit: a place, a kind and an operand. The
// checksum is then repaired. Returns whether the result was restored, in which case it is also played and drawn.
bool fuzz_snapshot(const uint8_t *recipe, size_t size);

#endif
