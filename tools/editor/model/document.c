#include "editor/model/document.h"

#include "cli/assets.h"
#include "cli/bundle.h"
#include "cli/output.h"
#include "cli/save.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

mote_load_options document_load_options(document *self) {
    return watch_load_options(&self->files);
}

static mote_effect *load(const play_settings *overrides, const char *file, watch *files, mote_report *report) {
    mote_load_options options = watch_load_options(files);
    mote_effect *effect =
        overrides ? play_load(file, overrides, &options, report) : mote_effect_load(file, &options, report);
    watch_forget(files, file); // it has a stamp of its own
    return effect;
}

static void take_effect(document *self, mote_effect *effect) {
    if (self->effect && mote_effect_emitter_count(effect) != mote_effect_emitter_count(self->effect)) {
        self->selected = (emitter_set){{false}};
    }
    mote_effect_release(self->last_shared);
    self->last_shared = NULL;
    mote_effect_release(self->effect);
    self->effect = effect;
    self->revision++;
    int last = mote_effect_emitter_count(effect) - 1;
    self->emitter = self->emitter < last ? self->emitter : last;
}

static void mark_saved(document *self) {
    self->saved_mark = self->steps.steps[self->steps.current].mark;
    self->conflict = false;
    self->trouble = (mote_report){0};
}

void document_close(document *self) {
    uint64_t revision = self->revision;
    history_clear(&self->steps);
    watch_clear(&self->files);
    mote_effect_release(self->last_shared);
    mote_effect_release(self->effect);
    *self = (document){.revision = revision};
}

static void start_with(document *self, mote_effect *effect, document_kind kind) {
    document_close(self);
    take_effect(self, effect);
    history_record(&self->steps, effect, "", 0);
    self->kind = kind;
    mark_saved(self);
}

bool document_new(document *self) {
    mote_effect *effect = starter_effect(STARTER_FOUNTAIN);
    if (!effect) {
        return cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    }
    start_with(self, effect, DOCUMENT_NEW);
    return true;
}

bool document_open_embedded(document *self, const mote_effect *effect, const char *name) {
    mote_effect *copy = mote_effect_copy(effect);
    if (!copy) {
        return cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    }
    start_with(self, copy, DOCUMENT_EMBEDDED);
    self->file = path_format("%s", name);
    return true;
}

bool is_preset_file(const char *file) {
    return disk_stamp(file) &&
           disk_is_same_file(path_folder(disk_absolute(file).text).text, cli_asset_path("presets").text);
}

static void find_kind(document *self) {
    self->is_from_bundle = file_is_bundle(self->file.text);
    self->kind = is_preset_file(self->file.text)                                   ? DOCUMENT_PRESET
                 : self->is_from_bundle || mote_effect_imported_from(self->effect) ? DOCUMENT_IMPORTED
                                                                                   : DOCUMENT_OWN;
}

bool document_open(document *self, const char *file, const play_settings *overrides) {
    path kept = path_format("%s", file);
    uint64_t stamp = disk_stamp(file);
    watch files = {0};
    mote_report report;
    mote_effect *effect = load(overrides, file, &files, &report);
    if (!effect) {
        watch_clear(&files);
        self->report = report;
        return false;
    }
    start_with(self, effect, DOCUMENT_OWN);
    self->file = kept;
    find_kind(self);
    self->stamp = self->seen_stamp = stamp;
    self->files = files;
    self->notes = report;
    self->overrides = overrides;
    return true;
}

bool document_adopt(document *self, const char *effect, document_kind kind, const char *file, uint64_t stamp) {
    if (!document_open(self, effect, NULL)) {
        return false;
    }
    self->kind = kind;
    self->file = path_format("%s", file);
    self->is_from_bundle = kind == DOCUMENT_IMPORTED && file_is_bundle(file);
    self->stamp = self->seen_stamp = stamp;
    self->saved_mark = 0;
    return true;
}

const char *document_title(const document *self) {
    return self->kind == DOCUMENT_NEW ? "untitled" : path_name(self->file.text);
}

void document_note_change(document *self, const char *action) {
    if (!*self->pending.text) {
        snprintf(self->pending.text, sizeof self->pending.text, "%s", action);
    }
    self->revision++;
}

const mote_effect *document_committed(const document *self) {
    return self->steps.steps[self->steps.current].effect;
}

void document_commit(document *self) {
    if (*self->pending.text && history_record(&self->steps, self->effect, self->pending.text, self->emitter)) {
        self->pending = (label){""};
    }
}

void document_revert(document *self) {
    mote_effect *effect = *self->pending.text ? mote_effect_copy(document_committed(self)) : NULL;
    if (effect) {
        take_effect(self, effect);
        self->pending = (label){""};
    }
}

const char *document_step_name(const document *self, int direction) {
    if (*self->pending.text) {
        return direction < 0 ? self->pending.text : NULL;
    }
    int step = self->steps.current + (direction > 0);
    return step > 0 && step < self->steps.count ? self->steps.steps[step].action.text : NULL;
}

bool document_step(document *self, int direction) {
    document_commit(self);
    if (!document_step_name(self, direction)) {
        return false;
    }
    history *steps = &self->steps;
    mote_effect *effect = mote_effect_copy(steps->steps[steps->current + direction].effect);
    if (!effect) {
        return cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    }
    self->emitter = steps->steps[steps->current + (direction > 0)].emitter;
    steps->current += direction;
    take_effect(self, effect);
    return true;
}

bool document_is_dirty(const document *self) {
    return *self->pending.text || self->steps.steps[self->steps.current].mark != self->saved_mark;
}

watch document_inputs(const document *self) {
    watch inputs = {0};
    for (size_t i = 0; i < self->files.count; i++) {
        watch_note(&inputs, self->files.files[i].path);
    }
    if (disk_stamp(self->file.text)) {
        watch_note(&inputs, self->file.text);
    }
    return inputs;
}

static bool is_own_file(const document *self, const char *file) {
    return self->kind == DOCUMENT_OWN && disk_is_same_file(file, self->file.text);
}

// Its own file is the one input that a save is meant to replace, even if another program has left it damaged.
static bool write_effect(const document *self, const char *file, bool check_only, mote_report *report) {
    if (is_preset_file(file)) {
        return cli_fail(report, MOTE_ERROR_FILE, "%s is a bundled preset; save your copy in another folder",
                        path_name(file));
    }
    mote_effect *whole = with_lost_files_embedded(self->effect);
    mote_output output = {.path = file,
                          .effect = whole ? whole : self->effect,
                          .copy_textures = self->is_from_bundle,
                          .overwrite = is_own_file(self, file)};
    watch inputs = document_inputs(self);
    bool written = (check_only ? cli_check_save : cli_save)(&output, 1, output.overwrite ? NULL : &inputs, report);
    watch_clear(&inputs);
    mote_effect_release(whole);
    return written;
}

bool document_check_save(const document *self, const char *file, mote_report *report) {
    return write_effect(self, file, true, report);
}

bool document_save(document *self, const char *file) {
    document_commit(self);
    if (is_own_file(self, file) && disk_stamp(file) != self->stamp) {
        self->conflict = true;
        return cli_fail(&self->report, MOTE_ERROR_FILE, "%s changed on disk; choose which to keep, then save again",
                        path_name(file));
    }
    if (!write_effect(self, file, false, &self->report)) {
        return false;
    }
    path saved = path_format("%s", file);
    self->file = saved;
    self->kind = DOCUMENT_OWN;
    self->stamp = self->seen_stamp = disk_stamp(saved.text);
    self->overrides = NULL;
    self->notes = (mote_report){0};
    mark_saved(self);
    // From now on it names the copies. The steps before could not be saved without them.
    return !self->is_from_bundle || document_open(self, saved.text, NULL);
}

// An import whose texture is half written still loads, with a stand-in. To its author that is a broken save.
static bool lost_texture(document *self) {
    static const char sign[] = "texture not found";
    const char *warning = strstr(self->trouble.warnings, sign);
    if (!warning || strstr(self->notes.warnings, sign)) {
        return false;
    }
    path cause = path_format("%.*s", (int)strcspn(warning, ";\n"), warning);
    cli_fail(&self->trouble, MOTE_ERROR_FILE, "%s: %s", self->file.text, cause.text);
    return true;
}

bool document_reload(document *self) {
    document_commit(self);
    self->seen_stamp = disk_stamp(self->file.text);
    mote_effect *effect = load(self->overrides, self->file.text, &self->files, &self->trouble);
    if (effect && !self->conflict && lost_texture(self)) {
        mote_effect_release(effect);
        effect = NULL;
    }
    if (!effect) {
        return false;
    }
    self->stamp = self->seen_stamp;
    self->notes_seen = self->notes_seen && strcmp(self->notes.warnings, self->trouble.warnings) == 0;
    self->notes = self->trouble;
    take_effect(self, effect);
    find_kind(self);
    document_note_change(self, "Reload");
    document_commit(self);
    mark_saved(self);
    return true;
}

void document_keep_edits(document *self) {
    self->stamp = self->seen_stamp = disk_stamp(self->file.text);
    self->saved_mark = 0;
    self->conflict = false;
    self->trouble = (mote_report){0};
}

// Writing the effect out and reading it back fetches its art and nested files anew, and keeps the edits.
static void refresh_art(document *self) {
    if (self->is_from_bundle) {
        cli_fail(&self->trouble, MOTE_ERROR_UNSUPPORTED,
                 "A file that it uses has changed. Save the effect to follow it.");
        return;
    }
    size_t length = mote_effect_save_memory(self->effect, NULL, NULL, 0, &self->trouble);
    char *text = length > 0 ? malloc(length + 1) : NULL;
    mote_load_options options = document_load_options(self);
    mote_effect *effect = text && mote_effect_save_memory(self->effect, NULL, text, length + 1, &self->trouble)
                              ? mote_effect_load_memory(text, length, NULL, &options, &self->trouble)
                              : NULL;
    free(text);
    if (effect) {
        bool was_dirty = document_is_dirty(self);
        take_effect(self, effect);
        document_note_change(self, "Reload");
        document_commit(self);
        if (!was_dirty) {
            mark_saved(self);
        }
    }
}

bool document_poll(document *self) {
    bool has_file = self->kind != DOCUMENT_NEW && self->kind != DOCUMENT_EMBEDDED;
    bool file_changed = has_file && !self->conflict && disk_stamp(self->file.text) != self->seen_stamp;
    bool art_changed = watch_take_changes(&self->files);
    if (has_file && !document_is_dirty(self) && !self->conflict && (file_changed || art_changed)) {
        document_reload(self);
        return true;
    }
    self->conflict = self->conflict || file_changed;
    if (art_changed) {
        refresh_art(self);
    }
    return file_changed || art_changed;
}
