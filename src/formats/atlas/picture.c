#include "formats/atlas/picture.h"

#include "base/memory.h"
#include "base/report.h"
#include "formats/image/image.h"

bool mote_loader_spend(mote_loader *loader, const char *name, size_t pixels) {
    if (pixels > MOTE_MAX_ATLAS_PIXELS - loader->pixels_decoded) {
        return mote_fail(loader->report, MOTE_ERROR_LIMIT,
                         "%s: the pictures together are past the limit of %d pixels a load; use fewer or smaller ones",
                         name, MOTE_MAX_ATLAS_PIXELS);
    }
    loader->pixels_decoded += pixels;
    return true;
}

static bool decode(mote_loader *loader, mote_file file, const char *name, mote_image *image) {
    if (!mote_image_measure(file.bytes, file.size, name, image, loader->report)) {
        return false;
    }
    return loader->options.skip_pixels ||
           (mote_loader_spend(loader, name, (size_t)image->width * (size_t)image->height) &&
            mote_image_decode(file.bytes, file.size, name, &loader->allocator, image, loader->report));
}

bool mote_decode_page(mote_loader *loader, mote_file file, const char *path, const char *name,
                      mote_loaded_page *loaded) {
    mote_image image;
    if (!decode(loader, file, name, &image)) {
        return false;
    }
    *loaded = (mote_loaded_page){mote_page_create(&loader->allocator, path, image.width, image.height), image.kind};
    if (!loaded->page) {
        mote_free(&loader->allocator, image.pixels);
        return mote_fail_memory(loader->report);
    }
    loaded->page->pixels = image.pixels;
    loaded->page->premultiplied = image.premultiplied;
    return true;
}

mote_lookup mote_borrow_page(mote_loader *loader, const char *path, mote_loaded_page *loaded) {
    const mote_load_options *options = &loader->options;
    mote_picture picture = {.size = sizeof picture};
    if (!options->find_texture || !mote_names_picture(path) || !mote_loader_allows(loader, path) ||
        !options->find_texture(options->user, path, &picture)) {
        return MOTE_MISSING;
    }
    if (!mote_check_image_size(path, picture.width, picture.height, loader->report)) {
        return MOTE_FAILED;
    }
    *loaded =
        (mote_loaded_page){mote_page_create(&loader->allocator, path, picture.width, picture.height), MOTE_IMAGE_RGBA};
    if (!loaded->page) {
        mote_fail_memory(loader->report);
        return MOTE_FAILED;
    }
    loaded->page->texture = picture.texture;
    loaded->page->premultiplied = picture.premultiplied;
    return MOTE_FOUND;
}

mote_lookup mote_open_page(mote_loader *loader, const char *path, void *loaded) {
    mote_lookup result = mote_borrow_page(loader, path, loaded);
    if (result != MOTE_MISSING) {
        return result;
    }
    mote_file file;
    result = mote_file_open(loader, path, &file);
    if (result == MOTE_FOUND && !mote_decode_page(loader, file, path, path, loaded)) {
        result = MOTE_FAILED;
    }
    mote_file_close(loader, &file);
    return result;
}

mote_lookup mote_search_picture(mote_loader *loader, const char *from, const char *name, mote_attempt *attempt,
                                void *context) {
    mote_path file;
    if (!mote_path_set(&file, name) || !file.text[0] ||
        (!mote_names_picture(file.text) && !mote_path_add_ending(&file, ".png"))) {
        return MOTE_MISSING;
    }
    return mote_search(loader, from, file.text, attempt, context);
}

mote_atlas *mote_picture_atlas(mote_loader *loader, mote_loaded_page loaded) {
    const mote_origin origin = {.kind = MOTE_ORIGIN_PICTURE, .image_kind = loaded.kind, .path = loaded.page->path};
    // The page, and with it the path, must outlast a failure.
    mote_atlas *atlas = mote_atlas_from_page(mote_page_retain(loaded.page), mote_path_name(origin.path), &origin,
                                             &loader->allocator, loader->report);
    mote_page_release(loaded.page);
    return atlas;
}

mote_atlas *mote_embedded_atlas(mote_loader *loader, mote_file file, const char *name) {
    mote_loaded_page loaded;
    if (!mote_decode_page(loader, file, "", name, &loaded)) {
        return NULL;
    }
    const mote_origin origin = {
        .kind = MOTE_ORIGIN_EMBEDDED, .image_kind = loaded.kind, .bytes = file.bytes, .byte_count = file.size};
    return mote_atlas_from_page(loaded.page, "embedded", &origin, &loader->allocator, loader->report);
}
