#include "cli/output.h"
#include "cli/platform.h"
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/model/bundling.h"
#include "editor/model/nesting.h"
#include "editor/view/grid.h"
#include "editor/view/panels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EFFECTS ".json .plist .pex .xml .prefab .scene .fire .p .party .particle .mote"
#define PICTURES ".png .jpg .jpeg .tif .tiff .webp .pvr .ccz"
#define CAPTION 20.0f
#define LOADING_SECONDS 0.03 // of each frame

static const struct {
    const char *title, *verb, *extensions;
    bool takes_many;
} purposes[] = {
    [BROWSE_OPEN] = {"Open an effect", "Open", EFFECTS, false},
    [BROWSE_NEST] = {"Choose an effect to play within this one", "Nest", EFFECTS, false},
    [BROWSE_IMAGE] = {"Choose a picture", "Use", PICTURES, false},
    [BROWSE_ATLAS] = {"Choose an atlas, or click several pictures", "Use", ".json .plist .xml .atlas .txt " PICTURES,
                      true},
    [BROWSE_MORE_PICTURES] = {"Click the pictures to add", "Add", PICTURES, true},
    [BROWSE_BACKGROUND] = {"Choose a background", "Use", PICTURES, false},
    [BROWSE_SAVE] = {"Save in mote's format", "Save", ".json", false},
    [BROWSE_EXPORT] = {"Export", "Export", NULL, false},
};

static bool is_writing(const browser *self) {
    return self->purpose >= BROWSE_SAVE;
}

static void enter_folder(browser *self, const char *folder) {
    self->folder = disk_absolute(folder);
    self->warned = false;
    self->wants_focus = self->wants_top = true;
    self->anchor = -1;
    self->refusal = (mote_report){0};
    listing_read(&self->files, self->folder.text, self->extensions, true);
}

void browser_open(editor *app, browse_purpose purpose) {
    browser *self = &app->files;
    const document *work = &app->work;
    path stem = path_format("%s", path_name(document_effect_name(work).text));
    bool is_taken = work->kind == DOCUMENT_IMPORTED && path_has_extension(work->file.text, ".json");
    self->purpose = purpose;
    self->extensions = purpose == BROWSE_EXPORT ? exporter_extension(&app->output) : purposes[purpose].extensions;
    self->name = purpose == BROWSE_SAVE     ? path_format("%s%s.json", stem.text, is_taken ? "-mote" : "")
                 : purpose == BROWSE_EXPORT ? exporter_suggest_name(&app->output, stem.text)
                                            : (path){""};
    // What has no folder of its own goes beside the effect that nests it.
    bool has_home = work->kind == DOCUMENT_OWN || work->kind == DOCUMENT_IMPORTED;
    if (!has_home && app->outer) {
        work = &app->outer->work;
        has_home = work->kind == DOCUMENT_OWN || work->kind == DOCUMENT_IMPORTED;
    }
    bool goes_home = has_home && (!*self->folder.text || is_writing(self));
    enter_folder(self, goes_home ? path_folder(work->file.text).text : *self->folder.text ? self->folder.text : ".");
    app->wanted = DIALOG_BROWSER;
}

void browser_stop(browser *self) {
    listing_clear(&self->files);
}

static path resolve(const browser *self, const char *name) {
    return path_join(self->folder.text, path_expand_home(name, platform_home().text).text);
}

static bool use_files(editor *app, const char *const *files, int count) {
    browser *self = &app->files;
    document *work = &app->work;
    switch (self->purpose) {
    case BROWSE_OPEN:
        editor_leave(app, DEPART_OPEN, files[0]);
        return work->report.status == MOTE_OK;
    case BROWSE_NEST:
        return edit_nest_file(work, self->target.emitter, files[0]);
    case BROWSE_SAVE:
        return editor_save_as(app, files[0]);
    case BROWSE_EXPORT:
        return exporter_begin(app, files[0], &work->report);
    case BROWSE_BACKGROUND:
        return viewport_load_picture(&app->view, files[0], &work->report);
    case BROWSE_MORE_PICTURES:
        return edit_add_pictures(work, work->emitter, files, count);
    default:
        return edit_load_art(work, self->target, files, count);
    }
}

// A refusal keeps the dialog open, and is shown in it.
static void conclude(editor *app, const char *const *files, int count) {
    if (!use_files(app, files, count)) {
        app->wanted = app->work.conflict ? DIALOG_NONE : DIALOG_BROWSER;
        app->files.refusal = app->work.report;
        app->files.wants_focus = true;
        app->files.warned = false;
        app->work.report = (mote_report){0};
    } else if (app->wanted == DIALOG_BROWSER) {
        editor_close_dialog(app);
    }
}

static void take_chosen(editor *app) {
    const listing *files = &app->files.files;
    char **chosen = calloc((size_t)files->count + 1, sizeof *chosen);
    int count = 0;
    for (int i = 0; chosen && i < files->count; i++) {
        chosen[count] = files->entries[i].chosen ? strdup(resolve(&app->files, files->entries[i].name).text) : NULL;
        count += chosen[count] != NULL;
    }
    if (count > 0) {
        conclude(app, (const char *const *)chosen, count);
    }
    while (count > 0) {
        free(chosen[--count]);
    }
    free((void *)chosen);
}

static bool is_bundling(const editor *app) {
    return app->files.purpose == BROWSE_EXPORT && app->output.kind == EXPORT_BUNDLE;
}

static void take_name(editor *app) {
    browser *self = &app->files;
    path file = resolve(self, self->name.text);
    const char *extension = is_writing(self) ? self->extensions : "";
    bool names_folder = self->purpose == BROWSE_EXPORT && !*extension && *path_name(file.text);
    if (disk_is_folder(file.text) && !names_folder) {
        self->name = (path){""};
        enter_folder(self, file.text);
        return;
    }
    if (*extension && !path_has_extension(file.text, extension)) {
        file = path_format("%s%s", file.text, extension);
    }
    path first = self->purpose == BROWSE_EXPORT ? exporter_first_file(&app->output, file.text) : file;
    if (self->purpose == BROWSE_SAVE && !document_check_save(&app->work, file.text, &self->refusal)) {
        self->wants_focus = true;
    } else if (is_writing(self) && disk_stamp(first.text) && !self->warned) {
        self->warned = self->wants_focus = true;
        cli_fail(&self->refusal, MOTE_ERROR_FILE,
                 is_bundling(app) ? "%s is there already. Put this effect in it, and keep its others?"
                                  : "%s is there already. Replace it?",
                 path_name(first.text));
    } else {
        conclude(app, (const char *const[]){file.text}, 1);
    }
}

static bool shows_pictures(const browser *self) {
    return self->purpose >= BROWSE_IMAGE && !is_writing(self);
}

static void draw_picture(editor *app, listing_entry *entry, ui_rect area, double until) {
    if (!entry->is_folder && !entry->preview.is_tried && painter_clock() < until) {
        entry->preview = thumbnail_load(resolve(&app->files, entry->name).text);
    }
    app->files.is_loading |= !entry->is_folder && !entry->preview.is_tried;
    if (entry->preview.picture) {
        draw_thumbnail(&app->paint, area, entry->preview.picture, 0);
    } else if (entry->is_folder || entry->preview.is_tried) {
        draw_icon(entry->is_folder ? ICON_FOLDER : ICON_LIST, area, 64, entry->is_folder ? UI_COOL : UI_LINE);
    }
    if (entry->preview.frame_count > 1) {
        draw_badge((ui_point){area.x, area.y}, path_format("%d frames", entry->preview.frame_count).text);
    }
}

static void draw_cells(editor *app, const grid *cells) {
    browser *self = &app->files;
    double until = painter_clock() + LOADING_SECONDS;
    self->is_loading = false;
    for (int i = cells->first; i < cells->end; i++) {
        listing_entry *entry = &self->files.entries[i];
        ui_rect cell = grid_cell(cells, i);
        bool is_chosen = entry->chosen || strcmp(entry->name, self->name.text) == 0;
        ui_fill(cell, is_chosen ? UI_SELECTED : i == cells->pointed ? UI_LINE : 0, 4);
        if (shows_pictures(self)) {
            draw_picture(app, entry, inset((ui_rect){cell.x, cell.y, cell.width, cell.width}, 3), until);
        }
        path name = path_format("%s%s", entry->name, entry->is_folder ? "/" : "");
        float indent = shows_pictures(self) ? fmaxf((cell.width - ui_text_width(name.text)) / 2, 5) : 5;
        draw_name((ui_rect){cell.x + indent, cell.y + cell.height - UI_ROW, cell.width - indent - 4, UI_ROW}, name.text,
                  entry->is_folder ? UI_COOL : UI_TEXT);
    }
}

static void choose_entry(browser *self, int index, bool is_final) {
    listing_entry *entries = self->files.entries;
    bool takes_many = purposes[self->purpose].takes_many;
    int anchor = ui_get_mouse().shift && self->anchor >= 0 ? self->anchor : index;
    // Pictures go together, and an atlas goes alone.
    bool is_alone = !is_picture_file(entries[index].name);
    bool is_chosen = takes_many && (is_final || anchor != index || !entries[index].chosen);
    for (int i = 0; i < self->files.count; i++) {
        bool is_in_range = (int64_t)(i - anchor) * (i - index) <= 0;
        bool may_join = !is_alone && !entries[i].is_folder && is_picture_file(entries[i].name);
        entries[i].chosen = i == index ? is_chosen : may_join && (is_in_range ? is_chosen : entries[i].chosen);
    }
    self->anchor = index;
    self->name = path_format("%s", takes_many ? "" : entries[index].name);
    self->warned = false;
}

// Returns whether the choice is made.
static bool draw_entries(editor *app) {
    browser *self = &app->files;
    if (self->wants_top) {
        ui_scroll_to(0);
        self->wants_top = false;
    }
    grid cells = shows_pictures(self) ? grid_place(self->files.count, 108, 1, CAPTION)
                                      : grid_place(self->files.count, 260, 0, UI_ROW);
    draw_cells(app, &cells);
    if (cells.pointed < 0) {
        return false;
    }
    const listing_entry *entry = &self->files.entries[cells.pointed];
    if (entry->preview.picture) {
        ui_tooltip(entry->name, path_format("%d x %d", entry->preview.width, entry->preview.height).text);
    }
    if (entry->is_folder && cells.item.double_clicked) {
        enter_folder(self, resolve(self, entry->name).text);
        return false;
    }
    if (!entry->is_folder && cells.item.pressed) {
        choose_entry(self, cells.pointed, cells.item.double_clicked);
    }
    return cells.item.double_clicked;
}

void browser_draw(editor *app) {
    browser *self = &app->files;
    bool confirmed = app->confirmed && !ui_is_typing();
    ui_text(purposes[self->purpose].title, UI_TEXT);
    if (icon_button(ICON_UP, false, "The folder above")) {
        enter_folder(self, path_folder(self->folder.text).text);
    }
    ui_same_line();
    const char *typed = ui_text_field("folder", self->folder.text, "", ui_room().width);
    if (typed) {
        enter_folder(self, resolve(self, typed).text);
    }
    float refusal_height =
        *self->refusal.error ? ui_paragraph_height(self->refusal.error, ui_room().width) + UI_GAP : 0;
    ui_begin_scroll("entries", -(2 * UI_ROW + 4 * UI_GAP + refusal_height), true);
    bool made = draw_entries(app) || confirmed;
    ui_end_scroll();

    if (self->wants_focus && !ui_get_mouse().left) {
        ui_focus_next();
        self->wants_focus = false;
    }
    if (ui_input("name", self->name.text, sizeof self->name.text, "A name, or a whole path", ui_room().width)) {
        self->warned = false;
        self->refusal = (mote_report){0};
    }
    made |= ui_last().entered;
    if (*self->refusal.error) {
        ui_paragraph(self->refusal.error, self->warned ? UI_ACCENT : UI_DANGER, 0);
    }
    int pressed =
        DIALOG_BUTTONS(self->warned && !is_bundling(app) ? "Replace" : purposes[self->purpose].verb, "Cancel");
    if (pressed == 1) {
        editor_close_dialog(app);
    } else if ((made || pressed == 0) && *self->name.text) {
        take_name(app);
    } else if (made || pressed == 0) {
        take_chosen(app);
    }
}
