// TexturePacker's polygon frames, which a plist gives as text and JSON as nested arrays.
#include "base/memory.h"
#include "formats/atlas/descriptor.h"
#include "formats/document/text.h"

#include <math.h>

enum {
    MOST_POLYGON_NUMBERS = 1 << 18
};

// Every number under a node, in order. Returns the new count, storing those that fit, or -1.
static int flatten(const mote_node *node, float *numbers, int count, int capacity) {
    if (node->kind == MOTE_NODE_TEXT) {
        int more = mote_parse_numbers(node->text, count < capacity ? numbers + count : NULL, capacity - count);
        return more < 0 ? -1 : count + more;
    }
    if (node->kind == MOTE_NODE_NUMBER) {
        if (count < capacity) {
            numbers[count] = (float)fmax(-1e9, fmin(node->number, 1e9));
        }
        return count + 1;
    }
    for (const mote_node *item = node->first; item && count >= 0; item = item->next) {
        count = flatten(item, numbers, count, capacity);
    }
    return count;
}

static bool look_up_corners(const float *points, int point_count, const float *indices, int index_count,
                            float *corners) {
    for (int i = 0; i < index_count; i++) {
        if (indices[i] < 0 || indices[i] >= (float)point_count) {
            return false;
        }
        for (int axis = 0; axis < 2; axis++) {
            corners[2 * i + axis] = fmaxf(-1e6F, fminf(points[2 * (int)indices[i] + axis], 1e6F));
        }
    }
    return true;
}

static bool refuse(const mote_document *document, const mote_node *triangles, const mote_draft *draft) {
    return mote_document_fail(document, triangles, MOTE_ERROR_INVALID,
                              "the triangles of \"%.200s\" do not match its verticesUV; export the atlas again",
                              draft->frame.name);
}

bool mote_sheet_add_polygon(mote_sheet *sheet, mote_draft *draft, const mote_document *document,
                            const mote_node *points, const mote_node *triangles) {
    if (!points || !triangles) {
        return mote_builder_add_frame(&sheet->builder, draft);
    }
    int coordinate_count = flatten(points, NULL, 0, 0);
    int index_count = flatten(triangles, NULL, 0, 0);
    if (coordinate_count > MOST_POLYGON_NUMBERS || index_count > MOST_POLYGON_NUMBERS) {
        return mote_document_fail(document, triangles, MOTE_ERROR_LIMIT,
                                  "the polygon of \"%.200s\" is past the limit of %d numbers; simplify it",
                                  draft->frame.name, MOST_POLYGON_NUMBERS);
    }
    if (coordinate_count % 2 != 0 || index_count % 3 != 0) {
        return refuse(document, triangles, draft);
    }
    const mote_allocator *allocator = &sheet->loader->allocator;
    float *coordinates =
        mote_allocate_zeroed(allocator, (size_t)coordinate_count + 3 * (size_t)index_count, sizeof(float));
    if (!coordinates) {
        return mote_fail_memory(document->report);
    }
    float *indices = coordinates + coordinate_count;
    float *corners = indices + index_count;
    flatten(points, coordinates, 0, coordinate_count);
    flatten(triangles, indices, 0, index_count);
    draft->mask = (mote_mask){corners, index_count / 3};
    bool added = look_up_corners(coordinates, coordinate_count / 2, indices, index_count, corners)
                     ? mote_builder_add_frame(&sheet->builder, draft)
                     : refuse(document, triangles, draft);
    mote_free(allocator, coordinates);
    return added;
}
