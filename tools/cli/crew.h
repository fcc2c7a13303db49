// A small job system, as a game would bring, for timing mote on several threads. Its threads spin between batches.
#ifndef MOTE_CLI_CREW_H
#define MOTE_CLI_CREW_H

#include "mote/world.h"

enum {
    CREW_MAX_THREADS = 64
};

typedef struct crew crew;

// `threads` counts the caller's. Fills in the options' callbacks. NULL if threads or memory ran out.
crew *crew_create(int threads, mote_world_options *options);
// Accepts NULL.
void crew_destroy(crew *team);

#endif
