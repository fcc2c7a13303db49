// The icons are drawn from lines, so that they need no font.
#include "editor/view/widgets.h"

#include <math.h>
#include <stdlib.h>

#define GRID 24.0f
#define BUTTON_ICON_SIDE 14.0f

enum {
    MOST_NUMBERS = 16,
    ARC_POINTS = 17,
};

// Strokes on a grid of 24, y down. L is a line through points, C a closed one, F a filled clockwise convex one,
// D a disc (x, y, radius), and A an arc (x, y, radius, and degrees clockwise from and to).
static const char *const drawings[] = {
    [ICON_ADD] = "L12 2 12 22 L2 12 22 12",
    [ICON_COPY] = "C9 9 22 9 22 22 9 22 L5 15 2 15 2 2 15 2 15 5",
    [ICON_DELETE] = "L2 6 22 6 L9 5 9 2 15 2 15 5 F5 9 19 9 17 23 7 23",
    [ICON_CLOSE] = "L5 5 19 19 L19 5 5 19",
    [ICON_UP] = "L12 22 12 4 L4 11 12 3 20 11",
    [ICON_DOWN] = "L12 2 12 20 L4 13 12 21 20 13",
    [ICON_PLAY] = "F5 2 22 12 5 22",
    [ICON_PAUSE] = "F3 2 10 2 10 22 3 22 F14 2 21 2 21 22 14 22",
    [ICON_RESTART] = "F0 3 3 3 3 21 0 21 F3 12 14 3 14 21 F13 12 24 3 24 21",
    [ICON_BACK] = "F5 3 8 3 8 21 5 21 F8 12 19 3 19 21",
    [ICON_FORWARD] = "F16 3 19 3 19 21 16 21 F5 3 16 12 5 21",
    [ICON_LOOP] = "A12 12 9 35 320 F23 1 23 11 13 11",
    [ICON_LOCKED] = "F3 11 21 11 21 23 3 23 A12 8 5 150 390",
    [ICON_UNLOCKED] = "F1 11 17 11 17 23 1 23 A17 7 5 130 380",
    [ICON_NEW_SEED] = "C2 2 22 2 22 22 2 22 D7 7 2 D12 12 2 D17 17 2",
    [ICON_SHOWN] = "A12 19 14 212 328 A12 5 14 32 148 D12 12 4",
    [ICON_MUTED] = "A12 3 14 32 148 L5 15 2 20 L12 17 12 22 L19 15 22 20",
    [ICON_SOLO] = "A12 7 5 90 340 A12 17 5 270 520",
    [ICON_FORM] = "F5 9 19 9 12 17",
    [ICON_SPREAD] = "L12 3 12 15 L6 9 18 9 L6 20 18 20",
    [ICON_FOLDER] = "F1 3 9 3 12 7 1 7 F1 6 23 6 23 21 1 21",
    [ICON_ENLARGE] = "L14 3 21 3 21 10 L10 21 3 21 3 14 L21 3 3 21",
    [ICON_GRID] = "F2 2 10 2 10 10 2 10 F14 2 22 2 22 10 14 10 F2 14 10 14 10 22 2 22 F14 14 22 14 22 22 14 22",
    [ICON_LIST] = "L2 5 22 5 L2 12 22 12 L2 19 22 19",
    [ICON_CLOSED] = "F9 5 17 12 9 19",
    [ICON_SNAP] = "A12 12 8 0 180 L4 12 4 7 L20 12 20 7 L4 1 4 5 L20 1 20 5",
    [ICON_FIT] = "L2 4 2 20 L22 4 22 20 L6 12 18 12 L10 8 6 12 10 16 L14 8 18 12 14 16",
    [ICON_HINT] = "A12 12 11 0 360 L12 5 12 14 D12 18 2",
    [ICON_NESTED] = "C2 2 22 2 22 22 2 22 F8 8 16 8 16 16 8 16",
};

static void draw_stroke(char kind, const float *numbers, int count, ui_point corner, float scale, ui_color color) {
    ui_point points[ARC_POINTS] = {{0}};
    int used = 0;
    for (; used < count / 2; used++) {
        points[used] = (ui_point){corner.x + numbers[2 * used] * scale, corner.y + numbers[2 * used + 1] * scale};
    }
    if (kind == 'A') {
        ui_point center = points[0];
        for (used = 0; used < ARC_POINTS; used++) {
            float turn = (numbers[3] + (numbers[4] - numbers[3]) * (float)used / (ARC_POINTS - 1)) / 57.29578f;
            points[used] =
                (ui_point){center.x + cosf(turn) * numbers[2] * scale, center.y + sinf(turn) * numbers[2] * scale};
        }
    }
    if (kind == 'D') {
        ui_fill_disc(points[0], numbers[2] * scale, 0, color);
    } else if (kind == 'F') {
        ui_fill_convex(points, used, color);
    } else {
        ui_draw_path(points, used, kind == 'C', color, 2.8f * scale);
    }
}

void draw_icon(icon which, ui_rect area, float side, ui_color color) {
    ui_point corner = {area.x + (area.width - side) / 2, area.y + (area.height - side) / 2};
    for (const char *at = drawings[which]; *at;) {
        char kind = *at++;
        float numbers[MOST_NUMBERS] = {0};
        int count = 0;
        while (*at && *at < 'A') {
            char *end;
            numbers[count++] = (float)strtol(at, &end, 10);
            at = end + (*end == ' ');
        }
        draw_stroke(kind, numbers, count, corner, side / GRID, color);
    }
}

bool icon_button(icon which, bool lit, const char *tip) {
    ui_push_id((int)which);
    bool pressed = ui_button("##icon", ICON_WIDTH, lit);
    draw_icon(which, ui_last().area, BUTTON_ICON_SIDE, UI_TEXT);
    ui_tooltip(tip, NULL);
    ui_pop_id();
    return pressed;
}
