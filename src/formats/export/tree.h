// Building a document tree, and writing it as JSON, a plist or XML.
#ifndef MOTE_FORMATS_EXPORT_TREE_H
#define MOTE_FORMATS_EXPORT_TREE_H

#include "formats/document/document.h"
#include "formats/document/json_text.h"

// A node that children can be appended to.
typedef struct mote_tree_node {
    mote_node node;
    mote_node *last;
} mote_tree_node;

// Starts zeroed but for its arena's allocator; free the arena. Once memory has run out every call returns `spare`, so
// only the end needs a check.
typedef struct mote_tree {
    mote_arena arena;
    bool failed;
    mote_tree_node spare;
} mote_tree;

// Keys and text are copied. A NULL parent makes a root, and the key of an array's item is "".
mote_tree_node *mote_tree_object(mote_tree *tree, mote_tree_node *parent, const char *key);
mote_tree_node *mote_tree_array(mote_tree *tree, mote_tree_node *parent, const char *key);
void mote_tree_number(mote_tree *tree, mote_tree_node *parent, const char *key, double number);
void mote_tree_bool(mote_tree *tree, mote_tree_node *parent, const char *key, bool on);
void mote_tree_text(mote_tree *tree, mote_tree_node *parent, const char *key, const char *text);
// A node of another tree, whose text and children are shared and must outlast this one.
void mote_tree_borrow(mote_tree *tree, mote_tree_node *parent, const char *key, const mote_node *node);
// Borrows each child of `from` whose key `parent` lacked. Accepts NULL.
void mote_tree_merge(mote_tree *tree, mote_tree_node *parent, const mote_node *from);

// The first `levels` of nesting take a line for each member. With none, there are no blanks at all.
void mote_tree_write_json(mote_json_text *text, const mote_node *root, int levels);
void mote_tree_write_plist(mote_json_text *text, const mote_node *root);
// Objects are elements, and other values attributes. Returns how many nodes XML has no way to write.
int mote_tree_write_xml(mote_json_text *text, const mote_node *root);

#endif
