#include "formats/bundle/load.h"

#include "base/maths.h"
#include "base/report.h"
#include "formats/atlas/cache.h"
#include "formats/atlas/picture.h"
#include "formats/image/image.h"

static bool check_page(const mote_loader *loader, const mote_page *page, const char *name) {
    const mote_packing packing = loader->packing;
    if (page->max_mip_level < MOTE_MIN(packing.max_mip_level, mote_page_last_mip_level(page))) {
        mote_warn(loader->report, "%s: a page is padded for mip level %d, not %d; make it again with --mip-level", name,
                  page->max_mip_level, packing.max_mip_level);
    }
    return packing.max_page_size == 0 || MOTE_MAX(page->width, page->height) <= packing.max_page_size ||
           mote_fail(loader->report, MOTE_ERROR_LIMIT,
                     "%s: a page is %d x %d, past the max_page_size of %d; make it again with --page-size", name,
                     page->width, page->height, packing.max_page_size);
}

static bool decode_page(mote_loader *loader, mote_bundle *bundle, int index) {
    const mote_stored_page *stored = &bundle->pages[index];
    mote_image image;
    if (!mote_loader_spend(loader, bundle->name, (size_t)stored->page->width * (size_t)stored->page->height) ||
        !mote_image_decode(stored->png, stored->png_size, bundle->name, &bundle->allocator, &image, loader->report)) {
        return false;
    }
    mote_bundle_adopt_pixels(bundle, index, image.pixels);
    return true;
}

// Closes it if that fails. Accepts NULL.
static mote_bundle *decode_pages(mote_loader *loader, mote_bundle *bundle) {
    for (int n = 0; bundle && n < bundle->png_count; n++) {
        if (!check_page(loader, bundle->pages[n].page, bundle->name) ||
            (!loader->options.skip_pixels && !decode_page(loader, bundle, n))) {
            mote_bundle_close(bundle);
            return NULL;
        }
    }
    return bundle;
}

mote_bundle *mote_decode_bundle(mote_loader *loader, mote_file file, const char *name) {
    return decode_pages(loader, mote_bundle_read(file.bytes, file.size, name, &loader->allocator, loader->report));
}

static mote_bundle *read_bundle_file(mote_loader *loader, const char *path) {
    mote_file file;
    if (!mote_file_require(loader, path, &file)) {
        return NULL;
    }
    // What was read from the disk is the loader's own memory, and need not be copied.
    if (!loader->options.open_file) {
        return decode_pages(
            loader, mote_bundle_adopt((uint8_t *)file.bytes, file.size, path, &loader->allocator, loader->report));
    }
    mote_bundle *bundle = mote_decode_bundle(loader, file, path);
    mote_file_close(loader, &file);
    return bundle;
}

// A copy, so that a change to it reaches no later load.
static mote_effect *copy_effect(const mote_loader *loader, const mote_bundle *bundle, const char *effect_name) {
    if (!bundle) {
        return NULL;
    }
    mote_report search;
    const mote_effect *found = mote_bundle_find(bundle, effect_name, &search);
    mote_effect *copy = mote_effect_copy(found);
    if (!found) {
        mote_fail(loader->report, search.status, "%s", search.error);
    } else if (!copy) {
        mote_fail_memory(loader->report);
    }
    return copy;
}

mote_effect *mote_decode_bundled_effect(mote_loader *loader, mote_file file, const char *name,
                                        const char *effect_name) {
    mote_bundle *bundle = mote_decode_bundle(loader, file, name);
    mote_effect *effect = copy_effect(loader, bundle, effect_name);
    mote_bundle_close(bundle);
    return effect;
}

mote_effect *mote_load_bundled_effect(mote_loader *loader, const char *path, const char *effect_name) {
    const mote_bundle *bundle = mote_cache_find_bundle(loader, path);
    return copy_effect(loader, bundle ? bundle : mote_cache_read_bundle(loader, path, read_bundle_file), effect_name);
}

mote_bundle *mote_bundle_load(const char *path, const mote_load_options *options, mote_report *report) {
    mote_loader loader;
    mote_path normal;
    if (!mote_loader_begin(&loader, options, report) || !mote_loader_path(&loader, path, &normal)) {
        return NULL;
    }
    return read_bundle_file(&loader, normal.text);
}
