// The curve editor: small among the properties, or large with labelled axes and tangent handles.
#include "editor/editor.h"
#include "editor/model/tangents.h"

#include <math.h>

#define REACH 9.0f // of the mouse, round a key
#define HANDLE_LENGTH 44.0f
#define LABEL_HEIGHT 18.0f

enum {
    SAMPLES = 240
};

typedef struct plot {
    ui_rect area;
    plot_axis keys, values;
    bool is_large;
} plot;

static const ui_color line_colors[2] = {UI_ACCENT, UI_COOL};

void fit_axes(const field *self, const draft *value, plot_axis *keys, plot_axis *values) {
    float least[2] = {0, 0};
    float most[2] = {0, 0};
    for (int c = 0; value->form > MOTE_FORM_RAMP && c < draft_curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            const float numbers[2] = {value->curves[c].keys[i].time, value->curves[c].keys[i].value[0]};
            for (int n = 0; n < 2; n++) {
                least[n] = fminf(least[n], numbers[n]);
                most[n] = fmaxf(most[n], numbers[n]);
            }
        }
    }
    *keys = self->keys;
    *values = self->values;
    axis_fit(keys, least[0], most[0], 1);
    axis_fit(values, least[1], most[1], (float)(100 * slot_step(self->app->work.effect, self->at, 0)));
}

void hold_axes(const field *self, ui_item item, plot_axis *keys, plot_axis *values) {
    plot_axis *held = self->app->properties.held_axes;
    if (item.pressed) {
        held[0] = *keys;
        held[1] = *values;
    } else if (item.active && ui_get_mouse().left && field_focus(self)) {
        *keys = held[0];
        *values = held[1];
    }
}

static ui_point place(const plot *graph, float time, float number) {
    float up = clamp(axis_fraction(&graph->values, number), -0.04f, 1.04f);
    return (ui_point){graph->area.x + clamp(axis_fraction(&graph->keys, time), -0.02f, 1.02f) * graph->area.width,
                      graph->area.y + (1 - up) * graph->area.height};
}

static ui_point place_key(const plot *graph, const mote_key *key) {
    return place(graph, key->time, key->value[0]);
}

static float time_at(const plot *graph, float x) {
    return axis_number_at(&graph->keys, (x - graph->area.x) / graph->area.width, graph->area.width);
}

// Points of the screen upwards for one to the right, at a slope of 1.
static float steepness(const plot *graph) {
    return graph->area.height / (graph->values.high - graph->values.low) /
           (graph->area.width / (graph->keys.high - graph->keys.low));
}

static bool place_handle(const plot *graph, const curve *line, int key, int side, ui_point *handle) {
    float slope;
    if (!graph->is_large || key < 0 || key >= line->count || !tangent_get(line, key, side, &slope)) {
        return false;
    }
    float turn = atanf(slope * steepness(graph));
    ui_point from = place_key(graph, &line->keys[key]);
    float length = fminf(HANDLE_LENGTH, distance(from, place_key(graph, &line->keys[key + side])) / 2);
    *handle = (ui_point){from.x + (float)side * length * cosf(turn), from.y - (float)side * length * sinf(turn)};
    return true;
}

static void put_handle(const plot *graph, curve *line, const focus *chosen, ui_point mouse) {
    ui_point from = place_key(graph, &line->keys[chosen->index]);
    float side = (float)chosen->handle;
    float run = side * fmaxf(side * (mouse.x - from.x), 1);
    tangent_set(line, chosen->index, chosen->handle, (from.y - mouse.y) / run / steepness(graph));
}

static void put_key(const plot *graph, curve *line, focus *chosen, ui_point mouse) {
    float up = 1 - (mouse.y - graph->area.y) / graph->area.height;
    // The edge holds on to a key for a moment, which makes exactly 0 easy to hit.
    up = up < 0 && up * graph->area.height > -20 ? 0 : up;
    line->keys[chosen->index].value[0] = axis_number_at(&graph->values, up, 3 * graph->area.height);
    if (!ui_get_mouse().shift) {
        chosen->index = curve_move(line, chosen->index, time_at(graph, mouse.x));
    }
}

// The key under the mouse, or a handle of the chosen one. Its index is -1 if there is neither.
static focus find_pointed(const plot *graph, const draft *value, const focus *chosen, ui_point mouse) {
    focus found = {.index = -1};
    float nearest = REACH;
    for (int c = 0; c < draft_curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            for (int side = -1; side <= 1; side++) {
                ui_point at = place_key(graph, &value->curves[c].keys[i]);
                bool is_there = side == 0 || (chosen && chosen->curve == c && chosen->index == i &&
                                              place_handle(graph, &value->curves[c], i, side, &at));
                if (is_there && distance(at, mouse) < nearest) {
                    nearest = distance(at, mouse);
                    found = (focus){.curve = c, .index = i, .handle = side};
                }
            }
        }
    }
    return found;
}

static void add_key(const field *self, const plot *graph, draft *value, ui_point mouse) {
    float time = time_at(graph, mouse.x);
    float away[2] = {0, INFINITY};
    for (int c = 0; c < draft_curve_count(value); c++) {
        float number[4];
        curve_sample(&value->curves[c], time, number);
        away[c] = distance(place(graph, time, number[0]), mouse);
    }
    int nearer = away[1] < away[0];
    int added = curve_insert(&value->curves[nearer], time);
    if (added >= 0) {
        field_set_focus(self, nearer, added);
        put_key(graph, &value->curves[nearer], field_focus(self), mouse);
    }
}

static bool follow_mouse(const field *self, const plot *graph, draft *value, ui_item item) {
    ui_mouse mouse = ui_get_mouse();
    focus under = find_pointed(graph, value, field_focus(self), mouse.at);
    if (item.double_clicked && under.index < 0) {
        add_key(self, graph, value, mouse.at);
        return true;
    }
    if (item.right_clicked && under.index >= 0 && under.handle == 0) {
        curve_remove(&value->curves[under.curve], under.index);
        field_set_focus(self, 0, -1);
        return true;
    }
    if (item.pressed) {
        field_set_focus(self, under.curve, under.index);
        field_focus(self)->handle = under.handle;
    }
    focus *chosen = field_focus(self);
    if (!item.active || !chosen || !chosen->is_held || chosen->index < 0 || !mouse.dragging) {
        return false;
    }
    if (chosen->handle != 0) {
        put_handle(graph, &value->curves[chosen->curve], chosen, mouse.at);
    } else {
        put_key(graph, &value->curves[chosen->curve], chosen, mouse.at);
    }
    return true;
}

static path tick_label(const plot_axis *along, double shown) {
    return path_format("%.6g%s", shown + 0.0, along->unit);
}

// The ticks are `*first` and the whole numbers after it, each times `*step`. Returns how many.
static int find_ticks(const plot_axis *along, float most, double *first, double *step) {
    *step = axis_tick(along, most);
    *first = ceil(along->low * along->scale / *step - 1e-4);
    return (int)(floor(along->high * along->scale / *step + 1e-4) - *first) + 1;
}

void draw_key_axis(const plot_axis *keys, ui_rect area) {
    double first, step;
    int count = find_ticks(keys, area.width / 56, &first, &step);
    for (int i = 0; i < count; i++) {
        double shown = (first + i) * step;
        float x = roundf(area.x + axis_fraction(keys, (float)(shown / keys->scale)) * area.width);
        path text = tick_label(keys, shown);
        float width = ui_text_width(text.text);
        ui_fill((ui_rect){x, area.y, 1, area.height + 4}, with_alpha(UI_LINE, 110), 0);
        ui_draw_text((ui_rect){x - width / 2, area.y + area.height + 6, width + 1, LABEL_HEIGHT}, text.text, UI_DIM);
    }
    float width = ui_text_width(keys->name);
    ui_draw_text(
        (ui_rect){area.x + (area.width - width) / 2, area.y + area.height + 4 + LABEL_HEIGHT, width + 1, LABEL_HEIGHT},
        keys->name, with_alpha(UI_DIM, 170));
}

static void draw_value_axis(const plot *graph) {
    double first, step;
    int count = find_ticks(&graph->values, graph->area.height / 22, &first, &step);
    for (int i = 0; i < count; i++) {
        double shown = (first + i) * step;
        float y = roundf(place(graph, 0, (float)(shown / graph->values.scale)).y);
        path text = tick_label(&graph->values, shown);
        float width = ui_text_width(text.text);
        ui_fill((ui_rect){graph->area.x - 4, y, graph->area.width + 4, 1}, with_alpha(UI_LINE, shown == 0 ? 255 : 110),
                0);
        ui_draw_text((ui_rect){graph->area.x - width - 10, y - LABEL_HEIGHT / 2, width + 1, LABEL_HEIGHT}, text.text,
                     UI_DIM);
    }
}

static void draw_small_grid(const plot *graph) {
    ui_rect area = graph->area;
    for (int i = 0; i <= 4; i++) {
        ui_fill((ui_rect){roundf(area.x + area.width * (float)i / 4), area.y, 1, area.height}, with_alpha(UI_LINE, 80),
                0);
        ui_fill((ui_rect){area.x, roundf(area.y + area.height * (float)i / 4), area.width, 1}, with_alpha(UI_LINE, 80),
                0);
    }
    ui_fill((ui_rect){area.x, roundf(place(graph, 0, 0).y), area.width, 1}, UI_LINE, 0);
    ui_rect text = {area.x + 6, area.y, 80, 16};
    ui_draw_text(text, path_format("%g", graph->values.high).text, with_alpha(UI_DIM, 170));
    text.y += area.height - text.height;
    ui_draw_text(text, path_format("%g", graph->values.low + 0.0f).text, with_alpha(UI_DIM, 170));
    // A driver's keys, unlike those over a life, end anywhere.
    if (isinf(graph->keys.max)) {
        path end = tick_label(&graph->keys, graph->keys.high);
        text.x = area.x + area.width - ui_text_width(end.text) - 4;
        ui_draw_text(text, end.text, with_alpha(UI_DIM, 170));
    }
}

static void draw_lines(const plot *graph, const draft *value) {
    ui_point points[2][SAMPLES + 1];
    int samples = (int)clamp(graph->area.width / 2, 2, SAMPLES);
    for (int i = 0; i <= samples; i++) {
        float time = graph->keys.low + (graph->keys.high - graph->keys.low) * (float)i / (float)samples;
        for (int c = 0; c < 2; c++) {
            float number[4] = {0};
            if (c < draft_curve_count(value)) {
                curve_sample(&value->curves[c], time, number);
            }
            points[c][i] = place(graph, time, number[0]);
        }
        if (i > 0) {
            ui_point from = {points[0][i - 1].x, fminf(points[0][i].y, points[1][i].y)};
            ui_fill((ui_rect){from.x, from.y, points[0][i].x - from.x, fabsf(points[0][i].y - points[1][i].y)},
                    with_alpha(UI_ACCENT, 26), 0);
        }
    }
    for (int c = 0; c < draft_curve_count(value); c++) {
        ui_draw_path(points[c], samples + 1, false, line_colors[c], graph->is_large ? 2 : 1.5f);
    }
}

static void draw_keys(const plot *graph, const draft *value, const focus *chosen) {
    for (int c = 0; c < draft_curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            ui_point at = place_key(graph, &value->curves[c].keys[i]);
            bool is_chosen = chosen && chosen->curve == c && chosen->index == i;
            for (int side = -1; is_chosen && side <= 1; side += 2) {
                ui_point handle;
                if (place_handle(graph, &value->curves[c], i, side, &handle)) {
                    ui_draw_line(at, handle, UI_TEXT, 1);
                    ui_fill_disc(handle, 5.5f, 4, UI_TEXT);
                }
            }
            ui_fill_disc(at, is_chosen ? 5.5f : 4, 0, is_chosen ? UI_TEXT : line_colors[c]);
        }
    }
}

bool draw_curves(const field *self, draft *value, float height) {
    ui_rect area = ui_surface("plot", ui_room().width, height);
    ui_item item = ui_last();
    plot graph = {.area = inset(area, 8), .is_large = self->is_large};
    if (self->is_large) {
        graph.area =
            (ui_rect){area.x + 68, area.y + 14, area.width - 96, fmaxf(area.height - 2 * LABEL_HEIGHT - 22, 1)};
    }
    fit_axes(self, value, &graph.keys, &graph.values);
    hold_axes(self, item, &graph.keys, &graph.values);
    bool changed = follow_mouse(self, &graph, value, item);
    ui_fill(area, UI_WELL, 4);
    if (self->is_large) {
        draw_key_axis(&graph.keys, graph.area);
        draw_value_axis(&graph);
    } else {
        draw_small_grid(&graph);
    }
    draw_lines(&graph, value);
    float input = present_input(self->app, self->at);
    if (!isnan(input)) {
        ui_fill((ui_rect){roundf(place(&graph, input, 0).x), graph.area.y, 1, graph.area.height}, DRIVER_COLOR, 0);
    }
    draw_keys(&graph, value, field_focus(self));
    return changed;
}

void draw_curve_swatch(const draft *shape, ui_rect area) {
    plot graph = {.area = inset(area, 4), .keys = {.high = 1}, .values = {.high = 1}};
    for (int i = 0; i < shape->curves[0].count; i++) {
        graph.values.low = fminf(graph.values.low, shape->curves[0].keys[i].value[0]);
    }
    ui_fill(area, UI_WELL, 3);
    draw_lines(&graph, shape);
}
