#include "backends/textures.h"

#include "base/memory.h"
#include "base/report.h"

#include <string.h>

static size_t place_of(const mote_textures *textures, const mote_page *page) {
    size_t low = 0;
    size_t high = textures->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)textures->entries[middle].page < (uintptr_t)page) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// NULL if memory ran out.
static mote_texture_entry *entry_for(mote_textures *textures, mote_page *page) {
    size_t place = place_of(textures, page);
    if (place < textures->count && textures->entries[place].page == page) {
        return &textures->entries[place];
    }
    if (!mote_reserve(&textures->allocator, &textures->entries, &textures->capacity, textures->count + 1,
                      sizeof *textures->entries)) {
        return NULL;
    }
    mote_texture_entry *entry = &textures->entries[place];
    memmove(entry + 1, entry, (textures->count++ - place) * sizeof *entry);
    *entry = (mote_texture_entry){.page = page};
    mote_page_watch(page);
    return entry;
}

static bool upload(mote_textures *textures, mote_texture_entry *entry, const mote_page_info *page,
                   mote_report *report) {
    uint8_t *pixels = mote_allocate(&textures->allocator, (size_t)page->width * (size_t)page->height, 4);
    if (!pixels) {
        return mote_fail_memory(report);
    }
    int form = page->premultiplied;
    mote_page_copy_pixels(entry->page, page->premultiplied, pixels);
    bool uploaded = textures->driver.upload(textures->driver.user, &entry->textures[form], page, pixels, report);
    if (uploaded) {
        entry->revisions[form] = page->revision;
    }
    mote_free(&textures->allocator, pixels);
    return uploaded;
}

bool mote_textures_find(mote_textures *textures, const mote_batch *batch, mote_page_info *page, mote_report *report) {
    mote_page_get_info(batch->page, page, sizeof *page);
    if (page->texture) {
        return true;
    }
    if (!page->has_pixels) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: its pixels were not loaded; load it without skip_pixels",
                         page->path);
    }
    mote_texture_entry *entry = entry_for(textures, batch->page);
    if (!entry) {
        return mote_fail_memory(report);
    }
    page->premultiplied = batch->premultiplied;
    int form = batch->premultiplied;
    bool fresh = entry->textures[form] && entry->revisions[form] == page->revision;
    if (!fresh && !upload(textures, entry, page, report)) {
        return false;
    }
    page->texture = entry->textures[form];
    return true;
}

static void drop(mote_textures *textures, const mote_texture_entry *entry) {
    for (size_t form = 0; form < MOTE_COUNT_OF(entry->textures); form++) {
        if (entry->textures[form]) {
            textures->driver.destroy(textures->driver.user, entry->textures[form]);
        }
    }
    mote_page_unwatch(entry->page);
}

void mote_textures_sweep(mote_textures *textures) {
    size_t kept = 0;
    for (size_t i = 0; i < textures->count; i++) {
        if (mote_page_is_alive(textures->entries[i].page)) {
            textures->entries[kept++] = textures->entries[i];
        } else {
            drop(textures, &textures->entries[i]);
        }
    }
    textures->count = kept;
}

void mote_textures_clear(mote_textures *textures) {
    for (size_t i = 0; i < textures->count; i++) {
        drop(textures, &textures->entries[i]);
    }
    mote_free(&textures->allocator, textures->entries);
    textures->entries = NULL;
    textures->count = textures->capacity = 0;
}
