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

static void destroy_texture(const mote_textures *textures, mote_texture_slot *slot) {
    if (slot->texture) {
        textures->driver.destroy(textures->driver.user, slot->texture);
        slot->texture = NULL;
    }
}

static bool upload_rect(const mote_textures *textures, const mote_page *source, mote_texture_slot *slot,
                        mote_upload upload, mote_report *report) {
    upload.pixels = mote_allocate(&textures->allocator, (size_t)upload.rect.width * (size_t)upload.rect.height, 4);
    if (!upload.pixels) {
        return mote_fail_memory(report);
    }
    mote_page_copy_rect(source, &upload.rect, upload.page->premultiplied, upload.pixels);
    slot->refused = !textures->driver.upload(textures->driver.user, &slot->texture, &upload, report);
    mote_free(&textures->allocator, upload.pixels);
    if (slot->refused) {
        destroy_texture(textures, slot);
        slot->revision = upload.page->revision;
    }
    return !slot->refused;
}

// Uploads the page's changes one by one while it still knows them, and otherwise all of it.
static bool refresh(const mote_textures *textures, const mote_page *source, mote_texture_slot *slot, mote_upload upload,
                    mote_report *report) {
    const mote_page_info *page = upload.page;
    while (slot->revision != page->revision || (!slot->texture && !slot->refused)) {
        uint32_t next = slot->revision + 1;
        if (!slot->texture || !mote_page_get_change(source, next, &upload.rect)) {
            upload.rect = (mote_page_rect){0, 0, page->width, page->height};
            next = page->revision;
        }
        if (!upload_rect(textures, source, slot, upload, report)) {
            return false;
        }
        slot->revision = next;
    }
    return true;
}

static mote_texture_form form_for(const mote_textures *textures, const mote_batch *batch) {
    if (batch->premultiplied) {
        return MOTE_TEXTURE_PREMULTIPLIED;
    }
    return textures->driver.mipmaps && batch->source == MOTE_FACTOR_SRC_ALPHA ? MOTE_TEXTURE_ALPHA_WEIGHTED
                                                                              : MOTE_TEXTURE_STRAIGHT;
}

bool mote_textures_find(mote_textures *textures, const mote_batch *batch, mote_page_info *page, mote_report *report) {
    mote_page_get_info(batch->page, page, sizeof *page);
    if (page->texture) {
        return true;
    }
    if (!page->has_pixels && !*page->path) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "a page has no pixels; open a bundle with `decode`, and load a file without skip_pixels");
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
    mote_texture_form form = form_for(textures, batch);
    mote_upload upload = {.page = page, .alpha_weighted = form == MOTE_TEXTURE_ALPHA_WEIGHTED};
    if (!refresh(textures, batch->page, &entry->slots[form], upload, report)) {
        return false;
    }
    page->texture = entry->slots[form].texture;
    return true;
}

static void drop(mote_textures *textures, mote_texture_entry *entry) {
    for (size_t form = 0; form < MOTE_TEXTURE_FORMS; form++) {
        destroy_texture(textures, &entry->slots[form]);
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
