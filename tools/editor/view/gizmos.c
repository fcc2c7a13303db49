// Outlines and handles on the canvas. Handles are numbered in the order that they are drawn.
#include "editor/editor.h"
#include "editor/model/edits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REACH 9.0f
#define DEGREE 0.017453293f
#define FORCE_COLOR 0xD48CFFFFU
#define COLLIDER_COLOR 0x5FD6A0FFU

enum {
    ROUND = 0,
    DIAMOND = 4,
    ARC_SAMPLES = 64,
    MOST_CORNERS = 512, // that get handles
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

static float number(const pen *self, mote_property property) {
    return (float)slot_number(self->app->work.effect, slot_beside(self->at, property));
}

static void set(const pen *self, mote_property property, float value) {
    if (roundf(value) != number(self, property)) {
        edit_set_number(&self->app->work, slot_beside(self->at, property), roundf(value));
    }
}

static ui_point turned(ui_point point, float degrees) {
    float c = cosf(degrees * DEGREE);
    float s = sinf(degrees * DEGREE);
    return (ui_point){c * point.x - s * point.y, s * point.x + c * point.y};
}

static ui_point on_screen(const pen *self, ui_point local) {
    ui_point offset = turned(local, self->angle);
    return viewport_to_screen(&self->app->view, (ui_point){self->origin.x + self->center.x + offset.x,
                                                           self->origin.y + self->center.y + offset.y});
}

static ui_point mouse_in(const pen *self) {
    ui_point world = viewport_to_world(&self->app->view, ui_get_mouse().at);
    return turned((ui_point){world.x - self->origin.x - self->center.x, world.y - self->origin.y - self->center.y},
                  -self->angle);
}

static bool is_under_mouse(const pen *self, ui_point local) {
    return self->item.hovered && distance(on_screen(self, local), ui_get_mouse().at) < REACH;
}

// While it is dragged, returns true and puts the mouse in `local`.
static bool handle(pen *self, ui_point *local, int sides) {
    int *held = &self->app->view.held;
    int id = ++self->handles;
    bool is_near = *held == 0 && is_under_mouse(self, *local);
    *held = is_near && self->item.pressed ? id : *held;
    ui_point at = on_screen(self, *local);
    float radius = (is_near || *held == id ? 6 : 4.5f) + (sides == DIAMOND ? 2 : 0);
    ui_fill_disc(at, radius + 1.5f, sides, with_alpha(UI_WELL, 200));
    ui_fill_disc(at, radius, sides, is_near || *held == id ? UI_TEXT : self->color);
    bool is_dragged = *held == id && ui_get_mouse().dragging;
    *local = is_dragged ? mouse_in(self) : *local;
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

static void line(pen *self, ui_point from, ui_point to) {
    outline(self, (const ui_point[]){on_screen(self, from), on_screen(self, to)}, 2);
}

static void arc(pen *self, float radius, float sweep) {
    ui_point points[ARC_SAMPLES + 1];
    for (int i = 0; i <= ARC_SAMPLES; i++) {
        points[i] = on_screen(self, turned((ui_point){radius, 0}, sweep * (float)i / ARC_SAMPLES));
    }
    outline(self, points, ARC_SAMPLES + 1);
}

// Comes after a thing's handles, which have the first claim on a press.
static void drag_by_outline(pen *self, mote_property x, mote_property y) {
    viewport *view = &self->app->view;
    int id = ++self->handles;
    ui_point from_center = turned(mouse_in(self), self->angle);
    if (self->is_touched && view->held == 0 && !self->item.double_clicked) {
        view->held = id;
        view->grip = from_center;
    } else if (view->held == id && ui_get_mouse().dragging) {
        set(self, x, self->center.x + from_center.x - view->grip.x);
        set(self, y, self->center.y + from_center.y - view->grip.y);
    }
}

static void place(pen *self, mote_property x, mote_property y, ui_color color) {
    self->center = (ui_point){number(self, x), number(self, y)};
    self->angle = 0;
    self->color = color;
    self->is_touched = false;
}

static void move_handle(pen *self, mote_property x, mote_property y) {
    ui_point to = {0, 0};
    if (handle(self, &to, DIAMOND)) {
        to = turned(to, self->angle);
        set(self, x, self->center.x + to.x);
        set(self, y, self->center.y + to.y);
    }
}

static void radius_handle(pen *self, mote_property radius, float sweep) {
    arc(self, number(self, radius), sweep);
    ui_point to = turned((ui_point){number(self, radius), 0}, sweep < 360 ? sweep / 2 : 0);
    if (handle(self, &to, ROUND)) {
        set(self, radius, hypotf(to.x, to.y));
    }
}

static float heading(ui_point point) {
    return atan2f(point.y, point.x) / DEGREE;
}

// Stands a little beyond `reach`, on a stalk. Shift snaps to 15 degrees.
static void turn_handle(pen *self, mote_property rotation, float reach) {
    ui_point to = {reach + 26 / self->app->view.camera.zoom, 0};
    ui_draw_line(on_screen(self, (ui_point){reach, 0}), on_screen(self, to), with_alpha(self->color, 90), 1);
    if (handle(self, &to, ROUND)) {
        float angle = remainderf(self->angle + heading(to), 360);
        set(self, rotation, ui_get_mouse().shift ? roundf(angle / 15) * 15 : angle);
    }
}

// With `height` the same as `width`, a line.
static void box_handles(pen *self, mote_property width, mote_property height, mote_property rotation) {
    ui_point half = {number(self, width) / 2, height == width ? 0 : number(self, height) / 2};
    ui_point corners[] = {half, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    for (int i = 0; i < (height == width ? 1 : 4); i++) {
        line(self, corners[i], corners[(i + 1) % 4]);
    }
    for (int i = 0; i < (height == width ? 2 : 4); i++) {
        if (handle(self, &corners[i], ROUND)) {
            set(self, width, 2 * fabsf(corners[i].x));
            set(self, height, 2 * fabsf(height == width ? corners[i].x : corners[i].y));
        }
    }
    turn_handle(self, rotation, half.x);
}

static void sector_handles(pen *self) {
    float sweep = number(self, MOTE_PROP_SHAPE_ARC);
    ui_point inner = {number(self, MOTE_PROP_SHAPE_INNER_RADIUS), 0};
    ui_point outer = {number(self, MOTE_PROP_SHAPE_RADIUS), 0};
    line(self, inner, outer);
    line(self, turned(inner, sweep), turned(outer, sweep));
    radius_handle(self, MOTE_PROP_SHAPE_RADIUS, sweep);
    radius_handle(self, MOTE_PROP_SHAPE_INNER_RADIUS, sweep);
    ui_point end = turned(outer, sweep);
    if (handle(self, &end, ROUND)) {
        set(self, MOTE_PROP_SHAPE_ARC, fmodf(heading(end) + 360, 360));
    }
    turn_handle(self, MOTE_PROP_SHAPE_ROTATION, outer.x);
}

static ui_point corner(const mote_value *points, size_t index) {
    return index < points->count / 2 ? (ui_point){points->numbers[2 * index], points->numbers[2 * index + 1]}
                                     : (ui_point){0, 0};
}

static void draw_edges(pen *self, const mote_value *points, const mote_value *indices, mote_shape_type type) {
    size_t count = points->count / 2;
    size_t group = type == MOTE_SHAPE_MESH ? 3 : 2;
    for (size_t i = 0; indices->count == 0 && i + (type == MOTE_SHAPE_PATH) < count; i++) {
        line(self, corner(points, i), corner(points, (i + 1) % count));
    }
    for (size_t i = 0; i < indices->count - indices->count % group; i++) {
        size_t next = i % group == group - 1 ? i + 1 - group : i + 1;
        line(self, corner(points, (size_t)indices->numbers[i]), corner(points, (size_t)indices->numbers[next]));
    }
}

// The place for a new corner that lengthens the outline least.
static size_t cheapest_gap(const mote_value *points, ui_point added, bool is_closed) {
    size_t count = points->count / 2;
    size_t best = count;
    float least = is_closed ? INFINITY : distance(corner(points, count - 1), added);
    for (size_t i = is_closed ? 0 : 1; i < count; i++) {
        ui_point from = corner(points, (i + count - 1) % count);
        float detour = distance(from, added) + distance(added, corner(points, i)) - distance(from, corner(points, i));
        if (detour < least) {
            least = detour;
            best = i;
        }
    }
    return best;
}

// Replaces `removed` corners from `index` on with `added`, which may be NULL.
static void splice(const pen *self, const mote_value *points, size_t index, size_t removed, const ui_point *added) {
    float numbers[2 * MOST_CORNERS + 2];
    size_t count = 2 * index;
    size_t rest = points->count - 2 * (index + removed);
    memcpy(numbers, points->numbers, count * sizeof *numbers);
    if (added) {
        numbers[count++] = roundf(added->x);
        numbers[count++] = roundf(added->y);
    }
    memcpy(numbers + count, points->numbers + points->count - rest, rest * sizeof *numbers);
    edit_set_numbers(&self->app->work, slot_beside(self->at, MOTE_PROP_SHAPE_POINTS), numbers, count + rest);
}

static void corner_handles(pen *self, mote_shape_type type) {
    // A copy keeps the points alive while they are changed.
    mote_effect *before = mote_effect_copy(self->app->work.effect);
    mote_value points = slot_value(before, slot_beside(self->at, MOTE_PROP_SHAPE_POINTS));
    mote_value indices = slot_value(before, slot_beside(self->at, MOTE_PROP_SHAPE_INDICES));
    indices.count = type == MOTE_SHAPE_POLYGON ? 0 : indices.count;
    draw_edges(self, &points, &indices, type);
    size_t count = points.count / 2 <= MOST_CORNERS ? points.count / 2 : 0;
    bool is_chain = indices.count == 0 && type != MOTE_SHAPE_MESH && count > 0;
    for (size_t i = 0; i < count; i++) {
        ui_point to = corner(&points, i);
        if (handle(self, &to, ROUND)) {
            splice(self, &points, i, 1, &to);
        } else if (is_chain && self->item.right_clicked && count > 3 && is_under_mouse(self, to)) {
            splice(self, &points, i, 1, NULL);
        }
    }
    if (is_chain && self->item.double_clicked && self->app->view.held == 0) {
        ui_point added = mouse_in(self);
        splice(self, &points, cheapest_gap(&points, added, type == MOTE_SHAPE_POLYGON), 0, &added);
    }
    mote_effect_release(before);
}

static void draw_shape(pen *self) {
    mote_shape_type type = (mote_shape_type)number(self, MOTE_PROP_SHAPE_TYPE);
    place(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, UI_COOL);
    // On the origin, the handle would catch a drag that was meant to move the whole effect about.
    bool is_apart = self->center.x != 0 || self->center.y != 0;
    if (is_apart || self->app->properties.tab == TAB_SHAPE || self->app->view.held == self->handles + 1) {
        move_handle(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
    } else {
        self->handles++;
    }
    self->angle = number(self, MOTE_PROP_SHAPE_ROTATION);
    if (type == MOTE_SHAPE_LINE || type == MOTE_SHAPE_BOX ||
        (type == MOTE_SHAPE_PIXELS && number(self, MOTE_PROP_SHAPE_WIDTH) > 0)) {
        box_handles(self, MOTE_PROP_SHAPE_WIDTH,
                    type == MOTE_SHAPE_LINE ? MOTE_PROP_SHAPE_WIDTH : MOTE_PROP_SHAPE_HEIGHT, MOTE_PROP_SHAPE_ROTATION);
    } else if (type == MOTE_SHAPE_CIRCLE || type == MOTE_SHAPE_RING) {
        radius_handle(self, MOTE_PROP_SHAPE_RADIUS, 360);
    } else if (type == MOTE_SHAPE_ARC) {
        sector_handles(self);
    } else if (type >= MOTE_SHAPE_POLYGON && type <= MOTE_SHAPE_MESH) {
        corner_handles(self, type);
    }
    if (type == MOTE_SHAPE_RING) {
        self->angle = 180;
        radius_handle(self, MOTE_PROP_SHAPE_INNER_RADIUS, 360);
    }
    drag_by_outline(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
}

static void caption(const pen *self, const char *text) {
    ui_point at = on_screen(self, (ui_point){0, 0});
    ui_draw_text((ui_rect){at.x + 9, at.y - 22, 120, 18}, text, self->color);
}

static void draw_force(pen *self) {
    place(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y, FORCE_COLOR);
    caption(self, property_info(MOTE_PROP_FORCE_TYPE).choices[(int)number(self, MOTE_PROP_FORCE_TYPE)]);
    move_handle(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y);
    if (number(self, MOTE_PROP_FORCE_RADIUS) > 0 || self->app->view.held == self->handles + 1) {
        radius_handle(self, MOTE_PROP_FORCE_RADIUS, 360);
    } else {
        self->handles++;
    }
    drag_by_outline(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y);
}

static void draw_collider(pen *self) {
    mote_collider_type type = (mote_collider_type)number(self, MOTE_PROP_COLLIDER_TYPE);
    place(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y,
          number(self, MOTE_PROP_COLLIDER_KILL) != 0 ? UI_DANGER : COLLIDER_COLOR);
    move_handle(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y);
    if (type == MOTE_COLLIDER_CIRCLE) {
        radius_handle(self, MOTE_PROP_COLLIDER_RADIUS, 360);
    } else {
        self->angle = number(self, MOTE_PROP_COLLIDER_ROTATION);
        box_handles(self, MOTE_PROP_COLLIDER_WIDTH,
                    type == MOTE_COLLIDER_BOX ? MOTE_PROP_COLLIDER_HEIGHT : MOTE_PROP_COLLIDER_WIDTH,
                    MOTE_PROP_COLLIDER_ROTATION);
    }
    drag_by_outline(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y);
}

void gizmos_draw(editor *app, ui_item item) {
    float origin[2];
    transport_place_at(&app->playback, app->playback.time, origin);
    pen self = {
        .app = app, .item = item, .at = {app->work.emitter, MOTE_PROP_NAME, 0}, .origin = {origin[0], origin[1]}};
    ui_point cross = on_screen(&self, (ui_point){0, 0});
    ui_draw_line((ui_point){cross.x - 9, cross.y}, (ui_point){cross.x + 9, cross.y}, with_alpha(UI_DIM, 200), 1);
    ui_draw_line((ui_point){cross.x, cross.y - 9}, (ui_point){cross.x, cross.y + 9}, with_alpha(UI_DIM, 200), 1);

    for (self.at.item = 0; self.at.item < (int)number(&self, MOTE_PROP_FORCES); self.at.item++) {
        draw_force(&self);
    }
    for (self.at.item = 0; self.at.item < (int)number(&self, MOTE_PROP_COLLIDERS); self.at.item++) {
        draw_collider(&self);
    }
    if (slot_applies(app->work.effect, slot_beside(self.at, MOTE_PROP_HOMING_X))) {
        place(&self, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y, UI_ACCENT);
        caption(&self, "target");
        move_handle(&self, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y);
    }
    draw_shape(&self);
}
