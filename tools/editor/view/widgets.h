// Small pieces that the panels share.
#ifndef MOTE_EDITOR_WIDGETS_H
#define MOTE_EDITOR_WIDGETS_H

#include "editor/ui.h"

typedef struct editor editor;

#define DRIVER_COLOR 0x7FE0C8FFU

#define ICON_WIDTH (UI_ROW + 2)
#define ICON_ROOM (ICON_WIDTH + UI_GAP)

typedef enum icon {
    ICON_ADD,
    ICON_COPY,
    ICON_DELETE,
    ICON_CLOSE,
    ICON_UP,
    ICON_DOWN,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_RESTART,
    ICON_BACK,
    ICON_FORWARD,
    ICON_LOOP,
    ICON_LOCKED,
    ICON_UNLOCKED,
    ICON_NEW_SEED,
    ICON_SHOWN,
    ICON_MUTED,
    ICON_SOLO,
    ICON_FORM,
    ICON_SPREAD,
    ICON_FOLDER,
    ICON_ENLARGE,
    ICON_GRID,
    ICON_LIST,
    ICON_CLOSED,
    ICON_SNAP,
    ICON_FIT,
    ICON_HINT,
    ICON_NESTED,
} icon;

// In the middle of `area`.
void draw_icon(icon which, ui_rect area, float side, ui_color color);
bool icon_button(icon which, bool lit, const char *tip);
// Starts a row with its label, and returns the width left for its widgets.
float begin_row(const char *text, ui_color color, float label_width);
// `names` ends in NULL, and is spelt as keys are.
bool choice_field(const char *id, int *choice, const char *const *names, float width);
bool choice_field_showing(const char *id, int *choice, const char *const *names, const char *shown, float width);
// A row of buttons, one of them lit.
bool segments(int *choice, const char *const *labels, int count, float width);
// A bar that fills from `min` to `max`, with its name and value on it.
bool slider(const char *name, float *value, float min, float max, float width);
bool float_field(const char *id, float *value, double step, double min, double max, const char *unit, float width);
// Moves along the row so that `width` is left.
void align_right(float width);
// Of each of `count` widgets that share `width`.
float equal_width(float width, int count);
// A small tag over a picture.
void draw_badge(ui_point corner, const char *text);
// Cut short in the middle if need be, since the names of frames and files differ most at their ends.
void draw_name(ui_rect area, const char *name, ui_color color);
void draw_chequers(ui_rect area, float side, ui_color dark, ui_color light);

ui_color color_of(const float rgba[4]);
ui_color with_alpha(ui_color color, int alpha);
ui_rect inset(ui_rect area, float margin);
float distance(ui_point a, ui_point b);
float clamp(float value, float low, float high);

#endif
