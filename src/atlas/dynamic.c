// Each atlas that is added is repacked into blocks, and the blocks stand on shelves of the shared pages. Pages and
// atlases are only watched, so a release on any thread frees their memory, and the next addition finds the space.
#include "atlas/dynamic.h"

#include "atlas/repack.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"

#include <string.h>

enum {
    DEFAULT_PAGE_SIZE = 2048,
};

typedef struct block {
    mote_page *page;
    mote_atlas *owner;
    const void *identity; // the owner's, to know a source that comes again
    int x, y, width, height;
} block;

struct mote_dynamic_atlas {
    mote_allocator allocator;
    mote_packing packing;
    block *blocks; // page by page, shelf by shelf from the top, and from the left. A shelf is the blocks with one y
    size_t block_count, block_capacity;
};

mote_dynamic_atlas *mote_dynamic_atlas_create(int page_size, const mote_allocator *allocator) {
    page_size = page_size == 0 ? DEFAULT_PAGE_SIZE : page_size;
    if (page_size < MOTE_SMALLEST_PAGE_SIZE || page_size > MOTE_MAX_IMAGE_SIDE) {
        return NULL;
    }
    mote_dynamic_atlas dynamic = {.allocator = mote_allocator_or_default(allocator),
                                  .packing.max_page_size = page_size};
    return mote_duplicate(&dynamic.allocator, &dynamic, 1, sizeof dynamic);
}

bool mote_dynamic_atlas_set_max_mip_level(mote_dynamic_atlas *dynamic, int level) {
    if (!dynamic || level < 0 || level > MOTE_MAX_MIP_LEVEL) {
        return false;
    }
    dynamic->packing.max_mip_level = level;
    return true;
}

static bool has_current_padding(const mote_dynamic_atlas *dynamic, const mote_page *page) {
    return page->max_mip_level == dynamic->packing.max_mip_level;
}

// Every soft dot is the same one.
static const void *identity_of(const mote_atlas *atlas) {
    return mote_atlas_is_dot(atlas) ? NULL : atlas->catalog;
}

static void forget(const block *item) {
    mote_page_unwatch(item->page);
    mote_atlas_unwatch(item->owner);
}

void mote_dynamic_atlas_destroy(mote_dynamic_atlas *dynamic) {
    if (!dynamic) {
        return;
    }
    for (size_t i = 0; i < dynamic->block_count; i++) {
        forget(&dynamic->blocks[i]);
    }
    mote_free(&dynamic->allocator, dynamic->blocks);
    mote_free(&dynamic->allocator, dynamic);
}

static void drop_released(mote_dynamic_atlas *dynamic) {
    size_t kept = 0;
    for (size_t i = 0; i < dynamic->block_count; i++) {
        if (mote_weak_refs_alive(&dynamic->blocks[i].owner->refs)) {
            dynamic->blocks[kept++] = dynamic->blocks[i];
        } else {
            forget(&dynamic->blocks[i]);
        }
    }
    dynamic->block_count = kept;
}

// Looks for a gap in the shelf that starts at `*index`, and leaves `*index` at the gap, or else at the next shelf.
static bool find_gap(const block *blocks, size_t *index, size_t end, int side, block *item) {
    size_t first = *index;
    size_t next = first;
    while (next < end && blocks[next].y == blocks[first].y) {
        next++;
    }
    int headroom = (next < end ? blocks[next].y : side) - blocks[first].y;
    item->x = 0;
    item->y = blocks[first].y;
    for (; item->height <= headroom; ++*index) {
        if (item->x + item->width <= (*index < next ? blocks[*index].x : side)) {
            return true;
        }
        if (*index == next) {
            break;
        }
        item->x = blocks[*index].x + blocks[*index].width;
    }
    *index = next;
    return false;
}

// Finds the first spot on the page whose blocks run from `*index` to `end`, and leaves `*index` where it is to be
// listed.
static bool find_spot(const block *blocks, size_t *index, size_t end, int side, block *item) {
    int floor = 0; // below all the shelves so far
    for (;;) {
        if (floor + item->height <= (*index < end ? blocks[*index].y : side)) {
            item->x = 0;
            item->y = floor;
            return true;
        }
        size_t first = *index;
        if (first == end) {
            return false;
        }
        if (find_gap(blocks, index, end, side, item)) {
            return true;
        }
        for (size_t i = first; i < *index; i++) {
            floor = blocks[i].y + blocks[i].height > floor ? blocks[i].y + blocks[i].height : floor;
        }
    }
}

// Gives the item a spot, and a page that the caller must release. False if memory ran out.
static bool find_room(mote_dynamic_atlas *dynamic, bool premultiplied, block *item, size_t *index) {
    const block *blocks = dynamic->blocks;
    int side = mote_repack_page_size(dynamic->packing);
    for (size_t first = 0, end = 0; first < dynamic->block_count; first = end) {
        item->page = blocks[first].page;
        while (end < dynamic->block_count && blocks[end].page == item->page) {
            end++;
        }
        *index = first;
        if (item->page->premultiplied == premultiplied && has_current_padding(dynamic, item->page) &&
            find_spot(blocks, index, end, side, item) && mote_weak_refs_upgrade(&item->page->refs)) {
            return true;
        }
    }
    *index = dynamic->block_count;
    item->x = item->y = 0;
    item->page = mote_page_create_dynamic(&dynamic->allocator, side, premultiplied);
    if (item->page) {
        item->page->max_mip_level = dynamic->packing.max_mip_level;
    }
    return item->page != NULL;
}

static void move_pixels(mote_atlas *atlas, const mote_page *packed, const block *item) {
    mote_page_paste(item->page, packed, item->x, item->y);
    for (int i = 0; i < atlas->catalog->frame_count; i++) {
        mote_place *place = &atlas->places[i];
        if (place->page == packed) {
            place->page = item->page;
            place->x += (float)item->x;
            place->y += (float)item->y;
        }
    }
}

// Moves one of the atlas's own pages into the shared ones.
static bool insert_block(mote_dynamic_atlas *dynamic, mote_atlas *atlas, mote_page **packed) {
    block item = {
        .owner = atlas, .identity = identity_of(atlas), .width = (*packed)->width, .height = (*packed)->height};
    size_t index;
    if (!mote_reserve(&dynamic->allocator, (void *)&dynamic->blocks, &dynamic->block_capacity, dynamic->block_count + 1,
                      sizeof item) ||
        !find_room(dynamic, (*packed)->premultiplied, &item, &index)) {
        return false;
    }
    memmove(&dynamic->blocks[index + 1], &dynamic->blocks[index], (dynamic->block_count - index) * sizeof item);
    dynamic->blocks[index] = item;
    dynamic->block_count++;
    mote_page_watch(item.page);
    mote_refs_retain(&atlas->refs.weak);

    move_pixels(atlas, *packed, &item);
    mote_page_release(*packed);
    *packed = item.page;
    return true;
}

static bool can_add(const mote_dynamic_atlas *dynamic, const mote_atlas *source, mote_report *report) {
    const char *name = source->catalog->origin.path[0] ? source->catalog->origin.path : "a picture";
    if (!mote_atlas_has_pixels(source)) {
        mote_warn(report, "%s: it has no pixels, so it keeps its own texture", name);
        return false;
    }
    float most = (float)mote_repack_largest_frame(dynamic->packing);
    for (int i = 0; i < source->catalog->frame_count; i++) {
        if (source->places[i].width > most || source->places[i].height > most) {
            mote_warn(report, "%s: it is too large for pages of %d pixels, so it keeps its own; use larger pages", name,
                      dynamic->packing.max_page_size);
            return false;
        }
    }
    return true;
}

mote_atlas *mote_dynamic_atlas_take(mote_dynamic_atlas *dynamic, mote_atlas *source, mote_report *report) {
    drop_released(dynamic);
    for (size_t i = 0; i < dynamic->block_count; i++) {
        if (dynamic->blocks[i].identity == identity_of(source) &&
            has_current_padding(dynamic, dynamic->blocks[i].page) &&
            mote_weak_refs_upgrade(&dynamic->blocks[i].owner->refs)) {
            return dynamic->blocks[i].owner;
        }
    }
    if (!can_add(dynamic, source, report)) {
        return mote_atlas_retain(source);
    }
    mote_atlas *atlas = mote_atlas_borrow(source, &dynamic->allocator);
    if (!atlas) {
        mote_fail_memory(report);
        return NULL;
    }
    bool done = mote_repack(atlas, NULL, dynamic->packing, "dynamic atlas", report);
    for (size_t i = 0; done && i < atlas->page_count; i++) {
        done = insert_block(dynamic, atlas, &atlas->pages[i]) || mote_fail_memory(report);
    }
    if (!done) {
        mote_atlas_release(atlas);
        return NULL;
    }
    return atlas;
}

mote_atlas *mote_dynamic_atlas_add(mote_dynamic_atlas *dynamic, mote_atlas *source, mote_report *report) {
    mote_report_reset(report);
    if (!dynamic || !source) {
        mote_fail(report, MOTE_ERROR_INVALID, "mote_dynamic_atlas_add needs a dynamic atlas and a source");
        return NULL;
    }
    return mote_dynamic_atlas_take(dynamic, source, report);
}
