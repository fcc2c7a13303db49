// The public calls that load an atlas.
#include "formats/atlas/cache.h"
#include "formats/atlas/descriptor.h"
#include "formats/atlas/open.h"
#include "formats/image/image.h"

static mote_lookup read_picture(mote_loader *loader, const char *path, mote_atlas **atlas) {
    mote_loaded_page loaded;
    mote_lookup result = mote_open_page(loader, path, &loaded);
    *atlas = result == MOTE_FOUND ? mote_picture_atlas(loader, loaded) : NULL;
    return result;
}

static mote_lookup read_picture_or_descriptor(mote_loader *loader, const char *path, mote_atlas **atlas) {
    mote_loaded_page loaded = {0};
    mote_file file = {0};
    mote_lookup result = mote_borrow_page(loader, path, &loaded);
    if (result == MOTE_MISSING) {
        result = mote_file_open(loader, path, &file);
    }
    if (file.bytes && mote_is_image(file.bytes, file.size)) {
        mote_decode_page(loader, file, path, path, &loaded);
    } else if (file.bytes) {
        *atlas = mote_read_descriptor(loader, file, path);
    }
    mote_file_close(loader, &file);
    if (loaded.page) {
        *atlas = mote_picture_atlas(loader, loaded);
    }
    return result;
}

static mote_lookup open_cached(mote_loader *loader, const char *path, bool picture_only, mote_atlas **atlas) {
    *atlas = mote_cache_find(loader, path);
    if (*atlas && (!picture_only || mote_atlas_origin(*atlas)->kind == MOTE_ORIGIN_PICTURE)) {
        mote_atlas_retain(*atlas);
        return MOTE_FOUND;
    }
    *atlas = NULL;
    mote_lookup result = mote_cache_read(loader, path, picture_only ? read_picture : read_picture_or_descriptor, atlas);
    return result == MOTE_FOUND && !*atlas ? MOTE_FAILED : result;
}

mote_lookup mote_open_picture(mote_loader *loader, const char *path, void *atlas) {
    return open_cached(loader, path, true, atlas);
}

mote_lookup mote_open_atlas(mote_loader *loader, const char *path, void *atlas) {
    return open_cached(loader, path, false, atlas);
}

// A path that the host gave is taken as it is.
static mote_atlas *require(mote_loader *loader, const char *text, mote_attempt *attempt) {
    mote_path path;
    mote_atlas *atlas = NULL;
    if (mote_loader_path(loader, text, &path) && attempt(loader, path.text, (void *)&atlas) == MOTE_MISSING) {
        mote_file_refuse_missing(loader, path.text);
    }
    return atlas;
}

// A single picture is not repacked, and may be on its way to a grid, so it is measured last.
static mote_atlas *keep_if_it_fits(mote_loader *loader, mote_atlas *atlas, const char *name) {
    if (mote_atlas_check_fit(atlas, loader->packing, name, loader->report)) {
        return atlas;
    }
    mote_atlas_release(atlas);
    return NULL;
}

mote_atlas *mote_atlas_load(const char *path, const mote_load_options *options, mote_report *report) {
    mote_loader loader;
    return mote_loader_begin(&loader, options, report)
               ? keep_if_it_fits(&loader, require(&loader, path, mote_open_atlas), path)
               : NULL;
}

mote_atlas *mote_atlas_load_memory(const void *bytes, size_t size, const char *path, const mote_load_options *options,
                                   mote_report *report) {
    mote_loader loader;
    mote_path normal;
    const char *name = path ? path : "atlas";
    if (!mote_loader_begin(&loader, options, report) || !mote_loader_path(&loader, path ? path : "", &normal) ||
        !mote_check_file_size(name, size, loader.report)) {
        return NULL;
    }
    const mote_file file = {bytes, bytes ? size : 0};
    mote_atlas *atlas = mote_is_image(file.bytes, file.size) ? mote_embedded_atlas(&loader, file, name)
                                                             : mote_read_descriptor(&loader, file, normal.text);
    return keep_if_it_fits(&loader, atlas, name);
}

mote_atlas *mote_atlas_load_grid(const char *path, int columns, int rows, const mote_load_options *options,
                                 mote_report *report) {
    mote_loader loader;
    mote_atlas *picture =
        mote_loader_begin(&loader, options, report) ? require(&loader, path, mote_open_picture) : NULL;
    mote_atlas *grid =
        picture ? mote_atlas_create_grid(picture, columns, rows, loader.packing, &loader.allocator, loader.report)
                : NULL;
    mote_atlas_release(picture);
    return grid;
}

static bool require_member(mote_loader *loader, int index, const void *paths, mote_member *member) {
    member->atlas = require(loader, ((const char *const *)paths)[index], mote_open_picture);
    return member->atlas != NULL;
}

mote_atlas *mote_atlas_load_pictures(const char *const *paths, int count, const mote_load_options *options,
                                     mote_report *report) {
    mote_loader loader;
    if (!mote_loader_begin(&loader, options, report)) {
        return NULL;
    }
    return mote_gather(&loader, "the list of pictures", paths ? count : 0, require_member, (const void *)paths);
}
