// Why a setting shows nothing, under its row, with a button that cures it.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"

#define MARGIN 7.0f

// Returns whether the button was pressed.
static bool draw_note(const char *text, const char *button, ui_color color) {
    ui_rect room = ui_room();
    float width = room.width - 2 * MARGIN;
    ui_rect box = {room.x, room.y, room.width, ui_paragraph_height(text, width) + UI_ROW + UI_GAP + 2 * MARGIN};
    ui_fill(box, with_alpha(color, 30), 4);
    ui_move_to(box.x + MARGIN, box.y + MARGIN);
    ui_paragraph(text, color, width);
    ui_move_to(box.x + MARGIN, ui_room().y);
    bool pressed = ui_button(button, ui_text_width(button) + 18, true);
    ui_space(0, MARGIN - UI_GAP);
    return pressed;
}

// These are no fault of the effect's, but of how the editor is showing it.
static void draw_preview_notes(editor *app, slot at) {
    const mote_effect *effect = app->work.effect;
    bool is_trail = at.property == MOTE_PROP_FORM_TYPE && slot_number(effect, at) == MOTE_FORM_TYPE_TRAIL &&
                    slot_range(effect, slot_beside(at, MOTE_PROP_SPEED)).max == 0;
    bool needs_travel = is_trail || (at.property == MOTE_PROP_RATE_BY_DISTANCE && slot_number(effect, at) > 0);
    if (needs_travel && app->playback.path == FLIGHT_STILL &&
        draw_note("This shows only while the effect moves.", "Fly it in a figure of eight", UI_COOL)) {
        editor_fly(app);
    }
    bool is_plain = app->view.background != BACKDROP_GRID && app->view.background != BACKDROP_CHEQUERED &&
                    app->view.background != BACKDROP_PICTURE;
    if (at.property == MOTE_PROP_DISTORTION && is_plain && !slot_is_default(effect, at) &&
        draw_note("A plain background cannot be seen to bend.", "Show a grid behind it", UI_COOL)) {
        app->view.background = BACKDROP_GRID;
    }
}

void draw_hints(editor *app, slot at) {
    for (int i = 0; i < app->hints.count; i++) {
        const hint *found = &app->hints.items[i];
        if (!is_same_slot(found->at, at)) {
            continue;
        }
        ui_push_id(i);
        if (draw_note(found->text, found->remedy.label, UI_ACCENT)) {
            edit_cure(&app->work, &found->remedy);
            selection_keep_apart(&app->work);
        }
        ui_pop_id();
    }
    draw_preview_notes(app, at);
}

const hint *first_hint(const editor *app, int emitter) {
    for (int i = 0; i < app->hints.count; i++) {
        if (app->hints.items[i].at.emitter == emitter) {
            return &app->hints.items[i];
        }
    }
    return NULL;
}
