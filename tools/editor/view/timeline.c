#include "editor/editor.h"

#include <math.h>

#define NAME_WIDTH 168.0f
#define RIGHT_MARGIN 18.0f // for the scroll bar
#define RANGE_HEIGHT 8.0f
#define REACH 6.0f

void timeline_reset(timeline *self) {
    *self = (timeline){.snaps = self->snaps, .rows = self->rows};
}

static void set_range(transport *playback, double from, double to) {
    playback->range = (interval){fmin(from, to), fmax(from, to)};
}

void timeline_start_range(editor *app) {
    transport *playback = &app->playback;
    double time = transport_playhead(playback);
    set_range(playback, time, playback->range.max > time ? playback->range.max : playback->length);
}

void timeline_end_range(editor *app) {
    transport *playback = &app->playback;
    double time = transport_playhead(playback);
    set_range(playback, playback->range.min < time ? playback->range.min : 0, time);
}

double timeline_pointed_time(const timeline *self, double offset) {
    ui_mouse mouse = ui_get_mouse();
    return ruler_round(&self->scale, ruler_time(&self->scale, mouse.at.x) - offset, self->snaps != mouse.alt);
}

void timeline_scrub(editor *app) {
    transport *playback = &app->playback;
    const ruler *scale = &app->lanes.scale;
    double time = ruler_time(scale, clamp(ui_get_mouse().at.x, scale->x, scale->x + scale->width));
    time = round(fmin(time, playback->timing.endless ? playback->length : time) / playback->step) * playback->step;
    playback->paused = true;
    if (time != playback->time) {
        transport_seek(playback, time);
    }
}

static ui_rect span_between(const ruler *scale, ui_rect area, interval times) {
    float left = clamp(ruler_x(scale, times.min), scale->x, scale->x + scale->width);
    return (ui_rect){left, area.y, clamp(ruler_x(scale, times.max), scale->x, scale->x + scale->width) - left,
                     area.height};
}

static void draw_range(editor *app) {
    timeline *self = &app->lanes;
    transport *playback = &app->playback;
    ui_rect area = ui_surface("range", ui_room().width, RANGE_HEIGHT);
    ui_item item = ui_last();
    ui_mouse mouse = ui_get_mouse();
    ui_tooltip("Drag here to play only a part. Double-click to play it all again.", NULL);
    if (item.pressed) {
        ruler_note_snap_times(&self->scale, &app->work, (grip){GRIP_NONE, 0, 0, 0}, transport_playhead(playback));
        bool has_range = transport_has_range(playback);
        self->anchor = has_range && fabsf(mouse.at.x - ruler_x(&self->scale, playback->range.min)) < REACH
                           ? playback->range.max
                       : has_range && fabsf(mouse.at.x - ruler_x(&self->scale, playback->range.max)) < REACH
                           ? playback->range.min
                           : timeline_pointed_time(self, 0);
    }
    if (item.double_clicked || item.right_clicked) {
        set_range(playback, 0, 0);
    } else if (item.active && mouse.dragging) {
        set_range(playback, self->anchor, timeline_pointed_time(self, 0));
    }
    ui_fill(span_between(&self->scale, area, (interval){0, INFINITY}), item.hovered ? UI_RAISED : UI_WELL, 3);
    if (transport_has_range(playback)) {
        ui_fill(span_between(&self->scale, area, playback->range), UI_COOL, 3);
    }
}

static void draw_ticks(const ruler *scale, ui_rect area) {
    double step = ruler_label_step(scale) / 5;
    for (int i = (int)ceil(scale->from / step - 1e-6); i * step <= scale->from + scale->span; i++) {
        float x = roundf(ruler_x(scale, i * step));
        bool is_major = i % 5 == 0;
        ui_fill((ui_rect){x, area.y + (is_major ? 2 : area.height - 4), 1, is_major ? area.height - 2 : 4}, UI_LINE, 0);
        if (is_major && x + 30 < scale->x + scale->width) {
            ui_draw_text((ui_rect){x + 4, area.y - 2, 60, area.height - 2}, path_format("%g", i * step).text, UI_DIM);
        }
    }
}

static void draw_ruler(editor *app) {
    ruler *scale = &app->lanes.scale;
    ui_rect area = ui_surface("ruler", ui_room().width, 16);
    ui_item item = ui_last();
    ui_mouse mouse = ui_get_mouse();
    if (item.hovered && mouse.wheel != 0) {
        ruler_zoom(scale, fmaxf(mouse.at.x, scale->x), pow(1.25, mouse.wheel));
    }
    if (item.active && mouse.left) {
        timeline_scrub(app);
    } else if (item.active && !item.activated && mouse.moved.x != 0) {
        ruler_pan(scale, mouse.moved.x);
    }
    draw_ticks(scale, area);
    float x = roundf(ruler_x(scale, transport_playhead(&app->playback)));
    if (x >= scale->x - 1 && x <= scale->x + scale->width) {
        ui_fill((ui_rect){x - 4, area.y + 3, 9, area.height - 5}, UI_TEXT, 3);
        ui_fill((ui_rect){x, area.y + 3, 1, area.height + 1}, UI_TEXT, 0);
    }
}

static void draw_over_lanes(const editor *app, ui_rect area) {
    const ruler *scale = &app->lanes.scale;
    const transport *playback = &app->playback;
    if (transport_has_range(playback)) {
        ui_fill(span_between(scale, area, (interval){0, playback->range.min}), with_alpha(UI_PANEL, 140), 0);
        ui_fill(span_between(scale, area, (interval){playback->range.max, INFINITY}), with_alpha(UI_PANEL, 140), 0);
    }
    float x = roundf(ruler_x(scale, transport_playhead(playback)));
    if (x >= scale->x - 1 && x <= scale->x + scale->width) {
        ui_fill((ui_rect){x, area.y, 1, area.height}, UI_TEXT, 0);
    }
}

static void draw_lanes(editor *app) {
    timeline *self = &app->lanes;
    // The rows point into a copy, which edits made on the way leave alone.
    mote_effect *shown = mote_effect_copy(app->work.effect);
    if (self->emitter_count != mote_effect_emitter_count(shown)) {
        self->emitter_count = mote_effect_emitter_count(shown);
        self->toggled = (emitter_set){{false}};
    }
    lanes_list(&self->rows, shown, &self->toggled);
    ui_rect all = ui_room();
    for (int i = 0; i < self->rows.count; i++) {
        ui_push_id(i);
        ui_rect area = ui_surface("lane", all.width, LANE_HEIGHT);
        if (self->shown_emitter != app->work.emitter && self->rows.items[i].owner == app->work.emitter) {
            self->shown_emitter = app->work.emitter;
            if (!ui_is_visible(area)) {
                ui_scroll_here();
            }
        }
        if (ui_is_visible(area) || ui_last().active) {
            lane_draw(app, &self->rows.items[i], area, lane_follow_mouse(app, i, ui_last()));
        }
        ui_pop_id();
    }
    all.height = (float)self->rows.count * (LANE_HEIGHT + UI_GAP) - UI_GAP;
    draw_over_lanes(app, all);
    mote_effect_release(shown);
}

void timeline_draw(editor *app, ui_rect area) {
    timeline *self = &app->lanes;
    ui_mouse mouse = ui_get_mouse();
    ui_begin_panel("timeline", area, UI_DOCKED);
    draw_transport_bar(app);
    self->scale.x = ui_room().x + NAME_WIDTH;
    self->scale.width = fmaxf(ui_room().width - NAME_WIDTH - RIGHT_MARGIN, 1);
    // It must not rescale under a drag.
    if (!mouse.left || self->scale.span == 0) {
        ruler_follow(&self->scale, app->playback.length);
    }
    draw_range(app);
    draw_ruler(app);
    ui_begin_scroll("lanes", 0, false);
    if (mouse.command && mouse.wheel != 0 && ui_is_hovering(area)) {
        ruler_zoom(&self->scale, fmaxf(mouse.at.x, self->scale.x), pow(1.25, mouse.wheel));
    }
    if (mouse.left && (mouse.at.y < area.y || mouse.at.x > area.x + area.width) && !self->has_moved) {
        self->chosen.kind = GRIP_NONE;
    }
    draw_lanes(app);
    ui_end_scroll();
    ui_end_panel();
}
