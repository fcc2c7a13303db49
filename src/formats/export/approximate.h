// Approximations that more than one format needs. Each claims or notes the properties that it stands in for.
#ifndef MOTE_FORMATS_EXPORT_APPROXIMATE_H
#define MOTE_FORMATS_EXPORT_APPROXIMATE_H

#include "formats/export/export.h"
#include "formats/export/values.h"

typedef struct mote_steady_emission {
    double rate;
    double duration; // 0 is for ever
} mote_steady_emission;

// The rate and bursts as one steady rate, before `chance`. Bursts that come all at once last `least_duration`.
mote_steady_emission mote_approximate_emission(mote_export *job, double least_duration);
// Its firings in one cycle of the emitter; infinite if they never end.
double mote_burst_firings(const mote_emitter *emitter, const mote_burst *burst);

typedef struct mote_box {
    double x, y, width, height; // centre, from the offset, and size
} mote_box;

// The upright box round the shape.
mote_box mote_approximate_shape(mote_export *job);

// What to multiply the launch speed and the accelerations by, for want of drag and a speed factor.
typedef struct mote_damping {
    double speed, acceleration;
} mote_damping;

mote_damping mote_approximate_damping(mote_export *job);

// The blend, with a partly additive one rounded.
mote_blend mote_approximate_blend(mote_export *job);

// The mean over life, with a note if it changes or has a floor.
mote_span mote_approximate_as_range(mote_export *job, mote_property property, const mote_scalar *value);
// The mean over life and particles, with a note if it varies.
double mote_approximate_as_number(mote_export *job, mote_property property, const mote_scalar *value);

// Of the particles that are seen.
double mote_mean_life(const mote_emitter *emitter);

#endif
