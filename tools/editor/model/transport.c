#include "editor/model/transport.h"

#include "editor/model/edits.h"
#include "editor/model/nesting.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

static void make_too_thin_to_see(mote_effect *effect, int emitter) {
    static const mote_property extents[] = {MOTE_PROP_FORM_TYPE, MOTE_PROP_WIDTH, MOTE_PROP_HEIGHT, MOTE_PROP_STRETCH,
                                            MOTE_PROP_RIBBON_LENGTH};
    for (size_t i = 0; i < COUNT_OF(extents); i++) {
        slot at = {emitter, extents[i], 0};
        set_number(effect, at, 0, NULL);
        for (int driver = find_driver(effect, at, 0); driver >= 0; driver = find_driver(effect, at, driver + 1)) {
            set_number(effect, (slot){emitter, MOTE_PROP_DRIVER_APPLY, driver}, MOTE_APPLY_MULTIPLY, NULL);
        }
    }
}

// An emitter that spawns may be what triggers the solo one, so it runs on unseen.
static void apply_solo(mote_effect *effect, int solo) {
    for (int i = 0; solo >= 0 && i < mote_effect_emitter_count(effect); i++) {
        if (i != solo && emitter_number(effect, i, MOTE_PROP_SPAWNS) > 0) {
            make_too_thin_to_see(effect, i);
        } else {
            mote_effect_set_number(effect, i, MOTE_PROP_ENABLED, i == solo);
        }
    }
}

static int find_trial(const transport *self, const char *name) {
    int index = 0;
    while (index < self->trial_count && strcmp(self->trials[index].name, name) != 0) {
        index++;
    }
    return index;
}

void transport_try_parameter(transport *self, const char *name, float value) {
    int index = find_trial(self, name);
    if (isnan(value) && index < self->trial_count) {
        self->trials[index] = self->trials[--self->trial_count];
    } else if (!isnan(value)) {
        // When they are all taken, some are of parameters that are gone.
        index = index < MOST_PARAMETERS ? index : 0;
        self->trial_count += index == self->trial_count;
        snprintf(self->trials[index].name, sizeof self->trials[index].name, "%s", name);
        self->trials[index].value = value;
    }
}

float transport_parameter(const transport *self, const mote_parameter *parameter) {
    int index = find_trial(self, parameter->name);
    return index < self->trial_count ? self->trials[index].value : parameter->initial;
}

mote_effect *transport_with_trials(const transport *self, const mote_effect *effect) {
    mote_effect *copy = mote_effect_copy(effect);
    for (int i = 0; i < self->trial_count; i++) {
        mote_parameter parameter;
        if (find_parameter(mote_effect_flattened(effect), self->trials[i].name, &parameter)) {
            parameter.initial = self->trials[i].value;
            mote_effect_set_parameter(copy, &parameter, NULL);
        }
    }
    return copy;
}

size_t transport_count_particles(const transport *self, int emitter) {
    size_t count = 0;
    int end = flattened_start(self->effect, emitter + 1);
    for (int i = flattened_start(self->effect, emitter); i < end; i++) {
        count += mote_get_particles(self->world, self->id, i, NULL, 0, 0);
    }
    return count;
}

static void aim(const transport *self) {
    mote_clear_target(self->world, self->id);
    play_aim(&self->target, self->world, self->id);
}

static double timeline_length(const effect_timing *timing) {
    double length = fmax(timing->length, timing->endless ? timing->delay + ENDLESS_LENGTH : SHORTEST_LENGTH);
    length = fmin(length, LONGEST_LENGTH);
    return timing->cycle > 0 ? ceil(length / timing->cycle - 1e-6) * timing->cycle : length;
}

static bool take_effect(transport *self, const mote_effect *effect) {
    mote_effect *copy = transport_with_trials(self, effect);
    if (!copy) {
        return false;
    }
    // Its number may now mean another emitter.
    bool is_same_list = self->effect && mote_effect_emitter_count(self->effect) == mote_effect_emitter_count(effect);
    self->solo = is_same_list ? self->solo : -1;
    self->timing = time_effect(copy);
    self->length = timeline_length(&self->timing);
    apply_solo(copy, self->solo);
    if (self->effect) {
        mote_world_replace_effect(self->world, self->effect, copy);
    }
    mote_effect_release(self->effect);
    self->effect = copy;
    aim(self);
    return true;
}

void transport_load(transport *self, const mote_effect *effect) {
    mote_remove(self->world, self->id);
    self->solo = -1;
    self->paused = false;
    // The first effect has those of the command line.
    if (self->effect) {
        self->target.is_set = false;
        self->trial_count = 0;
    }
    self->range = (interval){0, 0};
    self->home[0] = self->home[1] = 0;
    take_effect(self, effect);
    transport_seek(self, 0);
}

// Replaying an hour would stall the editor, so a long run is folded onto the timeline's second lap.
static double replay_time(const transport *self) {
    return self->time > 2 * self->length && self->timing.endless && !transport_has_range(self)
               ? self->length + transport_playhead(self)
               : self->time;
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
    bool needs_replay =
        self->paused || pictures_differ(mote_effect_flattened(self->effect), mote_effect_flattened(effect));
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
    aim(self);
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

void transport_fly_like(transport *self, const transport *other) {
    self->path = other->path;
    self->path_size = other->path_size;
    self->path_seconds = other->path_seconds;
    memcpy(self->home, other->home, sizeof self->home);
    memcpy(self->velocity, other->velocity, sizeof self->velocity);
    self->target = other->target;
    self->seed = other->seed;
    transport_seek(self, 0);
}

static double end_of_play(const transport *self) {
    return transport_has_range(self) ? self->range.max : self->length;
}

void transport_advance(transport *self, double seconds) {
    if (self->paused) {
        return;
    }
    double ahead = seconds * self->speed;
    double end = end_of_play(self);
    if (!self->loop && self->time <= end && self->time + ahead >= end) {
        ahead = end - self->time;
        self->paused = true;
    }
    run_for(self, ahead);
    bool is_over = transport_has_range(self)
                       ? self->time > end || self->time < self->range.min
                       : (!self->timing.endless || self->path == FLIGHT_STRAIGHT) && self->time >= end + REST;
    if (!self->paused && (is_over || (!self->loop && self->time > end))) {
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
    if (!self->paused && !self->loop && self->time >= end_of_play(self) - 1e-6) {
        transport_restart(self);
    }
}

// Short enough to read out and type in.
static uint64_t next_seed(uint64_t seed) {
    return (seed % 100000 * 21 + 7919) % 100000;
}

void transport_restart(transport *self) {
    self->seed = self->seed_locked ? self->seed : next_seed(self->seed);
    transport_seek(self, transport_has_range(self) ? self->range.min : 0);
}

void transport_set_seed(transport *self, uint64_t seed) {
    self->seed = seed;
    transport_seek(self, self->paused || self->timing.endless ? replay_time(self) : 0);
}

void transport_new_seed(transport *self) {
    transport_set_seed(self, next_seed(self->seed));
}

double transport_playhead(const transport *self) {
    bool wraps = self->timing.endless && !transport_has_range(self) && self->time > self->length + 1e-6;
    // One that is paused stays where it was put, even past the end.
    return wraps ? fmod(self->time, self->length) : self->paused ? self->time : fmin(self->time, end_of_play(self));
}
