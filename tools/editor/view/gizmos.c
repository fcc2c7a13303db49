// The handles of an emitter's shape, forces and colliders, of a nested effect, and of the target.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/view/pen.h"

#include <math.h>
#include <string.h>

#define FORCE_COLOR 0xD48CFFFFU
#define COLLIDER_COLOR 0x5FD6A0FFU

enum {
    MOST_CORNERS = 512 // that get handles
};

static void sector_handles(pen *self) {
    float sweep = pen_number(self, MOTE_PROP_SHAPE_ARC);
    ui_point inner = {pen_number(self, MOTE_PROP_SHAPE_INNER_RADIUS), 0};
    ui_point outer = {pen_number(self, MOTE_PROP_SHAPE_RADIUS), 0};
    pen_line(self, inner, outer);
    pen_line(self, turned(inner, sweep), turned(outer, sweep));
    radius_handle(self, MOTE_PROP_SHAPE_RADIUS, sweep);
    radius_handle(self, MOTE_PROP_SHAPE_INNER_RADIUS, sweep);
    ui_point end = turned(outer, sweep);
    if (pen_handle(self, &end, ROUND)) {
        pen_set(self, MOTE_PROP_SHAPE_ARC, fmodf(heading(end) + 360, 360));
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
        pen_line(self, corner(points, i), corner(points, (i + 1) % count));
    }
    for (size_t i = 0; i < indices->count - indices->count % group; i++) {
        size_t next = i % group == group - 1 ? i + 1 - group : i + 1;
        pen_line(self, corner(points, (size_t)indices->numbers[i]), corner(points, (size_t)indices->numbers[next]));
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
        if (pen_handle(self, &to, ROUND)) {
            splice(self, &points, i, 1, &to);
        } else if (is_chain && self->item.right_clicked && count > 3 && pen_is_under_mouse(self, to)) {
            splice(self, &points, i, 1, NULL);
        }
    }
    if (is_chain && self->item.double_clicked && self->app->view.held == 0) {
        ui_point added = pen_mouse(self);
        splice(self, &points, cheapest_gap(&points, added, type == MOTE_SHAPE_POLYGON), 0, &added);
    }
    mote_effect_release(before);
}

static void draw_shape(pen *self) {
    mote_shape_type type = (mote_shape_type)pen_number(self, MOTE_PROP_SHAPE_TYPE);
    pen_place(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, UI_COOL);
    // On the origin, the handle would catch a drag that was meant to move the whole effect about.
    bool is_apart = self->center.x != 0 || self->center.y != 0;
    if (is_apart || self->app->properties.tab == TAB_SHAPE || self->app->view.held == self->handles + 1) {
        move_handle(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
    } else {
        self->handles++;
    }
    self->angle = pen_number(self, MOTE_PROP_SHAPE_ROTATION);
    if (type == MOTE_SHAPE_LINE || type == MOTE_SHAPE_BOX ||
        (type == MOTE_SHAPE_PIXELS && pen_number(self, MOTE_PROP_SHAPE_WIDTH) > 0)) {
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

static void draw_force(pen *self) {
    pen_place(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y, FORCE_COLOR);
    pen_caption(self, property_info(MOTE_PROP_FORCE_TYPE).choices[(int)pen_number(self, MOTE_PROP_FORCE_TYPE)]);
    move_handle(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y);
    if (pen_number(self, MOTE_PROP_FORCE_RADIUS) > 0 || self->app->view.held == self->handles + 1) {
        radius_handle(self, MOTE_PROP_FORCE_RADIUS, 360);
    } else {
        self->handles++;
    }
    drag_by_outline(self, MOTE_PROP_FORCE_X, MOTE_PROP_FORCE_Y);
}

static void draw_collider(pen *self) {
    mote_collider_type type = (mote_collider_type)pen_number(self, MOTE_PROP_COLLIDER_TYPE);
    pen_place(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y,
              pen_number(self, MOTE_PROP_COLLIDER_KILL) != 0 ? UI_DANGER : COLLIDER_COLOR);
    move_handle(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y);
    if (type == MOTE_COLLIDER_CIRCLE) {
        radius_handle(self, MOTE_PROP_COLLIDER_RADIUS, 360);
    } else {
        self->angle = pen_number(self, MOTE_PROP_COLLIDER_ROTATION);
        box_handles(self, MOTE_PROP_COLLIDER_WIDTH,
                    type == MOTE_COLLIDER_BOX ? MOTE_PROP_COLLIDER_HEIGHT : MOTE_PROP_COLLIDER_WIDTH,
                    MOTE_PROP_COLLIDER_ROTATION);
    }
    drag_by_outline(self, MOTE_PROP_COLLIDER_X, MOTE_PROP_COLLIDER_Y);
}

static void draw_entry(pen *self) {
    const float side = 60; // at a scale of 1
    pen_place(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, UI_COOL);
    move_handle(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
    self->angle = pen_number(self, MOTE_PROP_ROTATION);
    float half = side * pen_number(self, MOTE_PROP_EFFECT_SCALE);
    for (int i = 0; i < 4; i++) {
        ui_point from = turned((ui_point){half, half}, 90 * (float)i);
        pen_line(self, from, turned(from, 90));
        if (pen_handle(self, &from, ROUND)) {
            edit_set_number(&self->app->work, slot_beside(self->at, MOTE_PROP_EFFECT_SCALE),
                            fmax(round(hypotf(from.x, from.y) / (side * sqrt(2)) * 100), 1) / 100);
        }
    }
    turn_handle(self, MOTE_PROP_ROTATION, half);
    drag_by_outline(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
}

static void draw_target(pen *self) {
    double *place = self->app->playback.target.place;
    self->center = (ui_point){(float)place[0] - self->origin.x, (float)place[1] - self->origin.y};
    self->color = UI_DANGER;
    pen_arc(self, pen_points(self, 11), 360);
    pen_caption(self, " target");
    ui_point to = {0, 0};
    if (pen_handle(self, &to, ROUND) && (to.x != 0 || to.y != 0)) {
        place[0] += to.x;
        place[1] += to.y;
        editor_replay(self->app);
    }
}

void gizmos_draw(editor *app, ui_item item) {
    float origin[2];
    transport_place_at(&app->playback, app->playback.time, origin);
    pen self = {
        .app = app, .item = item, .at = {app->work.emitter, MOTE_PROP_NAME, 0}, .origin = {origin[0], origin[1]}};
    ui_point cross = pen_on_screen(&self, (ui_point){0, 0});
    ui_draw_line((ui_point){cross.x - 9, cross.y}, (ui_point){cross.x + 9, cross.y}, with_alpha(UI_DIM, 200), 1);
    ui_draw_line((ui_point){cross.x, cross.y - 9}, (ui_point){cross.x, cross.y + 9}, with_alpha(UI_DIM, 200), 1);

    if (app->playback.target.is_set) {
        draw_target(&self);
    }
    if (nested_effect(app->work.effect, app->work.emitter)) {
        draw_entry(&self);
        return;
    }
    draw_launch(&self);
    draw_form(&self);
    draw_wrap(&self);
    for (self.at.item = 0; self.at.item < (int)pen_number(&self, MOTE_PROP_FORCES); self.at.item++) {
        draw_force(&self);
    }
    for (self.at.item = 0; self.at.item < (int)pen_number(&self, MOTE_PROP_COLLIDERS); self.at.item++) {
        draw_collider(&self);
    }
    if (slot_applies(app->work.effect, slot_beside(self.at, MOTE_PROP_HOMING_X)) && !app->playback.target.is_set) {
        pen_place(&self, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y, UI_ACCENT);
        pen_caption(&self, "homing");
        move_handle(&self, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y);
    }
    draw_shape(&self);
}
