#include "cli/assets.h"

#include "cli/disk.h"

#include <SDL.h>

path cli_asset_path(const char *name) {
    // Installed in bin/, or built in build/, build/cmake/Release/ or, as a test, build/asan/tests/editor/.
    static const char *const folders[] = {"../share/mote", "../assets", "../../assets", "../../../assets",
                                          "../../../../assets"};
    char *base = SDL_GetBasePath();
    path found = {""};
    for (size_t i = 0; base && !*found.text && i < SDL_arraysize(folders); i++) {
        if (disk_is_folder(path_format("%s%s/presets", base, folders[i]).text)) {
            found = path_format("%s%s/%s", base, folders[i], name);
        }
    }
    SDL_free(base);
    return found;
}
