// A program is an emitter compiled for the kernels, much as a material is for a shader: a bit for each feature in use,
// and constants that are ready to load. So an emitter of nine sparks pays for no set-up.
#ifndef MOTE_KERNELS_PROGRAM_H
#define MOTE_KERNELS_PROGRAM_H

#include "base/maths.h"
#include "kernels/shape_mesh.h"
#include "kernels/table.h"
#include "mote/property.h"

enum {
    MOTE_PROPERTY_COUNT = MOTE_PROP_DRIFT_Y + 1
};

typedef enum mote_feature {
    // Motion that follows from a particle's age, unless the input is MOTE_INPUT_STEPPED.
    MOTE_HAS_GRAVITY = 1 << 0,
    MOTE_HAS_DRAG = 1 << 1,
    // Motion that must be stepped.
    MOTE_HAS_UPRIGHT_GRAVITY = 1 << 2,
    MOTE_HAS_CENTRAL_FORCE = 1 << 3,
    MOTE_HAS_NOISE = 1 << 4,
    MOTE_HAS_SPEED_LIMIT = 1 << 5,
    // Laid over either.
    MOTE_HAS_ORBIT = 1 << 6,
    MOTE_HAS_HOMING = 1 << 7,

    MOTE_HAS_PACE = 1 << 8,
    MOTE_HAS_ROTATION = 1 << 9, // that differs between particles or with age; otherwise it is `fixed_turn`
    MOTE_HAS_SPIN = 1 << 10,
    MOTE_ALIGNS_TO_LAUNCH = 1 << 11,
    MOTE_ALIGNS_TO_VELOCITY = 1 << 12,
    MOTE_HAS_STRETCH = 1 << 13,
    MOTE_HAS_PROPORTIONS = 1 << 14, // a width or height
    MOTE_HAS_SNAP = 1 << 15,
    MOTE_HAS_ALPHA = 1 << 16,
    MOTE_CLAMPS_COLOR = 1 << 17,

    // All that a Particle Designer file can ask for has loops of its own, with no branch on any of the above.
    MOTE_SIMPLE_FORCES = 1 << 18,
    MOTE_SIMPLE_QUADS = 1 << 19,

    // These are the input's, not the program's.
    MOTE_INPUT_STEPPED = 1 << 20,
    MOTE_INPUT_POSED = 1 << 21,       // some birth frames are turned or scaled
    MOTE_INPUT_OUTER_MOVES = 1 << 22, // `outer` is not the identity
    MOTE_INPUT_OUTER_TURNS = 1 << 23,
    MOTE_INPUT_TARGET = 1 << 24,
    MOTE_INPUT_FADES = 1 << 25, // in place of a dissolve that the renderer cannot draw

    MOTE_HAS_DRIVERS = 1 << 26,
    MOTE_HAS_LIVE_DRIVERS = 1 << 27, // some concern particles after their launch
    MOTE_HAS_WRAP = 1 << 28,
    MOTE_HAS_MATERIAL = 1 << 29,

    // The usual loops are built without these, and so pay nothing for them.
    MOTE_EXTRA_FEATURES = MOTE_INPUT_FADES | MOTE_HAS_LIVE_DRIVERS | MOTE_HAS_WRAP,
} mote_feature;

typedef enum mote_material_feature {
    MOTE_DISSOLVES = 1 << 0,
    MOTE_SCROLLS = 1 << 1,
    MOTE_HAS_MASK = 1 << 2,
    MOTE_HAS_COLOR_MAP = 1 << 3,
    MOTE_DISTORTS = 1 << 4,
    MOTE_GLOWS = 1 << 5,
    MOTE_HAS_SHADER = 1 << 6,
} mote_material_feature;

// A uniform range: middle + scale * (key * multiplier, as a signed integer).
typedef struct mote_random_range {
    uint32_t multiplier;
    float middle, scale;
} mote_random_range;

// Every ease but the step is f * (linear + f * (square + f * cube)).
typedef struct mote_ease_terms {
    float linear, square, cube;
} mote_ease_terms;

// One piece of a curve or gradient. With u the time since `start`, it gives value + slope * ease(u).
typedef struct mote_segment {
    float start;
    mote_ease_terms ease;
    float value, slope;
    float area; // under the curve, up to `start`
    float padding;
    float color[4], color_slope[4]; // of a gradient alone
} mote_segment;

// A curve or gradient as a table of segments, the first of which starts at 0. A palette has one for each colour.
typedef struct mote_spline {
    const float *starts; // padded with infinity to at least four
    mote_table segments;
    // No segment is eased or very steep, so each has been rewritten to start at 0, and u is simply the progress.
    bool linear;
} mote_spline;

typedef enum mote_baked_kind {
    MOTE_BAKED_CONSTANT,
    MOTE_BAKED_RANGE,
    MOTE_BAKED_RAMP, // between two constants
    MOTE_BAKED_RANDOM_RAMP,
    MOTE_BAKED_CURVE,
    MOTE_BAKED_CURVES,
    MOTE_BAKED_PALETTE,
    MOTE_BAKED_CURVED_RAMP, // its spline is its ease
} mote_baked_kind;

// A number that follows from a particle's key and age. Up to a ramp, `start` and `end` are both good.
typedef struct mote_baked_value {
    uint8_t kind;
    bool eased, floored, fixed_end;
    mote_random_range start, end;
    float floor;
    mote_ease_terms ease;
    const mote_spline *splines; // the low, then the high
} mote_baked_value;

typedef struct mote_baked_color {
    uint8_t kind;
    bool eased;
    bool overshoots;     // red, green and blue are not clamped as they are sampled
    uint32_t multiplier; // for a place between two gradients, or in a palette
    const mote_spline *splines;
    mote_ease_terms ease;
    mote_random_range start[4], end[4]; // see mote_color_multiplier
} mote_baked_color;

typedef enum mote_driver_input {
    MOTE_BY_TIME,
    MOTE_BY_SPEED,
    MOTE_BY_PARAMETER,
} mote_driver_input;

// Each driver's result is held within this, so that a chain of them stays finite.
#define MOTE_LARGEST_DRIVEN 1e18f

typedef struct mote_baked_driver {
    uint16_t property, item;
    uint8_t by;
    bool adds, is_color;
    int8_t column;      // of the pool's driver columns, for one whose output each particle keeps from birth; else -1
    uint64_t parameter; // the hash of its name
    float start, span;  // of the inputs that the spline's 0 to 1 stands for
    float min, max;     // the property's limits
    mote_spline spline;
} mote_baked_driver;

typedef struct mote_driver_table {
    const mote_baked_driver *drivers; // those of one property are together, in the order that they apply
    int count, columns;
    uint8_t first[MOTE_PROPERTY_COUNT]; // the index of each property's first driver, plus one
    bool follows_speed;                 // after birth
    uint64_t column_layout;             // equal for tables whose columns mean the same
} mote_driver_table;

// A colour channel in 16 bits is a byte with a fraction, which leaves room for ranges that overshoot.
enum {
    MOTE_FIXED_BYTE_BITS = 5,
    MOTE_FIXED_ONE = 255 << MOTE_FIXED_BYTE_BITS,
};

// The colour of MOTE_SIMPLE_QUADS. Each channel has its start in the low half, and its end in the high.
typedef struct mote_fixed_color {
    uint32_t multiplier[4], middle[4], width[4];
    bool ramps, clamps;
} mote_fixed_color;

typedef enum mote_shape_kind {
    MOTE_SHAPE_KIND_POINT,
    MOTE_SHAPE_KIND_LINE,
    MOTE_SHAPE_KIND_BOX,
    MOTE_SHAPE_KIND_ROUND,
    MOTE_SHAPE_KIND_MESH,
} mote_shape_kind;

typedef struct mote_shape_program {
    uint8_t kind, type, spread; // a mote_shape_kind, and the mote_shape_type that it stands for
    bool outward;
    mote_vec offset, turn;
    float rotation;
    float width, height;
    float inner_radius, radius, arc;
    mote_shape_mesh mesh;
} mote_shape_program;

typedef struct mote_force {
    int type;
    float x, y;
    float strength; // acceleration: towards the centre, or counter-clockwise round it
    float radius;   // it fades to nothing there; 0 reaches everywhere
    bool pinned;    // by mote_move_force, to `pin`
    mote_vec pin;   // in the world
} mote_force;

enum {
    MOTE_NOISE_WAVES = 4
};

// Noise is the curl of a sum of plane waves. Each pushes along its own crests, so the field has no sources or sinks.
typedef struct mote_noise_wave {
    mote_vec frequency; // turns a unit
    mote_vec push;
    uint32_t phase, phase_per_tick; // in 2^32 parts of a turn
} mote_noise_wave;

typedef struct mote_ribbon_program {
    int quads;        // of every ribbon. Those that a young particle does not need yet have no area
    int subdivisions; // quads between two points, along a curve
    int period;       // steps between two points
    float length;     // in steps
    bool stretches;
    mote_baked_value width;
    mote_baked_color color;
} mote_ribbon_program;

enum {
    MOTE_PROFILE_STEPS = 64
};

typedef struct mote_form_program {
    mote_form_type type;
    mote_baked_value inner, arc, jitter;
    mote_vec to;
    int segments, repeats; // only a beam's or a trail's repeats may be 0
    float margin;          // of the frame's width, at each side, that is not shown along the strip
    bool has_profile;
    // What the width is multiplied by, from one end to the other. Kernels load four at a time.
    float profile[MOTE_PROFILE_STEPS + 3];
} mote_form_program;

typedef struct mote_material_program {
    uint32_t features;
    mote_vec scroll;
    mote_baked_value dissolve, glow, distortion, custom_x, custom_y;
    mote_baked_color color_map;
    mote_color plain_tint; // in place of the colour map, for a renderer that cannot draw it
} mote_material_program;

// What every frame reads comes first.
typedef struct mote_program {
    uint32_t features;
    int force_count;
    const mote_driver_table *drivers; // NULL if it has none
    mote_vec fixed_turn;
    mote_baked_value size, alpha, gravity_x, gravity_y, drag, rotation, spin;
    mote_baked_color color;
    float spin_acceleration, snap;
    mote_baked_value stretch, width, height, pace;
    mote_fixed_color fixed_color;

    mote_baked_value noise_strength;
    mote_noise_wave noise[MOTE_NOISE_WAVES];
    float noise_extent; // the field is constant from this far out, where floats can no longer follow it
    const mote_force *forces;
    mote_baked_value radial_acceleration, tangential_acceleration, speed_limit, speed_factor;
    mote_baked_value orbit_radius, orbit_angle, orbit_speed;
    mote_baked_value homing_start;
    mote_ease_terms homing_ease;
    mote_vec homing_point;

    mote_baked_value life, speed, angle, inherit_velocity;
    float angle_step, launch_distance;
    mote_shape_program shape;
    mote_baked_value rate;
    bool turns, drifts;
    mote_baked_value turn, drift_x, drift_y;

    mote_ribbon_program ribbon;
    mote_form_program form;
    mote_material_program material;
} mote_program;

#endif
