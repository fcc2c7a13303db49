// The keys that every version of pixi's format shares: waves, life, capacity and ease.
#include "base/limits.h"
#include "formats/effect/pixi.h"

#include <math.h>

#define SHORTEST_INTERVAL 1e-4

// pixi takes the interval off the time left before each wave, so rounding decides the last: count as it does.
double mote_pixi_count_waves(double duration, double interval) {
    if (duration / interval > 1e6) {
        return ceil(duration / interval) - 1;
    }
    int waves = 0;
    double left = duration - interval;
    while (left > 0) {
        left -= interval;
        waves++;
    }
    return waves;
}

static void translate_waves(mote_import *import, const mote_node *root) {
    double frequency = mote_import_number(import, root, "frequency", 0);
    double interval = frequency > 0 ? frequency : 1;
    double duration = fmax(mote_import_number(import, root, "emitterLifetime", 0), 0);
    double waves = duration > 0 ? mote_pixi_count_waves(duration, interval) : 0;
    mote_import_set(import, MOTE_PROP_RATE, 0);
    mote_import_set(import, MOTE_PROP_DURATION, duration);
    if (duration > 0 && waves == 0) {
        mote_document_warn(import->document, mote_node_find(root, "emitterLifetime"),
                           "emitterLifetime: nothing is emitted, as in pixi, unless it is more than frequency");
        return;
    }
    // Waves closer together than bursts can be are fired several at once.
    double together = ceil(fmin(SHORTEST_INTERVAL / interval, 1e9));
    mote_import_set(import, MOTE_PROP_BURSTS, 1);
    mote_import_set(import, MOTE_PROP_BURST_COUNT,
                    ceil(fmax(mote_import_number(import, root, "particlesPerWave", 0), 1)) * together);
    mote_import_set(import, MOTE_PROP_BURST_INTERVAL, interval * together);
    mote_import_set(import, MOTE_PROP_BURST_CYCLES, ceil(waves / together));
}

void mote_pixi_emission(mote_import *import, const mote_node *root) {
    const mote_node *lifetime = mote_node_find(root, "lifetime");
    double shortest = mote_import_required(import, lifetime, "lifetime", "min");
    mote_import_range(import, MOTE_PROP_LIFE,
                      (mote_span){shortest, mote_import_required(import, lifetime, "lifetime", "max")});
    double capacity = mote_import_number(import, root, "maxParticles", 0);
    if (capacity > MOTE_MAX_PARTICLES) {
        mote_document_fail(import->document, mote_node_find(root, "maxParticles"), MOTE_ERROR_LIMIT,
                           "maxParticles: %.10g is past the limit of %d", capacity, MOTE_MAX_PARTICLES);
    }
    mote_import_set(import, MOTE_PROP_CAPACITY, capacity > 0 ? ceil(capacity) : 1000);
    double chance = mote_import_number(import, root, "spawnChance", 0);
    mote_import_set(import, MOTE_PROP_CHANCE, chance > 0 ? fmin(chance, 1) : 1);
    mote_import_set(import, MOTE_PROP_NEWEST_FIRST, mote_import_switch(import, root, "addAtBack", false));
    translate_waves(import, root);

    mote_curve pace = mote_pixi_ease(import, root);
    for (int i = 0; i < pace.count; i++) {
        pace.keys[i].value[0] = mote_import_fit(import, MOTE_PROP_PACE, pace.keys[i].value[0]);
    }
    if (pace.count > 0) {
        mote_import_value(import, MOTE_PROP_PACE, 0,
                          &(mote_value){.form = MOTE_FORM_CURVE, .keys = pace.keys, .key_count = pace.count});
    }
}
