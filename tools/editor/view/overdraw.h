// A heat map of how many quads cover each point, counted in a stencil buffer.
#ifndef MOTE_EDITOR_OVERDRAW_H
#define MOTE_EDITOR_OVERDRAW_H

#include "editor/view/painter.h"

typedef struct overdraw {
    canvas target;
    GLuint texture;
    uint8_t *pixels;
    double mean; // over the points that are covered at all
    int most;
} overdraw;

void overdraw_draw(overdraw *self, painter *paint, ui_rect area, mote_world *world, view_camera camera);
void overdraw_draw_legend(ui_point at);
void overdraw_stop(overdraw *self);

#endif
