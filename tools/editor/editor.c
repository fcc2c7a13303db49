#include "editor/editor.h"

#include "cli/bundle.h"
#include "cli/output.h"
#include "editor/model/art.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"
#include "editor/model/selection.h"
#include "editor/view/panels.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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
    // A new effect may go any way, whatever its first emitter does.
    self->view.wants_fit = self->work.kind != DOCUMENT_NEW || document_is_dirty(&self->work);
    self->view.camera = (view_camera){0, 40, 1};
    self->renaming = -1;
    self->reviewed_revision = 0;
    timeline_reset(&self->lanes);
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
    self->lanes.snaps = true;
    preferences_read(&self->settings, within(settings_folder, "editor.json").text);
    swatches_open(&self->library, within(settings_folder, "swatches.json").text, &self->work.report);
    recovery_start(&self->backup, within(settings_folder, RECOVERY_FOLDER).text);
    self->wanted = recovery_has_offer(&self->backup) ? DIALOG_RECOVERY : DIALOG_NONE;
    show_document(self);
    return true;
}

// Closes the document, and takes up the one that waited for it.
static void return_to_outer(editor *self) {
    outer_document *outer = self->outer;
    recovery_stop(&self->backup);
    document_close(&self->work);
    self->work = outer->work;
    self->backup = outer->backup;
    self->outer = outer->outer;
    free(outer);
}

void editor_stop(editor *self) {
    if (self->work.effect && !self->done) {
        recovery_keep(&self->backup, &self->work, &self->work.report);
    }
    while (self->outer) {
        return_to_outer(self);
    }
    recovery_stop(&self->backup);
    mote_bundle_close(self->choices);
    hints_clear(&self->hints);
    lanes_clear(&self->lanes.rows);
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
    return document_title(&self->work);
}

void editor_close_dialog(editor *self) {
    self->wanted = DIALOG_NONE;
    self->leaving = DEPART_NOT;
}

void editor_leave(editor *self, departure way, const char *file) {
    self->leaving = way;
    self->leaving_for = path_format("%s", file ? file : "");
    // The edits of an embedded effect go to the one that has it.
    if (document_is_dirty(&self->work) && self->work.kind != DOCUMENT_EMBEDDED) {
        self->wanted = DIALOG_UNSAVED;
    } else {
        editor_depart(self);
    }
}

void editor_open_nested(editor *self) {
    outer_document *outer = nested_effect(self->work.effect, self->work.emitter) ? malloc(sizeof *outer) : NULL;
    if (!outer) {
        return;
    }
    document_commit(&self->work);
    recovery_keep(&self->backup, &self->work, &self->work.report);
    *outer = (outer_document){self->work, self->backup, self->outer};
    self->outer = outer;
    self->work = (document){0};
    recovery_start(&self->backup, outer->backup.folder.text);
    if (document_open_nested(&self->work, &outer->work, outer->work.emitter)) {
        show_document(self);
    } else {
        return_to_outer(self);
    }
}

// False if the outer effect cannot take the edits, which then stay open.
static bool go_back(editor *self) {
    document *outer = &self->outer->work;
    if (!edit_take_nested(outer, outer->emitter, &self->work) && self->work.kind == DOCUMENT_EMBEDDED) {
        self->work.report = outer->report;
        outer->report = (mote_report){0};
        return false;
    }
    document_commit(outer);
    recovery_keep(&self->outer->backup, outer, &outer->report);
    recovery_drop(&self->backup);
    return_to_outer(self);
    document_poll(&self->work);
    show_document(self);
    return true;
}

// For a bundle of several effects, it asks which instead.
static bool open_file(editor *self) {
    mote_bundle_close(self->choices);
    self->choices = peek_bundle(self->leaving_for.text);
    if (self->choices && mote_bundle_effect_name(self->choices, 1)) {
        self->wanted = DIALOG_BUNDLE;
        return false;
    }
    return document_open(&self->work, self->leaving_for.text, self->opening);
}

void editor_depart(editor *self) {
    departure way = self->leaving;
    editor_close_dialog(self);
    if (self->outer && way != DEPART_NOT) {
        if (go_back(self) && way != DEPART_BACK) {
            editor_leave(self, way, self->leaving_for.text);
        }
        return;
    }
    if (way == DEPART_QUIT) {
        self->done = true;
    } else if (way == DEPART_NEW ? document_new(&self->work) : way == DEPART_OPEN && open_file(self)) {
        show_document(self);
    } else {
        return;
    }
    recovery_drop(&self->backup);
}

void editor_open_member(editor *self, const char *name) {
    editor_close_dialog(self);
    if (document_open(&self->work, self->leaving_for.text, &(play_settings){.mode = -1, .effect = name})) {
        self->member = path_format("%s", name);
        self->from_bundle = (play_settings){.mode = -1, .effect = self->member.text};
        self->work.overrides = &self->from_bundle;
        show_document(self);
        recovery_drop(&self->backup);
    }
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
    while (self->work.kind == DOCUMENT_EMBEDDED) {
        if (!go_back(self)) {
            return;
        }
    }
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

void editor_move_emitter(editor *self, int from, int to) {
    // Solo goes by number.
    if (edit_move_emitter(&self->work, from, to) && self->playback.solo >= 0) {
        transport_solo(&self->playback, self->work.effect, -1);
    }
}

void editor_replay(editor *self) {
    transport_refresh(&self->playback, self->work.effect);
    self->reviewed_revision = 0;
}

void editor_fly(editor *self) {
    if (self->playback.path == FLIGHT_STILL) {
        self->playback.path = FLIGHT_EIGHT;
        transport_seek(&self->playback, transport_playhead(&self->playback));
        self->reviewed_revision = 0;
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
    if (!effect && may_be_effect && file_is_bundle(files[0])) {
        editor_leave(self, DEPART_OPEN, files[0]);
    } else if (effect) {
        mote_effect_release(effect);
        editor_close_dialog(self);
        self->offered = path_format("%s", files[0]);
        self->wanted = DIALOG_DROP;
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
           self->played_revision != self->work.revision || self->reviewed_revision != self->work.revision;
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
    // Not during a drag, which hints would shift from under the mouse.
    if (self->reviewed_revision != work->revision && !ui_get_mouse().left) {
        hints_find(&self->hints, work->effect);
        cost_measure(&self->cost, work->effect, &self->playback);
        self->reviewed_revision = work->revision;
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
    if (self->opens_nested) {
        self->opens_nested = false;
        editor_open_nested(self);
    }
    const char *refusal = ui_take_refusal();
    if (refusal) {
        editor_complain(self, refusal);
    }
    if (work->report.status != MOTE_OK) {
        editor_complain(self, work->report.error);
        work->report = (mote_report){0};
    }
}
