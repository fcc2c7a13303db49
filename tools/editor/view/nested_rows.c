// A nested effect in the inspector: where it comes from, and what can be done with it.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"

void draw_nested(const field *self) {
    editor *app = self->app;
    const mote_effect *nested = nested_effect(app->work.effect, self->at.emitter);
    path file = nested_file(app->work.effect, self->at.emitter);
    bool is_lost = *file.text && !disk_stamp(file.text);
    draw_name(ui_surface("file", self->width - ICON_ROOM, UI_ROW), *file.text ? path_name(file.text) : "Embedded",
              is_lost ? UI_DANGER : UI_TEXT);
    ui_tooltip(*file.text ? file.text : "It is saved within this effect. Open it and use Save as to give it a file.",
               NULL);
    ui_same_line();
    if (icon_button(ICON_FOLDER, false, "Choose another file")) {
        app->files.target = self->at;
        browser_open(app, BROWSE_NEST);
    }
    if (is_lost) {
        ui_paragraph("Its file is gone. Saving embeds what was last read.", UI_ACCENT, 0);
    }
    float width = equal_width(begin_row(" ", UI_DIM, PROPERTY_LABEL_WIDTH), *file.text ? 2 : 1);
    app->opens_nested |= ui_button("Open", width, true);
    ui_tooltip("Edit it, and come back (E)", NULL);
    if (*file.text) {
        ui_same_line();
        if (ui_button("Embed", width, false)) {
            edit_embed(&app->work, self->at.emitter, nested, "");
        }
        ui_tooltip("Keep a copy within this effect, which no longer follows the file", NULL);
    }
}
