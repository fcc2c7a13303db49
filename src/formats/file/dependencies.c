#include "formats/file/dependencies.h"

#include "base/report.h"

#include <string.h>
#include <time.h>
#include <zlib.h>

enum {
    COARSEST_FILE_TIME = 2 // seconds, on FAT
};

static bool is_recent(mote_file_stamp stamp) {
    return stamp.exists && stamp.modified >= (int64_t)time(NULL) - COARSEST_FILE_TIME;
}

static uint32_t checksum_of(mote_file file) {
    return (uint32_t)crc32(0, file.bytes, (unsigned)file.size);
}

mote_dependency *mote_dependency_add(mote_loader *loader, const char *path) {
    mote_dependencies *list = loader->dependencies;
    size_t path_bytes = strlen(path) + 1;
    mote_dependency *item = mote_arena_allocate(&list->arena, 1, sizeof *item + path_bytes);
    if (!item) {
        mote_fail_memory(loader->report);
        return NULL;
    }
    memcpy(item->path, path, path_bytes);
    if (!loader->options.open_file) {
        item->stamp = mote_platform_stamp(path);
        item->is_recent = is_recent(item->stamp);
    }
    *(list->last ? &list->last->next : &list->first) = item;
    list->last = item;
    return item;
}

void mote_dependency_set_content(mote_dependency *dependency, mote_file file) {
    dependency->checksum = dependency->is_recent ? checksum_of(file) : 0;
}

static bool are_equal(mote_file_stamp a, mote_file_stamp b) {
    return a.exists == b.exists && a.size == b.size && a.id == b.id && a.modified == b.modified &&
           a.changed == b.changed;
}

// A file that cannot be read counts as changed, and the load that follows says why.
static bool has_same_content(const mote_dependency *item, const mote_loader *loader) {
    mote_loader probe;
    mote_file file;
    const mote_load_options options = {.size = sizeof options, .allocator = &loader->allocator};
    if (!mote_loader_begin(&probe, &options, NULL) || mote_file_open(&probe, item->path, &file) != MOTE_FOUND) {
        return false;
    }
    bool same = checksum_of(file) == item->checksum;
    mote_file_close(&probe, &file);
    return same;
}

static bool is_unchanged(mote_dependency *item, const mote_loader *loader) {
    bool still_recent = is_recent(item->stamp);
    if (!are_equal(item->stamp, mote_platform_stamp(item->path)) ||
        (item->is_recent && !has_same_content(item, loader))) {
        return false;
    }
    item->is_recent = item->is_recent && still_recent;
    return true;
}

bool mote_dependencies_are_current(mote_dependencies *list, const mote_loader *loader) {
    const mote_load_options *options = &loader->options;
    for (mote_dependency *item = list->first; item; item = item->next) {
        if (!mote_loader_allows(loader, item->path)) {
            return false;
        }
        if (options->note_file) {
            options->note_file(options->user, item->path);
        }
        if (!options->open_file && !is_unchanged(item, loader)) {
            return false;
        }
    }
    return true;
}
