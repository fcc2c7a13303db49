#include "cli/output.h"
#include "cli/platform.h"
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/view/panels.h"

#include <stdlib.h>
#include <string.h>

#define PICTURES ".png .jpg .jpeg .tif .tiff"

static const struct {
    const char *title, *verb, *extensions;
    bool takes_many;
} purposes[] = {
    [BROWSE_OPEN] = {"Open an effect", "Open", ".json .plist .pex .xml", false},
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
    self->wants_focus = true;
    self->refusal = (mote_report){0};
    listing_read(&self->files, self->folder.text, self->extensions, true);
}

void browser_open(editor *app, browse_purpose purpose) {
    browser *self = &app->files;
    const document *work = &app->work;
    path stem = path_stem(editor_title(app));
    bool is_taken = work->kind == DOCUMENT_IMPORTED && path_has_extension(work->file.text, ".json");
    self->purpose = purpose;
    self->extensions = purpose == BROWSE_EXPORT ? exporter_extension(&app->output) : purposes[purpose].extensions;
    self->name = purpose == BROWSE_SAVE     ? path_format("%s%s.json", stem.text, is_taken ? "-mote" : "")
                 : purpose == BROWSE_EXPORT ? exporter_suggest_name(&app->output, stem.text)
                                            : (path){""};
    bool has_home = work->kind == DOCUMENT_OWN || work->kind == DOCUMENT_IMPORTED;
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
    if (self->purpose == BROWSE_SAVE && !document_check_save(&app->work, file.text, &self->refusal)) {
        self->wants_focus = true;
    } else if (is_writing(self) && disk_stamp(file.text) && !self->warned) {
        self->warned = self->wants_focus = true;
        cli_fail(&self->refusal, MOTE_ERROR_FILE, "%s is there already. Replace it?", path_name(file.text));
    } else {
        conclude(app, (const char *const[]){file.text}, 1);
    }
}

// Returns whether the choice is made.
static bool draw_entries(browser *self) {
    for (int i = 0; i < self->files.count; i++) {
        listing_entry *entry = &self->files.entries[i];
        ui_push_id(i);
        bool clicked = ui_selectable("", entry->chosen || strcmp(entry->name, self->name.text) == 0, 0);
        ui_item row = ui_last();
        ui_pop_id();
        if (ui_is_visible(row.area)) {
            ui_draw_text((ui_rect){row.area.x + 6, row.area.y, row.area.width - 12, UI_ROW},
                         path_format("%s%s", entry->name, entry->is_folder ? "/" : "").text,
                         entry->is_folder ? UI_COOL : UI_TEXT);
        }
        if (entry->is_folder && row.double_clicked) {
            enter_folder(self, resolve(self, entry->name).text);
            return false;
        }
        if (!entry->is_folder && (clicked || row.double_clicked)) {
            bool takes_many = purposes[self->purpose].takes_many;
            entry->chosen = takes_many && (row.double_clicked || !entry->chosen);
            self->name = path_format("%s", takes_many ? "" : entry->name);
            self->warned = false;
            return row.double_clicked;
        }
    }
    return false;
}

void browser_draw(editor *app) {
    browser *self = &app->files;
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
    bool made = draw_entries(self);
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
    int pressed = DIALOG_BUTTONS(self->warned ? "Replace" : purposes[self->purpose].verb, "Cancel");
    if (pressed == 1) {
        editor_close_dialog(app);
    } else if ((made || pressed == 0) && *self->name.text) {
        take_name(app);
    } else if (made || pressed == 0) {
        take_chosen(app);
    }
}
