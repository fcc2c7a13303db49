// Running `mote bake` and reading back what it wrote.
#ifndef MOTE_TESTS_BAKE_BAKED_H
#define MOTE_TESTS_BAKE_BAKED_H

#include "cli/disk.h"
#include "mote/load.h"
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#define SMOKE "{\"rate\": 8, \"speed\": [20, 40], \"angle\": [0, 360], \"size\": 30, \"color\": \"#30303090\"}"
#define GLOW                                                                                                           \
    "{\"rate\": 12, \"speed\": [10, 30], \"angle\": [0, 360], \"size\": 24, \"color\": \"#ff802060\", \"blend\": "     \
    "\"additive\"}"
#define FIRE SMOKE "," GLOW

// RGBA8 frames, one after another.
typedef struct frame_list {
    uint8_t *pixels;
    int width, height, count;
} frame_list;

#define must_run(...) must_succeed(run_mote(__VA_ARGS__))
void must_succeed(command_result result);

// Writes an effect with these emitters, given as JSON, and returns its path.
const char *effect_file(const char *name, const char *emitters);

// A PNG's values as they are stored. Free the pixels.
frame_list read_picture(const char *file);
// Cuts it up as its JSON says.
frame_list read_sheet(const char *file);
const uint8_t *frame_of(const frame_list *frames, int index);
// The largest difference in the first `channels` of any pixel. With all four, clear pixels are equal.
int difference(const uint8_t *a, const uint8_t *b, const frame_list *size, int channels);

#endif
