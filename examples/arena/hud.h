// The strip along the top of the window.
#ifndef ARENA_HUD_H
#define ARENA_HUD_H

#include "batcher.h"

// `history` is how full the rewind is, 0..1.
void hud_draw(batcher *sprites, int coins, double history, bool rewinding, int width, int height);

#endif
