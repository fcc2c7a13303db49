#include "cli/disk.h"

#include "cli/output.h"
#include "cli/platform.h"

#include <errno.h>
#include <string.h>

uint64_t disk_stamp(const char *file) {
    file_info info;
    return platform_stat(file, &info) ? ((info.modified * 31 + info.size) * 31 + info.identity) * 2 + 1 : 0;
}

bool disk_is_folder(const char *file) {
    file_info info;
    return platform_stat(file, &info) && info.is_folder;
}

bool disk_is_same_file(const char *a, const char *b) {
    file_info first;
    file_info second;
    return platform_stat(a, &first) && platform_stat(b, &second) && first.volume == second.volume &&
           first.identity == second.identity;
}

path disk_absolute(const char *file) {
    path real;
    if (platform_real_path(file, &real)) {
        return real;
    }
    if (platform_real_path(path_folder(file).text, &real)) {
        return path_join(real.text, path_name(file));
    }
    return path_format("%s", file);
}

bool disk_make_folder(const char *folder, mote_report *report) {
    return disk_is_folder(folder) || platform_make_folder(folder) ||
           cli_fail(report, MOTE_ERROR_FILE, "%s: cannot make this folder: %s", folder, strerror(errno));
}
