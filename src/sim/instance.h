// An instance is an effect being played, or a sprite. Everything here has y up; the public calls flip it if need be.
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "sim/recycler.h"
#include "sim/track.h"

typedef struct mote_sprite mote_sprite;

// One spawn of one track, and the track that it names.
typedef struct mote_spawn_link {
    uint16_t parent, spawn, child;
} mote_spawn_link;

typedef struct mote_observers {
    mote_buffer links;    // mote_spawn_link, in the order that they run
    mote_buffer triggers; // see spawn.c
    mote_buffer events;   // mote_raised_event
    uint64_t dropped_spawns, dropped_events;
} mote_observers;

// What few instances are given.
typedef struct mote_host_inputs {
    mote_buffer parameters;  // mote_parameter_value
    mote_buffer beam_points; // mote_vec, in the world
} mote_host_inputs;

// What every frame reads comes first.
struct mote_instance {
    mote_track *tracks;
    mote_time clock;     // where the host's time has got to
    mote_time now;       // everything up to and including this has happened. Behind `clock` while asleep; -1 at first
    mote_time tick;      // the latest
    mote_time next_work; // nothing happens before this, so that time can pass without the tracks being read
    int64_t units;       // the host's time, summed
    double remainder;    // what rounding to units has left over
    double time_scale;

    mote_time lead;    // how long it ran before time 0, for emitters that prewarm
    int64_t last_seen; // the world's count of updates when it was last in view, read or changed
    int particles;     // alive at `now`
    int track_count;
    int layer;
    bool started, paused, stopped, restarted, hidden, keep;
    bool moving;  // the `from` transforms differ from the others
    bool watched; // it has particle events or sub-emitters
    bool can_sleep, asleep;
    bool follows_path, was_moving; // for emission by distance
    bool finished;                 // as of the last update
    bool is_sprite, has_events;
    bool has_spare_pools; // that are empty and no longer needed
    bool deferred;        // a task has left its update to the world's thread
    bool has_base;        // it has a parent, or stands on where a removed one stood
    bool diverged;        // see replay.h
    bool has_target, has_velocity, has_own_velocity, has_reach, has_noise_origin;
    mote_bounds reach; // in the world: see mote_instance_reach

    mote_transform world;
    mote_color tint;
    mote_host_inputs *inputs;       // NULL until it has any
    mote_time next_birth, next_cue; // of any track
    mote_time last_death;           // no particle born so far outlives this

    // From here on every live particle was born by its emitter's present settings, where the instance now stands.
    mote_time steady_from;
    mote_time next_skip; // while asleep: when to bring its schedules forward again
    mote_time origin;    // when its timeline last started

    mote_transform local, base;            // world = base * local; `base` is the parent's, as last seen
    mote_transform from_world, from_local; // as the last update left them
    mote_vec turn, scale;                  // of `local`
    mote_vec target;
    mote_vec own_velocity, velocity; // as the host stated it; and in the world, with its ancestors'
    double noise_origin[2];

    mote_id id;
    mote_instance *parent, *first_child, *next_sibling, *previous_sibling;
    size_t place; // in the world's order
    int priority;
    float sort_key;
    uint64_t seed;
    void *user;
    mote_effect *effect;  // NULL for a sprite
    uint64_t fingerprint; // of the effect as it is played, once a snapshot has needed it; else 0
    mote_sprite *sprite;
    mote_observers *observers; // NULL until it has events, cues or sub-emitters
    uint64_t skipped_births;
};

// One run of an instance's clock, during which it travels from its `from` transforms to its present ones.
typedef struct mote_pass {
    mote_world *world;
    mote_instance *instance;
    mote_time start, end;
    bool quiet;    // raises no events
    bool in_task;  // so it may neither allocate nor start tasks
    bool waking;   // nothing looks before its end
    size_t *tally; // if set while waking, births are not made; those that would be alive at `end` are counted here
} mote_pass;

// Gives a new instance its tracks. If that fails, what there is can still be destroyed.
bool mote_instance_create_tracks(mote_world *world, mote_instance *instance, mote_effect *effect);
void mote_instance_destroy(mote_world *world, mote_instance *instance);
// Back to before the first update.
void mote_instance_rewind(mote_world *world, mote_instance *instance);
// Gives it observers, if this emitter would need them. False if memory ran out.
bool mote_instance_observe(mote_world *world, mote_instance *instance, const mote_emitter *emitter);
// Its `inputs`, which are made if need be. NULL if memory ran out.
mote_host_inputs *mote_instance_inputs(mote_world *world, mote_instance *instance);
// After emitters changed: brings pools, sub-emitters and the flags that sum them up into line.
bool mote_instance_refresh(mote_world *world, mote_instance *instance);
// After particles or schedules were changed from outside an update.
void mote_instance_recount(mote_instance *instance);
bool mote_instance_is_finished(const mote_instance *instance);
mote_salt mote_salt_for(uint64_t seed, int emitter);

static inline mote_buffer mote_parameters_of(const mote_instance *instance) {
    return instance->inputs ? instance->inputs->parameters : (mote_buffer){0};
}

static inline mote_buffer mote_beam_points_of(const mote_instance *instance) {
    return instance->inputs ? instance->inputs->beam_points : (mote_buffer){0};
}

// The next of `root` and its descendants, parents first; NULL after the last.
static inline mote_instance *mote_next_in_family(const mote_instance *root, const mote_instance *instance) {
    if (instance->first_child) {
        return instance->first_child;
    }
    while (instance != root && !instance->next_sibling) {
        instance = instance->parent;
    }
    return instance != root ? instance->next_sibling : NULL;
}

static inline mote_time mote_time_of(const mote_instance *instance, mote_stamp stamp) {
    return instance->tick + mote_steps_between((mote_stamp)instance->tick, stamp);
}

#endif
