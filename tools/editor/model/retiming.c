#include "editor/model/retiming.h"

#include "editor/model/edits.h"
#include "editor/model/selection.h"
#include "editor/model/value.h"

#include <math.h>

#define SHORTEST 0.01 // that a drag makes a duration or a life

slot grip_slot(const mote_effect *effect, grip which) {
    static const mote_property properties[] = {
        [GRIP_BAR] = MOTE_PROP_DELAY, [GRIP_START] = MOTE_PROP_DELAY,      [GRIP_END] = MOTE_PROP_DURATION,
        [GRIP_LIFE] = MOTE_PROP_LIFE, [GRIP_BURST] = MOTE_PROP_BURST_TIME, [GRIP_CUE] = MOTE_PROP_CUE_TIME};
    return which.kind == GRIP_KEY ? driver_keys(effect, which.emitter, which.item)
                                  : (slot){which.emitter, properties[which.kind], which.item};
}

int grip_count(const mote_effect *effect, grip which) {
    bool has_timing = slot_applies(effect, (slot){which.emitter, MOTE_PROP_RATE, 0});
    emitter_timing timing = time_emitter(effect, which.emitter);
    switch (which.kind) {
    case GRIP_BAR:
        return slot_applies(effect, grip_slot(effect, which));
    case GRIP_START:
    case GRIP_END:
        // Single bursts have no span of their own to trim.
        return has_timing &&
               (timing.has_rate || timing.endless || emitter_number(effect, which.emitter, MOTE_PROP_DURATION) > 0);
    case GRIP_LIFE:
        return has_timing && !timing.endless;
    case GRIP_BURST:
        return has_timing ? (int)emitter_number(effect, which.emitter, MOTE_PROP_BURSTS) : 0;
    case GRIP_CUE:
        return (int)emitter_number(effect, which.emitter, MOTE_PROP_CUES);
    case GRIP_KEY:
        return slot_value(effect, grip_slot(effect, which)).key_count;
    default:
        return 0;
    }
}

grip grip_at(grip which, int index) {
    *(which.kind == GRIP_KEY ? &which.key : &which.item) = index;
    return which;
}

// From the end of the delay.
static double last_birth(const mote_effect *effect, int emitter) {
    emitter_timing timing = time_emitter(effect, emitter);
    double last = 0;
    for (int i = 0; !timing.has_rate && i < emitter_number(effect, emitter, MOTE_PROP_BURSTS); i++) {
        slot time = {emitter, MOTE_PROP_BURST_TIME, i};
        double gap = slot_number(effect, slot_beside(time, MOTE_PROP_BURST_INTERVAL));
        double cycles = slot_number(effect, slot_beside(time, MOTE_PROP_BURST_CYCLES));
        last = fmax(last, gap > 0 && cycles == 0 ? INFINITY : slot_number(effect, time) + gap * (cycles - 1));
    }
    return timing.has_rate ? timing.emission : fmin(last, timing.emission);
}

double grip_time(const mote_effect *effect, grip which) {
    double delay = emitter_number(effect, which.emitter, MOTE_PROP_DELAY);
    slot at = grip_slot(effect, which);
    mote_value value = slot_value(effect, at);
    switch (which.kind) {
    case GRIP_BAR:
    case GRIP_START:
        return delay;
    case GRIP_END:
        return value.number > 0 ? delay + value.number : INFINITY;
    case GRIP_LIFE:
        return delay + last_birth(effect, which.emitter) + fmax(slot_range(effect, at).max, 0);
    case GRIP_KEY:
        return delay + (which.key < value.key_count ? value.keys[which.key].time : 0);
    default:
        return delay + value.number;
    }
}

// Differences of floats would leave long numbers in the file.
static double tidy(double seconds) {
    return round(seconds * 1e4) / 1e4;
}

static bool set_seconds(document *self, slot at, double seconds, double least) {
    return edit_set_number(self, at, fmin(fmax(tidy(seconds), least), property_info(at.property).max));
}

static bool moves_with(const document *self, int emitter, int dragged) {
    return emitter == dragged || (selection_has(self, dragged) && selection_has(self, emitter) &&
                                  grip_count(self->effect, (grip){GRIP_BAR, emitter, 0, 0}) > 0);
}

// They keep their distances, so the earliest stops them all at 0.
static bool move_bars(document *self, int dragged, double shift) {
    int count = mote_effect_emitter_count(self->effect);
    for (int i = 0; i < count; i++) {
        shift = moves_with(self, i, dragged) ? fmax(shift, -emitter_number(self->effect, i, MOTE_PROP_DELAY)) : shift;
    }
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        slot delay = {i, MOTE_PROP_DELAY, 0};
        done = !moves_with(self, i, dragged) || set_seconds(self, delay, slot_number(self->effect, delay) + shift, 0);
    }
    return done;
}

static bool trim_start(document *self, int emitter, double time) {
    double end = grip_time(self->effect, (grip){GRIP_END, emitter, 0, 0});
    time = fmax(fmin(time, end - SHORTEST), 0);
    return set_seconds(self, (slot){emitter, MOTE_PROP_DELAY, 0}, time, 0) &&
           (isinf(end) || set_seconds(self, (slot){emitter, MOTE_PROP_DURATION, 0}, end - time, SHORTEST));
}

static void read_keys(const document *self, grip which, draft *keys) {
    slot at = grip_slot(self->effect, which);
    mote_value value = slot_value(self->effect, at);
    draft_from_value(keys, &value, at.property == MOTE_PROP_DRIVER_GRADIENT);
    draft_change_form(keys, MOTE_FORM_CURVE);
}

static bool write_keys(document *self, grip which, const draft *keys) {
    mote_value value = draft_to_value(keys);
    return edit_set(self, grip_slot(self->effect, which), &value);
}

static bool move(document *self, grip *which, double time) {
    slot at = grip_slot(self->effect, *which);
    double local = time - emitter_number(self->effect, which->emitter, MOTE_PROP_DELAY);
    draft keys;
    switch (which->kind) {
    case GRIP_BAR:
        return move_bars(self, which->emitter, local);
    case GRIP_START:
        return trim_start(self, which->emitter, time);
    case GRIP_LIFE:
        return edit_scale_to(self, at, fmax(tidy(local - last_birth(self->effect, which->emitter)), SHORTEST));
    case GRIP_KEY:
        read_keys(self, *which, &keys);
        which->key = curve_move(&keys.curves[0], which->key, (float)fmax(tidy(local), 0));
        return write_keys(self, *which, &keys);
    default:
        return set_seconds(self, at, local, which->kind == GRIP_END ? SHORTEST : 0);
    }
}

static bool keep_apart(document *self, bool done) {
    selection_keep_apart(self);
    return done;
}

bool edit_move_grip(document *self, grip *which, double time) {
    return keep_apart(self, move(self, which, time));
}

bool edit_add_marker(document *self, grip *which, double time) {
    double delay = emitter_number(self->effect, which->emitter, MOTE_PROP_DELAY);
    double duration = emitter_number(self->effect, which->emitter, MOTE_PROP_DURATION);
    double local = fmax(time - delay, 0);
    bool loops = duration > 0 && emitter_number(self->effect, which->emitter, MOTE_PROP_LOOP) != 0;
    local = loops ? fmod(local + 1e-6, duration) : local;
    if (which->kind == GRIP_KEY) {
        draft keys;
        read_keys(self, *which, &keys);
        which->key = curve_insert(&keys.curves[0], (float)tidy(local));
        return keep_apart(self, which->key >= 0 && write_keys(self, *which, &keys));
    }
    which->item = edit_add_item(self, which->emitter, which->kind == GRIP_CUE ? MOTE_PROP_CUES : MOTE_PROP_BURSTS);
    return keep_apart(self, which->item >= 0 && move(self, which, delay + local));
}

bool edit_remove_marker(document *self, grip which) {
    if (which.kind == GRIP_KEY && grip_count(self->effect, which) > 1) {
        draft keys;
        read_keys(self, which, &keys);
        curve_remove(&keys.curves[0], which.key);
        return keep_apart(self, write_keys(self, which, &keys));
    }
    mote_property list = (mote_property)property_info(grip_slot(self->effect, which).property).list;
    return keep_apart(self, edit_remove_item(self, (slot){which.emitter, list, which.item}));
}
