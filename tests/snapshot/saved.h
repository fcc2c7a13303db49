// Snapshots in blocks of exactly their size.
#ifndef MOTE_TESTS_SAVED_H
#define MOTE_TESTS_SAVED_H

#include "support/random_game.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct saved {
    uint8_t *bytes; // the caller frees them
    size_t size;
} saved;

// Of an instance, or with id 0 of the world.
saved save(const mote_world *world, mote_id id);
void assert_restores(mote_world *world, saved snapshot, const mote_restore_options *options);
// That a snapshot of the world would have these bytes.
void assert_state(const mote_world *world, saved snapshot);
// The world of a game that has played from frame 0 up to this one.
mote_world *play_until(const random_game *game, const mote_world_options *options, int frame);

#endif
