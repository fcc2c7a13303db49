// An emitter's pictures: where they come from, and its frames to order and weight.
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/model/edits.h"
#include "editor/model/frame_search.h"
#include "editor/view/grid.h"

#include <math.h>

#define THUMBNAIL 56.0f
#define OTHER_ROWS 11.0f // of properties, that the grid leaves room for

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

// A picture of a material or a shape: one frame of an atlas.
static void draw_single_frame(const field *self, slot frame) {
    editor *app = self->app;
    picks chosen;
    bool has_one = picks_read(&chosen, app->work.effect, frame);
    const char *none = self->at.property == MOTE_PROP_DISSOLVE_IMAGE ? "Noise"
                       : self->at.property == MOTE_PROP_SHAPE_ATLAS  ? "The texture"
                                                                     : "None";
    bool chooses = ui_button("##choose", self->width - (float)(1 + has_one) * ICON_ROOM, false);
    ui_rect button = ui_last().area;
    draw_name((ui_rect){button.x + 6, button.y, button.width - 10, UI_ROW},
              has_one ? frame_name(chosen.atlas, chosen.frames[0]) : none, has_one ? UI_TEXT : UI_DIM);
    ui_tooltip("Choose a frame of this effect's art, or of the bundled art", NULL);
    ui_same_line();
    if (icon_button(ICON_FOLDER, false, "Choose a file")) {
        app->files.target = self->at;
        browser_open(app, BROWSE_ATLAS);
    }
    if (has_one) {
        ui_same_line();
        bool removes = icon_button(ICON_CLOSE, false, "Do without it");
        begin_row(" ", UI_DIM, PROPERTY_LABEL_WIDTH);
        draw_thumbnail(&app->paint, ui_surface("picture", 72, 72), chosen.atlas, chosen.frames[0]);
        chooses |= ui_last().released && ui_last().hovered;
        if (removes) {
            edit_load_art(&app->work, self->at, NULL, 0);
        }
    }
    if (chooses) {
        art_picker_open(app, frame, NULL);
    }
    picks_free(&chosen);
}

void draw_atlas(const field *self) {
    editor *app = self->app;
    if (frame_property_of(self->at.property) != MOTE_PROP_TEXTURE_FRAMES) {
        draw_single_frame(self, slot_beside(self->at, frame_property_of(self->at.property)));
        return;
    }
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
        draw_art_offers(app, self->at.emitter);
        ui_paragraph("Or drop an atlas or pictures of your own on the window.", with_alpha(UI_DIM, 170), 0);
    }
    if (!atlas) {
        return;
    }
    ui_same_line();
    if (icon_button(ICON_CLOSE, false, "Do without it")) {
        edit_load_art(&app->work, self->at, NULL, 0);
    } else if (is_image) {
        begin_row(" ", UI_DIM, PROPERTY_LABEL_WIDTH);
        draw_thumbnail(&app->paint, ui_surface("picture", 96, 96), atlas, 0);
        if (*image_file(app->work.effect, self->at.emitter)) {
            draw_cutter(self);
        }
    }
}

static bool is_weighted(const field *self) {
    return self->at.property == MOTE_PROP_TEXTURE_FRAMES &&
           slot_applies(self->app->work.effect, slot_beside(self->at, MOTE_PROP_TEXTURE_WEIGHTS));
}

static void draw_cells(const field *self, const grid *cells, const picks *chosen) {
    const focus *current = field_focus(self);
    float total = 0;
    for (int i = 0; i < chosen->count; i++) {
        total += chosen->weights[i];
    }
    bool shows_odds = is_weighted(self) && total > 0;
    for (int place = cells->first; place < cells->end; place++) {
        ui_rect cell = grid_cell(cells, place);
        draw_thumbnail(&self->app->paint, cell, chosen->atlas, chosen->frames[place]);
        float odds = shows_odds ? 100 * chosen->weights[place] / total : 0;
        path badge = shows_odds ? path_format("%.*f%%", odds > 0 && odds < 10, odds) : path_format("%d", place + 1);
        draw_badge((ui_point){cell.x, cell.y + cell.height - 16}, badge.text);
        if (current && current->index == place) {
            ui_draw_frame(cell, UI_ACCENT, 4, 2);
        }
    }
}

static bool follow_mouse(const field *self, const grid *cells, picks *chosen) {
    focus *current = field_focus(self);
    bool is_held = current && current->is_held && current->index >= 0 && current->index < chosen->count;
    if (cells->item.active && is_held && ui_get_mouse().dragging) {
        int from = current->index;
        int nearest = grid_cell_near(cells, ui_get_mouse().at);
        current->index = nearest < chosen->count ? nearest : chosen->count - 1;
        picks_move(chosen, from, current->index);
        return from != current->index;
    }
    if (cells->item.right_clicked && cells->pointed >= 0) {
        picks_remove(chosen, cells->pointed);
        return true;
    }
    if (cells->item.pressed) {
        field_set_focus(self, 0, cells->pointed);
    }
    return false;
}

static bool draw_grid(const field *self, picks *chosen) {
    ui_rect room = inset(ui_room(), UI_GAP);
    int columns = (int)fmaxf((room.width + UI_GAP) / (THUMBNAIL + UI_GAP), 1);
    float pitch = equal_width(room.width, columns) + UI_GAP;
    float wanted = ceilf((float)chosen->count / (float)columns) * pitch + UI_GAP;
    // Its height must not depend on how far the panel is scrolled. Flipbooks share the panel.
    float panel = self->app->properties.height - OTHER_ROWS * (UI_ROW + UI_GAP);
    float most = self->at.property == MOTE_PROP_TEXTURE_FRAMES ? fmaxf(panel, 2.5f * pitch) : 3.5f * pitch;
    ui_begin_scroll("frames", fminf(wanted, most), true);
    grid cells = grid_place(chosen->count, THUMBNAIL, 1, 0);
    // That of the chosen one would cover its weight.
    if (cells.pointed >= 0 && !(field_focus(self) && field_focus(self)->index == cells.pointed)) {
        ui_tooltip(frame_name(chosen->atlas, chosen->frames[cells.pointed]),
                   "Drag to reorder. Right-click to leave it out.");
    }
    draw_cells(self, &cells, chosen);
    bool changed = follow_mouse(self, &cells, chosen);
    ui_end_scroll();
    return changed;
}

static bool draw_chosen_frame(const field *self, picks *chosen) {
    focus *current = field_focus(self);
    if (!current || current->index < 0 || current->index >= chosen->count) {
        return false;
    }
    int place = current->index;
    float width =
        equal_width(begin_row(frame_name(chosen->atlas, chosen->frames[place]), UI_ACCENT, PROPERTY_LABEL_WIDTH), 2);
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

// Empty if they are too many to edit as text.
static path join_names(const mote_value *names) {
    path list = {""};
    for (size_t i = 0; i < names->count && (i == 0 || *list.text); i++) {
        list = path_format("%s%s%s", list.text, i > 0 ? ", " : "", names->names[i]);
    }
    return list;
}

static void draw_names(const field *self, const mote_atlas *atlas) {
    if (ui_button("Choose...", self->width - ICON_ROOM, false)) {
        art_picker_open(self->app, self->at, NULL);
    }
    ui_tooltip("Search the atlas, and choose frames from it", NULL);
    ui_same_line();
    if (icon_button(ICON_FORM, false, "Every frame, or one of the atlas's animations")) {
        ui_open_popup("sets");
    }
    mote_value names = slot_value(self->app->work.effect, self->at);
    const char *typed = ui_text_field(
        "names", join_names(&names).text,
        names.count == 0 ? "Every frame. Or type: leaf*, petal2" : "Too many names to list", ui_room().width);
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
        edit_name_frames(&self->app->work, self->at, typed);
    }
}

void draw_frames(const field *self) {
    document *work = &self->app->work;
    draw_names(self, slot_value(work->effect, slot_beside(self->at, MOTE_PROP_TEXTURE_ATLAS)).atlas);
    picks chosen;
    if (picks_read(&chosen, work->effect, self->at)) {
        bool changed = draw_grid(self, &chosen);
        if (draw_chosen_frame(self, &chosen) || changed) {
            edit_set_picks(work, self->at, &chosen);
        }
    }
    picks_free(&chosen);
}
