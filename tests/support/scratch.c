#define _XOPEN_SOURCE 700
#include "support/scratch.h"

#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct kept_text {
    struct kept_text *next;
    char text[];
} kept_text;

static char folder[4096];
static kept_text *kept;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void clean_up(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    while (kept) {
        kept_text *next = kept->next;
        free(kept);
        kept = next;
    }
}

static void make_folder(void) {
    if (folder[0] == '\0') {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/mote-test-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(folder));
        atexit(clean_up);
    }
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
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_write_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

const char *scratch_read(const char *path, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        fail_msg("%s is missing", path);
    }
    size_t length = (size_t)status.st_size;
    char *text = keep(length + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(text, 1, length, file), length);
    fclose(file);
    if (size) {
        *size = length;
    }
    return text;
}
