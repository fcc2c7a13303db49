// All that the command asks of the operating system, other than through SDL and the library.
// Paths are UTF-8, and a call that fails sets errno.
#ifndef MOTE_CLI_PLATFORM_H
#define MOTE_CLI_PLATFORM_H

#include "cli/path.h"
#include "mote/load.h"

#include <stdio.h>

typedef struct file_info {
    uint64_t volume, identity; // together they tell one file from every other
    uint64_t size, modified;
    bool is_folder;
} file_info;

// Readies the process, and returns main's arguments in UTF-8. NULL if memory ran out.
char **platform_start(char **arguments);
bool platform_stderr_is_terminal(void);
// Empty if the user has none.
path platform_home(void);

// These two follow links, and are false if there is no such file.
bool platform_stat(const char *file, file_info *info);
bool platform_real_path(const char *file, path *real);
// Hidden entries are left out.
void platform_list(const char *folder, mote_entry_visitor *visit, void *context);

bool platform_make_folder(const char *folder);
void platform_remove(const char *file);

// Creates the file if need be and claims it until it is unlocked or the process ends. -1 if another holds it.
int platform_lock(const char *file);
void platform_unlock(int lock);

#endif
