// Curve shapes and gradients to start from: those that come with the editor, then the artist's own.
// Each set is an effect with an emitter for each swatch: a gradient is its colour, and a shape its speed factor.
#ifndef MOTE_EDITOR_SWATCHES_H
#define MOTE_EDITOR_SWATCHES_H

#include "cli/path.h"
#include "editor/model/axis.h"
#include "editor/model/value.h"

typedef struct swatches {
    path file;
    mote_effect *bundled;
    mote_effect *own; // NULL if there are none
} swatches;

typedef struct swatch {
    const char *name;
    bool is_own;
    draft value; // its keys run over 0..1, and a shape's peak is 1
} swatch;

// With an empty `file` none can be kept. False if that file is damaged, which leaves the bundled ones.
bool swatches_open(swatches *self, const char *file, mote_report *report);
void swatches_close(swatches *self);
// False past the last.
bool swatches_get(const swatches *self, int index, swatch *found);
// These two write the file at once, and keep what another editor has put there. `value` is a curve or two.
bool swatches_keep(swatches *self, const draft *value, const plot_axis *keys, const char *name, mote_report *report);
bool swatches_remove(swatches *self, int index, mote_report *report);

// Gives `value` the swatch's keys, over what `keys` draws. A shape peaks where the value did, or for want of that at
// the top of `values`.
void swatch_apply(const swatch *self, draft *value, const plot_axis *keys, const plot_axis *values);

#endif
