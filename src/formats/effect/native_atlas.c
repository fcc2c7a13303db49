// Reads a texture from mote's own format: a path, a list of pictures, or an object for a grid or embedded data.
#include "base/limits.h"
#include "formats/atlas/find.h"
#include "formats/effect/native.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static mote_atlas *fail_at(const mote_place *place) {
    char context[sizeof place->path + 2];
    snprintf(context, sizeof context, "%s: ", place->path);
    mote_reading_locate_error(place->reading, place->node, context);
    return NULL;
}

// A stand-in would hide the fault, and the next save would lose the name.
static mote_atlas *require(const mote_place *place, mote_lookup lookup, mote_atlas *atlas, const char *name) {
    if (lookup == MOTE_MISSING) {
        mote_fail(place->reading->loader->report, MOTE_ERROR_FILE,
                  "texture not found: %.400s is missing or damaged; paths count from the effect's folder", name);
    }
    return lookup == MOTE_FOUND ? atlas : fail_at(place);
}

static mote_atlas *read_path(const mote_place *place, bool is_single_image) {
    const mote_reading *reading = place->reading;
    const char *name = place->node->text;
    if (!*name) {
        mote_place_expected(place, "a file's path");
        return NULL;
    }
    mote_atlas *atlas = NULL;
    mote_lookup lookup = is_single_image ? mote_find_image(reading->loader, reading->path, name, &atlas) : MOTE_MISSING;
    if (lookup == MOTE_MISSING) {
        lookup = mote_find_atlas(reading->loader, reading->path, name, &atlas);
    }
    if (lookup == MOTE_MISSING && !is_single_image) {
        lookup = mote_find_image(reading->loader, reading->path, name, &atlas);
    }
    return require(place, lookup, atlas, name);
}

static mote_atlas *read_pictures(const mote_place *place) {
    const mote_reading *reading = place->reading;
    mote_value names;
    if (!mote_native_value(place, mote_row_of(MOTE_PROP_TEXTURE_FRAMES), &names)) {
        return NULL;
    }
    if (names.count == 0) {
        mote_place_expected(place, "at least one picture");
        return NULL;
    }
    mote_atlas *atlas = mote_find_images(reading->loader, reading->path, names.names, (int)names.count, true);
    return atlas ? atlas : fail_at(place);
}

static mote_atlas *read_picture(const mote_place *object) {
    const mote_reading *reading = object->reading;
    mote_place file = mote_place_find(object, "file");
    mote_place data = mote_place_find(object, "data");
    if (file.node) {
        return read_path(&file, true);
    }
    mote_atlas *atlas = NULL;
    if (data.node) {
        mote_lookup lookup = mote_find_embedded_image(reading->loader, reading->path, data.node->text, &atlas);
        return require(&data, lookup, atlas, "the embedded picture");
    }
    if (strcmp(mote_node_find_text(object->node, "builtin"), "dot") == 0) {
        atlas = mote_atlas_create_dot(&reading->loader->allocator);
        if (!atlas) {
            mote_fail_memory(reading->loader->report);
        }
        return atlas;
    }
    mote_document_fail(reading->document, object->node, MOTE_ERROR_INVALID,
                       "%s: an object here needs \"file\", \"data\" or \"builtin\": \"dot\"", object->path);
    return NULL;
}

// 0 if the key is absent.
static bool read_cells(const mote_place *object, const char *key, int *cells) {
    mote_place place = mote_place_find(object, key);
    double number = 0;
    if (place.node && !mote_place_number(&place, &number)) {
        return false;
    }
    if (place.node && (number < 1 || number > MOTE_MAX_IMAGE_SIDE || number != floor(number))) {
        return mote_document_fail(object->reading->document, place.node, MOTE_ERROR_INVALID,
                                  "%s: use a whole number from 1 to %d", place.path, MOTE_MAX_IMAGE_SIDE);
    }
    *cells = (int)number;
    return true;
}

static mote_atlas *read_object(const mote_place *object) {
    static const char *const keys[] = {"file", "data", "builtin", "columns", "rows", NULL};
    mote_place_warn_of_other_keys(object, keys);
    int columns = 0;
    int rows = 0;
    if (!read_cells(object, "columns", &columns) || !read_cells(object, "rows", &rows)) {
        return NULL;
    }
    mote_atlas *picture = read_picture(object);
    if (!picture || columns + rows == 0) {
        return picture;
    }
    mote_loader *loader = object->reading->loader;
    mote_atlas *grid = mote_atlas_create_grid(picture, columns ? columns : 1, rows ? rows : 1, loader->packing,
                                              &loader->allocator, loader->report);
    mote_atlas_release(picture);
    return grid ? grid : fail_at(object);
}

static bool same_members(const mote_node *a, const mote_node *b) {
    bool same = a->kind == b->kind && a->count == b->count;
    for (a = a->first, b = b->first; same && a && b; a = a->next, b = b->next) {
        same = a->kind == b->kind && a->count == 0 && b->count == 0 && a->number == b->number &&
               strcmp(a->key, b->key) == 0 && strcmp(a->text, b->text) == 0;
    }
    return same;
}

static bool count_packed(const mote_place *place, const mote_atlas *atlas) {
    mote_made_atlases *made = place->reading->made_atlases;
    const mote_origin *origin = mote_atlas_origin(atlas);
    bool packed = origin->kind == MOTE_ORIGIN_LIST || origin->columns > 0;
    for (int n = 0; packed && n < mote_atlas_frame_count(atlas); n++) {
        mote_region region = mote_atlas_region(atlas, n);
        made->frames++;
        made->pixels += (size_t)(region.width * region.height);
        if (made->frames > MOTE_MAX_PACKED_FRAMES || made->pixels > MOTE_MAX_PACKED_PIXELS) {
            return mote_document_fail(place->reading->document, place->node, MOTE_ERROR_LIMIT,
                                      "%s: the different grids and lists of pictures are past a file's limit of %d "
                                      "frames or %d pixels; use one atlas, and pick from it with \"frames\"",
                                      place->path, MOTE_MAX_PACKED_FRAMES, MOTE_MAX_PACKED_PIXELS);
        }
    }
    return true;
}

// The cache knows only files, and these are made from what the effect says.
static mote_atlas *make_once(const mote_place *place) {
    mote_made_atlases *made = place->reading->made_atlases;
    for (const mote_made_atlas *known = made->latest; known; known = known->earlier) {
        if (same_members(known->node, place->node)) {
            return mote_atlas_retain(known->atlas);
        }
    }
    mote_made_atlas *entry = mote_reading_scratch(place->reading, 1, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    mote_atlas *atlas = place->node->kind == MOTE_NODE_ARRAY ? read_pictures(place) : read_object(place);
    if (!atlas || !count_packed(place, atlas)) {
        mote_atlas_release(atlas);
        return NULL;
    }
    *entry = (mote_made_atlas){place->node, atlas, made->latest};
    made->latest = entry;
    return atlas;
}

mote_atlas *mote_native_atlas(const mote_place *place, bool is_single_image) {
    bool is_path = place->node->kind != MOTE_NODE_ARRAY && place->node->kind != MOTE_NODE_OBJECT;
    return is_path ? read_path(place, is_single_image) : make_once(place);
}
