// One kind of output file. Each is built in memory and written whole.
#ifndef MOTE_BAKE_ENCODER_H
#define MOTE_BAKE_ENCODER_H

#include "bake/bake.h"
#include "cli/save.h"

typedef struct encoder {
    const char *signature; // how such a file starts
    // NULL if memory ran out. The plan outlives the state.
    void *(*open)(const bake_plan *plan);
    // `pixels` is RGBA8, top row first. False if memory ran out.
    bool (*add)(void *state, int frame, const uint8_t *pixels);
    // After the last frame. The caller frees the file, even if this fails.
    bool (*finish)(void *state, byte_buffer *file, mote_report *report);
    void (*close)(void *state);
} encoder;

extern const encoder sheet_encoder, webp_encoder, gif_encoder;

// The TexturePacker JSON of a sheet that is saved as `file`. NULL if memory ran out; else free it with cJSON_free.
char *describe_sheet(const bake_plan *plan, const char *file);
// An effect of one particle that plays a sheet, whose atlas is the text `json` that is to be saved as `atlas_file`.
mote_effect *create_flipbook(const bake_plan *plan, const char *json, const char *atlas_file, mote_report *report);

#endif
