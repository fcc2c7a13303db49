// The effects in assets/presets, loaded once for a group of tests.
#ifndef MOTE_TESTS_PRESETS_H
#define MOTE_TESTS_PRESETS_H

#include "mote/load.h"

#include "support/scratch.h"

typedef struct presets {
    scratch_files files;
    mote_effect **effects; // one for each file
    size_t count;
} presets;

// A group's set-up and tear-down. An error or a warning in any preset fails the group.
int presets_load(void **state);
int presets_release(void **state);

#endif
