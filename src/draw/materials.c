#include "draw/materials.h"

#include "base/memory.h"
#include "effect/material.h"

enum {
    MOST_MATERIALS = MOTE_MATERIAL_UNTRIMS - 1,
    RECENT_MATERIALS = 64,
    // Up to this many plain quads are given empty records, which costs less than a draw call of their own.
    MOST_PROMOTED_QUADS = 2048,
};

static const mote_emitter *material_of(const mote_prepared_list *list, size_t number) {
    return list->materials[number - 1];
}

static uint32_t features_of(const mote_item *item) {
    return item->material != 0 ? item->track->emitter->program.material.features : 0;
}

static uint16_t first_with_shader(const mote_prepared_list *list, const char *name) {
    size_t number = 1;
    while (strcmp(material_of(list, number)->material.shader, name) != 0) {
        number++;
    }
    return (uint16_t)number;
}

// An emitter that is not among the recent may be listed twice, which does no harm.
static bool number_material(mote_prepared_list *list, mote_item *item, uint16_t *recent) {
    const mote_emitter *emitter = item->track->emitter;
    uint16_t *known = &recent[mote_hash64((uintptr_t)emitter, 0) % RECENT_MATERIALS];
    for (size_t n = 0; n < RECENT_MATERIALS && *known != 0 && material_of(list, *known) != emitter; n++) {
        known = known + 1 < recent + RECENT_MATERIALS ? known + 1 : recent;
    }
    if (*known == 0 || material_of(list, *known) != emitter) {
        if (list->material_count == MOST_MATERIALS) {
            return true;
        }
        if (!mote_reserve(mote_allocator_of(list->world), (void *)&list->materials, &list->material_capacity,
                          list->material_count + 1, sizeof(mote_emitter *))) {
            return false;
        }
        list->materials[list->material_count++] = emitter;
        *known = (uint16_t)list->material_count;
    }
    item->material = *known;
    item->state.shader = *emitter->material.shader ? first_with_shader(list, emitter->material.shader) : 0;
    return true;
}

bool mote_number_materials(mote_prepared_list *list) {
    uint16_t recent[RECENT_MATERIALS] = {0};
    for (mote_item *item = list->items; item < list->items + list->item_count; item++) {
        const uint32_t features = item->track ? item->track->emitter->program.material.features : 0;
        if ((list->draws_materials ? features : features & MOTE_HAS_SHADER) && !number_material(list, item, recent)) {
            return false;
        }
        const bool drawn = list->draws_materials && item->material != 0;
        if ((features & MOTE_DISTORTS) && drawn) {
            mote_set_normal_blend(&item->state, 0, false);
        } else if (features & MOTE_DISTORTS) {
            item->quads = 0;
            item->slice = -1;
        }
        // What was trimmed away is not in its bounds, but the picture scrolls there.
        item->needs_culling &= !(drawn && (features & MOTE_SCROLLS));
    }
    return true;
}

static mote_page *page_of(const mote_overlay *overlay) {
    return overlay->atlas ? mote_atlas_region(overlay->atlas, mote_overlay_frame(overlay)).page : NULL;
}

static bool take_page(mote_page **bound, mote_page *page) {
    *bound = *bound ? *bound : page;
    return !page || page == *bound || mote_page_same(page, *bound);
}

// False if the item cannot be drawn with what the batch has.
static bool add_material(mote_batch_materials *batch, const mote_item *item) {
    const uint32_t features = features_of(item);
    if (features == 0) {
        return true;
    }
    const mote_material *material = &item->track->emitter->material;
    bool fits = batch->features == 0 || !((batch->features ^ features) & MOTE_DISTORTS);
    fits &= take_page(&batch->dissolve_page, features & MOTE_DISSOLVES ? page_of(&material->dissolve_image) : NULL);
    fits &= take_page(&batch->mask_page, page_of(&material->mask));
    batch->features |= features;
    return fits;
}

static bool would_join(const mote_item *plain, const mote_item *other) {
    mote_state state = plain->state;
    state.group = other->state.group;
    return plain->page && plain->page == other->page && memcmp(&state, &other->state, sizeof state) == 0 &&
           !(features_of(other) & MOTE_DISTORTS);
}

// The plain items beside this one, one way, if they are few.
static void promote_neighbours(const mote_prepared_list *list, size_t place, ptrdiff_t way) {
    const mote_item *centre = mote_item_at(list, place);
    size_t quads = 0, end = place + (size_t)way;
    for (; end < list->item_count; end += (size_t)way) {
        const mote_item *item = mote_item_at(list, end);
        if (item->quads > 0 && (item->state.group != 0 || item->material != 0 || !would_join(item, centre))) {
            break;
        }
        quads += item->quads;
        if (quads > MOST_PROMOTED_QUADS) {
            return;
        }
    }
    for (size_t n = place + (size_t)way; n != end; n += (size_t)way) {
        mote_item *item = mote_item_at(list, n);
        item->state.group = item->quads > 0 ? centre->state.group : 0;
    }
}

void mote_group_materials(mote_prepared_list *list) {
    mote_batch_materials batch = {0};
    uint8_t group = 1;
    for (size_t n = 0; n < list->item_count; n++) {
        mote_item *item = mote_item_at(list, n);
        if (item->material == 0 || item->quads == 0) {
            continue;
        }
        if (!add_material(&batch, item)) {
            batch = (mote_batch_materials){0};
            add_material(&batch, item);
            group = group == 1 ? 2 : 1;
        }
        item->state.group = group;
        promote_neighbours(list, n, -1);
        promote_neighbours(list, n, 1);
    }
}

bool mote_place_records(mote_prepared_list *list) {
    if (!mote_reserve(mote_allocator_of(list->world), &list->record_offsets, &list->record_offset_capacity,
                      list->item_count, sizeof *list->record_offsets)) {
        return false;
    }
    for (size_t n = 0; n < list->item_count; n++) {
        const mote_item *item = mote_item_at(list, n);
        if (item->quads > (SIZE_MAX - list->totals.vertex_bytes) / sizeof(mote_material_record)) {
            return false;
        }
        list->record_offsets[n] = list->totals.vertex_bytes;
        list->totals.vertex_bytes += item->quads * mote_record_bytes(item);
    }
    return true;
}

mote_batch_materials mote_world_batch_materials(const mote_world *world, size_t index) {
    const mote_prepared_list *list = mote_current_list(world);
    const mote_batch_entry *batch = &list->batches[index];
    mote_batch_materials found = {.record_bytes = mote_record_bytes(batch->first)};
    if (found.record_bytes == 0) {
        return found;
    }
    const size_t quad_bytes = batch->first->state.layout == MOTE_LAYOUT_COMPACT ? sizeof(mote_record) : MOTE_QUAD_BYTES;
    size_t place = mote_first_item_from(list, batch->first->offset);
    found.records =
        list->record_offsets[place] + (batch->offset - batch->first->offset) / quad_bytes * found.record_bytes;
    for (; place < list->item_count && mote_item_at(list, place)->offset < batch->offset + batch->quads * quad_bytes;
         place++) {
        if (mote_item_at(list, place)->quads > 0) {
            add_material(&found, mote_item_at(list, place));
        }
    }
    return found;
}

size_t mote_world_material_count(const mote_world *world) {
    return mote_current_list(world)->material_count;
}

const mote_emitter *mote_world_material(const mote_world *world, size_t number) {
    return material_of(mote_current_list(world), number);
}
