// Translates Particle Designer's keys, from a plist, JSON or a .pex, into the effect model.
#include "formats/effect/designer.h"

#include "base/limits.h"
#include "formats/export/imported_keys.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    TICKS_PER_SECOND = 60,
    STARLING_MOST_PARTICLES = 16383,
    KEEP_START = -1, // as an end size or radius
};

const char *const *mote_designer_keys(void) {
    static const char *const keys[] = {"maxParticles",
                                       "duration",
                                       "particleLifespan",
                                       "particleLifespanVariance",
                                       "emitterType",
                                       "emissionRate",
                                       "sourcePositionx",
                                       "sourcePositiony",
                                       "sourcePositionVariancex",
                                       "sourcePositionVariancey",
                                       "angle",
                                       "angleVariance",
                                       "startParticleSize",
                                       "startParticleSizeVariance",
                                       "finishParticleSize",
                                       "finishParticleSizeVariance",
                                       "startColorRed",
                                       "startColorGreen",
                                       "startColorBlue",
                                       "startColorAlpha",
                                       "startColorVarianceRed",
                                       "startColorVarianceGreen",
                                       "startColorVarianceBlue",
                                       "startColorVarianceAlpha",
                                       "finishColorRed",
                                       "finishColorGreen",
                                       "finishColorBlue",
                                       "finishColorAlpha",
                                       "finishColorVarianceRed",
                                       "finishColorVarianceGreen",
                                       "finishColorVarianceBlue",
                                       "finishColorVarianceAlpha",
                                       "rotationStart",
                                       "rotationStartVariance",
                                       "rotationEnd",
                                       "rotationEndVariance",
                                       "rotationIsDir",
                                       "speed",
                                       "speedVariance",
                                       "gravityx",
                                       "gravityy",
                                       "radialAcceleration",
                                       "radialAccelVariance",
                                       "tangentialAcceleration",
                                       "tangentialAccelVariance",
                                       "maxRadius",
                                       "maxRadiusVariance",
                                       "minRadius",
                                       "minRadiusVariance",
                                       "rotatePerSecond",
                                       "rotatePerSecondVariance",
                                       "blendFuncSource",
                                       "blendFuncDestination",
                                       "textureFileName",
                                       "textureImageData",
                                       "spriteFrameUuid",
                                       "textureUuid",
                                       "configName",
                                       "yCoordFlipped",
                                       "positionType",
                                       "absolutePosition",
                                       "metaData",
                                       "textureType",
                                       "textureMode",
                                       "atlas",
                                       NULL};
    return keys;
}

static const char *name_of(mote_dialect dialect) {
    static const char *const names[] = {"", "cocos2d-x", "creator", "solar2d", "starling"};
    return names[dialect];
}

static bool is_cocos(const mote_designer *designer) {
    return designer->dialect == MOTE_DIALECT_COCOS2DX || designer->dialect == MOTE_DIALECT_CREATOR;
}

// Solar2D and Starling have y down, so that what turns or points vertically is mirrored.
static double y_sign(const mote_designer *designer) {
    return is_cocos(designer) ? 1 : -1;
}

static double number(mote_designer *designer, const char *key) {
    return mote_import_number(&designer->import, designer->keys, key, 0);
}

static const mote_node *node(const mote_designer *designer, const char *key) {
    return mote_node_find(designer->keys, key);
}

static mote_span around(double middle, double variance) {
    return (mote_span){middle - fabs(variance), middle + fabs(variance)};
}

static mote_span varied(mote_designer *designer, const char *key, const char *variance_key) {
    return around(number(designer, key), number(designer, variance_key));
}

static mote_span times(mote_span span, double factor) {
    return (mote_span){span.min * factor, span.max * factor};
}

// Only cocos2d-x reads it, and as a whole number that multiplies.
static double flip_factor(mote_designer *designer) {
    if (designer->dialect != MOTE_DIALECT_COCOS2DX) {
        return 1;
    }
    return trunc(mote_import_number(&designer->import, designer->keys, "yCoordFlipped", 1));
}

static double translate_capacity(mote_designer *designer) {
    const mote_document *document = designer->import.document;
    double capacity = trunc(number(designer, "maxParticles"));
    if (designer->dialect == MOTE_DIALECT_STARLING && capacity > STARLING_MOST_PARTICLES) {
        mote_document_warn(document, node(designer, "maxParticles"), "maxParticles: capped at %d, as in Starling",
                           STARLING_MOST_PARTICLES);
        capacity = STARLING_MOST_PARTICLES;
    }
    if (capacity < 0 || capacity > MOTE_MAX_PARTICLES) {
        mote_document_fail(document, node(designer, "maxParticles"),
                           capacity < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
                           "maxParticles: %.10g is past the limit; use 0 to %d", capacity, MOTE_MAX_PARTICLES);
        return 0;
    }
    if (capacity == 0 && designer->dialect == MOTE_DIALECT_SOLAR2D) {
        capacity = 1;
    } else if (capacity == 0) {
        mote_document_warn(document, node(designer, "maxParticles"),
                           "maxParticles: it is 0 or missing, so nothing will show");
    }
    mote_import_set(&designer->import, MOTE_PROP_CAPACITY, capacity);
    return capacity;
}

static void translate_life_and_rate(mote_designer *designer, double capacity) {
    double life = number(designer, "particleLifespan");
    if (designer->dialect == MOTE_DIALECT_SOLAR2D && life <= 0) {
        life = 0.05;
    } else if (designer->dialect == MOTE_DIALECT_STARLING) {
        life = fmax(life, 0.01);
        capacity = fmax(capacity - 1, 0);
    }
    mote_import_range(&designer->import, MOTE_PROP_LIFE, around(life, number(designer, "particleLifespanVariance")));

    // With no lifespan, all free slots fill at every step.
    double rate = life > 0 ? capacity / life : capacity * TICKS_PER_SECOND;
    if (designer->dialect == MOTE_DIALECT_CREATOR && number(designer, "emissionRate") != 0) {
        rate = number(designer, "emissionRate");
    }
    mote_import_set(&designer->import, MOTE_PROP_RATE, rate);
}

// The step that crosses the duration emits in full.
static void translate_duration(mote_designer *designer) {
    double duration = number(designer, "duration");
    if (duration != -1 && !(duration < 0 && designer->dialect == MOTE_DIALECT_STARLING)) {
        double ticks = fmax(1, ceil(duration * TICKS_PER_SECOND - 1e-3));
        mote_import_set(&designer->import, MOTE_PROP_DURATION, ticks / TICKS_PER_SECOND);
    }
}

static void translate_gravity_mode(mote_designer *designer) {
    mote_import *import = &designer->import;
    double width = 2 * fabs(number(designer, "sourcePositionVariancex"));
    double height = 2 * fabs(number(designer, "sourcePositionVariancey"));
    if (width > 0 || height > 0) {
        mote_import_set(import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_BOX);
        mote_import_set(import, MOTE_PROP_SHAPE_WIDTH, width);
        mote_import_set(import, MOTE_PROP_SHAPE_HEIGHT, height);
    }
    // Scaling every step of the position is the same as scaling the speed and every acceleration.
    double flip = flip_factor(designer);
    double up = y_sign(designer);
    mote_import_range(import, MOTE_PROP_ANGLE, times(varied(designer, "angle", "angleVariance"), up));
    mote_import_range(import, MOTE_PROP_SPEED, times(varied(designer, "speed", "speedVariance"), flip));
    mote_import_set(import, MOTE_PROP_GRAVITY_X, number(designer, "gravityx") * flip);
    mote_import_set(import, MOTE_PROP_GRAVITY_Y, number(designer, "gravityy") * flip * up);
    mote_import_range(import, MOTE_PROP_RADIAL_ACCELERATION,
                      times(varied(designer, "radialAcceleration", "radialAccelVariance"), flip));
    mote_import_range(import, MOTE_PROP_TANGENTIAL_ACCELERATION,
                      times(varied(designer, "tangentialAcceleration", "tangentialAccelVariance"), flip * up));
    if (designer->dialect == MOTE_DIALECT_SOLAR2D) {
        mote_import_floor(import, MOTE_PROP_SPEED, 0);
    }
}

// cocos2d-x cuts three numbers of a file that has a configName to whole ones.
static double orbit_number(mote_designer *designer, const char *key) {
    bool cuts = designer->dialect == MOTE_DIALECT_COCOS2DX && *mote_node_find_text(designer->keys, "configName");
    return cuts ? trunc(number(designer, key)) : number(designer, key);
}

static void translate_radius_mode(mote_designer *designer) {
    mote_import *import = &designer->import;
    mote_span start = around(orbit_number(designer, "maxRadius"), number(designer, "maxRadiusVariance"));
    double end = orbit_number(designer, "minRadius");
    if (end == KEEP_START && is_cocos(designer)) {
        mote_import_range(import, MOTE_PROP_ORBIT_RADIUS, start);
    } else {
        mote_import_ramp(import, MOTE_PROP_ORBIT_RADIUS, start, around(end, number(designer, "minRadiusVariance")));
    }
    if (designer->dialect == MOTE_DIALECT_SOLAR2D) {
        mote_import_floor(import, MOTE_PROP_ORBIT_RADIUS, 0);
    }

    double flip = flip_factor(designer);
    if (fabs(flip) != 1) {
        mote_document_warn(import->document, node(designer, "yCoordFlipped"),
                           "yCoordFlipped: only its sign is used in radius mode; use 1 or -1");
    }
    double up = flip < 0 ? -1 : y_sign(designer);
    // Phase 0 is on the left.
    mote_import_range(import, MOTE_PROP_ORBIT_ANGLE,
                      around(180 + up * number(designer, "angle"), number(designer, "angleVariance")));
    mote_import_range(
        import, MOTE_PROP_ORBIT_SPEED,
        around(up * orbit_number(designer, "rotatePerSecond"), number(designer, "rotatePerSecondVariance")));
}

static bool is_radius_mode(mote_designer *designer) {
    double type = trunc(number(designer, "emitterType"));
    if (type != 0 && type != 1 && is_cocos(designer)) {
        mote_document_fail(designer->import.document, node(designer, "emitterType"), MOTE_ERROR_INVALID,
                           "emitterType: %g is no mode; use 0 for gravity or 1 for radius", type);
    } else if (type != 0 && type != 1) {
        mote_document_warn(designer->import.document, node(designer, "emitterType"),
                           "emitterType: %g is no mode, and is read as 0, gravity", type);
    }
    return type == 1;
}

// A plist has no version, but only Creator 3 writes "uuid@part" and its own numbers for blend factors.
static bool is_from_creator3(const mote_designer *designer) {
    return designer->is_creator3 || strchr(mote_node_find_text(designer->keys, "spriteFrameUuid"), '@') ||
           strchr(mote_node_find_text(designer->keys, "textureUuid"), '@') ||
           mote_designer_is_creator3_factor(node(designer, "blendFuncSource")) ||
           mote_designer_is_creator3_factor(node(designer, "blendFuncDestination"));
}

static void translate_space(mote_designer *designer, bool radius_mode) {
    mote_import *import = &designer->import;
    mote_space space = MOTE_SPACE_WORLD;
    if (designer->dialect == MOTE_DIALECT_CREATOR) {
        double type = mote_import_number(import, designer->keys, "positionType", is_from_creator3(designer) ? 0 : 1);
        space = type == 0 ? MOTE_SPACE_WORLD : type == 1 ? MOTE_SPACE_PARENT : MOTE_SPACE_LOCAL;
    } else if (designer->dialect == MOTE_DIALECT_SOLAR2D) {
        space = mote_import_switch(import, designer->keys, "absolutePosition", false) ? MOTE_SPACE_LOCAL : space;
    } else if (designer->dialect == MOTE_DIALECT_STARLING && radius_mode) {
        space = MOTE_SPACE_LOCAL;
    }
    mote_import_set(import, MOTE_PROP_SPACE, space);
}

static void translate_size(mote_designer *designer) {
    mote_import *import = &designer->import;
    mote_span start = varied(designer, "startParticleSize", "startParticleSizeVariance");
    if (is_cocos(designer) && number(designer, "finishParticleSize") == KEEP_START) {
        mote_import_range(import, MOTE_PROP_SIZE, start);
    } else {
        mote_import_ramp(import, MOTE_PROP_SIZE, start,
                         varied(designer, "finishParticleSize", "finishParticleSizeVariance"));
    }
    if (designer->dialect == MOTE_DIALECT_STARLING) {
        mote_import_floor(import, MOTE_PROP_SIZE, 0.1F);
    }
}

static void translate_rotation(mote_designer *designer, bool radius_mode) {
    mote_import *import = &designer->import;
    double start = number(designer, "rotationStart");
    double start_variance = number(designer, "rotationStartVariance");
    double end = number(designer, "rotationEnd");
    double end_variance = number(designer, "rotationEndVariance");
    if (radius_mode || !is_cocos(designer) || !mote_import_switch(import, designer->keys, "rotationIsDir", false)) {
        mote_import_ramp(import, MOTE_PROP_ROTATION, around(start, start_variance), around(end, end_variance));
        return;
    }
    // The heading replaces the start, but the turn is still the difference of two samples: one range with its spread.
    double facing = flip_factor(designer) < 0 ? 180 : 0;
    mote_import_set(import, MOTE_PROP_ALIGN, MOTE_ALIGN_LAUNCH);
    mote_import_ramp(import, MOTE_PROP_ROTATION, around(facing, 0),
                     around(facing + end - start, hypot(start_variance, end_variance)));
}

static double color_number(mote_designer *designer, const char *end, const char *part, const char *channel) {
    char key[48];
    snprintf(key, sizeof key, "%sColor%s%s", end, part, channel);
    double value = number(designer, key);
    // Creator holds colours, and their variances, as bytes.
    return designer->dialect == MOTE_DIALECT_CREATOR ? floor(fmin(fmax(value, 0), 1) * 255 + 1e-4) / 255 : value;
}

static mote_range color_range(mote_designer *designer, const char *end) {
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    mote_range range;
    for (int i = 0; i < 4; i++) {
        mote_span span =
            around(color_number(designer, end, "", channels[i]), color_number(designer, end, "Variance", channels[i]));
        range.min[i] = mote_import_fit(&designer->import, MOTE_PROP_COLOR, span.min);
        range.max[i] = mote_import_fit(&designer->import, MOTE_PROP_COLOR, span.max);
    }
    return range;
}

static void translate_color(mote_designer *designer) {
    mote_value color = {.form = MOTE_FORM_CONSTANT};
    color.start = color_range(designer, "start");
    color.end = color_range(designer, "finish");
    bool overshoots = false;
    for (int i = 0; i < 4; i++) {
        float low = fminf(color.start.min[i], color.end.min[i]);
        float high = fmaxf(color.start.max[i], color.end.max[i]);
        color.form = low < high ? MOTE_FORM_RAMP : color.form;
        overshoots = overshoots || (i < 3 && (low < 0 || high > 1));
    }
    mote_import_value(&designer->import, MOTE_PROP_COLOR, 0, &color);
    mote_import_set(&designer->import, MOTE_PROP_COLOR_OVERSHOOT,
                    overshoots && designer->dialect == MOTE_DIALECT_STARLING);
}

// Keys that would have changed the effect in another engine.
static void warn_of_foreign_keys(mote_designer *designer) {
    static const struct {
        const char *key;
        unsigned dialects;
    } keys[] = {
        {"emissionRate", 1 << MOTE_DIALECT_CREATOR},
        {"positionType", 1 << MOTE_DIALECT_CREATOR},
        {"absolutePosition", 1 << MOTE_DIALECT_SOLAR2D},
        {"rotationIsDir", 1 << MOTE_DIALECT_COCOS2DX | 1 << MOTE_DIALECT_CREATOR},
    };
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const mote_node *found = node(designer, keys[i].key);
        double value = 0;
        if (!(keys[i].dialects >> designer->dialect & 1) && mote_node_number(found, &value) && value != 0) {
            mote_document_warn(designer->import.document, found, "%s: ignored, as in %s; another dialect reads it",
                               keys[i].key, name_of(designer->dialect));
        }
    }
}

// JavaScript writes null for NaN, so it is more often a fault than a choice.
static void warn_of_nulls(const mote_designer *designer) {
    for (const char *const *key = mote_designer_keys(); *key; key++) {
        const mote_node *found = node(designer, *key);
        if (found && found->kind == MOTE_NODE_NULL && designer->import.document->syntax == MOTE_SYNTAX_JSON) {
            mote_document_warn(designer->import.document, found,
                               "%s: null is read as if the key were absent; give a value", *key);
        }
    }
}

void mote_designer_particles(mote_designer *designer) {
    translate_life_and_rate(designer, translate_capacity(designer));
    translate_duration(designer);
    // The other mode's keys are not read: files hold all sorts of things there.
    bool radius_mode = is_radius_mode(designer);
    designer->is_radius_mode = radius_mode;
    if (radius_mode) {
        translate_radius_mode(designer);
    } else {
        translate_gravity_mode(designer);
    }
    translate_space(designer, radius_mode);
    translate_size(designer);
    translate_rotation(designer, radius_mode);
    translate_color(designer);
}

void mote_designer_warn_of_unread_keys(mote_designer *designer) {
    warn_of_foreign_keys(designer);
    warn_of_nulls(designer);
    mote_import_warn_of_other_keys(&designer->import, designer->keys, mote_designer_keys());
}

bool mote_designer_translate(mote_reading *reading, const mote_node *keys, mote_dialect usual) {
    mote_dialect asked = reading->loader->options.dialect;
    if ((unsigned)asked > MOTE_DIALECT_STARLING) {
        return mote_fail(reading->loader->report, MOTE_ERROR_INVALID, "the dialect is not one of mote_dialect");
    }
    mote_designer designer = {.keys = keys, .dialect = asked == MOTE_DIALECT_AUTO ? usual : asked};
    if (!mote_import_begin(&designer.import, reading, name_of(designer.dialect))) {
        return false;
    }
    mote_designer_particles(&designer);
    mote_designer_texture(&designer);
    mote_designer_blend(&designer);
    mote_designer_warn_of_unread_keys(&designer);
    mote_designer_keep_keys(&designer);
    return mote_import_end(&designer.import);
}

bool mote_read_designer(mote_reading *reading) {
    const mote_node *keys = reading->document->root;
    mote_dialect usual = MOTE_DIALECT_COCOS2DX;
    double flip = 1;
    if (reading->document->syntax == MOTE_SYNTAX_JSON) {
        usual =
            mote_node_number(mote_node_find(keys, "yCoordFlipped"), &flip) && flip == -1 ? MOTE_DIALECT_SOLAR2D : usual;
    } else if (mote_node_find(keys, "emissionRate") || mote_node_find(keys, "spriteFrameUuid") ||
               mote_node_find(keys, "textureUuid")) {
        usual = MOTE_DIALECT_CREATOR;
    }
    return mote_designer_translate(reading, keys, usual);
}
