// Finds the frames that effects use.
#include "base/memory.h"
#include "base/report.h"
#include "effect/emitter.h"
#include "effect/frame_set.h"
#include "effect/material.h"
#include "formats/bundle/art.h"

#include <string.h>

static bool is_pixel_shape(const mote_emitter *emitter, mote_property property) {
    return property == MOTE_PROP_SHAPE_ATLAS && emitter->shape.type == MOTE_SHAPE_PIXELS;
}

// As effect/outline.c chooses it.
static mote_shape_frame shape_frame_of(const mote_emitter *emitter) {
    const mote_shape *shape = &emitter->shape;
    mote_shape_frame found = {shape->atlas ? shape->atlas : emitter->frame_set->atlas,
                              shape->atlas ? 0 : emitter->frame_set->frames[0].frame, shape->frame};
    if (*shape->frame) {
        found.frame = mote_atlas_find_frame(found.source, shape->frame);
    }
    return found;
}

static const mote_atlas *atlas_of(const mote_emitter *emitter, mote_property property, int item) {
    const bool shows_dot = !emitter->effect && !emitter->texture.image && !emitter->texture.atlas;
    if (property == MOTE_PROP_TEXTURE_IMAGE && shows_dot) {
        return emitter->frame_set->atlas;
    }
    mote_value value = {0};
    mote_emitter_get(emitter, property, item, &value);
    return value.atlas;
}

static bool is_same_atlas(const mote_atlas *a, const mote_atlas *b) {
    return a->catalog == b->catalog || (mote_atlas_is_dot(a) && mote_atlas_is_dot(b));
}

static int find_atlas(const mote_bundle_art *art, const mote_atlas *atlas) {
    int index = (int)art->atlas_count - 1;
    while (index >= 0 && !is_same_atlas(art->atlases[index].source, atlas)) {
        index--;
    }
    return index;
}

static int find_shape(const mote_bundle_art *art, mote_shape_frame wanted) {
    for (size_t n = 0; n < art->shape_count; n++) {
        const mote_shape_frame *shape = &art->shapes[n];
        if (is_same_atlas(shape->source, wanted.source) && shape->frame == wanted.frame &&
            strcmp(shape->name, wanted.name) == 0) {
            return (int)n;
        }
    }
    return -1;
}

int mote_art_number_of(const mote_bundle_art *art, const mote_emitter *emitter, mote_property property, int item) {
    if (is_pixel_shape(emitter, property)) {
        return (int)art->atlas_count + find_shape(art, shape_frame_of(emitter));
    }
    const mote_atlas *atlas = atlas_of(emitter, property, item);
    return atlas ? find_atlas(art, atlas) : -1;
}

static bool add_shape(mote_bundle_art *art, mote_shape_frame shape) {
    if (find_shape(art, shape) >= 0) {
        return true;
    }
    if (!mote_reserve(&art->allocator, &art->shapes, &art->shape_capacity, art->shape_count + 1, sizeof shape)) {
        return false;
    }
    art->shapes[art->shape_count++] = shape;
    return true;
}

// NULL if memory ran out.
static mote_used_atlas *use_atlas(mote_bundle_art *art, const mote_atlas *atlas) {
    const int index = find_atlas(art, atlas), count = mote_atlas_frame_count(atlas);
    if (index >= 0) {
        return &art->atlases[index];
    }
    mote_used_atlas used = {.source = atlas};
    if (mote_reserve(&art->allocator, &art->atlases, &art->atlas_capacity, art->atlas_count + 1, sizeof used)) {
        used.numbers = mote_allocate(&art->allocator, (size_t)count, sizeof *used.numbers);
    }
    if (!used.numbers) {
        return NULL;
    }
    for (int n = 0; n < count; n++) {
        used.numbers[n] = -1;
    }
    art->atlases[art->atlas_count] = used;
    return &art->atlases[art->atlas_count++];
}

// Packing gives it its real number.
static void keep_frame(mote_used_atlas *used, int frame) {
    used->numbers[frame] = 0;
}

// No names are all the frames.
static bool keep_named_frames(const mote_bundle_art *art, mote_used_atlas *used, const mote_names *names) {
    for (int n = 0; names->count == 0 && n < mote_atlas_frame_count(used->source); n++) {
        keep_frame(used, n);
    }
    mote_selection selection = {0};
    bool done = true;
    for (int n = 0; done && n < names->count; n++) {
        selection.count = 0;
        done = mote_atlas_select(used->source, names->items[n], &art->allocator, &selection);
        for (size_t k = 0; k < selection.count; k++) {
            keep_frame(used, selection.frames[k]);
        }
    }
    mote_free(&art->allocator, selection.frames);
    return done;
}

static bool keep_texture_frames(const mote_bundle_art *art, mote_used_atlas *used, const mote_texture *texture) {
    const mote_clip *clips = texture->clips.items;
    bool needs_own = texture->clips.count == 0 || texture->type == MOTE_TEXTURE_SINGLE, done = true;
    for (int n = 0; done && n < texture->clips.count; n++) {
        needs_own |= clips[n].frames.count == 0;
        done = clips[n].frames.count == 0 || keep_named_frames(art, used, &clips[n].frames);
    }
    return done && (!needs_own || keep_named_frames(art, used, &texture->frames));
}

// A property that is not known here keeps all the frames of its atlas.
static bool keep_frames(const mote_bundle_art *art, mote_used_atlas *used, const mote_emitter *emitter,
                        mote_property property) {
    switch (property) {
    case MOTE_PROP_TEXTURE_ATLAS:
        return keep_texture_frames(art, used, &emitter->texture);
    case MOTE_PROP_TEXTURE_IMAGE:
        keep_frame(used, 0);
        return true;
    case MOTE_PROP_DISSOLVE_IMAGE:
        keep_frame(used, mote_overlay_frame(&emitter->material.dissolve_image));
        return true;
    case MOTE_PROP_MASK_IMAGE:
        keep_frame(used, mote_overlay_frame(&emitter->material.mask));
        return true;
    default:
        return keep_named_frames(art, used, &(mote_names){0});
    }
}

static bool gather_atlas(mote_bundle_art *art, const mote_emitter *emitter, mote_property property, int item,
                         const char *name) {
    const bool is_shape = is_pixel_shape(emitter, property);
    const mote_atlas *atlas = is_shape ? shape_frame_of(emitter).source : atlas_of(emitter, property, item);
    if (!atlas) {
        return true;
    }
    if (!mote_atlas_has_pixels(atlas)) {
        return mote_fail(
            art->report, MOTE_ERROR_UNSUPPORTED,
            "%.200s: a texture's pixels are not in memory, so it cannot be bundled; load it with its pixels", name);
    }
    if (is_shape) {
        return add_shape(art, shape_frame_of(emitter)) || mote_fail_memory(art->report);
    }
    mote_used_atlas *used = use_atlas(art, atlas);
    return (used && keep_frames(art, used, emitter, property)) || mote_fail_memory(art->report);
}

static bool gather_emitter(mote_bundle_art *art, const mote_emitter *emitter, const char *name) {
    if (emitter->nesting.scope > 0) {
        return mote_fail(art->report, MOTE_ERROR_INVALID, "%.200s: this is a flattened effect; bundle the original",
                         name);
    }
    bool done = !emitter->effect || mote_art_gather(art, emitter->effect, name);
    for (mote_property property = 0; (int)property < MOTE_PROPERTY_COUNT; property++) {
        const bool is_atlas = mote_row_of(property)->kind == MOTE_KIND_ATLAS;
        mote_value value;
        for (int item = 0; done && is_atlas && mote_emitter_get(emitter, property, item, &value); item++) {
            done = gather_atlas(art, emitter, property, item, name);
        }
    }
    return done;
}

bool mote_art_gather(mote_bundle_art *art, const mote_effect *effect, const char *name) {
    bool done = true;
    for (int n = 0; done && n < effect->emitter_count; n++) {
        done = gather_emitter(art, effect->emitters[n], name);
    }
    return done;
}

void mote_art_free(mote_bundle_art *art) {
    for (size_t n = 0; n < art->atlas_count; n++) {
        mote_free(&art->allocator, art->atlases[n].numbers);
    }
    mote_free(&art->allocator, art->atlases);
    mote_free(&art->allocator, art->shapes);
    mote_atlas_release(art->packed);
}
