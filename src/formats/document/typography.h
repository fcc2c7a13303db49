// The characters that word processors, web pages and input methods put in place of plain punctuation.
#ifndef MOTE_FORMATS_DOCUMENT_TYPOGRAPHY_H
#define MOTE_FORMATS_DOCUMENT_TYPOGRAPHY_H

#include "formats/document/document.h"

typedef struct mote_lookalike {
    const char *name;  // such as "a typographic quote"
    const char *plain; // what to type instead
    unsigned code;
    int length; // in bytes; 0 if there is no such character
    bool is_quote, is_space;
} mote_lookalike;

// The one that starts this UTF-8 text.
mote_lookalike mote_lookalike_at(const void *text, size_t size);
// Fails with a message that names it. `syntax` is "JSON" or "XML", and `column` counts from 1.
bool mote_refuse_lookalike(const mote_document *document, const char *syntax, int line, int column,
                           mote_lookalike found);

#endif
