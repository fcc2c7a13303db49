#include "atlas/catalog.h"
#include "base/memory.h"
#include "base/report.h"

#include <math.h>
#include <string.h>

static mote_atlas *allocate_empty(const mote_allocator *allocator) {
    mote_atlas *atlas = mote_allocate_zeroed(allocator, 1, sizeof *atlas);
    if (atlas) {
        atlas->refs = mote_weak_refs_init();
        atlas->allocator = *allocator;
    }
    return atlas;
}

mote_atlas *mote_atlas_allocate(const mote_allocator *allocator) {
    mote_atlas *atlas = allocate_empty(allocator);
    if (!atlas) {
        return NULL;
    }
    atlas->catalog = mote_allocate_zeroed(allocator, 1, sizeof *atlas->catalog);
    if (!atlas->catalog) {
        mote_atlas_release(atlas);
        return NULL;
    }
    atlas->catalog->refs.count = 1;
    atlas->catalog->arena.allocator = *allocator;
    return atlas;
}

mote_atlas *mote_atlas_borrow(const mote_atlas *source, const mote_allocator *allocator) {
    mote_atlas *atlas = allocate_empty(allocator);
    if (!atlas) {
        return NULL;
    }
    atlas->catalog = source->catalog;
    mote_refs_retain(&atlas->catalog->refs);
    atlas->places = mote_duplicate(allocator, source->places, (size_t)atlas->catalog->frame_count, sizeof(mote_place));
    if (!atlas->places || !mote_atlas_add_source(atlas, (mote_atlas *)source)) {
        mote_atlas_release(atlas);
        return NULL;
    }
    return atlas;
}

bool mote_atlas_add_page(mote_atlas *atlas, mote_page *page) {
    if (!mote_reserve(&atlas->allocator, (void *)&atlas->pages, &atlas->page_capacity, atlas->page_count + 1,
                      sizeof(mote_page *))) {
        return false;
    }
    atlas->pages[atlas->page_count++] = mote_page_retain(page);
    return true;
}

bool mote_atlas_add_source(mote_atlas *atlas, mote_atlas *source) {
    if (!mote_reserve(&atlas->allocator, (void *)&atlas->sources, &atlas->source_capacity, atlas->source_count + 1,
                      sizeof(mote_atlas *))) {
        return false;
    }
    atlas->sources[atlas->source_count++] = mote_atlas_retain(source);
    return true;
}

void mote_atlas_release_storage(mote_atlas *atlas, size_t page_count) {
    while (atlas->source_count > 0) {
        mote_atlas_release(atlas->sources[--atlas->source_count]);
    }
    for (size_t i = 0; i < atlas->page_count; i++) {
        if (i < page_count) {
            mote_page_release(atlas->pages[i]);
        } else {
            atlas->pages[i - page_count] = atlas->pages[i];
        }
    }
    atlas->page_count -= page_count;
}

mote_atlas *mote_atlas_retain(mote_atlas *atlas) {
    if (atlas) {
        mote_refs_retain(&atlas->refs.strong);
    }
    return atlas;
}

void mote_atlas_unwatch(mote_atlas *atlas) {
    if (mote_refs_release(&atlas->refs.weak)) {
        mote_free(&atlas->allocator, atlas);
    }
}

void mote_atlas_release(mote_atlas *atlas) {
    if (!atlas || !mote_refs_release(&atlas->refs.strong)) {
        return;
    }
    mote_atlas_release_storage(atlas, atlas->page_count);
    mote_free(&atlas->allocator, (void *)atlas->pages);
    mote_free(&atlas->allocator, (void *)atlas->sources);
    mote_free(&atlas->allocator, atlas->places);
    mote_catalog *catalog = atlas->catalog;
    if (catalog && mote_refs_release(&catalog->refs)) {
        mote_arena_free(&catalog->arena);
        mote_free(&catalog->arena.allocator, catalog);
    }
    mote_atlas_unwatch(atlas);
}

const mote_origin *mote_atlas_origin(const mote_atlas *atlas) {
    return &atlas->catalog->origin;
}

bool mote_atlas_is_dot(const mote_atlas *atlas) {
    return atlas->catalog->origin.kind == MOTE_ORIGIN_DOT && atlas->catalog->origin.columns == 0;
}

int mote_atlas_frame_count(const mote_atlas *atlas) {
    return atlas ? atlas->catalog->frame_count : 0;
}

static bool has_frame(const mote_atlas *atlas, int index) {
    return index >= 0 && index < mote_atlas_frame_count(atlas);
}

bool mote_atlas_get_frame(const mote_atlas *atlas, int index, mote_frame *frame, size_t size) {
    if (!has_frame(atlas, index) || !frame) {
        return false;
    }
    mote_write_sized(frame, size, &atlas->catalog->entries[index].frame, sizeof *frame);
    return true;
}

const char *mote_atlas_animation_name(const mote_atlas *atlas, int index) {
    bool exists = atlas && index >= 0 && index < atlas->catalog->animation_count;
    return exists ? atlas->catalog->animations[index].name : NULL;
}

mote_region mote_atlas_region(const mote_atlas *atlas, int frame) {
    const mote_place *place = &atlas->places[frame];
    const mote_entry *entry = &atlas->catalog->entries[frame];
    return (mote_region){.page = place->page,
                         .turn = place->turn,
                         .x = place->x,
                         .y = place->y,
                         .width = place->width,
                         .height = place->height,
                         .left = place->left,
                         .top = place->top,
                         .source_width = entry->frame.source_width,
                         .source_height = entry->frame.source_height,
                         .pivot_x = entry->frame.pivot_x,
                         .pivot_y = entry->frame.pivot_y,
                         .scale = entry->scale,
                         .duration = entry->frame.duration,
                         .name = entry->frame.name};
}

bool mote_atlas_has_pixels(const mote_atlas *atlas) {
    for (int i = 0; i < atlas->catalog->frame_count; i++) {
        if (!atlas->places[i].page->pixels) {
            return false;
        }
    }
    return true;
}

bool mote_check_packing(mote_packing packing, mote_report *report) {
    if (packing.max_page_size != 0 && packing.max_page_size < MOTE_SMALLEST_PAGE_SIZE) {
        return mote_fail(report, MOTE_ERROR_INVALID, "max_page_size is %d; give %d or more, or 0 for the default",
                         packing.max_page_size, MOTE_SMALLEST_PAGE_SIZE);
    }
    return (unsigned)packing.max_mip_level <= MOTE_MAX_MIP_LEVEL ||
           mote_fail(report, MOTE_ERROR_INVALID, "max_mip_level is %d; give 0 to %d", packing.max_mip_level,
                     MOTE_MAX_MIP_LEVEL);
}

bool mote_atlas_check_fit(const mote_atlas *atlas, mote_packing packing, const char *name, mote_report *report) {
    for (int i = 0; packing.max_page_size > 0 && i < mote_atlas_frame_count(atlas); i++) {
        const mote_place *place = &atlas->places[i];
        if (place->page->pixels && fmaxf(place->width, place->height) > (float)packing.max_page_size) {
            return mote_fail(report, MOTE_ERROR_LIMIT,
                             "%s: \"%.200s\" is %.0f x %.0f, past the max_page_size of %d; scale it down", name,
                             atlas->catalog->entries[i].frame.name, place->width, place->height, packing.max_page_size);
        }
    }
    return true;
}

// The stored pixel at a point of the untrimmed picture, or NULL where it was trimmed away.
static const uint8_t *source_pixel(const mote_place *place, int x, int y) {
    float u = (float)x - floorf(place->left);
    float v = (float)y - floorf(place->top);
    return u >= 0 && u < place->width && v >= 0 && v < place->height ? mote_place_pixel(place, (int)u, (int)v) : NULL;
}

mote_alpha_view mote_atlas_alpha(const mote_atlas *atlas, int frame) {
    const mote_place *place = &atlas->places[frame];
    mote_alpha_view view = {.left = (int)floorf(place->left), .top = (int)floorf(place->top)};
    if (place->page->pixels && place->width > 0 && place->height > 0) {
        const uint8_t *corner = mote_place_pixel(place, 0, 0);
        view.first = corner + 3;
        view.width = (int)place->width;
        view.height = (int)place->height;
        view.column_stride = mote_place_pixel(place, view.width > 1, 0) - corner;
        view.row_stride = mote_place_pixel(place, 0, view.height > 1) - corner;
    }
    return view;
}

bool mote_atlas_copy_frame(const mote_atlas *atlas, int index, bool premultiplied, uint8_t *pixels) {
    if (!has_frame(atlas, index) || !pixels || !atlas->places[index].page->pixels) {
        return false;
    }
    const mote_place *place = &atlas->places[index];
    const mote_frame *frame = &atlas->catalog->entries[index].frame;
    int width = (int)ceilf(frame->source_width);
    int height = (int)ceilf(frame->source_height);
    uint8_t *to = pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, to += 4) {
            static const uint8_t clear[4] = {0};
            const uint8_t *pixel = source_pixel(place, x, y);
            memcpy(to, pixel ? pixel : clear, 4);
        }
    }
    mote_convert_alpha(pixels, (size_t)width * (size_t)height, place->page->premultiplied, premultiplied);
    return true;
}
