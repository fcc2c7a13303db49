#include "bundle/bundle.h"

#include "atlas/catalog.h"
#include "base/memory.h"
#include "bundle/reader.h"

#include <stdio.h>
#include <stdlib.h>

static long count_references(const mote_bundle *bundle) {
    long count = 0;
    for (int n = 0; n < bundle->atlas_count; n++) {
        count += mote_refs_count(&bundle->atlases[n]->refs.strong);
    }
    for (int n = 0; n < bundle->effect_count; n++) {
        count += mote_refs_count(&bundle->effects[n].effect->emitters[0]->refs);
    }
    return count;
}

bool mote_bundle_is_in_use(const mote_bundle *bundle) {
    return count_references(bundle) > bundle->own_references;
}

// The checksum matched, so a file that cannot be read was either made by a newer release or made wrongly.
static void explain_failure(const mote_bundle *bundle, const mote_report *cause, mote_report *report) {
    const unsigned long release = mote_load_u32(bundle->bytes + MOTE_BUNDLE_RELEASE_AT);
    if (cause->status != MOTE_ERROR_MEMORY && release > (unsigned long)mote_version()) {
        mote_fail(report, MOTE_ERROR_UNSUPPORTED,
                  "%s: it was made by mote %lu.%lu.%lu and needs more than this release has (%.600s); update mote",
                  bundle->name, release / 10000, release / 100 % 100, release % 100, cause->error);
    } else {
        mote_fail(report, cause->status, "%s: %s%s", bundle->name,
                  cause->status == MOTE_ERROR_INVALID ? "it is damaged: " : "", cause->error);
    }
}

static bool read_contents(mote_bundle *bundle, mote_report *report) {
    mote_report cause;
    mote_report_reset(&cause);
    mote_bundle_reader reader = {.next = bundle->bytes + MOTE_BUNDLE_HEADER_BYTES,
                                 .end = bundle->bytes + bundle->size,
                                 .bundle = bundle,
                                 .report = &cause};
    const bool read = mote_read_pages(&reader) && mote_read_atlases(&reader) && mote_read_effects(&reader) &&
                      mote_bundle_require(&reader, reader.next == reader.end, "the size");
    mote_free(&bundle->allocator, reader.scratch);
    if (read) {
        bundle->own_references = count_references(bundle);
    } else {
        explain_failure(bundle, &cause, report);
    }
    return read;
}

// Takes over the bytes, whose header has been checked. They are NULL if memory ran out.
static mote_bundle *create_bundle(uint8_t *bytes, size_t size, const char *name, const mote_allocator *allocator,
                                  mote_report *report) {
    mote_bundle *bundle = bytes ? mote_allocate_zeroed(allocator, 1, sizeof *bundle) : NULL;
    if (bundle) {
        bundle->allocator = *allocator;
        bundle->name = mote_duplicate_text(allocator, name);
        bundle->bytes = bytes;
        bundle->size = size;
    } else {
        mote_free(allocator, bytes);
    }
    if (!bundle || !bundle->name || !read_contents(bundle, report)) {
        mote_fail_memory(report);
        mote_bundle_close(bundle);
        return NULL;
    }
    return bundle;
}

mote_bundle *mote_bundle_read(const void *bytes, size_t size, const char *name, const mote_allocator *allocator,
                              mote_report *report) {
    if (!mote_bundle_check_header(bytes, size, name, report)) {
        return NULL;
    }
    return create_bundle(mote_duplicate(allocator, bytes, size, 1), size, name, allocator, report);
}

mote_bundle *mote_bundle_adopt(uint8_t *bytes, size_t size, const char *name, const mote_allocator *allocator,
                               mote_report *report) {
    if (!mote_bundle_check_header(bytes, size, name, report)) {
        mote_free(allocator, bytes);
        return NULL;
    }
    return create_bundle(bytes, size, name, allocator, report);
}

static bool decode_page(mote_bundle *bundle, int index, const mote_bundle_options *options, mote_report *report) {
    const mote_stored_page *stored = &bundle->pages[index];
    mote_picture picture = {.size = sizeof picture};
    int channels = 0;
    uint8_t *pixels =
        options->decode(stored->png, (int)stored->png_size, &picture.width, &picture.height, &channels, 4);
    if (!pixels) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: `decode` refused the PNG of page %d", bundle->name, index);
    }
    picture.pixels = pixels;
    const bool set = mote_bundle_set_page(bundle, index, &picture, report);
    options->free_pixels(pixels);
    return set;
}

mote_bundle *mote_bundle_open(const void *bytes, size_t size, const mote_bundle_options *options, mote_report *report) {
    mote_report_reset(report);
    mote_bundle_options given;
    if (!mote_read_sized(&given, sizeof given, options) || (given.decode && !given.free_pixels)) {
        mote_fail(report, MOTE_ERROR_INVALID, "mote_bundle_options needs its `size`, and `free_pixels` with `decode`");
        return NULL;
    }
    const mote_allocator allocator = mote_allocator_or_default(given.allocator);
    mote_bundle *bundle = mote_bundle_read(bytes, size, "bundle", &allocator, report);
    for (int n = 0; bundle && given.decode && n < bundle->png_count; n++) {
        if (!decode_page(bundle, n, &given, report)) {
            mote_bundle_close(bundle);
            return NULL;
        }
    }
    return bundle;
}

void mote_bundle_close(mote_bundle *bundle) {
    if (!bundle) {
        return;
    }
    for (int n = 0; n < bundle->effect_count; n++) {
        mote_effect_release(bundle->effects[n].effect);
    }
    for (int n = 0; n < bundle->atlas_count; n++) {
        mote_atlas_release(bundle->atlases[n]);
    }
    for (int n = 0; n < bundle->page_count; n++) {
        mote_page_release(bundle->pages[n].page);
    }
    mote_free(&bundle->allocator, bundle->effects);
    mote_free(&bundle->allocator, (void *)bundle->atlases);
    mote_free(&bundle->allocator, bundle->pages);
    mote_free(&bundle->allocator, bundle->bytes);
    mote_free(&bundle->allocator, bundle->name);
    mote_free(&bundle->allocator, bundle);
}

const char *mote_bundle_effect_name(const mote_bundle *bundle, int index) {
    return bundle && index >= 0 && index < bundle->effect_count ? bundle->effects[index].name : NULL;
}

static void list_names(const mote_bundle *bundle, char *text, size_t size) {
    const size_t room_for_rest = 32;
    size_t used = 0;
    for (int n = 0; n < bundle->effect_count; n++) {
        const char *name = bundle->effects[n].name, *comma = n > 0 ? ", " : "";
        if (used + strlen(name) + room_for_rest > size) {
            snprintf(text + used, size - used, "%sand %d more", comma, bundle->effect_count - n);
            return;
        }
        used += (size_t)snprintf(text + used, size - used, "%s%s", comma, name);
    }
}

static int compare_with_name(const void *name, const void *entry) {
    return strcmp(name, ((const mote_named_effect *)entry)->name);
}

mote_effect *mote_bundle_find(const mote_bundle *bundle, const char *name, mote_report *report) {
    mote_report_reset(report);
    if (!bundle) {
        mote_fail(report, MOTE_ERROR_INVALID, "there is no bundle to find an effect in");
        return NULL;
    }
    if (!name && bundle->effect_count == 1) {
        return bundle->effects->effect;
    }
    const mote_named_effect *found =
        name ? bsearch(name, bundle->effects, (size_t)bundle->effect_count, sizeof *found, compare_with_name) : NULL;
    if (found) {
        return found->effect;
    }
    char names[640];
    list_names(bundle, names, sizeof names);
    if (name) {
        mote_fail(report, MOTE_ERROR_INVALID, "%s: no effect is named \"%.200s\"; it has %s", bundle->name, name,
                  names);
    } else {
        mote_fail(report, MOTE_ERROR_INVALID, "%s: it has %d effects; name one of %s", bundle->name,
                  bundle->effect_count, names);
    }
    return NULL;
}

mote_page *mote_bundle_page(const mote_bundle *bundle, int index, const uint8_t **png, size_t *png_size) {
    const mote_stored_page stored =
        bundle && index >= 0 && index < bundle->png_count ? bundle->pages[index] : (mote_stored_page){0};
    if (png) {
        *png = stored.png;
    }
    if (png_size) {
        *png_size = stored.png_size;
    }
    return stored.page;
}

void mote_bundle_adopt_pixels(mote_bundle *bundle, int index, uint8_t *pixels) {
    mote_page *page = bundle->pages[index].page;
    mote_free(&page->allocator, page->pixels);
    page->pixels = pixels;
    page->texture = NULL;
    page->premultiplied = bundle->pages[index].premultiplied;
    page->revision++;
    page->hash = 0;
    mote_page_seal(page);
}

bool mote_bundle_set_page(mote_bundle *bundle, int index, const mote_picture *picture, mote_report *report) {
    mote_report_reset(report);
    mote_page *page = mote_bundle_page(bundle, index, NULL, NULL);
    mote_picture given;
    if (!page) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the bundle has no page %d", index);
    }
    if (!mote_read_sized(&given, sizeof given, picture) || (!given.pixels && !given.texture)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "a mote_picture needs its `size`, and pixels or a texture");
    }
    if (given.width != page->width || given.height != page->height) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: page %d is %d x %d, and the picture given is %d x %d",
                         bundle->name, index, page->width, page->height, given.width, given.height);
    }
    const size_t count = (size_t)page->width * (size_t)page->height;
    uint8_t *pixels = given.texture ? NULL : mote_duplicate(&page->allocator, given.pixels, count, 4);
    if (!pixels && !given.texture) {
        return mote_fail_memory(report);
    }
    mote_bundle_adopt_pixels(bundle, index, pixels);
    page->texture = given.texture;
    page->premultiplied |= given.premultiplied;
    return true;
}

const void *mote_bundle_bytes(const mote_bundle *bundle, size_t *size) {
    if (size) {
        *size = bundle ? bundle->size : 0;
    }
    return bundle ? bundle->bytes : NULL;
}
