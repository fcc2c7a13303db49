// Starling's .pex holds Particle Designer's keys as elements and attributes: <gravity x="1"/> is "gravityx".
#include "formats/document/text.h"
#include "formats/effect/designer.h"

#include <stdio.h>
#include <string.h>

// Files differ in letter case.
const char *mote_pex_key(const mote_node *element, const mote_node *attribute) {
    if (mote_text_alike(element->key, "texture")) {
        bool is_data = mote_text_alike(attribute->key, "data");
        return is_data ? "textureImageData" : mote_text_alike(attribute->key, "name") ? "textureFileName" : NULL;
    }
    char joined[64];
    snprintf(joined, sizeof joined, "%s%s", element->key,
             mote_text_alike(attribute->key, "value") ? "" : attribute->key);
    const char *const *key = mote_designer_keys();
    while (*key && !mote_text_alike(*key, joined)) {
        key++;
    }
    return *key;
}

// Where a file has both spellings of one of these, Starling takes this one.
static bool is_first_choice(const mote_node *element) {
    return strcmp(element->key, "particleLifeSpan") == 0 || strcmp(element->key, "particleLifespanVariance") == 0 ||
           strcmp(element->key, "FinishParticleSizeVariance") == 0;
}

// What to warn of an attribute that is no key under: the element's name, unless that would hide the element's value.
static const char *unread_key(const mote_reading *reading, const mote_node *element, const mote_node *attribute) {
    if (!mote_is_listed(element->key, mote_designer_keys())) {
        return element->key;
    }
    size_t size = strlen(element->key) + strlen(attribute->key) + 2;
    char *key = mote_reading_scratch(reading, size, 1);
    if (key) {
        snprintf(key, size, "%s.%s", element->key, attribute->key);
    }
    return key;
}

// Appends the element's attributes as keys.
static bool flatten(const mote_reading *reading, const mote_node *element, mote_node ***end) {
    for (const mote_node *attribute = element->first; attribute; attribute = attribute->next) {
        mote_node *copy = mote_reading_scratch(reading, 1, sizeof *copy);
        if (!copy) {
            return false;
        }
        const char *key = mote_pex_key(element, attribute);
        *copy = *attribute;
        copy->key = key ? key : unread_key(reading, element, attribute);
        if (!copy->key) {
            return false;
        }
        copy->next = NULL;
        **end = copy;
        *end = &copy->next;
        // One warning is enough for an element that is not read, such as <animation>.
        if (!key && attribute->kind == MOTE_NODE_OBJECT) {
            break;
        }
    }
    return true;
}

bool mote_read_pex(mote_reading *reading) {
    mote_node keys = {.kind = MOTE_NODE_OBJECT, .key = "", .text = ""};
    mote_node **end = &keys.first;
    // The last of two equal keys counts, so first choices go last.
    for (int pass = 0; pass < 2; pass++) {
        for (const mote_node *element = reading->document->root->first; element; element = element->next) {
            if (is_first_choice(element) == (pass == 1) && !flatten(reading, element, &end)) {
                return false;
            }
        }
    }
    return mote_designer_translate(reading, &keys, MOTE_DIALECT_STARLING);
}
