// The game's own pictures, painted at start-up on one sheet.
#ifndef ARENA_ART_H
#define ARENA_ART_H

#include <stdint.h>

typedef enum picture {
    PICTURE_MAGE,
    PICTURE_SLIME,
    PICTURE_BOLT,
    PICTURE_TORCH,
    PICTURE_PILLAR,
    PICTURE_BARREL,
    PICTURE_SHADOW,
    PICTURE_COIN,
    PICTURE_REWIND,
    PICTURE_WHITE,
    PICTURE_FLOOR,                     // four kinds
    PICTURE_DIGIT = PICTURE_FLOOR + 4, // 0 to 9
    PICTURE_COUNT = PICTURE_DIGIT + 10,
} picture;

// Each picture has a cell of the sheet's one row, and starts at the top of it.
enum {
    CELL_WIDTH = 16,
    CELL_HEIGHT = 32,
    SHEET_WIDTH = CELL_WIDTH * PICTURE_COUNT
};

typedef struct sheet {
    uint8_t pixels[CELL_HEIGHT][SHEET_WIDTH][4]; // RGBA, straight alpha
    int heights[PICTURE_COUNT];
} sheet;

void art_paint(sheet *art);

#endif
