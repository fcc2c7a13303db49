// Plays a bake before it is written: its frames at their own rate, and the sheet as they fill it.
#ifndef MOTE_EDITOR_BAKE_PREVIEW_H
#define MOTE_EDITOR_BAKE_PREVIEW_H

#include "bake/renderer.h"
#include "editor/view/painter.h"

typedef struct bake_preview {
    bake_plan plan;
    bake_renderer frames; // of that plan, made no larger than they are shown
    bool is_playing;
    double began;
    int cells_filled;

    uint8_t *sheet_pixels;
    int sheet_width, sheet_height;
    mote_atlas *frame, *sheet;
} bake_preview;

void bake_preview_start(bake_preview *self, const bake_plan *plan);
// Leaves it zeroed.
void bake_preview_stop(bake_preview *self);
void bake_preview_draw(bake_preview *self, painter *paint, const mote_effect *effect, ui_rect area);

#endif
