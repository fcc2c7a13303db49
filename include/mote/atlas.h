// Atlases: named pictures (frames) on one or more textures (pages). A single texture is an atlas of one frame.
// Positions on a page are pixels from its top left corner.
#ifndef MOTE_ATLAS_H
#define MOTE_ATLAS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_atlas mote_atlas;
typedef struct mote_page mote_page;

// How the packer turned a frame to store it.
typedef enum mote_turn_kind {
    MOTE_TURN_NONE,
    MOTE_TURN_CW,
    MOTE_TURN_180,
    MOTE_TURN_CCW,
} mote_turn_kind;

// A frame as its atlas file describes it.
typedef struct mote_frame {
    size_t size;
    const char *name;
    int page;
    mote_turn_kind turn;
    float x, y;                        // top left corner of the stored region
    float width, height;               // of the trimmed picture, upright
    float source_width, source_height; // before trimming
    float trim_left, trim_top;         // where the trimmed picture sits in the untrimmed one
    float pivot_x, pivot_y;            // as a share of the untrimmed picture, from its top left; 0.5 is the centre
    int index;                         // libGDX's index, else -1
    float duration;                    // Aseprite's, in seconds, else 0
} mote_frame;

typedef struct mote_page_info {
    size_t size;
    const char *path;  // the picture's file, or "" if it has none
    void *texture;     // the host's own texture, or NULL
    int width, height; // pixels
    uint32_t revision; // changes whenever the pixels do
    bool has_pixels;
    bool premultiplied; // how the pixels, or the host's texture, are stored
} mote_page_info;

// Drops the caller's hold. Effects and instances that use the atlas keep their own. Accepts NULL.
MOTE_API void mote_atlas_release(mote_atlas *atlas);

MOTE_API int mote_atlas_frame_count(const mote_atlas *atlas);
// Frames are numbered in the order of play: number-aware name order, unless the format has one of its own.
MOTE_API bool mote_atlas_get_frame(const mote_atlas *atlas, int index, mote_frame *frame, size_t size);
// The frame's number, or -1.
MOTE_API int mote_atlas_find_frame(const mote_atlas *atlas, const char *name);

MOTE_API bool mote_page_get_info(const mote_page *page, mote_page_info *info, size_t size);
// Writes width * height RGBA8 pixels, top row first. False if the page has none.
MOTE_API bool mote_page_copy_pixels(const mote_page *page, bool premultiplied, uint8_t *pixels);

#ifdef __cplusplus
}
#endif

#endif
