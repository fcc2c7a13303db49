// The effect's parameters, each with a slider that plays it as a game would set it.
#include "editor/editor.h"
#include "editor/view/panels.h"

#include <math.h>

#define LABEL_WIDTH 76.0f
#define FIELD_WIDTH 150.0f

int parameter_rows(const editor *app) {
    mote_parameter parameter;
    int count = 0;
    while (mote_effect_get_parameter(mote_effect_flattened(app->work.effect), count, &parameter, sizeof parameter)) {
        count++;
    }
    return count;
}

static bool draw_number(const char *name, float *number, double step) {
    begin_row(name, UI_DIM, LABEL_WIDTH);
    return float_field(name, number, step, -1e9, 1e9, "", FIELD_WIDTH);
}

static void draw_name_field(editor *app, const mote_parameter *parameter) {
    begin_row("Name", UI_DIM, LABEL_WIDTH);
    const char *typed = ui_text_field("name", parameter->name, "", FIELD_WIDTH);
    float value = transport_parameter(&app->playback, parameter);
    if (typed && edit_rename_parameter(&app->work, parameter->name, typed)) {
        transport_try_parameter(&app->playback, parameter->name, NAN);
        transport_try_parameter(&app->playback, typed, value == parameter->initial ? NAN : value);
    }
}

static void draw_settings(editor *app, mote_parameter parameter) {
    document *work = &app->work;
    mote_parameter own;
    bool is_own = find_parameter(work->effect, parameter.name, &own);
    if (is_own) {
        draw_name_field(app, &parameter);
    } else {
        ui_text("It comes from a nested effect.", UI_DIM);
    }
    double step = ((double)parameter.max - parameter.min) / 200;
    float tried = transport_parameter(&app->playback, &parameter);
    bool has_new_default = draw_number("Default", &parameter.initial, step);
    bool changed = draw_number("Least", &parameter.min, step);
    changed |= draw_number("Most", &parameter.max, step);
    ui_separator();
    if (ui_menu_item("Make the slider's value the default", NULL, false, tried != parameter.initial)) {
        parameter.initial = tried;
        has_new_default = true;
    }
    if (changed || has_new_default) {
        edit_set_parameter(work, &parameter);
    }
    int followers = count_followers(work->effect, parameter.name);
    bool resets = ui_menu_item("Put the slider back", NULL, false, tried != parameter.initial);
    bool removes =
        ui_menu_item(followers == 0
                         ? "Remove"
                         : path_format("Remove, with %d driver%s", followers, followers == 1 ? "" : "s").text,
                     NULL, false, is_own) &&
        edit_remove_parameter(work, parameter.name);
    if (resets || has_new_default || removes) {
        transport_try_parameter(&app->playback, parameter.name, NAN);
        editor_replay(app);
    }
}

static void draw_parameter(editor *app, const mote_parameter *parameter) {
    float value = transport_parameter(&app->playback, parameter);
    if (slider(parameter->name, &value, parameter->min, parameter->max, ui_room().width - ICON_ROOM)) {
        transport_try_parameter(&app->playback, parameter->name, value);
        editor_replay(app);
    }
    if (ui_last().hovered) {
        bool is_idle = count_followers(mote_effect_flattened(app->work.effect), parameter->name) == 0;
        ui_tooltip(is_idle ? "It drives nothing yet. Click a property's label to drive that by it."
                           : "Try it as a game would set it. This is not saved.",
                   path_format("The default is %g.", parameter->initial).text);
    }
    ui_same_line();
    if (icon_button(ICON_FORM, false, "Its name, default and range")) {
        ui_open_popup("settings");
    }
    if (ui_begin_popup("settings")) {
        draw_settings(app, *parameter);
        ui_end_popup();
    }
}

void parameters_draw(editor *app) {
    ui_draw_text(ui_surface("title", ui_room().width - ICON_ROOM, UI_ROW), "Parameters", UI_TEXT);
    ui_same_line();
    if (icon_button(ICON_ADD, false, "Add a number that the game sets, such as a laser's power")) {
        edit_add_parameter(&app->work, "power");
    }
    // A copy keeps the names alive while they are changed.
    mote_effect *shown = mote_effect_copy(app->work.effect);
    mote_parameter parameter;
    for (int i = 0; mote_effect_get_parameter(mote_effect_flattened(shown), i, &parameter, sizeof parameter); i++) {
        ui_push_id(i);
        draw_parameter(app, &parameter);
        ui_pop_id();
    }
    mote_effect_release(shown);
}
