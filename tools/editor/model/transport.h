// Plays the effect being edited: the clock, the seed, solo, and where the emitter is.
#ifndef MOTE_EDITOR_TRANSPORT_H
#define MOTE_EDITOR_TRANSPORT_H

#include "editor/model/driving.h"
#include "mote/world.h"

typedef enum flight {
    FLIGHT_STILL,
    FLIGHT_CIRCLE,
    FLIGHT_EIGHT,
    FLIGHT_SHUTTLE,
    FLIGHT_STRAIGHT, // at `velocity`
} flight;

// Where a parameter's slider stands. It is not saved.
typedef struct trial_value {
    char name[64];
    float value;
} trial_value;

typedef struct transport {
    mote_world *world;
    mote_effect *effect; // a copy of the document's, with solo and the trial values applied
    mote_id id;
    effect_timing timing;
    double time;
    double length; // of the timeline

    bool paused, loop, seed_locked;
    double speed;
    double step; // seconds in a frame
    uint64_t seed;
    int solo;       // an emitter, or -1
    interval range; // the part of the timeline that plays; all of it while this is empty

    trial_value trials[MOST_PARAMETERS];
    int trial_count;
    play_target target;

    float home[2];
    flight path;
    double path_size, path_seconds;
    double velocity[2];
} transport;

// False if memory ran out. Stop the transport even then.
bool transport_start(transport *self);
void transport_stop(transport *self);

// Starts this effect from nothing, and forgets what was set for the last.
void transport_load(transport *self, const mote_effect *effect);
// Takes a change to the effect. Live particles play on; a paused picture is replayed to show it.
void transport_refresh(transport *self, const mote_effect *effect);
// Shows one emitter alone, or with -1 all. It replays, so that the others go and come back at once.
void transport_solo(transport *self, const mote_effect *effect, int emitter);

// Plays with this value of a parameter, as a game would set it, or with NAN its default. Refresh afterwards.
void transport_try_parameter(transport *self, const char *name, float value);
float transport_parameter(const transport *self, const mote_parameter *parameter);
// A copy of the effect with the trial values as its defaults.
mote_effect *transport_with_trials(const transport *self, const mote_effect *effect);
// Live particles of one of the document's emitters, or of all in a nested effect.
size_t transport_count_particles(const transport *self, int emitter);
static inline bool transport_has_range(const transport *self) {
    return self->range.max > self->range.min;
}

// Lets `seconds` of real time pass.
void transport_advance(transport *self, double seconds);
void transport_seek(transport *self, double time);
// Pauses, and goes a frame forward (+1) or back (-1).
void transport_step(transport *self, int direction);
void transport_toggle_pause(transport *self);
// With a new seed, unless that is locked.
void transport_restart(transport *self);
void transport_set_seed(transport *self, uint64_t seed);
void transport_new_seed(transport *self);

// The time on the timeline, round which an endless effect wraps.
double transport_playhead(const transport *self);
// Starts again with the other's flight, target and seed.
void transport_fly_like(transport *self, const transport *other);
void transport_place_at(const transport *self, double time, float place[2]);

#endif
