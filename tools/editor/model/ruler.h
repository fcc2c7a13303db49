// The stretch of time that the timeline shows: zooming, panning and snapping.
#ifndef MOTE_EDITOR_RULER_H
#define MOTE_EDITOR_RULER_H

#include "editor/model/retiming.h"

enum {
    MOST_SNAP_TIMES = 256
};

typedef struct ruler {
    float x, width;    // on the screen, in points
    double from, span; // seconds
    bool is_zoomed;    // by hand, so that it no longer follows the effect's length
    double snap_times[MOST_SNAP_TIMES];
    int snap_count;
} ruler;

float ruler_x(const ruler *self, double time);
double ruler_time(const ruler *self, float x);
// The seconds between two labels. There are five ticks to each.
double ruler_label_step(const ruler *self);

// Shows all of `length`, unless it is zoomed. A small change of length changes nothing, so that edits do not shift it.
void ruler_follow(ruler *self, double length);
// The time at `x` stays there.
void ruler_zoom(ruler *self, float x, double factor);
void ruler_pan(ruler *self, float points);

// At the start of a drag, notes the times of all that does not move with `held`, and the playhead's.
void ruler_note_snap_times(ruler *self, const document *work, grip held, double playhead);
// To one of those if it is near, else to a tick. Without `snaps`, to what a point can tell apart. Never below 0.
double ruler_round(const ruler *self, double time, bool snaps);

#endif
