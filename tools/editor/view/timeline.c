#include "editor/editor.h"
#include "editor/model/edits.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define LANE 20.0f
#define NAME_WIDTH 92.0f
#define MOST_LANES 5.0f

// Where time runs on the screen.
typedef struct ruler {
    float x, width;
    double length;
} ruler;

static float x_of(const ruler *scale, double time) {
    return scale->x + scale->width * (float)fmin(time / scale->length, 1);
}

static double time_at(const ruler *scale, float x) {
    return clamp((x - scale->x) / scale->width, 0, 1) * scale->length;
}

static float lanes_height(const editor *app) {
    return clamp((float)mote_effect_emitter_count(app->work.effect), 2, MOST_LANES) * (LANE + UI_GAP);
}

float timeline_height(const editor *app) {
    return 14 + UI_ROW + LANE + 2 * UI_GAP + lanes_height(app);
}

static void put_cue(editor *app, int cue, double time) {
    emitter_timing timing = time_emitter(app->work.effect, app->work.emitter);
    double within = fmax(time - timing.delay, 0);
    double duration = emitter_number(app->work.effect, app->work.emitter, MOTE_PROP_DURATION);
    if (duration > 0) {
        within = timing.endless ? fmod(within, duration) : fmin(within, duration);
    }
    edit_set_number(&app->work, (slot){app->work.emitter, MOTE_PROP_CUE_TIME, cue}, floor(within * 100 + 1e-3) / 100);
}

static void add_cue(editor *app, double time) {
    int cue = edit_add_item(&app->work, app->work.emitter, MOTE_PROP_CUES);
    if (cue >= 0) {
        put_cue(app, cue, time);
        app->properties.tab = TAB_EMIT;
    }
}

void timeline_add_cue(editor *app) {
    add_cue(app, transport_playhead(&app->playback));
}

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

static void draw_controls(editor *app) {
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
    if (icon_button(ICON_CUE, false, "Add a cue at the playhead (C)")) {
        timeline_add_cue(app);
    }
    ui_same_line();
    ui_text(path_format("  %.2f s", transport_playhead(playback)).text, UI_TEXT);
    draw_seed(app);
}

static void scrub(editor *app, const ruler *scale) {
    transport *playback = &app->playback;
    double time = round(time_at(scale, ui_get_mouse().at.x) / playback->step) * playback->step;
    playback->paused = true;
    if (time != playback->time) {
        transport_seek(playback, time);
    }
}

static void draw_ticks(const ruler *scale, ui_rect area) {
    double wanted = scale->length * 64 / scale->width;
    double power = pow(10, floor(log10(wanted)));
    double step = power * (wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10);
    for (int i = 0; i * step / 5 <= scale->length + 1e-6; i++) {
        float x = roundf(x_of(scale, i * step / 5));
        bool is_major = i % 5 == 0;
        ui_fill((ui_rect){x, area.y + (is_major ? 4 : LANE - 4), 1, is_major ? LANE - 4 : 4}, UI_LINE, 0);
        if (is_major && x + 30 < scale->x + scale->width) {
            ui_draw_text((ui_rect){x + 4, area.y, 60, LANE - 4}, path_format("%g", i * step / 5).text, UI_DIM);
        }
    }
}

static void draw_span(const ruler *scale, ui_rect lane, double from, double to, ui_color color) {
    float x = x_of(scale, from);
    if (from < scale->length) {
        ui_fill((ui_rect){x, lane.y + 3, fmaxf(x_of(scale, to) - x - 1, 2), lane.height - 6}, color, 3);
    }
}

// One cycle of an emitter, on its lane.
typedef struct cycle {
    const ruler *scale;
    ui_rect lane;
    double start, end, life;
    ui_color color;
} cycle;

// Emission is solid, and the time that its particles linger is faint.
static void draw_births(const cycle *self, double from, double to) {
    draw_span(self->scale, self->lane, from, to + self->life, with_alpha(self->color, 130));
    draw_span(self->scale, self->lane, from, to, self->color);
}

static void draw_burst(const cycle *self, const mote_effect *effect, slot at) {
    const ruler *scale = self->scale;
    double first = self->start + slot_number(effect, at);
    double interval = slot_number(effect, slot_beside(at, MOTE_PROP_BURST_INTERVAL));
    double firings = interval == 0 ? 1 : slot_number(effect, slot_beside(at, MOTE_PROP_BURST_CYCLES));
    double last = firings > 0 ? fmin(self->end, first + (firings - 1) * interval) : self->end;
    if (first <= last + 1e-6) {
        draw_births(self, first, last);
    }
    // Too close to tell apart, they are drawn as far apart as can be.
    double gap = fmax(interval, scale->length * 7 / scale->width);
    for (int n = 0; first + n * gap <= last + 1e-6; n++) {
        ui_fill_disc((ui_point){x_of(scale, first + n * gap), self->lane.y + LANE / 2}, 3, 0, UI_TEXT);
    }
}

static void draw_activity(const mote_effect *effect, int emitter, const ruler *scale, ui_rect lane, ui_color color) {
    emitter_timing timing = time_emitter(effect, emitter);
    if (timing.spawned) {
        ui_draw_text((ui_rect){scale->x + 8, lane.y, scale->width, LANE}, "triggered by another emitter",
                     with_alpha(UI_DIM, 150));
        return;
    }
    bool repeats = timing.endless && timing.emission > scale->length * 7 / scale->width;
    double span = timing.endless && !repeats ? scale->length : timing.emission;
    for (int n = 0; n == 0 || (repeats && timing.delay + n * span < scale->length - 1e-6); n++) {
        double start = timing.delay + n * span;
        cycle turn = {scale, lane, start, fmin(start + span, scale->length), timing.life, color};
        if (timing.has_rate) {
            draw_births(&turn, turn.start, turn.end);
        }
        for (int i = 0; i < (int)emitter_number(effect, emitter, MOTE_PROP_BURSTS); i++) {
            draw_burst(&turn, effect, (slot){emitter, MOTE_PROP_BURST_TIME, i});
        }
    }
}

// Returns the cue under the mouse, or -1.
static int draw_cues(const mote_effect *effect, int emitter, const ruler *scale, ui_rect lane) {
    int under = -1;
    for (int i = 0; i < (int)emitter_number(effect, emitter, MOTE_PROP_CUES); i++) {
        slot time = {emitter, MOTE_PROP_CUE_TIME, i};
        ui_point at = {x_of(scale, emitter_number(effect, emitter, MOTE_PROP_DELAY) + slot_number(effect, time)),
                       lane.y + LANE / 2};
        ui_fill_disc(at, 7.5f, 4, UI_WELL);
        ui_fill_disc(at, 6, 4, UI_ACCENT);
        ui_draw_text((ui_rect){at.x + 9, lane.y, 110, LANE},
                     slot_value(effect, slot_beside(time, MOTE_PROP_CUE_NAME)).text, UI_ACCENT);
        under = distance(at, ui_get_mouse().at) < 9 ? i : under;
    }
    return under;
}

static void draw_lane(editor *app, int emitter, const ruler *scale) {
    document *work = &app->work;
    ui_rect lane = ui_surface("lane", ui_room().width, LANE);
    ui_item item = ui_last();
    if (!ui_is_visible(lane)) {
        return;
    }
    ui_tooltip("Drag to scrub. Double-click to add a cue; drag it, or right-click to remove it.", NULL);
    work->emitter = item.pressed ? emitter : work->emitter;
    bool is_selected = emitter == work->emitter;
    bool is_muted = emitter_number(work->effect, emitter, MOTE_PROP_ENABLED) == 0;
    label room;
    ui_draw_text((ui_rect){lane.x, lane.y, NAME_WIDTH - 10, LANE}, emitter_title(work->effect, emitter, &room),
                 is_selected ? UI_TEXT : UI_DIM);
    ui_fill((ui_rect){scale->x - 3, lane.y, scale->width + 6, LANE}, UI_WELL, 3);
    draw_activity(work->effect, emitter, scale, lane, is_muted ? UI_RAISED : is_selected ? 0x4C74A8FF : 0x4A505EFF);
    int cue = draw_cues(work->effect, emitter, scale, lane);

    ui_mouse mouse = ui_get_mouse();
    app->lanes.held_cue = item.pressed ? cue : app->lanes.held_cue;
    if (item.right_clicked && cue >= 0) {
        edit_remove_item(work, (slot){emitter, MOTE_PROP_CUES, cue});
    } else if (item.double_clicked && cue < 0 && mouse.at.x > scale->x - 3) {
        add_cue(app, time_at(scale, mouse.at.x));
    } else if (item.active && mouse.dragging && app->lanes.held_cue >= 0) {
        put_cue(app, app->lanes.held_cue, time_at(scale, mouse.at.x));
    } else if (item.active && mouse.dragging) {
        scrub(app, scale);
    }
}

void timeline_draw(editor *app, ui_rect area) {
    ui_begin_panel("timeline", area, UI_DOCKED);
    draw_controls(app);
    ui_rect top = ui_surface("ruler", ui_room().width, LANE);
    ruler scale = {top.x + NAME_WIDTH, fmaxf(top.width - NAME_WIDTH - 16, 1), app->playback.length};
    if (ui_last().active && ui_get_mouse().left) {
        scrub(app, &scale);
    }
    draw_ticks(&scale, top);
    float playhead = roundf(x_of(&scale, transport_playhead(&app->playback)));
    ui_fill((ui_rect){playhead - 4, top.y + 6, 9, LANE - 8}, UI_TEXT, 3);
    ui_fill((ui_rect){playhead, top.y + 6, 1, LANE}, UI_TEXT, 0);

    ui_begin_scroll("lanes", 0, false);
    ui_rect lanes = ui_room();
    int count = mote_effect_emitter_count(app->work.effect);
    for (int i = 0; i < count; i++) {
        ui_push_id(i);
        draw_lane(app, i, &scale);
        ui_pop_id();
    }
    ui_fill((ui_rect){playhead, lanes.y, 1, (float)count * (LANE + UI_GAP) - UI_GAP}, UI_TEXT, 0);
    ui_end_scroll();
    ui_end_panel();
}
