// The editor as a whole. model/ holds all that needs no window, view/ draws it, and this joins the two.
#ifndef MOTE_EDITOR_EDITOR_H
#define MOTE_EDITOR_EDITOR_H

#include "cli/hints.h"
#include "editor/model/cost.h"
#include "editor/model/preferences.h"
#include "editor/model/recovery.h"
#include "editor/model/swatches.h"
#include "editor/model/transport.h"
#include "editor/view/art_picker.h"
#include "editor/view/browser.h"
#include "editor/view/export.h"
#include "editor/view/gallery.h"
#include "editor/view/inspector.h"
#include "editor/view/painter.h"
#include "editor/view/timeline.h"
#include "editor/view/viewport.h"

#define RECOVERY_FOLDER "recovery" // in the folder of settings

typedef enum dialog {
    DIALOG_NONE,
    DIALOG_GALLERY,
    DIALOG_BROWSER,
    DIALOG_ART,
    DIALOG_EXPORT,
    DIALOG_NOTES,
    DIALOG_UNSAVED,
    DIALOG_RECOVERY,
    DIALOG_KEYS,
    DIALOG_DROP,
    DIALOG_BUNDLE,
} dialog;

// The ways of leaving a document.
typedef enum departure {
    DEPART_NOT,
    DEPART_QUIT,
    DEPART_NEW,
    DEPART_OPEN,
    DEPART_BACK, // from a nested effect to the one that has it
} departure;

typedef struct notice {
    char text[1024];
    double until;
    bool is_error;
} notice;

// A document that waits, with its history and unsaved work, while an effect nested in it is edited.
typedef struct outer_document {
    document work;
    recovery backup;
    struct outer_document *outer;
} outer_document;

typedef struct editor {
    document work;
    outer_document *outer;        // may be NULL
    const play_settings *opening; // for the files that are opened from the window; may be NULL
    transport playback;
    recovery backup;
    preferences settings;
    swatches library;
    painter paint;
    uint64_t played_revision;
    hint_list hints;
    effect_cost cost;
    uint64_t reviewed_revision; // of those two
    double now, next_poll;      // seconds

    viewport view;
    inspector properties;
    timeline lanes;
    gallery presets;
    browser files;
    art_picker picker;
    exporter output;
    int renaming; // an emitter, or -1
    bool rename_began;
    bool opens_nested; // once this frame is drawn
    bool panels_hidden, had_curve_panel;
    notice message;

    dialog wanted, shown;
    bool confirmed;    // Enter was pressed for this frame
    departure leaving; // waits on the question of unsaved work
    path leaving_for;
    path offered;              // a file, while it is asked what to do with it
    mote_bundle *choices;      // the bundle at `leaving_for`, while it is asked which of its effects to open
    path member;               // the one that is open
    play_settings from_bundle; // which names it
    bool done;
} editor;

// The GL context is current, and `work` is open. `settings_folder` may be empty. Stop the editor even if this fails.
bool editor_start(editor *self, mote_gl_loader *loader, const char *settings_folder, mote_report *report);
void editor_stop(editor *self);
// Lays out and draws one frame, `seconds` after the last.
void editor_frame(editor *self, double seconds);
// Repeats the latest changes on the other selected emitters, and makes them an undo step unless more are to come.
void editor_end_step(editor *self);
// Checks the disk and keeps unsaved work, when that is due. True if there is something new to draw.
bool editor_poll(editor *self);
// Whether it has anything to draw without input.
bool editor_is_moving(const editor *self);

void editor_say(editor *self, const char *format, ...);
void editor_complain(editor *self, const char *text);
const char *editor_title(const editor *self);

// Asks first if there is unsaved work. `file` is for opening.
void editor_leave(editor *self, departure way, const char *file);
// Goes on with that, whatever is unsaved.
void editor_depart(editor *self);
// Opens one of `choices`.
void editor_open_member(editor *self, const char *name);
// These go on with a departure that waited for them.
void editor_save(editor *self);
bool editor_save_as(editor *self, const char *file);
void editor_add_emitter(editor *self);
void editor_move_emitter(editor *self, int from, int to);
// Edits the selected nested effect, until DEPART_BACK.
void editor_open_nested(editor *self);
// Starts a test flight, unless there is one.
void editor_fly(editor *self);
// After a change to how the effect is played, such as a parameter's slider.
void editor_replay(editor *self);
void editor_recover(editor *self);
// An effect is opened or nested, and art goes to the selected emitter.
void editor_drop(editor *self, const char *const *files, int count);
void editor_close_dialog(editor *self);

#endif
