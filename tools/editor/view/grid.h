// Equal cells, row by row, that fill the width of the current container as one widget.
#ifndef MOTE_EDITOR_GRID_H
#define MOTE_EDITOR_GRID_H

#include "editor/view/widgets.h"

typedef struct grid {
    ui_item item;
    int count, columns;
    float width, height; // of a cell
    int first, end;      // the cells that can be seen
    int pointed;         // the cell under the mouse, or -1
} grid;

// Cells are at least `least_width` wide, and as high as `aspect` times their width plus `extra_height`.
grid grid_place(int count, float least_width, float aspect, float extra_height);
// The width, from `least` to `most`, of the largest square cells with captions of which all fit in `room`.
float grid_width_to_fill(int count, ui_rect room, float caption, float least, float most);
ui_rect grid_cell(const grid *self, int index);
// The nearest cell to a point, which may be past the last.
int grid_cell_near(const grid *self, ui_point point);

#endif
