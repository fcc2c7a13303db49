// The timeline's row of buttons.
#include "editor/editor.h"

#include <inttypes.h>
#include <stdlib.h>

static void draw_seed(editor *app) {
    transport *playback = &app->playback;
    align_right(ui_text_width("Seed") + 2 * UI_GAP + 64 + 2 * ICON_ROOM - UI_GAP);
    ui_text("Seed", UI_DIM);
    ui_same_line();
    const char *typed = ui_text_field("seed", path_format("%" PRIu64, playback->seed).text, "", 64);
    char *end = NULL;
    uint64_t seed = typed ? strtoull(typed, &end, 10) : 0;
    if (typed && (end == typed || *end)) {
        editor_complain(app, "A seed is a whole number.");
    } else if (typed) {
        transport_set_seed(playback, seed);
    }
    ui_same_line();
    if (icon_button(ICON_NEW_SEED, false, "New seed (N)")) {
        transport_new_seed(playback);
    }
    ui_same_line();
    bool locked = playback->seed_locked;
    if (icon_button(locked ? ICON_LOCKED : ICON_UNLOCKED, locked,
                    locked ? "Locked: every play is the same" : "Unlocked: every play takes a new seed")) {
        playback->seed_locked = !locked;
    }
}

static void draw_speed(transport *playback) {
    static const double speeds[] = {0.1, 0.25, 0.5, 1, 2};
    if (ui_begin_combo("speed", path_format("%g×", playback->speed).text, 64)) {
        for (int i = 0; i < (int)(sizeof speeds / sizeof *speeds); i++) {
            ui_push_id(i);
            if (ui_selectable(path_format("%g×", speeds[i]).text, speeds[i] == playback->speed, 0)) {
                playback->speed = speeds[i];
            }
            ui_pop_id();
        }
        ui_end_combo();
    }
}

static void draw_tools(editor *app) {
    timeline *self = &app->lanes;
    if (ui_button("+ Burst", 64, false)) {
        timeline_add_burst(app);
    }
    ui_tooltip("Add a burst at the playhead (K). So does a double-click on a lane.", NULL);
    ui_same_line();
    if (ui_button("+ Cue", 56, false)) {
        timeline_add_cue(app);
    }
    ui_tooltip("Add a moment for the game to play a sound at, or shake the screen (C)", NULL);
    ui_same_line();
    self->snaps ^=
        icon_button(ICON_SNAP, self->snaps, "Snap to ticks, the playhead and other lanes. Alt does the opposite.");
    ui_same_line();
    self->scale.is_zoomed &=
        !icon_button(ICON_FIT, !self->scale.is_zoomed,
                     "Show all of the effect. The wheel zooms the ruler, and a right-drag pans it.");
}

void draw_transport_bar(editor *app) {
    transport *playback = &app->playback;
    if (icon_button(ICON_RESTART, false, "Restart (R)")) {
        transport_restart(playback);
    }
    ui_same_line();
    if (icon_button(ICON_BACK, false, "Step back (Left)")) {
        transport_step(playback, -1);
    }
    ui_same_line();
    if (icon_button(playback->paused ? ICON_PLAY : ICON_PAUSE, true, "Play or pause (Space)")) {
        transport_toggle_pause(playback);
    }
    ui_same_line();
    if (icon_button(ICON_FORWARD, false, "Step forward (Right)")) {
        transport_step(playback, +1);
    }
    ui_same_line();
    playback->loop ^= icon_button(ICON_LOOP, playback->loop, "Loop (L)");
    ui_same_line();
    draw_speed(playback);
    ui_same_line();
    ui_draw_text(ui_surface("time", 70, UI_ROW), path_format("  %.2f s", transport_playhead(playback)).text, UI_TEXT);
    ui_same_line();
    draw_tools(app);
    draw_seed(app);
}
