// The files of a Creator project, and the values in them.
#include "formats/document/text.h"
#include "formats/effect/creator.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 1 << 27, // a step is a key or a node looked at
    STEPS_A_VALUE = 16,   // in a file that is kept in memory
};

bool mote_creator_failed(const mote_creator *creator) {
    return creator->reading->loader->report->status != MOTE_OK;
}

bool mote_creator_spend(mote_creator *creator, size_t steps) {
    if (mote_creator_failed(creator)) {
        return false;
    }
    creator->steps += steps;
    return creator->steps <= MOST_STEPS ||
           mote_document_fail(creator->reading->document, NULL, MOTE_ERROR_LIMIT,
                              "with its prefab instances expanded, it is past the limit of about 100,000 nodes; save "
                              "the particles as a prefab of their own");
}

mote_creator_file *mote_creator_add_file(mote_creator *creator, mote_document *document, const char *path) {
    const mote_node *root = document->root;
    int count = root->kind == MOTE_NODE_ARRAY ? root->count : 0;
    mote_creator_file *file = mote_reading_scratch(creator->reading, 1, sizeof *file);
    const mote_node **elements = mote_reading_scratch(creator->reading, (size_t)count, sizeof(const mote_node *));
    if (!file || !elements || !mote_creator_spend(creator, (size_t)document->node_count * STEPS_A_VALUE)) {
        return NULL;
    }
    *file = (mote_creator_file){.next = creator->files, .path = path, .document = document, .elements = elements};
    for (const mote_node *element = root->first; file->count < count; element = element->next) {
        elements[file->count++] = element;
    }
    return creator->files = file;
}

static mote_creator_file *read_file(mote_creator *creator, const char *path) {
    mote_loader *loader = creator->reading->loader;
    mote_document *document = mote_reading_scratch(creator->reading, 1, sizeof *document);
    mote_file bytes;
    if (!document || mote_file_open(loader, path, &bytes) != MOTE_FOUND) {
        return NULL;
    }
    bool parsed = mote_document_parse(document, bytes.bytes, bytes.size, path, &loader->allocator, loader->report);
    mote_file_close(loader, &bytes);
    mote_creator_file *file = parsed ? mote_creator_add_file(creator, document, path) : NULL;
    if (parsed && !file) {
        mote_document_free(document);
    }
    return file;
}

mote_creator_file *mote_creator_open(mote_creator *creator, const char *uuid, const char *ending) {
    mote_asset *asset = NULL;
    if (mote_assets_find(&creator->assets, uuid, &asset) != MOTE_FOUND || !mote_text_ends_like(asset->path, ending)) {
        return NULL;
    }
    for (mote_creator_file *file = creator->files; file && mote_creator_spend(creator, 1); file = file->next) {
        if (strcmp(file->path, asset->path) == 0) {
            return file;
        }
    }
    return mote_creator_failed(creator) ? NULL : read_file(creator, asset->path);
}

void mote_creator_close_files(mote_creator *creator) {
    for (mote_creator_file *file = creator->files; file && file->next; file = file->next) {
        mote_document_free(file->document);
    }
}

static const mote_node *find(mote_creator *creator, const mote_node *object, const char *key) {
    return object && mote_creator_spend(creator, 1 + (size_t)object->count) ? mote_node_find(object, key) : NULL;
}

mote_creator_value mote_creator_follow(mote_creator *creator, mote_creator_value value) {
    const mote_node *id = find(creator, value.node, "__id__");
    double index = -1;
    if (id && mote_node_number(id, &index) && index >= 0 && index < value.file->count && index == floor(index)) {
        value.node = value.file->elements[(int)index];
    } else if (id) {
        mote_document_fail(value.file->document, id, MOTE_ERROR_INVALID,
                           "__id__ is not one of the file's elements, 0 to %d; save the file again in Creator",
                           value.file->count - 1);
    }
    bool is_absent = !value.node || value.node->kind == MOTE_NODE_NULL || mote_creator_failed(creator);
    value.node = is_absent ? NULL : value.node;
    return value;
}

mote_creator_value mote_creator_member(mote_creator *creator, mote_creator_value object, const char *key) {
    return mote_creator_follow(creator, (mote_creator_value){find(creator, object.node, key), object.file});
}

const char *mote_creator_text(mote_creator *creator, mote_creator_value object, const char *key) {
    const mote_node *node = find(creator, object.node, key);
    return node ? node->text : "";
}

bool mote_creator_is(mote_creator *creator, mote_creator_value object, const char *type) {
    return strcmp(mote_creator_text(creator, object, "__type__"), type) == 0;
}

// An override may name the public property in place of the field that is saved.
static bool names_key(const char *name, const char *key) {
    static const char *const synonyms[][2] = {
        {"position", "_lpos"}, {"rotation", "_lrot"}, {"scale", "_lscale"}, {"eulerAngles", "_euler"}};
    for (size_t i = 0; i < sizeof synonyms / sizeof synonyms[0]; i++) {
        if (strcmp(name, synonyms[i][0]) == 0) {
            return strcmp(key, synonyms[i][1]) == 0;
        }
    }
    return strcmp(name + (name[0] == '_'), key + (key[0] == '_')) == 0;
}

mote_creator_value mote_creator_get(mote_creator *creator, const mote_creator_object *object, const char *key,
                                    const char *part) {
    const mote_creator_override *change = object->overrides;
    for (; change && mote_creator_spend(creator, 1); change = change->earlier) {
        if (!names_key(change->key, key)) {
            continue;
        }
        if (!change->part) {
            return part ? mote_creator_member(creator, change->value, part) : change->value;
        }
        if (part && strcmp(change->part, part) == 0) {
            return change->value;
        }
    }
    mote_creator_value value = mote_creator_member(creator, object->data, key);
    if (!value.node && key[0] == '_') {
        value = mote_creator_member(creator, object->data, key + 1);
    }
    return part ? mote_creator_member(creator, value, part) : value;
}

double mote_creator_number(mote_creator *creator, const mote_creator_object *object, const char *key, const char *part,
                           double fallback) {
    mote_creator_value value = mote_creator_get(creator, object, key, part);
    double number = fallback;
    if (value.node) {
        // Under its key, so that an error names that and not "x" or "value".
        mote_node member = *value.node;
        member.key = key;
        member.next = NULL;
        const mote_node holder = {.first = &member, .kind = MOTE_NODE_OBJECT, .count = 1};
        mote_document_number(value.file->document, &holder, key, &number);
    }
    return number;
}

const char *mote_creator_name(mote_creator *creator, const mote_creator_object *node) {
    const mote_node *name = mote_creator_get(creator, node, "_name", NULL).node;
    return name ? name->text : "";
}
