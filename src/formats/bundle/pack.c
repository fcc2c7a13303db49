// Packs the gathered frames onto shared pages. Each keeps its size and trim to the bit, so that its vertices do too.
#include "atlas/repack.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/report.h"
#include "base/sort.h"
#include "formats/bundle/art.h"

#include <string.h>

// A kept frame before packing.
typedef struct picture {
    mote_place place;
    int twin; // the first that has the same pixels, which may be itself
    int cell; // its number among the different ones
} picture;

// An atlas that is set but not shown may have no frame that is named, and an atlas needs one.
static int number_kept_frames(mote_bundle_art *art) {
    int total = 0;
    for (mote_used_atlas *used = art->atlases; used < art->atlases + art->atlas_count; used++) {
        for (int n = 0; n < mote_atlas_frame_count(used->source); n++) {
            used->numbers[n] = used->numbers[n] < 0 ? -1 : used->kept_count++;
        }
        if (used->kept_count == 0) {
            used->numbers[0] = used->kept_count++;
        }
        used->first_packed = total;
        total = MOTE_MIN(total + used->kept_count, MOTE_MAX_PACKED_FRAMES + 1);
    }
    return total;
}

static void list_pictures(const mote_bundle_art *art, picture *pictures) {
    for (const mote_used_atlas *used = art->atlases; used < art->atlases + art->atlas_count; used++) {
        for (int n = 0; n < mote_atlas_frame_count(used->source); n++) {
            if (used->numbers[n] >= 0) {
                *pictures++ = (picture){.place = used->source->places[n]};
            }
        }
    }
}

static uint32_t hash_pixels(const mote_place *place) {
    uint64_t hash = (uint64_t)place->width;
    for (int v = 0; v < (int)place->height; v++) {
        for (int u = 0; u < (int)place->width; u++) {
            uint32_t pixel;
            memcpy(&pixel, mote_place_pixel(place, u, v), sizeof pixel);
            hash = mote_hash64(hash, pixel);
        }
    }
    return (uint32_t)hash;
}

static bool have_same_pixels(const mote_place *a, const mote_place *b) {
    bool same = a->width == b->width && a->height == b->height && a->page->premultiplied == b->page->premultiplied;
    for (int v = 0; same && v < (int)a->height; v++) {
        for (int u = 0; same && u < (int)a->width; u++) {
            same = memcmp(mote_place_pixel(a, u, v), mote_place_pixel(b, u, v), 4) == 0;
        }
    }
    return same;
}

// Effects often embed one picture, each for itself.
static bool find_twins(picture *pictures, int count, const mote_allocator *allocator) {
    uint64_t *keys = mote_allocate(allocator, (size_t)count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (int n = 0; n < count; n++) {
        keys[n] = (uint64_t)hash_pixels(&pictures[n].place) << 32 | (uint32_t)n;
    }
    mote_sort_keys(keys, (size_t)count);
    for (int n = 0; n < count; n++) {
        const uint32_t index = (uint32_t)keys[n];
        const picture *last = n > 0 && keys[n - 1] >> 32 == keys[n] >> 32 ? &pictures[(uint32_t)keys[n - 1]] : NULL;
        pictures[index].twin = last && have_same_pixels(&last->place, &pictures[index].place) ? last->twin : (int)index;
    }
    mote_free(allocator, keys);
    return true;
}

static bool check_sides(const mote_bundle_art *art, mote_packing *packing) {
    const int limit = packing->max_page_size;
    packing->max_page_size = limit > 0 ? MOTE_MIN(limit, MOTE_MAX_IMAGE_SIDE) : MOTE_DEFAULT_PAGE_SIZE;
    for (const mote_used_atlas *used = art->atlases; used < art->atlases + art->atlas_count; used++) {
        for (int n = 0; n < mote_atlas_frame_count(used->source); n++) {
            const mote_region region = mote_atlas_region(used->source, n);
            const int side = used->numbers[n] < 0 ? 0 : (int)MOTE_MAX(region.width, region.height);
            if (limit > 0 && side > limit) {
                return mote_fail(art->report, MOTE_ERROR_LIMIT,
                                 "frame \"%.200s\" is %.0f x %.0f, past the page size of %d; scale it down",
                                 region.name, region.width, region.height, limit);
            }
            packing->max_page_size = MOTE_MAX(packing->max_page_size, side);
        }
    }
    return true;
}

// Leaves `packed` with a place for each picture.
static bool pack_pictures(mote_bundle_art *art, picture *pictures, int count, mote_packing packing) {
    mote_atlas *packed = art->packed;
    packed->places = mote_allocate(&art->allocator, (size_t)count, sizeof *packed->places);
    packed->catalog->entries = mote_arena_allocate(&packed->catalog->arena, (size_t)count, sizeof(mote_entry));
    if (!packed->places || !packed->catalog->entries || !find_twins(pictures, count, &art->allocator)) {
        return mote_fail_memory(art->report);
    }
    for (int n = 0; n < count; n++) {
        const int cell = pictures[n].twin == n ? packed->catalog->frame_count++ : pictures[pictures[n].twin].cell;
        pictures[n].cell = cell;
        if (pictures[n].twin == n) {
            packed->places[cell] = pictures[n].place;
            packed->places[cell].bordered = true;
        }
    }
    if (!mote_repack(packed, NULL, packing, "the bundle", art->report)) {
        return false;
    }
    // No cell comes after its picture, so going backwards overwrites none that is still needed.
    for (int n = count - 1; n >= 0; n--) {
        packed->places[n] = packed->places[pictures[n].cell];
        packed->places[n].left = pictures[n].place.left;
        packed->places[n].top = pictures[n].place.top;
    }
    return true;
}

bool mote_art_pack(mote_bundle_art *art, mote_packing packing) {
    const int count = number_kept_frames(art);
    if (count > MOTE_MAX_PACKED_FRAMES) {
        return mote_fail(art->report, MOTE_ERROR_LIMIT, "the frames are past a bundle's limit of %d; split it",
                         MOTE_MAX_PACKED_FRAMES);
    }
    art->packed = mote_atlas_allocate(&art->allocator);
    picture *pictures = mote_allocate(&art->allocator, (size_t)count, sizeof *pictures);
    bool done = art->packed && pictures;
    if (done) {
        list_pictures(art, pictures);
        done = check_sides(art, &packing) && pack_pictures(art, pictures, count, packing);
    }
    mote_free(&art->allocator, pictures);
    return done || mote_fail_memory(art->report);
}
