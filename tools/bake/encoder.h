// One kind of output file. Each is built in memory and written whole.
#ifndef MOTE_BAKE_ENCODER_H
#define MOTE_BAKE_ENCODER_H

#include "bake/bake.h"

typedef struct encoder {
    // NULL if memory ran out. The plan outlives the state.
    void *(*open)(const bake_plan *plan);
    // `pixels` is RGBA8, top row first. False if memory ran out.
    bool (*add)(void *state, int frame, const uint8_t *pixels);
    bool (*save)(void *state, const char *file, mote_report *report);
    void (*close)(void *state);
} encoder;

extern const encoder sheet_encoder, webp_encoder, gif_encoder;

// What a sheet's JSON has in its `meta`, and other atlases do not.
#define SHEET_MARK "bakedFps"

#endif
