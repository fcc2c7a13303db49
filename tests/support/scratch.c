#include "support/scratch.h"

#include "formats/file/platform.h"
#include "support/test.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct kept_text {
    struct kept_text *next;
    char text[];
} kept_text;

static char folder[MOTE_MAX_PATH_BYTES];
static kept_text *kept;

static void remove_entry(void *parent, const char *name, bool is_folder) {
    char path[2 * MOTE_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", (const char *)parent, name);
    if (is_folder) {
        mote_platform_list(path, remove_entry, path);
    }
    mote_platform_remove(path);
}

static void clean_up(void) {
    mote_platform_list(folder, remove_entry, folder);
    mote_platform_remove(folder);
    while (kept) {
        kept_text *next = kept->next;
        free(kept);
        kept = next;
    }
}

static void make_folder(void) {
    if (folder[0] != '\0') {
        return;
    }
    const char *temporary = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
    mote_path parent;
    assert_true(mote_path_set(&parent, temporary ? temporary : "/tmp"));
    for (int n = 0; n == 0 || mote_platform_status(folder).exists; n++) {
        snprintf(folder, sizeof folder, "%.1000s/mote-test-%d-%d", parent.text, (int)getpid(), n);
    }
    mote_platform_make_folder(folder);
    assert_true(mote_platform_status(folder).is_folder);
    atexit(clean_up);
}

static char *keep(size_t size) {
    kept_text *entry = calloc(1, sizeof *entry + size);
    assert_non_null(entry);
    entry->next = kept;
    kept = entry;
    return entry->text;
}

const char *scratch_path(const char *name) {
    make_folder();
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = keep(size);
    snprintf(path, size, "%s/%s", folder, name);
    for (char *slash = strchr(path + strlen(folder) + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mote_platform_make_folder(path);
        *slash = '/';
    }
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = mote_platform_open_for_writing(path);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_write_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

const char *scratch_read(const char *path, size_t *size) {
    uint64_t length = 0;
    FILE *file = mote_platform_open(path, &length);
    if (!file) {
        fail_msg("%s is missing", path);
    }
    char *text = keep(length + 1);
    assert_int_equal(fread(text, 1, length, file), length);
    fclose(file);
    if (size) {
        *size = length;
    }
    return text;
}

bool scratch_ignores_case(void) {
    scratch_write_text(".case", "");
    bool found = mote_platform_status(scratch_path(".CASE")).exists;
    mote_platform_remove(scratch_path(".case"));
    return found;
}

typedef struct listing {
    const char *folder, *ending;
    scratch_files files;
} listing;

static void add_file(void *context, const char *name, bool is_folder) {
    listing *found = context;
    size_t length = strlen(name), tail = strlen(found->ending);
    if (!is_folder && length >= tail && strcmp(name + length - tail, found->ending) == 0) {
        size_t size = strlen(found->folder) + length + 2;
        char *path = keep(size);
        snprintf(path, size, "%s/%s", found->folder, name);
        assert_true(found->files.count < MOST_LISTED_FILES);
        found->files.paths[found->files.count++] = path;
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

scratch_files scratch_list(const char *path, const char *ending) {
    listing found = {.folder = path, .ending = ending};
    make_folder();
    mote_platform_list(path, add_file, &found);
    assert_true(found.files.count > 0);
    qsort((void *)found.files.paths, found.files.count, sizeof *found.files.paths, compare_paths);
    return found.files;
}
