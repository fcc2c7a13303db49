// Which dialog shows, and the small ones.
#include "editor/actions.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"
#include "editor/view/panels.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define BUTTON_WIDTH 104.0f

int dialog_buttons(const char *const *labels) {
    int count = 0;
    while (labels[count]) {
        count++;
    }
    ui_space(0, 4);
    ui_space(0, UI_ROW);
    align_right((float)count * (BUTTON_WIDTH + UI_GAP) - UI_GAP);
    int pressed = -1;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ui_same_line();
        }
        pressed = ui_button(labels[i], BUTTON_WIDTH, i == 0) ? i : pressed;
    }
    return pressed;
}

static void draw_unsaved(editor *app) {
    ui_paragraph(path_format("Save your changes to %s?", editor_title(app)).text, UI_TEXT, 0);
    ui_paragraph("If you do not, they are lost.", UI_DIM, 0);
    int pressed = DIALOG_BUTTONS("Save", "Don't save", "Cancel");
    if (pressed == 0 || app->confirmed) {
        editor_save(app);
    } else if (pressed == 1) {
        editor_depart(app);
    } else if (pressed == 2) {
        editor_close_dialog(app);
    }
}

static void draw_recovery(editor *app) {
    recovery *backup = &app->backup;
    ui_paragraph("mote closed with unsaved work. Do you want it back?", UI_TEXT, 0);
    ui_paragraph(backup->kind == DOCUMENT_NEW ? "An untitled effect" : backup->file.text, UI_DIM, 0);
    int pressed = DIALOG_BUTTONS("Recover", "Delete it", "Ask later");
    if (pressed == 0 || app->confirmed) {
        editor_recover(app);
    } else if (pressed == 1) {
        recovery_decline(backup);
    }
    if (pressed == 2 || !recovery_has_offer(backup)) {
        editor_close_dialog(app);
    }
}

static void draw_drop(editor *app) {
    ui_paragraph(path_format("Open %s, or nest it in %s?", path_name(app->offered.text), editor_title(app)).text,
                 UI_TEXT, 0);
    int pressed = DIALOG_BUTTONS("Open", "Nest", "Cancel");
    if (pressed == 0 || app->confirmed) {
        editor_leave(app, DEPART_OPEN, app->offered.text);
    } else if (pressed > 0) {
        editor_close_dialog(app);
    }
    if (pressed == 1) {
        edit_nest_file(&app->work, NEW_EMITTER, app->offered.text);
    }
}

static void draw_bundle(editor *app) {
    ui_paragraph(path_format("Open which effect of %s?", path_name(app->leaving_for.text)).text, UI_TEXT, 0);
    ui_begin_scroll("effects", -DIALOG_BUTTONS_HEIGHT, true);
    for (int i = 0; mote_bundle_effect_name(app->choices, i); i++) {
        ui_push_id(i);
        if (ui_selectable(mote_bundle_effect_name(app->choices, i), false, ui_room().width)) {
            editor_open_member(app, mote_bundle_effect_name(app->choices, i));
        }
        ui_pop_id();
    }
    ui_end_scroll();
    if (DIALOG_BUTTONS("Cancel") == 0) {
        editor_close_dialog(app);
    }
}

void draw_warnings(const mote_report *report, const char *file) {
    size_t prefix = strlen(file);
    int shown = 0;
    for (const char *line = report->warnings; *line; shown++) {
        int length = (int)strcspn(line, "\n");
        int skip = strncmp(line, file, prefix) == 0 ? (int)(prefix + strspn(line + prefix, ": ")) : 0;
        ui_paragraph(path_format("%s%.*s", isdigit((unsigned char)line[skip]) && skip > 0 ? "Line " : "", length - skip,
                                 line + skip)
                         .text,
                     UI_TEXT, 0);
        ui_space(0, 2);
        line += length + (line[length] != '\0');
    }
    if (shown < report->warning_count) {
        ui_paragraph(path_format("And %d more.", report->warning_count - shown).text, UI_DIM, 0);
    }
}

static void draw_notes(editor *app) {
    const document *work = &app->work;
    const char *source = work->kind == DOCUMENT_IMPORTED ? mote_effect_imported_from(work->effect) : NULL;
    ui_text(editor_title(app), UI_TEXT);
    if (source) {
        ui_paragraph(path_format("Read as %s would play it. Saving makes a new file in mote's format, and leaves this "
                                 "one as it is.",
                                 source)
                         .text,
                     UI_DIM, 0);
    }
    ui_begin_scroll("warnings", 200, true);
    draw_warnings(&work->notes, work->file.text);
    if (work->notes.warning_count == 0) {
        ui_paragraph("Nothing was ignored or repaired.", UI_DIM, 0);
    }
    ui_end_scroll();
    if (DIALOG_BUTTONS("Close") == 0 || app->confirmed) {
        editor_close_dialog(app);
    }
}

static bool is_listed(const action *entry) {
    return entry->keys && *entry->menu;
}

static void draw_key(ui_rect room, int column, int row, const char *keys, const char *meaning) {
    ui_rect cell = {room.x + (float)column * room.width * 0.55f, room.y + (float)row * UI_ROW, 110, UI_ROW};
    ui_draw_text(cell, keys, UI_ACCENT);
    ui_draw_text((ui_rect){cell.x + cell.width, cell.y, 230, UI_ROW}, meaning, UI_TEXT);
}

static void draw_keys(editor *app) {
    static const char *const gestures[][2] = {
        {"Drag", "Move the emitter or a handle"},
        {"Right-drag", "Pan"},
        {"Wheel", "Zoom"},
        {"Drop a file", "Open or nest it, or use it as art"},
        {"Drag a number", "Shift is faster, Alt finer"},
        {"Click a number", "Type it, or arithmetic"},
        {"Double-click", "Add a key, burst or corner"},
        {"Right-click", "Remove one; a lane's menu"},
        {"Click a label", "Drive, copy or reset it"},
        {"Drag a lane", "Move or trim it; Alt skips snapping"},
        {"Ctrl+wheel", "Zoom the timeline"},
        {"Drag a seam", "Resize a panel"},
    };
    const int gesture_count = (int)(sizeof gestures / sizeof *gestures);
    int count = gesture_count;
    for (const action *entry = actions; entry->label; entry++) {
        count += is_listed(entry);
    }
    int rows = (count + 1) / 2;
    ui_text("Mouse and keys", UI_TEXT);
    ui_begin_scroll("keys", -DIALOG_BUTTONS_HEIGHT, false);
    ui_rect room = ui_room();
    int place = 0;
    for (; place < gesture_count; place++) {
        draw_key(room, place / rows, place % rows, gestures[place][0], gestures[place][1]);
    }
    for (const action *entry = actions; entry->label; entry++) {
        if (is_listed(entry)) {
            draw_key(room, place / rows, place % rows, entry->keys, entry->label);
            place++;
        }
    }
    ui_space(0, (float)rows * UI_ROW);
    ui_end_scroll();
    if (DIALOG_BUTTONS("Close") == 0 || app->confirmed) {
        editor_close_dialog(app);
    }
}

void dialogs_draw(editor *app, ui_rect window, double seconds) {
    static const struct {
        const char *id;
        float width, height;
        void (*draw)(editor *app);
    } dialogs[] = {
        [DIALOG_GALLERY] = {"gallery", 1180, 780, gallery_draw},
        [DIALOG_BROWSER] = {"browser", 860, 620, browser_draw},
        [DIALOG_ART] = {"art", 1500, 1000, art_picker_draw},
        [DIALOG_EXPORT] = {"export", 1100, 600, exporter_draw},
        [DIALOG_NOTES] = {"import notes", 620, 0, draw_notes},
        [DIALOG_UNSAVED] = {"unsaved", 420, 0, draw_unsaved},
        [DIALOG_RECOVERY] = {"recovery", 460, 0, draw_recovery},
        [DIALOG_KEYS] = {"keys", 720, 680, draw_keys},
        [DIALOG_DROP] = {"drop", 460, 0, draw_drop},
        [DIALOG_BUNDLE] = {"bundle", 420, 420, draw_bundle},
    };
    if (app->shown != app->wanted) {
        ui_close_dialogs();
        if (app->shown == DIALOG_ART) {
            document_revert(&app->work); // what it kept, it has committed
        }
        app->shown = app->wanted;
    }
    if (app->shown != DIALOG_EXPORT) {
        exporter_stop(&app->output);
    }
    app->presets.seconds = seconds;
    void (*draw)(editor *) = dialogs[app->shown].draw;
    // A bake under way shows only its progress.
    float width = app->output.job ? 460 : dialogs[app->shown].width;
    float height = app->output.job ? 0 : dialogs[app->shown].height;
    if (draw &&
        ui_begin_dialog(dialogs[app->shown].id, fminf(width, window.width - 60), fminf(height, window.height - 50))) {
        draw(app);
        ui_end_popup();
    }
    app->confirmed = false;
}
