// pixi's polygonal chains, as a path shape.
#include "base/limits.h"
#include "formats/effect/pixi.h"

typedef struct chain_path {
    float *points, *indices;
    size_t point_count, index_count;
} chain_path;

static void add_chain(mote_import *import, const mote_node *chain, chain_path *path) {
    for (const mote_node *point = chain->first; point; point = point->next) {
        if (point != chain->first) {
            path->indices[path->index_count++] = (float)(path->point_count - 1);
            path->indices[path->index_count++] = (float)path->point_count;
        }
        if (point->kind != MOTE_NODE_OBJECT) {
            mote_document_fail(import->document, point, MOTE_ERROR_INVALID,
                               "polygonalChain: expected a point, {\"x\": 0, \"y\": 0}");
        }
        float *xy = &path->points[2 * path->point_count++];
        xy[0] = mote_import_fit(import, MOTE_PROP_SHAPE_POINTS, mote_import_number(import, point, "x", 0));
        xy[1] = mote_import_fit(import, MOTE_PROP_SHAPE_POINTS, -mote_import_number(import, point, "y", 0));
    }
}

void mote_pixi_chain(mote_import *import, const mote_node *data) {
    if (!data || !data->first) {
        return;
    }
    bool is_nested = data->first->kind == MOTE_NODE_ARRAY;
    size_t count = 0;
    for (const mote_node *item = data->first; item; item = item->next) {
        count += is_nested ? (size_t)item->count : 1;
    }
    if (count > MOTE_MAX_MESH_POINTS) {
        mote_document_fail(import->document, data, MOTE_ERROR_LIMIT,
                           "polygonalChain: %zu points are past the limit of %d", count, MOTE_MAX_MESH_POINTS);
        return;
    }
    chain_path path = {.points = mote_reading_scratch(import->reading, 4 * count, sizeof(float))};
    if (!path.points) {
        return;
    }
    path.indices = path.points + 2 * count;
    for (const mote_node *chain = is_nested ? data->first : data; chain; chain = is_nested ? chain->next : NULL) {
        add_chain(import, chain, &path);
    }
    mote_import_set(import, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_PATH);
    mote_import_value(import, MOTE_PROP_SHAPE_POINTS, 0, &(mote_value){.numbers = path.points, .count = 2 * count});
    mote_import_value(import, MOTE_PROP_SHAPE_INDICES, 0,
                      &(mote_value){.numbers = path.indices, .count = is_nested ? path.index_count : 0});
}
