// The game's own sprite batcher, in OpenGL 3.3.
#ifndef ARENA_BATCHER_H
#define ARENA_BATCHER_H

#include "art.h"

#include <mote/base.h>

enum {
    BATCHER_SPRITES = 1024
};

typedef struct sprite {
    picture image;
    float x, y;             // of the middle of its bottom edge
    float scale_x, scale_y; // units to a pixel of the picture
    uint32_t tint;          // 0xRRGGBBAA
} sprite;

typedef struct sprite_vertex {
    float x, y, u, v;
    uint8_t color[4];
} sprite_vertex;

typedef struct batcher {
    mote_transform view; // applied as sprites are added
    sheet art;
    unsigned program, vertex_array, buffer, texture;
    sprite_vertex vertices[BATCHER_SPRITES * 6];
    int vertex_count;
} batcher;

// False if the shaders do not build. Its GL objects go with the context.
bool batcher_create(batcher *sprites);
void batcher_add(batcher *sprites, sprite added);
void batcher_flush(batcher *sprites);

#endif
