#include "cli/path.h"

#include <SDL.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

// Of "/", "C:/" or a bare "C:". 0 for a relative path.
static int root_length(const char *file) {
    bool has_drive = SDL_isalpha((unsigned char)file[0]) && file[1] == ':' && (is_slash(file[2]) || !file[2]);
    int drive = has_drive ? 2 : 0;
    return drive + is_slash(file[drive]);
}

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

path path_join(const char *folder, const char *name) {
    if (root_length(name) > 0 || !*folder) {
        return path_format("%s", name);
    }
    return path_format("%s%s%s", folder, is_slash(folder[strlen(folder) - 1]) ? "" : "/", name);
}

const char *path_name(const char *file) {
    const char *root_end = file + root_length(file);
    const char *name = file + strlen(file);
    while (name > root_end && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

path path_folder(const char *file) {
    int length = (int)(path_name(file) - file);
    return length == 0 ? path_format(".") : path_format("%.*s", length - (length > root_length(file)), file);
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

path path_expand_home(const char *file, const char *home) {
    bool starts_at_home = *home && file[0] == '~' && (is_slash(file[1]) || !file[1]);
    return starts_at_home ? path_format("%s%s", home, file + 1) : path_format("%s", file);
}
