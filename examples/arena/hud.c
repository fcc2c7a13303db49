#include "hud.h"

#include <stdio.h>

enum {
    HUD_WIDTH = 960,
    HUD_HEIGHT = 36,
    BAR_WIDTH = 160
};

static void add_box(batcher *sprites, float left, float bottom, float width, float height, uint32_t color) {
    batcher_add(sprites,
                (sprite){PICTURE_WHITE, left + width / 2, bottom, width / CELL_WIDTH, height / CELL_WIDTH, color});
}

void hud_draw(batcher *sprites, int coins, double history, bool rewinding, int width, int height) {
    if (height == 0) {
        return;
    }
    float unit = 2.0f / HUD_WIDTH;
    sprites->view = (mote_transform){.a = unit, .d = -unit * (float)width / (float)height, .x = -1, .y = 1};
    add_box(sprites, 0, HUD_HEIGHT, HUD_WIDTH, HUD_HEIGHT, rewinding ? 0x183c78e0 : 0x0c0a14c0);

    char text[16];
    snprintf(text, sizeof text, "%d", coins);
    batcher_add(sprites, (sprite){PICTURE_COIN, 22, 28, 4, 4, ~0u});
    for (int i = 0; text[i]; i++) {
        batcher_add(sprites, (sprite){PICTURE_DIGIT + (text[i] - '0'), (float)(48 + 16 * i), 28, 4, 4, ~0u});
    }

    uint32_t color = rewinding ? 0xa0f0ffff : 0x8080a0ff;
    float left = HUD_WIDTH - BAR_WIDTH - 14;
    batcher_add(sprites, (sprite){PICTURE_REWIND, left - 24, 28, 4, 4, color});
    add_box(sprites, left, 24, BAR_WIDTH, 12, 0x000000a0);
    add_box(sprites, left, 24, (float)history * BAR_WIDTH, 12, color);
    batcher_flush(sprites);
}
