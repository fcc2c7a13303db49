// What the tools want to know of files and folders.
#ifndef MOTE_CLI_DISK_H
#define MOTE_CLI_DISK_H

#include "cli/path.h"
#include "mote/base.h"

// Changes when the file does. 0 if there is no such file.
uint64_t disk_stamp(const char *file);
bool disk_is_folder(const char *file);
bool disk_is_same_file(const char *a, const char *b);
// With links resolved, as far as it exists.
path disk_absolute(const char *file);
// True if it is there already, too.
bool disk_make_folder(const char *folder, mote_report *report);

#endif
