#include "snapshot/fingerprint.h"

#include "atlas/catalog.h"
#include "effect/emitter.h"
#include "snapshot/values.h"

enum {
    SPAN_PIXELS = 1024
};

static uint64_t keep(const mote_cached_hash *cache, const mote_writer *hasher) {
    uint64_t hash = hasher->hash | 1;
    mote_cached_hash_set((mote_cached_hash *)cache, hash);
    return hash;
}

// The folder may differ from one machine to the next.
static const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

static void hash_picture(mote_writer *hasher, const mote_place *place) {
    if (!place->page->pixels) {
        const float where[] = {place->x, place->y, (float)place->turn};
        MOTE_PUT(hasher, where);
        mote_put_text(hasher, file_name_of(place->page->path));
        return;
    }
    uint8_t span[SPAN_PIXELS * 4];
    for (int v = 0; v < (int)place->height; v++) {
        for (int u = 0; u < (int)place->width; u += SPAN_PIXELS) {
            int count = MOTE_MIN((int)place->width - u, SPAN_PIXELS);
            mote_place_copy_span(place, u, v, count, span);
            mote_put(hasher, span, (size_t)count * 4);
        }
    }
}

static void hash_frame(mote_writer *hasher, const mote_atlas *atlas, int frame) {
    const mote_region region = mote_atlas_region(atlas, frame);
    const float numbers[] = {region.width,         region.height,  region.left,    region.top,   region.source_width,
                             region.source_height, region.pivot_x, region.pivot_y, region.scale, region.duration};
    // The second tells a copy in a dynamic atlas from its source.
    const uint8_t switches[] = {region.page->premultiplied, region.page->changes != NULL};
    mote_put_text(hasher, region.name);
    MOTE_PUT(hasher, numbers);
    MOTE_PUT(hasher, switches);
    hash_picture(hasher, &atlas->places[frame]);
}

uint64_t mote_atlas_fingerprint(const mote_atlas *atlas) {
    uint64_t cached = mote_cached_hash_get(&atlas->fingerprint);
    if (cached != 0) {
        return cached;
    }
    const mote_catalog *catalog = atlas->catalog;
    mote_writer hasher = {.hashing = true};
    for (int n = 0; n < catalog->frame_count; n++) {
        hash_frame(&hasher, atlas, n);
    }
    for (int n = 0; n < catalog->animation_count; n++) {
        mote_put_text(&hasher, catalog->animations[n].name);
        mote_put(&hasher, catalog->animations[n].frames, (size_t)catalog->animations[n].count * sizeof(int));
    }
    return keep(&atlas->fingerprint, &hasher);
}

uint64_t mote_emitter_fingerprint(const mote_emitter *emitter) {
    mote_writer hasher = {.hashing = true};
    for (int property = 0; property < MOTE_PROPERTY_COUNT; property++) {
        mote_value value;
        for (int item = 0; mote_emitter_get(emitter, (mote_property)property, item, &value); item++) {
            mote_write_property(&hasher, mote_row_of((mote_property)property), &value);
        }
    }
    MOTE_PUT(&hasher, emitter->nesting);
    return keep(&emitter->fingerprint, &hasher);
}
