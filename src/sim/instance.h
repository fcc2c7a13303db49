// An instance is an effect being played, or a sprite. Everything here has y up; the public calls flip it if need be.
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "sim/track.h"

typedef struct mote_sprite mote_sprite;
typedef struct mote_raised_event mote_raised_event;

typedef struct mote_losses {
    uint64_t births, spawns, events;
} mote_losses;

struct mote_instance {
    mote_track *tracks;
    int track_count;
    int depth; // of its deepest sub-emitter

    mote_time now;    // everything up to and including this has happened; -1 before the first update
    mote_time tick;   // the latest
    int64_t units;    // the host's time, summed
    double remainder; // what rounding to units has left over
    double time_scale;

    bool paused, stopped, restarted, hidden, keep;
    bool moving;  // the `from` transforms differ from the others
    bool watched; // it has events, cues or sub-emitters
    bool large;   // worth spreading over threads by itself
    bool has_target, has_had_children;
    bool finished; // as of the last update
    mote_color tint;
    mote_transform world;

    mote_transform local, base;            // world = base * local; `base` is the parent's, as last seen
    mote_transform from_world, from_local; // as the last update left them
    float rotation;
    mote_vec scale, target;
    mote_time lead;   // how long it ran before time 0, for emitters that prewarm
    mote_time origin; // when its timeline last started

    mote_id id, parent;
    size_t place; // in the world's order
    int layer, priority;
    uint64_t seed;
    void *user;
    mote_effect *effect; // NULL for a sprite
    mote_sprite *sprite;
    mote_raised_event *events;
    int event_count, event_capacity;
    mote_losses losses;
};

// One run of an instance's clock, during which it travels from its `from` transforms to its present ones.
typedef struct mote_pass {
    mote_world *world;
    mote_instance *instance;
    mote_time start, end;
    bool quiet;    // raises no events
    bool threaded; // may start tasks
} mote_pass;

// Gives a new instance its tracks. If that fails, what there is can still be destroyed.
bool mote_instance_start(mote_world *world, mote_instance *instance, mote_effect *effect);
void mote_instance_destroy(mote_world *world, mote_instance *instance);
// Back to before the first update.
void mote_instance_rewind(mote_world *world, mote_instance *instance);
// After emitters or pools changed: brings sub-emitters, event buffers and the flags that sum them up into line.
bool mote_instance_refresh(mote_world *world, mote_instance *instance);
bool mote_instance_is_finished(const mote_instance *instance);
size_t mote_instance_count_particles(const mote_world *world, const mote_instance *instance);
mote_salt mote_salt_for(uint64_t seed, int emitter);

// In pose.c.
// Brings `base` and `world` up to date with the instance's ancestors.
void mote_instance_resolve(const mote_world *world, mote_instance *instance);
// Ends its travel: the next update starts from where it is.
void mote_instance_settle(mote_instance *instance);
bool mote_instance_hangs_from(const mote_world *world, const mote_instance *instance, mote_id ancestor);
// The frame that a particle born at this time gets, in the emitter's space.
mote_transform mote_birth_pose(const mote_pass *pass, const mote_track *track, mote_time time);
// The track as it stands, or as it stands during a pass.
void mote_scene_of(mote_scene *scene, const mote_instance *instance, const mote_track *track);
void mote_scene_at(mote_scene *scene, const mote_pass *pass, const mote_track *track, mote_time time);

// In advance.c.
// Plays this many seconds. Of the pass, the caller sets the world, the instance and the two switches.
void mote_instance_advance(mote_pass pass, double seconds);

#endif
