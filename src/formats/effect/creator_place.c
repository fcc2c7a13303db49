// Where a node is, and working that into its emitter's properties.
#include "effect/emitter.h"
#include "formats/effect/creator.h"

#include <math.h>

#define RADIANS_A_DEGREE 0.017453292519943295

typedef mote_creator_transform transform;

mote_creator_transform mote_creator_identity(void) {
    return (transform){.xx = 1, .yy = 1};
}

static transform rotation_by(double degrees) {
    double sine = sin(degrees * RADIANS_A_DEGREE);
    double cosine = cos(degrees * RADIANS_A_DEGREE);
    return (transform){cosine, sine, -sine, cosine, .angle = degrees};
}

// As seen along z. Half a turn about y, which is how sprites are often flipped, comes out as a mirror.
static transform rotation_of(double x, double y, double z, double w) {
    return (transform){1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * y - z * w), 1 - 2 * (x * x + z * z),
                       .angle = 2 * atan2(z, w) / RADIANS_A_DEGREE};
}

static transform read_quaternion(mote_creator *creator, const mote_creator_object *node, const char *key) {
    return rotation_of(mote_creator_number(creator, node, key, "x", 0), mote_creator_number(creator, node, key, "y", 0),
                       mote_creator_number(creator, node, key, "z", 0),
                       mote_creator_number(creator, node, key, "w", 1));
}

static bool has(mote_creator *creator, const mote_creator_object *node, const char *key) {
    return mote_creator_get(creator, node, key, NULL).node != NULL;
}

static transform scaled(transform turn, double x, double y) {
    return (transform){turn.xx * x, turn.xy * x, turn.yx * y, turn.yy * y, turn.x, turn.y, turn.angle};
}

// Later Creator 2: position, quaternion and scale in one list, which may have one more number in front.
static transform read_packed(mote_creator *creator, const mote_creator_object *node, mote_creator_value list) {
    double numbers[11] = {0};
    int count = list.node->count;
    bool valid = count == 10 || count == 11;
    double *to = numbers;
    for (const mote_node *item = list.node->first; valid && item; item = item->next) {
        valid = mote_node_number(item, to++);
    }
    if (!valid) {
        mote_document_fail(list.file->document, list.node, MOTE_ERROR_INVALID,
                           "_trs: it needs 10 numbers; save the file again in Creator");
        return mote_creator_identity();
    }
    const double *trs = numbers + count - 10;
    transform own = has(creator, node, "_eulerAngles")
                        ? rotation_by(mote_creator_number(creator, node, "_eulerAngles", "z", 0))
                        : rotation_of(trs[3], trs[4], trs[5], trs[6]);
    own.x = trs[0];
    own.y = trs[1];
    return scaled(own, trs[7], trs[8]);
}

// Creator 1 to 2.1.
static transform read_early(mote_creator *creator, const mote_creator_object *node) {
    double clockwise = mote_creator_number(creator, node, "_rotationX", NULL, 0);
    transform own = clockwise != 0 ? rotation_by(-clockwise) : read_quaternion(creator, node, "_quat");
    own.x = mote_creator_number(creator, node, "_position", "x", 0);
    own.y = mote_creator_number(creator, node, "_position", "y", 0);
    return scaled(
        own, mote_creator_number(creator, node, "_scale", "x", mote_creator_number(creator, node, "_scaleX", NULL, 1)),
        mote_creator_number(creator, node, "_scale", "y", mote_creator_number(creator, node, "_scaleY", NULL, 1)));
}

static transform read_creator3(mote_creator *creator, const mote_creator_object *node) {
    transform own = has(creator, node, "_lrot") ? read_quaternion(creator, node, "_lrot")
                                                : rotation_by(mote_creator_number(creator, node, "_euler", "z", 0));
    own.x = mote_creator_number(creator, node, "_lpos", "x", 0);
    own.y = mote_creator_number(creator, node, "_lpos", "y", 0);
    return scaled(own, mote_creator_number(creator, node, "_lscale", "x", 1),
                  mote_creator_number(creator, node, "_lscale", "y", 1));
}

static transform read_transform(mote_creator *creator, const mote_creator_object *node) {
    mote_creator_value packed = mote_creator_get(creator, node, "_trs", "array");
    if (packed.node) {
        return read_packed(creator, node, packed);
    }
    static const char *const early_keys[] = {"_position", "_scale", "_scaleX", "_scaleY", "_quat", "_rotationX"};
    for (size_t i = 0; i < sizeof early_keys / sizeof early_keys[0]; i++) {
        if (has(creator, node, early_keys[i])) {
            return read_early(creator, node);
        }
    }
    return read_creator3(creator, node);
}

mote_creator_transform mote_creator_world_transform(mote_creator *creator, const mote_creator_object *node,
                                                    mote_creator_transform parent) {
    transform own = read_transform(creator, node);
    return (transform){parent.xx * own.xx + parent.yx * own.xy,
                       parent.xy * own.xx + parent.yy * own.xy,
                       parent.xx * own.yx + parent.yx * own.yy,
                       parent.xy * own.yx + parent.yy * own.yy,
                       parent.xx * own.x + parent.yx * own.y + parent.x,
                       parent.xy * own.x + parent.yy * own.y + parent.y,
                       parent.angle + own.angle};
}

// Drops the noise of sines and cosines, and the sign of a zero, which would show in a saved file.
static double tidy(double number) {
    return fabs(number) < 1e9 ? round(number * 1e6) / 1e6 + 0.0 : number;
}

static mote_span map_span(mote_range range, double factor, double shift) {
    double a = tidy(range.min[0] * factor + shift);
    double b = tidy(range.max[0] * factor + shift);
    return (mote_span){fmin(a, b), fmax(a, b)};
}

static mote_value value_of(const mote_import *import, mote_property property) {
    mote_value value = {0};
    mote_emitter_get(import->emitter, property, 0, &value);
    if (value.form == MOTE_FORM_CONSTANT) {
        value.start = (mote_range){{(float)value.number}, {(float)value.number}};
    }
    return value;
}

static void map_property(mote_import *import, mote_property property, double factor, double shift) {
    if (factor == 1 && shift == 0) {
        return;
    }
    mote_value value = value_of(import, property);
    if (value.form == MOTE_FORM_RAMP) {
        mote_import_ramp(import, property, map_span(value.start, factor, shift), map_span(value.end, factor, shift));
    } else {
        mote_import_range(import, property, map_span(value.start, factor, shift));
    }
}

// The space that the particles live in, as a mirror in y, then a scale and a turn.
typedef struct similarity {
    double mirror, scale, turn;
} similarity;

static void place_gravity_mode(mote_import *import, transform space, similarity like, double aim) {
    double gravity_x = value_of(import, MOTE_PROP_GRAVITY_X).number;
    double gravity_y = value_of(import, MOTE_PROP_GRAVITY_Y).number;
    mote_import_set(import, MOTE_PROP_GRAVITY_X, tidy(space.xx * gravity_x + space.yx * gravity_y));
    mote_import_set(import, MOTE_PROP_GRAVITY_Y, tidy(space.xy * gravity_x + space.yy * gravity_y));
    map_property(import, MOTE_PROP_ANGLE, like.mirror, aim);
    map_property(import, MOTE_PROP_SPEED, like.scale, 0);
    map_property(import, MOTE_PROP_RADIAL_ACCELERATION, like.scale, 0);
    map_property(import, MOTE_PROP_TANGENTIAL_ACCELERATION, like.scale * like.mirror, 0);
    if (value_of(import, MOTE_PROP_SHAPE_TYPE).number == MOTE_SHAPE_BOX) {
        map_property(import, MOTE_PROP_SHAPE_WIDTH, hypot(space.xx, space.xy), 0);
        map_property(import, MOTE_PROP_SHAPE_HEIGHT, hypot(space.yx, space.yy), 0);
        mote_import_set(import, MOTE_PROP_SHAPE_ROTATION, like.turn);
    }
}

// Radial and tangential acceleration are about the instance's origin, so away from it a force takes the place of each.
// Returns whether a variance was lost.
static bool move_to_force(mote_import *import, mote_property property, mote_force_type type, transform node) {
    mote_range range = value_of(import, property).start;
    double mean = ((double)range.min[0] + range.max[0]) / 2;
    mote_import_set(import, property, 0);
    if (mean != 0) {
        int item = (int)value_of(import, MOTE_PROP_FORCES).number;
        mote_import_set(import, MOTE_PROP_FORCES, item + 1);
        mote_import_item(import, MOTE_PROP_FORCE_TYPE, item, type);
        mote_import_item(import, MOTE_PROP_FORCE_X, item, tidy(node.x));
        mote_import_item(import, MOTE_PROP_FORCE_Y, item, tidy(node.y));
        mote_import_item(import, MOTE_PROP_FORCE_STRENGTH, item, type == MOTE_FORCE_ATTRACTOR ? -mean : mean);
    }
    return range.min[0] != range.max[0];
}

static void center_accelerations(mote_import *import, transform node, const mote_node *where) {
    bool varies = move_to_force(import, MOTE_PROP_RADIAL_ACCELERATION, MOTE_FORCE_ATTRACTOR, node);
    varies |= move_to_force(import, MOTE_PROP_TANGENTIAL_ACCELERATION, MOTE_FORCE_VORTEX, node);
    if (varies) {
        mote_document_warn(import->document, where,
                           "radialAccelVar, tangentialAccelVar: ignored away from the effect's origin; choose this "
                           "node alone to keep them");
    }
}

static bool is_uniform(transform space, similarity like) {
    double error = hypot(space.yx + like.mirror * space.xy, space.yy - like.mirror * space.xx);
    return error <= 0.01 * hypot(space.xx, space.xy);
}

void mote_creator_place(mote_designer *designer, mote_creator_transform node, mote_creator_transform parent,
                        const double source[2], const mote_node *where) {
    mote_import *import = &designer->import;
    // Free particles live in the world, relative ones in the parent and grouped ones in the node. The rotation that
    // lies between that space and the node only aims them.
    double kind = value_of(import, MOTE_PROP_SPACE).number;
    transform space = kind == MOTE_SPACE_WORLD ? mote_creator_identity() : kind == MOTE_SPACE_PARENT ? parent : node;
    double area = space.xx * space.yy - space.xy * space.yx;
    similarity like = {area < 0 ? -1 : 1, tidy(sqrt(fabs(area))),
                       tidy(atan2(tidy(space.xy) == 0 ? 0 : space.xy, space.xx) / RADIANS_A_DEGREE)};
    double aim = tidy(like.turn + like.mirror * (node.angle - space.angle));
    if (!is_uniform(space, like)) {
        mote_document_warn(import->document, where,
                           "its node is scaled unevenly; speeds and sizes take the mean scale, %g", like.scale);
    }

    double offset[2] = {node.x, node.y};
    if (designer->is_radius_mode) {
        map_property(import, MOTE_PROP_ORBIT_RADIUS, like.scale, 0);
        map_property(import, MOTE_PROP_ORBIT_ANGLE, like.mirror, aim);
        map_property(import, MOTE_PROP_ORBIT_SPEED, like.mirror, 0);
    } else {
        place_gravity_mode(import, space, like, aim);
        if (tidy(node.x) != 0 || tidy(node.y) != 0) {
            center_accelerations(import, node, where);
        }
        offset[0] += space.xx * source[0] + space.yx * source[1];
        offset[1] += space.xy * source[0] + space.yy * source[1];
    }
    mote_import_set(import, MOTE_PROP_OFFSET_X, tidy(offset[0]));
    mote_import_set(import, MOTE_PROP_OFFSET_Y, tidy(offset[1]));

    bool follows_aim = value_of(import, MOTE_PROP_ALIGN).number == MOTE_ALIGN_LAUNCH;
    map_property(import, MOTE_PROP_ROTATION, like.mirror, follows_aim ? 0 : -like.turn);
    map_property(import, MOTE_PROP_SIZE, like.scale, 0);
    map_property(import, MOTE_PROP_HEIGHT, like.mirror, 0);
}
