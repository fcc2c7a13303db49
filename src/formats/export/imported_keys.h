// What an imported file held that mote does not play, kept in `importedKeys` so that an export can give it back.
//
// The text is JSON, {"plist" | "pex" | "pixi": {...}}, and is empty if there is nothing to keep. The object may have:
//
//   keys       the file's own top-level keys, as they were; for a .pex, those that a plist has too
//   elements   the other elements and attributes of a .pex
//   dialect    the engine that a plist or .pex was read for, unless it is the format's usual one
//   behaviors  pixi behaviours that are not pixi's own
//   path, blendMode, texture    a pixi path expression, a blend mode that mote lacks, and a picture that was not found
#ifndef MOTE_FORMATS_EXPORT_IMPORTED_KEYS_H
#define MOTE_FORMATS_EXPORT_IMPORTED_KEYS_H

#include "formats/effect/designer.h"
#include "formats/export/export.h"

// Gathers what to keep, during an import.
typedef struct mote_key_keeper {
    mote_import *import;
    mote_tree tree;
    mote_tree_node *root, *kept;
    size_t bytes;
    const mote_node *first_dropped; // for want of room
} mote_key_keeper;

// It must not move until it ends.
void mote_keeper_begin(mote_key_keeper *keeper, mote_import *import, mote_format format);
// Accepts a NULL node, which keeps nothing.
void mote_keeper_keep(mote_key_keeper *keeper, mote_tree_node *parent, const char *key, const mote_node *node);
// Sets the property, and frees the rest.
void mote_keeper_end(mote_key_keeper *keeper);

// For a Particle Designer file whose texture has been looked for.
void mote_designer_keep_keys(mote_designer *designer);

// Sets the job's `imported`. Free the document if it has a root. False if memory ran out.
bool mote_imported_keys_read(mote_export *job, mote_document *document);

#endif
