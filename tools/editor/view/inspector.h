// The right panel: the selected emitter's properties, laid out from the property table.
#ifndef MOTE_EDITOR_INSPECTOR_H
#define MOTE_EDITOR_INSPECTOR_H

#include "cli/hints.h"
#include "editor/model/axis.h"
#include "editor/model/value.h"
#include "editor/view/widgets.h"

#define PROPERTY_LABEL_WIDTH 120.0f

typedef enum inspector_tab {
    TAB_EMIT,
    TAB_SHAPE,
    TAB_MOTION,
    TAB_APPEARANCE,
    TAB_TEXTURE,
    TAB_MATERIAL,
    TAB_COUNT,
} inspector_tab;

// The key of a curve, or the frame of a list, that was last clicked.
typedef struct focus {
    slot at;
    int curve, index;
    bool is_held;
    int handle; // -1 or +1 while it is a tangent of the key that is held
} focus;

typedef struct inspector {
    int tab;
    focus chosen;
    float height;
    plot_axis held_axes[2]; // of the plot being dragged, which must not rescale under the mouse
    slot enlarged;          // in the curve panel
    slot pointed;           // under the mouse
    slot revealed;          // to scroll to
    bool has_enlarged, is_pointing, is_revealing;
    double grid[2]; // columns and rows to cut an image into
} inspector;

// A property's widgets being drawn.
typedef struct field {
    editor *app;
    slot at;
    mote_property_info info;
    float width;            // left of the row, after its label
    plot_axis keys, values; // of its curve or gradient
    bool is_large;          // in the curve panel
} field;

void inspector_draw(editor *app, ui_rect area);
// Selects its emitter, and brings its row into view.
void inspector_reveal(editor *app, slot at);
// Its row, with its hints and drivers. Nothing, if it has no effect.
void draw_property(editor *app, slot at);

field field_at(editor *app, slot at);
// Makes it what copy and paste act on, if the mouse is in `area` and on nothing within it.
void field_note_pointing(const field *self, ui_rect area);
// The focus if it is on this field, else NULL.
focus *field_focus(const field *self);
void field_set_focus(const field *self, int which_curve, int index);
// A number with the property's unit, limits and speed.
bool field_number(const field *self, const char *id, float *number, float width);
bool ease_field(mote_ease *ease, float width);

// Each finishes the row that `self` began, and may add more below.
void draw_value(const field *self);
void draw_atlas(const field *self);
void draw_frames(const field *self);
void draw_nested(const field *self);
void draw_driver_list(const field *self);

// Below a property's row: why it shows nothing, and what drives it.
void draw_hints(editor *app, slot at);
void draw_drivers(editor *app, slot at);
// For a popup: an item for each input that could drive the property.
void draw_drive_menu(editor *app, slot at);
// The emitter's first hint, or NULL.
const hint *first_hint(const editor *app, int emitter);
// Where a driver's input stands now. NAN for a speed, and for keys that are not a driver's.
float present_input(const editor *app, slot keys);

// These fill the panel's width, and return whether they changed the draft.
bool draw_curves(const field *self, draft *value, float height);
bool draw_gradients(const field *self, draft *value, float height);
bool draw_palette(const field *self, draft *value);
// The row for the key in focus.
bool draw_key_row(const field *self, draft *value);
// For a popup.
bool draw_swatches(const field *self, draft *value);

// As draft_change_form, but so that the new form can be seen to differ.
void change_form(const field *self, draft *value, mote_form form);
// The field's axes, drawn far enough to show all its keys.
void fit_axes(const field *self, const draft *value, plot_axis *keys, plot_axis *values);
// While the plot `item` is dragged, gives back the axes that it had when it was pressed.
void hold_axes(const field *self, ui_item item, plot_axis *keys, plot_axis *values);
// Upright lines across `area`, with their labels and the axis's name below it.
void draw_key_axis(const plot_axis *keys, ui_rect area);
// A swatch's picture.
void draw_curve_swatch(const draft *shape, ui_rect area);
void draw_gradient_swatch(const draft *gradient, ui_rect area);

#endif
