#include "editor/model/transport.h"

#include "editor/model/properties.h"

#include <math.h>

#define TURN 6.283185307179586
#define ENDLESS_LENGTH 4.0
#define SHORTEST_LENGTH 0.5
#define LONGEST_LENGTH 600.0
#define REST 0.3 // between two plays of a one-shot

bool transport_start(transport *self) {
    *self = (transport){
        .world = mote_world_create(NULL),
        .loop = true,
        .seed_locked = true,
        .speed = 1,
        .step = 1.0 / 60,
        .solo = -1,
        .path_size = 160,
        .path_seconds = 3,
    };
    return self->world != NULL;
}

void transport_stop(transport *self) {
    mote_world_destroy(self->world);
    mote_effect_release(self->effect);
    *self = (transport){0};
}

// An emitter that spawns may be what triggers the solo one, so it runs on, too thin to see.
static void apply_solo(mote_effect *effect, int solo) {
    for (int i = 0; solo >= 0 && i < mote_effect_emitter_count(effect); i++) {
        if (i == solo) {
            mote_effect_set_number(effect, i, MOTE_PROP_ENABLED, true);
        } else {
            mote_effect_set_number(effect, i, MOTE_PROP_WIDTH, 0);
            mote_effect_set_number(effect, i, MOTE_PROP_STRETCH, 0);
            mote_effect_set_number(effect, i, MOTE_PROP_HEIGHT, 0);
            mote_effect_set_number(effect, i, MOTE_PROP_RIBBON_LENGTH, 0);
            mote_effect_set_number(effect, i, MOTE_PROP_ENABLED,
                                   emitter_number(effect, i, MOTE_PROP_ENABLED) &&
                                       emitter_number(effect, i, MOTE_PROP_SPAWNS));
        }
    }
}

static double timeline_length(const effect_timing *timing) {
    double length = fmax(timing->length, timing->endless ? timing->delay + ENDLESS_LENGTH : SHORTEST_LENGTH);
    length = fmin(length, LONGEST_LENGTH);
    return timing->cycle > 0 ? ceil(length / timing->cycle - 1e-6) * timing->cycle : length;
}

static bool take_effect(transport *self, const mote_effect *effect) {
    mote_effect *copy = mote_effect_copy(effect);
    if (!copy) {
        return false;
    }
    // Its number may now mean another emitter.
    bool is_same_list = self->effect && mote_effect_emitter_count(self->effect) == mote_effect_emitter_count(effect);
    self->solo = is_same_list ? self->solo : -1;
    self->timing = time_effect(effect);
    self->length = timeline_length(&self->timing);
    apply_solo(copy, self->solo);
    if (self->effect) {
        mote_world_replace_effect(self->world, self->effect, copy);
    }
    mote_effect_release(self->effect);
    self->effect = copy;
    return true;
}

void transport_load(transport *self, const mote_effect *effect) {
    mote_remove(self->world, self->id);
    self->solo = -1;
    self->paused = false;
    self->home[0] = self->home[1] = 0;
    take_effect(self, effect);
    transport_seek(self, 0);
}

// Replaying an hour would stall the editor, so a long run is folded onto the timeline's second lap.
static double replay_time(const transport *self) {
    return self->time > 2 * self->length ? self->length + transport_playhead(self) : self->time;
}

// Live particles keep their pictures, which in an editor would look as if the change had half failed.
static bool pictures_differ(const mote_effect *before, const mote_effect *after) {
    static const mote_property choices[] = {MOTE_PROP_TEXTURE_TYPE,   MOTE_PROP_TEXTURE_IMAGE, MOTE_PROP_TEXTURE_ATLAS,
                                            MOTE_PROP_TEXTURE_FRAMES, MOTE_PROP_TEXTURE_MODE,  MOTE_PROP_CLIPS};
    int count = mote_effect_emitter_count(before);
    for (int emitter = 0; count == mote_effect_emitter_count(after) && emitter < count; emitter++) {
        for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
            slot at = {emitter, choices[i], 0};
            if (!slot_equals(before, at, after, at)) {
                return true;
            }
        }
    }
    return false;
}

void transport_refresh(transport *self, const mote_effect *effect) {
    bool needs_replay = self->paused || pictures_differ(self->effect, effect);
    if (take_effect(self, effect) && needs_replay) {
        transport_seek(self, replay_time(self));
    }
}

void transport_solo(transport *self, const mote_effect *effect, int emitter) {
    self->solo = emitter;
    if (take_effect(self, effect)) {
        transport_seek(self, replay_time(self));
    }
}

void transport_place_at(const transport *self, double time, float place[2]) {
    double angle = TURN * time / self->path_seconds;
    double x = self->path == FLIGHT_STILL ? 0 : self->path_size * sin(angle);
    double y = self->path == FLIGHT_CIRCLE  ? -self->path_size * cos(angle)
               : self->path == FLIGHT_EIGHT ? self->path_size * sin(2 * angle) / 2
                                            : 0;
    bool straight = self->path == FLIGHT_STRAIGHT;
    place[0] = self->home[0] + (float)(straight ? self->velocity[0] * time : x);
    place[1] = self->home[1] + (float)(straight ? self->velocity[1] * time : y);
}

static void run_for(transport *self, double seconds) {
    float place[2];
    self->time += seconds;
    transport_place_at(self, self->time, place);
    mote_move(self->world, self->id, place[0], place[1]);
    mote_world_update(self->world, seconds);
}

void transport_seek(transport *self, double time) {
    float place[2];
    transport_place_at(self, 0, place);
    mote_play_options options = {
        .size = sizeof options, .x = place[0], .y = place[1], .has_seed = true, .keep = true, .seed = self->seed};
    mote_remove(self->world, self->id);
    self->id = mote_play_with(self->world, self->effect, &options);
    self->time = 0;
    // The library's seek stands still, so a flight is flown again.
    if (self->path == FLIGHT_STILL) {
        self->time = fmax(time, 0);
        mote_seek(self->world, self->id, self->time);
    }
    while (self->time < time - 1e-9) {
        run_for(self, fmin(self->step, time - self->time));
    }
}

void transport_advance(transport *self, double seconds) {
    if (self->paused) {
        return;
    }
    double ahead = seconds * self->speed;
    if (!self->loop && self->time <= self->length && self->time + ahead >= self->length) {
        ahead = self->length - self->time;
        self->paused = true;
    }
    run_for(self, ahead);
    bool is_over = (!self->timing.endless || self->path == FLIGHT_STRAIGHT) && self->time >= self->length + REST;
    if (is_over || (!self->loop && !self->paused && self->time > self->length)) {
        transport_restart(self);
    }
}

void transport_step(transport *self, int direction) {
    self->paused = true;
    if (direction > 0) {
        run_for(self, self->step);
    } else {
        transport_seek(self, replay_time(self) - self->step);
    }
}

void transport_toggle_pause(transport *self) {
    self->paused = !self->paused;
    if (!self->paused && !self->loop && self->time >= self->length - 1e-6) {
        transport_restart(self);
    }
}

// Short enough to read out and type in.
static uint64_t next_seed(uint64_t seed) {
    return (seed % 100000 * 21 + 7919) % 100000;
}

void transport_restart(transport *self) {
    self->seed = self->seed_locked ? self->seed : next_seed(self->seed);
    transport_seek(self, 0);
}

void transport_set_seed(transport *self, uint64_t seed) {
    self->seed = seed;
    transport_seek(self, self->paused || self->timing.endless ? replay_time(self) : 0);
}

void transport_new_seed(transport *self) {
    transport_set_seed(self, next_seed(self->seed));
}

double transport_playhead(const transport *self) {
    return self->timing.endless && self->time > self->length + 1e-6 ? fmod(self->time, self->length)
                                                                    : fmin(self->time, self->length);
}
