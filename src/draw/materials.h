// Materials in a draw list. Any list knows which shader each batch names. One that is prepared here is for a renderer
// that draws materials: no plain picture stands in, and some batches have a mote_material_record for each quad. Those
// follow all the vertices, and are counted in the list's vertex_bytes.
#ifndef MOTE_DRAW_MATERIALS_H
#define MOTE_DRAW_MATERIALS_H

#include "draw/list.h"

// As mote_world_prepare_draw. The options must not ask for a format or for short indices.
bool mote_world_prepare_materials(mote_world *world, const mote_draw_options *options, mote_draw_list *list,
                                  size_t size);

typedef struct mote_batch_materials {
    size_t records;      // bytes into the vertex data
    size_t record_bytes; // 0 if the batch has none
    uint32_t features;   // each mote_material_feature that any of its quads has; if one distorts, all do
    mote_page *dissolve_page, *mask_page; // or NULL
} mote_batch_materials;

// For a list that is current.
mote_batch_materials mote_world_batch_materials(const mote_world *world, size_t index);
// Materials are numbered from 1. Each is an emitter's: see its `material` and `program.material`.
size_t mote_world_material_count(const mote_world *world);
const mote_emitter *mote_world_material(const mote_world *world, size_t number);

// The steps of preparing a list. False if memory ran out.

// Before items are counted.
bool mote_number_materials(mote_prepared_list *list);
// Once they are in order: decides which share a draw call.
void mote_group_materials(mote_prepared_list *list);
// Once they are in batches.
bool mote_place_records(mote_prepared_list *list);

static inline size_t mote_record_bytes(const mote_item *item) {
    return item->state.group == 0    ? 0
           : item->state.shader != 0 ? sizeof(mote_material_record)
                                     : MOTE_SHORT_MATERIAL_RECORD;
}

#endif
