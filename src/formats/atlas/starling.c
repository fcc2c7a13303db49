// Starling and Sparrow XML.
#include "formats/atlas/descriptor.h"

#include <string.h>

// A pivot is in pixels of the untrimmed picture.
static bool read_pivot(const mote_document *document, const mote_node *item, const char *key, float side,
                       float *share) {
    float pixels = side / 2;
    if (!mote_document_float(document, item, key, &pixels)) {
        return false;
    }
    *share = side > 0 ? pixels / side : 0.5F;
    return true;
}

static bool read_frame(mote_sheet *sheet, const mote_document *document, const mote_node *item) {
    mote_draft draft = mote_builder_draft(&sheet->builder, mote_node_find_text(item, "name"));
    mote_frame *frame = &draft.frame;
    bool rotated = false;
    float frame_x = 0;
    float frame_y = 0;
    // The size is written as stored, not upright.
    if (!mote_document_bool(document, item, "rotated", &rotated) ||
        !mote_document_float(document, item, "x", &frame->x) || !mote_document_float(document, item, "y", &frame->y) ||
        !mote_document_float(document, item, rotated ? "height" : "width", &frame->width) ||
        !mote_document_float(document, item, rotated ? "width" : "height", &frame->height) ||
        !mote_document_float(document, item, "frameX", &frame_x) ||
        !mote_document_float(document, item, "frameY", &frame_y) ||
        !mote_document_float(document, item, "frameWidth", &frame->source_width) ||
        !mote_document_float(document, item, "frameHeight", &frame->source_height)) {
        return false;
    }
    if (frame->source_width > 0 && frame->source_height > 0) {
        frame->trim_left -= frame_x;
        frame->trim_top -= frame_y;
    } else {
        frame->source_width = frame->width;
        frame->source_height = frame->height;
    }
    frame->turn = rotated ? MOTE_TURN_CW : MOTE_TURN_NONE;
    draft.line = item->line;
    return read_pivot(document, item, "pivotX", frame->source_width, &frame->pivot_x) &&
           read_pivot(document, item, "pivotY", frame->source_height, &frame->pivot_y) &&
           mote_builder_add_frame(&sheet->builder, &draft);
}

bool mote_read_starling_atlas(mote_sheet *sheet, const mote_document *document) {
    if (mote_node_find(document->root, "sprite")) {
        return mote_document_fail(document, NULL, MOTE_ERROR_UNSUPPORTED,
                                  "mote does not read TexturePacker's generic XML; export it as Starling XML or JSON");
    }
    // imagePath is often wrong, and may then name the picture of another atlas.
    if (!mote_sheet_add_namesake_page(sheet, mote_node_find_text(document->root, "imagePath"))) {
        return false;
    }
    for (const mote_node *item = document->root->first; item; item = item->next) {
        if (strcmp(item->key, "SubTexture") == 0 && !read_frame(sheet, document, item)) {
            return false;
        }
    }
    return true;
}
