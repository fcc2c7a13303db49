// The parts of the window that keep no state of their own.
#ifndef MOTE_EDITOR_PANELS_H
#define MOTE_EDITOR_PANELS_H

#include "editor/view/widgets.h"
#include "mote/base.h"

// All of the window but its dialogs.
void layout_draw(editor *app, ui_rect window);
void menus_draw(editor *app);
void sidebar_draw(editor *app, ui_rect area);
// The sliders in the sidebar, and how many there are.
void parameters_draw(editor *app);
int parameter_rows(const editor *app);
bool curve_panel_is_open(const editor *app);
void curve_panel_draw(editor *app, ui_rect area);
// Banners and messages, over the canvas.
void notices_draw(editor *app, ui_rect canvas_area);
void dialogs_draw(editor *app, ui_rect window, double seconds);

// Without the path of `file` that each starts with.
void draw_warnings(const mote_report *report, const char *file);

#define DIALOG_BUTTONS_HEIGHT (UI_ROW + 12)

// The row that ends a dialog, its first button the usual choice. Returns the one pressed, or -1.
int dialog_buttons(const char *const *labels);
#define DIALOG_BUTTONS(...) dialog_buttons((const char *const[]){__VA_ARGS__, NULL})

#endif
