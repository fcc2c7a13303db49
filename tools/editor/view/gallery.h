// The presets, each playing on a tile.
#ifndef MOTE_EDITOR_GALLERY_H
#define MOTE_EDITOR_GALLERY_H

#include "editor/model/listing.h"
#include "editor/view/widgets.h"

typedef enum gallery_use {
    GALLERY_OPEN,
    GALLERY_LAYERS, // a click offers its emitters
    GALLERY_NEST,
} gallery_use;

typedef struct gallery {
    path folder;
    listing files;
    mote_cache *art;
    struct tile *tiles; // one a file
    gallery_use use;
    double seconds; // since the last frame
} gallery;

void gallery_open(editor *app, gallery_use use);
void gallery_draw(editor *app);
void gallery_stop(gallery *self);

#endif
