// Bundles: any number of named effects, and the pages that they share, in one file that the core reads with libc alone.
// `mote convert FILE... -o game.mote` makes one. See docs/bundles.md.
//
//     mote_bundle_options options = {.size = sizeof options, .decode = stbi_load_from_memory, .free_pixels = free};
//     mote_bundle *bundle = mote_bundle_open(bytes, size, &options, &report);
//     mote_play(world, mote_bundle_find(bundle, "hit", NULL), x, y);
#ifndef MOTE_BUNDLE_H
#define MOTE_BUNDLE_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_bundle mote_bundle;

typedef struct mote_bundle_options {
    size_t size;
    const mote_allocator *allocator;
    // Decodes a page to RGBA8, top row first, or returns NULL. stb_image's stbi_load_from_memory is such a function.
    // Without one the effects play, and are drawn once their pages have pixels or textures.
    uint8_t *(*decode)(const uint8_t *png, int png_size, int *width, int *height, int *channels, int wanted_channels);
    // Takes back what `decode` gave.
    void (*free_pixels)(void *pixels);
} mote_bundle_options;

// Reads and checks all of it, and keeps a copy of the bytes. NULL if it is damaged or needs a newer release.
MOTE_API mote_bundle *mote_bundle_open(const void *bytes, size_t size, const mote_bundle_options *options,
                                       mote_report *report);
// Instances that play its effects, and effects that were retained, stay good. Accepts NULL.
MOTE_API void mote_bundle_close(mote_bundle *bundle);

// Effects are numbered from 0, in the order of strcmp; NULL past the last. The name lives as long as the bundle.
MOTE_API const char *mote_bundle_effect_name(const mote_bundle *bundle, int index);
// The effect of this name, or with NULL the only one. It is the bundle's: retain it to keep it longer.
// If there is none, the error lists the names.
MOTE_API mote_effect *mote_bundle_find(const mote_bundle *bundle, const char *name, mote_report *report);

// For a host that decodes pages itself. They are numbered from 0; NULL past the last. Batches name the page that is
// returned, so a renderer of the host's can look its own texture up by it. `png` and `png_size` may be NULL.
// The page and its PNG live at least as long as the bundle.
MOTE_API mote_page *mote_bundle_page(const mote_bundle *bundle, int index, const uint8_t **png, size_t *png_size);
// Gives a page its decoded pixels or the host's texture, for mote's own renderers. The picture must be of the page's
// size; set its `premultiplied` if you multiplied by alpha after decoding. It must not overlap with drawing.
MOTE_API bool mote_bundle_set_page(mote_bundle *bundle, int index, const mote_picture *picture, mote_report *report);

// The whole file. It lives as long as the bundle.
MOTE_API const void *mote_bundle_bytes(const mote_bundle *bundle, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
