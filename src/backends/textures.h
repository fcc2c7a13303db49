// A renderer's textures: one for each page and form of alpha that it has drawn, kept until the page dies.
#ifndef MOTE_BACKENDS_TEXTURES_H
#define MOTE_BACKENDS_TEXTURES_H

#include "mote/draw.h"

typedef struct mote_texture_driver {
    // Fills `*texture`, first making it if it is NULL. A page never changes size.
    bool (*upload)(void *user, void **texture, const mote_page_info *page, const uint8_t *pixels, mote_report *report);
    void (*destroy)(void *user, void *texture);
    void *user;
} mote_texture_driver;

typedef struct mote_texture_entry {
    mote_page *page;
    void *textures[2]; // straight, premultiplied; NULL until needed
    uint32_t revisions[2];
} mote_texture_entry;

typedef struct mote_textures {
    mote_allocator allocator;
    mote_texture_driver driver;
    mote_texture_entry *entries; // in order of the page's address
    size_t count, capacity;
} mote_textures;

// Describes the batch's page, with `texture` and `premultiplied` set to what to draw it with. Only a texture of the
// host's can be in another form than the batch asks for.
bool mote_textures_find(mote_textures *textures, const mote_batch *batch, mote_page_info *page, mote_report *report);
// Destroys the textures of pages that have died.
void mote_textures_sweep(mote_textures *textures);
// Destroys them all, and frees the list.
void mote_textures_clear(mote_textures *textures);

#endif
