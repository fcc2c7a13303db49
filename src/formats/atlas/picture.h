// Picture files as pages, and as atlases of one frame.
#ifndef MOTE_FORMATS_ATLAS_PICTURE_H
#define MOTE_FORMATS_ATLAS_PICTURE_H

#include "atlas/builder.h"
#include "formats/file/search.h"

typedef struct mote_loaded_page {
    mote_page *page; // the caller releases it
    mote_image_kind kind;
} mote_loaded_page;

// Counts pixels, or bytes in fours, against what one load may decode.
bool mote_loader_spend(mote_loader *loader, const char *name, size_t pixels);

// `path` goes into the page, and `name` into messages.
bool mote_decode_page(mote_loader *loader, mote_file file, const char *path, const char *name,
                      mote_loaded_page *loaded);
// The host's texture for this path, if it offers one.
mote_lookup mote_borrow_page(mote_loader *loader, const char *path, mote_loaded_page *loaded);
// The host's texture, or else the file. It is a mote_attempt, whose context is a mote_loaded_page.
mote_lookup mote_open_page(mote_loader *loader, const char *path, void *loaded);
// Searches for a picture that a file names. A name without a picture's extension gets ".png".
mote_lookup mote_search_picture(mote_loader *loader, const char *from, const char *name, mote_attempt *attempt,
                                void *context);

// Takes over the caller's reference to the page.
mote_atlas *mote_picture_atlas(mote_loader *loader, mote_loaded_page loaded);
// A picture that has no file of its own. The atlas keeps the bytes, so that it can be saved.
mote_atlas *mote_embedded_atlas(mote_loader *loader, mote_file file, const char *name);

#endif
