#include "cli/assets.h"
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/model/frame_search.h"
#include "editor/view/grid.h"
#include "editor/view/panels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIDE_WIDTH 240.0f
#define CAPTION 18.0f

enum {
    MOST_SOURCES = 8 + MOST_BUNDLED_ATLASES,
    MOST_OFFERS = 60,
};

typedef struct sources {
    mote_atlas *atlases[MOST_SOURCES];
    int count, in_effect;
} sources;

static void load_bundled(art_picker *self) {
    path folder = cli_asset_path("art");
    listing files = {0};
    listing_read(&files, folder.text, ".json", false);
    // The smooth sprites sort last, and are what most effects want.
    for (int i = files.count - 1; i >= 0 && self->bundled_count < MOST_BUNDLED_ATLASES; i--) {
        self->bundled[self->bundled_count] =
            mote_atlas_load(path_join(folder.text, files.entries[i].name).text, NULL, NULL);
        self->bundled_count += self->bundled[self->bundled_count] != NULL;
    }
    listing_clear(&files);
    self->has_looked = true;
}

static sources list_sources(art_picker *self, const mote_effect *effect) {
    if (!self->has_looked) {
        load_bundled(self);
    }
    sources list = {0};
    list.count = list.in_effect = list_atlases(effect, list.atlases, MOST_SOURCES - MOST_BUNDLED_ATLASES);
    for (int i = 0; i < self->bundled_count; i++) {
        bool is_listed = false;
        for (int other = 0; other < list.in_effect; other++) {
            is_listed = is_listed || is_same_art(list.atlases[other], self->bundled[i]);
        }
        list.atlases[list.count] = self->bundled[i];
        list.count += !is_listed;
    }
    return list;
}

static path source_title(const sources *list, int index) {
    mote_frame first = {.picture = ""};
    mote_atlas_get_frame(list->atlases[index], 0, &first, sizeof first);
    return path_format("%s: %s", index < list->in_effect ? "In this effect" : "Bundled", path_stem(first.picture).text);
}

static void search(art_picker *self) {
    free(self->found);
    self->found = self->source ? calloc((size_t)mote_atlas_frame_count(self->source), sizeof *self->found) : NULL;
    self->found_count = self->found ? search_frames(self->source, self->search, self->found) : 0;
    self->anchor = -1;
}

void art_picker_open(editor *app, slot target, mote_atlas *source) {
    art_picker *self = &app->picker;
    document_commit(&app->work);
    mote_effect_release(self->offered);
    self->offered = mote_effect_copy(app->work.effect);
    sources list = list_sources(self, app->work.effect);
    source =
        source ? source : slot_value(app->work.effect, slot_beside(target, atlas_property_of(target.property))).atlas;
    self->source = source ? source : list.atlases[0];
    self->target = target;
    self->search[0] = '\0';
    self->is_fresh = true;
    search(self);
    app->wanted = self->offered ? DIALOG_ART : DIALOG_NONE;
}

void art_picker_stop(art_picker *self) {
    while (self->bundled_count > 0) {
        mote_atlas_release(self->bundled[--self->bundled_count]);
    }
    mote_effect_release(self->offered);
    free(self->found);
}

static bool takes_one(const art_picker *self) {
    return atlas_property_of(self->target.property) != MOTE_PROP_TEXTURE_ATLAS;
}

static void choose(editor *app, int first, int count, choosing how) {
    art_picker *self = &app->picker;
    // A change of atlas does away with the flipbooks.
    if (!takes_one(self) && !slot_applies(app->work.effect, self->target)) {
        self->target = (slot){self->target.emitter, MOTE_PROP_TEXTURE_FRAMES, 0};
    }
    edit_choose_frames(&app->work, self->target, self->source, self->found + first, count, how);
}

static void draw_side(editor *app) {
    art_picker *self = &app->picker;
    sources list = list_sources(self, self->offered);
    for (int i = 0; i < list.count; i++) {
        ui_push_id(i);
        if (ui_selectable(source_title(&list, i).text, is_same_art(list.atlases[i], self->source), SIDE_WIDTH)) {
            self->source = list.atlases[i];
            search(self);
        }
        ui_pop_id();
    }
    if (ui_button("From a file...", SIDE_WIDTH, false)) {
        document_commit(&app->work);
        app->files.target = slot_beside(self->target, atlas_property_of(self->target.property));
        browser_open(app, BROWSE_ATLAS);
    }
    ui_space(0, 4);
    ui_rect stage = ui_surface("stage", SIDE_WIDTH, fminf(ui_room().height - 60, 560));
    view_camera camera = app->view.camera;
    camera.zoom *= stage.height / fmaxf(app->view.area.height, stage.height);
    ui_fill(stage, DARK_BACKDROP, 4);
    paint_world(&app->paint, stage, app->playback.world, camera, false);
    ui_paragraph(takes_one(self) ? "Click a frame to try it."
                                 : "Click a frame to use it alone. Ctrl adds or removes one, and Shift adds a run.",
                 UI_DIM, 0);
}

static void draw_search_row(editor *app) {
    art_picker *self = &app->picker;
    const float button = 128;
    if (self->is_fresh) {
        ui_focus_next();
    }
    if (ui_input("search", self->search, sizeof self->search, "Search: smoke, laser red, leaf*",
                 ui_room().width - 2 * (button + UI_GAP) - 2 * ICON_ROOM)) {
        search(self);
    }
    ui_begin_disabled(self->found_count == 0 || takes_one(self));
    ui_same_line();
    if (ui_button(path_format("Use all %d###use", self->found_count).text, button, false)) {
        choose(app, 0, self->found_count, CHOOSE_ONLY);
    }
    ui_same_line();
    if (ui_button(path_format("Add all %d###add", self->found_count).text, button, false)) {
        choose(app, 0, self->found_count, CHOOSE_ALSO);
    }
    ui_end_disabled();
    ui_same_line();
    self->shows_list &= !icon_button(ICON_GRID, !self->shows_list, "Pictures");
    ui_same_line();
    self->shows_list |= icon_button(ICON_LIST, self->shows_list, "Names");
}

static void draw_cell(editor *app, ui_rect cell, int frame, int place, bool is_pointed) {
    const art_picker *self = &app->picker;
    float side = self->shows_list ? cell.height : cell.width;
    ui_fill(cell, place >= 0 ? UI_SELECTED : is_pointed ? UI_LINE : UI_PANEL, 4);
    draw_thumbnail(&app->paint, inset((ui_rect){cell.x, cell.y, side, side}, 2), self->source, frame);
    ui_rect caption = self->shows_list ? (ui_rect){cell.x + side + 4, cell.y, cell.width - side - 8, side}
                                       : (ui_rect){cell.x + 3, cell.y + side - 2, cell.width - 5, CAPTION};
    const char *name = frame_name(self->source, frame);
    ui_color color = place >= 0 ? UI_TEXT : UI_DIM;
    draw_name(caption, self->shows_list || !is_picture_file(name) ? name : path_stem(name).text, color);
    if (place >= 0) {
        ui_draw_frame(cell, UI_COOL, 4, 1.5f);
    }
    if (place >= 0 && !self->shows_list) {
        draw_badge((ui_point){cell.x + 2, cell.y + 2}, path_format("%d", place + 1).text);
    }
}

static void take_click(editor *app, int pointed, bool is_chosen) {
    art_picker *self = &app->picker;
    ui_mouse mouse = ui_get_mouse();
    if (mouse.shift && self->anchor >= 0 && !takes_one(self)) {
        choose(app, pointed < self->anchor ? pointed : self->anchor, abs(pointed - self->anchor) + 1, CHOOSE_ALSO);
    } else {
        choose(app, pointed, 1, !mouse.command ? CHOOSE_ONLY : is_chosen ? CHOOSE_WITHOUT : CHOOSE_ALSO);
    }
    self->anchor = pointed;
}

// Returns whether a double-click ended the choice.
static bool draw_found(editor *app, const picks *chosen) {
    art_picker *self = &app->picker;
    if (self->found_count == 0) {
        ui_paragraph(self->source ? "No frame has that in its name." : "There is no art here yet.", UI_DIM, 0);
        return false;
    }
    grid cells = self->shows_list
                     ? grid_place(self->found_count, 210, 0, 28)
                     : grid_place(self->found_count, grid_width_to_fill(self->found_count, ui_room(), CAPTION, 80, 200),
                                  1, CAPTION);
    for (int i = cells.first; i < cells.end; i++) {
        draw_cell(app, grid_cell(&cells, i), self->found[i], picks_find(chosen, self->found[i]), i == cells.pointed);
    }
    if (cells.pointed < 0) {
        return false;
    }
    mote_frame frame;
    mote_atlas_get_frame(self->source, self->found[cells.pointed], &frame, sizeof frame);
    ui_tooltip(frame.name, path_format("%g x %g", frame.source_width, frame.source_height).text);
    if (cells.item.pressed) {
        take_click(app, cells.pointed, picks_find(chosen, self->found[cells.pointed]) >= 0);
    }
    return cells.item.double_clicked && !ui_get_mouse().command && !ui_get_mouse().shift;
}

void art_picker_draw(editor *app) {
    art_picker *self = &app->picker;
    bool confirmed = app->confirmed && !ui_is_typing(); // Enter ends a search, not the choice
    picks chosen;
    picks_read(&chosen, app->work.effect, self->target);
    chosen.count = is_same_art(chosen.atlas, self->source) ? chosen.count : 0;
    label room;
    ui_text(path_format("%s for %s: %d chosen", property_label(self->target.property).text,
                        emitter_title(app->work.effect, self->target.emitter, &room), chosen.count)
                .text,
            UI_TEXT);
    ui_begin_column("side", SIDE_WIDTH + 8, -DIALOG_BUTTONS_HEIGHT);
    draw_side(app);
    ui_end_scroll();
    ui_same_line();
    ui_begin_column("main", 0, -DIALOG_BUTTONS_HEIGHT);
    int found_before = self->found_count;
    draw_search_row(app);
    ui_begin_scroll("found", 0, true);
    if (self->is_fresh || self->found_count != found_before) {
        ui_scroll_to(0);
    }
    bool is_done = draw_found(app, &chosen);
    ui_end_scroll();
    ui_end_scroll();
    picks_free(&chosen);
    self->is_fresh = false;
    int pressed = DIALOG_BUTTONS("Done", "Cancel");
    if (pressed == 0 || is_done || confirmed) {
        editor_end_step(app);
        document_commit(&app->work);
    }
    if (pressed >= 0 || is_done || confirmed) {
        editor_close_dialog(app);
    }
}

// The first of each family, such as smoke1 or leaf_oak, shows more of an atlas than its first frames would.
static int sample_frames(const mote_atlas *atlas, int *frames, int capacity) {
    int total = mote_atlas_frame_count(atlas);
    int count = 0;
    for (int frame = 0; frame < total && count < capacity; frame++) {
        const char *name = frame_name(atlas, frame);
        size_t stem = strcspn(name, "0123456789_-");
        if (total <= capacity || count == 0 || stem == 0 ||
            strncmp(name, frame_name(atlas, frames[count - 1]), stem) != 0) {
            frames[count++] = frame;
        }
    }
    return count;
}

static void draw_offer(editor *app, slot at, const sources *list, int index) {
    const float side = 48;
    mote_atlas *atlas = list->atlases[index];
    ui_draw_text(ui_surface("source", ui_room().width - 84 - UI_GAP, UI_ROW), source_title(list, index).text, UI_DIM);
    ui_same_line();
    if (ui_button(path_format("All %d...", mote_atlas_frame_count(atlas)).text, 84, false)) {
        art_picker_open(app, at, atlas);
    }
    int frames[MOST_OFFERS];
    int wanted = (int)((ui_room().width + UI_GAP) / (side + UI_GAP)) * (index == 0 ? 4 : 1);
    grid cells = grid_place(sample_frames(atlas, frames, wanted < MOST_OFFERS ? wanted : MOST_OFFERS), side, 1, 0);
    for (int i = cells.first; i < cells.end; i++) {
        draw_thumbnail(&app->paint, grid_cell(&cells, i), atlas, frames[i]);
    }
    if (cells.pointed >= 0) {
        ui_draw_frame(grid_cell(&cells, cells.pointed), UI_COOL, 4, 1.5f);
        ui_tooltip(frame_name(atlas, frames[cells.pointed]), "Click to use it");
    }
    if (cells.pointed >= 0 && cells.item.released) {
        edit_choose_frames(&app->work, at, atlas, &frames[cells.pointed], 1, CHOOSE_ONLY);
    }
}

void draw_art_offers(editor *app, int emitter) {
    sources list = list_sources(&app->picker, app->work.effect);
    for (int i = 0; i < list.count; i++) {
        ui_push_id(i);
        draw_offer(app, (slot){emitter, MOTE_PROP_TEXTURE_FRAMES, 0}, &list, i);
        ui_pop_id();
    }
}
