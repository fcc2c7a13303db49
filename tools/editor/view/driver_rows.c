// Drivers in the inspector: each under the property that it drives, and all in one list.
#include "editor/editor.h"
#include "editor/model/edits.h"

#include <math.h>
#include <string.h>

// Lists time, speed and the parameters. Returns the one that was clicked, or "".
static path choose_input(editor *app, mote_property property, const char *current, const char *prefix) {
    const mote_effect *played = mote_effect_flattened(app->work.effect);
    path chosen = {""};
    mote_parameter parameter = {0};
    for (int i = -2; i < 0 || mote_effect_get_parameter(played, i, &parameter, sizeof parameter); i++) {
        const char *name = i == -2 ? "time" : i == -1 ? "speed" : parameter.name;
        ui_push_id(i);
        if (can_drive(property, name) &&
            ui_selectable(path_format("%s%s", prefix, name).text, strcmp(name, current) == 0, 0)) {
            chosen = path_format("%s", name);
        }
        ui_pop_id();
    }
    if (ui_selectable(path_format("%sa new parameter", prefix).text, false, 0)) {
        chosen = path_format("%s", edit_add_parameter(&app->work, "power").text);
    }
    return chosen;
}

void draw_drive_menu(editor *app, slot at) {
    path by = choose_input(app, at.property, "", "Drive by ");
    if (*by.text && edit_add_driver(&app->work, at, by.text) >= 0) {
        inspector_reveal(app, at);
    }
}

float present_input(const editor *app, slot keys) {
    const mote_effect *effect = app->work.effect;
    if (property_info(keys.property).list != MOTE_PROP_DRIVERS) {
        return NAN;
    }
    const char *by = driver_input(effect, keys.emitter, keys.item);
    mote_parameter parameter;
    if (find_parameter(mote_effect_flattened(effect), by, &parameter)) {
        return transport_parameter(&app->playback, &parameter);
    }
    double time = app->playback.time - emitter_number(effect, keys.emitter, MOTE_PROP_DELAY);
    double duration = emitter_number(effect, keys.emitter, MOTE_PROP_DURATION);
    bool loops = duration > 0 && emitter_number(effect, keys.emitter, MOTE_PROP_LOOP) != 0;
    return strcmp(by, "time") != 0 ? NAN : (float)(loops ? fmod(time, duration) : time);
}

// False if the driver was removed.
static bool draw_heading(editor *app, slot target, int driver) {
    path current = path_format("%s", driver_input(app->work.effect, target.emitter, driver));
    float width = begin_row("  Driven by", DRIVER_COLOR, PROPERTY_LABEL_WIDTH);
    if (ui_begin_combo("input", current.text, width - ICON_ROOM)) {
        path by = choose_input(app, target.property, current.text, "");
        if (*by.text) {
            edit_set_driver_input(&app->work, target.emitter, driver, by.text);
        }
        ui_end_combo();
    }
    ui_same_line();
    return !(icon_button(ICON_CLOSE, false, "Remove this driver") &&
             edit_remove_item(&app->work, (slot){target.emitter, MOTE_PROP_DRIVERS, driver}));
}

void draw_drivers(editor *app, slot at) {
    const document *work = &app->work;
    for (int driver = find_driver(work->effect, at, 0); driver >= 0;
         driver = find_driver(work->effect, at, driver + 1)) {
        ui_push_id(driver);
        ui_rect top = ui_room();
        if (draw_heading(app, at, driver)) {
            draw_property(app, driver_keys(work->effect, at.emitter, driver));
            draw_property(app, (slot){at.emitter, MOTE_PROP_DRIVER_APPLY, driver});
            if (property_info(at.property).drive == MOTE_DRIVE_ALWAYS) {
                draw_property(app, (slot){at.emitter, MOTE_PROP_DRIVER_WHEN, driver});
            }
        }
        ui_fill((ui_rect){top.x, top.y, 2, ui_room().y - top.y - UI_GAP}, DRIVER_COLOR, 0);
        ui_pop_id();
    }
}

static void draw_target_menu(editor *app, int emitter) {
    const char *section = "";
    for (int position = 0; position < mote_property_count(); position++) {
        slot at = {emitter, (mote_property)mote_property_at(position), 0};
        mote_property_info info = property_info(at.property);
        if (info.drive == MOTE_DRIVE_NEVER || !slot_applies(app->work.effect, at)) {
            continue;
        }
        if (strcmp(section, info.section) != 0) {
            section = info.section;
            ui_text(section, UI_COOL);
        }
        ui_push_id(position);
        if (ui_selectable(slot_title(at).text, false, 200) && edit_add_driver(&app->work, at, "time") >= 0) {
            inspector_reveal(app, at);
        }
        ui_pop_id();
    }
}

void draw_driver_list(const field *self) {
    editor *app = self->app;
    int emitter = self->at.emitter;
    align_right(ICON_WIDTH);
    if (icon_button(ICON_ADD, false, "Drive a property. A click on its label does so too.")) {
        ui_open_popup("targets");
    }
    if (ui_begin_popup("targets")) {
        draw_target_menu(app, emitter);
        ui_end_popup();
    }
    for (int driver = 0; driver < slot_number(app->work.effect, self->at); driver++) {
        slot name = {emitter, MOTE_PROP_DRIVER_PROPERTY, driver};
        ui_push_id(driver);
        if (ui_selectable(driver_title(app->work.effect, emitter, driver).text, false, ui_room().width - ICON_ROOM)) {
            inspector_reveal(app, name);
        }
        if (app->properties.is_revealing && is_same_slot(app->properties.revealed, name)) {
            ui_scroll_here();
        }
        ui_same_line();
        if (icon_button(ICON_CLOSE, false, "Remove this driver")) {
            edit_remove_item(&app->work, (slot){emitter, MOTE_PROP_DRIVERS, driver});
        }
        draw_hints(app, name);
        ui_pop_id();
    }
}
