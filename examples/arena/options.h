// The command line.
#ifndef ARENA_OPTIONS_H
#define ARENA_OPTIONS_H

#include <stdbool.h>

typedef struct options {
    const char *effect_folder;
    const char *screenshot; // or NULL
    long frames;            // 0 plays in real time until the window is closed
    double fps, origin_spacing;
} options;

// False after printing what was wrong, and the usage.
bool options_parse(options *chosen, int argc, char **argv);

#endif
