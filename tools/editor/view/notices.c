#include "editor/editor.h"
#include "editor/view/panels.h"

#include <math.h>

// Fits its text, and takes its place from the top of `room`. Returns which button was pressed, from 1, or 0.
static int banner(const char *id, ui_rect *room, const char *text, ui_color color, const char *first,
                  const char *second) {
    float buttons = (first ? ui_text_width(first) + 22 : 0) + (second ? ui_text_width(second) + 22 : 0);
    float width = fminf(ui_text_width(text) + buttons + 32, room->width);
    float lines = ui_paragraph_height(text, width - buttons - 28);
    ui_rect area = {room->x + (room->width - width) / 2, room->y, width, fmaxf(lines + 7, UI_ROW) + 16};
    room->y += area.height + 6;

    ui_begin_panel(id, area, UI_FLOATING);
    ui_move_to(area.x + 14, area.y + 11);
    ui_paragraph(text, color, width - buttons - 28);
    int pressed = 0;
    if (first) {
        ui_move_to(area.x + width - buttons - 6, area.y + 8);
        pressed = ui_button(first, ui_text_width(first) + 18, true) ? 1 : 0;
    }
    if (second) {
        ui_same_line();
        pressed = ui_button(second, ui_text_width(second) + 18, false) ? 2 : pressed;
    }
    ui_end_panel();
    return pressed;
}

static void draw_notes_banner(editor *app, ui_rect *room) {
    const document *work = &app->work;
    const char *source = work->kind == DOCUMENT_IMPORTED ? mote_effect_imported_from(work->effect) : NULL;
    int count = work->notes.warning_count;
    if (app->work.notes_seen || app->panels_hidden || count == 0) {
        return;
    }
    path text = path_format("%s%s: %d %s ignored or repaired.", source ? "Imported from " : "Loaded",
                            source ? source : "", count, count == 1 ? "thing was" : "things were");
    int pressed = banner("notes", room, text.text, UI_TEXT, "Read", "Dismiss");
    app->wanted = pressed == 1 ? DIALOG_NOTES : app->wanted;
    app->work.notes_seen = pressed != 0;
}

void notices_draw(editor *app, ui_rect canvas_area) {
    document *work = &app->work;
    ui_rect room = inset(canvas_area, 10);
    if (app->outer) {
        path text = path_format("Nested in %s", document_title(&app->outer->work));
        if (banner("outer", &room, text.text, UI_COOL, "Back", NULL)) {
            editor_leave(app, DEPART_BACK, NULL);
        }
    }
    if (work->conflict) {
        path text = path_format("%s changed on disk, and you have unsaved edits.", editor_title(app));
        int pressed = banner("conflict", &room, text.text, UI_ACCENT, "Keep mine", "Load theirs");
        app->message.until = pressed != 0 ? 0 : app->message.until;
        if (pressed == 1) {
            document_keep_edits(work);
        } else if (pressed == 2) {
            document_reload(work);
        }
    }
    if (work->trouble.status != MOTE_OK) {
        path text = path_format("Showing the last good version.\n%s", work->trouble.error);
        banner("trouble", &room, text.text, UI_DANGER, NULL, NULL);
    }
    draw_notes_banner(app, &room);
    if (app->now < app->message.until) {
        banner("message", &room, app->message.text, app->message.is_error ? UI_DANGER : UI_TEXT, NULL, NULL);
    }
}
