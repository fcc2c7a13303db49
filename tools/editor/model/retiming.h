// What can be dragged along the timeline, and the commands that do it. Times count from the start of the effect.
#ifndef MOTE_EDITOR_RETIMING_H
#define MOTE_EDITOR_RETIMING_H

#include "editor/model/document.h"

typedef enum grip_kind {
    GRIP_NONE,
    GRIP_BAR,   // moves the emitter, with the others that are selected
    GRIP_START, // trims it, and leaves its end where it is
    GRIP_END,
    GRIP_LIFE, // where its last particle dies
    // Markers, which can also be added and removed.
    GRIP_BURST,
    GRIP_CUE,
    GRIP_KEY,
} grip_kind;

typedef struct grip {
    grip_kind kind;
    int emitter;
    int item; // the burst, the cue or the driver
    int key;
} grip;

// How many of this kind the emitter has; for keys, the driver `which.item`.
int grip_count(const mote_effect *effect, grip which);
// The same grip with `index`, from 0 to that count, in the right field.
grip grip_at(grip which, int index);
// Infinite for the end of an emitter that has none.
double grip_time(const mote_effect *effect, grip which);
// The setting that it changes.
slot grip_slot(const mote_effect *effect, grip which);

// These change no other selected emitter, but as GRIP_BAR says. A key that passes another changes its number.
bool edit_move_grip(document *self, grip *which, double time);
// `which` gives the kind, the emitter and any driver, and comes back as the new marker.
bool edit_add_marker(document *self, grip *which, double time);
// A driver goes with its last key.
bool edit_remove_marker(document *self, grip which);

#endif
