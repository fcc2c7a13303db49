// The canvas: the effect on its background, with handles and measurements over it.
#ifndef MOTE_EDITOR_VIEWPORT_H
#define MOTE_EDITOR_VIEWPORT_H

#include "editor/view/overdraw.h"

#define DARK_BACKDROP 0x101116FFU

typedef enum backdrop {
    BACKDROP_DARK,
    BACKDROP_LIGHT,
    BACKDROP_CHEQUERED,
    BACKDROP_GRID, // on which distortion shows
    BACKDROP_COLOR,
    BACKDROP_PICTURE,
    BACKDROP_COUNT,
} backdrop;

typedef struct viewport {
    ui_rect area;
    view_camera camera;
    bool wants_fit;
    int held; // the handle being dragged, counting from 1; 0 is none

    ui_point grip; // where an outline was taken hold of, from its centre

    int background;
    float color[4];
    mote_atlas *picture;
    bool shows_handles, shows_bounds, shows_overdraw;
    overdraw layers;

    double frame_seconds, update_seconds, drawing_seconds; // smoothed
} viewport;

void viewport_start(viewport *self);
void viewport_stop(viewport *self);
void viewport_draw(editor *app, ui_rect area);
bool viewport_load_picture(viewport *self, const char *file, mote_report *report);
void viewport_note_cost(viewport *self, double frame, double update, double drawing);

ui_point viewport_to_screen(const viewport *self, ui_point world);
ui_point viewport_to_world(const viewport *self, ui_point screen);

// The handles of the selected emitter, and the target. `item` is the canvas.
void gizmos_draw(editor *app, ui_item item);

#endif
