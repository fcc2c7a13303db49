// All that the library asks of the operating system. Paths are UTF-8, and a call that fails sets errno.
#ifndef MOTE_FORMATS_FILE_PLATFORM_H
#define MOTE_FORMATS_FILE_PLATFORM_H

#include "formats/file/path.h"
#include "mote/load.h"

#include <stdio.h>

// What a write to a file changes. Times are in seconds, as time() gives them.
typedef struct mote_file_stamp {
    uint64_t size, id;
    int64_t modified, changed;
    bool exists;
} mote_file_stamp;

// All 0 if there is no such file.
mote_file_stamp mote_platform_stamp(const char *path);

// Of the file that a path leads to. Only `is_link` is of the path itself.
typedef struct mote_file_status {
    bool exists, is_regular, is_folder, is_link;
    uint64_t volume, identity; // together they tell one file from every other
    uint64_t size;
} mote_file_status;

mote_file_status mote_platform_status(const char *path);

// Only a regular file: a folder, pipe or device gives NULL and EISDIR.
FILE *mote_platform_open(const char *path, uint64_t *size);
// Leaves out "." and "..". A link to a folder does not count as a folder, so that a walk ends.
void mote_platform_list(const char *folder, mote_entry_visitor *visit, void *context);

// These two give normal form.
bool mote_platform_current_folder(mote_path *path);
// Absolute, with links followed. False if there is no such file.
bool mote_platform_real_path(mote_path *path, const char *text);

// A new file for writing that is to replace `target`, whose permissions it takes. EEXIST if the path is taken.
FILE *mote_platform_create(const char *path, const char *target);
// Whatever is there, emptied: a pipe or a device too.
FILE *mote_platform_open_for_writing(const char *path);
// Waits until what was written is on the disk.
bool mote_platform_sync(FILE *file);
bool mote_platform_replace(const char *from, const char *to);
// A file, or an empty folder.
void mote_platform_remove(const char *path);
void mote_platform_make_folder(const char *path);

// The one process-wide lock, for a library that writes globals of its own. It is not recursive.
void mote_platform_lock(void);
void mote_platform_unlock(void);

#endif
