// Draws worlds and atlas frames among the widgets, through mote's own renderer.
#ifndef MOTE_EDITOR_PAINTER_H
#define MOTE_EDITOR_PAINTER_H

#include "cli/canvas.h"
#include "editor/view/widgets.h"

enum {
    PAINTER_MAX_FRAMES = 1024
};

typedef struct painter {
    mote_gl_loader *loader;
    canvas spare; // holds the GL functions
    mote_gl *renderer;
    mote_world *sprites;
    mote_id frames[PAINTER_MAX_FRAMES];
    int frame_count;
    double drawing_seconds; // that the last timed world took
} painter;

// The point of the world in the middle of an area, and the points to a unit.
typedef struct view_camera {
    float x, y, zoom;
} view_camera;

bool painter_start(painter *self, mote_gl_loader *loader, mote_report *report);
void painter_stop(painter *self);
void painter_begin_frame(painter *self);
// Draws all that the frame asked for.
void painter_end_frame(painter *self, ui_rect window);

void paint_world(painter *self, ui_rect area, mote_world *world, view_camera camera, bool timed);
// As large as fits, or with `camera` at its own size about the origin.
void paint_frame(painter *self, ui_rect area, mote_atlas *atlas, int frame, const view_camera *camera);

// On a backing that shows both dark and light art.
void draw_thumbnail(painter *self, ui_rect cell, mote_atlas *atlas, int frame);

mote_transform camera_view(view_camera camera, const mote_world *world, ui_rect area);
// Takes in the effect's first seconds, and magnifies no more than `most`.
view_camera camera_to_fit(const mote_effect *effect, ui_rect area, float most);
// In seconds.
double painter_clock(void);

#endif
