// Draws a bake's frames in turn, in the current GL context.
#ifndef MOTE_BAKE_RENDERER_H
#define MOTE_BAKE_RENDERER_H

#include "bake/player.h"
#include "cli/canvas.h"

typedef struct bake_renderer {
    bake_player player;
    canvas target;
    uint8_t *pixels; // of the last frame drawn: premultiplied RGBA8, top row first
    int frames_drawn;
} bake_renderer;

// It starts zeroed. Close it even if this fails.
bool bake_renderer_open(bake_renderer *self, const mote_effect *effect, const bake_plan *plan, mote_gl_loader *loader,
                        mote_report *report);
bool bake_renderer_draw_next(bake_renderer *self, mote_gl *gl, mote_report *report);
// Leaves it zeroed.
void bake_renderer_close(bake_renderer *self);

#endif
