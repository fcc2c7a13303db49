// Picks what to keep of a Particle Designer file: the keys that its dialect, or mote, does not read.
#include "base/memory.h"
#include "formats/document/text.h"
#include "formats/export/designer.h"
#include "formats/export/imported_keys.h"

#include <string.h>

#define IN(dialect) (1U << MOTE_DIALECT_##dialect)

// Each is kept unless it has its usual value or the dialect turns it into a property.
static const struct {
    const char *key;
    unsigned read_in;
    double usual;
} unplayed_keys[] = {
    {"sourcePositionx", 0, 0},
    {"sourcePositiony", 0, 0},
    {"configName", 0, 0},
    {"metaData", 0, 0},
    {"yCoordFlipped", 0, 1},
    {"emissionRate", IN(CREATOR), 0},
    {"positionType", IN(CREATOR), 0},
    {"absolutePosition", IN(SOLAR2D), 0},
    {"rotationIsDir", IN(COCOS2DX) | IN(CREATOR), 0},
};

static bool differs_from(const mote_node *node, double usual) {
    double number = usual;
    return node && (mote_node_number(node, &number) ? number != usual : node->first || *node->text);
}

static void keep_known_keys(mote_key_keeper *keeper, const mote_designer *designer, mote_tree_node *keys) {
    static const char *const texture_keys[] = {"textureFileName", "spriteFrameUuid", "textureUuid"};
    for (size_t i = 0; i < MOTE_COUNT_OF(unplayed_keys); i++) {
        const mote_node *node = mote_node_find(designer->keys, unplayed_keys[i].key);
        if (!(unplayed_keys[i].read_in >> designer->dialect & 1) && differs_from(node, unplayed_keys[i].usual)) {
            mote_keeper_keep(keeper, keys, node->key, node);
        }
    }
    for (size_t i = 0; !designer->import.emitter->texture.image && i < MOTE_COUNT_OF(texture_keys); i++) {
        if (*mote_node_find_text(designer->keys, texture_keys[i])) {
            mote_keeper_keep(keeper, keys, texture_keys[i], mote_node_find(designer->keys, texture_keys[i]));
        }
    }
}

static void keep_pex_element(mote_key_keeper *keeper, mote_tree_node *elements, const mote_node *element) {
    int known = 0;
    for (const mote_node *attribute = element->first; attribute; attribute = attribute->next) {
        known += mote_pex_key(element, attribute) != NULL;
    }
    if (known == 0) {
        mote_keeper_keep(keeper, elements, element->key, element);
    } else if (known < element->count) {
        mote_tree_node *others = mote_tree_object(&keeper->tree, elements, element->key);
        for (const mote_node *attribute = element->first; attribute; attribute = attribute->next) {
            mote_keeper_keep(keeper, others, attribute->key, mote_pex_key(element, attribute) ? NULL : attribute);
        }
    }
}

void mote_designer_keep_keys(mote_designer *designer) {
    const mote_document *document = designer->import.document;
    mote_format format = document->syntax == MOTE_SYNTAX_XML ? MOTE_FORMAT_PEX : MOTE_FORMAT_PLIST;
    mote_key_keeper keeper;
    mote_keeper_begin(&keeper, &designer->import, format);
    if (designer->dialect != mote_usual_dialect(format)) {
        mote_tree_text(&keeper.tree, keeper.kept, "dialect", mote_dialect_name(designer->dialect));
    }
    mote_tree_node *keys = mote_tree_object(&keeper.tree, keeper.kept, "keys");
    keep_known_keys(&keeper, designer, keys);
    if (format == MOTE_FORMAT_PEX) {
        mote_tree_node *elements = mote_tree_object(&keeper.tree, keeper.kept, "elements");
        for (const mote_node *element = document->root->first; element; element = element->next) {
            keep_pex_element(&keeper, elements, element);
        }
    } else {
        for (const mote_node *key = designer->keys->first; key; key = key->next) {
            mote_keeper_keep(&keeper, keys, key->key, mote_is_listed(key->key, mote_designer_keys()) ? NULL : key);
        }
    }
    mote_keeper_end(&keeper);
}
