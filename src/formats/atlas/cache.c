#include "formats/atlas/cache.h"

#include "atlas/catalog.h"
#include "base/memory.h"
#include "formats/file/search.h"

#include <string.h>

enum {
    BUCKET_COUNT = 512
};

typedef struct entry {
    struct entry *next;
    mote_atlas *atlas;
    int variant;
    char path[];
} entry;

struct mote_cache {
    mote_allocator allocator;
    entry *registered; // the latest first
    entry *buckets[BUCKET_COUNT];
};

mote_cache *mote_cache_create(const mote_allocator *allocator) {
    mote_allocator memory = mote_allocator_or_default(allocator);
    mote_cache *cache = mote_allocate_zeroed(&memory, 1, sizeof *cache);
    if (cache) {
        cache->allocator = memory;
    }
    return cache;
}

static void drop(mote_cache *cache, entry **list, bool unused_only) {
    while (*list) {
        entry *item = *list;
        if (unused_only && mote_refs_count(&item->atlas->life.holders) > 1) {
            list = &item->next;
            continue;
        }
        *list = item->next;
        mote_atlas_release(item->atlas);
        mote_free(&cache->allocator, item);
    }
}

void mote_cache_destroy(mote_cache *cache) {
    if (!cache) {
        return;
    }
    drop(cache, &cache->registered, false);
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        drop(cache, &cache->buckets[i], false);
    }
    mote_free(&cache->allocator, cache);
}

void mote_cache_trim(mote_cache *cache) {
    for (size_t i = 0; cache && i < BUCKET_COUNT; i++) {
        drop(cache, &cache->buckets[i], true);
    }
}

static bool prepend(mote_cache *cache, entry **list, const char *path, int variant, mote_atlas *atlas) {
    size_t path_bytes = strlen(path) + 1;
    entry *item = mote_allocate(&cache->allocator, 1, sizeof *item + path_bytes);
    if (!item) {
        return false;
    }
    item->next = *list;
    item->atlas = mote_atlas_retain(atlas);
    item->variant = variant;
    memcpy(item->path, path, path_bytes);
    *list = item;
    return true;
}

bool mote_cache_register(mote_cache *cache, mote_atlas *atlas) {
    return cache && atlas && prepend(cache, &cache->registered, "", 0, atlas);
}

static size_t bucket_of(const char *path) {
    uint32_t hash = 2166136261U;
    for (; *path; path++) {
        hash = (hash ^ (uint8_t)*path) * 16777619U;
    }
    return hash % BUCKET_COUNT;
}

// The options that change what a path loads as.
static int variant_of(const mote_loader *loader) {
    return (int)loader->options.skip_pixels | (loader->options.find_texture != NULL) << 1 |
           (loader->options.open_file != NULL) << 2;
}

mote_atlas *mote_cache_find(const mote_cache *cache, const mote_loader *loader, const char *path) {
    for (const entry *item = cache ? cache->buckets[bucket_of(path)] : NULL; item; item = item->next) {
        if (item->variant == variant_of(loader) && strcmp(item->path, path) == 0) {
            return item->atlas;
        }
    }
    return NULL;
}

bool mote_cache_store(mote_cache *cache, const mote_loader *loader, const char *path, mote_atlas *atlas) {
    return !cache || prepend(cache, &cache->buckets[bucket_of(path)], path, variant_of(loader), atlas);
}

static mote_atlas *find_exact_frame(const mote_cache *cache, const char *name, int *frame) {
    for (const entry *item = cache->registered; item; item = item->next) {
        *frame = mote_atlas_find_frame(item->atlas, name);
        if (*frame >= 0) {
            return item->atlas;
        }
    }
    return NULL;
}

// Packers keep extensions or drop them, and so do effects.
static mote_atlas *find_frame_by_stem(const mote_cache *cache, const char *name, int *frame) {
    mote_path other;
    if (!mote_path_set(&other, name)) {
        return NULL;
    }
    mote_atlas *atlas = find_exact_frame(cache, other.text, frame);
    if (!atlas &&
        (mote_names_picture(other.text) ? mote_path_set_ending(&other, "") : mote_path_add_ending(&other, ".png"))) {
        atlas = find_exact_frame(cache, other.text, frame);
    }
    return atlas;
}

mote_atlas *mote_cache_find_frame(const mote_cache *cache, const char *name, int *frame) {
    if (!cache || !cache->registered || !name[0]) {
        return NULL;
    }
    mote_atlas *atlas = find_exact_frame(cache, name, frame);
    atlas = atlas ? atlas : find_frame_by_stem(cache, name, frame);
    return atlas ? atlas : find_frame_by_stem(cache, mote_path_name(name), frame);
}
