// The presets, each playing on a tile.
#ifndef MOTE_EDITOR_GALLERY_H
#define MOTE_EDITOR_GALLERY_H

#include "editor/model/listing.h"
#include "editor/view/widgets.h"

typedef struct gallery {
    path folder;
    listing files;
    mote_cache *art;
    struct tile *tiles; // one a file
    double seconds;     // since the last frame
} gallery;

void gallery_draw(editor *app);
void gallery_stop(gallery *self);

#endif
