// A renderer's textures: one for each page and form of alpha that it has drawn, kept until the page dies.
#ifndef MOTE_BACKENDS_TEXTURES_H
#define MOTE_BACKENDS_TEXTURES_H

#include "mote/draw.h"

typedef struct mote_upload {
    const mote_page_info *page;
    mote_page_rect rect; // all of the page for a new texture; always whole texels of each of its mip levels
    uint8_t *pixels;     // of the rectangle; the driver may overwrite them
    bool alpha_weighted; // mip levels weigh colour by alpha
} mote_upload;

typedef struct mote_texture_driver {
    // Writes to `*texture`, first making it if it is NULL. A page never changes size.
    bool (*upload)(void *user, void **texture, const mote_upload *upload, mote_report *report);
    void (*destroy)(void *user, void *texture);
    void *user;
    bool mipmaps;
} mote_texture_driver;

typedef enum mote_texture_form {
    MOTE_TEXTURE_STRAIGHT,
    MOTE_TEXTURE_PREMULTIPLIED,
    MOTE_TEXTURE_ALPHA_WEIGHTED, // straight, with mip levels for a blend that multiplies colour by alpha
    MOTE_TEXTURE_FORMS,
} mote_texture_form;

typedef struct mote_texture_slot {
    void *texture; // NULL until needed
    uint32_t revision;
    bool refused; // the driver could not take this revision, and that has been reported
} mote_texture_slot;

typedef struct mote_texture_entry {
    mote_page *page;
    mote_texture_slot slots[MOTE_TEXTURE_FORMS];
} mote_texture_entry;

typedef struct mote_textures {
    mote_allocator allocator;
    mote_texture_driver driver;
    mote_texture_entry *entries; // in order of the page's address
    size_t count, capacity;
} mote_textures;

// Describes the batch's page, with `texture` and `premultiplied` set to what to draw it with. Only a texture of the
// host's can be in another form than the batch asks for. A page that the driver refuses fails once, and from then on
// has no texture.
bool mote_textures_find(mote_textures *textures, const mote_batch *batch, mote_page_info *page, mote_report *report);

static inline const char *mote_page_name(const mote_page_info *page) {
    return *page->path ? page->path : "an atlas page";
}

// Destroys the textures of pages that have died.
void mote_textures_sweep(mote_textures *textures);
// Destroys them all, and frees the list.
void mote_textures_clear(mote_textures *textures);

#endif
