// The keyboard, and the demonstration that plays while nobody uses it.
#ifndef ARENA_INPUT_H
#define ARENA_INPUT_H

#include "arena.h"

// It starts zeroed.
typedef struct input {
    bool quit, rewinding, low_quality;
    double time, manual_until; // seconds
} input;

frame_input input_read(input *keys, double dt);

#endif
