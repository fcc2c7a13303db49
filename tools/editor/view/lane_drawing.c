// A lane's picture: its name, when it emits, how long its particles linger, and its markers.
#include "editor/editor.h"
#include "editor/model/selection.h"

#include <math.h>

#define CLOSEST_MARKS 7.0 // points; any closer are drawn that far apart

typedef struct lane_view {
    const editor *app;
    const ruler *scale;
    const lane *row;
    ui_rect area;
    ui_color color;
    grip pointed;
} lane_view;

static double view_end(const lane_view *self) {
    return self->scale->from + self->scale->span;
}

static bool is_in_view(const lane_view *self, float x) {
    return x >= self->scale->x - 1 && x <= self->scale->x + self->scale->width + 1;
}

static float x_in_view(const lane_view *self, double time) {
    return clamp(ruler_x(self->scale, time), self->scale->x, self->scale->x + self->scale->width);
}

static ui_point place_at(const lane_view *self, double time) {
    return (ui_point){ruler_x(self->scale, time), self->area.y + LANE_HEIGHT / 2};
}

static void draw_span(const lane_view *self, double from, double to, float margin, ui_color color) {
    float x = x_in_view(self, from);
    if (from < view_end(self) && to > self->scale->from && to > from) {
        ui_fill((ui_rect){x, self->area.y + margin, fmaxf(x_in_view(self, to) - x - 1, 2), LANE_HEIGHT - 2 * margin},
                color, 3);
    }
}

// Emission is tall, and the time that its particles linger is slim.
static void draw_births(const lane_view *self, double from, double to) {
    double life = slot_range(self->row->effect, (slot){self->row->emitter, MOTE_PROP_LIFE, 0}).max;
    draw_span(self, from, to + life, 5, with_alpha(self->color, 170));
    draw_span(self, from, to, 2, self->color);
}

static void draw_burst(const lane_view *self, slot at, double start, double end) {
    const mote_effect *effect = self->row->effect;
    double first = start + slot_number(effect, at);
    double gap = slot_number(effect, slot_beside(at, MOTE_PROP_BURST_INTERVAL));
    double firings = gap == 0 ? 1 : slot_number(effect, slot_beside(at, MOTE_PROP_BURST_CYCLES));
    double last = fmin(end - 1e-6, firings > 0 ? first + (firings - 1) * gap : INFINITY);
    if (first > last) {
        return;
    }
    draw_births(self, first, last);
    gap = fmax(gap, self->scale->span * CLOSEST_MARKS / self->scale->width);
    first += fmax(ceil((self->scale->from - first) / gap), 0) * gap;
    for (int n = 0; first + n * gap <= fmin(last + 1e-6, view_end(self)); n++) {
        ui_fill_disc(place_at(self, first + n * gap), 2.5f, 0, with_alpha(UI_TEXT, 170));
    }
}

static void draw_cycles(const lane_view *self) {
    const mote_effect *effect = self->row->effect;
    int emitter = self->row->emitter;
    emitter_timing timing = time_emitter(effect, emitter);
    double duration = emitter_number(effect, emitter, MOTE_PROP_DURATION);
    double start = self->row->start.min + timing.delay;
    bool repeats = timing.endless && duration > self->scale->span * CLOSEST_MARKS / self->scale->width;
    double length = duration > 0 && (repeats || !timing.endless) ? duration : INFINITY;
    double skipped = repeats ? fmax(floor((self->scale->from - start) / length) - 1, 0) : 0;
    for (int n = 0; n == 0 || (repeats && start + (skipped + n) * length < view_end(self)); n++) {
        double from = repeats ? start + (skipped + n) * length : start;
        if (timing.has_rate) {
            draw_births(self, from, from + length);
        } else {
            draw_span(self, from, from + (duration > 0 ? length : timing.emission), 2, with_alpha(self->color, 70));
        }
        for (int i = 0; i < emitter_number(effect, emitter, MOTE_PROP_BURSTS); i++) {
            draw_burst(self, (slot){emitter, MOTE_PROP_BURST_TIME, i}, from, from + length);
        }
    }
}

// What a spawn sets off, or a whole nested effect.
static void draw_plain_span(const lane_view *self) {
    const lane *row = self->row;
    interval births = lane_emission(row);
    const mote_effect *nested = nested_effect(row->effect, row->emitter);
    int count = mote_effect_emitter_count(nested);
    if (nested) {
        draw_span(self, births.min, births.max, 2, with_alpha(self->color, row->is_triggered ? 120 : 255));
    } else {
        lane_view faint = *self;
        faint.color = with_alpha(self->color, 120);
        draw_births(&faint, births.min, births.max);
    }
    path text = *row->cause || !nested ? path_format("%s", row->cause)
                                       : path_format("%d emitter%s", count, count == 1 ? "" : "s");
    float right = self->scale->x + self->scale->width;
    float x = fmaxf(fminf(x_in_view(self, births.min) + 8, right - ui_text_width(text.text) - 4), self->scale->x + 4);
    ui_draw_text((ui_rect){x, self->area.y, right - x, LANE_HEIGHT}, text.text, with_alpha(UI_TEXT, 200));
}

static void draw_driver(const lane_view *self) {
    enum {
        SAMPLES = 160
    };
    slot at = driver_keys(self->row->effect, self->row->emitter, self->row->driver);
    mote_value value = slot_value(self->row->effect, at);
    draft keys;
    draft_from_value(&keys, &value, at.property == MOTE_PROP_DRIVER_GRADIENT);
    draft_change_form(&keys, MOTE_FORM_CURVE);
    interval range = slot_range(self->row->effect, at);
    double delay = emitter_number(self->row->effect, at.emitter, MOTE_PROP_DELAY);
    ui_point points[SAMPLES + 1];
    for (int i = 0; i <= SAMPLES; i++) {
        float sample[4];
        points[i].x = self->scale->x + self->scale->width * (float)i / SAMPLES;
        curve_sample(&keys.curves[0], (float)(ruler_time(self->scale, points[i].x) - delay), sample);
        double up = range.max > range.min ? (sample[0] - range.min) / (range.max - range.min) : 0.5;
        points[i].y = self->area.y + LANE_HEIGHT - 3 - (LANE_HEIGHT - 6) * (float)up;
        if (keys.is_color && i > 0) {
            float left = floorf(points[i - 1].x);
            ui_fill((ui_rect){left, self->area.y + 5, floorf(points[i].x) - left, LANE_HEIGHT - 10}, color_of(sample),
                    0);
        }
    }
    if (!keys.is_color) {
        ui_draw_path(points, SAMPLES + 1, false, with_alpha(DRIVER_COLOR, 150), 1.5f);
    }
}

static bool is_same_grip(grip a, grip b) {
    return a.kind == b.kind && a.emitter == b.emitter && a.item == b.item && a.key == b.key;
}

static bool has_hint(const editor *app, slot at) {
    for (int i = 0; i < app->hints.count; i++) {
        if (is_same_slot(app->hints.items[i].at, at)) {
            return true;
        }
    }
    return false;
}

static void draw_grip(const lane_view *self, grip which) {
    const timeline *panel = &self->app->lanes;
    const mote_effect *effect = self->row->effect;
    ui_point at = {grip_x(panel, effect, which), self->area.y + LANE_HEIGHT / 2};
    bool is_pointed = is_same_grip(which, self->pointed);
    if (!is_in_view(self, at.x)) {
        return;
    }
    if (which.kind < GRIP_BURST) {
        float margin = which.kind == GRIP_LIFE ? 5 : 2;
        ui_fill(
            (ui_rect){at.x - (which.kind == GRIP_START ? 0 : 4), self->area.y + margin, 3, LANE_HEIGHT - 2 * margin},
            with_alpha(UI_TEXT, is_pointed ? 255 : 70), 1);
        return;
    }
    slot setting = grip_slot(effect, which);
    int sides = which.kind == GRIP_BURST ? 0 : 4;
    float radius = (which.kind == GRIP_BURST ? 4.5f : 6) + (float)is_pointed;
    bool is_chosen = is_same_grip(which, panel->chosen) && panel->chosen_revision == self->app->work.revision;
    ui_fill_disc(at, radius + 2, sides, is_chosen ? UI_COOL : UI_WELL);
    ui_fill_disc(at, radius, sides,
                 has_hint(self->app, setting) ? UI_DANGER
                 : which.kind == GRIP_BURST   ? UI_TEXT
                 : which.kind == GRIP_CUE     ? UI_ACCENT
                                              : DRIVER_COLOR);
    if (which.kind == GRIP_CUE) {
        ui_draw_text((ui_rect){at.x + 9, self->area.y, 110, LANE_HEIGHT},
                     slot_value(effect, slot_beside(setting, MOTE_PROP_CUE_NAME)).text, UI_ACCENT);
    }
}

static void draw_grips(const lane_view *self) {
    const lane *row = self->row;
    bool is_driver = row->driver >= 0;
    for (grip_kind kind = is_driver ? GRIP_KEY : GRIP_START; kind <= (is_driver ? GRIP_KEY : GRIP_CUE); kind++) {
        grip any = {kind, row->emitter, is_driver ? row->driver : 0, 0};
        for (int i = grip_count(row->effect, any) - 1; i >= 0; i--) {
            draw_grip(self, grip_at(any, i));
        }
    }
}

static void draw_name_column(const lane_view *self, bool is_selected) {
    const lane *row = self->row;
    float x = self->area.x + LANE_INDENT * (float)row->depth;
    ui_rect name = {x + 16, self->area.y, self->scale->x - x - 28, LANE_HEIGHT};
    bool is_own = row->effect == self->app->lanes.rows.items->effect;
    if (is_selected && is_own && row->driver < 0) {
        ui_fill((ui_rect){x + 12, name.y, name.width + 4, LANE_HEIGHT}, UI_SELECTED, 3);
    }
    if (row->has_children && is_own) {
        draw_icon(row->is_open ? ICON_FORM : ICON_CLOSED, (ui_rect){x - 2, name.y, 14, LANE_HEIGHT}, 14, UI_DIM);
    }
    label room;
    if (row->driver >= 0) {
        slot target;
        bool has_target = driver_target(row->effect, row->emitter, row->driver, &target);
        ui_draw_text(name, has_target ? slot_title(target).text : "Nothing", DRIVER_COLOR);
    } else {
        ui_draw_text(name, emitter_title(row->effect, row->emitter, &room), is_own ? UI_TEXT : UI_DIM);
    }
}

void lane_draw(const editor *app, const lane *row, ui_rect area, grip pointed) {
    const timeline *panel = &app->lanes;
    bool is_selected = selection_has(&app->work, row->owner);
    bool is_nested = nested_effect(panel->rows.items->effect, row->owner) != NULL;
    bool is_muted = emitter_number(row->effect, row->emitter, MOTE_PROP_ENABLED) == 0;
    ui_color color = is_muted    ? UI_RAISED
                     : is_nested ? (is_selected ? 0x7D62B0FF : 0x564C6EFF)
                                 : (is_selected ? 0x5584C0FF : 0x626B80FF);
    lane_view self = {app, &panel->scale, row, area, color, pointed};
    draw_name_column(&self, is_selected);
    ui_fill((ui_rect){panel->scale.x - 6, area.y, panel->scale.width + 10, LANE_HEIGHT}, UI_WELL, 3);
    if (row->driver >= 0) {
        draw_driver(&self);
    } else if (row->is_triggered || nested_effect(row->effect, row->emitter)) {
        draw_plain_span(&self);
    } else {
        draw_cycles(&self);
    }
    if (lane_is_editable(panel, row)) {
        draw_grips(&self);
    }
    if (pointed.kind != GRIP_NONE && panel->has_moved) {
        path time = path_format("%.4g s", grip_time(app->work.effect, pointed));
        float x = ui_get_mouse().at.x + 14;
        draw_badge((ui_point){fminf(x, panel->scale.x + panel->scale.width - 60), area.y + 2}, time.text);
    }
}
