// The handles for how particles are launched, for rings and beams, and for the box that they wrap in.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/view/pen.h"

#include <math.h>

#define LAUNCH_COLOR 0xFFE27AFFU
#define FORM_COLOR 0xFF8FC8FFU
#define WRAP_COLOR 0xA8B4C8FFU
#define LONGEST_ARROW 170.0f
#define SHORTEST_ARROW 30.0f // points; one that is dragged shorter stops the particles

static interval range_of(const pen *self, mote_property property) {
    return slot_range(self->app->work.effect, slot_beside(self->at, property));
}

static void scale_to(const pen *self, mote_property property, double peak) {
    edit_scale_to(&self->app->work, slot_beside(self->at, property), peak);
}

// The arrow reaches as far as the fastest particle goes in this time. It is cut to stay in view, but not during a drag.
static float arrow_seconds(const pen *self) {
    double drag = range_of(self, MOTE_PROP_DRAG).max;
    double speed = slot_range(document_committed(&self->app->work), slot_beside(self->at, MOTE_PROP_SPEED)).max;
    double seconds = fmin(fmin(fmax(range_of(self, MOTE_PROP_LIFE).max, 0.02), 0.75), drag > 1 ? 1 / drag : 1);
    return (float)fmin(seconds, pen_points(self, LONGEST_ARROW) / fmax(speed, 1));
}

static void set_angles(const pen *self, double middle, double spread) {
    edit_set_range(&self->app->work, slot_beside(self->at, MOTE_PROP_ANGLE),
                   (interval){middle - spread, middle + spread});
}

void draw_launch(pen *self) {
    interval angles = range_of(self, MOTE_PROP_ANGLE);
    float speed = (float)range_of(self, MOTE_PROP_SPEED).max;
    int held = self->app->view.held - self->handles;
    if (speed < 0 || (speed == 0 && self->app->properties.tab != TAB_MOTION && held != 1)) {
        self->handles += 3;
        return;
    }
    float middle = (float)(angles.min + angles.max) / 2;
    float spread = (float)fmin(fabs(angles.max - angles.min) / 2, 180);
    float shortest = pen_points(self, SHORTEST_ARROW);
    float length = fmaxf(speed * arrow_seconds(self), shortest);
    pen_place(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, LAUNCH_COLOR);
    self->angle = middle - spread;
    pen_arc(self, length * 0.7f, 2 * spread);
    self->angle = middle;
    ui_point tip = {length, 0};
    pen_line(self, (ui_point){0, 0}, tip);
    for (int side = -1; side <= 1; side += 2) {
        pen_line(self, tip, (ui_point){length - pen_points(self, 15), (float)side * pen_points(self, 7)});
    }
    if (pen_handle(self, &tip, ROUND)) {
        float reach = hypotf(tip.x, tip.y);
        set_angles(self, snapped_angle(fmodf(middle + heading(tip) + 720, 360)), spread);
        scale_to(self, MOTE_PROP_SPEED, reach < shortest ? 0 : roundf(reach / arrow_seconds(self)));
    }
    for (int side = -1; side <= 1; side += 2) {
        ui_point edge = turned((ui_point){length * 0.7f, 0}, (float)side * spread);
        if (spread < 180) {
            ui_draw_line(pen_on_screen(self, (ui_point){0, 0}), pen_on_screen(self, edge), with_alpha(self->color, 90),
                         1);
        }
        if (pen_handle(self, &edge, ROUND)) {
            float wanted = snapped_angle(fabsf(heading(edge)));
            set_angles(self, middle, wanted > 175 ? 180 : wanted);
        }
    }
}

// As it is at its largest.
static void draw_ring(pen *self) {
    float radius = (float)range_of(self, MOTE_PROP_SIZE).max / 2;
    float inner = (float)range_of(self, MOTE_PROP_FORM_INNER).max;
    float sweep = (float)range_of(self, MOTE_PROP_FORM_ARC).max;
    self->angle = -pen_number(self, MOTE_PROP_ROTATION);
    pen_arc(self, radius, sweep);
    pen_arc(self, radius * inner, sweep);
    ui_point outer = turned((ui_point){radius, 0}, sweep / 4);
    if (pen_handle(self, &outer, ROUND)) {
        scale_to(self, MOTE_PROP_SIZE, fmaxf(roundf(2 * hypotf(outer.x, outer.y)), 1));
    }
    ui_point hole = turned((ui_point){radius * inner, 0}, sweep / 2);
    if (pen_handle(self, &hole, ROUND) && radius > 0) {
        scale_to(self, MOTE_PROP_FORM_INNER, fmin(roundf(100 * hypotf(hole.x, hole.y) / radius), 99) / 100);
    }
    ui_point end = turned((ui_point){radius, 0}, sweep);
    if (pen_handle(self, &end, DIAMOND)) {
        float wanted = snapped_angle(fmodf(heading(end) + 360, 360));
        scale_to(self, MOTE_PROP_FORM_ARC, wanted < 4 || wanted > 356 ? 360 : wanted);
    }
}

static void draw_beam(pen *self) {
    const play_target *target = &self->app->playback.target;
    ui_point start = self->center;
    pen_place(self, MOTE_PROP_FORM_TO_X, MOTE_PROP_FORM_TO_Y, FORM_COLOR);
    if (target->is_set) {
        self->center = (ui_point){(float)target->place[0] - self->origin.x, (float)target->place[1] - self->origin.y};
    } else {
        move_handle(self, MOTE_PROP_FORM_TO_X, MOTE_PROP_FORM_TO_Y);
    }
    ui_point along = {self->center.x - start.x, self->center.y - start.y};
    self->center = (ui_point){start.x + along.x / 2, start.y + along.y / 2};
    self->angle = heading(along);
    ui_point side = {0, (float)range_of(self, MOTE_PROP_SIZE).max / 2};
    pen_line(self, side, (ui_point){0, -side.y});
    if (pen_handle(self, &side, ROUND)) {
        scale_to(self, MOTE_PROP_SIZE, fmaxf(roundf(2 * fabsf(side.y)), 1));
    }
}

void draw_form(pen *self) {
    float type = pen_number(self, MOTE_PROP_FORM_TYPE);
    pen_place(self, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, FORM_COLOR);
    if (type == MOTE_FORM_TYPE_RING) {
        draw_ring(self);
    } else if (type == MOTE_FORM_TYPE_BEAM) {
        draw_beam(self);
    }
}

void draw_wrap(pen *self) {
    static const mote_property sides[] = {MOTE_PROP_WRAP_WIDTH, MOTE_PROP_WRAP_HEIGHT};
    self->center = (ui_point){0, 0};
    self->color = WRAP_COLOR;
    for (int edge = 0; edge < 4; edge++) {
        float half = pen_number(self, sides[edge % 2]) / 2;
        float other = pen_number(self, sides[1 - edge % 2]) / 2;
        if (half == 0) {
            continue;
        }
        other = other > 0 ? other : pen_points(self, 4000);
        self->angle = 90 * (float)edge;
        ui_point middle = {half, 0};
        pen_line(self, (ui_point){half, -other}, (ui_point){half, other});
        if (pen_handle(self, &middle, ROUND)) {
            pen_set(self, sides[edge % 2], fmaxf(2 * fabsf(middle.x), 1));
        }
    }
}
