// Small pictures of files, for the browser.
#ifndef MOTE_EDITOR_THUMBNAIL_H
#define MOTE_EDITOR_THUMBNAIL_H

#include "mote/atlas.h"

enum {
    THUMBNAIL_SIDE = 160
};

typedef struct thumbnail {
    bool is_tried;
    mote_atlas *picture; // NULL if the file is not art
    int frame_count;
    int width, height; // of the picture, or of an atlas's first page
} thumbnail;

// Of a picture, or of an atlas's first page. Release its `picture`.
thumbnail thumbnail_load(const char *file);

// Averages premultiplied RGBA8 pixels into a part of another picture, whose rows are `stride` pixels long.
void shrink_pixels(const uint8_t *pixels, int width, int height, uint8_t *into, int stride, mote_page_rect part);

#endif
