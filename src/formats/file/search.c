#include "formats/file/search.h"

#include "base/memory.h"
#include "formats/document/text.h"

#include <string.h>

typedef char ending[12];

static bool has_ending(const char *name, const ending *endings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (mote_text_ends_like(name, endings[i])) {
            return true;
        }
    }
    return false;
}

// Those that mote cannot decode are here so that they can be named as such, or supplied by the host.
bool mote_names_picture(const char *name) {
    static const ending endings[] = {".png",    ".jpg",  ".jpeg", ".tif",  ".tiff", ".pvr", ".pvr.ccz",
                                     ".pvr.gz", ".pkm",  ".ktx",  ".ktx2", ".astc", ".dds", ".basis",
                                     ".webp",   ".avif", ".gif",  ".bmp",  ".tga",  ".svg"};
    return has_ending(name, endings, MOTE_COUNT_OF(endings));
}

bool mote_names_descriptor(const char *name) {
    static const ending endings[] = {".plist", ".json",      ".xml",      ".atlas",
                                     ".pack",  ".atlas.txt", ".pack.txt", ".json.txt"};
    return has_ending(name, endings, MOTE_COUNT_OF(endings));
}

// Where several entries would do, the exact one wins, and then the first in byte order.
typedef struct spelling {
    const char *wanted;
    mote_path found;
} spelling;

static void compare_entry(void *context, const char *name, bool is_folder) {
    spelling *best = context;
    (void)is_folder;
    if (mote_text_alike(name, best->wanted) && strcmp(best->found.text, best->wanted) != 0 &&
        (!best->found.text[0] || strcmp(name, best->wanted) == 0 || strcmp(name, best->found.text) < 0)) {
        mote_path_set(&best->found, name);
    }
}

// False if some part of the name is not there in any case.
static bool respell(mote_loader *loader, const char *from, const char *name, mote_path *path) {
    mote_path_beside(path, from, "");
    for (; *name; name += *name == '/') {
        mote_path part = {{0}};
        size_t length = strcspn(name, "/");
        memcpy(part.text, name, length);
        name += length;

        spelling best = {.wanted = part.text};
        if (strcmp(part.text, "..") == 0) {
            best.found = part;
        } else {
            mote_folder_list(loader, path->text, compare_entry, &best);
        }
        if (!best.found.text[0] || !mote_path_append(path, best.found.text)) {
            return false;
        }
    }
    return true;
}

static mote_lookup try_name(mote_loader *loader, const char *from, const char *name, mote_attempt *attempt,
                            void *context) {
    mote_path path;
    // On Windows, opening //server/share would make a file reach out to the network.
    if (!mote_path_beside(&path, from, name) || strncmp(name, "//", 2) == 0) {
        return MOTE_MISSING;
    }
    mote_lookup result = attempt(loader, path.text, context);
    mote_path respelt;
    if (result == MOTE_MISSING && !mote_path_is_absolute(name) && respell(loader, from, name, &respelt) &&
        strcmp(respelt.text, path.text) != 0) {
        result = attempt(loader, respelt.text, context);
    }
    return result;
}

mote_lookup mote_search(mote_loader *loader, const char *from, const char *name, mote_attempt *attempt, void *context) {
    enum {
        MOST_FOLDERS_KEPT = 4
    };
    mote_path written;
    if (!mote_path_set(&written, name) || !written.text[0]) {
        return MOTE_MISSING;
    }
    int slashes_left = 0;
    for (const char *at = written.text; *at; at++) {
        slashes_left += *at == '/';
    }
    mote_lookup result = try_name(loader, from, written.text, attempt, context);
    for (const char *at = written.text; *at && result == MOTE_MISSING; at++) {
        if (*at == '/' && --slashes_left <= MOST_FOLDERS_KEPT && at[1] != '/') {
            result = try_name(loader, from, at + 1, attempt, context);
        }
    }
    return result;
}
