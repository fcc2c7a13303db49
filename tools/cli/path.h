// Paths as UTF-8 text. As in the library, either kind of slash parts folders, and a path may start with a drive.
#ifndef MOTE_CLI_PATH_H
#define MOTE_CLI_PATH_H

#include <stdbool.h>

typedef struct path {
    char text[4096];
} path;

// Empty if it would not fit, so that it names no other file.
path path_format(const char *format, ...);
// Goes on from `folder`. An absolute `name` replaces it.
path path_join(const char *folder, const char *name);
// A root is its own folder.
path path_folder(const char *file);
const char *path_name(const char *file);
// The name less its extension.
path path_stem(const char *file);
// With the dot, or "".
const char *path_extension(const char *file);
path path_with_extension(const char *file, const char *extension);
// In any letter case.
bool path_has_extension(const char *file, const char *extension);
// Puts `home` in place of a first folder named "~".
path path_expand_home(const char *file, const char *home);

#endif
