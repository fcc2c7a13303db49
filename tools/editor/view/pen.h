// Draws outlines and handles on the canvas, and edits through them. Handles are numbered in the order that they are
// drawn, so one that comes and goes must keep its number, and the earlier has the first claim on a press.
#ifndef MOTE_EDITOR_PEN_H
#define MOTE_EDITOR_PEN_H

#include "editor/model/properties.h"
#include "editor/view/widgets.h"

// The sides of a handle.
enum {
    ROUND = 0,
    DIAMOND = 4,
};

// Draws one thing, in a frame of its own.
typedef struct pen {
    editor *app;
    ui_item item;
    int handles;
    slot at;         // its emitter and item
    ui_point origin; // the instance, in the world
    ui_point center; // from there
    float angle;
    ui_color color;
    bool is_touched; // the mouse is on its outline
} pen;

ui_point turned(ui_point point, float degrees);
float heading(ui_point point);
// To whole degrees, or with Shift to 15.
float snapped_angle(float degrees);

float pen_number(const pen *self, mote_property property);
// To the nearest whole number.
void pen_set(const pen *self, mote_property property, float value);
// Starts a thing, upright, at these coordinates.
void pen_place(pen *self, mote_property x, mote_property y, ui_color color);
ui_point pen_on_screen(const pen *self, ui_point local);
// The units that so many points of the screen cover.
float pen_points(const pen *self, float points);
ui_point pen_mouse(const pen *self);
bool pen_is_under_mouse(const pen *self, ui_point local);

void pen_line(pen *self, ui_point from, ui_point to);
void pen_arc(pen *self, float radius, float sweep);
void pen_caption(const pen *self, const char *text);
// While it is dragged, returns true and puts the mouse in `local`.
bool pen_handle(pen *self, ui_point *local, int sides);

void move_handle(pen *self, mote_property x, mote_property y);
void radius_handle(pen *self, mote_property radius, float sweep);
// Stands a little beyond `reach`, on a stalk.
void turn_handle(pen *self, mote_property rotation, float reach);
// With `height` the same as `width`, a line.
void box_handles(pen *self, mote_property width, mote_property height, mote_property rotation);
// Comes after a thing's handles.
void drag_by_outline(pen *self, mote_property x, mote_property y);

// In particle_gizmos.c.
void draw_launch(pen *self);
void draw_form(pen *self);
void draw_wrap(pen *self);

#endif
