// Reading an atlas's descriptor: what the readers of the formats share.
#ifndef MOTE_FORMATS_ATLAS_DESCRIPTOR_H
#define MOTE_FORMATS_ATLAS_DESCRIPTOR_H

#include "formats/atlas/picture.h"
#include "formats/document/document.h"

enum {
    MOTE_MAX_PAGES = 4096 // that one atlas names
};

typedef struct mote_sheet {
    mote_loader *loader;
    const char *path; // of the descriptor being read
    bool has_page;    // that descriptor has named one already
    mote_builder builder;
    mote_image_kind image_kind; // of the first page
} mote_sheet;

// The format is told from the content.
mote_atlas *mote_read_descriptor(mote_loader *loader, mote_file file, const char *path);

// Adds the picture of this name, which may be "", or failing that the PNG that is named after the descriptor.
bool mote_sheet_add_page(mote_sheet *sheet, const char *name, bool premultiplied);
// The same two the other way round.
bool mote_sheet_add_namesake_page(mote_sheet *sheet, const char *name);
// Adds a frame of which only some triangles belong to it. `points` are x, y pairs on the page.
bool mote_sheet_add_polygon(mote_sheet *sheet, mote_draft *draft, const mote_document *document,
                            const mote_node *points, const mote_node *triangles);

bool mote_read_cocos_atlas(mote_sheet *sheet, const mote_document *document);
bool mote_read_json_atlas(mote_sheet *sheet, const mote_document *document);
bool mote_read_starling_atlas(mote_sheet *sheet, const mote_document *document);
bool mote_read_libgdx_atlas(mote_sheet *sheet, mote_file file);
// After the frames of Aseprite's JSON.
bool mote_read_aseprite_tags(mote_sheet *sheet, const mote_document *document, const mote_node *list);

#endif
