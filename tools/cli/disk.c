#include "cli/disk.h"

#include "cli/output.h"
#include "cli/platform.h"

#include <SDL.h>
#include <cjson/cJSON.h>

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

bool disk_json_has(const char *file, const char *parent, const char *key) {
    char *text = disk_is_folder(file) ? NULL : SDL_LoadFile(file, NULL);
    cJSON *root = cJSON_Parse(text);
    bool has = cJSON_GetObjectItemCaseSensitive(parent ? cJSON_GetObjectItemCaseSensitive(root, parent) : root, key);
    cJSON_Delete(root);
    SDL_free(text);
    return has;
}

bool may_save_effect_at(const char *file, mote_report *report) {
    return !disk_stamp(file) || disk_json_has(file, NULL, "mote") ||
           cli_fail(report, MOTE_ERROR_FILE, "%s is not in mote's format and stays as it is; choose another name",
                    file);
}
