// One curve or gradient opened large, under the canvas.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/view/panels.h"

#include <math.h>

#define BUTTON_WIDTH 84.0f

// It follows the selection from emitter to emitter.
static slot shown_slot(const editor *app) {
    return (slot){app->work.emitter, app->properties.enlarged.property, app->properties.enlarged.item};
}

bool curve_panel_is_open(const editor *app) {
    return app->properties.has_enlarged && slot_applies(app->work.effect, shown_slot(app));
}

static bool draw_heading(const field *self, draft *value) {
    label room;
    path name = self->info.list == MOTE_PROP_DRIVERS
                    ? driver_title(self->app->work.effect, self->at.emitter, self->at.item)
                    : slot_title(self->at);
    path title = path_format("%s of %s%s%s", name.text, emitter_title(self->app->work.effect, self->at.emitter, &room),
                             *self->values.name ? ", in " : "", self->values.name);
    ui_draw_text(ui_surface("title", ui_room().width - BUTTON_WIDTH - UI_GAP - ICON_ROOM, UI_ROW), title.text, UI_TEXT);
    ui_same_line();
    if (ui_button(value->is_color ? "Swatches" : "Shapes", BUTTON_WIDTH, false)) {
        ui_open_popup("swatches");
    }
    bool changed = false;
    if (ui_begin_popup("swatches")) {
        changed = draw_swatches(self, value);
        ui_end_popup();
    }
    ui_same_line();
    self->app->properties.has_enlarged = !icon_button(ICON_CLOSE, false, "Close this panel");
    return changed;
}

void curve_panel_draw(editor *app, ui_rect area) {
    ui_begin_panel("curve", area, UI_DOCKED);
    field self = field_at(app, shown_slot(app));
    self.is_large = true;
    mote_value stored = slot_value(app->work.effect, self.at);
    draft value;
    draft_from_value(&value, &stored, self.info.kind == MOTE_KIND_COLOR);
    bool changed = draw_heading(&self, &value);
    if (value.form == MOTE_FORM_CURVE || value.form == MOTE_FORM_CURVES) {
        float height = fmaxf(ui_room().height - UI_ROW - UI_GAP, 1);
        changed |= (value.is_color ? draw_gradients : draw_curves)(&self, &value, height);
        changed |= draw_key_row(&self, &value);
    } else if (ui_button(value.is_color ? "Make it a gradient" : "Make it a curve", 180, true)) {
        change_form(&self, &value, MOTE_FORM_CURVE);
        changed = true;
    }
    if (changed) {
        mote_value edited = draft_to_value(&value);
        edit_set(&app->work, self.at, &edited);
    }
    field_note_pointing(&self, area);
    ui_end_panel();
}
