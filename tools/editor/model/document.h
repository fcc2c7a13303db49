// The effect being edited: its undo history, its file, and what has happened to that file since.
#ifndef MOTE_EDITOR_DOCUMENT_H
#define MOTE_EDITOR_DOCUMENT_H

#include "cli/disk.h"
#include "cli/play.h"
#include "cli/watch.h"
#include "editor/model/history.h"

typedef enum document_kind {
    DOCUMENT_NEW,      // it has no file
    DOCUMENT_OWN,      // a file in mote's format: the only kind that is saved where it came from
    DOCUMENT_IMPORTED, // another program's file
    DOCUMENT_PRESET,
    DOCUMENT_EMBEDDED, // a nested effect that lives in another document; `file` is only its name
} document_kind;

typedef struct emitter_set {
    bool has[MOST_EMITTERS];
} emitter_set;

typedef struct document {
    mote_effect *effect;
    int emitter;        // the one selected, whose properties are shown
    uint64_t revision;  // changes whenever the effect does
    mote_report report; // why the last command was refused

    emitter_set selected;     // see selection.h; it counts only while it has `emitter`
    mote_effect *last_shared; // with several selected, the effect before the changes that the others still lack

    history steps;
    uint64_t saved_mark;
    label pending; // the action under way, which is not in the history yet; else empty

    document_kind kind;
    path file;
    bool is_from_bundle;            // its art has no files, so a save brings copies
    const play_settings *overrides; // from the command line, for every load of this file; may be NULL
    mote_report notes;              // of the last load: what it ignored or repaired
    bool notes_seen;
    mote_report trouble; // why the files on disk cannot be loaded now
    watch files;
    uint64_t stamp;      // of the file, when it was last read or written
    uint64_t seen_stamp; // when it was last tried, which may have failed
    bool conflict;       // it changed on disk under unsaved edits
} document;

// A zeroed document is a closed one. One that fails to open stays as it was. `overrides` may be NULL.
bool document_new(document *self);
bool document_open(document *self, const char *file, const play_settings *overrides);
bool document_open_embedded(document *self, const mote_effect *effect, const char *name);
// Takes on `effect` as unsaved work on `file`, whose stamp was `stamp` when that work was read from it.
bool document_adopt(document *self, const char *effect, document_kind kind, const char *file, uint64_t stamp);
void document_close(document *self);
const char *document_title(const document *self);

// Whether it lies among the bundled presets, which open as copies and are never replaced.
bool is_preset_file(const char *file);

// For loading art, so that it is watched too.
mote_load_options document_load_options(document *self);

void document_note_change(document *self, const char *action);
// The effect before the action under way.
const mote_effect *document_committed(const document *self);
// Ends the action under way, such as a drag, as one step.
void document_commit(document *self);
// Takes it back instead.
void document_revert(document *self);
// What undo (-1) or redo (+1) would take back or do again; NULL if there is nothing.
const char *document_step_name(const document *self, int direction);
bool document_step(document *self, int direction);
bool document_is_dirty(const document *self);

// The effect's file and its art, which no export may replace. Clear it after use.
watch document_inputs(const document *self);
// Whether mote_save would allow it.
bool document_check_save(const document *self, const char *file, mote_report *report);
// Refuses what mote_save does, and to replace its own file if that changed on disk.
bool document_save(document *self, const char *file);

// Reloads what changed on disk. A broken file sets `trouble`, and unsaved edits set `conflict`; the effect then stays.
// True if there is something new to show.
bool document_poll(document *self);
// The two ways out of a conflict. Reloading can be undone.
bool document_reload(document *self);
void document_keep_edits(document *self);

#endif
