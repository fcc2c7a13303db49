#include "editor/model/ruler.h"

#include "editor/model/selection.h"

#include <math.h>

#define LABEL_GAP 56.0 // points, at least
#define SNAP_REACH 6.0
#define SHORTEST_SPAN 0.05
#define LONGEST_SPAN 1200.0

float ruler_x(const ruler *self, double time) {
    return self->x + self->width * (float)fmin(fmax((time - self->from) / self->span, -2), 3);
}

double ruler_time(const ruler *self, float x) {
    return self->from + (x - self->x) / self->width * self->span;
}

double ruler_label_step(const ruler *self) {
    double least = self->span * LABEL_GAP / self->width;
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2.5 * power ? 2.5 : least <= 5 * power ? 5 : 10);
}

void ruler_follow(ruler *self, double length) {
    if (!self->is_zoomed && (length > self->span * 0.98 || length < self->span * 0.4 || self->from != 0)) {
        self->from = 0;
        self->span = length * 1.25;
    }
}

void ruler_zoom(ruler *self, float x, double factor) {
    double time = ruler_time(self, x);
    self->span = fmin(fmax(self->span / factor, SHORTEST_SPAN), LONGEST_SPAN);
    self->from = fmax(self->from + time - ruler_time(self, x), 0);
    self->is_zoomed = true;
}

void ruler_pan(ruler *self, float points) {
    self->from = fmin(fmax(self->from - points / self->width * self->span, 0), LONGEST_SPAN);
    self->is_zoomed = true;
}

static bool moves_with(const document *work, grip other, grip held) {
    if (held.kind == GRIP_BAR && selection_has(work, held.emitter)) {
        return selection_has(work, other.emitter);
    }
    bool is_itself = other.kind == held.kind && other.item == held.item;
    return held.kind != GRIP_NONE && other.emitter == held.emitter &&
           (held.kind <= GRIP_START || is_itself || other.kind == GRIP_LIFE);
}

void ruler_note_snap_times(ruler *self, const document *work, grip held, double playhead) {
    self->snap_count = 0;
    self->snap_times[self->snap_count++] = playhead;
    for (int emitter = 0; emitter < mote_effect_emitter_count(work->effect); emitter++) {
        for (grip_kind kind = GRIP_BAR; kind < GRIP_KEY; kind++) {
            grip any = {kind, emitter, 0, 0};
            for (int i = grip_count(work->effect, any) - 1; i >= 0 && self->snap_count < MOST_SNAP_TIMES; i--) {
                self->snap_times[self->snap_count] = grip_time(work->effect, grip_at(any, i));
                self->snap_count += !moves_with(work, grip_at(any, i), held);
            }
        }
    }
}

double ruler_round(const ruler *self, double time, bool snaps) {
    double point = self->span / self->width;
    double grain = snaps ? ruler_label_step(self) / 5 : pow(10, floor(log10(point * 2)));
    double rounded = round(time / grain) * grain;
    double nearest = SNAP_REACH * point;
    for (int i = 0; snaps && i < self->snap_count; i++) {
        if (fabs(self->snap_times[i] - time) < nearest) {
            nearest = fabs(self->snap_times[i] - time);
            rounded = self->snap_times[i];
        }
    }
    return fmax(rounded, 0);
}
