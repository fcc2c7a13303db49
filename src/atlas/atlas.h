// What the layers above see of an atlas.
#ifndef MOTE_ATLAS_ATLAS_H
#define MOTE_ATLAS_ATLAS_H

#include "base/shared.h"
#include "mote/atlas.h"

// A frame as it is drawn: after repacking, and with the clear border of a trimmed edge counted in.
typedef struct mote_region {
    mote_page *page;
    mote_turn_kind turn;
    float x, y;          // top left corner on the page
    float width, height; // upright
    float left, top;     // where that sits in the untrimmed picture
    float source_width, source_height;
    float pivot_x, pivot_y; // as a fraction of the untrimmed picture, from its top left
    float scale;            // pixels to a unit: 2 for an @2x atlas
    float duration;         // seconds, or 0
    const char *name;       // lives as long as the atlas
} mote_region;

enum {
    MOTE_SMALLEST_PAGE_SIZE = 64,
    MOTE_DEFAULT_PAGE_SIZE = 4096,
    MOTE_MAX_MIP_LEVEL = 6, // that frames can be padded for
};

// How frames are repacked. The first two fields are those of mote_load_options.
typedef struct mote_packing {
    int max_page_size;
    int max_mip_level;
    bool one_scale_a_page; // for a descriptor, which states the scale of a page and not of a frame
} mote_packing;

// Frame numbers, in order. Repeats are allowed.
typedef struct mote_selection {
    int *frames;
    size_t count, capacity;
} mote_selection;

// What a picture's file stored. Cocos premultiplies some kinds and not others.
typedef enum mote_image_kind {
    MOTE_IMAGE_RGBA,       // PNG or WebP with colour and alpha, premultiplied PVR, and whatever had no file
    MOTE_IMAGE_GREY_ALPHA, // PNG
    MOTE_IMAGE_OPAQUE,     // any but TIFF without alpha
    MOTE_IMAGE_TIFF,
    MOTE_IMAGE_STRAIGHT_PVR,
} mote_image_kind;

typedef enum mote_origin_kind {
    MOTE_ORIGIN_MEMORY, // nothing but its pixels can bring it back
    MOTE_ORIGIN_DOT,
    MOTE_ORIGIN_PICTURE,    // path
    MOTE_ORIGIN_EMBEDDED,   // bytes: a whole picture file
    MOTE_ORIGIN_DESCRIPTOR, // path
    MOTE_ORIGIN_FRAME,      // path is the name of a frame in an atlas that the host registered
    MOTE_ORIGIN_LIST,       // items: one for each frame, each a picture or a frame
} mote_origin_kind;

// Where an atlas came from, so that an effect that uses it can be saved. Paths are as they were opened.
typedef struct mote_origin {
    mote_origin_kind kind;
    mote_image_kind image_kind; // of a single picture, or of the first page
    const char *path;
    const uint8_t *bytes;
    size_t byte_count;
    const struct mote_origin *items;
    int item_count;
    int columns, rows; // not 0 if the picture was then cut into a grid
} mote_origin;

mote_atlas *mote_atlas_retain(mote_atlas *atlas);
// Lives as long as the atlas.
const mote_origin *mote_atlas_origin(const mote_atlas *atlas);
// Whether it is the built-in soft dot, on whatever page.
bool mote_atlas_is_dot(const mote_atlas *atlas);
mote_region mote_atlas_region(const mote_atlas *atlas, int frame);

// The alpha channel of an upright frame, where it lies on its page.
typedef struct mote_alpha_view {
    const uint8_t *first; // of the top left pixel; NULL if the page has no pixels
    ptrdiff_t column_stride, row_stride;
    int left, top; // in the untrimmed picture
    int width, height;
} mote_alpha_view;

mote_alpha_view mote_atlas_alpha(const mote_atlas *atlas, int frame);

// Appends the frames with this name; failing that, the animation with it; failing that, the frames that match it as a
// pattern of * and ?. Nothing matching is no error. False if memory ran out.
bool mote_atlas_select(const mote_atlas *atlas, const char *name, const mote_allocator *allocator,
                       mote_selection *selection);

// The built-in 32 x 32 soft dot. NULL if memory ran out.
mote_atlas *mote_atlas_create_dot(const mote_allocator *allocator);
// Cuts a single picture into frames named "0", "1", ..., row by row.
mote_atlas *mote_atlas_create_grid(mote_atlas *picture, int columns, int rows, mote_packing packing,
                                   const mote_allocator *allocator, mote_report *report);
// Refuses values out of range.
bool mote_check_packing(mote_packing packing, mote_report *report);
// Refuses an atlas with a frame that no page of the host's size can take. Accepts NULL.
bool mote_atlas_check_fit(const mote_atlas *atlas, mote_packing packing, const char *name, mote_report *report);

// Pages of equal content and size have equal keys, which lets two loads of the soft dot share a batch.
bool mote_page_same(const mote_page *a, const mote_page *b);

#endif
