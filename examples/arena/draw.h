// Draws the arena: the game's sprites and mote's particles together, from the back to the front.
#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "arena.h"
#include "batcher.h"

#include <mote/gl.h>

// Sizes are in pixels. On failure the report says why.
bool draw_arena(const arena *now, batcher *sprites, mote_gl *gl, int width, int height, mote_report *report);

#endif
