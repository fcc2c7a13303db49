// Particle Designer's keys as the elements and attributes of a .pex: "gravityx" is <gravity x="1"/>.
#include "base/memory.h"
#include "formats/document/text.h"
#include "formats/effect/designer.h"
#include "formats/export/designer.h"

#include <stdio.h>
#include <string.h>

typedef struct place {
    char element[64];
    char attribute[8];
} place;

static place place_of(const char *key) {
    static const struct {
        const char *key;
        place place;
    } irregular[] = {
        {"textureFileName", {"texture", "name"}},
        // The spellings that every version of Starling's extension reads.
        {"particleLifespan", {"particleLifeSpan", "value"}},
        {"finishParticleSizeVariance", {"FinishParticleSizeVariance", "value"}},
    };
    static const struct {
        const char *ending, *attribute;
    } parts[] = {{"x", "x"}, {"y", "y"}, {"Red", "red"}, {"Green", "green"}, {"Blue", "blue"}, {"Alpha", "alpha"}};

    for (size_t i = 0; i < MOTE_COUNT_OF(irregular); i++) {
        if (strcmp(key, irregular[i].key) == 0) {
            return irregular[i].place;
        }
    }
    place found = {.attribute = "value"};
    snprintf(found.element, sizeof found.element, "%s", key);
    for (size_t i = 0; i < MOTE_COUNT_OF(parts); i++) {
        size_t length = strlen(found.element);
        size_t ending = strlen(parts[i].ending);
        if (length > ending && strcmp(found.element + length - ending, parts[i].ending) == 0) {
            found.element[length - ending] = '\0';
            snprintf(found.attribute, sizeof found.attribute, "%s", parts[i].attribute);
            break;
        }
    }
    return found;
}

// Only the first `count` elements are searched.
static mote_tree_node *find_element(const mote_tree_node *root, int count, const char *name) {
    mote_node *element = root->node.first;
    for (; count > 0; count--, element = element->next) {
        if (mote_text_alike(element->key, name)) {
            return (mote_tree_node *)element;
        }
    }
    return NULL;
}

void mote_designer_write_pex(mote_designer_writer *writer) {
    mote_export *job = writer->job;
    mote_tree *tree = &job->tree;
    mote_tree_node *root = mote_tree_object(tree, NULL, "particleEmitterConfig");
    for (const mote_node *key = writer->keys->node.first; key; key = key->next) {
        if (mote_is_listed(key->key, mote_designer_keys()) || strcmp(key->key, MOTE_EXPORTED_SIDE_FILE_KEY) == 0) {
            place at = place_of(key->key);
            mote_tree_node *element = find_element(root, root->node.count, at.element);
            mote_tree_borrow(tree, element ? element : mote_tree_object(tree, root, at.element), at.attribute, key);
        }
    }
    int own_count = root->node.count;
    const mote_node *kept = mote_node_find(job->imported, "elements");
    for (const mote_node *other = kept ? kept->first : NULL; other; other = other->next) {
        mote_tree_node *element = other->first ? find_element(root, own_count, other->key) : NULL;
        for (const mote_node *attribute = element ? other->first : NULL; attribute; attribute = attribute->next) {
            mote_tree_borrow(tree, element, attribute->key, attribute);
        }
        if (!element) {
            mote_tree_borrow(tree, root, other->key, other);
        }
    }
    int skipped = tree->failed ? 0 : mote_tree_write_xml(&job->text, &root->node);
    if (skipped > 0) {
        mote_export_note(job, MOTE_PROP_IMPORTED_KEYS, "%d are left out, as their names are not plain ASCII, or repeat",
                         skipped);
    }
}
