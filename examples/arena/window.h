// An SDL2 window with an OpenGL 3.3 context. After a failure, SDL_GetError says why.
#ifndef ARENA_WINDOW_H
#define ARENA_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

SDL_Window *window_open(bool vsync);
// Starts a frame, and gives its size in pixels.
void window_clear(SDL_Window *window, int *width, int *height);
// Writes the frame as a BMP. Call it before the swap.
bool window_save(SDL_Window *window, const char *path);

#endif
