// The effect model: what importers translate into and the simulator plays. The property table maps onto these fields.
// Arrays, text and atlases are owned by the emitter that references them.
#ifndef MOTE_EFFECT_MODEL_H
#define MOTE_EFFECT_MODEL_H

#include "base/limits.h"
#include "base/shared.h"
#include "effect/estimate.h"
#include "kernels/program.h"
#include "mote/effect.h"

typedef struct mote_curve {
    mote_key *keys;
    int count;
} mote_curve;

// A number per particle. A constant has min == max; only a ramp uses the end pair and the ease.
typedef struct mote_scalar {
    mote_form form;
    mote_ease ease;
    float min, max, end_min, end_max;
    float floor;          // -FLT_MAX for none
    mote_curve low, high; // a single curve is `low`, and so is a ramp's MOTE_EASE_CURVE
} mote_scalar;

// A colour per particle, in the same forms. A palette is `low`.
typedef struct mote_color_value {
    mote_form form;
    mote_ease ease;
    mote_range start, end;
    mote_curve low, high;
} mote_color_value;

typedef struct mote_names {
    char **items;
    int count;
} mote_names;

typedef struct mote_numbers {
    float *items;
    int count;
} mote_numbers;

// Its item type is fixed by the property.
typedef struct mote_list {
    void *items;
    int count;
} mote_list;

typedef struct mote_burst {
    float time;        // into each cycle of the emitter
    mote_scalar count; // constant or range, sampled for each firing
    float interval;    // 0 fires once
    int cycles;        // firings; 0 is for as long as the emitter runs
} mote_burst;

typedef struct mote_cue {
    char *name;
    float time; // into each cycle of the emitter
} mote_cue;

typedef struct mote_obstacle {
    int type;
    float x, y, width, height, radius, rotation;
    bool kill;
} mote_obstacle;

typedef struct mote_clip {
    mote_names frames;
    float fps;         // 0 plays it once over the life
    bool atlas_timing; // the atlas's own durations, where it has them, in place of fps
    int repeat;
    bool random_start;
} mote_clip;

typedef struct mote_spawn {
    int on;
    char *emitter;
    mote_scalar count; // constant or range
    float chance;
    bool inherit_color, inherit_size, inherit_frame;
    float inherit_velocity;
} mote_spawn;

typedef struct mote_driver {
    char *property; // its key, with an item's number: "bursts[0].count"
    char *by;       // "time" if empty
    mote_scalar curve;
    mote_color_value gradient; // in place of the curve, for a colour
    int apply, when;
} mote_driver;

typedef struct mote_shape {
    int type;
    float width, height; // a box, or the size of a pixel shape (0 takes the frame's own); a line is `width` long
    float radius, inner_radius;
    float arc;      // the sweep of a sector, counter-clockwise from +x
    float rotation; // counter-clockwise
    mote_numbers points;
    mote_numbers indices; // a mesh's triangles, or a path's segments (none joins the points in turn)
    mote_atlas *atlas;    // of a pixel shape; NULL takes the emitter's texture
    char *frame;
    int spread;
    bool outward; // `angle` counts from the outward direction
    bool color;   // a particle of a pixel shape takes its pixel's colour
    int cell;     // if not 0, those particles take the cells of a grid this many pixels wide, in turn
} mote_shape;

typedef struct mote_texture {
    int type;
    mote_atlas *image;
    int fit;
    mote_atlas *atlas;
    mote_names frames; // none is all
    int mode;
    mote_numbers weights; // of frames, or clips, in order; missing ones are 1
    int filter;
    mote_list clips; // mote_clip; if there are any, `mode` picks among them
} mote_texture;

// What each particle is drawn as.
typedef struct mote_form_settings {
    int type;
    mote_scalar inner, arc; // of a ring
    float taper;
    float to_x, to_y; // of a beam
    mote_scalar jitter;
    float jitter_rate;
    bool curved;
    float caps;
    float smoothing;   // of a trail, in seconds
    mote_scalar width; // along the strip
    int segments;      // 0 leaves it to the form
    int repeat;        // 0 keeps the frame's proportions
} mote_form_settings;

// A picture that lies over the particle's untrimmed frame.
typedef struct mote_overlay {
    mote_atlas *atlas;
    char *frame; // empty for the first
} mote_overlay;

typedef struct mote_material {
    mote_scalar dissolve;
    mote_overlay dissolve_image;
    float noise_size, softness;
    mote_color_value edge; // constant
    float edge_width;
    float scroll_x, scroll_y;
    mote_overlay mask;
    mote_color_value color_map; // constant white is none
    mote_scalar distortion, glow;
    char *shader;
    mote_scalar custom_x, custom_y;
} mote_material;

// What a flattened effect's emitter has from the effects that it is nested in. All zero for any other.
typedef struct mote_nesting {
    mote_transform placement; // within the instance, if `placed`
    float rotation;           // of that
    mote_vec copy_offset;     // from where a spawn starts a copy, to its origin
    // Spawns reach only emitters of their own effect. This numbers the emitter's, and that of the spawns that name it.
    int scope, spawn_scope;
    int spawn_name_length; // how much of its name those spawns give; 0 is all
    int copies;            // if not 0, a spawn starts a copy of its timeline, and this many may play at once
    int placed;
    int in_copy; // it is a sub-emitter within a spawned effect
} mote_nesting;

typedef struct mote_frame_set mote_frame_set;
typedef struct mote_outline mote_outline;
typedef struct mote_curves mote_curves;
typedef struct mote_driver_set mote_driver_set;

// Shared between effects and instances, and never changed while shared. Text is never NULL.
typedef struct mote_emitter {
    mote_refs refs;
    mote_cached_hash fingerprint; // of its properties, for snapshots
    mote_allocator allocator;

    char *name;
    bool enabled;
    int capacity;
    int space;
    float offset_x, offset_y; // moves the shape; radial forces, orbits, forces and colliders stay about the origin
    int layer;
    bool newest_first;
    bool essential; // the world's quality scale does not thin it

    char *imported_keys;

    // An entry that stands for another effect has only these, its name, enabled, offset, layer, delay and rotation.
    mote_effect *effect;
    float effect_scale;
    int effect_copies;

    float delay;
    float duration; // 0 is for ever
    bool loop;
    float prewarm;
    mote_scalar rate; // constant, ramp or curve, over the duration
    float rate_by_distance;
    float min_count; // kept alive while it emits
    float chance;
    mote_list bursts; // mote_burst
    mote_list cues;   // mote_cue

    mote_shape shape;

    mote_scalar life, speed, angle, inherit_velocity; // constant or range
    float angle_step;                                 // added for each particle of a burst
    float launch_distance;                            // how far along its launch direction a particle is born
    mote_scalar pace; // constant 1 (none), or a curve from the fraction of life lived to the fraction that curves see

    mote_scalar gravity_x, gravity_y;
    bool gravity_upright; // it does not turn or mirror with the instance
    mote_scalar radial_acceleration, tangential_acceleration, drag;
    mote_scalar speed_limit; // 0 is none
    mote_scalar speed_factor;
    mote_scalar turn; // of the velocity, in all since birth
    mote_scalar drift_x, drift_y;
    mote_scalar orbit_radius, orbit_angle, orbit_speed;
    mote_scalar noise_strength;
    float noise_size, noise_rate;
    mote_list forces;         // mote_force
    mote_scalar homing_start; // constant or range, as a fraction of life; 1 is no homing
    int homing_ease;
    float homing_x, homing_y;
    float wrap_width, wrap_height; // 0 does not wrap

    bool collides_with_world;
    mote_scalar bounce, friction; // constant or range
    float life_loss;              // fraction of its life that a hit costs; 1 kills
    mote_list colliders;          // mote_obstacle

    mote_scalar size; // a sample below 0 is 0
    int size_unit;
    mote_scalar width, height; // multiply the size
    mote_scalar stretch;       // constant or range: seconds of travel added to the width
    mote_scalar rotation;
    mote_scalar spin; // constant or range, degrees a second
    float spin_acceleration;
    int align;
    float snap; // the grid, in world units; 0 is none
    mote_color_value color;
    bool color_overshoot; // red, green and blue are clamped when rendering, not at birth
    mote_scalar alpha;    // multiplies the colour's
    int blend;
    float additive; // how far a normal blend leans to additive
    int blend_source, blend_destination;
    bool premultiply_color, premultiply_texture;

    mote_texture texture;
    mote_form_settings form;
    mote_material material;
    mote_list drivers; // mote_driver

    float ribbon_length; // seconds; 0 is no ribbon
    int ribbon_points;
    mote_scalar ribbon_width;      // times the size, from head to tail
    mote_color_value ribbon_color; // times the colour, from head to tail
    bool ribbon_stretch;           // the frame is stretched along it; otherwise its middle column is
    bool ribbon_head;              // the particle is drawn too

    mote_list spawns; // mote_spawn. An emitter that one names is born by them alone

    bool birth_events, death_events, collision_events;
    int event_capacity; // an update

    mote_nesting nesting;

    // Derived from the above: see derive.h and compile.h.
    mote_frame_set *frame_set;
    mote_outline *outline;
    mote_curves *curves;
    mote_driver_set *driver_set;
    mote_estimate estimate;
    mote_program program;
} mote_emitter;

typedef struct mote_effect_parameter {
    char name[MOTE_MAX_NAME_BYTES + 1];
    float initial, min, max;
} mote_effect_parameter;

struct mote_effect {
    mote_refs refs;
    mote_allocator allocator;
    mote_emitter **emitters;
    int emitter_count;
    size_t emitter_capacity;
    mote_effect_parameter *parameters;
    int parameter_count;
    mote_effect *flattened;    // NULL if nothing is nested
    int depth;                 // of the effects nested in it
    char *path;                // of the file that it was loaded from, until it is changed; else NULL
    const char *imported_from; // static text that a loader leaves for the host, or NULL
};

#endif
