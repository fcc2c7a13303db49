// The hall: a grid of tiles, with a prop on some. y points down.
#ifndef ARENA_LEVEL_H
#define ARENA_LEVEL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TILE = 48,
    LEVEL_TILES = 145,
    LEVEL_SIZE = TILE * LEVEL_TILES
};

// Doubles keep their precision across a level of any size.
typedef struct point {
    double x, y;
} point;

typedef enum prop {
    PROP_NONE,
    PROP_TORCH,
    PROP_PILLAR,
    PROP_BARREL
} prop;

typedef struct level {
    uint8_t props[LEVEL_TILES][LEVEL_TILES]; // by row, then column
} level;

void level_build(level *hall);
point level_tile_centre(int column, int row);
// A fixed random number for each tile.
uint32_t level_tile_hash(int column, int row);
// Pushes a circle out of the props and keeps it in the hall. True if it touched something.
bool level_collide(const level *hall, point *centre, double radius);

#endif
