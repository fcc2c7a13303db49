// The editor's widgets: a thin C face on Dear ImGui. Every length is in points, whatever the screen's density.
// Text is drawn as it is, so it may come from a file. An `id` is never drawn.
#ifndef MOTE_EDITOR_UI_H
#define MOTE_EDITOR_UI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Window;
union SDL_Event;

typedef struct ui_point {
    float x, y;
} ui_point;

typedef struct ui_rect {
    float x, y, width, height;
} ui_rect;

// 0xRRGGBBAA
typedef uint32_t ui_color;

#define UI_TEXT 0xE4E6EBFFU
#define UI_DIM 0x9A9FABFFU
#define UI_PANEL 0x22242AFFU
#define UI_WELL 0x17181CFFU
#define UI_RAISED 0x343842FFU
#define UI_LINE 0x41454FFFU
#define UI_ACCENT 0xFFB347FFU
#define UI_SELECTED 0x3B5478FFU
#define UI_COOL 0x6CB6FFFFU
#define UI_DANGER 0xFF7A70FFU

#define UI_ROW 22.0f // the height of a widget
#define UI_GAP 4.0f  // between two

// Each file may be NULL. Without `text`, Dear ImGui's own font is used.
typedef struct ui_fonts {
    const char *text;
    const char *scripts[2]; // for letters that `text` lacks
} ui_fonts;

// `scale` is the window's units to a point.
bool ui_start(struct SDL_Window *window, void *context, float scale, const ui_fonts *fonts);
void ui_stop(void);
// True if a frame must run before the next event, or the widgets would miss a press.
bool ui_take_event(const union SDL_Event *event);
// Returns the window's area.
ui_rect ui_begin_frame(void);
void ui_end_frame(void);
// Pixels to a point.
float ui_density(void);
bool ui_is_typing(void);
// Leaves the field being typed in, as Enter does.
void ui_finish_typing(void);
// A drag, or typing, is under way.
bool ui_is_busy(void);
bool ui_has_popup(void);

// ---- Containers. Call the matching end only if a begin that returns a bool returned true.

typedef enum ui_panel_kind {
    UI_DOCKED,
    UI_FLOATING,
    UI_BARE, // no background or margin, and behind the rest
} ui_panel_kind;

void ui_begin_panel(const char *id, ui_rect area, ui_panel_kind kind);
void ui_end_panel(void);
// A height of 0 takes what is left, and a negative one leaves that much.
void ui_begin_scroll(const char *id, float height, bool well);
// The same, of a width of its own and with no background.
void ui_begin_column(const char *id, float width, float height);
// Ends a column too.
void ui_end_scroll(void);
void ui_scroll_to(float y);
// Brings the last widget into view, with room below it.
void ui_scroll_here(void);
// Shown for as long as it is called. A height of 0 fits the contents.
bool ui_begin_dialog(const char *id, float width, float height);
void ui_close_dialogs(void);
void ui_open_popup(const char *id);
bool ui_begin_popup(const char *id);
// On whichever side of `area` has more room.
bool ui_begin_popup_beside(const char *id, ui_rect area);
// Ends a dialog too.
void ui_end_popup(void);
bool ui_begin_menu_bar(void);
void ui_end_menu_bar(void);
bool ui_begin_menu(const char *label, bool enabled);
void ui_end_menu(void);
bool ui_menu_item(const char *label, const char *keys, bool checked, bool enabled);
bool ui_begin_combo(const char *id, const char *shown, float width);
void ui_end_combo(void);
bool ui_section(const char *label, bool open_at_first);
void ui_push_id(int id);
void ui_pop_id(void);
void ui_begin_disabled(bool disabled);
void ui_end_disabled(void);

// ---- Layout

void ui_same_line(void);
void ui_separator(void);
void ui_space(float width, float height);
// From the cursor to the container's far corner.
ui_rect ui_room(void);
void ui_move_to(float x, float y);
float ui_text_width(const char *text);
float ui_paragraph_height(const char *text, float width);
bool ui_is_visible(ui_rect area);

// ---- Widgets. Those that edit return true when they changed the value.

void ui_text(const char *text, ui_color color);
// A width of 0 takes what is left.
void ui_paragraph(const char *text, ui_color color, float width);
bool ui_button(const char *label, float width, bool lit);
bool ui_selectable(const char *text, bool selected, float width);
bool ui_checkbox(const char *label, bool *value);
// Drag to change by `step` a point, or click to type arithmetic, which counts once the field is left.
bool ui_number(const char *id, double *value, double step, double min, double max, const char *unit, float width);
// Once, why what was typed in a number was not used. Else NULL.
const char *ui_take_refusal(void);
bool ui_input(const char *id, char *text, size_t capacity, const char *hint, float width);
// Returns the new text once the field is left after an edit, and otherwise NULL.
const char *ui_text_field(const char *id, const char *text, const char *hint, float width);
bool ui_swatch(const char *id, float rgba[4], bool has_alpha, float width);
void ui_progress(float fraction);
void ui_focus_next(void);
// A blank widget to draw on, which takes any mouse button.
ui_rect ui_surface(const char *id, float width, float height);

typedef struct ui_item {
    ui_rect area;
    bool hovered, active;
    bool activated; // by any button
    bool pressed, released, double_clicked, right_clicked;
    bool entered; // it was left with the Enter key
} ui_item;

// The last widget.
ui_item ui_last(void);
// Shows while the mouse rests on the last widget. `detail` may be NULL.
void ui_tooltip(const char *title, const char *detail);

typedef struct ui_mouse {
    ui_point at, moved;
    float wheel;
    bool left, dragging, shift, alt;
    bool command; // Ctrl, or Cmd on a Mac
} ui_mouse;

ui_mouse ui_get_mouse(void);
// The mouse is over this part of the current container, and nothing is in the way.
bool ui_is_hovering(ui_rect area);
// For this frame.
void ui_show_resize_cursor(bool sideways);

// ---- Drawing, in the current container

void ui_draw_line(ui_point from, ui_point to, ui_color color, float thickness);
void ui_draw_path(const ui_point *points, int count, bool closed, ui_color color, float thickness);
void ui_draw_frame(ui_rect area, ui_color color, float rounding, float thickness);
void ui_fill(ui_rect area, ui_color color, float rounding);
// The points run clockwise.
void ui_fill_convex(const ui_point *points, int count, ui_color color);
void ui_fill_ramp(ui_rect area, ui_color left, ui_color right);
// A regular polygon with a corner at its right; 0 sides is a circle.
void ui_fill_disc(ui_point center, float radius, int sides, ui_color color);
// One line, centred in the area's height and cut short at its width.
void ui_draw_text(ui_rect area, const char *text, ui_color color);
// A GL texture whose bottom row comes first.
void ui_draw_texture(ui_rect area, unsigned texture);

// Runs `paint` at this point of the drawing order with GL's viewport on `area`, and a copy of `data`.
typedef void ui_painter(const void *data);
void ui_draw_with_gl(ui_rect area, ui_painter *paint, const void *data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
