// The rows of the timeline, as a tree: under an emitter are its drivers by time and what it spawns, and under a nested
// effect its own emitters.
#ifndef MOTE_EDITOR_LANES_H
#define MOTE_EDITOR_LANES_H

#include "editor/model/document.h"

typedef struct lane {
    const mote_effect *effect; // the document's, or one nested in it
    int emitter;               // of that effect
    int driver;                // or -1 for the emitter's own lane
    int owner;                 // the document's emitter that it is, or lies in
    int depth;
    bool has_children, is_open;
    bool is_triggered; // by a spawn, its own or that of an entry that it lies in
    interval start;    // the earliest and latest time at which its clock starts, before any delay of its own
    char cause[96];    // such as "on death of rocket"; empty unless a spawn names it
} lane;

typedef struct lane_list {
    lane *items;
    int count, capacity;
} lane_list;

// Nested effects start closed, and the rest open; `toggled` has the emitters for which that is the other way round.
void lanes_list(lane_list *self, const mote_effect *effect, const emitter_set *toggled);
void lanes_clear(lane_list *self);
// From its first birth to its last, which may be infinite. For a nested effect, until nothing of it is left.
interval lane_emission(const lane *self);

#endif
