// A game that makes seeded random calls of every kind on a world. What it does in a frame depends only on the seed, the
// frame's number and the world, so that a restored world can be asked to repeat itself.
#ifndef MOTE_TESTS_RANDOM_GAME_H
#define MOTE_TESTS_RANDOM_GAME_H

#include "mote/mote.h"

enum {
    RANDOM_GAME_EFFECTS = 8
};

typedef struct random_game {
    uint32_t seed;
    mote_atlas *atlas;
    mote_effect *effects[RANDOM_GAME_EFFECTS]; // the last is endless, and can sleep
} random_game;

// Equal seeds give equal effects. `allocator` may be NULL.
random_game random_game_load(uint32_t seed, const mote_allocator *allocator);
void random_game_release(random_game *game);
mote_restore_options random_game_assets(const random_game *game);

// Has y down for some seeds, and tiles. `options` may be NULL. NULL if its vectors are not available.
mote_world *random_game_create_world(const random_game *game, const mote_world_options *options);

// An update, a draw and then some calls, which are left for the next update to meet. Returns a hash of all that it saw.
uint64_t random_game_frame(const random_game *game, mote_world *world, int frame);
// A hash of all that can be read from a world, which wakes every instance.
uint64_t hash_world(mote_world *world);

#endif
