#include "formats/file/path.h"

#include "formats/file/platform.h"

#include <string.h>

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

// The length of "/", "//" (a Windows share) or "C:/" at the start, or 0.
static size_t root_length(const char *text) {
    if (is_slash(text[0])) {
        return is_slash(text[1]) && text[2] && !is_slash(text[2]) ? 2 : 1;
    }
    bool letter = (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
    return letter && text[1] == ':' && is_slash(text[2]) ? 3 : 0;
}

bool mote_path_is_absolute(const char *text) {
    return root_length(text) > 0;
}

const char *mote_path_name(const char *text) {
    const char *name = text;
    for (; *text; text++) {
        name = is_slash(*text) ? text + 1 : name;
    }
    return name;
}

const char *mote_path_extension(const char *text) {
    const char *dot = strrchr(mote_path_name(text), '.');
    return dot ? dot : text + strlen(text);
}

void mote_path_remove_name(mote_path *path) {
    size_t end = (size_t)(mote_path_name(path->text) - path->text);
    path->text[end > root_length(path->text) ? end - 1 : end] = '\0';
}

static bool add_bytes(mote_path *path, const char *bytes, size_t count) {
    size_t length = strlen(path->text);
    if (count >= sizeof path->text - length) {
        return false;
    }
    memcpy(path->text + length, bytes, count);
    path->text[length + count] = '\0';
    return true;
}

static bool add_part(mote_path *path, const char *part, size_t length) {
    if (length == 0 || (length == 1 && part[0] == '.')) {
        return true;
    }
    const char *last = mote_path_name(path->text);
    if (length == 2 && memcmp(part, "..", 2) == 0 && path->text[0] && strcmp(last, "..") != 0) {
        mote_path_remove_name(path);
        return true;
    }
    return (!*last || add_bytes(path, "/", 1)) && add_bytes(path, part, length);
}

bool mote_path_append(mote_path *path, const char *text) {
    if (strlen(text) >= sizeof path->text) {
        return false;
    }
    size_t root = root_length(text);
    for (size_t i = 0; i < root; i++) {
        path->text[i] = is_slash(text[i]) ? '/' : text[i];
        path->text[i + 1] = '\0';
    }
    for (text += root; *text; text += *text != '\0') {
        size_t length = strcspn(text, "/\\");
        if (!add_part(path, text, length)) {
            return false;
        }
        text += length;
    }
    return true;
}

bool mote_path_set(mote_path *path, const char *text) {
    path->text[0] = '\0';
    return mote_path_append(path, text);
}

bool mote_path_beside(mote_path *path, const char *file, const char *text) {
    if (!mote_path_set(path, file)) {
        return false;
    }
    mote_path_remove_name(path);
    return mote_path_append(path, text);
}

bool mote_path_add_ending(mote_path *path, const char *ending) {
    return add_bytes(path, ending, strlen(ending));
}

bool mote_path_set_ending(mote_path *path, const char *ending) {
    path->text[mote_path_extension(path->text) - path->text] = '\0';
    return mote_path_add_ending(path, ending);
}

// What follows the folder in a path that starts with it, or NULL.
static const char *below(const char *text, const char *folder) {
    size_t length = strlen(folder);
    if (root_length(text) != root_length(folder) || strncmp(text, folder, length) != 0) {
        return NULL;
    }
    if (length == root_length(folder) || text[length] == '\0') {
        return text + length;
    }
    return text[length] == '/' ? text + length + 1 : NULL;
}

bool mote_path_is_inside(const char *text, const char *folder) {
    const char *rest = below(text, folder);
    return rest && strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

bool mote_path_absolute(mote_path *path, const char *text) {
    path->text[0] = '\0';
    return (mote_path_is_absolute(text) || mote_platform_current_folder(path)) && mote_path_append(path, text);
}

// The folder of a file as the disk has it, so that ".." from there goes where it seems to even behind a link.
static bool real_folder(mote_path *folder, const char *file) {
    mote_path written;
    if (!mote_path_absolute(&written, file)) {
        return false;
    }
    if (*mote_path_name(file)) {
        mote_path_remove_name(&written);
    }
    if (!mote_platform_real_path(folder, written.text)) {
        *folder = written;
    }
    return true;
}

bool mote_path_resolve(mote_path *path, const char *text) {
    return mote_platform_real_path(path, text) ||
           (real_folder(path, text) && mote_path_append(path, mote_path_name(text)));
}

bool mote_path_relative(mote_path *path, const char *file, const char *target) {
    mote_path folder;
    mote_path goal;
    if (!real_folder(&folder, file) || !real_folder(&goal, target) ||
        !mote_path_append(&goal, mote_path_name(target))) {
        return false;
    }
    path->text[0] = '\0';
    while (!below(goal.text, folder.text)) {
        if (!*mote_path_name(folder.text)) {
            *path = goal;
            return true;
        }
        mote_path_remove_name(&folder);
        if (!mote_path_append(path, "..")) {
            return false;
        }
    }
    return mote_path_append(path, below(goal.text, folder.text));
}
