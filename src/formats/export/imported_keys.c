#include "formats/export/imported_keys.h"

#include "base/memory.h"

#include <string.h>

enum {
    MOST_KEPT_BYTES = 1 << 20, // of keys and text, with NODE_BYTES for each value
    NODE_BYTES = 16,
};

static const char *name_of(mote_format format) {
    return format == MOTE_FORMAT_PLIST ? "plist" : format == MOTE_FORMAT_PEX ? "pex" : "pixi";
}

void mote_keeper_begin(mote_key_keeper *keeper, mote_import *import, mote_format format) {
    *keeper = (mote_key_keeper){.import = import, .tree.arena.allocator = import->reading->loader->allocator};
    keeper->root = mote_tree_object(&keeper->tree, NULL, "");
    keeper->kept = mote_tree_object(&keeper->tree, keeper->root, name_of(format));
}

static size_t weigh(const mote_node *node) {
    size_t bytes = NODE_BYTES + strlen(node->key) + strlen(node->text);
    for (const mote_node *member = node->first; member; member = member->next) {
        bytes += weigh(member);
    }
    return bytes;
}

void mote_keeper_keep(mote_key_keeper *keeper, mote_tree_node *parent, const char *key, const mote_node *node) {
    if (!node || strcmp(key, MOTE_EXPORTED_SIDE_FILE_KEY) == 0) {
        return;
    }
    size_t bytes = weigh(node);
    if (bytes > MOST_KEPT_BYTES - keeper->bytes) {
        keeper->first_dropped = keeper->first_dropped ? keeper->first_dropped : node;
        return;
    }
    keeper->bytes += bytes;
    mote_tree_borrow(&keeper->tree, parent, key, node);
}

static void remove_empty_members(mote_node *object) {
    for (mote_node **link = &object->first; *link;) {
        if ((*link)->kind >= MOTE_NODE_ARRAY && !(*link)->first) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}

void mote_keeper_end(mote_key_keeper *keeper) {
    const mote_document *document = keeper->import->document;
    if (keeper->first_dropped) {
        mote_document_warn(document, keeper->first_dropped,
                           "%.80s: the keys that are not read are past the limit of 1 MiB, so an export will lack some",
                           keeper->first_dropped->key);
    }
    remove_empty_members(&keeper->kept->node);
    if (keeper->tree.failed) {
        mote_fail_memory(document->report);
    } else if (keeper->kept->node.first) {
        mote_json_text json = {.allocator = &keeper->tree.arena.allocator, .report = document->report};
        mote_tree_write_json(&json, &keeper->root->node, 0);
        mote_import_value(keeper->import, MOTE_PROP_IMPORTED_KEYS, 0, &(mote_value){.text = json.text});
        mote_free(json.allocator, json.text);
    }
    mote_arena_free(&keeper->tree.arena);
}

bool mote_imported_keys_read(mote_export *job, mote_document *document) {
    const char *text = job->emitter->imported_keys;
    MOTE_CLAIM(job, MOTE_PROP_IMPORTED_KEYS);
    if (!*text) {
        return true;
    }
    mote_report parsing;
    mote_report_reset(&parsing);
    if (!mote_document_parse(document, text, strlen(text), "", &job->outputs->allocator, &parsing)) {
        *document = (mote_document){0};
        mote_export_note(job, MOTE_PROP_IMPORTED_KEYS, "left out, as the text is damaged");
        return parsing.status != MOTE_ERROR_MEMORY || mote_fail_memory(job->outputs->report);
    }
    document->report = NULL;
    job->imported = mote_node_find(document->root, name_of(job->format));
    if (!job->imported) {
        mote_export_note(job, MOTE_PROP_IMPORTED_KEYS, "left out, as they came from another format");
    }
    return true;
}
