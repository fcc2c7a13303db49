// The properties of an emitter, and the values that they take. docs/properties.md describes each.
#ifndef MOTE_PROPERTY_H
#define MOTE_PROPERTY_H

#include "atlas.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_effect mote_effect;

// Every enum here only ever grows at its end, so neighbours need not be related: list properties by mote_property_at.
typedef enum mote_property {
    MOTE_PROP_NAME,
    MOTE_PROP_ENABLED,
    MOTE_PROP_CAPACITY,
    MOTE_PROP_SPACE,
    MOTE_PROP_OFFSET_X,
    MOTE_PROP_OFFSET_Y,
    MOTE_PROP_LAYER,
    MOTE_PROP_NEWEST_FIRST,

    MOTE_PROP_DELAY,
    MOTE_PROP_DURATION,
    MOTE_PROP_LOOP,
    MOTE_PROP_PREWARM,
    MOTE_PROP_RATE,
    MOTE_PROP_RATE_BY_DISTANCE,
    MOTE_PROP_CHANCE,
    MOTE_PROP_BURSTS,
    MOTE_PROP_BURST_TIME,
    MOTE_PROP_BURST_COUNT,
    MOTE_PROP_BURST_INTERVAL,
    MOTE_PROP_BURST_CYCLES,
    MOTE_PROP_CUES,
    MOTE_PROP_CUE_NAME,
    MOTE_PROP_CUE_TIME,

    MOTE_PROP_SHAPE_TYPE,
    MOTE_PROP_SHAPE_WIDTH,
    MOTE_PROP_SHAPE_HEIGHT,
    MOTE_PROP_SHAPE_RADIUS,
    MOTE_PROP_SHAPE_INNER_RADIUS,
    MOTE_PROP_SHAPE_ARC,
    MOTE_PROP_SHAPE_ROTATION,
    MOTE_PROP_SHAPE_POINTS,
    MOTE_PROP_SHAPE_INDICES,
    MOTE_PROP_SHAPE_ATLAS,
    MOTE_PROP_SHAPE_FRAME,
    MOTE_PROP_SHAPE_SPREAD,
    MOTE_PROP_SHAPE_OUTWARD,

    MOTE_PROP_LIFE,
    MOTE_PROP_SPEED,
    MOTE_PROP_ANGLE,
    MOTE_PROP_ANGLE_STEP,
    MOTE_PROP_LAUNCH_DISTANCE,
    MOTE_PROP_INHERIT_VELOCITY,
    MOTE_PROP_PACE,

    MOTE_PROP_GRAVITY_X,
    MOTE_PROP_GRAVITY_Y,
    MOTE_PROP_GRAVITY_UPRIGHT,
    MOTE_PROP_RADIAL_ACCELERATION,
    MOTE_PROP_TANGENTIAL_ACCELERATION,
    MOTE_PROP_DRAG,
    MOTE_PROP_SPEED_LIMIT,
    MOTE_PROP_SPEED_FACTOR,
    MOTE_PROP_ORBIT_RADIUS,
    MOTE_PROP_ORBIT_ANGLE,
    MOTE_PROP_ORBIT_SPEED,
    MOTE_PROP_NOISE_STRENGTH,
    MOTE_PROP_NOISE_SIZE,
    MOTE_PROP_NOISE_RATE,
    MOTE_PROP_FORCES,
    MOTE_PROP_FORCE_TYPE,
    MOTE_PROP_FORCE_X,
    MOTE_PROP_FORCE_Y,
    MOTE_PROP_FORCE_STRENGTH,
    MOTE_PROP_FORCE_RADIUS,
    MOTE_PROP_HOMING_START,
    MOTE_PROP_HOMING_EASE,
    MOTE_PROP_HOMING_X,
    MOTE_PROP_HOMING_Y,

    MOTE_PROP_COLLISION_WORLD,
    MOTE_PROP_COLLISION_BOUNCE,
    MOTE_PROP_COLLISION_FRICTION,
    MOTE_PROP_COLLISION_LIFE_LOSS,
    MOTE_PROP_COLLIDERS,
    MOTE_PROP_COLLIDER_TYPE,
    MOTE_PROP_COLLIDER_X,
    MOTE_PROP_COLLIDER_Y,
    MOTE_PROP_COLLIDER_WIDTH,
    MOTE_PROP_COLLIDER_HEIGHT,
    MOTE_PROP_COLLIDER_RADIUS,
    MOTE_PROP_COLLIDER_ROTATION,
    MOTE_PROP_COLLIDER_KILL,

    MOTE_PROP_SIZE,
    MOTE_PROP_SIZE_UNIT,
    MOTE_PROP_WIDTH,
    MOTE_PROP_HEIGHT,
    MOTE_PROP_STRETCH,
    MOTE_PROP_ROTATION,
    MOTE_PROP_SPIN,
    MOTE_PROP_SPIN_ACCELERATION,
    MOTE_PROP_ALIGN,
    MOTE_PROP_SNAP,
    MOTE_PROP_COLOR,
    MOTE_PROP_COLOR_OVERSHOOT,
    MOTE_PROP_ALPHA,
    MOTE_PROP_BLEND,
    MOTE_PROP_ADDITIVE,
    MOTE_PROP_BLEND_SOURCE,
    MOTE_PROP_BLEND_DESTINATION,
    MOTE_PROP_BLEND_PREMULTIPLY_COLOR,
    MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE,

    MOTE_PROP_TEXTURE_TYPE,
    MOTE_PROP_TEXTURE_IMAGE,
    MOTE_PROP_TEXTURE_FIT,
    MOTE_PROP_TEXTURE_ATLAS,
    MOTE_PROP_TEXTURE_FRAMES,
    MOTE_PROP_TEXTURE_MODE,
    MOTE_PROP_TEXTURE_WEIGHTS,
    MOTE_PROP_TEXTURE_FILTER,
    MOTE_PROP_CLIPS,
    MOTE_PROP_CLIP_FRAMES,
    MOTE_PROP_CLIP_FPS,
    MOTE_PROP_CLIP_ATLAS_TIMING,
    MOTE_PROP_CLIP_REPEAT,
    MOTE_PROP_CLIP_RANDOM_START,

    MOTE_PROP_RIBBON_LENGTH,
    MOTE_PROP_RIBBON_POINTS,
    MOTE_PROP_RIBBON_WIDTH,
    MOTE_PROP_RIBBON_COLOR,
    MOTE_PROP_RIBBON_STRETCH,
    MOTE_PROP_RIBBON_HEAD,

    MOTE_PROP_SPAWNS,
    MOTE_PROP_SPAWN_ON,
    MOTE_PROP_SPAWN_EMITTER,
    MOTE_PROP_SPAWN_COUNT,
    MOTE_PROP_SPAWN_CHANCE,
    MOTE_PROP_SPAWN_INHERIT_COLOR,
    MOTE_PROP_SPAWN_INHERIT_SIZE,
    MOTE_PROP_SPAWN_INHERIT_FRAME,
    MOTE_PROP_SPAWN_INHERIT_VELOCITY,

    MOTE_PROP_EVENTS_BIRTH,
    MOTE_PROP_EVENTS_DEATH,
    MOTE_PROP_EVENTS_COLLISION,
    MOTE_PROP_EVENTS_CAPACITY,

    MOTE_PROP_ESSENTIAL,
    MOTE_PROP_IMPORTED_KEYS,

    MOTE_PROP_DRIVERS,
    MOTE_PROP_DRIVER_PROPERTY,
    MOTE_PROP_DRIVER_BY,
    MOTE_PROP_DRIVER_CURVE,
    MOTE_PROP_DRIVER_GRADIENT,
    MOTE_PROP_DRIVER_APPLY,
    MOTE_PROP_DRIVER_WHEN,

    MOTE_PROP_EFFECT,
    MOTE_PROP_EFFECT_SCALE,
    MOTE_PROP_EFFECT_COPIES,

    MOTE_PROP_SHAPE_COLOR,
    MOTE_PROP_SHAPE_CELL,
    MOTE_PROP_WRAP_WIDTH,
    MOTE_PROP_WRAP_HEIGHT,

    MOTE_PROP_FORM_TYPE,
    MOTE_PROP_FORM_INNER,
    MOTE_PROP_FORM_ARC,
    MOTE_PROP_FORM_TAPER,
    MOTE_PROP_FORM_TO_X,
    MOTE_PROP_FORM_TO_Y,
    MOTE_PROP_FORM_JITTER,
    MOTE_PROP_FORM_JITTER_RATE,
    MOTE_PROP_FORM_CURVED,
    MOTE_PROP_FORM_CAPS,
    MOTE_PROP_FORM_SMOOTHING,
    MOTE_PROP_FORM_WIDTH,
    MOTE_PROP_FORM_SEGMENTS,
    MOTE_PROP_FORM_REPEAT,

    MOTE_PROP_DISSOLVE_AMOUNT,
    MOTE_PROP_DISSOLVE_IMAGE,
    MOTE_PROP_DISSOLVE_FRAME,
    MOTE_PROP_DISSOLVE_NOISE_SIZE,
    MOTE_PROP_DISSOLVE_SOFTNESS,
    MOTE_PROP_DISSOLVE_EDGE,
    MOTE_PROP_DISSOLVE_EDGE_WIDTH,
    MOTE_PROP_SCROLL_X,
    MOTE_PROP_SCROLL_Y,
    MOTE_PROP_MASK_IMAGE,
    MOTE_PROP_MASK_FRAME,
    MOTE_PROP_COLOR_MAP,
    MOTE_PROP_DISTORTION,
    MOTE_PROP_GLOW,
    MOTE_PROP_SHADER,
    MOTE_PROP_CUSTOM_X,
    MOTE_PROP_CUSTOM_Y,

    MOTE_PROP_MIN_COUNT,
    MOTE_PROP_TURN,
    MOTE_PROP_DRIFT_X,
    MOTE_PROP_DRIFT_Y,
} mote_property;

// The choices of the properties whose kind is MOTE_KIND_CHOICE.

typedef enum mote_space {
    MOTE_SPACE_WORLD,  // particles keep the transform of their birth
    MOTE_SPACE_PARENT, // they follow the instance's parent only
    MOTE_SPACE_LOCAL,  // they follow the instance
} mote_space;

typedef enum mote_shape_type {
    MOTE_SHAPE_POINT,
    MOTE_SHAPE_LINE,
    MOTE_SHAPE_BOX,
    MOTE_SHAPE_CIRCLE,
    MOTE_SHAPE_RING,
    MOTE_SHAPE_ARC,
    MOTE_SHAPE_POLYGON,
    MOTE_SHAPE_PATH,
    MOTE_SHAPE_MESH,
    MOTE_SHAPE_PIXELS,
} mote_shape_type;

typedef enum mote_spread {
    MOTE_SPREAD_AREA,
    MOTE_SPREAD_EDGE,
    MOTE_SPREAD_RADIUS, // round shapes: even in radius, so denser in the middle
} mote_spread;

typedef enum mote_force_type {
    MOTE_FORCE_ATTRACTOR,
    MOTE_FORCE_VORTEX,
} mote_force_type;

typedef enum mote_collider_type {
    MOTE_COLLIDER_LINE,
    MOTE_COLLIDER_CIRCLE,
    MOTE_COLLIDER_BOX,
} mote_collider_type;

typedef enum mote_size_unit {
    MOTE_SIZE_IN_UNITS,  // size is the frame's longer side
    MOTE_SIZE_IN_FRAMES, // size multiplies the frame's own pixels
} mote_size_unit;

typedef enum mote_align {
    MOTE_ALIGN_NONE,
    MOTE_ALIGN_LAUNCH,   // the picture's +x points where the particle was launched
    MOTE_ALIGN_VELOCITY, // it points where the particle is going
} mote_align;

typedef enum mote_blend {
    MOTE_BLEND_NORMAL,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_SCREEN,
    MOTE_BLEND_CUSTOM, // the customBlend properties decide
} mote_blend;

typedef enum mote_factor {
    MOTE_FACTOR_ZERO,
    MOTE_FACTOR_ONE,
    MOTE_FACTOR_SRC_COLOR,
    MOTE_FACTOR_ONE_MINUS_SRC_COLOR,
    MOTE_FACTOR_SRC_ALPHA,
    MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
    MOTE_FACTOR_DST_COLOR,
    MOTE_FACTOR_ONE_MINUS_DST_COLOR,
} mote_factor;

typedef enum mote_texture_type {
    MOTE_TEXTURE_AUTO,   // multi if there is an atlas, else single
    MOTE_TEXTURE_SINGLE, // the image; without one, the atlas's first chosen frame; without either, the soft dot
    MOTE_TEXTURE_MULTI,  // the atlas; without one, as single
} mote_texture_type;

// What size means for the single image. Frames of the atlas always go by their longer side.
typedef enum mote_fit {
    MOTE_FIT_LONGER_SIDE,
    MOTE_FIT_SQUARE,
    MOTE_FIT_WIDTH,
} mote_fit;

typedef enum mote_texture_mode {
    MOTE_MODE_SEQUENCE,
    MOTE_MODE_RANDOM,
    MOTE_MODE_SHUFFLE,
} mote_texture_mode;

typedef enum mote_filter {
    MOTE_FILTER_LINEAR,
    MOTE_FILTER_NEAREST,
} mote_filter;

typedef enum mote_repeat {
    MOTE_REPEAT_ONCE,
    MOTE_REPEAT_LOOP,
    MOTE_REPEAT_PING_PONG,
} mote_repeat;

typedef enum mote_form_type {
    MOTE_FORM_TYPE_QUAD,
    MOTE_FORM_TYPE_RING,
    MOTE_FORM_TYPE_BEAM,
    MOTE_FORM_TYPE_TRAIL,
} mote_form_type;

typedef enum mote_driver_apply {
    MOTE_APPLY_MULTIPLY,
    MOTE_APPLY_ADD,
} mote_driver_apply;

typedef enum mote_driver_when {
    MOTE_WHEN_AUTO,   // always for a driver by speed, else at birth
    MOTE_WHEN_BIRTH,  // a particle keeps what it was born with
    MOTE_WHEN_ALWAYS, // live particles follow
} mote_driver_when;

// Sub-emitters take the first three.
typedef enum mote_event_type {
    MOTE_EVENT_BIRTH,
    MOTE_EVENT_DEATH,
    MOTE_EVENT_COLLISION,
    MOTE_EVENT_CUE,
} mote_event_type;

// How a value travels from one key to the next.
typedef enum mote_ease {
    MOTE_EASE_LINEAR,
    MOTE_EASE_STEP, // stays, then jumps
    MOTE_EASE_IN,   // f^2
    MOTE_EASE_OUT,
    MOTE_EASE_SMOOTH, // 3 f^2 - 2 f^3
    MOTE_EASE_IN_CUBIC,
    MOTE_EASE_OUT_CUBIC,
    MOTE_EASE_CURVE, // only for a ramp of numbers, whose `keys` then go from 0 at its start to 1 at its end
} mote_ease;

// The type of a property, and so which fields of mote_value it uses.
typedef enum mote_kind {
    MOTE_KIND_SWITCH,  // number: 0 or 1
    MOTE_KIND_INTEGER, // number
    MOTE_KIND_NUMBER,  // number
    MOTE_KIND_CHOICE,  // number: an enum above
    MOTE_KIND_LIST,    // number: how many items; new ones take their defaults
    MOTE_KIND_VALUE,   // form, and what the form names
    MOTE_KIND_COLOR,   // likewise, with four channels
    MOTE_KIND_TEXT,    // text
    MOTE_KIND_NAMES,   // names, count
    MOTE_KIND_NUMBERS, // numbers, count
    MOTE_KIND_POINTS,  // numbers, count: x and y in turn, so count is even
    MOTE_KIND_ATLAS,   // atlas, which may be NULL
    MOTE_KIND_EFFECT,  // effect, which may be NULL; a copy of it is kept
} mote_kind;

typedef enum mote_form {
    MOTE_FORM_CONSTANT, // number, or for a colour start.min
    MOTE_FORM_RANGE,    // start, sampled once per particle
    MOTE_FORM_RAMP,     // start and end, each sampled once, and ease
    MOTE_FORM_CURVE,    // keys
    MOTE_FORM_CURVES,   // keys and high_keys; each particle keeps its own place between the two
    MOTE_FORM_PALETTE,  // colours only: one of keys, whose times mean nothing
} mote_form;

// A number uses channel 0; a colour is red, green, blue and alpha, each sampled separately.
typedef struct mote_range {
    float min[4], max[4];
} mote_range;

typedef struct mote_key {
    float time; // never less than the key before; 0..1, or for a driver in the units of its input
    float value[4];
    mote_ease ease; // towards the next key
} mote_key;

typedef struct mote_value {
    size_t size;
    double number;
    mote_form form;
    mote_ease ease;
    mote_range start, end;
    const mote_key *keys, *high_keys;
    int key_count, high_key_count;
    bool has_floor;
    float floor; // a sample of a range that is below it is raised to it
    const char *text;
    const char *const *names;
    const float *numbers;
    size_t count;
    mote_atlas *atlas;
    const mote_effect *effect;
} mote_value;

// How a driver can change a property.
typedef enum mote_drive {
    MOTE_DRIVE_NEVER,
    MOTE_DRIVE_EMISSION, // by time or a parameter; no particle is concerned
    MOTE_DRIVE_LAUNCH,   // by time or a parameter, at birth
    MOTE_DRIVE_BIRTH,    // by anything, at birth
    MOTE_DRIVE_ALWAYS,   // by anything, at birth or always
} mote_drive;

// All text is static.
typedef struct mote_property_info {
    size_t size;
    const char *key;     // its path in an effect file: "gravity.x", or "bursts[].time" inside a list
    const char *section; // a heading to list it under
    const char *unit;
    const char *help;
    const char *const *choices; // as a file spells them, ending in NULL
    double min, max;            // what is accepted
    mote_kind kind;
    int list;       // the list that it belongs to, or -1
    uint32_t forms; // bit n is set if it takes mote_form n
    uint32_t reserved;
    const char *condition; // completes "Applies when ..."; empty if it always does
    mote_drive drive;
    uint32_t reserved2;
} mote_property_info;

// Properties are numbered from 0.
MOTE_API int mote_property_count(void);
// The property at this position, from 0, of the order in which files and editors show them; -1 past the last.
// Each section is one run of positions. Positions may change between releases.
MOTE_API int mote_property_at(int position);
MOTE_API bool mote_property_get_info(mote_property property, mote_property_info *info, size_t size);
MOTE_API bool mote_property_get_default(mote_property property, mote_value *value, size_t size);
// The property with this key, or -1.
MOTE_API int mote_property_find(const char *key);

#ifdef __cplusplus
}
#endif

#endif
