// Cocos sprite-frame plists, formats 0 to 3. Offsets run from the source's centre to the trimmed centre, y up.
#include "formats/atlas/descriptor.h"
#include "formats/document/text.h"

#include <math.h>

// Text such as "{{1,2},{3,4}}". An absent key leaves the numbers as they are.
static bool read_braces(const mote_document *document, const mote_node *item, const char *key, float *numbers,
                        int count) {
    const mote_node *node = mote_node_find(item, key);
    return !node || mote_parse_numbers(node->text, numbers, count) == count ||
           mote_document_fail(document, node, MOTE_ERROR_INVALID, "%s of \"%.200s\" is \"%.40s\"; write it as %s", key,
                              item->key, node->text, count == 4 ? "{{x,y},{w,h}}" : "{x,y}");
}

// What every format says, each under keys of its own.
typedef struct figures {
    float rectangle[4];
    float offset[2];
    float source[2];
    bool rotated;
} figures;

static bool read_format_0(const mote_document *document, const mote_node *item, figures *read) {
    return mote_document_float(document, item, "x", &read->rectangle[0]) &&
           mote_document_float(document, item, "y", &read->rectangle[1]) &&
           mote_document_float(document, item, "width", &read->rectangle[2]) &&
           mote_document_float(document, item, "height", &read->rectangle[3]) &&
           mote_document_float(document, item, "offsetX", &read->offset[0]) &&
           mote_document_float(document, item, "offsetY", &read->offset[1]) &&
           mote_document_float(document, item, "originalWidth", &read->source[0]) &&
           mote_document_float(document, item, "originalHeight", &read->source[1]);
}

static bool read_format_1_or_2(const mote_document *document, const mote_node *item, bool may_rotate, figures *read) {
    return read_braces(document, item, "frame", read->rectangle, 4) &&
           read_braces(document, item, "offset", read->offset, 2) &&
           read_braces(document, item, "sourceSize", read->source, 2) &&
           (!may_rotate || mote_document_bool(document, item, "rotated", &read->rotated));
}

// Some packers swap the size in textureRect for a rotated frame and some do not, so spriteSize decides.
static bool read_format_3(const mote_document *document, const mote_node *item, figures *read) {
    return read_braces(document, item, "textureRect", read->rectangle, 4) &&
           read_braces(document, item, "spriteSize", read->rectangle + 2, 2) &&
           read_braces(document, item, "spriteOffset", read->offset, 2) &&
           read_braces(document, item, "spriteSourceSize", read->source, 2) &&
           mote_document_bool(document, item, "textureRotated", &read->rotated);
}

// Each format has a key of its own, so a file that lost its metadata still reads right.
static bool read_figures(const mote_document *document, const mote_node *item, double format, figures *read) {
    if (mote_node_find(item, "textureRect")) {
        return read_format_3(document, item, read);
    }
    if (mote_node_find(item, "frame")) {
        return read_format_1_or_2(document, item, format != 1, read);
    }
    if (mote_node_find(item, "width") && mote_node_find(item, "height")) {
        return read_format_0(document, item, read);
    }
    return mote_document_fail(document, item, MOTE_ERROR_INVALID,
                              "frame \"%.200s\" has no textureRect, frame, or width and height; export the atlas again",
                              item->key);
}

static bool read_frame(mote_sheet *sheet, const mote_document *document, const mote_node *item, double format) {
    figures read = {0};
    float anchor[2] = {0.5F, 0.5F};
    if (!read_figures(document, item, format, &read) || !read_braces(document, item, "anchor", anchor, 2)) {
        return false;
    }
    mote_draft draft = mote_builder_draft(&sheet->builder, item->key);
    mote_frame *frame = &draft.frame;
    bool has_source = read.source[0] != 0 && read.source[1] != 0;
    draft.line = item->line;
    frame->turn = read.rotated ? MOTE_TURN_CW : MOTE_TURN_NONE;
    frame->x = read.rectangle[0];
    frame->y = read.rectangle[1];
    frame->width = read.rectangle[2];
    frame->height = read.rectangle[3];
    frame->source_width = has_source ? fabsf(read.source[0]) : frame->width;
    frame->source_height = has_source ? fabsf(read.source[1]) : frame->height;
    frame->trim_left = (frame->source_width - frame->width) / 2 + read.offset[0];
    frame->trim_top = (frame->source_height - frame->height) / 2 - read.offset[1];
    frame->pivot_x = anchor[0];
    frame->pivot_y = 1 - anchor[1];
    if (!mote_sheet_add_polygon(sheet, &draft, document, mote_node_find(item, "verticesUV"),
                                mote_node_find(item, "triangles"))) {
        return false;
    }
    const mote_node *aliases = mote_node_find(item, "aliases");
    for (const mote_node *alias = aliases ? aliases->first : NULL; alias; alias = alias->next) {
        if (!mote_builder_add_alias(&sheet->builder, alias->text)) {
            return false;
        }
    }
    return true;
}

bool mote_read_cocos_atlas(mote_sheet *sheet, const mote_document *document) {
    const mote_node *metadata = mote_node_find(document->root, "metadata");
    double format = 0;
    bool premultiplied = false;
    if (!mote_document_number(document, metadata, "format", &format) ||
        !mote_document_bool(document, metadata, "premultiplyAlpha", &premultiplied)) {
        return false;
    }
    if (format < 0 || format > 3) {
        return mote_document_fail(document, mote_node_find(metadata, "format"), MOTE_ERROR_UNSUPPORTED,
                                  "mote reads plist formats 0 to 3 only; export the atlas as one of those");
    }
    if (!mote_sheet_add_page(sheet, mote_node_find_text(metadata, "textureFileName"), premultiplied)) {
        return false;
    }
    for (const mote_node *item = mote_node_find(document->root, "frames")->first; item; item = item->next) {
        if (!read_frame(sheet, document, item, format)) {
            return false;
        }
    }
    return true;
}
