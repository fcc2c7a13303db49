// Capacity, life and duration. Only Creator has a key for the rate: the others take it as capacity / life.
#include "base/clock.h"
#include "base/limits.h"
#include "formats/export/designer.h"

#include <math.h>

enum {
    STARLING_MOST_PARTICLES = 16383,
    // An engine emits in full in the frame that crosses the duration, so a burst of one tick would double at 30 fps.
    BURST_TICKS = 4,
};

// As the engine divides by it.
static double rate_lifespan(const mote_designer_writer *writer, double lifespan) {
    if (writer->dialect == MOTE_DIALECT_STARLING) {
        return fmax(lifespan, 0.01);
    }
    return lifespan > 0 ? lifespan : writer->dialect == MOTE_DIALECT_SOLAR2D ? 0.05 : 1.0 / MOTE_TICKS_PER_SECOND;
}

static void write_capacity(mote_designer_writer *writer, mote_steady_emission emission, double lifespan) {
    double capacity = writer->emitter->capacity;
    if (writer->dialect == MOTE_DIALECT_CREATOR) {
        mote_designer_put(writer, "maxParticles", emission.rate > 0 ? capacity : 0);
        mote_designer_put_span(writer, "emissionRate", NULL, (mote_span){emission.rate, emission.rate});
        return;
    }
    bool is_starling = writer->dialect == MOTE_DIALECT_STARLING;
    lifespan = rate_lifespan(writer, lifespan);
    double wanted = emission.rate * lifespan;
    double alive = emission.duration > 0 ? fmin(wanted, emission.rate * emission.duration) : wanted;
    double count = round(alive > capacity + 0.5 ? wanted * capacity / alive : wanted);
    count =
        fmin(fmax(count, wanted > 0 && capacity > 0), is_starling ? STARLING_MOST_PARTICLES - 1 : MOTE_MAX_PARTICLES);
    mote_designer_put(writer, "maxParticles", count + is_starling);
    if (fabs(count - wanted) > 0.02 * wanted) {
        mote_export_note(writer->job, alive > capacity + 0.5 ? MOTE_PROP_CAPACITY : MOTE_PROP_RATE,
                         "the rate is %.4g a second in place of %.4g, as it follows from maxParticles and the life",
                         count / lifespan, emission.rate);
    }
}

// The shortest number in the last tick. One on its very end could round into the next.
static double duration_number(double ticks) {
    double seconds = floor(ticks * 100 / MOTE_TICKS_PER_SECOND + 1e-6) / 100;
    return ticks > 0 ? seconds : -1;
}

void mote_designer_write_emission(mote_designer_writer *writer) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    MOTE_CLAIM(job, MOTE_PROP_CAPACITY);
    // Creator can stop a burst by its capacity.
    bool is_capped = writer->dialect == MOTE_DIALECT_CREATOR && emitter->capacity <= emitter->estimate.peak;
    mote_steady_emission emission =
        mote_approximate_emission(job, (is_capped ? 1.0 : BURST_TICKS) / MOTE_TICKS_PER_SECOND);
    mote_export_note_if_set(job, MOTE_PROP_CHANCE, "the rate is multiplied by it instead");
    emission.rate *= emitter->chance;

    double ticks = emission.duration > 0 ? fmax(1, ceil(emission.duration * MOTE_TICKS_PER_SECOND - 1e-3)) : 0;
    double rounded = ticks / MOTE_TICKS_PER_SECOND;
    if (rounded > 1.02 * emission.duration) {
        emission = (mote_steady_emission){emission.rate * emission.duration / rounded, rounded};
    }
    mote_span life = mote_approximate_as_range(job, MOTE_PROP_LIFE, &emitter->life);
    double lifespan = 0;
    double variance = 0;
    mote_split_span(life, &lifespan, &variance);
    write_capacity(writer, emission, lifespan);
    mote_designer_put(writer, "duration", duration_number(ticks));
    mote_designer_put_span(writer, "particleLifespan", "particleLifespanVariance", life);
}
