// A browser has no disk, and runs one thread. Every file comes through open_file.
#include "formats/file/platform.h"

#include <errno.h>

mote_file_stamp mote_platform_stamp(const char *path) {
    (void)path;
    return (mote_file_stamp){0};
}

mote_file_status mote_platform_status(const char *path) {
    (void)path;
    return (mote_file_status){0};
}

FILE *mote_platform_open(const char *path, uint64_t *size) {
    (void)path;
    *size = 0;
    errno = ENOENT;
    return NULL;
}

void mote_platform_list(const char *folder, mote_entry_visitor *visit, void *context) {
    (void)folder, (void)visit, (void)context;
}

bool mote_platform_current_folder(mote_path *path) {
    return mote_path_set(path, "/");
}

bool mote_platform_real_path(mote_path *path, const char *text) {
    (void)path, (void)text;
    return false;
}

void mote_platform_lock(void) {
}

void mote_platform_unlock(void) {
}
