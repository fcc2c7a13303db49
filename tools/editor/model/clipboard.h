// Values and emitters as text to copy and paste: the JSON that an effect file has for them.
#ifndef MOTE_EDITOR_CLIPBOARD_H
#define MOTE_EDITOR_CLIPBOARD_H

#include "editor/model/document.h"

// Not those that name other things, such as frames or emitters: they travel with their emitter.
bool can_copy_value(mote_property property);

// These two return text to free, or NULL with the reason in the document's report.
char *copy_value(document *self, slot at);
// A whole effect of the selected emitters and those that they spawn. It names its art by absolute paths.
char *copy_emitters(document *self);

// Whether it is an effect in any format, an emitter or a list of them, rather than a value.
bool is_emitter_text(const char *text);
// Both also take text as it is cut from a file, with its key before it or a comma after it.
bool paste_value(document *self, slot at, const char *text);
bool paste_emitters(document *self, const char *text);

#endif
