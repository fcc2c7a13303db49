// Copy and paste through the system's clipboard.
#ifndef MOTE_EDITOR_COPYING_H
#define MOTE_EDITOR_COPYING_H

#include "editor/model/properties.h"
#include "editor/view/widgets.h"

void copy_property(editor *app, slot at);
void paste_property(editor *app, slot at);

// These two take the property under the mouse, and elsewhere the selected emitters.
void copy_pointed(editor *app);
void paste_pointed(editor *app);
void cut_emitters(editor *app);

#endif
