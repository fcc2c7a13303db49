// One direction of a plot: what it measures, where keys may go along it, and the part of it that is drawn.
#ifndef MOTE_EDITOR_AXIS_H
#define MOTE_EDITOR_AXIS_H

#include "editor/model/properties.h"

typedef struct plot_axis {
    const char *name;
    const char *unit; // to follow a number
    double scale;     // from a key's number to the one shown, as 0.5 of a life is 50%
    float min, max;   // the limits of a key; either may be infinite
    float low, high;  // what is drawn
} plot_axis;

// What the keys of this property's curve or gradient run over.
plot_axis key_axis(const mote_effect *effect, slot at);
// What they measure.
plot_axis value_axis(slot at);

// Sets what is drawn: all of an axis no longer than 1, and of any other 0 and these two numbers, with room to spare.
// If both are 0 it reaches `usual` each way.
void axis_fit(plot_axis *self, float least, float most, float usual);
// 0 at `low` and 1 at `high`.
float axis_fraction(const plot_axis *self, float number);
// The way back: within the limits, and rounded to what so many points can tell apart, so that files keep short numbers.
float axis_number_at(const plot_axis *self, float fraction, float points);
// The distance between labels, in the unit shown: 1, 2 or 5 times a power of ten, for no more than `most` gaps.
double axis_tick(const plot_axis *self, float most);

#endif
