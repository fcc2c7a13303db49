// The dialog that searches an atlas and chooses frames from it, and what an emitter without art is offered.
#ifndef MOTE_EDITOR_ART_PICKER_H
#define MOTE_EDITOR_ART_PICKER_H

#include "editor/model/properties.h"
#include "editor/view/widgets.h"

enum {
    MOST_BUNDLED_ATLASES = 4
};

typedef struct art_picker {
    mote_atlas *bundled[MOST_BUNDLED_ATLASES];
    int bundled_count;
    bool has_looked; // for the bundled art

    slot target;          // the frames of an emitter or of a flipbook
    mote_effect *offered; // the effect as the dialog found it, which keeps its atlases on offer
    mote_atlas *source;
    char search[256];
    int *found;
    int found_count;
    int anchor; // the place among those found of the last click, for a range
    bool shows_list, is_fresh;
} art_picker;

// `source` is the atlas to show first, or NULL for the emitter's own.
void art_picker_open(editor *app, slot target, mote_atlas *source);
void art_picker_draw(editor *app);
void art_picker_stop(art_picker *self);

// A few frames of the effect's atlases and of the bundled art, each of which a click gives to the emitter.
void draw_art_offers(editor *app, int emitter);

#endif
