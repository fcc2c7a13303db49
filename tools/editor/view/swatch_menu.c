// The shapes or gradients that a value can take at a click.
#include "editor/editor.h"
#include "editor/view/grid.h"

#include <math.h>

#define MENU_WIDTH 252.0f
#define TILE_WIDTH 56.0f
#define TILE_HEIGHT 32.0f

enum {
    MOST_SWATCHES = MOST_EMITTERS + 64,
    MOST_ROWS = 7, // before it scrolls
};

// An axis without an end is drawn with room to spare, which a swatch must not take up.
static void fit_to_keys(const field *self, const draft *value, plot_axis *keys, plot_axis *values) {
    fit_axes(self, value, keys, values);
    const curve *line = &value->curves[0];
    if (isinf(keys->max) && value->form == MOTE_FORM_CURVE && line->keys[line->count - 1].time > line->keys[0].time) {
        keys->low = line->keys[0].time;
        keys->high = line->keys[line->count - 1].time;
    }
}

static void keep(const field *self, const draft *value) {
    editor *app = self->app;
    plot_axis keys, values;
    fit_to_keys(self, value, &keys, &values);
    label room;
    path name = path_format("%s of %s", property_label(self->at.property).text,
                            emitter_title(app->work.effect, self->at.emitter, &room));
    swatches_keep(&app->library, value, &keys, name.text, &app->work.report);
}

static void apply(const field *self, const swatch *chosen, draft *value) {
    plot_axis keys, values;
    fit_to_keys(self, value, &keys, &values);
    if (self->at.property == MOTE_PROP_PACE) {
        value->form = MOTE_FORM_CONSTANT; // so that every shape reaches the end of life
        value->start.min[0] = 1;
    }
    swatch_apply(chosen, value, &keys, &values);
    if (!(self->info.forms >> value->form & 1)) {
        draft_change_form(value, MOTE_FORM_CURVE);
    }
    field_set_focus(self, 0, -1);
}

static bool draw_tiles(const field *self, draft *value, const int *indices, int count) {
    swatches *library = &self->app->library;
    grid tiles = grid_place(count, TILE_WIDTH, 0, TILE_HEIGHT);
    swatch entry;
    for (int i = tiles.first; i < tiles.end && swatches_get(library, indices[i], &entry); i++) {
        ui_rect cell = grid_cell(&tiles, i);
        (value->is_color ? draw_gradient_swatch : draw_curve_swatch)(&entry.value, cell);
        if (i == tiles.pointed || entry.is_own) {
            ui_draw_frame(cell, i == tiles.pointed ? UI_TEXT : UI_COOL, 3, 1);
        }
    }
    if (tiles.pointed < 0 || !swatches_get(library, indices[tiles.pointed], &entry)) {
        return false;
    }
    ui_tooltip(entry.name, entry.is_own ? "One of yours. Shift and a right-click remove it." : NULL);
    if (tiles.item.pressed) {
        apply(self, &entry, value);
    } else if (tiles.item.right_clicked && entry.is_own && ui_get_mouse().shift) {
        swatches_remove(library, indices[tiles.pointed], &self->app->work.report);
    }
    return tiles.item.pressed;
}

bool draw_swatches(const field *self, draft *value) {
    int indices[MOST_SWATCHES];
    int count = 0;
    swatch entry;
    for (int i = 0; count < MOST_SWATCHES && swatches_get(&self->app->library, i, &entry); i++) {
        indices[count] = i;
        count += entry.value.is_color == value->is_color;
    }
    int rows = (count + 3) / 4;
    ui_begin_column("swatches", MENU_WIDTH, (float)(rows < MOST_ROWS ? rows : MOST_ROWS) * (TILE_HEIGHT + UI_GAP));
    bool changed = draw_tiles(self, value, indices, count);
    ui_end_scroll();
    ui_begin_disabled(value->form != MOTE_FORM_CURVE && value->form != MOTE_FORM_CURVES);
    if (ui_button(value->is_color ? "Keep this gradient" : "Keep this shape", MENU_WIDTH, false)) {
        keep(self, value);
    }
    ui_tooltip("Adds it to these, for every effect", NULL);
    ui_end_disabled();
    return changed;
}
