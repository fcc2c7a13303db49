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

mote_atlas *mote_native_atlas(const mote_place *place, bool is_single_image) {
    switch (place->node->kind) {
    case MOTE_NODE_ARRAY:
        return read_pictures(place);
    case MOTE_NODE_OBJECT:
        return read_object(place);
    default:
        return read_path(place, is_single_image);
    }
}
