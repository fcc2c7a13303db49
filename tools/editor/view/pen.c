#include "editor/view/pen.h"

#include "editor/editor.h"
#include "editor/model/edits.h"

#include <math.h>

#define REACH 9.0f
#define DEGREE 0.017453293f

enum {
    ARC_SAMPLES = 64
};

float pen_number(const pen *self, mote_property property) {
    return (float)slot_number(self->app->work.effect, slot_beside(self->at, property));
}

void pen_set(const pen *self, mote_property property, float value) {
    if (roundf(value) != pen_number(self, property)) {
        edit_set_number(&self->app->work, slot_beside(self->at, property), roundf(value));
    }
}

ui_point turned(ui_point point, float degrees) {
    float c = cosf(degrees * DEGREE);
    float s = sinf(degrees * DEGREE);
    return (ui_point){c * point.x - s * point.y, s * point.x + c * point.y};
}

ui_point pen_on_screen(const pen *self, ui_point local) {
    ui_point offset = turned(local, self->angle);
    return viewport_to_screen(&self->app->view, (ui_point){self->origin.x + self->center.x + offset.x,
                                                           self->origin.y + self->center.y + offset.y});
}

ui_point pen_mouse(const pen *self) {
    ui_point world = viewport_to_world(&self->app->view, ui_get_mouse().at);
    return turned((ui_point){world.x - self->origin.x - self->center.x, world.y - self->origin.y - self->center.y},
                  -self->angle);
}

bool pen_is_under_mouse(const pen *self, ui_point local) {
    return self->item.hovered && distance(pen_on_screen(self, local), ui_get_mouse().at) < REACH;
}

bool pen_handle(pen *self, ui_point *local, int sides) {
    int *held = &self->app->view.held;
    int id = ++self->handles;
    bool is_near = *held == 0 && pen_is_under_mouse(self, *local);
    *held = is_near && self->item.pressed ? id : *held;
    ui_point at = pen_on_screen(self, *local);
    float radius = (is_near || *held == id ? 6 : 4.5f) + (sides == DIAMOND ? 2 : 0);
    ui_fill_disc(at, radius + 1.5f, sides, with_alpha(UI_WELL, 200));
    ui_fill_disc(at, radius, sides, is_near || *held == id ? UI_TEXT : self->color);
    bool is_dragged = *held == id && ui_get_mouse().dragging;
    *local = is_dragged ? pen_mouse(self) : *local;
    return is_dragged;
}

static float distance_to_segment(ui_point point, ui_point from, ui_point to) {
    ui_point along = {to.x - from.x, to.y - from.y};
    float length_squared = fmaxf(along.x * along.x + along.y * along.y, 1e-6f);
    float fraction = clamp(((point.x - from.x) * along.x + (point.y - from.y) * along.y) / length_squared, 0, 1);
    return distance(point, (ui_point){from.x + fraction * along.x, from.y + fraction * along.y});
}

static void outline(pen *self, const ui_point *points, int count) {
    ui_draw_path(points, count, false, with_alpha(self->color, 200), 1.5f);
    for (int i = 1; self->item.pressed && i < count; i++) {
        self->is_touched |= distance_to_segment(ui_get_mouse().at, points[i - 1], points[i]) < REACH / 2;
    }
}

void pen_line(pen *self, ui_point from, ui_point to) {
    outline(self, (const ui_point[]){pen_on_screen(self, from), pen_on_screen(self, to)}, 2);
}

void pen_arc(pen *self, float radius, float sweep) {
    ui_point points[ARC_SAMPLES + 1];
    for (int i = 0; i <= ARC_SAMPLES; i++) {
        points[i] = pen_on_screen(self, turned((ui_point){radius, 0}, sweep * (float)i / ARC_SAMPLES));
    }
    outline(self, points, ARC_SAMPLES + 1);
}

void drag_by_outline(pen *self, mote_property x, mote_property y) {
    viewport *view = &self->app->view;
    int id = ++self->handles;
    ui_point from_center = turned(pen_mouse(self), self->angle);
    if (self->is_touched && view->held == 0 && !self->item.double_clicked) {
        view->held = id;
        view->grip = from_center;
    } else if (view->held == id && ui_get_mouse().dragging) {
        pen_set(self, x, self->center.x + from_center.x - view->grip.x);
        pen_set(self, y, self->center.y + from_center.y - view->grip.y);
    }
}

void pen_place(pen *self, mote_property x, mote_property y, ui_color color) {
    self->center = (ui_point){pen_number(self, x), pen_number(self, y)};
    self->angle = 0;
    self->color = color;
    self->is_touched = false;
}

void move_handle(pen *self, mote_property x, mote_property y) {
    ui_point to = {0, 0};
    if (pen_handle(self, &to, DIAMOND)) {
        to = turned(to, self->angle);
        pen_set(self, x, self->center.x + to.x);
        pen_set(self, y, self->center.y + to.y);
    }
}

void radius_handle(pen *self, mote_property radius, float sweep) {
    pen_arc(self, pen_number(self, radius), sweep);
    ui_point to = turned((ui_point){pen_number(self, radius), 0}, sweep < 360 ? sweep / 2 : 0);
    if (pen_handle(self, &to, ROUND)) {
        pen_set(self, radius, hypotf(to.x, to.y));
    }
}

float heading(ui_point point) {
    return atan2f(point.y, point.x) / DEGREE;
}

void turn_handle(pen *self, mote_property rotation, float reach) {
    ui_point to = {reach + pen_points(self, 26), 0};
    ui_draw_line(pen_on_screen(self, (ui_point){reach, 0}), pen_on_screen(self, to), with_alpha(self->color, 90), 1);
    if (pen_handle(self, &to, ROUND)) {
        pen_set(self, rotation, snapped_angle(remainderf(self->angle + heading(to), 360)));
    }
}

void box_handles(pen *self, mote_property width, mote_property height, mote_property rotation) {
    ui_point half = {pen_number(self, width) / 2, height == width ? 0 : pen_number(self, height) / 2};
    ui_point corners[] = {half, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    for (int i = 0; i < (height == width ? 1 : 4); i++) {
        pen_line(self, corners[i], corners[(i + 1) % 4]);
    }
    for (int i = 0; i < (height == width ? 2 : 4); i++) {
        if (pen_handle(self, &corners[i], ROUND)) {
            pen_set(self, width, 2 * fabsf(corners[i].x));
            pen_set(self, height, 2 * fabsf(height == width ? corners[i].x : corners[i].y));
        }
    }
    turn_handle(self, rotation, half.x);
}

void pen_caption(const pen *self, const char *text) {
    ui_point at = pen_on_screen(self, (ui_point){0, 0});
    ui_draw_text((ui_rect){at.x + 9, at.y - 22, 120, 18}, text, self->color);
}

float pen_points(const pen *self, float points) {
    return points / self->app->view.camera.zoom;
}

float snapped_angle(float degrees) {
    return ui_get_mouse().shift ? roundf(degrees / 15) * 15 : roundf(degrees);
}
