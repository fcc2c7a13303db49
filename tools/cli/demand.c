#include "cli/demand.h"

#include "bake/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPAWNS = 16, // of an emitter
    MOST_VISITS = 16, // for one emitter: sub-emitters can share parents, so its paths may be far too many to walk
};

typedef struct burst {
    double time, gap, cycles, count;
} burst;

// What decides an emitter's births, read once.
typedef struct source {
    double rate, chance, duration;
    bool loops;
    burst *bursts;
    int burst_count;
} source;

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

static source read_source(const mote_effect *effect, int emitter) {
    int count = (int)emitter_number(effect, emitter, MOTE_PROP_BURSTS);
    double duration = emitter_number(effect, emitter, MOTE_PROP_DURATION);
    source self = {
        .rate = driven_mean(effect, (slot){emitter, MOTE_PROP_RATE, 0}),
        .chance = driven_mean(effect, (slot){emitter, MOTE_PROP_CHANCE, 0}) *
                  emitter_number(effect, emitter, MOTE_PROP_ENABLED),
        .duration = duration > 0 ? duration : INFINITY,
        .loops = emitter_number(effect, emitter, MOTE_PROP_LOOP) != 0,
        .bursts = calloc((size_t)count + 1, sizeof(burst)),
    };
    for (; self.bursts && self.burst_count < count; self.burst_count++) {
        slot time = {emitter, MOTE_PROP_BURST_TIME, self.burst_count};
        self.bursts[self.burst_count] =
            (burst){slot_number(effect, time), slot_number(effect, slot_beside(time, MOTE_PROP_BURST_INTERVAL)),
                    slot_number(effect, slot_beside(time, MOTE_PROP_BURST_CYCLES)),
                    driven_mean(effect, slot_beside(time, MOTE_PROP_BURST_COUNT))};
    }
    return self;
}

// What a burst gives from `from` until just before `to`, in one cycle.
static double burst_births(const burst *self, double from, double to) {
    if (self->gap == 0) {
        return self->time >= from && self->time < to ? self->count : 0;
    }
    double end = fmin(ceil((to - self->time) / self->gap - 1e-3), self->cycles > 0 ? self->cycles : INFINITY);
    return fmax(end - fmax(ceil((from - self->time) / self->gap), 0), 0) * self->count;
}

// The most that an emitter with a timeline of its own gives within `seconds`.
static double own_births(const source *self, double seconds) {
    double most = self->rate * fmin(seconds, self->duration);
    // The window opens at a burst: at any of the first few, which bounds the work.
    for (int opening = 0; opening < self->burst_count && opening < 8; opening++) {
        double from = self->bursts[opening].time;
        double to = fmin(from + seconds, self->duration);
        double births = self->rate * fmax(to - from, 0);
        for (int i = 0; i < self->burst_count; i++) {
            births += burst_births(&self->bursts[i], from, to);
        }
        most = fmax(most, births);
    }
    return most * (self->loops ? fmax(seconds / self->duration, 1) : 1);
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
    source sources[MOST_EMITTERS];
    spawn_link links[MOST_EMITTERS * MOST_SPAWNS];
    int link_count;
    int visits_left;
} estimate;

static double births_within(estimate *self, int emitter, double seconds) {
    if (self->visits_left-- <= 0) {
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
    return (is_spawned ? births : own_births(&self->sources[emitter], seconds)) * self->sources[emitter].chance;
}

void estimate_demand(const mote_effect *effect, double demand[MOST_EMITTERS]) {
    memset(demand, 0, MOST_EMITTERS * sizeof *demand);
    estimate *self = calloc(1, sizeof *self);
    if (!self) {
        return;
    }
    int count = mote_effect_emitter_count(effect);
    for (int emitter = 0; emitter < count; emitter++) {
        self->sources[emitter] = read_source(effect, emitter);
    }
    self->link_count = list_links(effect, self->links);
    for (int emitter = 0; emitter < count; emitter++) {
        double life = driven_mean(effect, (slot){emitter, MOTE_PROP_LIFE, 0});
        self->visits_left = MOST_VISITS;
        demand[emitter] = life > 0 ? births_within(self, emitter, life) : 0;
    }
    for (int emitter = 0; emitter < count; emitter++) {
        free(self->sources[emitter].bursts);
    }
    free(self);
}
