#include "editor/model/history.h"

#include <stdio.h>
#include <string.h>

static void keep_first(history *self, int count) {
    while (self->count > count) {
        mote_effect_release(self->steps[--self->count].effect);
    }
}

bool history_record(history *self, const mote_effect *effect, const char *action, int emitter) {
    snapshot step = {.effect = mote_effect_copy(effect), .emitter = emitter, .mark = ++self->marks};
    if (!step.effect) {
        return false;
    }
    snprintf(step.action.text, sizeof step.action.text, "%s", action);
    keep_first(self, self->current + 1);
    if (self->count > HISTORY_STEPS) {
        mote_effect_release(self->steps[0].effect);
        memmove(self->steps, self->steps + 1, (size_t)--self->count * sizeof step);
    }
    self->current = self->count++;
    self->steps[self->current] = step;
    return true;
}

void history_clear(history *self) {
    keep_first(self, 0);
    self->current = 0;
}
