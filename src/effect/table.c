#include "effect/table.h"

#include "base/limits.h"
#include "base/memory.h"

// Bounds under which an hour of motion, squared, still fits a float.
#define MAX_LENGTH 1e7
#define MAX_ANGLE 1e6
#define MAX_FACTOR 1e3
#define MAX_SECONDS 1e6

#define CHOICES_OF(name, ...) static const char *const name[] = {__VA_ARGS__, NULL}
CHOICES_OF(spaces, "world", "parent", "local");
CHOICES_OF(shapes, "point", "line", "box", "circle", "ring", "arc", "polygon", "path", "mesh", "pixels");
CHOICES_OF(spreads, "area", "edge", "radius");
CHOICES_OF(force_types, "attractor", "vortex");
CHOICES_OF(collider_types, "line", "circle", "box");
CHOICES_OF(size_units, "units", "frames");
CHOICES_OF(aligns, "none", "launch", "velocity");
CHOICES_OF(blends, "normal", "additive", "multiply", "screen", "custom");
CHOICES_OF(factors, "zero", "one", "srcColor", "oneMinusSrcColor", "srcAlpha", "oneMinusSrcAlpha", "dstColor",
           "oneMinusDstColor");
CHOICES_OF(texture_types, "auto", "single", "multi");
CHOICES_OF(fits, "longerSide", "square", "width");
CHOICES_OF(modes, "sequence", "random", "shuffle");
CHOICES_OF(filters, "linear", "nearest");
CHOICES_OF(repeats, "once", "loop", "pingPong");
CHOICES_OF(triggers, "birth", "death", "collision");
CHOICES_OF(eases, "linear", "step", "in", "out", "smooth", "inCubic", "outCubic");

enum {
    DRAWN = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_RANGE,
    TIMED = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_RAMP | 1 << MOTE_FORM_CURVE,
    CURVED = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_CURVE,
    CHANGING = DRAWN | TIMED | 1 << MOTE_FORM_CURVES,
};

// Where a property is kept.
#define AT(field) .offset = offsetof(mote_emitter, field)
#define IN(list_, type, field) .offset = offsetof(type, field), .list = (list_), .in_list = true

// What it holds: the default first, then the limits.
#define SWITCH(initial_) .kind = MOTE_KIND_SWITCH, .initial = (initial_), .max = 1
#define INTEGER(initial_, min_, max_) .kind = MOTE_KIND_INTEGER, .initial = (initial_), .min = (min_), .max = (max_)
#define NUMBER(initial_, min_, max_) .kind = MOTE_KIND_NUMBER, .initial = (initial_), .min = (min_), .max = (max_)
#define CHOICE(initial_, names)                                                                                        \
    .kind = MOTE_KIND_CHOICE, .initial = (initial_), .choices = (names), .max = (int)MOTE_COUNT_OF(names) - 2
#define VALUE(forms_, initial_, min_, max_)                                                                            \
    .kind = MOTE_KIND_VALUE, .forms = (forms_), .initial = (initial_), .min = (min_), .max = (max_)
#define COLOR(forms_) .kind = MOTE_KIND_COLOR, .forms = (forms_), .initial = 1, .min = -MAX_FACTOR, .max = MAX_FACTOR
#define LIST(type, max_) .kind = MOTE_KIND_LIST, .item_size = sizeof(type), .max = (max_)
#define NUMBERS(count, min_, max_) .kind = MOTE_KIND_NUMBERS, .max_count = (count), .min = (min_), .max = (max_)
#define POINTS(count) .kind = MOTE_KIND_POINTS, .max_count = 2 * (count), .min = -MAX_LENGTH, .max = MAX_LENGTH
#define NAMES .kind = MOTE_KIND_NAMES, .max_count = MOTE_MAX_FRAMES
#define TEXT .kind = MOTE_KIND_TEXT
#define ATLAS .kind = MOTE_KIND_ATLAS
#define POSITION NUMBER(0, -MAX_LENGTH, MAX_LENGTH)
#define SIGNED_VALUE(forms_, max_) VALUE(forms_, 0, -(max_), max_)

#define ROW(key_, place, holds, unit_, help_)                                                                          \
    { .key = (key_), .section = SECTION, place, holds, .unit = (unit_), .help = (help_) }

// A number that is 0, or else at least `least`.
#define ZERO_OR(least, max_) NUMBER(0, 0, max_), .least_positive = (least)

static const mote_row rows[MOTE_PROPERTY_COUNT] = {
#define SECTION "Emitter"
    [MOTE_PROP_NAME] = ROW("name", AT(name), TEXT, "", "What spawns, overrides and editors call this emitter."),
    [MOTE_PROP_ENABLED] =
        ROW("enabled", AT(enabled), SWITCH(true), "", "An emitter that is switched off gives no births."),
    [MOTE_PROP_CAPACITY] = ROW("capacity", AT(capacity), INTEGER(1000, 0, MOTE_MAX_PARTICLES), "particles",
                               "The most that can live at once. Births are skipped while the pool is full."),
    [MOTE_PROP_SPACE] = ROW("space", AT(space), CHOICE(MOTE_SPACE_WORLD, spaces), "",
                            "What live particles follow: nothing, the instance's parent, or the instance."),
    [MOTE_PROP_OFFSET_X] =
        ROW("offset.x", AT(offset_x), POSITION, "units",
            "Moves the shape right. Radial forces, forces and colliders stay about the instance's origin."),
    [MOTE_PROP_OFFSET_Y] = ROW("offset.y", AT(offset_y), POSITION, "units", "Moves the shape up."),
    [MOTE_PROP_LAYER] = ROW("layer", AT(layer), INTEGER(0, -32768, 32767), "",
                            "Added to the instance's layer. Higher layers draw in front."),
    [MOTE_PROP_NEWEST_FIRST] =
        ROW("newestFirst", AT(newest_first), SWITCH(false), "", "Draws new particles behind old ones."),
#undef SECTION

#define SECTION "Emission"
    [MOTE_PROP_DELAY] = ROW("delay", AT(delay), NUMBER(0, 0, MAX_SECONDS), "s", "The wait before it starts."),
    [MOTE_PROP_DURATION] = ROW("duration", AT(duration), NUMBER(0, 0, MAX_SECONDS), "s",
                               "How long it emits; 0 is for ever. One that loops is at least 0.001."),
    [MOTE_PROP_LOOP] = ROW("loop", AT(loop), SWITCH(false), "", "Starts again at the end of the duration."),
    [MOTE_PROP_PREWARM] =
        ROW("prewarm", AT(prewarm), NUMBER(0, 0, 60), "s", "Starts as if it had already played for this long."),
    [MOTE_PROP_RATE] = ROW("rate", AT(rate), VALUE(TIMED, 10, 0, 1.1e9), "particles/s",
                           "Births by time. A ramp or a curve runs over the duration."),
    [MOTE_PROP_RATE_BY_DISTANCE] = ROW("rateByDistance", AT(rate_by_distance), NUMBER(0, 0, MAX_FACTOR),
                                       "particles/unit", "Births by the distance that the instance travels."),
    [MOTE_PROP_CHANCE] = ROW("chance", AT(chance), NUMBER(1, 0, 1), "", "The share of births that take place."),
    [MOTE_PROP_BURSTS] = ROW("bursts", AT(bursts), LIST(mote_burst, MOTE_MAX_ITEMS), "", "Many births at one moment."),
    [MOTE_PROP_BURST_TIME] = ROW("bursts[].time", IN(MOTE_PROP_BURSTS, mote_burst, time), NUMBER(0, 0, MAX_SECONDS),
                                 "s", "When it first fires, in each cycle of the emitter."),
    [MOTE_PROP_BURST_COUNT] = ROW("bursts[].count", IN(MOTE_PROP_BURSTS, mote_burst, count),
                                  VALUE(DRAWN, 10, 0, MOTE_MAX_PARTICLES), "particles", "Births at each firing."),
    [MOTE_PROP_BURST_INTERVAL] =
        ROW("bursts[].interval", IN(MOTE_PROP_BURSTS, mote_burst, interval), ZERO_OR(1e-4F, MAX_SECONDS), "s",
            "The time between firings: at least 0.0001, or 0 to fire once."),
    [MOTE_PROP_BURST_CYCLES] = ROW("bursts[].cycles", IN(MOTE_PROP_BURSTS, mote_burst, cycles), INTEGER(1, 0, 1e9), "",
                                   "How many times it fires; 0 is for as long as the emitter runs."),
    [MOTE_PROP_CUES] = ROW("cues", AT(cues), LIST(mote_cue, MOTE_MAX_ITEMS), "",
                           "Named moments that the host reads as events, to play a sound or shake the screen."),
    [MOTE_PROP_CUE_NAME] =
        ROW("cues[].name", IN(MOTE_PROP_CUES, mote_cue, name), TEXT, "", "The name that its event carries."),
    [MOTE_PROP_CUE_TIME] = ROW("cues[].time", IN(MOTE_PROP_CUES, mote_cue, time), NUMBER(0, 0, MAX_SECONDS), "s",
                               "When it comes, in each cycle of the emitter."),
#undef SECTION

#define SECTION "Shape"
    [MOTE_PROP_SHAPE_TYPE] = ROW("shape.type", AT(shape.type), CHOICE(MOTE_SHAPE_POINT, shapes), "",
                                 "Where particles are born. Shapes are centred on the offset."),
    [MOTE_PROP_SHAPE_WIDTH] = ROW("shape.width", AT(shape.width), NUMBER(0, 0, MAX_LENGTH), "units",
                                  "A box's width or a line's length. For pixels, 0 takes the frame's own."),
    [MOTE_PROP_SHAPE_HEIGHT] = ROW("shape.height", AT(shape.height), NUMBER(0, 0, MAX_LENGTH), "units",
                                   "A box's height. For pixels, 0 takes the frame's own."),
    [MOTE_PROP_SHAPE_RADIUS] = ROW("shape.radius", AT(shape.radius), NUMBER(50, 0, MAX_LENGTH), "units",
                                   "The radius of a circle, a ring or an arc."),
    [MOTE_PROP_SHAPE_INNER_RADIUS] = ROW("shape.innerRadius", AT(shape.inner_radius), NUMBER(0, 0, MAX_LENGTH), "units",
                                         "The radius of the hole in a ring or an arc."),
    [MOTE_PROP_SHAPE_ARC] = ROW("shape.arc", AT(shape.arc), NUMBER(90, 0, 360), "degrees",
                                "The sweep of an arc, counter-clockwise from +x."),
    [MOTE_PROP_SHAPE_ROTATION] = ROW("shape.rotation", AT(shape.rotation), NUMBER(0, -MAX_ANGLE, MAX_ANGLE), "degrees",
                                     "Turns the shape counter-clockwise."),
    [MOTE_PROP_SHAPE_POINTS] = ROW("shape.points", AT(shape.points), POINTS(MOTE_MAX_MESH_POINTS), "units",
                                   "The corners of a polygon, a path or a mesh."),
    [MOTE_PROP_SHAPE_INDICES] =
        ROW("shape.indices", AT(shape.indices), NUMBERS(6 * MOTE_MAX_MESH_POINTS, 0, MOTE_MAX_MESH_POINTS - 1), "",
            "Numbers of points, from 0: threes for a mesh's triangles, pairs for a path's segments. A path with none "
            "joins its points in turn."),
    [MOTE_PROP_SHAPE_ATLAS] = ROW("shape.atlas", AT(shape.atlas), ATLAS, "",
                                  "The picture whose opaque pixels emit. Without one, the emitter's texture does."),
    [MOTE_PROP_SHAPE_FRAME] = ROW("shape.frame", AT(shape.frame), TEXT, "",
                                  "The frame whose opaque pixels emit. Without one, the first does."),
    [MOTE_PROP_SHAPE_SPREAD] = ROW(
        "shape.spread", AT(shape.spread), CHOICE(MOTE_SPREAD_AREA, spreads), "",
        "Even over the area, even along the edge, or for round shapes even in radius, which is denser in the middle."),
    [MOTE_PROP_SHAPE_OUTWARD] = ROW("shape.outward", AT(shape.outward), SWITCH(false), "",
                                    "Counts the angle from the outward direction at the place of birth."),
#undef SECTION

#define SECTION "Launch"
    [MOTE_PROP_LIFE] = ROW("life", AT(life), VALUE(DRAWN, 1, -MOTE_MAX_LIFE_SECONDS, MOTE_MAX_LIFE_SECONDS), "s",
                           "How long a particle lives. One that draws 0 or less is never seen."),
    [MOTE_PROP_SPEED] = ROW("speed", AT(speed), SIGNED_VALUE(DRAWN, MAX_LENGTH), "units/s", "The speed at birth."),
    [MOTE_PROP_ANGLE] = ROW("angle", AT(angle), SIGNED_VALUE(DRAWN, MAX_ANGLE), "degrees",
                            "The direction at birth, counter-clockwise from +x."),
    [MOTE_PROP_ANGLE_STEP] = ROW("angleStep", AT(angle_step), NUMBER(0, -MAX_ANGLE, MAX_ANGLE), "degrees",
                                 "Added to the angle for each further particle of a burst, to make an even fan."),
    [MOTE_PROP_LAUNCH_DISTANCE] =
        ROW("launchDistance", AT(launch_distance), POSITION, "units",
            "Starts a particle this far along its angle, so that a fan begins as an even ring."),
    [MOTE_PROP_INHERIT_VELOCITY] = ROW("inheritVelocity", AT(inherit_velocity), SIGNED_VALUE(DRAWN, MAX_FACTOR), "",
                                       "The share of the instance's velocity that a particle takes at birth."),
    [MOTE_PROP_PACE] = ROW(
        "pace", AT(pace), VALUE(CURVED, 1, 0, 1), "",
        "A curve from the share of life lived to the share that every other curve sees, flipbooks aside. 1 is none."),
#undef SECTION

#define SECTION "Motion"
    [MOTE_PROP_GRAVITY_X] =
        ROW("gravity.x", AT(gravity_x), SIGNED_VALUE(CHANGING, MAX_LENGTH), "units/s^2", "Acceleration to the right."),
    [MOTE_PROP_GRAVITY_Y] = ROW("gravity.y", AT(gravity_y), SIGNED_VALUE(CHANGING, MAX_LENGTH), "units/s^2",
                                "Acceleration upward; negative falls."),
    [MOTE_PROP_GRAVITY_UPRIGHT] = ROW("gravity.upright", AT(gravity_upright), SWITCH(false), "",
                                      "Keeps gravity from turning or mirroring with the instance."),
    [MOTE_PROP_RADIAL_ACCELERATION] =
        ROW("radialAcceleration", AT(radial_acceleration), SIGNED_VALUE(CHANGING, MAX_LENGTH), "units/s^2",
            "Acceleration away from where the instance was at the particle's birth."),
    [MOTE_PROP_TANGENTIAL_ACCELERATION] =
        ROW("tangentialAcceleration", AT(tangential_acceleration), SIGNED_VALUE(CHANGING, MAX_LENGTH), "units/s^2",
            "Acceleration counter-clockwise round that point."),
    [MOTE_PROP_DRAG] =
        ROW("drag", AT(drag), VALUE(CHANGING, 0, 0, MAX_FACTOR), "1/s", "Slows a particle in proportion to its speed."),
    [MOTE_PROP_SPEED_LIMIT] = ROW("speedLimit", AT(speed_limit), VALUE(CHANGING, 0, 0, MAX_LENGTH), "units/s",
                                  "The highest speed; 0 is no limit."),
    [MOTE_PROP_SPEED_FACTOR] = ROW("speedFactor", AT(speed_factor), VALUE(CHANGING, 1, -MAX_FACTOR, MAX_FACTOR), "",
                                   "Multiplies the distance travelled, and leaves the velocity as it is."),
    [MOTE_PROP_ORBIT_RADIUS] = ROW("orbit.radius", AT(orbit_radius), SIGNED_VALUE(CHANGING, MAX_LENGTH), "units",
                                   "A particle circles at this distance from where it would otherwise be."),
    [MOTE_PROP_ORBIT_ANGLE] = ROW("orbit.angle", AT(orbit_angle), SIGNED_VALUE(DRAWN, MAX_ANGLE), "degrees",
                                  "Where on the circle it starts, counter-clockwise from +x."),
    [MOTE_PROP_ORBIT_SPEED] = ROW("orbit.speed", AT(orbit_speed), SIGNED_VALUE(CHANGING, MAX_ANGLE), "degrees/s",
                                  "How fast it circles, counter-clockwise."),
    [MOTE_PROP_NOISE_STRENGTH] = ROW("noise.strength", AT(noise_strength), SIGNED_VALUE(CHANGING, MAX_LENGTH),
                                     "units/s^2", "How hard curl noise stirs the particles."),
    [MOTE_PROP_NOISE_SIZE] =
        ROW("noise.size", AT(noise_size), NUMBER(100, 0.01F, MAX_LENGTH), "units", "The size of its swirls."),
    [MOTE_PROP_NOISE_RATE] =
        ROW("noise.rate", AT(noise_rate), NUMBER(1, 0, MAX_FACTOR), "1/s", "How fast the swirls change."),
    [MOTE_PROP_FORCES] = ROW("forces", AT(forces), LIST(mote_force, MOTE_MAX_ITEMS), "",
                             "Attractors and vortices, which the host can move."),
    [MOTE_PROP_FORCE_TYPE] =
        ROW("forces[].type", IN(MOTE_PROP_FORCES, mote_force, type), CHOICE(MOTE_FORCE_ATTRACTOR, force_types), "",
            "Pulls towards its centre, or pushes counter-clockwise round it."),
    [MOTE_PROP_FORCE_X] = ROW("forces[].x", IN(MOTE_PROP_FORCES, mote_force, x), POSITION, "units",
                              "Its centre, right of the instance's origin."),
    [MOTE_PROP_FORCE_Y] = ROW("forces[].y", IN(MOTE_PROP_FORCES, mote_force, y), POSITION, "units",
                              "Its centre, above the instance's origin."),
    [MOTE_PROP_FORCE_STRENGTH] =
        ROW("forces[].strength", IN(MOTE_PROP_FORCES, mote_force, strength), NUMBER(100, -MAX_LENGTH, MAX_LENGTH),
            "units/s^2", "Its acceleration. A negative one repels, or turns clockwise."),
    [MOTE_PROP_FORCE_RADIUS] =
        ROW("forces[].radius", IN(MOTE_PROP_FORCES, mote_force, radius), ZERO_OR(1e-3F, MAX_LENGTH), "units",
            "It fades to nothing at this distance; 0 reaches everywhere."),
    [MOTE_PROP_HOMING_START] = ROW(
        "homing.start", AT(homing_start), VALUE(DRAWN, 1, 0, 1), "",
        "The share of its life after which a particle heads for the target, to land on it as it dies. 1 is no homing."),
    [MOTE_PROP_HOMING_EASE] = ROW("homing.ease", AT(homing_ease), CHOICE(MOTE_EASE_IN, eases), "", "How it closes in."),
    [MOTE_PROP_HOMING_X] = ROW("homing.x", AT(homing_x), POSITION, "units",
                               "The target, right of the instance's origin, until the host sets one."),
    [MOTE_PROP_HOMING_Y] = ROW("homing.y", AT(homing_y), POSITION, "units", "The target, above the instance's origin."),
#undef SECTION

#define SECTION "Collision"
    [MOTE_PROP_COLLISION_WORLD] = ROW("collision.world", AT(collides_with_world), SWITCH(false), "",
                                      "Also collides with the host's colliders and tile grid."),
    [MOTE_PROP_COLLISION_BOUNCE] = ROW("collision.bounce", AT(bounce), VALUE(DRAWN, 0.5, 0, 1), "",
                                       "The share of the speed into a surface that comes back."),
    [MOTE_PROP_COLLISION_FRICTION] = ROW("collision.friction", AT(friction), VALUE(DRAWN, 0, 0, 1), "",
                                         "The share of the speed along a surface that a hit takes."),
    [MOTE_PROP_COLLISION_LIFE_LOSS] = ROW("collision.lifeLoss", AT(life_loss), NUMBER(0, 0, 1), "",
                                          "The share of its life that a hit costs a particle; 1 kills."),
    [MOTE_PROP_COLLIDERS] = ROW("colliders", AT(colliders), LIST(mote_obstacle, MOTE_MAX_ITEMS), "",
                                "The emitter's own obstacles and kill zones."),
    [MOTE_PROP_COLLIDER_TYPE] = ROW("colliders[].type", IN(MOTE_PROP_COLLIDERS, mote_obstacle, type),
                                    CHOICE(MOTE_COLLIDER_LINE, collider_types), "", "Its shape."),
    [MOTE_PROP_COLLIDER_X] = ROW("colliders[].x", IN(MOTE_PROP_COLLIDERS, mote_obstacle, x), POSITION, "units",
                                 "Its centre, right of the instance's origin."),
    [MOTE_PROP_COLLIDER_Y] = ROW("colliders[].y", IN(MOTE_PROP_COLLIDERS, mote_obstacle, y), POSITION, "units",
                                 "Its centre, above the instance's origin."),
    [MOTE_PROP_COLLIDER_WIDTH] = ROW("colliders[].width", IN(MOTE_PROP_COLLIDERS, mote_obstacle, width),
                                     NUMBER(100, 0, MAX_LENGTH), "units", "A box's width or a line's length."),
    [MOTE_PROP_COLLIDER_HEIGHT] = ROW("colliders[].height", IN(MOTE_PROP_COLLIDERS, mote_obstacle, height),
                                      NUMBER(100, 0, MAX_LENGTH), "units", "A box's height."),
    [MOTE_PROP_COLLIDER_RADIUS] = ROW("colliders[].radius", IN(MOTE_PROP_COLLIDERS, mote_obstacle, radius),
                                      NUMBER(50, 0, MAX_LENGTH), "units", "A circle's radius."),
    [MOTE_PROP_COLLIDER_ROTATION] = ROW("colliders[].rotation", IN(MOTE_PROP_COLLIDERS, mote_obstacle, rotation),
                                        NUMBER(0, -MAX_ANGLE, MAX_ANGLE), "degrees", "Turns it counter-clockwise."),
    [MOTE_PROP_COLLIDER_KILL] = ROW("colliders[].kill", IN(MOTE_PROP_COLLIDERS, mote_obstacle, kill), SWITCH(false), "",
                                    "Makes it a kill zone: particles that touch it die."),
#undef SECTION

#define SECTION "Size and rotation"
    [MOTE_PROP_SIZE] = ROW("size", AT(size), VALUE(CHANGING, 16, -MAX_LENGTH, MAX_LENGTH), "units",
                           "The longer side of the untrimmed frame. What is drawn below 0 is 0."),
    [MOTE_PROP_SIZE_UNIT] =
        ROW("sizeUnit", AT(size_unit), CHOICE(MOTE_SIZE_IN_UNITS, size_units), "",
            "Whether size is in world units, or a multiple of each frame's own pixels at the atlas's scale."),
    [MOTE_PROP_WIDTH] = ROW("width", AT(width), VALUE(CHANGING, 1, -MAX_FACTOR, MAX_FACTOR), "",
                            "Multiplies the width. A negative one flips the picture."),
    [MOTE_PROP_HEIGHT] = ROW("height", AT(height), VALUE(CHANGING, 1, -MAX_FACTOR, MAX_FACTOR), "",
                             "Multiplies the height. A negative one flips the picture."),
    [MOTE_PROP_STRETCH] = ROW("stretch", AT(stretch), VALUE(DRAWN, 0, 0, MAX_FACTOR), "s",
                              "Adds the distance travelled in this time to the width. Use it with align."),
    [MOTE_PROP_ROTATION] =
        ROW("rotation", AT(rotation), SIGNED_VALUE(CHANGING, MAX_ANGLE), "degrees", "Turns the picture clockwise."),
    [MOTE_PROP_SPIN] = ROW("spin", AT(spin), SIGNED_VALUE(DRAWN, MAX_ANGLE), "degrees/s",
                           "Adds to the rotation as the particle ages."),
    [MOTE_PROP_SPIN_ACCELERATION] = ROW("spinAcceleration", AT(spin_acceleration), NUMBER(0, -MAX_ANGLE, MAX_ANGLE),
                                        "degrees/s^2", "Adds to the spin as the particle ages."),
    [MOTE_PROP_ALIGN] = ROW("align", AT(align), CHOICE(MOTE_ALIGN_NONE, aligns), "",
                            "Points the picture's +x where the particle was launched, or where it is going."),
    [MOTE_PROP_SNAP] = ROW("snap", AT(snap), ZERO_OR(1e-3F, MAX_LENGTH), "units",
                           "Draws particles on a grid of this size, for pixel art; 0 is none."),
#undef SECTION

#define SECTION "Colour"
    [MOTE_PROP_COLOR] =
        ROW("color", AT(color), COLOR(CHANGING | 1 << MOTE_FORM_PALETTE), "",
            "Multiplies the picture. Each channel of a range is drawn on its own, then clamped to 0..1."),
    [MOTE_PROP_COLOR_OVERSHOOT] = ROW("colorOvershoot", AT(color_overshoot), SWITCH(false), "",
                                      "Clamps red, green and blue when they are drawn instead of at birth, so that a "
                                      "channel past 1 stays bright for longer."),
    [MOTE_PROP_ALPHA] = ROW("alpha", AT(alpha), VALUE(CHANGING, 1, 0, 1), "", "Multiplies the colour's alpha."),
    [MOTE_PROP_BLEND] = ROW("blend", AT(blend), CHOICE(MOTE_BLEND_NORMAL, blends), "",
                            "How particles mix with what is behind them. Normal and additive share a draw call."),
    [MOTE_PROP_ADDITIVE] =
        ROW("additive", AT(additive), NUMBER(0, 0, 1), "", "How far a normal blend leans to additive."),
    [MOTE_PROP_BLEND_SOURCE] = ROW("customBlend.source", AT(blend_source), CHOICE(MOTE_FACTOR_ONE, factors), "",
                                   "What a custom blend multiplies the particle by."),
    [MOTE_PROP_BLEND_DESTINATION] =
        ROW("customBlend.destination", AT(blend_destination), CHOICE(MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, factors), "",
            "What a custom blend multiplies the background by."),
    [MOTE_PROP_BLEND_PREMULTIPLY_COLOR] =
        ROW("customBlend.premultiplyColor", AT(premultiply_color), SWITCH(true), "",
            "Whether a custom blend gets the particle's colour multiplied by its alpha."),
    [MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE] = ROW("customBlend.premultiplyTexture", AT(premultiply_texture), SWITCH(true),
                                                "", "Whether a custom blend gets the texture multiplied by its alpha."),
#undef SECTION

#define SECTION "Texture"
    [MOTE_PROP_TEXTURE_TYPE] =
        ROW("texture.type", AT(texture.type), CHOICE(MOTE_TEXTURE_AUTO, texture_types), "",
            "One picture for all particles, or a frame of the atlas for each. Auto is multi if there is an atlas."),
    [MOTE_PROP_TEXTURE_IMAGE] =
        ROW("texture.image", AT(texture.image), ATLAS, "",
            "The single picture. Without one, the atlas's first chosen frame stands in, or else a soft dot."),
    [MOTE_PROP_TEXTURE_FIT] = ROW("texture.fit", AT(texture.fit), CHOICE(MOTE_FIT_LONGER_SIDE, fits), "",
                                  "What size means for the single picture: its longer side, both sides, or its width."),
    [MOTE_PROP_TEXTURE_ATLAS] = ROW("texture.atlas", AT(texture.atlas), ATLAS, "", "The frames that particles take."),
    [MOTE_PROP_TEXTURE_FRAMES] = ROW("texture.frames", AT(texture.frames), NAMES, "",
                                     "Names of frames or animations, or patterns with * and ?. None is every frame."),
    [MOTE_PROP_TEXTURE_MODE] = ROW("texture.mode", AT(texture.mode), CHOICE(MOTE_MODE_SEQUENCE, modes), "",
                                   "How a particle picks its frame or clip. Shuffle repeats none until all were used."),
    [MOTE_PROP_TEXTURE_WEIGHTS] =
        ROW("texture.weights", AT(texture.weights), NUMBERS(MOTE_MAX_FRAMES, 0, 1e6), "",
            "In random mode, how likely each frame or clip is, in order. Missing ones are 1."),
    [MOTE_PROP_TEXTURE_FILTER] = ROW("texture.filter", AT(texture.filter), CHOICE(MOTE_FILTER_LINEAR, filters), "",
                                     "Nearest keeps pixel art sharp."),
    [MOTE_PROP_CLIPS] = ROW("texture.clips", AT(texture.clips), LIST(mote_clip, MOTE_MAX_ITEMS), "",
                            "Flipbooks. If there are any, each particle picks one in place of a frame."),
    [MOTE_PROP_CLIP_FRAMES] =
        ROW("texture.clips[].frames", IN(MOTE_PROP_CLIPS, mote_clip, frames), NAMES, "",
            "Its frames, animations or patterns, in order; repeats are kept. None takes the texture's."),
    [MOTE_PROP_CLIP_FPS] = ROW("texture.clips[].fps", IN(MOTE_PROP_CLIPS, mote_clip, fps), ZERO_OR(1e-3F, MAX_FACTOR),
                               "frames/s", "Its frame rate; 0 plays it once over the particle's life."),
    [MOTE_PROP_CLIP_ATLAS_TIMING] = ROW("texture.clips[].atlasTiming", IN(MOTE_PROP_CLIPS, mote_clip, atlas_timing),
                                        SWITCH(false), "", "Uses the atlas's own frame durations, where it has them."),
    [MOTE_PROP_CLIP_REPEAT] = ROW("texture.clips[].repeat", IN(MOTE_PROP_CLIPS, mote_clip, repeat),
                                  CHOICE(MOTE_REPEAT_LOOP, repeats), "", "What follows its last frame."),
    [MOTE_PROP_CLIP_RANDOM_START] = ROW("texture.clips[].randomStart", IN(MOTE_PROP_CLIPS, mote_clip, random_start),
                                        SWITCH(false), "", "Starts each particle on a frame of its own."),
#undef SECTION

#define SECTION "Ribbon"
    [MOTE_PROP_RIBBON_LENGTH] = ROW("ribbon.length", AT(ribbon_length), ZERO_OR(1e-3F, 60), "s",
                                    "How much of its path each particle trails behind it; 0 is no ribbon."),
    [MOTE_PROP_RIBBON_POINTS] = ROW("ribbon.points", AT(ribbon_points), INTEGER(16, 2, MOTE_MAX_RIBBON_POINTS), "",
                                    "The most points along a ribbon."),
    [MOTE_PROP_RIBBON_WIDTH] = ROW("ribbon.width", AT(ribbon_width), VALUE(CHANGING, 1, 0, MAX_FACTOR), "",
                                   "Multiplies the particle's size, from head to tail."),
    [MOTE_PROP_RIBBON_COLOR] = ROW("ribbon.color", AT(ribbon_color), COLOR(CHANGING), "",
                                   "Multiplies the particle's colour, from head to tail."),
    [MOTE_PROP_RIBBON_STRETCH] = ROW("ribbon.stretch", AT(ribbon_stretch), SWITCH(false), "",
                                     "Stretches the whole frame along the ribbon, instead of its middle column."),
    [MOTE_PROP_RIBBON_HEAD] = ROW("ribbon.head", AT(ribbon_head), SWITCH(true), "", "Draws the particle as well."),
#undef SECTION

#define SECTION "Sub-emitters"
    [MOTE_PROP_SPAWNS] =
        ROW("spawns", AT(spawns), LIST(mote_spawn, MOTE_MAX_SPAWNS), "",
            "Births in other emitters that this one's particles set off. An emitter that a spawn names "
            "emits in no other way."),
    [MOTE_PROP_SPAWN_ON] = ROW("spawns[].on", IN(MOTE_PROP_SPAWNS, mote_spawn, on), CHOICE(MOTE_EVENT_DEATH, triggers),
                               "", "What sets it off."),
    [MOTE_PROP_SPAWN_EMITTER] = ROW("spawns[].emitter", IN(MOTE_PROP_SPAWNS, mote_spawn, emitter), TEXT, "",
                                    "The name of the emitter, or emitters, that give the births."),
    [MOTE_PROP_SPAWN_COUNT] = ROW("spawns[].count", IN(MOTE_PROP_SPAWNS, mote_spawn, count), VALUE(DRAWN, 1, 0, 65535),
                                  "particles", "Births each time."),
    [MOTE_PROP_SPAWN_CHANCE] = ROW("spawns[].chance", IN(MOTE_PROP_SPAWNS, mote_spawn, chance), NUMBER(1, 0, 1), "",
                                   "The share of times that it goes off."),
    [MOTE_PROP_SPAWN_INHERIT_COLOR] = ROW("spawns[].inheritColor", IN(MOTE_PROP_SPAWNS, mote_spawn, inherit_color),
                                          SWITCH(false), "", "The new particles take on their parent's colour."),
    [MOTE_PROP_SPAWN_INHERIT_SIZE] = ROW("spawns[].inheritSize", IN(MOTE_PROP_SPAWNS, mote_spawn, inherit_size),
                                         SWITCH(false), "", "Their size is multiplied by its size."),
    [MOTE_PROP_SPAWN_INHERIT_FRAME] = ROW("spawns[].inheritFrame", IN(MOTE_PROP_SPAWNS, mote_spawn, inherit_frame),
                                          SWITCH(false), "", "They take its frame."),
    [MOTE_PROP_SPAWN_INHERIT_VELOCITY] =
        ROW("spawns[].inheritVelocity", IN(MOTE_PROP_SPAWNS, mote_spawn, inherit_velocity), NUMBER(0, -10, 10), "",
            "The share of its velocity that they take."),
#undef SECTION

#define SECTION "Events"
    [MOTE_PROP_EVENTS_BIRTH] =
        ROW("events.birth", AT(birth_events), SWITCH(false), "", "Tells the host of each birth."),
    [MOTE_PROP_EVENTS_DEATH] =
        ROW("events.death", AT(death_events), SWITCH(false), "", "Tells the host of each death."),
    [MOTE_PROP_EVENTS_COLLISION] =
        ROW("events.collision", AT(collision_events), SWITCH(false), "", "Tells the host of each hit."),
    [MOTE_PROP_EVENTS_CAPACITY] = ROW("events.capacity", AT(event_capacity), INTEGER(256, 0, 65536), "events",
                                      "The most in one update. The rest are dropped and counted."),
#undef SECTION

#define SECTION "Quality"
    [MOTE_PROP_ESSENTIAL] = ROW("essential", AT(essential), SWITCH(false), "",
                                "Emits in full whatever the world's quality scale. Set it where the effect's meaning "
                                "depends on every particle."),
#undef SECTION
};

const mote_row *mote_row_of(mote_property property) {
    return (unsigned)property < MOTE_PROPERTY_COUNT ? &rows[property] : NULL;
}

mote_property mote_list_end(mote_property list) {
    int end = (int)list + 1;
    while (end < MOTE_PROPERTY_COUNT && rows[end].in_list) {
        end++;
    }
    return (mote_property)end;
}

const char *const *mote_ease_names(void) {
    return eases;
}
