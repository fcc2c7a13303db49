// Draws worlds with an SDL_Renderer, and so with Direct3D, Metal or no GPU at all.
// Link libmote_sdl for SDL2 (2.0.18 or later), or libmote_sdl3 for SDL3.
//
// Drawing obeys the renderer's target, viewport, scale and clip rectangle, and changes none of its settings.
// A texture of the host's is its SDL_Texture *.
#ifndef MOTE_SDL_H
#define MOTE_SDL_H

#include "draw.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Renderer;

typedef struct mote_sdl mote_sdl;

typedef struct mote_sdl_options {
    size_t size;
    const mote_allocator *allocator;
} mote_sdl_options;

// The renderer must outlive the result. NULL if memory ran out.
MOTE_API mote_sdl *mote_sdl_create(struct SDL_Renderer *renderer, const mote_sdl_options *options, mote_report *report);
// Accepts NULL.
MOTE_API void mote_sdl_destroy(mote_sdl *sdl);

// `view` takes the world to clip space (mote_world_make_view), which fills the viewport. NULL puts the origin at the
// centre, a unit to a pixel. False if memory ran out or SDL refused something; the rest is still drawn.
// A page that SDL refuses is reported once, and then skipped until it changes or mote_sdl_reset is called.
MOTE_API bool mote_sdl_draw(mote_sdl *sdl, mote_world *world, const mote_transform *view);
// The same for some layers or one instance. The options' `view` is as above; those about vertices are ignored.
// A blend that the renderer lacks is drawn as the nearest that it has, with a warning.
MOTE_API bool mote_sdl_draw_with(mote_sdl *sdl, mote_world *world, const mote_draw_options *options,
                                 mote_report *report);

// For drawing between the host's own sprites. The first takes what mote_sdl_draw_with does, and does all but draw, for
// the viewport as it is now. mote_world_get_batch then tells what each batch is.
MOTE_API bool mote_sdl_prepare(mote_sdl *sdl, mote_world *world, const mote_draw_options *options, mote_report *report);
// Draws up to `count` of the prepared batches, from number `first` on. They last until this renderer next prepares,
// draws a world or is reset, whatever happens to the world. False if there are none prepared, or SDL refused one.
MOTE_API bool mote_sdl_draw_batches(mote_sdl *sdl, size_t first, size_t count, mote_report *report);

// Drops every texture, for when SDL says that the device was reset. Pages are uploaded as they are next drawn.
MOTE_API void mote_sdl_reset(mote_sdl *sdl);

#ifdef __cplusplus
}
#endif

#endif
