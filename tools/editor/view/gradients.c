// The gradient and palette editors.
#include "editor/editor.h"

#include <math.h>

#define STOP 14.0f // the side of a key's marker

enum {
    SLICES = 200
};

static ui_color color_at(const curve *line, const plot_axis *keys, float fraction) {
    float color[4];
    curve_sample(line, keys->low + fraction * (keys->high - keys->low), color);
    return color_of(color);
}

static void draw_bar(const curve *line, const plot_axis *keys, ui_rect bar) {
    int slices = (int)clamp(bar.width / 3, 1, SLICES);
    draw_chequers(bar, bar.height > 40 ? 13 : 6.5f, 0x2C2E34FF, 0x5A5E68FF);
    for (int i = 0; i < slices; i++) {
        float from = (float)i / (float)slices;
        float to = (float)(i + 1) / (float)slices;
        float left = roundf(bar.width * from);
        ui_fill_ramp((ui_rect){bar.x + left, bar.y, roundf(bar.width * to) - left, bar.height},
                     color_at(line, keys, from), color_at(line, keys, to));
    }
}

void draw_gradient_swatch(const draft *gradient, ui_rect area) {
    area.height /= (float)draft_curve_count(gradient);
    for (int c = 0; c < draft_curve_count(gradient); c++) {
        draw_bar(&gradient->curves[c], &(plot_axis){.high = 1}, area);
        area.y += area.height;
    }
}

static void draw_stop(ui_rect area, const mote_key *key, bool is_chosen) {
    ui_fill(area, is_chosen ? UI_TEXT : UI_LINE, 4);
    // A gap, so that the chosen one shows even if it is white.
    ui_fill(inset(area, 1.5f), UI_WELL, 3);
    ui_fill(inset(area, is_chosen ? 3 : 1.5f), with_alpha(color_of(key->value), 255), 2);
}

static int key_near(const curve *line, float time, float reach) {
    int found = -1;
    for (int i = 0; i < line->count; i++) {
        if (fabsf(line->keys[i].time - time) < reach) {
            reach = fabsf(line->keys[i].time - time);
            found = i;
        }
    }
    return found;
}

static bool follow_mouse(const field *self, curve *line, int which, const plot_axis *keys, ui_rect bar, ui_item item) {
    ui_mouse mouse = ui_get_mouse();
    float fraction = (mouse.at.x - bar.x) / bar.width;
    float span = keys->high - keys->low;
    float time = axis_number_at(keys, fraction, bar.width);
    int under = key_near(line, keys->low + fraction * span, (STOP / 2 + 2) / bar.width * span);
    if (item.double_clicked && under < 0) {
        field_set_focus(self, which, curve_insert(line, time));
        return true;
    }
    if (item.right_clicked && under >= 0) {
        curve_remove(line, under);
        field_set_focus(self, 0, -1);
        return true;
    }
    if (item.pressed) {
        field_set_focus(self, which, under);
    }
    focus *chosen = field_focus(self);
    if (item.active && chosen && chosen->is_held && chosen->index >= 0 && mouse.dragging) {
        chosen->index = curve_move(line, chosen->index, time);
        return true;
    }
    return false;
}

static bool draw_gradient(const field *self, draft *value, int which, float height) {
    curve *line = &value->curves[which];
    ui_rect area = ui_surface(which == 0 ? "first" : "second", ui_room().width, height);
    ui_item item = ui_last();
    float margin = self->is_large ? 20 : STOP / 2;
    ui_rect bar = {area.x + margin, area.y, area.width - 2 * margin, fmaxf(height - STOP - 2, 1)};
    plot_axis keys, values;
    fit_axes(self, value, &keys, &values);
    hold_axes(self, item, &keys, &values);
    bool changed = follow_mouse(self, line, which, &keys, bar, item);
    draw_bar(line, &keys, bar);
    if (self->is_large && which == draft_curve_count(value) - 1) {
        draw_key_axis(&keys, (ui_rect){bar.x, area.y + height, bar.width, 0});
    }
    const focus *chosen = field_focus(self);
    for (int i = 0; i < line->count; i++) {
        float x = roundf(bar.x + clamp(axis_fraction(&keys, line->keys[i].time), 0, 1) * bar.width);
        bool is_chosen = chosen && chosen->curve == which && chosen->index == i;
        ui_fill((ui_rect){x - 1, bar.y + bar.height - 5, 2, 8}, is_chosen ? UI_TEXT : UI_LINE, 0);
        draw_stop((ui_rect){x - STOP / 2, bar.y + bar.height + 2, STOP, STOP}, &line->keys[i], is_chosen);
    }
    return changed;
}

bool draw_gradients(const field *self, draft *value, float height) {
    int count = draft_curve_count(value);
    float labels = self->is_large ? 42 : 0;
    bool changed = false;
    for (int c = 0; c < count; c++) {
        changed |= draw_gradient(self, value, c, equal_width(height - labels, count));
    }
    if (self->is_large) {
        ui_space(0, labels - UI_GAP);
    }
    return changed;
}

bool draw_palette(const field *self, draft *value) {
    curve *colors = &value->curves[0];
    const focus *chosen = field_focus(self);
    int columns = (int)fmaxf((ui_room().width + UI_GAP) / ICON_ROOM, 1);
    int unwanted = -1;
    for (int i = 0; i < colors->count; i++) {
        ui_push_id(i);
        draw_stop(ui_surface("colour", ICON_WIDTH, UI_ROW), &colors->keys[i], chosen && chosen->index == i);
        if (ui_last().pressed) {
            field_set_focus(self, 0, i);
        }
        unwanted = ui_last().right_clicked ? i : unwanted;
        ui_pop_id();
        if ((i + 1) % columns != 0) {
            ui_same_line();
        }
    }
    bool adds = icon_button(ICON_ADD, false, "Add a colour");
    if (unwanted >= 0) {
        curve_remove(colors, unwanted);
        field_set_focus(self, 0, -1);
        return true;
    }
    if (!adds || colors->count == CURVE_MAX_KEYS) {
        return false;
    }
    colors->keys[colors->count] = colors->keys[colors->count - 1];
    field_set_focus(self, 0, colors->count++);
    return true;
}
