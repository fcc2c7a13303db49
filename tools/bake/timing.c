#include "bake/timing.h"

#include <math.h>

static mote_value value_of(const mote_effect *effect, int emitter, mote_property property, int item) {
    mote_value value = {0};
    mote_effect_get(effect, emitter, property, item, &value, sizeof value);
    return value;
}

double emitter_number(const mote_effect *effect, int emitter, mote_property property) {
    return value_of(effect, emitter, property, 0).number;
}

static int spawn_target(const mote_effect *effect, int emitter, int spawn) {
    return mote_effect_find_emitter(effect, value_of(effect, emitter, MOTE_PROP_SPAWN_EMITTER, spawn).text);
}

bool emitter_is_spawned(const mote_effect *effect, int emitter) {
    for (int parent = 0; parent < mote_effect_emitter_count(effect); parent++) {
        for (int i = (int)emitter_number(effect, parent, MOTE_PROP_SPAWNS) - 1; i >= 0; i--) {
            if (spawn_target(effect, parent, i) == emitter) {
                return true;
            }
        }
    }
    return false;
}

static double longest_life(const mote_effect *effect, int emitter) {
    mote_value life = value_of(effect, emitter, MOTE_PROP_LIFE, 0);
    double after = emitter_number(effect, emitter, MOTE_PROP_RIBBON_LENGTH);
    for (int i = (int)emitter_number(effect, emitter, MOTE_PROP_SPAWNS) - 1; i >= 0; i--) {
        int target = spawn_target(effect, emitter, i);
        after = target < 0 ? after : fmax(after, longest_life(effect, target));
    }
    return fmax(life.form == MOTE_FORM_CONSTANT ? life.number : life.start.max[0], 0) + after;
}

// Infinite if a burst repeats for ever.
static double last_burst(const mote_effect *effect, int emitter) {
    double last = 0;
    for (int i = (int)emitter_number(effect, emitter, MOTE_PROP_BURSTS) - 1; i >= 0; i--) {
        double interval = value_of(effect, emitter, MOTE_PROP_BURST_INTERVAL, i).number;
        double cycles = value_of(effect, emitter, MOTE_PROP_BURST_CYCLES, i).number;
        double repeats = interval == 0 ? 0 : cycles == 0 ? INFINITY : interval * (cycles - 1);
        last = fmax(last, value_of(effect, emitter, MOTE_PROP_BURST_TIME, i).number + repeats);
    }
    return last;
}

emitter_timing time_emitter(const mote_effect *effect, int emitter) {
    mote_value rate = value_of(effect, emitter, MOTE_PROP_RATE, 0);
    emitter_timing timing = {
        .delay = emitter_number(effect, emitter, MOTE_PROP_DELAY),
        .emission = emitter_number(effect, emitter, MOTE_PROP_DURATION),
        .life = longest_life(effect, emitter),
        .has_rate = rate.form != MOTE_FORM_CONSTANT || rate.number > 0 ||
                    emitter_number(effect, emitter, MOTE_PROP_RATE_BY_DISTANCE) > 0,
        .spawned = emitter_is_spawned(effect, emitter),
    };
    if (timing.emission > 0) {
        timing.endless = emitter_number(effect, emitter, MOTE_PROP_LOOP) != 0;
        return timing;
    }

    double last = last_burst(effect, emitter);
    timing.endless = timing.has_rate || isinf(last);
    timing.emission = timing.endless ? 0 : last;
    return timing;
}

effect_timing time_effect(const mote_effect *effect) {
    effect_timing whole = {0};
    for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
        emitter_timing part = time_emitter(effect, i);
        if (part.spawned || emitter_number(effect, i, MOTE_PROP_ENABLED) == 0) {
            continue;
        }
        whole.life = fmax(whole.life, part.life);
        if (part.endless) {
            whole.endless = true;
            whole.cycle = fmax(whole.cycle, part.emission);
            whole.delay = fmax(whole.delay, part.delay);
        } else {
            whole.length = fmax(whole.length, part.delay + part.emission + part.life);
        }
    }
    return whole;
}
