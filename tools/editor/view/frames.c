// An emitter's pictures: where they come from, and a grid of thumbnails to pick, order and weight.
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/model/edits.h"

#include <math.h>
#include <stdlib.h>

#define THUMBNAIL 58.0f
#define MOST_ROWS 4.5f // before the grid scrolls

typedef struct grid {
    ui_rect area;
    int columns;
    float side;
} grid;

static void draw_thumbnail(editor *app, ui_rect cell, mote_atlas *atlas, int frame) {
    ui_fill(cell, 0x30333BFF, 4);
    paint_frame(&app->paint, inset(cell, 4), atlas, frame, NULL);
}

static void draw_cutter(const field *self) {
    double *cuts = self->app->properties.grid;
    float width = equal_width(begin_row("Cut in frames", UI_DIM, PROPERTY_LABEL_WIDTH), 3);
    for (int axis = 0; axis < 2; axis++) {
        cuts[axis] = cuts[axis] < 1 ? 4 : round(cuts[axis]);
        ui_number(axis == 0 ? "columns" : "rows", &cuts[axis], 0.1, 1, 256, axis == 0 ? " across" : " down", width);
        ui_same_line();
    }
    if (ui_button("Cut", width, false)) {
        edit_cut_image(&self->app->work, self->at.emitter, (int)cuts[0], (int)cuts[1]);
    }
    ui_tooltip("For a picture that is a grid of equal frames", NULL);
}

static path describe(const mote_atlas *atlas, mote_property property) {
    mote_frame first;
    if (!atlas || !mote_atlas_get_frame(atlas, 0, &first, sizeof first)) {
        return path_format(property == MOTE_PROP_TEXTURE_IMAGE ? "Soft dot" : "None");
    }
    int count = mote_atlas_frame_count(atlas);
    return count > 1 ? path_format("%d frames", count)
                     : path_format("%s", *first.picture ? path_name(first.picture) : "Embedded");
}

void draw_atlas(const field *self) {
    editor *app = self->app;
    mote_atlas *atlas = slot_value(app->work.effect, self->at).atlas;
    bool is_image = self->at.property == MOTE_PROP_TEXTURE_IMAGE;
    bool is_loose =
        self->at.property == MOTE_PROP_TEXTURE_ATLAS && has_loose_pictures(app->work.effect, self->at.emitter);
    float icons = (float)(1 + (atlas != NULL) + is_loose) * ICON_ROOM;
    ui_draw_text(ui_surface("source", self->width - icons, UI_ROW), describe(atlas, self->at.property).text,
                 atlas ? UI_TEXT : UI_DIM);
    ui_same_line();
    if (icon_button(ICON_FOLDER, false, "Choose a file, or drop it on the window")) {
        app->files.target = self->at;
        browser_open(app, is_image ? BROWSE_IMAGE : BROWSE_ATLAS);
    }
    if (is_loose) {
        ui_same_line();
        if (icon_button(ICON_ADD, false, "Add more pictures")) {
            browser_open(app, BROWSE_MORE_PICTURES);
        }
    }
    if (!atlas && self->at.property == MOTE_PROP_TEXTURE_ATLAS) {
        ui_paragraph("Drop an atlas or several pictures on the window, and each particle takes a frame of its own.",
                     with_alpha(UI_DIM, 170), 0);
    }
    if (!atlas) {
        return;
    }
    ui_same_line();
    if (icon_button(ICON_CLOSE, false, "Do without it")) {
        edit_load_art(&app->work, self->at, NULL, 0);
    } else if (is_image) {
        begin_row(" ", UI_DIM, PROPERTY_LABEL_WIDTH);
        draw_thumbnail(app, ui_surface("picture", 96, 96), atlas, 0);
        if (*image_file(app->work.effect, self->at.emitter)) {
            draw_cutter(self);
        }
    }
}

static ui_rect cell_of(const grid *cells, int place) {
    int row = place / cells->columns;
    return (ui_rect){cells->area.x + (float)(place % cells->columns) * (cells->side + UI_GAP),
                     cells->area.y + (float)row * (cells->side + UI_GAP), cells->side, cells->side};
}

static int place_under(const grid *cells, ui_point mouse) {
    float pitch = cells->side + UI_GAP;
    int column = (int)clamp((mouse.x - cells->area.x) / pitch, 0, (float)cells->columns - 1);
    return (int)clamp((mouse.y - cells->area.y) / pitch, 0, 1e6f) * cells->columns + column;
}

static const char *name_of(const mote_atlas *atlas, int index) {
    mote_frame frame = {.name = ""};
    mote_atlas_get_frame(atlas, index, &frame, sizeof frame);
    return frame.name;
}

// The picked frames in their order, then the rest. NULL if memory ran out.
static int *arrange(const picks *chosen, int *count) {
    int total = mote_atlas_frame_count(chosen->atlas);
    int *order = calloc((size_t)chosen->count + (size_t)total, sizeof *order);
    bool *is_picked = calloc((size_t)total, sizeof *is_picked);
    *count = 0;
    for (int i = 0; order && is_picked && i < chosen->count; i++) {
        order[(*count)++] = chosen->frames[i];
        is_picked[chosen->frames[i]] = true;
    }
    for (int frame = 0; order && is_picked && frame < total; frame++) {
        if (!is_picked[frame]) {
            order[(*count)++] = frame;
        }
    }
    free(is_picked);
    return order;
}

static bool is_weighted(const field *self) {
    return self->at.property == MOTE_PROP_TEXTURE_FRAMES &&
           slot_applies(self->app->work.effect, slot_beside(self->at, MOTE_PROP_TEXTURE_WEIGHTS));
}

static void draw_cells(const field *self, const grid *cells, const picks *chosen, const int *order, int count) {
    const focus *current = field_focus(self);
    bool shows_odds = is_weighted(self);
    float total = 0;
    for (int i = 0; i < chosen->count; i++) {
        total += chosen->weights[i];
    }
    for (int place = 0; place < count; place++) {
        ui_rect cell = cell_of(cells, place);
        if (!ui_is_visible(cell)) {
            continue;
        }
        draw_thumbnail(self->app, cell, chosen->atlas, order[place]);
        if (place >= chosen->count) {
            ui_fill(cell, with_alpha(UI_WELL, 175), 3);
            continue;
        }
        path badge = shows_odds && total > 0 ? path_format("%.0f%%", 100 * chosen->weights[place] / total)
                                             : path_format("%d", place + 1);
        ui_rect tag = {cell.x, cell.y + cell.height - 16, ui_text_width(badge.text) + 8, 16};
        ui_fill(tag, with_alpha(UI_SELECTED, 230), 3);
        ui_draw_text((ui_rect){tag.x + 4, tag.y, tag.width, tag.height}, badge.text, UI_TEXT);
        if (current && current->index == place) {
            ui_draw_frame(cell, UI_ACCENT, 4, 2);
        }
    }
}

static bool follow_mouse(const field *self, ui_item item, int place, int frame, picks *chosen) {
    focus *current = field_focus(self);
    if (item.active && current && current->is_held && current->index < chosen->count && ui_get_mouse().dragging) {
        int to = place < chosen->count ? place : chosen->count - 1;
        int from = current->index;
        current->index = to;
        picks_move(chosen, from, to);
        return from != to;
    }
    if (item.right_clicked && place < chosen->count) {
        picks_remove(chosen, place);
        return true;
    }
    if (!item.pressed || frame < 0) {
        return false;
    }
    if (place < chosen->count) {
        field_set_focus(self, 0, place);
        return false;
    }
    field_set_focus(self, 0, chosen->count);
    field_focus(self)->is_held = false;
    return picks_add(chosen, frame);
}

static bool draw_grid(const field *self, picks *chosen) {
    int count;
    int *order = arrange(chosen, &count);
    grid cells = {.columns = (int)fmaxf(ui_room().width / (THUMBNAIL + UI_GAP), 1)};
    float rows = ceilf((float)count / (float)cells.columns);
    float outer_side = equal_width(ui_room().width - 2 * UI_GAP, cells.columns);
    ui_begin_scroll("frames", fminf(rows, MOST_ROWS) * (outer_side + UI_GAP) + UI_GAP, true);
    cells.side = equal_width(ui_room().width, cells.columns);
    cells.area = ui_surface("grid", ui_room().width, rows * (cells.side + UI_GAP) - UI_GAP);
    ui_item item = ui_last();
    int place = place_under(&cells, ui_get_mouse().at);
    if (place < count) {
        ui_tooltip(name_of(chosen->atlas, order[place]),
                   place < chosen->count ? "Drag to reorder. Right-click to leave it out." : "Click to use it.");
    }
    draw_cells(self, &cells, chosen, order, count);
    bool changed = follow_mouse(self, item, place, place < count ? order[place] : -1, chosen);
    ui_end_scroll();
    free(order);
    return changed;
}

static bool draw_chosen_frame(const field *self, picks *chosen) {
    focus *current = field_focus(self);
    if (!current || current->index < 0 || current->index >= chosen->count) {
        return false;
    }
    int place = current->index;
    float width =
        equal_width(begin_row(name_of(chosen->atlas, chosen->frames[place]), UI_ACCENT, PROPERTY_LABEL_WIDTH), 2);
    bool changed = ui_button("Only this", width, false);
    if (changed) {
        picks_move(chosen, place, 0);
        chosen->count = 1;
        current->index = 0;
    }
    ui_same_line();
    if (ui_button("Leave out", width, false)) {
        picks_remove(chosen, place);
        changed = true;
    }
    return (is_weighted(self) && float_field("weight", &chosen->weights[place], 0.02, 0, 1e6, "",
                                             begin_row("Weight", UI_DIM, PROPERTY_LABEL_WIDTH))) ||
           changed;
}

static void use_pattern(const field *self, const char *typed) {
    document *work = &self->app->work;
    path pattern = path_format("%s", typed);
    mote_value value = {.size = sizeof value, .names = (const char *const[]){pattern.text}, .count = *typed ? 1 : 0};
    if (edit_set(work, self->at, &value) && self->at.property == MOTE_PROP_TEXTURE_FRAMES) {
        edit_set(work, slot_beside(self->at, MOTE_PROP_TEXTURE_WEIGHTS), NULL);
    }
}

static void draw_pattern(const field *self, const mote_atlas *atlas) {
    mote_value names = slot_value(self->app->work.effect, self->at);
    const char *typed =
        ui_text_field("pattern", names.count == 1 ? names.names[0] : "",
                      names.count == 0 ? "All, or type leaf*" : "Picked below", self->width - ICON_ROOM);
    ui_same_line();
    if (icon_button(ICON_FORM, false, "Every frame, or one of the atlas's animations")) {
        ui_open_popup("sets");
    }
    if (ui_begin_popup("sets")) {
        typed = ui_selectable("Every frame", false, 0) ? "" : typed;
        for (int i = 0; mote_atlas_animation_name(atlas, i); i++) {
            ui_push_id(i);
            typed = ui_selectable(mote_atlas_animation_name(atlas, i), false, 0) ? mote_atlas_animation_name(atlas, i)
                                                                                 : typed;
            ui_pop_id();
        }
        ui_end_popup();
    }
    if (typed) {
        use_pattern(self, typed);
    }
}

void draw_frames(const field *self) {
    document *work = &self->app->work;
    draw_pattern(self, slot_value(work->effect, slot_beside(self->at, MOTE_PROP_TEXTURE_ATLAS)).atlas);
    picks chosen;
    if (picks_read(&chosen, work->effect, self->at)) {
        bool changed = draw_grid(self, &chosen);
        if (draw_chosen_frame(self, &chosen) || changed) {
            edit_set_picks(work, self->at, &chosen);
        }
    }
    picks_free(&chosen);
}
