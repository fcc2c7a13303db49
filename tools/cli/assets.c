#include "cli/assets.h"

#include <SDL.h>
#include <stdio.h>
#include <sys/stat.h>

static bool has_presets(const char *base, const char *folder) {
    char path[4096];
    struct stat status;
    snprintf(path, sizeof path, "%s%s/presets", base, folder);
    return stat(path, &status) == 0;
}

bool cli_asset_path(const char *name, char *path, size_t capacity) {
    // Installed in bin/, or built in build/, build/asan/ or build/cmake/Release/.
    static const char *const folders[] = {"../share/mote", "../assets", "../../assets", "../../../assets"};
    char *base = SDL_GetBasePath();
    bool found = false;
    for (size_t i = 0; base && !found && i < SDL_arraysize(folders); i++) {
        found = has_presets(base, folders[i]) &&
                (size_t)snprintf(path, capacity, "%s%s/%s", base, folders[i], name) < capacity;
    }
    SDL_free(base);
    return found;
}
