// The left panel: the list of emitters, and how the effect is shown.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"
#include "editor/view/panels.h"

#include <math.h>

#define LABEL_WIDTH 86.0f

static void draw_rename(editor *app, int emitter) {
    if (!app->rename_began) {
        ui_focus_next();
    }
    const char *name = slot_value(app->work.effect, (slot){emitter, MOTE_PROP_NAME, 0}).text;
    const char *typed = ui_text_field("name", name, "name", ui_room().width);
    bool active = ui_last().active;
    if (typed) {
        edit_rename_emitter(&app->work, emitter, typed);
    }
    app->renaming = app->rename_began && !active ? -1 : emitter;
    app->rename_began = app->rename_began || active;
}

static void draw_emitter(editor *app, int emitter) {
    document *work = &app->work;
    bool enabled = emitter_number(work->effect, emitter, MOTE_PROP_ENABLED) != 0;
    if (icon_button(enabled ? ICON_SHOWN : ICON_MUTED, false, enabled ? "Mute. This is saved." : "Unmute")) {
        edit_set_number(work, (slot){emitter, MOTE_PROP_ENABLED, 0}, !enabled);
        transport_solo(&app->playback, work->effect, app->playback.solo);
    }
    ui_same_line();
    bool is_solo = app->playback.solo == emitter;
    if (icon_button(ICON_SOLO, is_solo, "Solo: show this emitter alone. This is not saved.")) {
        transport_solo(&app->playback, work->effect, is_solo ? -1 : emitter);
    }
    ui_same_line();
    if (app->renaming == emitter) {
        draw_rename(app, emitter);
        return;
    }
    ui_selectable("", selection_has(work, emitter), ui_room().width);
    ui_item row = ui_last();
    ui_mouse mouse = ui_get_mouse();
    // On release, by when a field that was being typed in has handed its value to the emitter that it belongs to.
    if (row.released && row.hovered) {
        selection_change(work, emitter, mouse.shift ? SELECT_RANGE : mouse.command ? SELECT_TOGGLE : SELECT_ONLY);
    }
    ui_tooltip("Double-click to rename", "Ctrl or Shift selects several, to edit them together");
    if (emitter == work->emitter && selection_count(work) > 1) {
        ui_fill((ui_rect){row.area.x, row.area.y, 3, UI_ROW}, UI_ACCENT, 0);
    }
    if (row.double_clicked && !mouse.shift && !mouse.command) {
        app->renaming = emitter;
        app->rename_began = false;
    }
    label room;
    path count = path_format("%zu", mote_get_particles(app->playback.world, app->playback.id, emitter, NULL, 0, 0));
    float count_width = ui_text_width(count.text) + 6;
    ui_rect name = {row.area.x + 6, row.area.y, row.area.width - count_width - 10, UI_ROW};
    bool is_seen = app->playback.solo < 0 ? enabled : is_solo;
    ui_draw_text(name, emitter_title(work->effect, emitter, &room), is_seen ? UI_TEXT : UI_DIM);
    ui_draw_text((ui_rect){name.x + name.width + 4, name.y, count_width, UI_ROW}, count.text, UI_DIM);
}

static bool tool(icon which, bool usable, const char *tip) {
    ui_same_line();
    ui_begin_disabled(!usable);
    bool pressed = icon_button(which, false, tip);
    ui_end_disabled();
    return pressed;
}

static void draw_add_menu(editor *app) {
    if (ui_begin_popup("add")) {
        if (ui_menu_item("New emitter", "Ctrl+Shift+N", false, true)) {
            editor_add_emitter(app);
        }
        if (ui_menu_item("A layer of a preset...", "Ctrl+L", false, true)) {
            gallery_open(app, true);
        }
        ui_end_popup();
    }
}

static void draw_emitter_tools(editor *app) {
    document *work = &app->work;
    int selected = work->emitter;
    int count = mote_effect_emitter_count(work->effect);
    ui_draw_text(ui_surface("title", ui_room().width - 5 * ICON_ROOM, UI_ROW), "Emitters", UI_TEXT);
    if (tool(ICON_ADD, true, "Add an emitter")) {
        ui_open_popup("add");
    }
    draw_add_menu(app);
    bool changed = tool(ICON_COPY, true, "Duplicate (Ctrl+D)") && edit_copy_selected(work);
    changed |=
        tool(ICON_UP, selected > 0, "Move up: draw it further back") && edit_move_emitter(work, selected, selected - 1);
    changed |= tool(ICON_DOWN, selected < count - 1, "Move down: draw it further in front") &&
               edit_move_emitter(work, selected, selected + 1);
    changed |= tool(ICON_DELETE, count > selection_count(work), "Delete") && edit_delete_selected(work);
    if (changed && app->playback.solo >= 0) {
        transport_solo(&app->playback, work->effect, -1);
    }
}

static void draw_view_settings(editor *app) {
    static const char *const backdrops[] = {"dark", "light", "chequered", "colour", "picture", NULL};
    viewport *view = &app->view;
    int chosen = view->background;
    if (choice_field("background", &chosen, backdrops, begin_row("Background", UI_DIM, LABEL_WIDTH))) {
        if (chosen == BACKDROP_PICTURE && !view->picture) {
            browser_open(app, BROWSE_BACKGROUND);
        } else {
            view->background = chosen;
        }
    }
    if (view->background == BACKDROP_COLOR) {
        ui_swatch("colour", view->color, false, begin_row("Colour", UI_DIM, LABEL_WIDTH));
    }
    if (view->background == BACKDROP_PICTURE &&
        ui_button("Change...", begin_row("Picture", UI_DIM, LABEL_WIDTH), false)) {
        browser_open(app, BROWSE_BACKGROUND);
    }
    begin_row("Show", UI_DIM, LABEL_WIDTH);
    ui_checkbox("Handles", &view->shows_handles);
    ui_tooltip("Shapes, forces and colliders of the selected emitter", NULL);
    begin_row(" ", UI_DIM, LABEL_WIDTH);
    ui_checkbox("Bounds", &view->shows_bounds);
    begin_row("  ", UI_DIM, LABEL_WIDTH);
    ui_checkbox("Overdraw", &view->shows_overdraw);
    ui_tooltip("How many times each pixel is drawn. This is what slows a phone down.", NULL);
}

static void draw_flight(editor *app) {
    static const char *const flights[] = {"still", "circle", "figureOfEight", "backAndForth", "straight", NULL};
    transport *playback = &app->playback;
    int chosen = (int)playback->path;
    bool changed = choice_field("path", &chosen, flights, begin_row("Path", UI_DIM, LABEL_WIDTH));
    if (changed) {
        playback->path = (flight)chosen;
        playback->velocity[0] = playback->velocity[0] != 0 || playback->velocity[1] != 0 ? playback->velocity[0] : 120;
        transport_seek(playback, playback->paused ? transport_playhead(playback) : 0);
    }
    if (playback->path == FLIGHT_STRAIGHT) {
        float width = equal_width(begin_row("Velocity", UI_DIM, LABEL_WIDTH), 2);
        changed = ui_number("x", &playback->velocity[0], 1, -1e5, 1e5, "", width);
        ui_same_line();
        changed |= ui_number("y", &playback->velocity[1], 1, -1e5, 1e5, "", width);
    } else if (playback->path != FLIGHT_STILL) {
        changed = ui_number("size", &playback->path_size, 1, 1, 1e4, "", begin_row("Reach", UI_DIM, LABEL_WIDTH));
        changed |=
            ui_number("lap", &playback->path_seconds, 0.02, 0.1, 60, " s", begin_row("Lap", UI_DIM, LABEL_WIDTH));
    }
    if (changed) {
        transport_seek(playback, transport_playhead(playback));
    }
}

void sidebar_draw(editor *app, ui_rect area) {
    ui_begin_panel("sidebar", area, UI_DOCKED);
    float half = equal_width(ui_room().width, 2);
    if (ui_button("Presets", half, false)) {
        gallery_open(app, false);
    }
    ui_same_line();
    if (ui_button("Export", half, false)) {
        exporter_open(app);
    }
    ui_space(0, 2);
    draw_emitter_tools(app);
    ui_begin_scroll("emitters", fmaxf(ui_room().height - 11 * (UI_ROW + UI_GAP), 90), true);
    for (int i = 0; i < mote_effect_emitter_count(app->work.effect); i++) {
        ui_push_id(i);
        draw_emitter(app, i);
        ui_pop_id();
    }
    ui_end_scroll();
    ui_space(0, 2);
    if (ui_section("View", true)) {
        draw_view_settings(app);
    }
    ui_space(0, 2);
    if (ui_section("Test flight", true)) {
        draw_flight(app);
    }
    ui_end_panel();
}
