#include "cli/watch.h"

#include "cli/disk.h"

#include <stdlib.h>
#include <string.h>

void watch_note(void *self, const char *file) {
    watch *list = self;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->files[i].path, file) == 0) {
            list->files[i].stamp = disk_stamp(file);
            return;
        }
    }
    watched_file *files = realloc(list->files, (list->count + 1) * sizeof *files);
    list->files = files ? files : list->files;
    char *copy = files ? strdup(file) : NULL;
    if (copy) {
        list->files[list->count++] = (watched_file){copy, disk_stamp(file)};
    }
}

void watch_forget(watch *self, const char *file) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(disk_absolute(self->files[i].path).text, disk_absolute(file).text) == 0) {
            free(self->files[i].path);
        } else {
            self->files[kept++] = self->files[i];
        }
    }
    self->count = kept;
}

bool watch_take_changes(watch *self) {
    bool changed = false;
    for (size_t i = 0; i < self->count; i++) {
        watched_file *file = &self->files[i];
        uint64_t stamp = disk_stamp(file->path);
        changed = changed || stamp != file->stamp;
        file->stamp = stamp;
    }
    return changed;
}

mote_load_options watch_load_options(watch *self) {
    return (mote_load_options){.size = sizeof(mote_load_options), .user = self, .note_file = watch_note};
}

void watch_clear(watch *self) {
    for (size_t i = 0; i < self->count; i++) {
        free(self->files[i].path);
    }
    free(self->files);
    *self = (watch){0};
}
