#include "editor/model/recovery.h"

#include "cli/platform.h"
#include "cli/save.h"
#include "editor/model/nesting.h"

#include <SDL.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLACES = 64
};

static path file_in(const recovery_place *place, const char *extension) {
    return path_format("%s%s", place->stem.text, extension);
}

static void leave(recovery_place *place) {
    if (*place->stem.text) {
        platform_unlock(place->lock);
    }
    *place = (recovery_place){0};
}

// Such as 3-texture1.png, of work that came from a bundle.
static void remove_copied_art(void *stem, const char *name, bool is_folder) {
    const char *number = path_name(stem);
    if (!is_folder && strncmp(name, number, strlen(number)) == 0 && name[strlen(number)] == '-') {
        platform_remove(path_join(path_folder(stem).text, name).text);
    }
}

static void empty(const recovery_place *place) {
    if (*place->stem.text) {
        path stem = place->stem;
        platform_list(path_folder(stem.text).text, remove_copied_art, stem.text);
        platform_remove(file_in(place, ".json").text);
        platform_remove(file_in(place, ".from").text);
    }
}

static recovery_place claim(const char *folder, bool with_work) {
    for (int number = 0; *folder && number < PLACES; number++) {
        recovery_place place = {path_format("%s/%d", folder, number), -1};
        if ((disk_stamp(file_in(&place, ".json").text) != 0) == with_work) {
            place.lock = platform_lock(file_in(&place, ".lock").text);
        }
        if (place.lock >= 0) {
            return place;
        }
    }
    return (recovery_place){0};
}

static void find_abandoned(recovery *self) {
    self->abandoned = claim(self->folder.text, true);
    char *note = recovery_has_offer(self) ? SDL_LoadFile(file_in(&self->abandoned, ".from").text, NULL) : NULL;
    char *rest = note;
    long kind = note ? strtol(rest, &rest, 10) : DOCUMENT_NEW;
    self->stamp = note ? strtoull(rest, &rest, 10) : 0;
    self->file = path_format("%s", note && *rest ? rest + 1 : "");
    self->kind = *self->file.text && kind >= 0 && kind <= DOCUMENT_PRESET ? (document_kind)kind : DOCUMENT_NEW;
    SDL_free(note);
}

void recovery_start(recovery *self, const char *folder) {
    *self = (recovery){.folder = path_format("%s", folder), .own = claim(folder, false)};
    find_abandoned(self);
}

void recovery_stop(recovery *self) {
    leave(&self->own);
    leave(&self->abandoned);
}

void recovery_drop(recovery *self) {
    if (self->kept_revision != 0) {
        empty(&self->own);
    }
    self->kept_revision = 0;
}

bool recovery_keep(recovery *self, const document *work, mote_report *report) {
    if (!document_is_dirty(work)) {
        recovery_drop(self);
        return true;
    }
    if (!*self->own.stem.text || self->kept_revision == work->revision) {
        return true;
    }
    self->kept_revision = work->revision;
    mote_effect *whole = with_lost_files_embedded(work->effect);
    bool has_file = work->kind != DOCUMENT_NEW && work->kind != DOCUMENT_EMBEDDED;
    path note = path_format("%d %" PRIu64 " %s", (int)work->kind, work->stamp,
                            !has_file ? "" : disk_absolute(work->file.text).text);
    path note_file = file_in(&self->own, ".from");
    path effect_file = file_in(&self->own, ".json");
    mote_output outputs[] = {
        {.path = note_file.text, .bytes = note.text, .byte_count = strlen(note.text), .overwrite = true},
        {.path = effect_file.text,
         .effect = whole ? whole : work->effect,
         .copy_textures = work->is_from_bundle,
         .overwrite = true},
    };
    bool kept = cli_save(outputs, SDL_arraysize(outputs), NULL, report);
    mote_effect_release(whole);
    return kept;
}

bool recovery_has_offer(const recovery *self) {
    return *self->abandoned.stem.text != '\0';
}

bool recovery_accept(recovery *self, document *into) {
    if (!document_adopt(into, file_in(&self->abandoned, ".json").text, self->kind, self->file.text, self->stamp)) {
        leave(&self->abandoned);
        return false;
    }
    // Its place becomes ours, so that the work is never off the disk.
    recovery_drop(self);
    leave(&self->own);
    self->own = self->abandoned;
    self->abandoned = (recovery_place){0};
    self->kept_revision = into->revision;
    return true;
}

void recovery_decline(recovery *self) {
    empty(&self->abandoned);
    leave(&self->abandoned);
    find_abandoned(self);
}
