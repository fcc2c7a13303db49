#include "editor/view/widgets.h"

#include "cli/path.h"
#include "editor/model/axis.h"

#include <math.h>
#include <string.h>

float begin_row(const char *text, ui_color color, float label_width) {
    ui_draw_text(ui_surface(text, label_width - UI_GAP, UI_ROW), text, color);
    ui_same_line();
    return ui_room().width;
}

bool choice_field(const char *id, int *choice, const char *const *names, float width) {
    return choice_field_showing(id, choice, names, words_of(names[*choice]).text, width);
}

bool choice_field_showing(const char *id, int *choice, const char *const *names, const char *shown, float width) {
    int before = *choice;
    if (ui_begin_combo(id, shown, width)) {
        for (int i = 0; names[i]; i++) {
            ui_push_id(i);
            *choice = ui_selectable(words_of(names[i]).text, i == before, 0) ? i : *choice;
            ui_pop_id();
        }
        ui_end_combo();
    }
    return *choice != before;
}

bool segments(int *choice, const char *const *labels, int count, float width) {
    int before = *choice;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ui_same_line();
        }
        *choice = ui_button(labels[i], equal_width(width, count), i == before) ? i : *choice;
    }
    return *choice != before;
}

bool slider(const char *name, float *value, float min, float max, float width) {
    ui_rect area = ui_surface("slider", width, UI_ROW);
    ui_item item = ui_last();
    float before = *value;
    if (item.active && ui_get_mouse().left) {
        plot_axis along = {.min = min, .max = max, .low = min, .high = max};
        *value = axis_number_at(&along, (ui_get_mouse().at.x - area.x) / width, width);
    }
    ui_fill(area, UI_WELL, 4);
    ui_fill((ui_rect){area.x, area.y, fmaxf(width * clamp((*value - min) / (max - min), 0, 1), 4), UI_ROW},
            item.hovered || item.active ? 0x4A6894FF : UI_SELECTED, 4);
    path number = path_format("%.4g", *value);
    float number_width = ui_text_width(number.text) + 6;
    ui_draw_text((ui_rect){area.x + 6, area.y, width - number_width - 10, UI_ROW}, name, UI_TEXT);
    ui_draw_text((ui_rect){area.x + width - number_width, area.y, number_width, UI_ROW}, number.text, UI_TEXT);
    return *value != before;
}

bool float_field(const char *id, float *value, double step, double min, double max, const char *unit, float width) {
    double number = *value;
    bool changed = ui_number(id, &number, step, min, max, unit, width);
    *value = (float)number;
    return changed;
}

void align_right(float width) {
    ui_same_line();
    ui_rect room = ui_room();
    ui_move_to(room.x + fmaxf(room.width - width, 0), room.y);
}

float equal_width(float width, int count) {
    return floorf((width - UI_GAP * (float)(count - 1)) / (float)count);
}

void draw_badge(ui_point corner, const char *text) {
    ui_rect tag = {corner.x, corner.y, ui_text_width(text) + 8, 16};
    ui_fill(tag, with_alpha(UI_SELECTED, 230), 3);
    ui_draw_text((ui_rect){tag.x + 4, tag.y, tag.width, tag.height}, text, UI_TEXT);
}

static bool is_inside_letter(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

void draw_name(ui_rect area, const char *name, ui_color color) {
    path shown = path_format("%s", name);
    int length = (int)strlen(shown.text);
    for (int kept = length < 80 ? length - 1 : 80; kept > 1 && ui_text_width(shown.text) > area.width; kept--) {
        int head = kept / 2;
        int tail = length - (kept - head);
        while (head > 0 && is_inside_letter(name[head])) {
            head--;
        }
        while (is_inside_letter(name[tail])) {
            tail++;
        }
        shown = path_format("%.*s..%s", head, name, name + tail);
    }
    ui_draw_text(area, shown.text, color);
}

void draw_chequers(ui_rect area, float side, ui_color dark, ui_color light) {
    ui_fill(area, dark, 0);
    for (int row = 0; (float)row * side < area.height; row++) {
        for (int column = row % 2; (float)column * side < area.width; column += 2) {
            float x = (float)column * side;
            float y = (float)row * side;
            ui_fill((ui_rect){area.x + x, area.y + y, fminf(side, area.width - x), fminf(side, area.height - y)}, light,
                    0);
        }
    }
}

ui_color color_of(const float rgba[4]) {
    ui_color color = 0;
    for (int c = 0; c < 4; c++) {
        color = color << 8 | (ui_color)lroundf(clamp(rgba[c], 0, 1) * 255);
    }
    return color;
}

ui_color with_alpha(ui_color color, int alpha) {
    return (color & ~0xFFU) | (ui_color)alpha;
}

ui_rect inset(ui_rect area, float margin) {
    return (ui_rect){area.x + margin, area.y + margin, area.width - 2 * margin, area.height - 2 * margin};
}

float distance(ui_point a, ui_point b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}
