// The gradient and palette editors.
#include "editor/editor.h"

#include <math.h>

#define BAR_HEIGHT 26.0f
#define STOP 14.0f // the side of a key's marker

enum {
    SLICES = 96
};

static ui_color color_at(const curve *line, float time) {
    float color[4];
    curve_sample(line, time, color);
    return color_of(color);
}

static void draw_bar(const curve *line, ui_rect bar) {
    draw_chequers(bar, BAR_HEIGHT / 4, 0x2C2E34FF, 0x5A5E68FF);
    for (int i = 0; i < SLICES; i++) {
        float left = roundf(bar.width * (float)i / SLICES);
        float right = roundf(bar.width * (float)(i + 1) / SLICES);
        ui_fill_ramp((ui_rect){bar.x + left, bar.y, right - left, bar.height}, color_at(line, (float)i / SLICES),
                     color_at(line, (float)(i + 1) / SLICES));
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

static bool follow_mouse(const field *self, curve *line, int which, ui_rect bar, ui_item item) {
    ui_mouse mouse = ui_get_mouse();
    float exact = (mouse.at.x - bar.x) / bar.width;
    float time = roundf(exact * 100) / 100;
    int under = key_near(line, exact, (STOP / 2 + 2) / bar.width);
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

static bool draw_gradient(const field *self, curve *line, int which) {
    ui_rect area = ui_surface(which == 0 ? "first" : "second", ui_room().width, BAR_HEIGHT + STOP + 2);
    ui_item item = ui_last();
    ui_rect bar = {area.x + STOP / 2, area.y, area.width - STOP, BAR_HEIGHT};
    bool changed = follow_mouse(self, line, which, bar, item);
    draw_bar(line, bar);
    const focus *chosen = field_focus(self);
    for (int i = 0; i < line->count; i++) {
        float x = roundf(bar.x + line->keys[i].time * bar.width);
        bool is_chosen = chosen && chosen->curve == which && chosen->index == i;
        ui_fill((ui_rect){x - 1, bar.y + bar.height - 5, 2, 8}, is_chosen ? UI_TEXT : UI_LINE, 0);
        draw_stop((ui_rect){x - STOP / 2, bar.y + bar.height + 2, STOP, STOP}, &line->keys[i], is_chosen);
    }
    return changed;
}

bool draw_gradients(const field *self, draft *value) {
    bool changed = draw_gradient(self, &value->curves[0], 0);
    return (value->form == MOTE_FORM_CURVES && draw_gradient(self, &value->curves[1], 1)) || changed;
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
