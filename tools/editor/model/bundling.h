// Writing a document into a bundle.
#ifndef MOTE_EDITOR_BUNDLING_H
#define MOTE_EDITOR_BUNDLING_H

#include "editor/model/document.h"

// The effect's name in a bundle: the one that it had there, or else that of its file.
path document_effect_name(const document *self);
// A bundle that is there already keeps its other effects. Returns how many it now has, or 0 if it was refused.
int document_save_in_bundle(const document *self, const char *file, mote_report *report);

#endif
