#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "cli/disk.h"

#include "cli/output.h"

#include <SDL.h>
#include <cjson/cJSON.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

path path_format(const char *format, ...) {
    path result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof result.text) {
        result.text[0] = '\0';
    }
    return result;
}

const char *path_name(const char *file) {
    const char *slash = strrchr(file, '/');
    return slash ? slash + 1 : file;
}

path path_folder(const char *file) {
    int length = (int)(path_name(file) - file);
    return length == 0 ? path_format(".") : path_format("%.*s", length > 1 ? length - 1 : 1, file);
}

const char *path_extension(const char *file) {
    const char *dot = strrchr(path_name(file), '.');
    return dot ? dot : file + strlen(file);
}

path path_with_extension(const char *file, const char *extension) {
    return path_format("%.*s%s", (int)(path_extension(file) - file), file, extension);
}

path path_stem(const char *file) {
    return path_with_extension(path_name(file), "");
}

bool path_has_extension(const char *file, const char *extension) {
    return SDL_strcasecmp(path_extension(file), extension) == 0;
}

uint64_t disk_stamp(const char *file) {
    struct stat facts;
    if (stat(file, &facts) != 0) {
        return 0;
    }
    uint64_t nanoseconds = (uint64_t)facts.st_mtim.tv_sec * 1000000000U + (uint64_t)facts.st_mtim.tv_nsec;
    return ((nanoseconds * 31 + (uint64_t)facts.st_size) * 31 + (uint64_t)facts.st_ino) * 2 + 1;
}

bool disk_is_folder(const char *file) {
    struct stat facts;
    return stat(file, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool disk_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

path disk_absolute(const char *file) {
    path result;
    if (realpath(file, result.text)) {
        return result;
    }
    if (realpath(path_folder(file).text, result.text)) {
        return path_format("%s/%s", result.text, path_name(file));
    }
    return path_format("%s", file);
}

void disk_list(const char *folder, mote_entry_visitor *visit, void *context) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (entry->d_name[0] != '.') {
            visit(context, entry->d_name, disk_is_folder(path_format("%s/%s", folder, entry->d_name).text));
        }
    }
    closedir(entries);
}

bool disk_make_folder(const char *folder, mote_report *report) {
    return disk_is_folder(folder) || mkdir(folder, 0777) == 0 ||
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

int disk_lock(const char *file) {
    int lock = open(file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

void disk_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

bool stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}
