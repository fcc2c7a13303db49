// Paths in normal form: forward slashes, none doubled or at the end, no ".", and ".." only at the start.
// The current folder is "". Functions that make a path return false if it would be too long.
#ifndef MOTE_FORMATS_FILE_PATH_H
#define MOTE_FORMATS_FILE_PATH_H

#include "mote/base.h"

enum {
    MOTE_MAX_PATH_BYTES = 2048
};

typedef struct mote_path {
    char text[MOTE_MAX_PATH_BYTES];
} mote_path;

bool mote_path_set(mote_path *path, const char *text);
// Goes on from the path as a folder. An absolute `text` replaces it.
bool mote_path_append(mote_path *path, const char *text);
// `text` as seen from the folder of `file`.
bool mote_path_beside(mote_path *path, const char *file, const char *text);
void mote_path_remove_name(mote_path *path);
// Puts `ending` in place of the extension and its dot, or adds it.
bool mote_path_set_ending(mote_path *path, const char *ending);
bool mote_path_add_ending(mote_path *path, const char *ending);

// These three take either kind of slash.
bool mote_path_is_absolute(const char *text);
const char *mote_path_name(const char *text);
// From the last dot of the name, or "".
const char *mote_path_extension(const char *text);

// Both in normal form.
bool mote_path_is_inside(const char *text, const char *folder);

// From the current folder on disk.
bool mote_path_absolute(mote_path *path, const char *text);
// Absolute, with links followed as far as it exists: the same text for every spelling of a path.
bool mote_path_resolve(mote_path *path, const char *text);
// How a file saved at `file` should name `target`. Absolute if they are on different drives.
bool mote_path_relative(mote_path *path, const char *file, const char *target);

#endif
