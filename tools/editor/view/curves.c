// The curve editor.
#include "editor/editor.h"

#include <math.h>

#define PLOT_HEIGHT 112.0f
#define REACH 9.0f // of the mouse, round a key

enum {
    SAMPLES = 150
};

typedef struct plot {
    ui_rect area;
    float low, high;
} plot;

static const ui_color line_colors[2] = {UI_ACCENT, UI_COOL};

static int curve_count(const draft *value) {
    return value->form == MOTE_FORM_CURVES ? 2 : 1;
}

// The least of 1, 2 or 5 times a power of ten that leaves some room above `number`.
static float round_up(float number) {
    if (number <= 0) {
        return 0;
    }
    float power = powf(10, floorf(log10f(number)));
    float digit = number * 1.05f / power;
    return power * (digit <= 1.5f   ? 1.5f
                    : digit <= 2    ? 2
                    : digit <= 3    ? 3
                    : digit <= 5    ? 5
                    : digit <= 7.5f ? 7.5f
                                    : 12);
}

static plot fit_plot(const field *self, const draft *value, ui_rect area) {
    float low = 0;
    float high = 0;
    for (int c = 0; c < curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            low = fminf(low, value->curves[c].keys[i].value[0]);
            high = fmaxf(high, value->curves[c].keys[i].value[0]);
        }
    }
    if (low == high) {
        high = (float)(100 * slot_step(self->app->work.effect, self->at, 0));
        low = -high;
    }
    high = self->info.max <= 1 ? 1 : round_up(high);
    return (plot){area, fmaxf(-round_up(-low), (float)self->info.min), fminf(high, (float)self->info.max)};
}

static ui_point place(const plot *graph, float time, float number) {
    float fraction = clamp((number - graph->low) / (graph->high - graph->low), -0.05f, 1.05f);
    return (ui_point){graph->area.x + time * graph->area.width, graph->area.y + (1 - fraction) * graph->area.height};
}

// Rounded to what a pixel can tell apart, so that files keep short numbers.
static void put_key(const field *self, const plot *graph, curve *line, focus *chosen, ui_point mouse) {
    float span = graph->high - graph->low;
    double grain = pow(10, floor(log10(span / 60.0)));
    double number = graph->high - (mouse.y - graph->area.y) / graph->area.height * span;
    // The edge holds on to a key for a moment, which makes exactly 0 easy to hit.
    number = number < graph->low && number > graph->low - span / 5 ? graph->low : number;
    line->keys[chosen->index].value[0] =
        (float)fmin(fmax(round(number / grain) * grain, self->info.min), self->info.max);
    chosen->index = curve_move(line, chosen->index, roundf((mouse.x - graph->area.x) / graph->area.width * 100) / 100);
}

static bool find_key(const plot *graph, const draft *value, ui_point mouse, focus *found) {
    float nearest = REACH;
    for (int c = 0; c < curve_count(value); c++) {
        for (int i = 0; i < value->curves[c].count; i++) {
            const mote_key *key = &value->curves[c].keys[i];
            float away = distance(place(graph, key->time, key->value[0]), mouse);
            if (away < nearest) {
                nearest = away;
                *found = (focus){.curve = c, .index = i};
            }
        }
    }
    return nearest < REACH;
}

static void add_key(const field *self, const plot *graph, draft *value, ui_point mouse) {
    float time = (mouse.x - graph->area.x) / graph->area.width;
    float away[2] = {0, INFINITY};
    for (int c = 0; c < curve_count(value); c++) {
        float number[4];
        curve_sample(&value->curves[c], time, number);
        away[c] = distance(place(graph, time, number[0]), mouse);
    }
    int nearer = away[1] < away[0];
    int added = curve_insert(&value->curves[nearer], time);
    if (added >= 0) {
        field_set_focus(self, nearer, added);
        put_key(self, graph, &value->curves[nearer], field_focus(self), mouse);
    }
}

static bool follow_mouse(const field *self, const plot *graph, draft *value, ui_item item) {
    ui_mouse mouse = ui_get_mouse();
    focus under = {.index = -1};
    bool is_on_key = find_key(graph, value, mouse.at, &under);
    if (item.double_clicked && !is_on_key) {
        add_key(self, graph, value, mouse.at);
        return true;
    }
    if (item.right_clicked && is_on_key) {
        curve_remove(&value->curves[under.curve], under.index);
        field_set_focus(self, 0, -1);
        return true;
    }
    if (item.pressed) {
        field_set_focus(self, under.curve, under.index);
    }
    focus *chosen = field_focus(self);
    if (item.active && chosen && chosen->is_held && chosen->index >= 0 && mouse.dragging) {
        put_key(self, graph, &value->curves[chosen->curve], chosen, mouse.at);
        return true;
    }
    return false;
}

static void draw_grid(const plot *graph) {
    for (int i = 0; i <= 4; i++) {
        float time = (float)i / 4;
        float number = graph->low + time * (graph->high - graph->low);
        ui_draw_line(place(graph, time, graph->low), place(graph, time, graph->high), with_alpha(UI_LINE, 80), 1);
        ui_draw_line(place(graph, 0, number), place(graph, 1, number), with_alpha(UI_LINE, 80), 1);
    }
    ui_draw_line(place(graph, 0, 0), place(graph, 1, 0), UI_LINE, 1);
    ui_rect text = {graph->area.x + 6, graph->area.y, 80, 16};
    ui_draw_text(text, path_format("%g", graph->high).text, with_alpha(UI_DIM, 170));
    text.y += graph->area.height - text.height;
    ui_draw_text(text, path_format("%g", graph->low + 0.0f).text, with_alpha(UI_DIM, 170));
}

static void draw_lines(const field *self, const plot *graph, const draft *value) {
    ui_point points[2][SAMPLES + 1];
    for (int i = 0; i <= SAMPLES; i++) {
        float time = (float)i / SAMPLES;
        for (int c = 0; c < 2; c++) {
            float number[4] = {0};
            if (c < curve_count(value)) {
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
    const focus *chosen = field_focus(self);
    for (int c = 0; c < curve_count(value); c++) {
        ui_draw_path(points[c], SAMPLES + 1, false, line_colors[c], 1.5f);
        for (int i = 0; i < value->curves[c].count; i++) {
            const mote_key *key = &value->curves[c].keys[i];
            bool is_chosen = chosen && chosen->curve == c && chosen->index == i;
            ui_fill_disc(place(graph, key->time, key->value[0]), is_chosen ? 5.5f : 4, 0,
                         is_chosen ? UI_TEXT : line_colors[c]);
        }
    }
}

bool draw_curves(const field *self, draft *value) {
    inspector *panel = &self->app->properties;
    ui_rect area = ui_surface("plot", ui_room().width, PLOT_HEIGHT);
    ui_item item = ui_last();
    plot graph = fit_plot(self, value, inset(area, 8));
    if (item.pressed) {
        panel->plot_low = graph.low;
        panel->plot_high = graph.high;
    } else if (item.active && ui_get_mouse().left) {
        graph = (plot){graph.area, panel->plot_low, panel->plot_high};
    }
    bool changed = follow_mouse(self, &graph, value, item);
    ui_fill(area, UI_WELL, 4);
    draw_grid(&graph);
    draw_lines(self, &graph, value);
    return changed;
}
