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

// A frame as its atlas file describes it, whatever page it is drawn from. Text lives as long as the atlas.
typedef struct mote_frame {
    size_t size;
    const char *name;
    const char *picture; // the file of its page, or ""
    int page;
    mote_turn_kind turn;
    float x, y;                        // top left corner of the stored region
    float width, height;               // of the trimmed picture, upright
    float source_width, source_height; // before trimming
    float trim_left, trim_top;         // where the trimmed picture sits in the untrimmed one
    float pivot_x, pivot_y;            // as a fraction of the untrimmed picture, from its top left; 0.5 is the centre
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
    uint8_t reserved[2];
    int max_mip_level; // the last mip level in which no two frames mix
    uint32_t reserved2;
} mote_page_info;

// Pixels of a page.
typedef struct mote_page_rect {
    int x, y, width, height;
} mote_page_rect;

// A picture of the host's: pixels, or a texture that it owns.
typedef struct mote_picture {
    size_t size;
    const uint8_t *pixels; // RGBA8, top row first; copied
    void *texture;         // if set, pixels are not read, and padding between frames is the host's job
    int width, height;
    bool premultiplied;
    uint8_t reserved[7];
} mote_picture;

// An atlas with no file. Its frames keep the order given; with none, the whole picture is the one frame. Of each frame,
// `picture`, `page` and `index` are not read, a source size of 0 means untrimmed, and a pivot of (0, 0) the centre.
MOTE_API mote_atlas *mote_atlas_create(const mote_picture *picture, const mote_frame *frames, int frame_count,
                                       const mote_allocator *allocator, mote_report *report);
// Releases the caller's reference. Effects and instances that use the atlas keep their own. Accepts NULL.
MOTE_API void mote_atlas_release(mote_atlas *atlas);

MOTE_API int mote_atlas_frame_count(const mote_atlas *atlas);
// Frames are numbered in the order of play: number-aware name order, unless the format has one of its own.
MOTE_API bool mote_atlas_get_frame(const mote_atlas *atlas, int index, mote_frame *frame, size_t size);
// The frame's number, or -1.
MOTE_API int mote_atlas_find_frame(const mote_atlas *atlas, const char *name);
// Writes up to `capacity` numbers of the frames that a name, an animation or a pattern of * and ? stands for in an
// effect, and returns how many there are: 0 if there are none, or memory ran out.
MOTE_API int mote_atlas_match_frames(const mote_atlas *atlas, const char *name, int *frames, int capacity);
// Writes the untrimmed, upright frame as RGBA8, top row first: source_width * source_height pixels, each side rounded
// up. False if its page has no pixels.
MOTE_API bool mote_atlas_copy_frame(const mote_atlas *atlas, int index, bool premultiplied, uint8_t *pixels);
// Animations are numbered from 0; NULL past the last. Such a name may stand wherever frames are named.
MOTE_API const char *mote_atlas_animation_name(const mote_atlas *atlas, int index);

MOTE_API bool mote_page_get_info(const mote_page *page, mote_page_info *info, size_t size);
// Writes width * height RGBA8 pixels, top row first. False if the page has none.
MOTE_API bool mote_page_copy_pixels(const mote_page *page, bool premultiplied, uint8_t *pixels);
// The same for a part of the page. False too if that reaches outside it.
MOTE_API bool mote_page_copy_rect(const mote_page *page, const mote_page_rect *rect, bool premultiplied,
                                  uint8_t *pixels);
// What changed between `revision` - 1 and `revision`. False if that is not known: the last 64 changes are kept.
MOTE_API bool mote_page_get_change(const mote_page *page, uint32_t revision, mote_page_rect *rect);

// For a renderer that keeps a texture for each page. Watching does not keep a page alive, but keeps its address from
// being reused, so that the address can be a key. A dead page takes only the last two calls. Any thread may call.
MOTE_API void mote_page_watch(mote_page *page);
MOTE_API bool mote_page_is_alive(mote_page *page);
MOTE_API void mote_page_unwatch(mote_page *page);

// Pages that pictures join and leave at run time, so that effects with different textures draw together. Adding
// changes a page's pixels, so it must not overlap with drawing.
typedef struct mote_dynamic_atlas mote_dynamic_atlas;

// Pages are `page_size` pixels square, 64 to 8192; 0 means 2048. NULL if that is out of range or memory ran out.
MOTE_API mote_dynamic_atlas *mote_dynamic_atlas_create(int page_size, const mote_allocator *allocator);
// What was added stays good. Accepts NULL.
MOTE_API void mote_dynamic_atlas_destroy(mote_dynamic_atlas *dynamic);
// What is added from now on is padded so that mip levels up to this one never mix frames. False unless it is 0 to 6.
MOTE_API bool mote_dynamic_atlas_set_max_mip_level(mote_dynamic_atlas *dynamic, int level);
// An atlas like `source` whose frames lie on the shared pages. Its last release frees their space. One that has no
// pixels, or a frame too large for a page, comes back as it is, with a warning.
MOTE_API mote_atlas *mote_dynamic_atlas_add(mote_dynamic_atlas *dynamic, mote_atlas *source, mote_report *report);
// Adds every texture of the effect and makes the effect use the copies, from its next play.
struct mote_effect;
MOTE_API bool mote_dynamic_atlas_add_effect(mote_dynamic_atlas *dynamic, struct mote_effect *effect,
                                            mote_report *report);

#ifdef __cplusplus
}
#endif

#endif
