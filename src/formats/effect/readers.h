// The readers of effect files, one for each format.
#ifndef MOTE_FORMATS_EFFECT_READERS_H
#define MOTE_FORMATS_EFFECT_READERS_H

#include "effect/model.h"
#include "formats/document/document.h"
#include "formats/file/file.h"

// One effect file being read. Scratch memory comes from the document's arena.
typedef struct mote_reading {
    mote_loader *loader;
    mote_document *document;
    const char *path; // in normal form; textures are looked for beside it
    mote_effect *effect;
    struct mote_made_atlases *made_atlases; // see native.h
    const struct mote_reading *outer;       // of the effect that names this one, or NULL
} mote_reading;

// Opens an effect of any format and reads it. `path` is in normal form. NULL, with the error reported, if it fails.
mote_effect *mote_read_effect_file(mote_loader *loader, const char *path, const mote_reading *outer);

// Each appends its emitters to the effect.
bool mote_read_native(mote_reading *reading);
bool mote_read_designer(mote_reading *reading);
bool mote_read_creator(mote_reading *reading);
bool mote_read_pex(mote_reading *reading);
bool mote_read_pixi(mote_reading *reading);
// Its syntax is its own, so the reading's document has no tree.
bool mote_read_libgdx(mote_reading *reading, const void *bytes, size_t size);
bool mote_is_libgdx_effect(const void *bytes, size_t size);

// Zeroed. NULL, with the error reported, if memory ran out.
void *mote_reading_scratch(const mote_reading *reading, size_t count, size_t size);

// Puts the file, the node's line and `context` before an error that was reported without them. Returns false.
bool mote_reading_locate_error(const mote_reading *reading, const mote_node *node, const char *context);

#endif
