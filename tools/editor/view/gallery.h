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
    bool adds_layers;   // a click takes emitters from a preset, instead of opening it
    double seconds;     // since the last frame
} gallery;

void gallery_open(editor *app, bool adds_layers);
void gallery_draw(editor *app);
void gallery_stop(gallery *self);

#endif
