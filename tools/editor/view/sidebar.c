// The left panel: the list of emitters, and how the effect is shown.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"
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

// The row that is dropped takes the place of the one under the mouse.
static void drag_to_reorder(editor *app, int emitter, ui_item row) {
    float rows = floorf((ui_get_mouse().at.y - row.area.y + UI_GAP / 2) / (UI_ROW + UI_GAP));
    int place = (int)clamp((float)emitter + rows, 0, (float)mote_effect_emitter_count(app->work.effect) - 1);
    if (row.active && place != emitter) {
        float y = row.area.y + (float)(place - emitter + (place > emitter)) * (UI_ROW + UI_GAP) - 3;
        ui_fill((ui_rect){row.area.x, y, row.area.width, 2}, UI_ACCENT, 0);
    } else if (row.released && place != emitter) {
        editor_move_emitter(app, emitter, place);
    }
}

// Its hint if it has one, its live particles, and under its name its share of the pixels drawn.
static ui_rect draw_figures(editor *app, int emitter, ui_item row) {
    path count = path_format("%zu", transport_count_particles(&app->playback, emitter));
    float width = fmaxf(ui_text_width(count.text), 16) + 6;
    ui_rect rest = {row.area.x + 6, row.area.y, row.area.width - width - 10, UI_ROW};
    ui_draw_text((ui_rect){row.area.x + row.area.width - ui_text_width(count.text) - 5, rest.y, width, UI_ROW},
                 count.text, UI_DIM);
    double share = app->cost.fill > 0 ? app->cost.emitters[emitter].fill / app->cost.fill : 0;
    if (mote_effect_emitter_count(app->work.effect) > 1) {
        ui_fill((ui_rect){rest.x, rest.y + UI_ROW - 2, (row.area.width - 12) * (float)share, 2},
                with_alpha(UI_COOL, 130), 0);
    }
    const hint *found = first_hint(app, emitter);
    if (found || nested_effect(app->work.effect, emitter)) {
        rest.width -= 18;
        ui_rect mark = {rest.x + rest.width, rest.y, 18, UI_ROW};
        draw_icon(found ? ICON_HINT : ICON_NESTED, mark, 12, found ? UI_ACCENT : UI_DIM);
        if (found && ui_is_hovering(mark) && row.released) {
            inspector_reveal(app, found->at);
        }
    }
    return rest;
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
    drag_to_reorder(app, emitter, row);
    const hint *found = first_hint(app, emitter);
    ui_tooltip(found ? found->text : "Double-click to rename, drag to reorder",
               found ? "Click the mark to go there."
                     : "Ctrl or Shift selects several. The blue line is its share of the pixels drawn.");
    if (emitter == work->emitter && selection_count(work) > 1) {
        ui_fill((ui_rect){row.area.x, row.area.y, 3, UI_ROW}, UI_ACCENT, 0);
    }
    if (row.double_clicked && !mouse.shift && !mouse.command) {
        app->renaming = emitter;
        app->rename_began = false;
    }
    label room;
    bool is_seen = app->playback.solo < 0 ? enabled : is_solo;
    ui_draw_text(draw_figures(app, emitter, row), emitter_title(work->effect, emitter, &room),
                 is_seen ? UI_TEXT : UI_DIM);
}

static bool tool(icon which, bool usable, const char *tip) {
    ui_same_line();
    ui_begin_disabled(!usable);
    bool pressed = icon_button(which, false, tip);
    ui_end_disabled();
    return pressed;
}

static void draw_nest_items(editor *app) {
    if (ui_menu_item("Nest an effect file...", "Ctrl+I", false, true)) {
        app->files.target.emitter = NEW_EMITTER;
        browser_open(app, BROWSE_NEST);
    }
    if (ui_menu_item("Nest a preset...", NULL, false, true)) {
        gallery_open(app, GALLERY_NEST);
    }
    if (ui_menu_item("Nest a new effect", NULL, false, true)) {
        mote_effect *starter = starter_effect(STARTER_BURST);
        edit_embed(&app->work, NEW_EMITTER, starter, "nested");
        mote_effect_release(starter);
    }
}

static void draw_add_menu(editor *app) {
    if (!ui_begin_popup("add")) {
        return;
    }
    if (ui_menu_item(starter_title(STARTER_FOUNTAIN), "Ctrl+Shift+N", false, true)) {
        editor_add_emitter(app);
    }
    for (starter_kind kind = STARTER_BURST; kind < STARTER_COUNT; kind++) {
        if (ui_menu_item(starter_title(kind), NULL, false, true) && edit_add_starter(&app->work, kind)) {
            if (kind == STARTER_TRAIL) {
                editor_fly(app);
            }
        }
    }
    ui_separator();
    if (ui_menu_item("A layer of a preset...", "Ctrl+L", false, true)) {
        gallery_open(app, GALLERY_LAYERS);
    }
    ui_separator();
    draw_nest_items(app);
    ui_end_popup();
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
    static const char *const backdrops[] = {"dark", "light", "chequered", "grid", "colour", "picture", NULL};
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
    float width = equal_width(ui_room().width, 3);
    view->shows_handles ^= ui_button("Handles", width - 2, view->shows_handles);
    ui_tooltip("The shape, launch, form, forces and colliders of the selected emitter", NULL);
    ui_same_line();
    view->shows_bounds ^= ui_button("Bounds", width - 6, view->shows_bounds);
    ui_same_line();
    view->shows_overdraw ^= ui_button("Overdraw", width + 8, view->shows_overdraw);
    ui_tooltip("How many times each pixel is drawn. This is what slows a phone down.", NULL);
}

static void draw_target(editor *app) {
    play_target *target = &app->playback.target;
    begin_row("Target", UI_DIM, LABEL_WIDTH);
    if (ui_checkbox("As a game sets", &target->is_set)) {
        // The first time, somewhere that is in view.
        if (target->place[0] == 0 && target->place[1] == 0) {
            ui_rect area = app->view.area;
            ui_point place =
                viewport_to_world(&app->view, (ui_point){area.x + area.width * 0.8f, area.y + area.height * 0.3f});
            *target = (play_target){true, {roundf(place.x), roundf(place.y)}};
        }
        editor_replay(app);
    }
    ui_tooltip("A point to drag on the canvas, where beams end and homing particles land. It is not saved.", NULL);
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
        app->reviewed_revision = 0;
    }
}

void sidebar_draw(editor *app, ui_rect area) {
    ui_begin_panel("sidebar", area, UI_DOCKED);
    float half = equal_width(ui_room().width, 2);
    if (ui_button("Presets", half, false)) {
        gallery_open(app, GALLERY_OPEN);
    }
    ui_same_line();
    if (ui_button("Export", half, false)) {
        exporter_open(app);
    }
    ui_space(0, 2);
    draw_emitter_tools(app);
    float below =
        (float)(7 + parameter_rows(app) + 2 * (app->playback.path != FLIGHT_STILL)) * (UI_ROW + UI_GAP) + UI_GAP;
    ui_begin_scroll("emitters", fmaxf(ui_room().height - below, 4 * (UI_ROW + UI_GAP) + UI_GAP), true);
    for (int i = 0; i < mote_effect_emitter_count(app->work.effect); i++) {
        ui_push_id(i);
        draw_emitter(app, i);
        ui_pop_id();
    }
    ui_end_scroll();
    ui_begin_scroll("settings", 0, false);
    parameters_draw(app);
    if (ui_section("View", true)) {
        draw_view_settings(app);
    }
    if (ui_section("Test flight", true)) {
        draw_flight(app);
        draw_target(app);
    }
    ui_end_scroll();
    ui_end_panel();
}
