// What a file is, told from its bytes, and which other files it references.
#ifndef MOTE_FORMATS_OUTPUT_CONTENT_H
#define MOTE_FORMATS_OUTPUT_CONTENT_H

#include "formats/document/document.h"

// The kinds of file that mote writes. Another tool's atlas is none of them.
typedef enum mote_content_kind {
    MOTE_CONTENT_OTHER,
    MOTE_CONTENT_PNG,
    MOTE_CONTENT_GIF,
    MOTE_CONTENT_WEBP,
    MOTE_CONTENT_EFFECT,
    MOTE_CONTENT_PACKED_ATLAS,
    MOTE_CONTENT_BAKED_ATLAS,
    MOTE_CONTENT_PLIST_EFFECT,
    MOTE_CONTENT_PEX_EFFECT,
    MOTE_CONTENT_PIXI_EFFECT,
    MOTE_CONTENT_BUNDLE,
} mote_content_kind;

typedef struct mote_content {
    mote_content_kind kind;
    mote_document document; // with no root unless it is JSON, XML or a plist
} mote_content;

// A damaged file is of another kind. False if memory ran out; free it either way.
bool mote_content_read(mote_content *content, const void *bytes, size_t size, const mote_allocator *allocator);
void mote_content_free(mote_content *content);
// As in "the file is not ...".
const char *mote_content_describe(mote_content_kind kind);

// The name that a document was marked with as a side file, or "".
const char *mote_content_mark(const mote_content *content);

// False stops the walk.
typedef bool mote_reference_visitor(void *context, const char *name);
// The pictures and descriptors that an effect or an atlas of mote's references. False if a visit was.
bool mote_content_visit_references(const mote_content *content, mote_reference_visitor *visit, void *context);

#endif
