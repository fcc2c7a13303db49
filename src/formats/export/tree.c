#include "formats/export/tree.h"

#include <string.h>

static mote_tree_node *add(mote_tree *tree, mote_tree_node *parent, const char *key, mote_node value) {
    value.key = tree->failed || !value.text ? NULL : mote_arena_text(&tree->arena, key);
    value.next = NULL;
    mote_tree_node *added = value.key ? mote_arena_allocate(&tree->arena, 1, sizeof *added) : NULL;
    if (!added) {
        tree->failed = true;
        return &tree->spare;
    }
    added->node = value;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->node.first) = &added->node;
        parent->last = &added->node;
        parent->node.count++;
    }
    return added;
}

mote_tree_node *mote_tree_object(mote_tree *tree, mote_tree_node *parent, const char *key) {
    return add(tree, parent, key, (mote_node){.kind = MOTE_NODE_OBJECT, .text = ""});
}

mote_tree_node *mote_tree_array(mote_tree *tree, mote_tree_node *parent, const char *key) {
    return add(tree, parent, key, (mote_node){.kind = MOTE_NODE_ARRAY, .text = ""});
}

void mote_tree_number(mote_tree *tree, mote_tree_node *parent, const char *key, double number) {
    // Adding 0 turns -0 into 0.
    add(tree, parent, key, (mote_node){.kind = MOTE_NODE_NUMBER, .text = "", .number = number + 0.0});
}

void mote_tree_bool(mote_tree *tree, mote_tree_node *parent, const char *key, bool on) {
    add(tree, parent, key, (mote_node){.kind = MOTE_NODE_BOOL, .text = "", .number = on});
}

void mote_tree_text(mote_tree *tree, mote_tree_node *parent, const char *key, const char *text) {
    add(tree, parent, key, (mote_node){.kind = MOTE_NODE_TEXT, .text = mote_arena_text(&tree->arena, text)});
}

void mote_tree_borrow(mote_tree *tree, mote_tree_node *parent, const char *key, const mote_node *node) {
    add(tree, parent, key, *node);
}

static bool is_among(const mote_node *member, int count, const char *key) {
    for (; count > 0; count--, member = member->next) {
        if (strcmp(member->key, key) == 0) {
            return true;
        }
    }
    return false;
}

void mote_tree_merge(mote_tree *tree, mote_tree_node *parent, const mote_node *from) {
    int own_count = parent->node.count;
    for (const mote_node *member = from ? from->first : NULL; member; member = member->next) {
        if (!is_among(parent->node.first, own_count, member->key)) {
            mote_tree_borrow(tree, parent, member->key, member);
        }
    }
}
