#include "cli/demand.h"

#include "bake/timing.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SPAWNS = 16, // of an emitter
    SPAWN_DEPTH = 4,
};

typedef struct spawn_link {
    int parent, child;
    double births; // for each of the parent's
    double spread; // the seconds over which one burst of the parent's sets them off
    double parent_capacity, parent_life;
} spawn_link;

static double apply_drivers(const mote_effect *effect, slot at, double number) {
    for (int driver = find_driver(effect, at, 0); driver >= 0; driver = find_driver(effect, at, driver + 1)) {
        slot keys = driver_keys(effect, at.emitter, driver);
        double peak = slot_range(effect, keys).max;
        bool adds = slot_number(effect, slot_beside(keys, MOTE_PROP_DRIVER_APPLY)) == MOTE_APPLY_ADD;
        number = adds ? number + peak : number * peak;
    }
    return number;
}

static double driven_mean(const mote_effect *effect, slot at) {
    interval range = slot_range(effect, at);
    return fmax(apply_drivers(effect, at, (range.min + range.max) / 2), 0);
}

// What a burst gives from `from` until just before `to`, in one cycle.
static double burst_births(const mote_effect *effect, slot time, double from, double to) {
    double first = slot_number(effect, time);
    double gap = slot_number(effect, slot_beside(time, MOTE_PROP_BURST_INTERVAL));
    double cycles = slot_number(effect, slot_beside(time, MOTE_PROP_BURST_CYCLES));
    double firings = gap == 0 ? first >= from && first < to
                              : fmin(ceil((to - first) / gap - 1e-3), cycles > 0 ? cycles : INFINITY) -
                                    fmax(ceil((from - first) / gap), 0);
    return firings > 0 ? firings * driven_mean(effect, slot_beside(time, MOTE_PROP_BURST_COUNT)) : 0;
}

// The most that an emitter with a timeline of its own gives within `seconds`.
static double own_births(const mote_effect *effect, int emitter, double seconds) {
    double duration = emitter_number(effect, emitter, MOTE_PROP_DURATION);
    double end = duration > 0 ? duration : INFINITY;
    double rate = driven_mean(effect, (slot){emitter, MOTE_PROP_RATE, 0});
    int bursts = (int)emitter_number(effect, emitter, MOTE_PROP_BURSTS);
    double most = rate * fmin(seconds, end);
    // The window opens at a burst: at any of the first few, which bounds the work.
    for (int opening = 0; opening < bursts && opening < 8; opening++) {
        double from = slot_number(effect, (slot){emitter, MOTE_PROP_BURST_TIME, opening});
        double to = fmin(from + seconds, end);
        double births = rate * fmax(to - from, 0);
        for (int i = 0; i < bursts; i++) {
            births += burst_births(effect, (slot){emitter, MOTE_PROP_BURST_TIME, i}, from, to);
        }
        most = fmax(most, births);
    }
    bool loops = duration > 0 && emitter_number(effect, emitter, MOTE_PROP_LOOP) != 0;
    return most * (loops ? fmax(seconds / duration, 1) : 1);
}

static int list_links(const mote_effect *effect, spawn_link *links) {
    int count = 0;
    for (int parent = 0; parent < mote_effect_emitter_count(effect); parent++) {
        slot life = {parent, MOTE_PROP_LIFE, 0};
        for (int i = 0; i < emitter_number(effect, parent, MOTE_PROP_SPAWNS); i++) {
            slot on = {parent, MOTE_PROP_SPAWN_ON, i};
            double event = slot_number(effect, on);
            links[count] = (spawn_link){
                parent,
                mote_effect_find_emitter(effect, slot_value(effect, slot_beside(on, MOTE_PROP_SPAWN_EMITTER)).text),
                event == MOTE_EVENT_COLLISION ? 0
                                              : driven_mean(effect, slot_beside(on, MOTE_PROP_SPAWN_COUNT)) *
                                                    driven_mean(effect, slot_beside(on, MOTE_PROP_SPAWN_CHANCE)),
                event == MOTE_EVENT_DEATH ? slot_range(effect, life).max - slot_range(effect, life).min : 0,
                emitter_number(effect, parent, MOTE_PROP_CAPACITY),
                driven_mean(effect, life)};
            count += links[count].child >= 0;
        }
    }
    return count;
}

typedef struct estimate {
    const mote_effect *effect;
    spawn_link links[MOST_EMITTERS * MOST_SPAWNS];
    int link_count;
    int visits_left; // sub-emitters can share parents, so the paths to one may be far too many to walk
} estimate;

static double births_within(estimate *self, int emitter, double seconds) {
    if (self->visits_left-- <= 0 || emitter_number(self->effect, emitter, MOTE_PROP_ENABLED) == 0) {
        return 0;
    }
    double births = 0;
    bool is_spawned = false;
    for (const spawn_link *link = self->links; link < self->links + self->link_count; link++) {
        if (link->child == emitter && link->parent_life > 0) {
            double window = fmax(seconds, link->spread);
            double most = link->parent_capacity * fmax(window / link->parent_life, 1);
            births += fmin(births_within(self, link->parent, window), most) * seconds / window * link->births;
        }
        is_spawned |= link->child == emitter;
    }
    return (is_spawned ? births : own_births(self->effect, emitter, seconds)) *
           driven_mean(self->effect, (slot){emitter, MOTE_PROP_CHANCE, 0});
}

void estimate_demand(const mote_effect *effect, double demand[MOST_EMITTERS]) {
    estimate *self = malloc(sizeof *self);
    if (self) {
        self->effect = effect;
        self->link_count = list_links(effect, self->links);
    }
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        double life = driven_mean(effect, (slot){emitter, MOTE_PROP_LIFE, 0});
        demand[emitter] = 0;
        if (self && life > 0) {
            self->visits_left = 4 * SPAWN_DEPTH;
            demand[emitter] = births_within(self, emitter, life);
        }
    }
    free(self);
}
