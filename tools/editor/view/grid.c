#include "editor/view/grid.h"

#include <math.h>

static int columns_in(float room, float least_width) {
    return (int)fmaxf((room + UI_GAP) / (least_width + UI_GAP), 1);
}

static float height_of(int count, int columns, float cell_height) {
    return ceilf((float)count / (float)columns) * (cell_height + UI_GAP) - UI_GAP;
}

grid grid_place(int count, float least_width, float aspect, float extra_height) {
    float room = ui_room().width;
    grid self = {.count = count, .columns = columns_in(room, least_width)};
    self.width = equal_width(room, self.columns);
    self.height = floorf(self.width * aspect) + extra_height;
    ui_surface("grid", room, height_of(count, self.columns, self.height));
    self.item = ui_last();
    while (self.first < count && !ui_is_visible(grid_cell(&self, self.first))) {
        self.first += self.columns;
    }
    for (self.end = self.first; self.end < count && ui_is_visible(grid_cell(&self, self.end));) {
        self.end++;
    }
    int nearest = grid_cell_near(&self, ui_get_mouse().at);
    self.pointed = self.item.hovered && nearest < count ? nearest : -1;
    return self;
}

float grid_width_to_fill(int count, ui_rect room, float caption, float least, float most) {
    for (int columns = columns_in(room.width, most) + 1; columns <= columns_in(room.width, least); columns++) {
        float width = equal_width(room.width, columns);
        if (height_of(count, columns, width + caption) <= room.height) {
            return width;
        }
    }
    return least;
}

ui_rect grid_cell(const grid *self, int index) {
    int row = index / self->columns;
    return (ui_rect){self->item.area.x + (float)(index % self->columns) * (self->width + UI_GAP),
                     self->item.area.y + (float)row * (self->height + UI_GAP), self->width, self->height};
}

int grid_cell_near(const grid *self, ui_point point) {
    int column = (int)clamp((point.x - self->item.area.x) / (self->width + UI_GAP), 0, (float)self->columns - 1);
    return (int)clamp((point.y - self->item.area.y) / (self->height + UI_GAP), 0, 1e6f) * self->columns + column;
}
