// The states that undo and redo move between. Each is a whole effect, which shares what did not change.
#ifndef MOTE_EDITOR_HISTORY_H
#define MOTE_EDITOR_HISTORY_H

#include "editor/model/properties.h"

enum {
    HISTORY_STEPS = 1000 // past this, the oldest are forgotten
};

typedef struct snapshot {
    mote_effect *effect;
    label action;  // what led to it
    int emitter;   // the one selected
    uint64_t mark; // no two snapshots share one, and none is 0
} snapshot;

typedef struct history {
    snapshot steps[HISTORY_STEPS + 1];
    int count, current;
    uint64_t marks;
} history;

// Copies the effect, and forgets what could be redone. False if memory ran out.
bool history_record(history *self, const mote_effect *effect, const char *action, int emitter);
void history_clear(history *self);

#endif
