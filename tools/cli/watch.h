// Files that a load looked for, each as it then was on disk.
#ifndef MOTE_CLI_WATCH_H
#define MOTE_CLI_WATCH_H

#include "mote/load.h"

typedef struct watched_file {
    char *path;
    uint64_t stamp;
} watched_file;

typedef struct watch {
    watched_file *files;
    size_t count;
} watch;

// Takes the file as it is now. It fits mote_load_options.note_file, with the watch as `user`.
void watch_note(void *self, const char *file);
void watch_forget(watch *self, const char *file);
// Whether a file has changed since it was noted, or since the last call.
bool watch_take_changes(watch *self);
// Options for a load whose files are to be noted.
mote_load_options watch_load_options(watch *self);
void watch_clear(watch *self);

#endif
