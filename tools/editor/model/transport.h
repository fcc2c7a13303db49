// Plays the effect being edited: the clock, the seed, solo, and where the emitter is.
#ifndef MOTE_EDITOR_TRANSPORT_H
#define MOTE_EDITOR_TRANSPORT_H

#include "bake/timing.h"
#include "mote/world.h"

typedef enum flight {
    FLIGHT_STILL,
    FLIGHT_CIRCLE,
    FLIGHT_EIGHT,
    FLIGHT_SHUTTLE,
    FLIGHT_STRAIGHT, // at `velocity`
} flight;

typedef struct transport {
    mote_world *world;
    mote_effect *effect; // a copy of the document's, with solo applied
    mote_id id;
    effect_timing timing;
    double time;
    double length; // of the timeline

    bool paused, loop, seed_locked;
    double speed;
    double step; // seconds in a frame
    uint64_t seed;
    int solo; // an emitter, or -1

    float home[2];
    flight path;
    double path_size, path_seconds;
    double velocity[2];
} transport;

// False if memory ran out. Stop the transport even then.
bool transport_start(transport *self);
void transport_stop(transport *self);

// Starts this effect from nothing.
void transport_load(transport *self, const mote_effect *effect);
// Takes a change to the effect. Live particles play on; a paused picture is replayed to show it.
void transport_refresh(transport *self, const mote_effect *effect);
// Shows one emitter alone, or with -1 all. It replays, so that the others go and come back at once.
void transport_solo(transport *self, const mote_effect *effect, int emitter);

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
void transport_place_at(const transport *self, double time, float place[2]);

#endif
