// Builds a prefab's or scene's nodes. A prefab instance is a stub, which stands for the nodes of another file with the
// stub's changes on top. Of the components, only particle systems are kept.
#include "base/limits.h"
#include "formats/effect/creator.h"

#include <string.h>

enum {
    STEPS_AN_OBJECT = 512, // which bounds the memory
    STEPS_AN_OVERRIDE = 64,
    ID_BYTES = 64, // that are compared
};

typedef mote_creator_object object;
typedef mote_creator_value value;

static object *build_node(mote_creator *creator, value data, int depth);

static value first_item(mote_creator *creator, value owner, const char *key) {
    value list = mote_creator_member(creator, owner, key);
    return (value){list.node && list.node->kind == MOTE_NODE_ARRAY ? list.node->first : NULL, list.file};
}

static value next_item(mote_creator *creator, value item) {
    return (value){mote_creator_spend(creator, 1) ? item.node->next : NULL, item.file};
}

static object *create_object(mote_creator *creator, value data, const char *info_key) {
    object *made = data.node && mote_creator_spend(creator, STEPS_AN_OBJECT)
                       ? mote_reading_scratch(creator->reading, 1, sizeof *made)
                       : NULL;
    if (made) {
        made->data = data;
        made->file_id = mote_creator_text(creator, mote_creator_member(creator, data, info_key), "fileId");
    }
    return made;
}

static object **end_of(mote_creator *creator, object **list) {
    while (*list) {
        mote_creator_spend(creator, 1);
        list = &(*list)->next;
    }
    return list;
}

static void add_components(mote_creator *creator, object *node, value item) {
    object **end = end_of(creator, &node->components);
    for (; item.node; item = next_item(creator, item)) {
        value data = mote_creator_follow(creator, item);
        const char *type = mote_creator_text(creator, data, "__type__");
        node->is_canvas |= strcmp(type, "cc.Canvas") == 0;
        *end = strncmp(type, "cc.ParticleSystem", 17) == 0 ? create_object(creator, data, "__prefab") : NULL;
        if (*end) {
            (*end)->parent = node;
            end = &(*end)->next;
        }
    }
}

static void add_children(mote_creator *creator, object *node, value item, int depth) {
    object **end = end_of(creator, &node->children);
    for (; item.node; item = next_item(creator, item)) {
        *end = build_node(creator, mote_creator_follow(creator, item), depth + 1);
        if (*end) {
            (*end)->parent = node;
            end = &(*end)->next;
        }
    }
}

static bool is_id(const char *id, const mote_node *wanted) {
    return strncmp(id, wanted->text, ID_BYTES) == 0;
}

// `id` is the first of a list: each names a prefab instance within the last, and the final one a node or component.
static object *find_below(mote_creator *creator, object *node, const mote_node *id) {
    if (!id->next && is_id(node->file_id, id)) {
        return node;
    }
    for (object *component = node->components; component && mote_creator_spend(creator, 1);
         component = component->next) {
        if (!id->next && is_id(component->file_id, id)) {
            return component;
        }
    }
    object *found = NULL;
    for (object *child = node->children; child && !found && mote_creator_spend(creator, 1); child = child->next) {
        if (!child->instance_id) {
            found = find_below(creator, child, id);
        } else if (id->next && is_id(child->instance_id, id)) {
            found = find_below(creator, child, id->next);
        }
    }
    return found;
}

// NULL for the components that are not kept, and for targets that are gone, which Creator passes over too.
static object *find_target(mote_creator *creator, object *root, value target_info) {
    const mote_node *id = first_item(creator, target_info, "localID").node;
    return id ? find_below(creator, root, id) : NULL;
}

static object *target_of(mote_creator *creator, object *root, value change) {
    return find_target(creator, root, mote_creator_member(creator, change, "targetInfo"));
}

static void add_override(mote_creator *creator, object *target, const char *key, const char *part, value replacement) {
    mote_creator_override *change = mote_creator_spend(creator, STEPS_AN_OVERRIDE)
                                        ? mote_reading_scratch(creator->reading, 1, sizeof *change)
                                        : NULL;
    if (change) {
        *change = (mote_creator_override){target->overrides, key, part, replacement};
        target->overrides = change;
    }
}

static int depth_below(const object *root, const object *node) {
    int depth = 0;
    for (; node != root; node = node->parent) {
        depth++;
    }
    return depth;
}

static void apply_instance(mote_creator *creator, object *root, value instance, int depth) {
    for (value item = first_item(creator, instance, "mountedChildren"); item.node; item = next_item(creator, item)) {
        value change = mote_creator_follow(creator, item);
        object *target = target_of(creator, root, change);
        if (target) {
            add_children(creator, target, first_item(creator, change, "nodes"), depth + depth_below(root, target));
        }
    }
    for (value item = first_item(creator, instance, "removedComponents"); item.node; item = next_item(creator, item)) {
        object *target = find_target(creator, root, mote_creator_follow(creator, item));
        if (target) {
            target->is_removed = true;
        }
    }
    for (value item = first_item(creator, instance, "mountedComponents"); item.node; item = next_item(creator, item)) {
        value change = mote_creator_follow(creator, item);
        object *target = target_of(creator, root, change);
        if (target) {
            add_components(creator, target, first_item(creator, change, "components"));
        }
    }
    for (value item = first_item(creator, instance, "propertyOverrides"); item.node; item = next_item(creator, item)) {
        value change = mote_creator_follow(creator, item);
        const mote_node *key = first_item(creator, change, "propertyPath").node;
        object *target = key ? target_of(creator, root, change) : NULL;
        if (target) {
            add_override(creator, target, key->text, key->next ? key->next->text : NULL,
                         mote_creator_member(creator, change, "value"));
        }
    }
}

// Creator 2 has no overrides: the stub keeps its own name and place.
static void apply_synced_root(mote_creator *creator, object *root, value stub) {
    static const char *const keys[] = {"_name", "_active", "_trs", "_eulerAngles", "_position", "_quat", "_rotationX"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        value own = mote_creator_member(creator, stub, keys[i]);
        if (own.node) {
            add_override(creator, root, keys[i], NULL, own);
        }
    }
}

static object *build_file(mote_creator *creator, mote_creator_file *file, int depth) {
    value asset = {file->count > 0 ? file->elements[0] : NULL, file};
    value root = mote_creator_member(creator, asset, mote_creator_is(creator, asset, "cc.Prefab") ? "data" : "scene");
    file->is_expanding = true;
    object *node = build_node(creator, root, depth);
    file->is_expanding = false;
    return node;
}

static object *build_instance(mote_creator *creator, value stub, value info, int depth) {
    value asset = mote_creator_member(creator, info, "asset");
    const char *uuid = mote_creator_text(creator, asset, "__uuid__");
    mote_creator_file *prefab = mote_creator_open(creator, uuid, ".prefab");
    if (prefab && prefab->is_expanding) {
        mote_document_fail(stub.file->document, stub.node, MOTE_ERROR_INVALID,
                           "this instance of %.400s is inside that prefab itself; remove it", prefab->path);
    } else if (!prefab && !mote_creator_failed(creator)) {
        mote_document_warn(stub.file->document, stub.node,
                           "prefab not found: no .meta file has the UUID %.80s, so this instance is left out; give the "
                           "Creator project's assets folder as the meta folder",
                           uuid);
    }
    object *root = prefab && !mote_creator_failed(creator) ? build_file(creator, prefab, depth + 1) : NULL;
    value instance = mote_creator_member(creator, info, "instance");
    if (root && instance.node) {
        root->instance_id = mote_creator_text(creator, instance, "fileId");
        apply_instance(creator, root, instance, depth);
    } else if (root) {
        apply_synced_root(creator, root, stub);
    }
    return root;
}

static bool is_stub(mote_creator *creator, value node, value info) {
    const mote_node *sync = mote_creator_member(creator, info, "sync").node;
    bool is_written_out = first_item(creator, node, "_children").node || first_item(creator, node, "_components").node;
    bool is_synced = sync && sync->number != 0 && !is_written_out &&
                     *mote_creator_text(creator, mote_creator_member(creator, info, "asset"), "__uuid__") &&
                     mote_creator_member(creator, info, "root").node == node.node &&
                     mote_creator_member(creator, node, "_parent").node;
    return is_synced || mote_creator_member(creator, info, "instance").node;
}

static object *build_node(mote_creator *creator, value data, int depth) {
    if (data.node && depth > MOTE_MAX_NESTING) {
        mote_document_fail(data.file->document, data.node, MOTE_ERROR_LIMIT,
                           "this node is inside itself, or past the limit of %d levels; move it up", MOTE_MAX_NESTING);
        return NULL;
    }
    value info = mote_creator_member(creator, data, "_prefab");
    if (is_stub(creator, data, info)) {
        return mote_creator_spend(creator, STEPS_AN_OBJECT) ? build_instance(creator, data, info, depth) : NULL;
    }
    object *node = create_object(creator, data, "_prefab");
    if (node) {
        add_components(creator, node, first_item(creator, data, "_components"));
        add_children(creator, node, first_item(creator, data, "_children"), depth);
    }
    return node;
}

mote_creator_object *mote_creator_build_tree(mote_creator *creator, mote_creator_file *file) {
    object *root = build_file(creator, file, 0);
    return mote_creator_failed(creator) ? NULL : root;
}
