#include "formats/file/file.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/file/dependencies.h"
#include "formats/file/platform.h"

#include <errno.h>
#include <string.h>

bool mote_loader_begin(mote_loader *loader, const mote_load_options *options, mote_report *report) {
    loader->report = report ? report : &loader->own_report;
    loader->pixels_decoded = 0;
    loader->dependencies = NULL;
    loader->number = 0;
    loader->node = NULL;
    mote_report_reset(loader->report);
    bool sized = mote_read_sized(&loader->options, sizeof loader->options, options);
    loader->allocator = mote_allocator_or_default(loader->options.allocator);
    loader->packing =
        (mote_packing){.max_page_size = loader->options.max_page_size, .max_mip_level = loader->options.max_mip_level};
    return sized ? mote_check_packing(loader->packing, loader->report)
                 : mote_fail(loader->report, MOTE_ERROR_INVALID, "set `size` in mote_load_options to its sizeof");
}

bool mote_refuse_long_path(const char *text, mote_report *report) {
    return mote_fail(report, MOTE_ERROR_LIMIT, "%.80s...: the path is past the limit of %d bytes", text,
                     MOTE_MAX_PATH_BYTES - 1);
}

bool mote_loader_path(mote_loader *loader, const char *text, mote_path *path) {
    path->text[0] = '\0';
    if (!text) {
        return mote_fail(loader->report, MOTE_ERROR_INVALID, "no path was given");
    }
    return mote_path_set(path, text) || mote_refuse_long_path(text, loader->report);
}

bool mote_loader_allows(const mote_loader *loader, const char *path) {
    const char *root = loader->options.root;
    mote_path folder;
    mote_path file;
    if (!root) {
        return true;
    }
    if (loader->options.open_file) {
        return mote_path_set(&folder, root) && mote_path_is_inside(path, folder.text);
    }
    if (!mote_path_absolute(&folder, root) || !mote_path_absolute(&file, path) ||
        !mote_path_is_inside(file.text, folder.text)) {
        return false;
    }
    // A link inside the root may lead out of it.
    return !mote_platform_real_path(&file, path) ||
           (mote_platform_real_path(&folder, root) && mote_path_is_inside(file.text, folder.text));
}

bool mote_check_file_size(const char *name, size_t size, mote_report *report) {
    return size <= MOTE_MAX_FILE_BYTES ||
           mote_fail(report, MOTE_ERROR_LIMIT, "%s: the file is past the limit of 64 MiB; make it smaller", name);
}

static mote_lookup open_through_host(mote_loader *loader, const char *path, mote_file *file) {
    file->bytes = loader->options.open_file(loader->options.user, path, &file->size);
    if (!file->bytes) {
        return MOTE_MISSING;
    }
    return mote_check_file_size(path, file->size, loader->report) ? MOTE_FOUND : MOTE_FAILED;
}

static bool read_stream(mote_loader *loader, const char *path, FILE *stream, uint64_t size, mote_file *file) {
    if (!mote_check_file_size(path, size > SIZE_MAX ? SIZE_MAX : (size_t)size, loader->report)) {
        return false;
    }
    uint8_t *bytes = mote_allocate(&loader->allocator, (size_t)size, 1);
    if (!bytes) {
        return mote_fail_memory(loader->report);
    }
    *file = (mote_file){bytes, fread(bytes, 1, (size_t)size, stream)};
    return !ferror(stream) || mote_fail(loader->report, MOTE_ERROR_FILE, "%s: reading failed; check the disk", path);
}

static mote_lookup open_on_disk(mote_loader *loader, const char *path, mote_file *file) {
    uint64_t size = 0;
    FILE *stream = mote_platform_open(path, &size);
    if (!stream) {
        if (errno != EACCES && errno != EMFILE && errno != EIO) {
            return MOTE_MISSING;
        }
        mote_fail(loader->report, MOTE_ERROR_FILE, "%s: cannot be opened: %s", path, strerror(errno));
        return MOTE_FAILED;
    }
    bool read = read_stream(loader, path, stream, size, file);
    fclose(stream);
    return read ? MOTE_FOUND : MOTE_FAILED;
}

mote_lookup mote_file_open(mote_loader *loader, const char *path, mote_file *file) {
    *file = (mote_file){0};
    if (!mote_loader_allows(loader, path)) {
        return MOTE_MISSING;
    }
    if (loader->options.note_file) {
        loader->options.note_file(loader->options.user, path);
    }
    mote_dependency *dependency = loader->dependencies ? mote_dependency_add(loader, path) : NULL;
    if (loader->dependencies && !dependency) {
        return MOTE_FAILED;
    }
    mote_lookup result =
        loader->options.open_file ? open_through_host(loader, path, file) : open_on_disk(loader, path, file);
    if (result != MOTE_FOUND) {
        mote_file_close(loader, file);
    } else if (dependency) {
        mote_dependency_set_content(dependency, *file);
    }
    return result;
}

bool mote_file_refuse_missing(mote_loader *loader, const char *path) {
    if (!mote_loader_allows(loader, path)) {
        return mote_fail(loader->report, MOTE_ERROR_FILE, "%s: lies outside %s, the only folder that may be read", path,
                         loader->options.root);
    }
    return mote_fail(loader->report, MOTE_ERROR_FILE, "%s: no such file; check its name and folder", path);
}

bool mote_file_require(mote_loader *loader, const char *path, mote_file *file) {
    mote_lookup result = mote_file_open(loader, path, file);
    return result == MOTE_FOUND || (result == MOTE_MISSING && mote_file_refuse_missing(loader, path));
}

void mote_file_close(mote_loader *loader, mote_file *file) {
    if (!loader->options.open_file) {
        mote_free(&loader->allocator, (void *)file->bytes);
    } else if (file->bytes && loader->options.close_file) {
        loader->options.close_file(loader->options.user, file->bytes, file->size);
    }
    *file = (mote_file){0};
}

void mote_folder_list(mote_loader *loader, const char *path, mote_entry_visitor *visit, void *context) {
    if (!mote_loader_allows(loader, path)) {
        return;
    }
    if (!loader->options.open_file) {
        mote_platform_list(path, visit, context);
    } else if (loader->options.list_folder) {
        loader->options.list_folder(loader->options.user, path, visit, context);
    }
}
