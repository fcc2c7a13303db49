// The settings of a bake, in the export dialog.
#include "editor/view/export.h"

#include <math.h>

#define LABEL_WIDTH 100.0f
#define FIELD_WIDTH 140.0f

static float row(const char *name) {
    return begin_row(name, UI_DIM, LABEL_WIDTH);
}

// At 0 it shows `if_zero` in place of its unit.
static bool whole_field(const char *id, int *value, double step, int most, const char *unit, const char *if_zero,
                        float width) {
    double number = *value;
    bool changed = ui_number(id, &number, step, 0, most, *value == 0 ? if_zero : unit, width);
    *value = (int)lround(number);
    return changed;
}

static bool draw_timing(exporter *self) {
    bake_settings *settings = &self->settings;
    bool changed = ui_number("start", &settings->start, 0.01, 0, 600, " s", row("Start at"));
    ui_tooltip("Skips the build-up", NULL);
    row("Length");
    bool is_natural = settings->duration == 0;
    if (ui_checkbox("Automatic", &is_natural)) {
        settings->duration = is_natural ? 0 : fmax(self->plan.settings.duration, 0.1);
        changed = true;
    }
    if (!is_natural) {
        align_right(FIELD_WIDTH);
        changed |= ui_number("length", &settings->duration, 0.01, 0.02, 600, " s", FIELD_WIDTH);
    }
    float width = row("Frame rate");
    if (self->kind == EXPORT_SHEET && settings->columns > 0 && settings->rows > 0) {
        ui_text(path_format("%.4g fps, to fill the grid", self->plan.settings.fps).text, UI_DIM);
    } else {
        changed |= ui_number("fps", &settings->fps, 1, 1, 120, " fps", width);
    }
    row("Loop");
    return ui_checkbox("Seamless", &settings->loop) || changed;
}

static bool draw_size(exporter *self) {
    static const char *const limits[] = {"none", "128", "256", "512", "1024", "2048", "4096", NULL};
    row("Frame size");
    bool is_fitted = !self->has_size;
    bool changed = ui_checkbox("Automatic##size", &is_fitted);
    self->has_size = !is_fitted;
    if (self->has_size) {
        align_right(FIELD_WIDTH);
        changed |= ui_number("width", &self->size[0], 1, 8, BAKE_MAX_SIDE, "", equal_width(FIELD_WIDTH, 2));
        ui_same_line();
        changed |= ui_number("height", &self->size[1], 1, 8, BAKE_MAX_SIDE, "", equal_width(FIELD_WIDTH, 2));
    }
    int limit = self->settings.max_side > 0 ? (int)log2(self->settings.max_side) - 6 : 0;
    changed |= choice_field("limit", &limit, limits, row("Largest size"));
    ui_tooltip("The longest side of the picture, in pixels. The effect is scaled down to it.", NULL);
    self->settings.max_side = limit > 0 ? 64 << limit : 0;
    return changed;
}

static bool draw_background(exporter *self) {
    row("Background");
    bool changed = ui_checkbox("Transparent", &self->is_transparent);
    if (!self->is_transparent) {
        align_right(FIELD_WIDTH);
        changed |= ui_swatch("background", self->color, false, FIELD_WIDTH);
        // It starts as dark as an empty field.
        ui_draw_frame(ui_last().area, UI_DIM, 3, 1);
    } else if (self->kind == EXPORT_SHEET || self->kind == EXPORT_SEQUENCE) {
        row("Alpha");
        changed |= ui_checkbox("Premultiplied", &self->settings.premultiplied);
        ui_tooltip(
            "Keeps glows exactly right, for a game that draws the frames as premultiplied. Pixi and Phaser do so "
            "only if told.",
            NULL);
    }
    return changed;
}

static bool draw_sheet(bake_settings *settings) {
    float width = equal_width(row("Grid"), 2);
    bool changed =
        whole_field("columns", &settings->columns, 0.1, BAKE_MAX_FRAMES, " columns", " (any columns)", width);
    ui_same_line();
    changed |= whole_field("rows", &settings->rows, 0.1, BAKE_MAX_FRAMES, " rows", " (any rows)", width);
    ui_tooltip("Columns and rows together set the number of frames", NULL);
    changed |= whole_field("padding", &settings->padding, 0.1, BAKE_MAX_PADDING, " px", " px", row("Padding"));
    ui_tooltip("Clear pixels between frames", NULL);
    row("Sides");
    return ui_checkbox("Powers of two", &settings->power_of_two) || changed;
}

bool draw_bake_form(exporter *self) {
    bool changed = draw_timing(self);
    ui_space(0, 4);
    changed |= draw_size(self);
    changed |= draw_background(self);
    ui_space(0, 4);
    return (self->kind == EXPORT_SHEET && draw_sheet(&self->settings)) || changed;
}
