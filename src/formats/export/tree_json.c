// A tree as JSON.
#include "formats/export/tree.h"

#include <math.h>

static void start_line(mote_json_text *text, int depth) {
    mote_json_raw(text, "\n");
    for (int i = 0; i < depth; i++) {
        mote_json_raw(text, "  ");
    }
}

static bool has_nested_members(const mote_node *node) {
    const mote_node *member = node->first;
    while (member && !member->first) {
        member = member->next;
    }
    return member != NULL;
}

static void write_node(mote_json_text *text, const mote_node *node, int levels, int depth);

static void write_members(mote_json_text *text, const mote_node *node, int levels, int depth) {
    bool is_object = node->kind == MOTE_NODE_OBJECT;
    bool takes_lines = depth < levels && has_nested_members(node);
    mote_json_raw(text, is_object ? "{" : "[");
    for (const mote_node *member = node->first; member; member = member->next) {
        if (takes_lines) {
            start_line(text, depth + 1);
        }
        if (is_object) {
            mote_json_string(text, member->key);
            mote_json_raw(text, levels > 0 ? ": " : ":");
        }
        write_node(text, member, levels, depth + 1);
        if (member->next) {
            mote_json_raw(text, levels > 0 && !takes_lines ? ", " : ",");
        }
    }
    if (takes_lines) {
        start_line(text, depth);
    }
    mote_json_raw(text, is_object ? "}" : "]");
}

static void write_node(mote_json_text *text, const mote_node *node, int levels, int depth) {
    if (node->kind == MOTE_NODE_OBJECT || node->kind == MOTE_NODE_ARRAY) {
        write_members(text, node, levels, depth);
    } else if (node->kind == MOTE_NODE_TEXT) {
        mote_json_string(text, node->text);
    } else if (node->kind == MOTE_NODE_BOOL) {
        mote_json_raw(text, node->number != 0 ? "true" : "false");
    } else if (node->kind == MOTE_NODE_NUMBER && isfinite(node->number)) {
        mote_json_double(text, node->number);
    } else {
        mote_json_raw(text, "null");
    }
}

void mote_tree_write_json(mote_json_text *text, const mote_node *root, int levels) {
    write_node(text, root, levels, 0);
    mote_json_raw(text, levels > 0 ? "\n" : "");
}
