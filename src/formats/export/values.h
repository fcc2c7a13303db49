// Reading values over a particle's life, to put them in the simpler forms of other formats.
#ifndef MOTE_FORMATS_EXPORT_VALUES_H
#define MOTE_FORMATS_EXPORT_VALUES_H

#include "effect/model.h"
#include "formats/effect/import.h"

#define MOTE_RADIANS_PER_DEGREE 0.017453292519943295

enum {
    MOTE_LIFE_SAMPLES = 65
};

// What particles may have at evenly spaced moments from birth to death.
typedef struct mote_samples {
    mote_span at[MOTE_LIFE_SAMPLES];
} mote_samples;

typedef struct mote_line {
    mote_span start, end;
    bool is_exact;
} mote_line;

static inline double mote_span_middle(mote_span span) {
    return (span.min + span.max) / 2;
}

static inline mote_span mote_span_times(mote_span span, double factor) {
    return (mote_span){span.min * factor, span.max * factor};
}

mote_span mote_span_ordered(mote_span span);
mote_span mote_span_clamped(mote_span span, double least, double most);

// `progress` is from 0 to 1. The floor is not applied. A range or two curves keep their order, whichever is larger.
mote_span mote_scalar_at(const mote_scalar *value, double progress);
// A palette gives the range that has its mean and spread.
mote_span mote_channel_at(const mote_color_value *color, int channel, double progress);
mote_samples mote_sample_scalar(const mote_scalar *value);

// The mean over life.
mote_span mote_scalar_mean(const mote_scalar *value);
// Whether each particle keeps what it was born with.
bool mote_scalar_is_steady(const mote_scalar *value);
bool mote_scalar_is_constant(const mote_scalar *value);
// The least-squares line. Joining the ends would lose all of a curve that fades in and out.
mote_line mote_fit_line(const mote_samples *samples);

// To six significant digits, which hides the rounding of floats.
double mote_tidy(double number);
// The middle and half the width, with the fewest decimals that give the same span of floats.
void mote_split_span(mote_span span, double *middle, double *variance);

#endif
