// A folder for a test program's files. It is made on first use and removed, with all in it, when the program ends.
// What these functions return lasts until then too. Any trouble fails the test.
#ifndef MOTE_TESTS_SCRATCH_H
#define MOTE_TESTS_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>

// The absolute path of `name` in the folder. Any folders that `name` passes through are made.
const char *scratch_path(const char *name);
// These write a file there and return its path.
const char *scratch_write(const char *name, const void *bytes, size_t size);
const char *scratch_write_text(const char *name, const char *text);
// The contents of any file, followed by a zero. `size` may be NULL.
const char *scratch_read(const char *path, size_t *size);
// As on Windows and macOS, where a name that is typed in another case is found as it is.
bool scratch_ignores_case(void);

enum {
    MOST_LISTED_FILES = 256
};

typedef struct scratch_files {
    const char *paths[MOST_LISTED_FILES];
    size_t count;
} scratch_files;

// The files of any folder whose names end so, in order. There must be some.
scratch_files scratch_list(const char *path, const char *ending);

#endif
