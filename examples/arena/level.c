#include "level.h"

#include <math.h>

enum {
    BAY = 6,
    PROP_RADIUS = 16
}; // a bay is a square of tiles with pillars at its corners and a torch inside

uint32_t level_tile_hash(int column, int row) {
    uint32_t hash = (uint32_t)column * 0x9e3779b1u ^ (uint32_t)row * 0x85ebca6bu;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return hash ^ hash >> 13;
}

static prop choose_prop(int column, int row) {
    uint32_t hash = level_tile_hash(column, row);
    if (column % (LEVEL_TILES - 1) == 0 || row % (LEVEL_TILES - 1) == 0) {
        return PROP_PILLAR;
    }
    if (column % BAY == BAY / 2 && row % BAY == BAY / 2) {
        return PROP_TORCH;
    }
    if (column % BAY == 0 && row % BAY == 0) {
        return hash % 4 ? PROP_PILLAR : PROP_NONE;
    }
    return column % BAY == 2 && row % BAY == 0 && hash % 3 == 0 ? PROP_BARREL : PROP_NONE;
}

void level_build(level *hall) {
    for (int row = 0; row < LEVEL_TILES; row++) {
        for (int column = 0; column < LEVEL_TILES; column++) {
            hall->props[row][column] = (uint8_t)choose_prop(column, row);
        }
    }
}

point level_tile_centre(int column, int row) {
    return (point){(column + 0.5) * TILE, (row + 0.5) * TILE};
}

bool level_collide(const level *hall, point *centre, double radius) {
    point inside = {fmin(fmax(centre->x, TILE), LEVEL_SIZE - TILE - 1),
                    fmin(fmax(centre->y, TILE), LEVEL_SIZE - TILE - 1)};
    bool touched = inside.x != centre->x || inside.y != centre->y;
    *centre = inside;
    for (int row = (int)inside.y / TILE - 1; row <= (int)inside.y / TILE + 1; row++) {
        for (int column = (int)inside.x / TILE - 1; column <= (int)inside.x / TILE + 1; column++) {
            point post = level_tile_centre(column, row);
            double x = centre->x - post.x, y = centre->y - post.y, distance = hypot(x, y);
            if (hall->props[row][column] != PROP_NONE && distance > 0 && distance < radius + PROP_RADIUS) {
                double push = (radius + PROP_RADIUS) / distance;
                *centre = (point){post.x + x * push, post.y + y * push};
                touched = true;
            }
        }
    }
    return touched;
}
