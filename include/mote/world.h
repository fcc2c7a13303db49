// Worlds, and the instances of effects that play in them.
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_world mote_world;

// Names an instance. 0 is never one. Once the instance is gone, calls with its id do nothing.
typedef uint64_t mote_id;

// All give the same bits.
typedef enum mote_simd {
    MOTE_SIMD_BEST,
    MOTE_SIMD_SCALAR,
    MOTE_SIMD_SSE2,
    MOTE_SIMD_AVX2,
    MOTE_SIMD_AVX512,
    MOTE_SIMD_NEON,
    MOTE_SIMD_WASM,
} mote_simd;

typedef void mote_task(void *context, int index);

typedef struct mote_world_options {
    size_t size;
    const mote_allocator *allocator;
    uint64_t seed;
    // One update plays at most this many seconds of an instance and lets the rest go. 0 means 1.
    double max_catch_up;
    // Every position that the host passes in or gets back has y pointing down. Effects look the same on screen.
    bool y_down;
    mote_simd simd;

    // The host's threads. `start_tasks` arranges for task(context, i) to run once for each i below `count`, and returns
    // a handle. `finish_tasks` returns when they all have. Both are called on the world's thread, one batch at a time.
    // Tasks neither block nor allocate.
    void *(*start_tasks)(void *user, mote_task *task, void *context, int count);
    void (*finish_tasks)(void *user, void *handle);
    void *task_user;
    size_t thread_count; // how many threads run tasks
} mote_world_options;

// NULL if the options' `size` is unset, memory ran out, or this processor lacks the vector instructions asked for.
MOTE_API mote_world *mote_world_create(const mote_world_options *options);
// Accepts NULL.
MOTE_API void mote_world_destroy(mote_world *world);

// Plays `dt` seconds of every instance. A negative or non-finite dt does nothing.
MOTE_API void mote_world_update(mote_world *world, double dt);

// After each update at most this many particles live: the lowest priority loses its newest first. 0 lifts the limit.
MOTE_API void mote_world_set_budget(mote_world *world, size_t particles);

// Thins emission evenly to this fraction, from 0 to 1, sparing essential emitters and mote_emit. The default is 1.
MOTE_API void mote_world_set_quality(mote_world *world, float quality);

// Makes this point the origin: it is subtracted from every position in the world, the host's obstacles included. Move
// the camera likewise, and nothing is seen. Sort keys stay as they are.
MOTE_API void mote_world_shift_origin(mote_world *world, float x, float y);

// Gives back the memory that live particles do not need, such as what a busier moment left for later plays.
MOTE_API void mote_world_trim(mote_world *world);

// Writes up to `capacity` ids, sprites' too, in the order of their plays, and returns how many there are.
MOTE_API size_t mote_world_get_instances(const mote_world *world, mote_id *ids, size_t capacity);

// Every instance of `effect` goes on as `replacement`, which may be the same effect after a change. Emitters are
// matched by name and keep their particles and overrides. False if memory ran out; what was not swapped plays on.
MOTE_API bool mote_world_replace_effect(mote_world *world, const mote_effect *effect, mote_effect *replacement);

typedef struct mote_counters {
    size_t size;
    uint64_t instances;
    uint64_t particles;
    uint64_t bytes; // that the world has allocated

    // Of the last draw list.
    uint64_t drawn_quads;
    uint64_t batches;
    uint64_t culled_instances;

    // Since the world was made.
    uint64_t skipped_births;     // the emitter was full
    uint64_t dropped_spawns;     // a sub-emitter was full
    uint64_t dropped_for_budget; // particles
    uint64_t dropped_events;

    uint64_t simd; // the mote_simd in use
} mote_counters;

MOTE_API void mote_world_get_counters(const mote_world *world, mote_counters *counters, size_t size);

// ---- Playing

typedef struct mote_play_options {
    size_t size;
    float x, y;
    bool has_seed; // if not, a hash of the world's seed and its count of plays is used
    bool keep;     // stay when finished, ready to restart, until mote_remove
    uint64_t seed;
    mote_id parent;
    void *user;
} mote_play_options;

// Starts an instance, which frees itself once finished. Its first particles come with the next update, so settings and
// overrides made before then apply from the start. 0 if memory ran out.
MOTE_API mote_id mote_play(mote_world *world, mote_effect *effect, float x, float y);
MOTE_API mote_id mote_play_with(mote_world *world, mote_effect *effect, const mote_play_options *options);

// Ends emission and lets the particles finish.
MOTE_API void mote_stop(mote_world *world, mote_id id);
// Runs the timeline again from its start, from where it is placed before the next update. Live particles play on.
MOTE_API void mote_restart(mote_world *world, mote_id id);
// Removes the live particles, without events. Emission goes on.
MOTE_API void mote_clear(mote_world *world, mote_id id);
// Removes the instance at once. Its children stay where they are.
MOTE_API void mote_remove(mote_world *world, mote_id id);
// Replays from the seed to `time`, standing still and raising no events.
MOTE_API void mote_seek(mote_world *world, mote_id id, double time);
// Plays on for `seconds`, standing still and raising no events.
MOTE_API void mote_prewarm(mote_world *world, mote_id id, double seconds);
// Starts again from nothing with another seed.
MOTE_API void mote_set_seed(mote_world *world, mote_id id, uint64_t seed);
// True once nothing lives and nothing more is due, and for a stale id.
MOTE_API bool mote_is_finished(const mote_world *world, mote_id id);

// ---- Placing. Transforms are relative to the parent, if there is one. Numbers that are not finite are ignored.

// The instance travels there in a straight line during the next update, emitting on the way.
MOTE_API void mote_move(mote_world *world, mote_id id, float x, float y);
// The instance and its children are there at once: nothing is born in between, and no speed is inherited.
MOTE_API void mote_teleport(mote_world *world, mote_id id, float x, float y);
// Counter-clockwise on the screen.
MOTE_API void mote_set_rotation(mote_world *world, mote_id id, float degrees);
// A negative factor mirrors.
MOTE_API void mote_set_scale(mote_world *world, mote_id id, float x, float y);
// Replaces position, rotation and scale, and travels as mote_move does.
MOTE_API void mote_set_transform(mote_world *world, mote_id id, const mote_transform *transform);
// The velocity that new particles inherit, in place of one measured from each update's travel, until it is cleared.
// Its children add theirs to it.
MOTE_API void mote_set_velocity(mote_world *world, mote_id id, float x, float y);
MOTE_API void mote_clear_velocity(mote_world *world, mote_id id);
// Hangs the instance from another's transform; 0 frees it. False if that would make a loop.
MOTE_API bool mote_set_parent(mote_world *world, mote_id id, mote_id parent);

// ---- Settings

MOTE_API void mote_set_paused(mote_world *world, mote_id id, bool paused);
// The same for it and all that now hang from it.
MOTE_API void mote_set_paused_with_children(mote_world *world, mote_id id, bool paused);
MOTE_API void mote_set_time_scale(mote_world *world, mote_id id, double scale);
// A hidden instance keeps time.
MOTE_API void mote_set_visible(mote_world *world, mote_id id, bool visible);
MOTE_API void mote_set_tint(mote_world *world, mote_id id, mote_color tint);
// Lower layers draw first; within one, earlier plays do.
MOTE_API void mote_set_layer(mote_world *world, mote_id id, int layer);
// Within a layer, lower keys draw first, in a draw list that is `sort_by_key`. The default is 0.
MOTE_API void mote_set_sort_key(mote_world *world, mote_id id, float key);
// For the budget. The default is 0.
MOTE_API void mote_set_priority(mote_world *world, mote_id id, int priority);
MOTE_API void mote_set_user(mote_world *world, mote_id id, void *user);

// Sets a parameter that the effect's drivers follow. It is cheap enough for every frame. False if there is no such
// parameter, or the value is not finite.
MOTE_API bool mote_set_parameter(mote_world *world, mote_id id, const char *name, float value);

// Below, `emitter` is an emitter's name, a nested effect's for all that are in it, or NULL for all of them.

// Changes a property on this instance alone, as mote_effect_set does. What is sampled at birth (life, launch, place and
// frame) stays with live particles; the rest applies to them at once. If any emitter refuses it, none changes.
MOTE_API bool mote_override(mote_world *world, mote_id id, const char *emitter, mote_property property, int item,
                            const mote_value *value, mote_report *report);
MOTE_API bool mote_override_number(mote_world *world, mote_id id, const char *emitter, mote_property property,
                                   double number);
// Goes back to the effect's own value: of one item of a property, or of all that were overridden. False if there is no
// such emitter, or memory ran out.
MOTE_API bool mote_clear_override(mote_world *world, mote_id id, const char *emitter, mote_property property, int item);
MOTE_API bool mote_clear_overrides(mote_world *world, mote_id id, const char *emitter);

// Where homing particles land and beams end, in the world, in place of the point that the effect gives.
MOTE_API void mote_set_target(mote_world *world, mote_id id, float x, float y);
MOTE_API void mote_clear_target(mote_world *world, mote_id id);
// Beams run through these points of the world, x and y in turn, and end at the last. They are copied; none leaves the
// end to the target again. False, and no change, for more than 64, a number that is not finite, or no memory.
MOTE_API bool mote_set_beam_points(mote_world *world, mote_id id, const float *points, int count);
// Pins an attractor or vortex to a point of the world. `force` is its place in the emitter's list.
MOTE_API bool mote_move_force(mote_world *world, mote_id id, const char *emitter, int force, float x, float y);
// Puts it back where the effect has it. Both are false if there is no such force.
MOTE_API bool mote_unpin_force(mote_world *world, mote_id id, const char *emitter, int force);

typedef struct mote_emit_options {
    size_t size;
    bool has_position, has_velocity, has_color;
    float x, y;                   // in the world, in place of the instance's position
    float velocity_x, velocity_y; // in the world, in place of speed and angle
    mote_color color;             // multiplies the emitter's
    const char *frame;            // one of the emitter's frames, or NULL
} mote_emit_options;

// Emits up to `count` particles now, and returns how many found room. "All emitters" leaves out sub-emitters.
MOTE_API int mote_emit(mote_world *world, mote_id id, const char *emitter, int count, const mote_emit_options *options);

// ---- Reading

typedef struct mote_instance_info {
    size_t size;
    double time; // seconds played
    uint64_t seed;
    uint64_t particles;
    mote_id parent;
    void *user;
    mote_transform transform; // in the world
} mote_instance_info;

// False for a stale id.
MOTE_API bool mote_get_info(const mote_world *world, mote_id id, mote_instance_info *info, size_t size);

typedef struct mote_particle {
    size_t size;
    const char *frame; // its name; good until the world next changes
    uint32_t id;       // counts the emitter's births from 0
    float age, life;
    float x, y;                   // in the world
    float velocity_x, velocity_y; // in the world
    float extent;                 // its size, before the transform, width and height
    float rotation;               // clockwise, before the transform
    mote_color color;
    uint32_t reserved;
} mote_particle;

// Writes up to `capacity` live particles of one emitter in draw order, each `size` bytes, and returns how many live.
MOTE_API size_t mote_get_particles(const mote_world *world, mote_id id, int emitter, mote_particle *particles,
                                   size_t capacity, size_t size);

// A box around every vertex of one instance, or with id 0 of all visible ones. False if there is none.
MOTE_API bool mote_get_bounds(const mote_world *world, mote_id id, mote_bounds *bounds);

// ---- Events. An emitter raises cues, and those events that its `events` properties ask for.

typedef struct mote_event {
    size_t size;
    mote_event_type type;
    int emitter;
    mote_id instance;
    void *user;
    const char *cue; // its name, else ""; good until the next update
    double time;     // on the instance's clock
    float x, y;      // in the world
    float velocity_x, velocity_y;
    uint32_t particle; // its id
    uint32_t reserved;
} mote_event;

// The events of the last update, ordered by when in it they happened.
MOTE_API int mote_world_event_count(const mote_world *world);
MOTE_API bool mote_world_get_event(const mote_world *world, int index, mote_event *event, size_t size);
// Writes up to `capacity` of them from index `first` on, each `size` bytes, and returns how many it wrote.
MOTE_API int mote_world_get_events(const mote_world *world, int first, mote_event *events, int capacity, size_t size);

// ---- The host's obstacles, met by emitters that set MOTE_PROP_COLLISION_WORLD.

typedef struct mote_collider {
    size_t size;
    mote_collider_type type;
    bool kill;           // particles die on touching it, or inside it, instead of bouncing
    float x, y;          // its centre
    float width, height; // a box; a line is `width` long
    float radius;
    float rotation; // counter-clockwise on the screen
} mote_collider;

// Replaces the world's colliders with a copy of these. False, and no change, for a wrong value or no memory.
MOTE_API bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, int count);

typedef struct mote_tile_grid {
    size_t size;
    // columns * rows bytes, row after row; not 0 is solid. Not copied: the host may change them between updates.
    const uint8_t *tiles;
    int columns, rows;
    float x, y; // the corner of the first tile; columns run towards +x and rows towards +y
    float tile_width, tile_height;
} mote_tile_grid;

// NULL removes the grid. False, and no change, for a wrong value.
MOTE_API bool mote_world_set_tiles(mote_world *world, const mote_tile_grid *grid);

// ---- Sprites: still pictures that batch with particles. They take the placing calls, tint, visibility and layer.

typedef struct mote_sprite_options {
    size_t size;
    const char *frame;        // NULL for the first
    float width, height;      // of the untrimmed frame; 0 takes its own pixels
    bool has_anchor;          // if not, the frame's pivot is used
    bool nearest;             // filtering
    float anchor_x, anchor_y; // as a fraction of the sprite, from its top left
    // Nine-slicing: margins, in pixels of the untrimmed frame, that keep their size as the middle stretches.
    float left, top, right, bottom;
    float additive; // 0..1
} mote_sprite_options;

// The sprite stays until mote_remove. 0 if there is no such frame, or memory ran out.
MOTE_API mote_id mote_add_sprite(mote_world *world, mote_atlas *atlas, const mote_sprite_options *options);
// Changes a sprite's frame, size or slicing.
MOTE_API bool mote_set_sprite(mote_world *world, mote_id id, const mote_sprite_options *options);

#ifdef __cplusplus
}
#endif

#endif
