// Entries that stand for another effect: one that has a file of its own, or a copy that is embedded in this one.
#ifndef MOTE_EDITOR_NESTING_H
#define MOTE_EDITOR_NESTING_H

#include "editor/model/document.h"

// Empty if it is embedded.
path nested_file(const mote_effect *effect, int emitter);
// The number of its first emitter once the effect is flattened. That of the next entry ends its run.
int flattened_start(const mote_effect *effect, int emitter);
// A copy in which nested effects whose files are gone are embedded, so that what is saved can be loaded.
mote_effect *with_lost_files_embedded(const mote_effect *effect);

// `emitter` is the entry to change, or NEW_EMITTER to add one. A bundled preset is embedded, and any other file named.
bool edit_nest_file(document *self, int emitter, const char *file);
bool edit_embed(document *self, int emitter, const mote_effect *effect, const char *name);

// Opens the entry as a document of its own, in the closed `inner`.
bool document_open_nested(document *inner, document *outer, int emitter);
// Takes back what became of it: the file that it was saved as, or the edits of an embedded one.
bool edit_take_nested(document *outer, int emitter, const document *inner);

#endif
