#include "formats/atlas/cache.h"

#include "atlas/catalog.h"
#include "base/limits.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/report.h"
#include "bundle/bundle.h"
#include "formats/file/dependencies.h"
#include "formats/file/search.h"

#include <string.h>

enum {
    BUCKET_COUNT = 512
};

typedef struct entry {
    struct entry *next;
    mote_atlas *atlas;
    mote_bundle *bundle; // in place of an atlas
    mote_dependencies files;
    uint64_t checked_by; // the load that last found them current, which need not look again
    int variant;
    char path[];
} entry;

struct mote_cache {
    mote_allocator allocator;
    uint64_t load_count;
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

static void remove_entry(mote_cache *cache, entry **link) {
    entry *item = *link;
    *link = item->next;
    mote_atlas_release(item->atlas);
    mote_bundle_close(item->bundle);
    mote_arena_free(&item->files.arena);
    mote_free(&cache->allocator, item);
}

static bool is_in_use(const entry *item) {
    return item->bundle ? mote_bundle_is_in_use(item->bundle) : mote_refs_count(&item->atlas->refs.strong) > 1;
}

static void drop(mote_cache *cache, entry **list, bool unused_only) {
    while (*list) {
        entry *item = *list;
        if (unused_only && is_in_use(item)) {
            list = &item->next;
        } else {
            remove_entry(cache, list);
        }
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
    entry *item = mote_allocate_zeroed(&cache->allocator, 1, sizeof *item + path_bytes);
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
           (loader->options.open_file != NULL) << 2 | loader->packing.max_mip_level << 3 |
           MOTE_MIN(loader->packing.max_page_size, MOTE_MAX_IMAGE_SIDE) << 6;
}

// The link to the path's entry, or the end of its bucket.
static entry **find_link(const mote_loader *loader, const char *path) {
    entry **link = &loader->options.cache->buckets[bucket_of(path)];
    while (*link && ((*link)->variant != variant_of(loader) || strcmp((*link)->path, path) != 0)) {
        link = &(*link)->next;
    }
    return link;
}

static uint64_t number_of(mote_loader *loader) {
    if (loader->number == 0) {
        loader->number = ++loader->options.cache->load_count;
    }
    return loader->number;
}

static entry *find_current(mote_loader *loader, const char *path) {
    entry *item = loader->options.cache ? *find_link(loader, path) : NULL;
    if (!item || !mote_loader_allows(loader, path) ||
        (item->checked_by != number_of(loader) && !mote_dependencies_are_current(&item->files, loader))) {
        return NULL;
    }
    item->checked_by = number_of(loader);
    return item;
}

mote_atlas *mote_cache_find(mote_loader *loader, const char *path) {
    const entry *item = find_current(loader, path);
    return item ? item->atlas : NULL;
}

const mote_bundle *mote_cache_find_bundle(mote_loader *loader, const char *path) {
    const entry *item = find_current(loader, path);
    return item ? item->bundle : NULL;
}

// Takes over the list of files and any bundle, unless memory runs out.
static bool store(mote_loader *loader, const char *path, mote_atlas *atlas, mote_bundle *bundle,
                  const mote_dependencies *files) {
    mote_cache *cache = loader->options.cache;
    entry **link = find_link(loader, path);
    if (*link) {
        remove_entry(cache, link);
    }
    if (!prepend(cache, link, path, variant_of(loader), atlas)) {
        return false;
    }
    (*link)->bundle = bundle;
    (*link)->files = *files;
    (*link)->checked_by = number_of(loader);
    return true;
}

mote_lookup mote_cache_read(mote_loader *loader, const char *path, mote_atlas_reader *read, mote_atlas **atlas) {
    if (!loader->options.cache) {
        return read(loader, path, atlas);
    }
    mote_dependencies files = {.arena = {.allocator = loader->options.cache->allocator}};
    loader->dependencies = &files;
    mote_lookup result = read(loader, path, atlas);
    loader->dependencies = NULL;
    if (*atlas && !store(loader, path, *atlas, NULL, &files)) {
        mote_fail_memory(loader->report);
        mote_atlas_release(*atlas);
        *atlas = NULL;
    }
    if (!*atlas) {
        mote_arena_free(&files.arena);
    }
    return result;
}

const mote_bundle *mote_cache_read_bundle(mote_loader *loader, const char *path, mote_bundle_file_reader *read) {
    mote_dependencies files = {.arena = {.allocator = loader->options.cache->allocator}};
    loader->dependencies = &files;
    mote_bundle *bundle = read(loader, path);
    loader->dependencies = NULL;
    if (!bundle || !store(loader, path, NULL, bundle, &files)) {
        mote_fail_memory(loader->report);
        mote_bundle_close(bundle);
        mote_arena_free(&files.arena);
        return NULL;
    }
    return bundle;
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
