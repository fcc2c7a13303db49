// Baking: an effect as a sprite sheet, an animation or a sequence of pictures.
// It goes a frame at a time, so that a window stays alive.
#ifndef MOTE_BAKE_BAKE_H
#define MOTE_BAKE_BAKE_H

#include "cli/path.h"
#include "cli/watch.h"
#include "mote/gl.h"

enum {
    BAKE_MAX_SIDE = 8192, // of a frame, and of a sheet
    BAKE_MAX_FRAMES = 10000,
    BAKE_MAX_PADDING = 256,
};

typedef enum bake_format {
    BAKE_SHEET,
    BAKE_WEBP,
    BAKE_GIF,
    BAKE_SEQUENCE, // a PNG for each frame
    BAKE_FORMAT_COUNT,
} bake_format;

extern const char *const bake_extensions[BAKE_FORMAT_COUNT];

typedef struct bake_settings {
    bake_format format;
    double fps;
    double start;
    double duration;   // 0 suits the effect
    double scale;      // pixels to a unit; 0 chooses
    int width, height; // 0 fits the frame to the effect
    bool fit;          // with a size: scale and centre the effect to fill it, instead of centring the origin
    bool loop;
    bool premultiplied;
    uint8_t background[4]; // straight RGBA
    uint64_t seed;
    double velocity[2];
    bool has_target;
    double target[2]; // in a loop it travels with the emitter, as the camera does
    int max_side;     // of a sheet, or else of a frame; a fitted effect is scaled down to it. 0 is BAKE_MAX_SIDE

    // For a sheet only.
    int columns, rows; // 0 chooses. Both together set the number of frames, and so the fps
    int padding;       // clear pixels between frames
    bool power_of_two;
} bake_settings;

// What the settings come to for one effect.
typedef struct bake_plan {
    bake_settings settings; // with every 0 decided
    int frame_count;
    int columns, rows; // of a sheet
    int sheet_width, sheet_height;
    float center_x, center_y; // the point of the world in the middle of a frame
} bake_plan;

// Needs no GL.
bool bake_make_plan(const mote_effect *effect, const bake_settings *settings, bake_plan *plan, mote_report *report);

typedef struct bake bake;

typedef struct bake_files {
    const char *output;
    const char *flipbook; // with a sheet: an effect to write that plays it; may be NULL
    const watch *inputs;  // what the effect was loaded from
} bake_files;

// One file of a sequence: "boom.png" gives "boom_0012.png".
path bake_frame_file(const char *output, int frame);

// Draws in the current GL context. Only a sequence is written before its last frame, but files that may not be replaced
// are refused at once. `files->inputs` outlives the bake. NULL on failure.
bake *bake_begin(const mote_effect *effect, const bake_plan *plan, const bake_files *files, mote_gl_loader *loader,
                 mote_report *report);
// Call it once for each frame of the plan.
bool bake_next_frame(bake *self, mote_report *report);
// Accepts NULL.
void bake_end(bake *self);

#endif
