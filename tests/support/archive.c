#include "support/archive.h"

#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>

static const void *open_file(void *user, const char *path, size_t *size) {
    archive *files = user;
    assert_null(strchr(path, '\\'));
    assert_null(strstr(path, "//"));
    assert_null(strstr(path, "/./"));
    size_t used = strlen(files->asked);
    snprintf(files->asked + used, sizeof files->asked - used, "%s\n", path);
    for (archive_file *file = files->files; file < files->files + files->count; file++) {
        if (strcmp(file->path, path) == 0) {
            file->opened++;
            files->open_now++;
            *size = file->size;
            return file->bytes;
        }
    }
    return NULL;
}

static void close_file(void *user, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    assert_true(((archive *)user)->open_now-- > 0);
}

static void list_folder(void *user, const char *path, mote_entry_visitor *visit, void *context) {
    const archive *files = user;
    size_t length = strlen(path);
    for (const archive_file *file = files->files; file < files->files + files->count; file++) {
        if (strncmp(file->path, path, length) == 0 && (length == 0 || file->path[length] == '/')) {
            const char *rest = file->path + length + (length > 0);
            char name[256];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
            visit(context, name, strchr(rest, '/') != NULL);
        }
    }
}

void archive_init(archive *files) {
    *files = (archive){.options = {.size = sizeof files->options,
                                   .user = files,
                                   .open_file = open_file,
                                   .close_file = close_file,
                                   .list_folder = list_folder}};
}

archive_file *archive_add(archive *files, const char *path, const void *bytes, size_t size) {
    assert_true((size_t)files->count < sizeof files->files / sizeof *files->files);
    files->files[files->count] = (archive_file){path, bytes, size, 0};
    return &files->files[files->count++];
}

archive_file *archive_add_text(archive *files, const char *path, const char *text) {
    return archive_add(files, path, text, strlen(text));
}

archive_file *archive_add_fixture(archive *files, const char *path, const char *fixture) {
    char source[256];
    snprintf(source, sizeof source, "tests/atlas/fixtures/%s", fixture);
    size_t size;
    const char *bytes = scratch_read(source, &size);
    return archive_add(files, path, bytes, size);
}
