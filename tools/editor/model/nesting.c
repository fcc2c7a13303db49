#include "editor/model/nesting.h"

#include "cli/output.h"
#include "editor/model/driving.h"
#include "editor/model/edits.h"

#include <cjson/cJSON.h>

#include <stdlib.h>

static bool set_nested(mote_effect *effect, int emitter, const mote_effect *nested, mote_report *report) {
    mote_value value = {.size = sizeof value, .effect = nested};
    return mote_effect_set(effect, emitter, MOTE_PROP_EFFECT, 0, &value, report);
}

// Only saving tells where an effect came from.
path nested_file(const mote_effect *effect, int emitter) {
    const mote_effect *nested = nested_effect(effect, emitter);
    mote_effect *holder = nested ? mote_effect_create(NULL) : NULL;
    char text[sizeof(path) + 128] = "";
    if (holder && set_nested(holder, 0, nested, NULL)) {
        mote_effect_save_memory(holder, NULL, text, sizeof text, NULL);
    }
    mote_effect_release(holder);
    cJSON *root = cJSON_Parse(text);
    const cJSON *entry = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "emitters"), 0);
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "effect"));
    path file = name ? disk_absolute(name) : (path){""};
    cJSON_Delete(root);
    return file;
}

int flattened_start(const mote_effect *effect, int emitter) {
    int start = 0;
    for (int i = 0; i < emitter; i++) {
        const mote_effect *nested = nested_effect(effect, i);
        start += nested ? mote_effect_emitter_count(mote_effect_flattened(nested)) : 1;
    }
    return start;
}

// An effect forgets its file at any change, even to the same value.
static mote_effect *copy_without_file(const mote_effect *effect) {
    mote_effect *copy = with_lost_files_embedded(effect);
    mote_effect_set_number(copy, 0, MOTE_PROP_ENABLED, emitter_number(effect, 0, MOTE_PROP_ENABLED));
    return copy;
}

mote_effect *with_lost_files_embedded(const mote_effect *effect) {
    mote_effect *copy = mote_effect_copy(effect);
    for (int i = 0; copy && i < mote_effect_emitter_count(effect); i++) {
        if (nested_effect(effect, i) && !disk_stamp(nested_file(effect, i).text)) {
            mote_effect *embedded = copy_without_file(nested_effect(effect, i));
            set_nested(copy, i, embedded ? embedded : nested_effect(effect, i), NULL);
            mote_effect_release(embedded);
        }
    }
    return copy;
}

static bool nest(document *self, int emitter, const mote_effect *nested, const char *name) {
    mote_report *report = &self->report;
    if (emitter != NEW_EMITTER) {
        mote_effect *copy = mote_effect_copy(self->effect);
        bool done = declare_followed_parameters(copy, report) && set_nested(copy, emitter, nested, report);
        return edit_conclude(self, copy, done, "Nested effect", self->emitter);
    }
    mote_effect *holder = mote_effect_create(NULL);
    bool done = set_nested(holder, 0, nested, report) && set_text(holder, (slot){0, MOTE_PROP_NAME, 0}, name, report) &&
                edit_append_emitter(self, holder, "Nest an effect");
    mote_effect_release(holder);
    return done;
}

bool edit_embed(document *self, int emitter, const mote_effect *effect, const char *name) {
    mote_effect *copy = copy_without_file(effect);
    bool done = copy ? nest(self, emitter, copy, name) : cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
    mote_effect_release(copy);
    return done;
}

bool edit_nest_file(document *self, int emitter, const char *file) {
    if (disk_is_same_file(file, self->file.text) && self->kind == DOCUMENT_OWN) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID, "An effect cannot nest itself; choose another file");
    }
    mote_load_options options = document_load_options(self);
    mote_effect *nested = mote_effect_load(file, &options, &self->report);
    watch_forget(&self->files, self->file.text); // which that file may nest
    if (nested && self->report.warning_count > 0) {
        self->notes = self->report;
        self->notes_seen = false;
    }
    bool done = nested && (is_preset_file(file) ? edit_embed : nest)(self, emitter, nested, path_stem(file).text);
    mote_effect_release(nested);
    return done;
}

bool document_open_nested(document *inner, document *outer, int emitter) {
    path file = nested_file(outer->effect, emitter);
    label room;
    bool opened = disk_stamp(file.text) ? document_open(inner, file.text, NULL)
                                        : document_open_embedded(inner, nested_effect(outer->effect, emitter),
                                                                 emitter_title(outer->effect, emitter, &room));
    inner->is_from_bundle |= inner->kind == DOCUMENT_EMBEDDED && outer->is_from_bundle;
    if (!opened) {
        outer->report = inner->report;
    }
    return opened;
}

bool edit_take_nested(document *outer, int emitter, const document *inner) {
    if (inner->kind == DOCUMENT_EMBEDDED) {
        return !document_is_dirty(inner) || edit_embed(outer, emitter, inner->effect, "");
    }
    // Changes to the same file come as any reload does.
    return disk_is_same_file(inner->file.text, nested_file(outer->effect, emitter).text) ||
           edit_nest_file(outer, emitter, inner->file.text);
}
