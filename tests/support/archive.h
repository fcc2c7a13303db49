// Files kept in memory, read the way a host's zip or pak would be: by exact, normal paths.
#ifndef MOTE_TESTS_ARCHIVE_H
#define MOTE_TESTS_ARCHIVE_H

#include "mote/load.h"

typedef struct archive_file {
    const char *path;
    const void *bytes;
    size_t size;
    int opened; // times
} archive_file;

typedef struct archive {
    mote_load_options options; // what to hand to the library
    archive_file files[32];
    int count;
    int open_now;
    char asked[8192]; // each path that was asked for, and a newline
} archive;

// The struct must not move afterwards. Nothing added is copied.
void archive_init(archive *files);
archive_file *archive_add(archive *files, const char *path, const void *bytes, size_t size);
archive_file *archive_add_text(archive *files, const char *path, const char *text);
// A copy of a file under tests/atlas/fixtures.
archive_file *archive_add_fixture(archive *files, const char *path, const char *fixture);

#endif
