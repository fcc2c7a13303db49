// What the mouse does on a lane.
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"

#include <math.h>

#define MARKER_REACH 6.0f
#define EDGE_REACH 9.0f

static const grip no_grip = {GRIP_NONE, 0, 0, 0};

float grip_x(const timeline *self, const mote_effect *effect, grip which) {
    double time = grip_time(effect, which);
    return isinf(time) ? self->scale.x + self->scale.width : ruler_x(&self->scale, time);
}

bool lane_is_editable(const timeline *self, const lane *row) {
    return row->effect == self->rows.items->effect && (!row->is_triggered || nested_effect(row->effect, row->emitter));
}

static grip nearest_grip(const timeline *self, const lane *row, grip_kind first, grip_kind last, float reach) {
    grip found = no_grip;
    for (grip_kind kind = first; kind <= last; kind++) {
        grip any = {kind, row->emitter, kind == GRIP_KEY ? row->driver : 0, 0};
        for (int i = grip_count(row->effect, any) - 1; i >= 0; i--) {
            float away = fabsf(grip_x(self, row->effect, grip_at(any, i)) - ui_get_mouse().at.x);
            if (away < reach) {
                reach = away;
                found = grip_at(any, i);
            }
        }
    }
    return found;
}

static bool is_on_names(const timeline *self) {
    return ui_get_mouse().at.x < self->scale.x - EDGE_REACH;
}

static grip pointed_grip(const timeline *self, const lane *row) {
    if (!lane_is_editable(self, row) || is_on_names(self)) {
        return no_grip;
    }
    if (row->driver >= 0) {
        return nearest_grip(self, row, GRIP_KEY, GRIP_KEY, MARKER_REACH + 1);
    }
    grip found = nearest_grip(self, row, GRIP_BURST, GRIP_CUE, MARKER_REACH);
    found = found.kind != GRIP_NONE ? found : nearest_grip(self, row, GRIP_START, GRIP_LIFE, EDGE_REACH);
    interval births = lane_emission(row);
    double life = nested_effect(row->effect, row->emitter)
                      ? 0
                      : slot_range(row->effect, (slot){row->emitter, MOTE_PROP_LIFE, 0}).max;
    double time = ruler_time(&self->scale, ui_get_mouse().at.x);
    bool is_on_bar = time >= births.min && time <= births.max + life;
    return found.kind == GRIP_NONE && is_on_bar ? (grip){GRIP_BAR, row->emitter, 0, 0} : found;
}

static void choose(editor *app, grip which) {
    app->lanes.chosen = which.kind >= GRIP_BURST ? which : no_grip;
    app->lanes.chosen_revision = app->work.revision;
    if (which.kind >= GRIP_BURST) {
        slot at = grip_slot(app->work.effect, which);
        inspector_reveal(app, at);
        app->properties.chosen = (focus){at, 0, which.kind == GRIP_KEY ? which.key : -1, false, 0};
    }
}

static void add_marker(editor *app, grip which, double time) {
    mote_property list = which.kind == GRIP_CUE ? MOTE_PROP_CUES : MOTE_PROP_BURSTS;
    if (which.kind != GRIP_KEY && !slot_applies(app->work.effect, (slot){which.emitter, list, 0})) {
        editor_say(app, nested_effect(app->work.effect, which.emitter) ? "Open the nested effect to change it"
                                                                       : "A sub-emitter emits only when it is spawned");
    } else if (edit_add_marker(&app->work, &which, time)) {
        choose(app, which);
    }
}

void timeline_add_burst(editor *app) {
    add_marker(app, (grip){GRIP_BURST, app->work.emitter, 0, 0}, round(transport_playhead(&app->playback) * 100) / 100);
}

void timeline_add_cue(editor *app) {
    add_marker(app, (grip){GRIP_CUE, app->work.emitter, 0, 0}, round(transport_playhead(&app->playback) * 100) / 100);
}

bool timeline_remove_chosen(editor *app) {
    timeline *self = &app->lanes;
    if (self->chosen.kind == GRIP_NONE) {
        return false;
    }
    // After another change its number may mean another marker. The emitter is not what was meant either.
    if (self->chosen_revision == app->work.revision) {
        edit_remove_marker(&app->work, self->chosen);
    }
    self->chosen = no_grip;
    return true;
}

static void draw_emission_items(editor *app, int emitter) {
    document *work = &app->work;
    slot duration = {emitter, MOTE_PROP_DURATION, 0};
    slot loop = {emitter, MOTE_PROP_LOOP, 0};
    double until = app->lanes.anchor - emitter_number(work->effect, emitter, MOTE_PROP_DELAY);
    bool has_end = slot_number(work->effect, duration) > 0;
    if (ui_menu_item("Stop emitting here", NULL, false, until > 0)) {
        edit_move_grip(work, &(grip){GRIP_END, emitter, 0, 0}, app->lanes.anchor);
    }
    if (has_end && ui_menu_item("Emit for ever", NULL, false, true)) {
        edit_set(work, duration, NULL);
    }
    if (has_end && ui_menu_item("Loop", NULL, slot_number(work->effect, loop) != 0, true)) {
        edit_set_number(work, loop, slot_number(work->effect, loop) == 0);
    }
}

static void draw_menu(editor *app, const lane *row) {
    const mote_effect *effect = app->work.effect;
    double time = app->lanes.anchor;
    if (nested_effect(effect, row->owner)) {
        app->opens_nested |= ui_menu_item("Open the nested effect", "E", false, true);
    } else if (row->driver >= 0) {
        if (ui_menu_item("Add a key here", NULL, false, true)) {
            add_marker(app, (grip){GRIP_KEY, row->owner, row->driver, 0}, time);
        }
        if (ui_menu_item("Remove the driver", NULL, false, true)) {
            edit_remove_item(&app->work, (slot){row->owner, MOTE_PROP_DRIVERS, row->driver});
        }
    } else {
        if (ui_menu_item("Add a burst here", NULL, false, !row->is_triggered)) {
            add_marker(app, (grip){GRIP_BURST, row->owner, 0, 0}, time);
        }
        if (ui_menu_item("Add a cue here", NULL, false, !row->is_triggered)) {
            add_marker(app, (grip){GRIP_CUE, row->owner, 0, 0}, time);
        }
        if (!row->is_triggered) {
            ui_separator();
            draw_emission_items(app, row->owner);
        }
    }
}

// The emitter takes the place of the one under the mouse.
static void drag_name(editor *app, int index, ui_item item) {
    const lane_list *rows = &app->lanes.rows;
    float pitch = LANE_HEIGHT + UI_GAP;
    int under = (int)clamp((float)index + floorf((ui_get_mouse().at.y - item.area.y + UI_GAP / 2) / pitch), 0,
                           (float)rows->count - 1);
    int from = rows->items[index].owner;
    int to = rows->items[under].owner;
    if (from != to && item.released) {
        editor_move_emitter(app, from, to);
    } else if (from != to) {
        float y = item.area.y + (float)(under - index + (to > from)) * pitch - 3;
        ui_fill((ui_rect){item.area.x, y, item.area.width, 2}, UI_ACCENT, 0);
    }
}

static void drag(editor *app, const lane *row) {
    timeline *self = &app->lanes;
    document *work = &app->work;
    // Not at the press, when a field that was being typed in has yet to hand its value to its own emitter.
    if (!self->has_moved && self->held.kind != GRIP_NONE) {
        if (self->held.kind != GRIP_BAR || !selection_has(work, row->owner)) {
            selection_change(work, row->owner, SELECT_ONLY);
        }
        document_commit(work);
        ruler_note_snap_times(&self->scale, work, self->held, app->playback.paused ? app->playback.time : 0);
    }
    self->has_moved = true;
    if (self->held.kind == GRIP_NONE) {
        timeline_scrub(app);
        return;
    }
    double time = timeline_pointed_time(self, self->grab_offset);
    if (fabs(time - grip_time(work->effect, self->held)) > 5e-5) {
        edit_move_grip(work, &self->held, time);
    }
}

static void click(editor *app, const lane *row, ui_item item) {
    timeline *self = &app->lanes;
    ui_mouse mouse = ui_get_mouse();
    if (self->is_on_name && row->has_children && mouse.at.x < item.area.x + LANE_INDENT * (float)(row->depth + 1)) {
        self->toggled.has[row->owner] ^= true;
        return;
    }
    selection_change(&app->work, row->owner, mouse.shift ? SELECT_RANGE : mouse.command ? SELECT_TOGGLE : SELECT_ONLY);
    if (self->is_on_name && row->driver >= 0) {
        inspector_reveal(app, driver_keys(row->effect, row->emitter, row->driver));
    }
    choose(app, self->held);
}

static void double_click(editor *app, const lane *row) {
    timeline *self = &app->lanes;
    if (nested_effect(app->work.effect, row->owner)) {
        app->opens_nested = app->work.emitter == row->owner && ui_get_mouse().at.x > self->scale.x;
    } else if (self->is_on_name && row->driver >= 0) {
        app->properties.enlarged = driver_keys(row->effect, row->emitter, row->driver);
        app->properties.has_enlarged = true;
    } else if (!self->is_on_name && self->held.kind < GRIP_BURST) {
        add_marker(app, (grip){row->driver >= 0 ? GRIP_KEY : GRIP_BURST, row->owner, row->driver, 0},
                   timeline_pointed_time(self, 0));
        self->held = self->chosen;
        self->grab_offset = 0;
    }
}

static void explain(const lane *row, grip pointed) {
    static const char *const tips[] = {
        [GRIP_BAR] = "Drag to start it earlier or later. Double-click adds a burst; right-click for more.",
        [GRIP_START] = "Drag to trim its start",
        [GRIP_END] = "Drag to set how long it emits",
        [GRIP_LIFE] = "Drag to set how long its particles live",
        [GRIP_BURST] = "A burst. Drag it, or right-click to remove it.",
        [GRIP_CUE] = "A cue. Drag it, or right-click to remove it.",
        [GRIP_KEY] = "A key. Drag it, click for its value, or right-click to remove it.",
    };
    if (pointed.kind == GRIP_BAR && nested_effect(row->effect, row->emitter)) {
        ui_tooltip("Drag to start it earlier or later. Double-click opens it.", NULL);
    } else if (pointed.kind != GRIP_NONE) {
        ui_tooltip(tips[pointed.kind], NULL);
    }
    if (pointed.kind >= GRIP_START && pointed.kind <= GRIP_LIFE) {
        ui_show_resize_cursor(true);
    }
}

static void press(timeline *self, const lane *row, grip pointed) {
    self->held = pointed;
    self->has_moved = false;
    self->is_on_name = is_on_names(self);
    self->scale.snap_count = 0;
    self->grab_offset = ruler_time(&self->scale, ui_get_mouse().at.x) -
                        (pointed.kind == GRIP_BAR ? grip_time(row->effect, pointed)
                                                  : ruler_time(&self->scale, grip_x(self, row->effect, pointed)));
}

grip lane_follow_mouse(editor *app, int index, ui_item item) {
    timeline *self = &app->lanes;
    const lane *row = &self->rows.items[index];
    grip pointed = item.hovered ? pointed_grip(self, row) : no_grip;
    explain(row, pointed);
    if (item.activated) {
        press(self, row, pointed);
    }
    if (item.right_clicked && pointed.kind >= GRIP_BURST) {
        edit_remove_marker(&app->work, pointed);
    } else if (item.right_clicked) {
        selection_change(&app->work, row->owner, SELECT_ONLY);
        self->anchor = timeline_pointed_time(self, 0);
        ui_open_popup("menu");
    } else if (item.double_clicked) {
        double_click(app, row);
    } else if (self->is_on_name && (item.active || (item.released && !item.hovered))) {
        drag_name(app, index, item);
    } else if (item.active && ui_get_mouse().dragging) {
        drag(app, row);
    } else if (item.released && self->has_moved) {
        choose(app, self->held);
    } else if (item.released && item.hovered) {
        click(app, row, item);
    }
    self->has_moved = self->has_moved && !item.released;
    if (ui_begin_popup("menu")) {
        draw_menu(app, row);
        ui_end_popup();
    }
    return item.active ? self->held : pointed;
}
