// A Particle Designer file's picture, and the three extra keys that give it an atlas.
#include "formats/atlas/creator_meta.h"
#include "formats/atlas/find.h"
#include "formats/document/text.h"
#include "formats/effect/designer.h"

#include <string.h>

#define CREATOR_DEFAULT_FRAME "24c419ea-63a8-4ea1-a9d0-7fc469489bbc@f9941"

// A key that is one of two words, or 0 or 1. Absent, it is the first.
static bool is_second_word(mote_designer *designer, const char *key, const char *first, const char *second) {
    const mote_node *node = mote_node_find(designer->keys, key);
    double number = -1;
    mote_node_number(node, &number);
    if (!node || node->kind == MOTE_NODE_NULL || number == 0 || mote_text_alike(node->text, first)) {
        return false;
    }
    return number == 1 || mote_text_alike(node->text, second) ||
           mote_document_fail(designer->import.document, node, MOTE_ERROR_INVALID, "%s: use %s (or 0) or %s (or 1)",
                              key, first, second);
}

static void translate_atlas(mote_designer *designer) {
    mote_import *import = &designer->import;
    bool multi = is_second_word(designer, "textureType", "SINGLE", "MULTI");
    bool random = is_second_word(designer, "textureMode", "SEQUENCE", "RANDOM");
    mote_import_set(import, MOTE_PROP_TEXTURE_MODE, random ? MOTE_MODE_RANDOM : MOTE_MODE_SEQUENCE);
    const mote_node *name = mote_node_find(designer->keys, "atlas");
    if (!name || !*name->text) {
        if (multi) {
            mote_document_warn(import->document, mote_node_find(designer->keys, "textureType"),
                               "textureType: MULTI needs the key \"atlas\", with a path");
        }
        return;
    }
    if (!mote_node_find(designer->keys, "textureType")) {
        mote_document_warn(import->document, name, "atlas: particles take its frames only if textureType is MULTI");
    }
    mote_import_set(import, MOTE_PROP_TEXTURE_TYPE, multi ? MOTE_TEXTURE_MULTI : MOTE_TEXTURE_SINGLE);
    if (!mote_import_failed(import)) {
        mote_import_atlas(import, MOTE_PROP_TEXTURE_ATLAS, mote_import_find_atlas(import->reading, name, name->text));
    }
}

static mote_lookup find_by_uuid(mote_designer *designer, mote_assets *assets, mote_atlas **image) {
    static const char *const keys[] = {"spriteFrameUuid", "textureUuid"};
    mote_sprite sprite;
    mote_lookup lookup = MOTE_MISSING;
    for (int i = 0; i < 2 && lookup == MOTE_MISSING; i++) {
        lookup = mote_assets_find_sprite(assets, mote_node_find_text(designer->keys, keys[i]), &sprite);
    }
    if (sprite.nearest) {
        mote_import_set(&designer->import, MOTE_PROP_TEXTURE_FILTER, MOTE_FILTER_NEAREST);
    }
    designer->is_texture_premultiplied = sprite.premultiplied;
    *image = sprite.image;
    return lookup;
}

// Within a prefab the UUID comes first, as in Creator. A plist alone may have left its project, so there it comes last.
static mote_lookup find_image(mote_designer *designer, mote_atlas **image) {
    const mote_reading *reading = designer->import.reading;
    const char *name = mote_node_find_text(designer->keys, "textureFileName");
    const char *payload = mote_node_find_text(designer->keys, "textureImageData");
    mote_lookup lookup = designer->assets ? find_by_uuid(designer, designer->assets, image) : MOTE_MISSING;
    if (lookup == MOTE_MISSING && *name) {
        lookup = mote_find_image(reading->loader, reading->path, name, image);
    }
    if (lookup == MOTE_MISSING && payload[strspn(payload, " \t\r\n")]) {
        lookup = mote_find_embedded_image(reading->loader, reading->path, payload, image);
    }
    if (lookup == MOTE_MISSING && !designer->assets) {
        mote_assets assets = mote_assets_begin(reading->loader, reading->path, false);
        lookup = find_by_uuid(designer, &assets, image);
        mote_assets_end(&assets);
    }
    return lookup;
}

static void warn_of_no_image(mote_designer *designer) {
    const mote_node *name = mote_node_find(designer->keys, "textureFileName");
    const mote_node *uuid = mote_node_find(designer->keys, "spriteFrameUuid");
    uuid = uuid ? uuid : mote_node_find(designer->keys, "textureUuid");
    bool is_unnamed = uuid && *uuid->text && !(name && *name->text);
    if (is_unnamed && strcmp(uuid->text, CREATOR_DEFAULT_FRAME) == 0) {
        mote_document_warn(designer->import.document, uuid,
                           "texture not found: it is built into Creator's editor; a soft dot stands in until you "
                           "choose one of the project's");
    } else if (is_unnamed) {
        mote_document_warn(designer->import.document, uuid,
                           "texture not found: no .meta file has the UUID %.80s; give the Creator project's assets "
                           "folder as the meta folder",
                           uuid->text);
    } else {
        mote_import_warn_of_no_texture(&designer->import, name, name ? name->text : "");
    }
}

void mote_designer_texture(mote_designer *designer) {
    mote_import *import = &designer->import;
    mote_fit fit = designer->dialect == MOTE_DIALECT_STARLING ? MOTE_FIT_WIDTH : MOTE_FIT_SQUARE;
    mote_import_set(import, MOTE_PROP_TEXTURE_FIT,
                    designer->dialect == MOTE_DIALECT_CREATOR ? MOTE_FIT_LONGER_SIDE : fit);
    translate_atlas(designer);
    if (mote_import_failed(import)) {
        return;
    }
    mote_atlas *image = NULL;
    mote_lookup lookup = find_image(designer, &image);
    if (lookup == MOTE_FOUND) {
        mote_import_atlas(import, MOTE_PROP_TEXTURE_IMAGE, image);
    } else if (lookup == MOTE_MISSING && !import->emitter->texture.atlas) {
        warn_of_no_image(designer);
    }
}
