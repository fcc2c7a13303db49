// A bundle's pages: PNGs, of which only the size is read, and the pixels of shapes.
#include "atlas/builder.h"
#include "base/memory.h"
#include "bundle/reader.h"

enum {
    PNG_WIDTH_AT = 16,
    PNG_HEIGHT_AT = 20,
    PNG_HEADER_BYTES = 33,
    LAST_MIP_LEVEL = 13, // of the largest page
    LEAST_PAGE_BYTES = 10,
    LEAST_RUN_BYTES = 5,
};

static uint32_t load_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | (uint32_t)bytes[3];
}

static bool create_page(mote_bundle_reader *reader, uint32_t width, uint32_t height, mote_stored_page *stored) {
    if (!mote_check_image_size("a page", width, height, reader->report) ||
        !mote_bundle_spend(reader, &reader->totals.pixels, (size_t)width * height, MOTE_MAX_ATLAS_PIXELS,
                           "the pixels of the pages")) {
        return false;
    }
    stored->page = mote_page_create(&reader->bundle->allocator, "", (int)width, (int)height);
    if (!stored->page) {
        return mote_fail_memory(reader->report);
    }
    stored->page->premultiplied = stored->premultiplied;
    return true;
}

// The host's decoder thus never sees a picture that is past the limits.
static bool read_png_page(mote_bundle_reader *reader, mote_stored_page *stored) {
    const int max_mip_level = (int)mote_next_whole(reader, LAST_MIP_LEVEL, "a mip level");
    stored->png_size = (size_t)mote_next_count(reader, 1);
    const uint8_t *png = stored->png = mote_next_bytes(reader, stored->png_size);
    const bool is_png =
        png && stored->png_size >= PNG_HEADER_BYTES && memcmp(png, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", PNG_WIDTH_AT) == 0;
    if (!mote_bundle_require(reader, is_png, "a page's PNG") ||
        !create_page(reader, load_big_endian(png + PNG_WIDTH_AT), load_big_endian(png + PNG_HEIGHT_AT), stored)) {
        return false;
    }
    stored->page->max_mip_level = max_mip_level;
    return true;
}

static bool read_runs(mote_bundle_reader *reader, uint8_t *pixels, size_t count) {
    while (count > 0) {
        const uint8_t *head = mote_next_bytes(reader, 1);
        const bool repeats = head && *head >= MOTE_BUNDLE_LONGEST_RUN;
        const size_t length = head ? (size_t)(*head % MOTE_BUNDLE_LONGEST_RUN) + 1 : 0;
        const uint8_t *from = mote_next_bytes(reader, repeats ? 4 : 4 * length);
        if (!mote_bundle_require(reader, from && length <= count, "a run of pixels")) {
            return false;
        }
        for (size_t n = 0; n < length; n++, pixels += 4) {
            memcpy(pixels, from + (repeats ? 0 : 4 * n), 4);
        }
        count -= length;
    }
    return true;
}

static bool read_shape_page(mote_bundle_reader *reader, mote_stored_page *stored) {
    const uint32_t width = mote_next_whole(reader, MOTE_MAX_IMAGE_SIDE, "a page's width");
    const uint32_t height = mote_next_whole(reader, MOTE_MAX_IMAGE_SIDE, "a page's height");
    const size_t count = (size_t)width * height, most_runs = (size_t)(reader->end - reader->next) / LEAST_RUN_BYTES;
    if (!mote_bundle_require(reader, count <= most_runs * MOTE_BUNDLE_LONGEST_RUN, "a page's size") ||
        !create_page(reader, width, height, stored)) {
        return false;
    }
    stored->page->pixels = mote_allocate(&stored->page->allocator, count, 4);
    return stored->page->pixels ? read_runs(reader, stored->page->pixels, count) : mote_fail_memory(reader->report);
}

bool mote_read_pages(mote_bundle_reader *reader) {
    mote_bundle *bundle = reader->bundle;
    const int count = mote_next_count(reader, LEAST_PAGE_BYTES);
    if (!mote_bundle_spend(reader, &(size_t){0}, (size_t)count, MOTE_MAX_BUNDLE_PAGES, "the pages")) {
        return false;
    }
    bundle->pages = mote_allocate_zeroed(&bundle->allocator, (size_t)count, sizeof *bundle->pages);
    if (!bundle->pages) {
        return mote_fail_memory(reader->report);
    }
    bool read = true;
    while (read && bundle->page_count < count) {
        const bool follows_shapes = bundle->png_count < bundle->page_count;
        mote_stored_page *stored = &bundle->pages[bundle->page_count++];
        const uint32_t storage = mote_next_whole(reader, MOTE_STORED_AS_RUNS, "a page's storage");
        stored->premultiplied = mote_next_whole(reader, 1, "a switch");
        bundle->png_count += storage == MOTE_STORED_AS_PNG;
        read = storage == MOTE_STORED_AS_RUNS ? read_shape_page(reader, stored)
                                              : mote_bundle_require(reader, !follows_shapes, "the order of pages") &&
                                                    read_png_page(reader, stored);
    }
    return read && mote_bundle_is_good(reader);
}
