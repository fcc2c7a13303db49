// The files that a load looked for, found or not, and whether they have changed since.
#ifndef MOTE_FORMATS_FILE_DEPENDENCIES_H
#define MOTE_FORMATS_FILE_DEPENDENCIES_H

#include "base/arena.h"
#include "formats/file/file.h"
#include "formats/file/platform.h"

typedef struct mote_dependency {
    struct mote_dependency *next;
    mote_file_stamp stamp; // all 0 for a file of the host's
    uint32_t checksum;
    bool is_recent; // so another write could leave the same stamp
    char path[];
} mote_dependency;

// Starts zeroed but for the arena's allocator. Free it with mote_arena_free.
typedef struct mote_dependencies {
    mote_arena arena;
    mote_dependency *first, *last;
} mote_dependencies;

// Appends to the loader's list. Call it before the file is read, so that a write meanwhile counts as a change.
mote_dependency *mote_dependency_add(mote_loader *loader, const char *path);
void mote_dependency_set_content(mote_dependency *dependency, mote_file file);

// Whether the loader may open every file, and those on disk are as they were. Tells the host's note_file of them.
bool mote_dependencies_are_current(mote_dependencies *list, const mote_loader *loader);

#endif
