// What the reader of each syntax needs in order to fill a document.
#ifndef MOTE_FORMATS_DOCUMENT_SYNTAX_H
#define MOTE_FORMATS_DOCUMENT_SYNTAX_H

#include "formats/document/document.h"

// An array or object that is being filled.
typedef struct mote_branch {
    mote_node *node;
    mote_node *last;
} mote_branch;

// Where a text's characters lie: one byte apart, or two in UTF-16.
typedef struct mote_encoding {
    size_t start; // past any byte order mark
    size_t step;
    bool big_endian;
} mote_encoding;

mote_encoding mote_encoding_of(const uint8_t *bytes, size_t size);
// The byte or UTF-16 unit at an offset; 0 past the end.
unsigned mote_unit_at(const uint8_t *bytes, size_t size, mote_encoding encoding, size_t offset);

// These fail with a message.
bool mote_document_check_size(const mote_document *document, int depth, int node_count, int line);
// Appends a node to `parent`, or makes the root if that is NULL. The key is not copied.
mote_node *mote_document_add(mote_document *document, mote_branch *parent, const char *key, int depth, int line);
const char *mote_document_keep(mote_document *document, const char *text, size_t length);

bool mote_parse_json(mote_document *document, const uint8_t *bytes, size_t size);
bool mote_parse_xml(mote_document *document, const uint8_t *bytes, size_t size);
bool mote_parse_binary_plist(mote_document *document, const uint8_t *bytes, size_t size);

#endif
