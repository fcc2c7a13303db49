#include "editor/editor.h"

#include "cli/output.h"
#include "editor/model/art.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"
#include "editor/view/panels.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define POLL_SECONDS 0.3

static void note_recent(editor *self) {
    if (self->work.kind == DOCUMENT_OWN || self->work.kind == DOCUMENT_IMPORTED) {
        preferences_note_file(&self->settings, self->work.file.text);
    }
}

static void show_document(editor *self) {
    note_recent(self);
    transport_load(&self->playback, self->work.effect);
    self->played_revision = self->work.revision;
    self->view.wants_fit = true;
    self->renaming = -1;
    self->properties.has_enlarged = self->had_curve_panel = false;
}

static path within(const char *folder, const char *name) {
    return *folder ? path_join(folder, name) : (path){""};
}

bool editor_start(editor *self, mote_gl_loader *loader, const char *settings_folder, mote_report *report) {
    if (!painter_start(&self->paint, loader, report)) {
        return false;
    }
    viewport_start(&self->view);
    exporter_start(&self->output);
    preferences_read(&self->settings, within(settings_folder, "editor.json").text);
    swatches_open(&self->library, within(settings_folder, "swatches.json").text, &self->work.report);
    recovery_start(&self->backup, within(settings_folder, RECOVERY_FOLDER).text);
    self->wanted = recovery_has_offer(&self->backup) ? DIALOG_RECOVERY : DIALOG_NONE;
    show_document(self);
    return true;
}

void editor_stop(editor *self) {
    if (self->work.effect && !self->done) {
        recovery_keep(&self->backup, &self->work, &self->work.report);
    }
    recovery_stop(&self->backup);
    exporter_stop(&self->output);
    browser_stop(&self->files);
    art_picker_stop(&self->picker);
    swatches_close(&self->library);
    gallery_stop(&self->presets);
    viewport_stop(&self->view);
    painter_stop(&self->paint);
}

void editor_say(editor *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message.text, sizeof self->message.text, format, arguments);
    va_end(arguments);
    self->message.until = self->now + 3;
    self->message.is_error = false;
}

void editor_complain(editor *self, const char *text) {
    editor_say(self, "%s", text);
    self->message.until = self->now + 10;
    self->message.is_error = true;
}

const char *editor_title(const editor *self) {
    return self->work.kind == DOCUMENT_NEW ? "untitled" : path_name(self->work.file.text);
}

void editor_close_dialog(editor *self) {
    self->wanted = DIALOG_NONE;
    self->leaving = DEPART_NOT;
}

void editor_leave(editor *self, departure way, const char *file) {
    self->leaving = way;
    self->leaving_for = path_format("%s", file ? file : "");
    if (document_is_dirty(&self->work)) {
        self->wanted = DIALOG_UNSAVED;
    } else {
        editor_depart(self);
    }
}

void editor_depart(editor *self) {
    departure way = self->leaving;
    editor_close_dialog(self);
    if (way == DEPART_QUIT) {
        self->done = true;
    } else if (way != DEPART_NOT &&
               (way == DEPART_NEW ? document_new(&self->work)
                                  : document_open(&self->work, self->leaving_for.text, self->opening))) {
        self->work.kind = way == DEPART_PRESET ? DOCUMENT_PRESET : self->work.kind;
        show_document(self);
    } else {
        return;
    }
    recovery_drop(&self->backup);
}

bool editor_save_as(editor *self, const char *file) {
    if (!document_save(&self->work, file)) {
        return false;
    }
    recovery_drop(&self->backup);
    note_recent(self);
    editor_say(self, "Saved %s", editor_title(self));
    editor_depart(self);
    return true;
}

void editor_save(editor *self) {
    if (self->work.kind != DOCUMENT_OWN) {
        browser_open(self, BROWSE_SAVE);
    } else if (!editor_save_as(self, self->work.file.text)) {
        editor_close_dialog(self);
    }
}

void editor_add_emitter(editor *self) {
    if (edit_add_emitter(&self->work)) {
        self->properties.tab = TAB_TEXTURE; // where it is offered art
    }
}

void editor_recover(editor *self) {
    editor_close_dialog(self);
    if (recovery_accept(&self->backup, &self->work)) {
        show_document(self);
    }
}

void editor_drop(editor *self, const char *const *files, int count) {
    mote_report as_effect = {0};
    bool may_be_effect = count == 1 && !is_picture_file(files[0]);
    mote_effect *effect = may_be_effect ? mote_effect_load(files[0], NULL, &as_effect) : NULL;
    if (effect) {
        mote_effect_release(effect);
        editor_leave(self, DEPART_OPEN, files[0]);
    } else if (edit_drop_art(&self->work, self->work.emitter, files, count)) {
        selection_share_changes(&self->work);
        document_commit(&self->work);
        self->properties.tab = TAB_TEXTURE;
        editor_close_dialog(self);
    } else if (may_be_effect) {
        mote_report as_art = self->work.report;
        cli_fail(&self->work.report, as_art.status, "As an effect: %s\nAs an atlas: %s", as_effect.error, as_art.error);
    }
}

bool editor_poll(editor *self) {
    if (self->now < self->next_poll || *self->work.pending.text) {
        return false;
    }
    self->next_poll = self->now + POLL_SECONDS;
    bool changed = document_poll(&self->work);
    if (changed && !self->work.conflict && self->work.trouble.status == MOTE_OK) {
        editor_say(self, "Reloaded from disk");
    }
    return !recovery_keep(&self->backup, &self->work, &self->work.report) || changed;
}

bool editor_is_moving(const editor *self) {
    return !self->playback.paused || self->wanted == DIALOG_GALLERY || self->wanted == DIALOG_EXPORT ||
           (self->wanted == DIALOG_BROWSER && self->files.is_loading) || self->now < self->message.until + 0.1 ||
           self->played_revision != self->work.revision;
}

void editor_end_step(editor *self) {
    selection_share_changes(&self->work);
    if (!ui_is_busy() && self->shown != DIALOG_ART) {
        document_commit(&self->work);
    }
}

void editor_frame(editor *self, double seconds) {
    document *work = &self->work;
    if (self->played_revision != work->revision) {
        transport_refresh(&self->playback, work->effect);
        self->played_revision = work->revision;
    }
    double began = painter_clock();
    transport_advance(&self->playback, seconds);
    viewport_note_cost(&self->view, seconds, painter_clock() - began, self->paint.drawing_seconds);

    painter_begin_frame(&self->paint);
    ui_rect window = ui_begin_frame();
    layout_draw(self, window);
    dialogs_draw(self, window, seconds);
    painter_end_frame(&self->paint, window);

    editor_end_step(self);
    const char *refusal = ui_take_refusal();
    if (refusal) {
        editor_complain(self, refusal);
    }
    if (work->report.status != MOTE_OK) {
        editor_complain(self, work->report.error);
        work->report = (mote_report){0};
    }
}
