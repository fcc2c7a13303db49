// A number or a colour in any of its forms.
#include "editor/editor.h"
#include "editor/model/edits.h"

#include <math.h>
#include <string.h>

#define PLOT_HEIGHT 112.0f
#define GRADIENT_HEIGHT 42.0f
#define EASE_HEIGHT 42.0f

static const char *form_name(mote_form form, bool is_color) {
    static const char *const names[] = {"Constant", "Range", "Start and end", "Curve", "Two curves", "Palette"};
    bool is_gradient = is_color && (form == MOTE_FORM_CURVE || form == MOTE_FORM_CURVES);
    return !is_gradient ? names[form] : form == MOTE_FORM_CURVE ? "Gradient" : "Two gradients";
}

// Sets two equal ends far enough apart to see that there are two.
static void spread(const field *self, float low[4], float high[4], bool is_color) {
    if (is_color) {
        float shift = low[0] + low[1] + low[2] > 1 ? -64 : 64;
        for (int c = 0; c < 3; c++) {
            high[c] = clamp(roundf(low[c] * 255) + shift, 0, 255) / 255;
        }
        return;
    }
    double gap = fmax(fabsf(low[0]) / 4, 20 * slot_step(self->app->work.effect, self->at, 0));
    high[0] = (float)fmin(low[0] + gap, self->info.max);
    low[0] = high[0] == low[0] ? (float)fmax(low[0] - gap, self->info.min) : low[0];
}

static bool is_single(const mote_range *range, bool is_color) {
    return memcmp(range->min, range->max, (is_color ? 4 : 1) * sizeof(float)) == 0;
}

void change_form(const field *self, draft *value, mote_form form) {
    mote_form before = value->form;
    draft_change_form(value, form);
    curve *low = &value->curves[0];
    curve *high = &value->curves[1];
    bool is_one_curve =
        low->count == high->count && memcmp(low->keys, high->keys, (size_t)low->count * sizeof(mote_key)) == 0;
    for (int i = 0; form == MOTE_FORM_CURVES && is_one_curve && i < low->count; i++) {
        spread(self, low->keys[i].value, high->keys[i].value, value->is_color);
    }
    if (form == MOTE_FORM_RANGE && is_single(&value->start, value->is_color)) {
        spread(self, value->start.min, value->start.max, value->is_color);
    }
    if (form == MOTE_FORM_PALETTE && low->count == 2 &&
        memcmp(low->keys[0].value, low->keys[1].value, sizeof low->keys[0].value) == 0) {
        spread(self, low->keys[0].value, low->keys[1].value, true);
    }
    // Pace is 1 for none, and as a curve the same thing is the diagonal.
    if (self->at.property == MOTE_PROP_PACE) {
        value->start.min[0] = 1;
        low->keys[0].value[0] = before == MOTE_FORM_CONSTANT ? 0 : low->keys[0].value[0];
    }
}

static bool draw_form_menu(const field *self, draft *value) {
    align_right(ICON_WIDTH);
    if (icon_button(ICON_FORM, false, "Constant, random, or changing over life")) {
        ui_open_popup("form");
    }
    mote_form before = value->form;
    bool took_swatch = false;
    if (ui_begin_popup("form")) {
        for (mote_form form = MOTE_FORM_CONSTANT; form <= MOTE_FORM_PALETTE; form++) {
            if (self->info.forms >> form & 1 &&
                ui_menu_item(form_name(form, value->is_color), NULL, form == before, true) && form != before) {
                change_form(self, value, form);
            }
        }
        if (self->info.drive != MOTE_DRIVE_NEVER) {
            ui_separator();
            draw_drive_menu(self->app, self->at);
        }
        if (self->info.forms >> MOTE_FORM_CURVE & 1) {
            ui_separator();
            took_swatch = draw_swatches(self, value);
        }
        ui_end_popup();
    }
    return value->form != before || took_swatch;
}

static bool draw_one(const field *self, const char *id, float channels[4], float width) {
    if (self->info.kind != MOTE_KIND_COLOR) {
        return field_number(self, id, channels, width);
    }
    ui_color before = color_of(channels);
    bool changed = ui_swatch(id, channels, true, width);
    // An edge starts clear, and choosing its colour would show nothing.
    if (changed && self->at.property == MOTE_PROP_DISSOLVE_EDGE && before == 0) {
        channels[3] = 1;
    }
    // To what #RRGGBBAA can say, so that files keep that spelling.
    for (int c = 0; changed && c < 4; c++) {
        channels[c] = roundf(channels[c] * 255) / 255;
    }
    return changed;
}

// One end of a range of numbers pushes the other along.
static bool draw_pair(const field *self, mote_range *range, float width) {
    bool is_number = self->info.kind != MOTE_KIND_COLOR;
    bool low_changed = draw_one(self, "low", range->min, equal_width(width, 2));
    ui_same_line();
    bool high_changed = draw_one(self, "high", range->max, width - UI_GAP - equal_width(width, 2));
    if (is_number && range->min[0] > range->max[0]) {
        range->min[0] = range->max[0] = low_changed ? range->min[0] : range->max[0];
    }
    return low_changed || high_changed;
}

static bool draw_ramp_end(const field *self, const char *name, mote_range *range) {
    bool is_color = self->info.kind == MOTE_KIND_COLOR;
    bool can_vary = self->info.forms >> MOTE_FORM_RANGE & 1;
    bool single = is_single(range, is_color);
    ui_push_id(name[4]);
    float width = begin_row(name, UI_DIM, PROPERTY_LABEL_WIDTH) - ICON_ROOM;
    bool changed = single ? draw_one(self, "low", range->min, width) : draw_pair(self, range, width);
    bool toggled = false;
    if (can_vary) {
        ui_same_line();
        toggled = icon_button(ICON_SPREAD, !single, "Vary it from particle to particle");
    }
    if (single || toggled) {
        memcpy(range->max, range->min, sizeof range->max);
    }
    if (single && toggled) {
        spread(self, range->min, range->max, is_color);
    }
    ui_pop_id();
    return changed || toggled;
}

static void draw_ease_curve(const draft *value) {
    float width = begin_row("    ease", UI_DIM, PROPERTY_LABEL_WIDTH) - ICON_ROOM;
    draw_curve_swatch(value, ui_surface("ease", width, EASE_HEIGHT));
    ui_tooltip("From the start, at the bottom, to the end, at the top",
               "To edit its keys, make the value a curve or two curves.");
}

static void draw_enlarge_button(const field *self) {
    inspector *panel = &self->app->properties;
    bool is_open =
        panel->has_enlarged && panel->enlarged.property == self->at.property && panel->enlarged.item == self->at.item;
    align_right(ICON_ROOM + ICON_WIDTH);
    if (icon_button(ICON_ENLARGE, is_open, "Open it large, under the canvas")) {
        panel->has_enlarged = !is_open;
        panel->enlarged = self->at;
    }
}

static bool draw_first_row(const field *self, draft *value) {
    float width = self->width - ICON_ROOM;
    if (value->form == MOTE_FORM_CONSTANT && self->at.property != MOTE_PROP_PACE) {
        return draw_one(self, "low", value->start.min, width);
    }
    if (value->form == MOTE_FORM_RANGE) {
        return draw_pair(self, &value->start, width);
    }
    if (value->form == MOTE_FORM_RAMP && value->ease == MOTE_EASE_CURVE) {
        ui_text("Eased by a curve", UI_DIM);
        return false;
    }
    if (value->form == MOTE_FORM_RAMP) {
        return ease_field(&value->ease, width);
    }
    ui_text(value->form == MOTE_FORM_CONSTANT ? "Even" : form_name(value->form, value->is_color), UI_DIM);
    if (value->form == MOTE_FORM_CURVE || value->form == MOTE_FORM_CURVES) {
        draw_enlarge_button(self);
    }
    return false;
}

void draw_value(const field *self) {
    mote_value stored = slot_value(self->app->work.effect, self->at);
    draft value;
    draft_from_value(&value, &stored, self->info.kind == MOTE_KIND_COLOR);
    bool changed = draw_first_row(self, &value);
    changed |= draw_form_menu(self, &value);
    if (value.form == MOTE_FORM_RAMP) {
        changed |= draw_ramp_end(self, "    start", &value.start);
        changed |= draw_ramp_end(self, "    end", &value.end);
        if (value.ease == MOTE_EASE_CURVE) {
            draw_ease_curve(&value);
        }
    } else if (value.form > MOTE_FORM_RAMP) {
        changed |= value.form == MOTE_FORM_PALETTE ? draw_palette(self, &value)
                   : value.is_color ? draw_gradients(self, &value, GRADIENT_HEIGHT * (float)draft_curve_count(&value))
                                    : draw_curves(self, &value, PLOT_HEIGHT);
        changed |= draw_key_row(self, &value);
    }
    if (changed) {
        mote_value edited = draft_to_value(&value);
        edit_set(&self->app->work, self->at, &edited);
    }
}

static bool draw_key_time(const field *self, draft *value, focus *chosen, float width) {
    curve *line = &value->curves[chosen->curve];
    plot_axis keys, values;
    fit_axes(self, value, &keys, &values);
    double shown = line->keys[chosen->index].time * keys.scale;
    bool changed = ui_number("time", &shown, axis_tick(&keys, 200), fmax(keys.min * keys.scale, -1e9),
                             fmin(keys.max * keys.scale, 1e9), keys.unit, width);
    ui_tooltip(keys.name, NULL);
    if (changed) {
        chosen->index = curve_move(line, chosen->index, (float)(shown / keys.scale));
    }
    ui_same_line();
    return changed;
}

bool draw_key_row(const field *self, draft *value) {
    focus *chosen = field_focus(self);
    if (!chosen || (chosen->curve > 0 && value->form != MOTE_FORM_CURVES) || chosen->index < 0 ||
        chosen->index >= value->curves[chosen->curve].count) {
        // The row keeps its place, or choosing a key further down would shift that plot from under the mouse.
        ui_rect row = ui_surface("hint", ui_room().width, UI_ROW);
        ui_draw_text((ui_rect){row.x + 6, row.y, row.width - 6, UI_ROW},
                     value->form == MOTE_FORM_PALETTE ? "Click a colour to change it, right-click to remove it"
                     : self->is_large && !value->is_color
                         ? "Click a key for its handles. Double-click adds one, right-click removes it."
                         : "Double-click adds a key, right-click removes it",
                     UI_DIM);
        return false;
    }
    curve *line = &value->curves[chosen->curve];
    bool is_timed = value->form != MOTE_FORM_PALETTE;
    float width = equal_width(ui_room().width - ICON_ROOM, is_timed ? 3 : 1);
    bool changed = is_timed && draw_key_time(self, value, chosen, width);
    changed |= draw_one(self, "key", line->keys[chosen->index].value, width);
    if (is_timed) {
        ui_same_line();
        changed |= ease_field(&line->keys[chosen->index].ease, width);
    }
    align_right(ICON_WIDTH);
    if (icon_button(ICON_DELETE, false, is_timed ? "Remove this key" : "Remove this colour") && line->count > 1) {
        curve_remove(line, chosen->index);
        chosen->index = -1;
        changed = true;
    }
    return changed;
}
