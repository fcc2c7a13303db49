// Translates @pixi/particle-emitter files: version 5's list of behaviours, and the fixed keys of versions 1 to 4.
// Its y is down and its angles are clockwise. A particle heads where its picture points at birth.
#include "formats/effect/pixi.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/document/text.h"
#include "formats/export/imported_keys.h"

#include <math.h>
#include <string.h>

// What several behaviours have a say in, in pixi's own senses.
typedef struct pixi {
    mote_import import;
    mote_key_keeper keeper; // of what mote does not play
    mote_tree_node *custom_behaviors;
    double x, y;
    mote_span heading, spin;
    double spin_acceleration, burst_start;
    bool has_fixed_rotation, faces_velocity, has_reversed_speed, has_texture;
    double fixed_rotation;
} pixi;

static double number(pixi *effect, const mote_node *object, const char *key) {
    return mote_import_number(&effect->import, object, key, 0);
}

static mote_span span(pixi *effect, const mote_node *object, const char *min_key, const char *max_key) {
    return (mote_span){number(effect, object, min_key), number(effect, object, max_key)};
}

static mote_curve curve(pixi *effect, const mote_node *object, const char *key) {
    return mote_pixi_curve(&effect->import, mote_node_find(object, key), strcmp(key, "color") == 0);
}

static void keep(pixi *effect, const char *key, const mote_node *node) {
    mote_keeper_keep(&effect->keeper, effect->keeper.kept, key, node);
}

static void turn(pixi *effect, mote_span by) {
    effect->heading.min += fmin(by.min, by.max);
    effect->heading.max += fmax(by.min, by.max);
}

static void set_speed(pixi *effect, mote_span speed) {
    mote_import_range(&effect->import, MOTE_PROP_SPEED, speed);
    effect->has_reversed_speed = speed.min + speed.max < 0;
}

// The launch speed is the curve's peak, and the speed factor its shape.
static void set_speed_curve(pixi *effect, mote_curve speed, double least_factor) {
    if (speed.count == 0) {
        return;
    }
    float peak = speed.keys[0].value[0];
    if (!mote_pixi_is_flat(speed)) {
        for (int i = 0; i < speed.count; i++) {
            peak = fmaxf(fabsf(peak), fabsf(speed.keys[i].value[0]));
        }
        for (int i = 0; peak > 0 && i < speed.count; i++) {
            speed.keys[i].value[0] /= peak;
        }
        mote_pixi_set_curve(&effect->import, MOTE_PROP_SPEED_FACTOR, speed, 1);
    }
    set_speed(effect, (mote_span){peak * least_factor, peak});
}

static void set_acceleration(pixi *effect, const mote_node *acceleration, double speed_limit) {
    mote_import_set(&effect->import, MOTE_PROP_GRAVITY_X, number(effect, acceleration, "x"));
    mote_import_set(&effect->import, MOTE_PROP_GRAVITY_Y, -number(effect, acceleration, "y"));
    mote_import_set(&effect->import, MOTE_PROP_GRAVITY_UPRIGHT, true);
    mote_import_set(&effect->import, MOTE_PROP_SPEED_LIMIT, speed_limit);
}

static void warn_of_path(pixi *effect, const mote_node *owner) {
    const mote_node *path = mote_node_find(owner, "path");
    keep(effect, "path", path);
    mote_document_warn(
        effect->import.document, path ? path : owner,
        "movePath: the expression is not evaluated, so particles go straight; noise or an orbit can make them weave");
}

static void set_rectangle(pixi *effect, const mote_node *data) {
    double width = number(effect, data, "w");
    double height = number(effect, data, "h");
    effect->x += number(effect, data, "x") + width / 2;
    effect->y += number(effect, data, "y") + height / 2;
    mote_import_set(&effect->import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_BOX);
    mote_import_set(&effect->import, MOTE_PROP_SHAPE_WIDTH, fabs(width));
    mote_import_set(&effect->import, MOTE_PROP_SHAPE_HEIGHT, fabs(height));
}

static void set_torus(pixi *effect, const mote_node *centre, mote_span radius, bool outward) {
    mote_import *import = &effect->import;
    effect->x += number(effect, centre, "x");
    effect->y += number(effect, centre, "y");
    double outer = fmax(fabs(radius.min), fabs(radius.max));
    double inner = fmin(fabs(radius.min), fabs(radius.max));
    if (outer == 0) {
        turn(effect, (mote_span){0, outward ? 360 : 0});
        return;
    }
    mote_import_set(import, MOTE_PROP_SHAPE_TYPE, inner > 0 ? MOTE_SHAPE_RING : MOTE_SHAPE_CIRCLE);
    mote_import_set(import, MOTE_PROP_SHAPE_RADIUS, outer);
    mote_import_set(import, MOTE_PROP_SHAPE_INNER_RADIUS, inner);
    mote_import_set(import, MOTE_PROP_SHAPE_SPREAD, MOTE_SPREAD_RADIUS);
    mote_import_set(import, MOTE_PROP_SHAPE_OUTWARD, outward);
}

static void set_burst(pixi *effect, double start, double spacing, double distance) {
    if (spacing == 0) {
        set_torus(effect, NULL, (mote_span){distance, distance}, true);
        return;
    }
    turn(effect, (mote_span){start, start});
    effect->burst_start = start;
    mote_import_set(&effect->import, MOTE_PROP_ANGLE_STEP, -spacing);
    mote_import_set(&effect->import, MOTE_PROP_LAUNCH_DISTANCE, distance);
}

static void read_alpha(pixi *effect, const mote_node *config) {
    mote_pixi_set_curve(&effect->import, MOTE_PROP_ALPHA, curve(effect, config, "alpha"), 1);
}

static void read_static_alpha(pixi *effect, const mote_node *config) {
    mote_import_set(&effect->import, MOTE_PROP_ALPHA, mote_import_number(&effect->import, config, "alpha", 1));
}

static void read_color(pixi *effect, const mote_node *config) {
    mote_pixi_set_color(&effect->import, curve(effect, config, "color"));
}

static void read_static_color(pixi *effect, const mote_node *config) {
    mote_key key = {0};
    mote_pixi_color(&effect->import, mote_node_find(config, "color"), key.value);
    mote_pixi_set_color(&effect->import, (mote_curve){&key, 1});
}

static double least_factor(pixi *effect, const mote_node *config) {
    return mote_import_number(&effect->import, config, "minMult", 1);
}

static void read_scale(pixi *effect, const mote_node *config) {
    mote_pixi_set_curve(&effect->import, MOTE_PROP_SIZE, curve(effect, config, "scale"), least_factor(effect, config));
}

static void read_static_scale(pixi *effect, const mote_node *config) {
    mote_import_range(&effect->import, MOTE_PROP_SIZE, span(effect, config, "min", "max"));
}

static void read_speed(pixi *effect, const mote_node *config) {
    set_speed_curve(effect, curve(effect, config, "speed"), least_factor(effect, config));
}

static void read_static_speed(pixi *effect, const mote_node *config) {
    set_speed(effect, span(effect, config, "min", "max"));
}

static void read_path(pixi *effect, const mote_node *config) {
    warn_of_path(effect, config);
    read_speed(effect, config);
}

static void read_acceleration(pixi *effect, const mote_node *config) {
    set_speed(effect, span(effect, config, "minStart", "maxStart"));
    set_acceleration(effect, mote_node_find(config, "accel"), number(effect, config, "maxSpeed"));
    effect->faces_velocity = mote_import_switch(&effect->import, config, "rotate", false);
}

static void read_rotation(pixi *effect, const mote_node *config) {
    turn(effect, span(effect, config, "minStart", "maxStart"));
    effect->spin = span(effect, config, "minSpeed", "maxSpeed");
    effect->spin_acceleration = number(effect, config, "accel");
}

static void read_static_rotation(pixi *effect, const mote_node *config) {
    turn(effect, span(effect, config, "min", "max"));
}

static void read_no_rotation(pixi *effect, const mote_node *config) {
    effect->has_fixed_rotation = true;
    effect->fixed_rotation = number(effect, config, "rotation");
}

static void read_blend(pixi *effect, const mote_node *config) {
    static const struct {
        const char *name;
        mote_blend blend;
    } modes[] = {
        {"", MOTE_BLEND_NORMAL},       {"normal", MOTE_BLEND_NORMAL},     {"normal_npm", MOTE_BLEND_NORMAL},
        {"add", MOTE_BLEND_ADDITIVE},  {"add_npm", MOTE_BLEND_ADDITIVE},  {"multiply", MOTE_BLEND_MULTIPLY},
        {"screen", MOTE_BLEND_SCREEN}, {"screen_npm", MOTE_BLEND_SCREEN},
    };
    const char *name = mote_node_find_text(config, "blendMode");
    for (size_t i = 0; i < MOTE_COUNT_OF(modes); i++) {
        if (mote_text_alike(name, modes[i].name)) {
            mote_import_set(&effect->import, MOTE_PROP_BLEND, modes[i].blend);
            return;
        }
    }
    keep(effect, "blendMode", mote_node_find(config, "blendMode"));
    mote_document_warn(effect->import.document, mote_node_find(config, "blendMode"),
                       "blendMode: \"%.80s\" is drawn as normal; mote has add, multiply and screen", name);
}

// The frames of a list keep their names even if they are missing, but a lone picture does not.
static void keep_missing_texture(pixi *effect, const mote_node *textures) {
    const mote_texture *found = &effect->import.emitter->texture;
    const mote_node *name = textures && textures->kind == MOTE_NODE_ARRAY ? textures->first : textures;
    if (name && *name->text && !found->image && !found->atlas) {
        keep(effect, "texture", name);
    }
}

static void read_single_texture(pixi *effect, const mote_node *config) {
    mote_pixi_textures(&effect->import, mote_node_find(config, "texture"), MOTE_MODE_SEQUENCE);
    keep_missing_texture(effect, mote_node_find(config, "texture"));
}

static void read_random_textures(pixi *effect, const mote_node *config) {
    mote_pixi_textures(&effect->import, mote_node_find(config, "textures"), MOTE_MODE_RANDOM);
    keep_missing_texture(effect, mote_node_find(config, "textures"));
}

static void read_ordered_textures(pixi *effect, const mote_node *config) {
    mote_pixi_textures(&effect->import, mote_node_find(config, "textures"), MOTE_MODE_SEQUENCE);
    keep_missing_texture(effect, mote_node_find(config, "textures"));
}

static void read_animation(pixi *effect, const mote_node *config) {
    mote_pixi_animations(&effect->import, mote_node_find(config, "anim"));
}

static void read_animations(pixi *effect, const mote_node *config) {
    mote_pixi_animations(&effect->import, mote_node_find(config, "anims"));
}

static void read_point(pixi *effect, const mote_node *config) {
    (void)config;
    mote_import_set(&effect->import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_POINT);
}

static void read_burst(pixi *effect, const mote_node *config) {
    set_burst(effect, number(effect, config, "start"), number(effect, config, "spacing"),
              number(effect, config, "distance"));
}

static void read_shape(pixi *effect, const mote_node *config) {
    const char *type = mote_node_find_text(config, "type");
    const mote_node *data = mote_node_find(config, "data");
    if (mote_text_alike(type, "rect")) {
        set_rectangle(effect, data);
    } else if (mote_text_alike(type, "torus") || mote_text_alike(type, "circle")) {
        set_torus(effect, data, span(effect, data, "innerRadius", "radius"),
                  mote_import_switch(&effect->import, data, "affectRotation", false));
    } else if (mote_text_alike(type, "polygonalChain")) {
        mote_pixi_chain(&effect->import, data);
    } else {
        mote_document_fail(effect->import.document, config, MOTE_ERROR_INVALID,
                           "spawnShape: there is no shape \"%.80s\"; use rect, torus or polygonalChain", type);
    }
}

static const struct {
    const char *type;
    void (*read)(pixi *effect, const mote_node *config);
    bool gives_texture;
} behaviors[] = {
    {"alpha", read_alpha, false},
    {"alphaStatic", read_static_alpha, false},
    {"color", read_color, false},
    {"colorStatic", read_static_color, false},
    {"scale", read_scale, false},
    {"scaleStatic", read_static_scale, false},
    {"moveSpeed", read_speed, false},
    {"moveSpeedStatic", read_static_speed, false},
    {"moveAcceleration", read_acceleration, false},
    {"movePath", read_path, false},
    {"rotation", read_rotation, false},
    {"rotationStatic", read_static_rotation, false},
    {"noRotation", read_no_rotation, false},
    {"blendMode", read_blend, false},
    {"textureSingle", read_single_texture, true},
    {"textureRandom", read_random_textures, true},
    {"textureOrdered", read_ordered_textures, true},
    {"animatedSingle", read_animation, true},
    {"animatedRandom", read_animations, true},
    {"spawnPoint", read_point, false},
    {"spawnBurst", read_burst, false},
    {"spawnShape", read_shape, false},
};

static void read_behavior(pixi *effect, const mote_node *behavior) {
    const char *type = mote_node_find_text(behavior, "type");
    size_t i = 0;
    while (i < MOTE_COUNT_OF(behaviors) && strcmp(type, behaviors[i].type) != 0) {
        i++;
    }
    if (i == MOTE_COUNT_OF(behaviors)) {
        mote_keeper_keep(&effect->keeper, effect->custom_behaviors, "", behavior);
        mote_document_warn(effect->import.document, behavior,
                           "behaviors: \"%.80s\" is not one of pixi's own, and is ignored", type);
    } else if (behaviors[i].gives_texture && effect->has_texture) {
        mote_document_warn(effect->import.document, behavior,
                           "behaviors: \"%s\" is ignored, as an earlier one gives the texture", type);
    } else {
        behaviors[i].read(effect, mote_node_find(behavior, "config"));
        effect->has_texture = effect->has_texture || behaviors[i].gives_texture;
    }
}

// It sits inside {start, end}, but beside a list.
static double old_least_factor(pixi *effect, const mote_node *root, const char *key, const char *factor_key) {
    const mote_node *value = mote_node_find(root, key);
    return mote_import_number(&effect->import, mote_node_find(value, "start") ? value : root, factor_key, 1);
}

static void read_old_motion(pixi *effect, const mote_node *root) {
    effect->has_fixed_rotation = mote_import_switch(&effect->import, root, "noRotation", false);
    turn(effect, span(effect, mote_node_find(root, "startRotation"), "min", "max"));
    effect->spin = span(effect, mote_node_find(root, "rotationSpeed"), "min", "max");
    effect->spin_acceleration = number(effect, root, "rotationAcceleration");

    mote_curve speed = curve(effect, root, "speed");
    const mote_node *acceleration = mote_node_find(root, "acceleration");
    const mote_node *extra = mote_node_find(root, "extraData");
    if (number(effect, acceleration, "x") != 0 || number(effect, acceleration, "y") != 0) {
        speed.count = speed.count > 0;
        set_acceleration(effect, acceleration, number(effect, root, "maxSpeed"));
        effect->faces_velocity = !effect->has_fixed_rotation;
    } else if (mote_node_find(extra, "path")) {
        warn_of_path(effect, extra);
    }
    set_speed_curve(effect, speed, old_least_factor(effect, root, "speed", "minimumSpeedMultiplier"));
}

static void read_old_shape(pixi *effect, const mote_node *root) {
    const char *type = mote_node_find_text(root, "spawnType");
    const mote_node *circle = mote_node_find(root, "spawnCircle");
    if (mote_text_alike(type, "rect")) {
        set_rectangle(effect, mote_node_find(root, "spawnRect"));
    } else if (mote_text_alike(type, "circle")) {
        set_torus(effect, circle, (mote_span){0, number(effect, circle, "r")}, false);
    } else if (mote_text_alike(type, "ring")) {
        set_torus(effect, circle, span(effect, circle, "minR", "r"), true);
    } else if (mote_text_alike(type, "burst")) {
        set_burst(effect, number(effect, root, "angleStart"), number(effect, root, "particleSpacing"), 0);
    } else if (mote_text_alike(type, "polygonalChain")) {
        mote_pixi_chain(&effect->import, mote_node_find(root, "spawnPolygon"));
    } else if (*type && !mote_text_alike(type, "point")) {
        mote_document_warn(effect->import.document, mote_node_find(root, "spawnType"),
                           "spawnType: there is no \"%.80s\", so it is a point", type);
    }
}

static void read_old_keys(pixi *effect, const mote_node *root) {
    mote_import *import = &effect->import;
    read_alpha(effect, root);
    read_color(effect, root);
    read_blend(effect, root);
    mote_pixi_set_curve(import, MOTE_PROP_SIZE, curve(effect, root, "scale"),
                        old_least_factor(effect, root, "scale", "minimumScaleMultiplier"));
    read_old_motion(effect, root);
    read_old_shape(effect, root);
    // For whatever atlas the host gives it.
    mote_import_set(import, MOTE_PROP_TEXTURE_MODE,
                    mote_import_switch(import, root, "orderedArt", false) ? MOTE_MODE_SEQUENCE : MOTE_MODE_RANDOM);
}

static void translate_pose(pixi *effect) {
    mote_import *import = &effect->import;
    mote_import_set(import, MOTE_PROP_OFFSET_X, effect->x);
    mote_import_set(import, MOTE_PROP_OFFSET_Y, -effect->y);
    mote_import_range(import, MOTE_PROP_ANGLE, (mote_span){-effect->heading.max, -effect->heading.min});
    if (import->emitter->launch_distance != 0 &&
        (effect->heading.min != effect->burst_start || effect->heading.max != effect->burst_start)) {
        mote_document_warn(
            import->document, NULL,
            "spawnBurst: a starting rotation turns each particle's place at its distance, as well as its heading");
    }
    if (effect->faces_velocity) {
        mote_import_set(import, MOTE_PROP_ALIGN, MOTE_ALIGN_VELOCITY);
        return;
    }
    mote_import_range(import, MOTE_PROP_SPIN, effect->spin);
    mote_import_set(import, MOTE_PROP_SPIN_ACCELERATION, effect->spin_acceleration);
    if (effect->has_fixed_rotation) {
        mote_import_set(import, MOTE_PROP_ROTATION, effect->fixed_rotation);
    } else {
        // A negative speed reverses the launch, but not pixi's picture.
        mote_import_set(import, MOTE_PROP_ALIGN, MOTE_ALIGN_LAUNCH);
        mote_import_set(import, MOTE_PROP_ROTATION, effect->has_reversed_speed ? 180 : 0);
    }
}

static void keep_other_keys(pixi *effect, const mote_node *root, const char *const *known) {
    static const char *const for_the_game[] = {"emit", "autoUpdate", "extraData", NULL};
    mote_tree_node *kept = mote_tree_object(&effect->keeper.tree, effect->keeper.kept, "keys");
    for (const mote_node *key = root->first; key; key = key->next) {
        if (!mote_is_listed(key->key, known) || mote_is_listed(key->key, for_the_game)) {
            mote_keeper_keep(&effect->keeper, kept, key->key, key);
        }
    }
}

bool mote_read_pixi(mote_reading *reading) {
    static const char *const keys[] = {"behaviors",
                                       "lifetime",
                                       "frequency",
                                       "particlesPerWave",
                                       "spawnChance",
                                       "emitterLifetime",
                                       "maxParticles",
                                       "pos",
                                       "addAtBack",
                                       "emit",
                                       "autoUpdate",
                                       "ease",
                                       "alpha",
                                       "scale",
                                       "color",
                                       "speed",
                                       "minimumScaleMultiplier",
                                       "minimumSpeedMultiplier",
                                       "acceleration",
                                       "maxSpeed",
                                       "extraData",
                                       "startRotation",
                                       "rotationSpeed",
                                       "rotationAcceleration",
                                       "noRotation",
                                       "blendMode",
                                       "spawnType",
                                       "spawnRect",
                                       "spawnCircle",
                                       "spawnPolygon",
                                       "angleStart",
                                       "particleSpacing",
                                       "orderedArt",
                                       NULL};
    const mote_node *root = reading->document->root;
    pixi effect = {0};
    mote_import *import = &effect.import;
    if (!mote_import_begin(import, reading, "pixi")) {
        return false;
    }
    mote_keeper_begin(&effect.keeper, import, MOTE_FORMAT_PIXI);
    effect.custom_behaviors = mote_tree_array(&effect.keeper.tree, effect.keeper.kept, "behaviors");
    mote_pixi_emission(import, root);
    effect.x = number(&effect, mote_node_find(root, "pos"), "x");
    effect.y = number(&effect, mote_node_find(root, "pos"), "y");
    mote_import_set(import, MOTE_PROP_SIZE_UNIT, MOTE_SIZE_IN_FRAMES);
    mote_import_set(import, MOTE_PROP_SIZE, 1);

    const mote_node *list = mote_pixi_list(import, root, "behaviors", MOTE_MAX_ITEMS);
    for (const mote_node *behavior = list ? list->first : NULL; behavior; behavior = behavior->next) {
        read_behavior(&effect, behavior);
    }
    if (!list) {
        read_old_keys(&effect, root);
    }
    translate_pose(&effect);
    if (!effect.has_texture) {
        mote_import_warn_of_no_texture(import, NULL, "");
    }
    mote_import_warn_of_other_keys(import, root, keys);
    keep_other_keys(&effect, root, keys);
    mote_keeper_end(&effect.keeper);
    return mote_import_end(import);
}
