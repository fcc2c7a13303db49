// The parts of the window that keep no state of their own.
#ifndef MOTE_EDITOR_PANELS_H
#define MOTE_EDITOR_PANELS_H

#include "editor/view/widgets.h"

void menus_draw(editor *app);
void sidebar_draw(editor *app, ui_rect area);
// Banners and messages, over the canvas.
void notices_draw(editor *app, ui_rect canvas_area);
void dialogs_draw(editor *app, ui_rect window, double seconds);

// The row that ends a dialog, its first button the usual choice. Returns the one pressed, or -1.
int dialog_buttons(const char *const *labels);
#define DIALOG_BUTTONS(...) dialog_buttons((const char *const[]){__VA_ARGS__, NULL})

#endif
