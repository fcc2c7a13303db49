// A particle component holds what a plist does, under other keys. They are renamed, and read as a Creator plist.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/effect/creator.h"

#include <string.h>

// The default material of Creator 2, which every component there names.
#define SPRITE_MATERIAL "eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432"

typedef struct renamed_key {
    const char *plist_key, *key, *part;
    double fallback;
} renamed_key;

static const renamed_key numbers[] = {
    {"maxParticles", "_totalParticles", NULL, 150},
    {"duration", "duration", NULL, -1},
    {"emissionRate", "emissionRate", NULL, 10},
    {"particleLifespan", "life", NULL, 1},
    {"particleLifespanVariance", "lifeVar", NULL, 0},
    {"angle", "angle", NULL, 90},
    {"angleVariance", "angleVar", NULL, 20},
    {"startParticleSize", "startSize", NULL, 50},
    {"startParticleSizeVariance", "startSizeVar", NULL, 0},
    {"finishParticleSize", "endSize", NULL, 0},
    {"finishParticleSizeVariance", "endSizeVar", NULL, 0},
    {"rotationStart", "startSpin", NULL, 0},
    {"rotationStartVariance", "startSpinVar", NULL, 0},
    {"rotationEnd", "endSpin", NULL, 0},
    {"rotationEndVariance", "endSpinVar", NULL, 0},
    {"rotationIsDir", "rotationIsDir", NULL, 0},
    {"sourcePositionVariancex", "posVar", "x", 0},
    {"sourcePositionVariancey", "posVar", "y", 0},
    {"positionType", "_positionType", NULL, 0},
    {"emitterType", "emitterMode", NULL, 0},
    {"gravityx", "gravity", "x", 0},
    {"gravityy", "gravity", "y", 0},
    {"speed", "speed", NULL, 180},
    {"speedVariance", "speedVar", NULL, 50},
    {"tangentialAcceleration", "tangentialAccel", NULL, 80},
    {"tangentialAccelVariance", "tangentialAccelVar", NULL, 0},
    {"radialAcceleration", "radialAccel", NULL, 0},
    {"radialAccelVariance", "radialAccelVar", NULL, 0},
    {"maxRadius", "startRadius", NULL, 0},
    {"maxRadiusVariance", "startRadiusVar", NULL, 0},
    {"minRadius", "endRadius", NULL, 0},
    {"minRadiusVariance", "endRadiusVar", NULL, 0},
    {"rotatePerSecond", "rotatePerS", NULL, 0},
    {"rotatePerSecondVariance", "rotatePerSVar", NULL, 0},
};

// In bytes, where a plist has 0 to 1.
static const renamed_key colors[] = {
    {"startColorRed", "_startColor", "r", 255},
    {"startColorGreen", "_startColor", "g", 255},
    {"startColorBlue", "_startColor", "b", 255},
    {"startColorAlpha", "_startColor", "a", 255},
    {"startColorVarianceRed", "_startColorVar", "r", 0},
    {"startColorVarianceGreen", "_startColorVar", "g", 0},
    {"startColorVarianceBlue", "_startColorVar", "b", 0},
    {"startColorVarianceAlpha", "_startColorVar", "a", 0},
    {"finishColorRed", "_endColor", "r", 255},
    {"finishColorGreen", "_endColor", "g", 255},
    {"finishColorBlue", "_endColor", "b", 255},
    {"finishColorAlpha", "_endColor", "a", 0},
    {"finishColorVarianceRed", "_endColorVar", "r", 0},
    {"finishColorVarianceGreen", "_endColorVar", "g", 0},
    {"finishColorVarianceBlue", "_endColorVar", "b", 0},
    {"finishColorVarianceAlpha", "_endColorVar", "a", 0},
};

// Either version's numbers are understood.
static const renamed_key factors[] = {
    {"blendFuncSource", "_srcBlendFactor", NULL, 770},
    {"blendFuncDestination", "_dstBlendFactor", NULL, 771},
};

// Those that are read elsewhere, or that mean nothing to an effect.
static const char *const other_keys[] = {"__type__",
                                         "__prefab",
                                         "__editorExtras__",
                                         "_id",
                                         "_name",
                                         "_objFlags",
                                         "node",
                                         "_enabled",
                                         "_custom",
                                         "_file",
                                         "_spriteFrame",
                                         "_texture",
                                         "sourcePos",
                                         "totalParticles",
                                         "positionType",
                                         "_color",
                                         "_materials",
                                         "_customMaterial",
                                         "playOnLoad",
                                         "autoRemoveOnFinish",
                                         "_stopped",
                                         "preview",
                                         "_preview",
                                         "_N$preview",
                                         "_visFlags",
                                         NULL};

typedef struct plist {
    mote_node keys;
    mote_node members[MOTE_COUNT_OF(numbers) + MOTE_COUNT_OF(colors) + MOTE_COUNT_OF(factors) + 1];
} plist;

static mote_node *add_key(plist *made, const char *key) {
    mote_node *member = &made->members[made->keys.count++];
    *member = (mote_node){.next = made->keys.first, .key = key, .text = "", .line = made->keys.line};
    made->keys.first = member;
    return member;
}

static mote_node *add_number(mote_creator *creator, const mote_creator_object *component, renamed_key row,
                             plist *made) {
    mote_node *member = add_key(made, row.plist_key);
    member->kind = MOTE_NODE_NUMBER;
    member->number = mote_creator_number(creator, component, row.key, row.part, row.fallback);
    return member;
}

static const char *uuid_in(mote_creator *creator, const mote_creator_object *component, const char *key) {
    return mote_creator_text(creator, mote_creator_get(creator, component, key, NULL), "__uuid__");
}

// Creator 1 names a texture, and no frame.
static const char *sprite_uuid(mote_creator *creator, const mote_creator_object *component) {
    const char *frame = uuid_in(creator, component, "_spriteFrame");
    return *frame ? frame : uuid_in(creator, component, "_texture");
}

static void rename_keys(mote_creator *creator, const mote_creator_object *component, plist *made) {
    made->keys = (mote_node){.kind = MOTE_NODE_OBJECT, .key = "", .text = "", .line = component->data.node->line};
    for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        add_number(creator, component, numbers[i], made);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(colors); i++) {
        add_number(creator, component, colors[i], made)->number /= 255;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(factors); i++) {
        mote_node *factor = add_number(creator, component, factors[i], made);
        // In a plist, the number 0 would mean the default.
        factor->text = factor->number == 0 ? "ZERO" : "";
    }
    mote_node *sprite = add_key(made, "spriteFrameUuid");
    sprite->kind = MOTE_NODE_TEXT;
    sprite->text = sprite_uuid(creator, component);
}

// Here, so that a message has the component's own key and line.
static void check_range(mote_creator *creator, const mote_creator_object *component, const char *key, int most) {
    double number = mote_creator_number(creator, component, key, NULL, 0);
    if (number < 0 || number > most) {
        mote_creator_value value = mote_creator_get(creator, component, key, NULL);
        mote_document_fail(value.file->document, value.node,
                           number > MOTE_MAX_PARTICLES ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID,
                           "%s: %.10g is past the limit; use 0 to %d", key + (key[0] == '_'), number, most);
    }
}

static void warn_of_other_keys(mote_import *import, const mote_node *data) {
    const char
        *known[MOTE_COUNT_OF(numbers) + MOTE_COUNT_OF(colors) + MOTE_COUNT_OF(factors) + MOTE_COUNT_OF(other_keys)];
    const char **end = known;
    for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        *end++ = numbers[i].key;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(colors); i++) {
        *end++ = colors[i].key;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(factors); i++) {
        *end++ = factors[i].key;
    }
    memcpy((void *)end, (const void *)other_keys, sizeof other_keys);
    mote_import_warn_of_other_keys(import, data, known);
}

static void warn_of_material(mote_creator *creator, const mote_creator_object *component) {
    mote_creator_value material = mote_creator_get(creator, component, "_customMaterial", NULL);
    if (!material.node) {
        material = mote_creator_get(creator, component, "_materials", NULL);
        material.node = material.node ? material.node->first : NULL;
    }
    const char *uuid = mote_creator_text(creator, material, "__uuid__");
    if (*uuid && strcmp(uuid, SPRITE_MATERIAL) != 0) {
        mote_document_warn(material.file->document, material.node,
                           "the material is not read; the component's blend factors are used");
    }
}

// NULL if it names none, or that is not found.
static const mote_creator_file *open_plist(mote_creator *creator, const mote_creator_object *component,
                                           bool is_custom) {
    const char *uuid = uuid_in(creator, component, "_file");
    const mote_creator_file *file = mote_creator_open(creator, uuid, ".plist");
    if (*uuid && !file && !is_custom && !mote_creator_failed(creator)) {
        mote_document_warn(component->data.file->document, component->data.node,
                           "plist not found: no .meta file has the UUID %.80s; the component's own numbers, which may "
                           "be stale, stand in",
                           uuid);
    }
    return file;
}

// Messages, and the names of pictures, go by the file that has the keys.
static void read_from(mote_designer *designer, mote_reading *reading, const mote_creator_file *file,
                      const mote_node *keys) {
    reading->document = file->document;
    reading->path = file->path;
    designer->import.reading = reading;
    designer->import.document = file->document;
    designer->keys = keys;
}

static bool names_picture(const mote_node *keys) {
    return *mote_node_find_text(keys, "spriteFrameUuid") || *mote_node_find_text(keys, "textureUuid") ||
           *mote_node_find_text(keys, "textureFileName") || *mote_node_find_text(keys, "textureImageData");
}

void mote_creator_translate(mote_creator *creator, const mote_creator_object *component, mote_designer *designer,
                            double source[2]) {
    const mote_creator_file *own = component->data.file;
    bool is_custom = mote_creator_number(creator, component, "_custom", NULL, 0) != 0;
    bool has_sprite = *sprite_uuid(creator, component);
    const mote_creator_file *file = is_custom && has_sprite ? NULL : open_plist(creator, component, is_custom);
    bool plist_counts = file && !is_custom;
    bool plist_has_picture = file && (names_picture(file->document->root) || !has_sprite);
    plist stored;
    rename_keys(creator, component, &stored);
    if (!plist_counts) {
        check_range(creator, component, "_totalParticles", MOTE_MAX_PARTICLES);
        check_range(creator, component, "emitterMode", 1);
        check_range(creator, component, "_positionType", 2);
    }
    *designer = (mote_designer){.dialect = MOTE_DIALECT_CREATOR,
                                .assets = &creator->assets,
                                .is_creator3 = mote_creator_is(creator, component->data, "cc.ParticleSystem2D")};
    if (mote_creator_failed(creator) || !mote_import_begin(&designer->import, creator->reading, "creator")) {
        return;
    }
    mote_reading reading = *creator->reading;
    read_from(designer, &reading, plist_has_picture ? file : own,
              plist_has_picture ? file->document->root : &stored.keys);
    mote_designer_texture(designer);

    read_from(designer, &reading, plist_counts ? file : own, plist_counts ? file->document->root : &stored.keys);
    mote_designer_particles(designer);
    mote_designer_blend(designer);
    if (plist_counts) {
        mote_designer_warn_of_unread_keys(designer);
    } else {
        // A plist's rate of 0 would be worked out from the life.
        mote_import_set(&designer->import, MOTE_PROP_RATE, mote_node_find(&stored.keys, "emissionRate")->number);
        source[0] = mote_creator_number(creator, component, "sourcePos", "x", 0);
        source[1] = mote_creator_number(creator, component, "sourcePos", "y", 0);
    }

    read_from(designer, &reading, own, NULL);
    designer->import.reading = creator->reading;
    warn_of_other_keys(&designer->import, component->data.node);
    warn_of_material(creator, component);
}
