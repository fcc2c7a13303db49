// One tree for JSON, XML and both kinds of plist, so that a format's reader need not know which it was given.
#ifndef MOTE_FORMATS_DOCUMENT_DOCUMENT_H
#define MOTE_FORMATS_DOCUMENT_DOCUMENT_H

#include "base/arena.h"
#include "base/report.h"

enum {
    MOTE_MAX_NODES = 1 << 22 // values in a file
};

typedef enum mote_syntax {
    MOTE_SYNTAX_OTHER,
    MOTE_SYNTAX_JSON,
    MOTE_SYNTAX_XML,   // an element is an object keyed by its name: first its attributes as text, then its elements
    MOTE_SYNTAX_PLIST, // XML or binary
} mote_syntax;

typedef enum mote_node_kind {
    MOTE_NODE_NULL,
    MOTE_NODE_BOOL,
    MOTE_NODE_NUMBER, // may be infinite. A plist's <real> or <integer> that is no number is text
    MOTE_NODE_TEXT,   // a plist's <data> too, in base64
    MOTE_NODE_ARRAY,
    MOTE_NODE_OBJECT,
} mote_node_kind;

// Walk an array or object with: for (const mote_node *item = node->first; item; item = item->next)
typedef struct mote_node {
    struct mote_node *first, *next;
    const char *key;  // "" in an array. An XML root has its element's name
    const char *text; // "" unless the kind is text, or a number in XML
    double number;    // a bool is 0 or 1
    mote_node_kind kind;
    int count; // of children
    int line;  // from 1; 0 in a binary plist
} mote_node;

typedef struct mote_document {
    const mote_node *root;
    mote_syntax syntax;
    const char *name; // for messages; not copied
    mote_report *report;
    mote_arena arena;
    int node_count;
} mote_document;

// From the first bytes alone, so an XML plist counts as XML.
mote_syntax mote_syntax_of(const void *bytes, size_t size);

// The tree does not point into `bytes`. On failure there is nothing to free.
bool mote_document_parse(mote_document *document, const void *bytes, size_t size, const char *name,
                         const mote_allocator *allocator, mote_report *report);
void mote_document_free(mote_document *document);

// These put "name:line: " before the message. `node` may be NULL.
bool mote_document_fail(const mote_document *document, const mote_node *node, mote_status status, const char *format,
                        ...) MOTE_PRINTF(4);
void mote_document_warn(const mote_document *document, const mote_node *node, const char *format, ...) MOTE_PRINTF(3);

// The last child with this key, or NULL; also if `object` is NULL or no object. It searches, so walk large objects.
const mote_node *mote_node_find(const mote_node *object, const char *key);
// That child's text, or "".
const char *mote_node_find_text(const mote_node *object, const char *key);
// From a number, a bool or text that spells a number. False for all else, for NULL, and for what is not finite.
bool mote_node_number(const mote_node *node, double *number);

// An absent or null key leaves the value as it is. One that holds something else is an error that names the key.
bool mote_document_number(const mote_document *document, const mote_node *object, const char *key, double *value);
bool mote_document_float(const mote_document *document, const mote_node *object, const char *key, float *value);
// Takes numbers too, and true, false, yes and no as text in any case.
bool mote_document_bool(const mote_document *document, const mote_node *object, const char *key, bool *value);

#endif
