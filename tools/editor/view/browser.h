// The dialog that picks a file to read or a name to write.
#ifndef MOTE_EDITOR_BROWSER_H
#define MOTE_EDITOR_BROWSER_H

#include "editor/model/listing.h"
#include "editor/model/properties.h"
#include "editor/view/widgets.h"

typedef enum browse_purpose {
    BROWSE_OPEN,
    BROWSE_NEST,  // as the emitter of `target`, which may be NEW_EMITTER
    BROWSE_IMAGE, // for `target`
    BROWSE_ATLAS, // likewise
    BROWSE_MORE_PICTURES,
    BROWSE_BACKGROUND,
    BROWSE_SAVE,
    BROWSE_EXPORT,
} browse_purpose;

typedef struct browser {
    browse_purpose purpose;
    slot target;
    const char *extensions; // of the files listed
    path folder, name;
    listing files;
    int anchor;      // the entry last clicked, for a range
    bool is_loading; // thumbnails
    bool wants_focus, wants_top;
    bool warned; // that the name is taken
    mote_report refusal;
} browser;

void browser_open(editor *app, browse_purpose purpose);
void browser_draw(editor *app);
void browser_stop(browser *self);

#endif
