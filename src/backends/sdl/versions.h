// The few places where SDL2 and SDL3 differ. MOTE_SDL3 picks the second.
#ifndef MOTE_BACKENDS_SDL_VERSIONS_H
#define MOTE_BACKENDS_SDL_VERSIONS_H

#include <stdbool.h>

#ifdef MOTE_SDL3

#include <SDL3/SDL.h>

#define SUCCEEDS(call) (call)
#define SCALE_LINEAR SDL_SCALEMODE_LINEAR
#define SCALE_NEAREST SDL_SCALEMODE_NEAREST
#define flush_renderer SDL_FlushRenderer
#define get_viewport SDL_GetRenderViewport

static inline const char *renderer_name(SDL_Renderer *renderer) {
    return SDL_GetRendererName(renderer);
}

#else

#include <SDL.h>

#define SUCCEEDS(call) ((call) == 0)
#define SCALE_LINEAR SDL_ScaleModeLinear
#define SCALE_NEAREST SDL_ScaleModeNearest
#define flush_renderer SDL_RenderFlush
#define get_viewport SDL_RenderGetViewport

static inline const char *renderer_name(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 ? info.name : NULL;
}

#endif

#endif
