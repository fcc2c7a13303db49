// What the tools ask of the file system beyond standard C, and paths as text.
#ifndef MOTE_CLI_DISK_H
#define MOTE_CLI_DISK_H

#include "mote/load.h"

typedef struct path {
    char text[4096];
} path;

// Empty if it would not fit, so that it names no other file.
path path_format(const char *format, ...);
path path_folder(const char *file);
const char *path_name(const char *file);
// The name less its extension.
path path_stem(const char *file);
// With the dot, or "".
const char *path_extension(const char *file);
path path_with_extension(const char *file, const char *extension);
// In any letter case.
bool path_has_extension(const char *file, const char *extension);

// Changes when the file does. 0 if there is no such file.
uint64_t disk_stamp(const char *file);
bool disk_is_folder(const char *file);
bool disk_is_same_file(const char *a, const char *b);
// With links resolved, as far as it exists.
path disk_absolute(const char *file);
// Hidden entries are left out.
void disk_list(const char *folder, mote_entry_visitor *visit, void *context);
// True if it is there already, too.
bool disk_make_folder(const char *folder, mote_report *report);
// True if the file is a JSON object that has this key, or this key within the object `parent`.
bool disk_json_has(const char *file, const char *parent, const char *key);
// True if nothing is there, or an effect in mote's own format.
bool may_save_effect_at(const char *file, mote_report *report);

// Creates the file if need be and claims it until it is unlocked or the process ends. -1 if another holds it.
int disk_lock(const char *file);
void disk_unlock(int lock);

bool stderr_is_terminal(void);

#endif
