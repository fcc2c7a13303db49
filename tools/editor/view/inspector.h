// The right panel: the selected emitter's properties, laid out from the property table.
#ifndef MOTE_EDITOR_INSPECTOR_H
#define MOTE_EDITOR_INSPECTOR_H

#include "editor/model/properties.h"
#include "editor/model/value.h"
#include "editor/view/widgets.h"

#define PROPERTY_LABEL_WIDTH 120.0f

typedef enum inspector_tab {
    TAB_EMIT,
    TAB_SHAPE,
    TAB_MOTION,
    TAB_APPEARANCE,
    TAB_TEXTURE,
    TAB_COUNT,
} inspector_tab;

// The key of a curve, or the frame of a list, that was last clicked.
typedef struct focus {
    slot at;
    int curve, index;
    bool is_held;
} focus;

typedef struct inspector {
    int tab;
    focus chosen;
    float plot_low, plot_high; // of the curve being dragged, which must not rescale under the mouse
    double grid[2];            // columns and rows to cut an image into
} inspector;

// A property's widgets being drawn.
typedef struct field {
    editor *app;
    slot at;
    mote_property_info info;
    float width; // left of the row, after its label
} field;

void inspector_draw(editor *app, ui_rect area);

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

// These fill the panel's width, and return whether they changed the draft.
bool draw_curves(const field *self, draft *value);
bool draw_gradients(const field *self, draft *value);
bool draw_palette(const field *self, draft *value);
// The row for the key in focus.
bool draw_key_row(const field *self, draft *value);

#endif
