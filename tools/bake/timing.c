#include "bake/timing.h"

#include <math.h>
#include <string.h>

#define LONGEST_LIFE 3600.0

static mote_value value_of(const mote_effect *effect, int emitter, mote_property property, int item) {
    mote_value value = {0};
    mote_effect_get(effect, emitter, property, item, &value, sizeof value);
    return value;
}

double emitter_number(const mote_effect *effect, int emitter, mote_property property) {
    return value_of(effect, emitter, property, 0).number;
}

const mote_effect *nested_effect(const mote_effect *effect, int emitter) {
    return value_of(effect, emitter, MOTE_PROP_EFFECT, 0).effect;
}

static double highest_output(const mote_value *curve) {
    double highest = curve->key_count > 0 ? -INFINITY : curve->number;
    for (int i = 0; i < curve->key_count; i++) {
        highest = fmax(highest, curve->keys[i].value[0]);
    }
    return highest;
}

// The most that drivers can make of a property that is at most `most`, and not negative.
static double after_drivers(const mote_effect *effect, int emitter, const char *key, double most) {
    for (int i = 0; i < (int)emitter_number(effect, emitter, MOTE_PROP_DRIVERS); i++) {
        if (strcmp(value_of(effect, emitter, MOTE_PROP_DRIVER_PROPERTY, i).text, key) == 0) {
            mote_value curve = value_of(effect, emitter, MOTE_PROP_DRIVER_CURVE, i);
            bool adds = value_of(effect, emitter, MOTE_PROP_DRIVER_APPLY, i).number == MOTE_APPLY_ADD;
            most = fmax(adds ? most + highest_output(&curve) : most * highest_output(&curve), 0);
        }
    }
    return most;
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
    if (nested_effect(effect, emitter)) {
        // Of one that never ends, this takes the first cycle.
        effect_timing nested = time_effect(nested_effect(effect, emitter));
        return emitter_number(effect, emitter, MOTE_PROP_DELAY) +
               fmax(nested.length, nested.delay + nested.cycle + nested.life);
    }
    mote_value life = value_of(effect, emitter, MOTE_PROP_LIFE, 0);
    double after = emitter_number(effect, emitter, MOTE_PROP_RIBBON_LENGTH);
    for (int i = (int)emitter_number(effect, emitter, MOTE_PROP_SPAWNS) - 1; i >= 0; i--) {
        int target = spawn_target(effect, emitter, i);
        after = target < 0 ? after : fmax(after, longest_life(effect, target));
    }
    double own = fmax(life.form == MOTE_FORM_CONSTANT ? life.number : life.start.max[0], 0);
    return fmin(after_drivers(effect, emitter, "life", own), LONGEST_LIFE) + after;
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

static emitter_timing time_entry(const mote_effect *effect, int emitter) {
    effect_timing nested = time_effect(nested_effect(effect, emitter));
    return (emitter_timing){
        .delay = emitter_number(effect, emitter, MOTE_PROP_DELAY),
        .emission = nested.endless ? nested.cycle : nested.length - nested.life,
        .life = nested.life,
        .has_rate = nested.endless,
        .endless = nested.endless,
        .spawned = emitter_is_spawned(effect, emitter),
    };
}

emitter_timing time_emitter(const mote_effect *effect, int emitter) {
    if (nested_effect(effect, emitter)) {
        return time_entry(effect, emitter);
    }
    mote_value rate = value_of(effect, emitter, MOTE_PROP_RATE, 0);
    double by_distance = emitter_number(effect, emitter, MOTE_PROP_RATE_BY_DISTANCE);
    emitter_timing timing = {
        .delay = emitter_number(effect, emitter, MOTE_PROP_DELAY),
        .emission = emitter_number(effect, emitter, MOTE_PROP_DURATION),
        .life = longest_life(effect, emitter),
        .has_rate =
            rate.form != MOTE_FORM_CONSTANT || after_drivers(effect, emitter, "rate", rate.number) > 0 ||
            after_drivers(effect, emitter, "rateByDistance", by_distance) > 0 ||
            after_drivers(effect, emitter, "minCount", emitter_number(effect, emitter, MOTE_PROP_MIN_COUNT)) > 0,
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

// As if it were all of the effect.
static effect_timing time_part(const mote_effect *effect, int emitter) {
    if (nested_effect(effect, emitter)) {
        double delay = emitter_number(effect, emitter, MOTE_PROP_DELAY);
        effect_timing nested = time_effect(nested_effect(effect, emitter));
        nested.length += nested.length > 0 ? delay : 0;
        nested.delay += nested.endless ? delay : 0;
        return nested;
    }
    emitter_timing part = time_emitter(effect, emitter);
    if (part.endless) {
        return (effect_timing){.cycle = part.emission, .delay = part.delay, .life = part.life, .endless = true};
    }
    return (effect_timing){.length = part.delay + part.emission + part.life, .life = part.life};
}

effect_timing time_effect(const mote_effect *effect) {
    effect_timing whole = {0};
    for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
        if (emitter_is_spawned(effect, i) || emitter_number(effect, i, MOTE_PROP_ENABLED) == 0) {
            continue;
        }
        effect_timing part = time_part(effect, i);
        whole.length = fmax(whole.length, part.length);
        whole.cycle = fmax(whole.cycle, part.cycle);
        whole.delay = fmax(whole.delay, part.delay);
        whole.life = fmax(whole.life, part.life);
        whole.endless |= part.endless;
    }
    return whole;
}
