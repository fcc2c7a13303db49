#include "atlas/page.h"

#include "base/memory.h"

#include <string.h>

static size_t pixel_count(const mote_page *page) {
    return (size_t)page->width * (size_t)page->height;
}

mote_page *mote_page_create(const mote_allocator *allocator, const char *path, int width, int height) {
    size_t path_bytes = strlen(path) + 1;
    mote_page *page = mote_allocate_zeroed(allocator, 1, sizeof *page + path_bytes);
    if (page) {
        page->refs = mote_weak_refs_init();
        page->allocator = *allocator;
        page->width = width;
        page->height = height;
        page->revision = 1;
        memcpy(page->path, path, path_bytes);
    }
    return page;
}

mote_page *mote_page_create_clear(const mote_allocator *allocator, int width, int height, bool premultiplied) {
    mote_page *page = mote_page_create(allocator, "", width, height);
    if (!page) {
        return NULL;
    }
    page->premultiplied = premultiplied;
    page->pixels = mote_allocate_zeroed(allocator, pixel_count(page), 4);
    if (!page->pixels) {
        mote_page_release(page);
        return NULL;
    }
    return page;
}

mote_page *mote_page_create_dynamic(const mote_allocator *allocator, int side, bool premultiplied) {
    mote_page *page = mote_page_create_clear(allocator, side, side, premultiplied);
    if (!page) {
        return NULL;
    }
    page->changes = mote_allocate_zeroed(allocator, MOTE_PAGE_CHANGES, sizeof *page->changes);
    if (!page->changes) {
        mote_page_release(page);
        return NULL;
    }
    return page;
}

mote_page *mote_page_retain(mote_page *page) {
    mote_refs_retain(&page->refs.strong);
    return page;
}

void mote_page_release(mote_page *page) {
    if (page && mote_refs_release(&page->refs.strong)) {
        mote_free(&page->allocator, page->pixels);
        mote_free(&page->allocator, page->changes);
        mote_page_unwatch(page);
    }
}

void mote_page_watch(mote_page *page) {
    if (page) {
        mote_refs_retain(&page->refs.weak);
    }
}

bool mote_page_is_alive(mote_page *page) {
    return page && mote_weak_refs_alive(&page->refs);
}

void mote_page_unwatch(mote_page *page) {
    if (page && mote_refs_release(&page->refs.weak)) {
        mote_free(&page->allocator, page);
    }
}

void mote_page_paste(mote_page *page, const mote_page *source, int x, int y) {
    for (int row = 0; row < source->height; row++) {
        memcpy(mote_page_pixel(page, x, y + row), mote_page_pixel(source, 0, row), (size_t)source->width * 4);
    }
    page->changes[++page->revision % MOTE_PAGE_CHANGES] = (mote_page_rect){x, y, source->width, source->height};
}

bool mote_page_get_change(const mote_page *page, uint32_t revision, mote_page_rect *rect) {
    if (!page || !page->changes || !rect || page->revision - revision >= MOTE_PAGE_CHANGES) {
        return false;
    }
    *rect = page->changes[revision % MOTE_PAGE_CHANGES];
    return rect->width > 0; // a slot that was never written has no area
}

void mote_page_seal(mote_page *page) {
    if (!page->pixels || page->hash != 0) {
        return;
    }
    uint64_t hash = 1;
    for (size_t i = 0; i < pixel_count(page); i++) {
        uint32_t pixel;
        memcpy(&pixel, page->pixels + i * 4, sizeof pixel);
        hash = (hash ^ pixel) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    page->hash = hash | 1;
}

int mote_page_last_mip_level(const mote_page *page) {
    int level = 0;
    while ((page->width | page->height) >> level > 1) {
        level++;
    }
    return level;
}

bool mote_page_same(const mote_page *a, const mote_page *b) {
    if (a == b) {
        return true;
    }
    return a && b && a->hash == b->hash && a->texture == b->texture && (a->hash != 0 || a->texture) &&
           a->width == b->width && a->height == b->height && a->premultiplied == b->premultiplied &&
           a->max_mip_level == b->max_mip_level;
}

bool mote_page_get_info(const mote_page *page, mote_page_info *info, size_t size) {
    if (!page || !info) {
        return false;
    }
    mote_page_info ours = {.path = page->path,
                           .texture = page->texture,
                           .width = page->width,
                           .height = page->height,
                           .revision = page->revision,
                           .has_pixels = page->pixels != NULL,
                           .premultiplied = page->premultiplied,
                           .max_mip_level = page->max_mip_level};
    mote_write_sized(info, size, &ours, sizeof ours);
    return true;
}

static uint8_t divide_by_alpha(unsigned channel, unsigned alpha) {
    if (channel >= alpha) {
        return alpha == 0 ? 0 : 255;
    }
    return (uint8_t)((channel * 255 + alpha / 2) / alpha);
}

void mote_convert_alpha(uint8_t *pixels, size_t count, bool from_premultiplied, bool to_premultiplied) {
    if (from_premultiplied == to_premultiplied) {
        return;
    }
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        unsigned alpha = pixel[3];
        for (int i = 0; i < 3; i++) {
            pixel[i] = to_premultiplied ? (uint8_t)((pixel[i] * alpha + 127) / 255) : divide_by_alpha(pixel[i], alpha);
        }
    }
}

bool mote_page_copy_rect(const mote_page *page, const mote_page_rect *rect, bool premultiplied, uint8_t *pixels) {
    if (!page || !page->pixels || !rect || !pixels || rect->x < 0 || rect->y < 0 || rect->width < 0 ||
        rect->height < 0 || rect->width > page->width - rect->x || rect->height > page->height - rect->y) {
        return false;
    }
    size_t row_bytes = (size_t)rect->width * 4;
    for (int row = 0; row < rect->height; row++, pixels += row_bytes) {
        memcpy(pixels, mote_page_pixel(page, rect->x, rect->y + row), row_bytes);
        mote_convert_alpha(pixels, (size_t)rect->width, page->premultiplied, premultiplied);
    }
    return true;
}

bool mote_page_copy_pixels(const mote_page *page, bool premultiplied, uint8_t *pixels) {
    return page && mote_page_copy_rect(page, &(mote_page_rect){0, 0, page->width, page->height}, premultiplied, pixels);
}
