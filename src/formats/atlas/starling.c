// Starling and Sparrow XML.
#include "formats/atlas/descriptor.h"

#include <math.h>
#include <string.h>

// In pixels of the untrimmed picture; NAN is the centre.
typedef struct pivot {
    const char *frame_name;
    float x, y;
} pivot;

static size_t length_without_number(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9') {
        length--;
    }
    return length;
}

static bool are_of_one_animation(const char *a, const char *b) {
    size_t length = length_without_number(a);
    return length > 0 && a[length] && length == length_without_number(b) && strncmp(a, b, length) == 0;
}

static float fraction_of(float pixels, float side) {
    return side > 0 && !isnan(pixels) ? pixels / side : 0.5F;
}

// Adobe Animate gives only an animation's first frame a pivot, and Starling applies it to the rest.
static bool read_pivot(const mote_document *document, const mote_node *item, mote_frame *frame, pivot *latest) {
    if (mote_node_find(item, "pivotX") || mote_node_find(item, "pivotY") ||
        !are_of_one_animation(latest->frame_name, frame->name)) {
        *latest = (pivot){frame->name, NAN, NAN};
    }
    if (!mote_document_float(document, item, "pivotX", &latest->x) ||
        !mote_document_float(document, item, "pivotY", &latest->y)) {
        return false;
    }
    frame->pivot_x = fraction_of(latest->x, frame->source_width);
    frame->pivot_y = fraction_of(latest->y, frame->source_height);
    return true;
}

static bool read_frame(mote_sheet *sheet, const mote_document *document, const mote_node *item, pivot *latest) {
    mote_draft draft = mote_builder_draft(&sheet->builder, mote_node_find_text(item, "name"));
    mote_frame *frame = &draft.frame;
    // Sparrow's first version, which Adobe Animate still writes, has the short names.
    const char *width = mote_node_find(item, "width") ? "width" : "w";
    const char *height = mote_node_find(item, "height") ? "height" : "h";
    if (!mote_node_find(item, width) || !mote_node_find(item, height)) {
        mote_document_warn(document, item,
                           "frame \"%.200s\" lacks its width or height, and is empty; export the atlas as Starling XML",
                           frame->name);
    }
    bool rotated = false;
    float frame_x = 0;
    float frame_y = 0;
    // The size is written as stored, not upright.
    if (!mote_document_bool(document, item, "rotated", &rotated) ||
        !mote_document_float(document, item, "x", &frame->x) || !mote_document_float(document, item, "y", &frame->y) ||
        !mote_document_float(document, item, rotated ? height : width, &frame->width) ||
        !mote_document_float(document, item, rotated ? width : height, &frame->height) ||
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
    return read_pivot(document, item, frame, latest) && mote_builder_add_frame(&sheet->builder, &draft);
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
    pivot latest = {"", NAN, NAN};
    for (const mote_node *item = document->root->first; item; item = item->next) {
        if (strcmp(item->key, "SubTexture") == 0 && !read_frame(sheet, document, item, &latest)) {
            return false;
        }
    }
    return true;
}
