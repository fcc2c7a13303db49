#include "formats/atlas/creator_meta.h"

#include "base/limits.h"
#include "base/random.h"
#include "formats/atlas/open.h"
#include "formats/document/document.h"
#include "formats/document/text.h"
#include "formats/file/search.h"

#include <stdio.h>
#include <string.h>

enum {
    BUCKET_COUNT = 4096,
    UUID_BYTES = 96, // with its part, and to spare
};

// Entries are queued and opened later, so that the host's callbacks never run inside one another.
typedef struct mote_meta_entry {
    struct mote_meta_entry *next;
    const char *path;
    int depth;
    bool is_folder;
} entry;

mote_assets mote_assets_begin(mote_loader *loader, const char *from, bool searches_beside) {
    return (mote_assets){loader, from, searches_beside, .arena = {.allocator = loader->allocator}};
}

void mote_assets_end(mote_assets *assets) {
    for (int i = 0; assets->buckets && i < BUCKET_COUNT; i++) {
        for (const mote_asset *asset = assets->buckets[i]; asset; asset = asset->next) {
            mote_atlas_release(asset->image);
        }
    }
    mote_arena_free(&assets->arena);
}

static bool has_failed(const mote_assets *assets) {
    return assets->loader->report->status != MOTE_OK;
}

// "" if memory ran out, which is reported.
static const char *keep(mote_assets *assets, const char *text) {
    const char *kept = mote_arena_text(&assets->arena, text);
    if (!kept) {
        mote_fail_memory(assets->loader->report);
    }
    return kept ? kept : "";
}

static void enqueue(mote_assets *assets, const char *path, int depth, bool is_folder) {
    entry *item = mote_arena_allocate(&assets->arena, 1, sizeof *item);
    if (!item) {
        mote_fail_memory(assets->loader->report);
        return;
    }
    *item = (entry){.path = keep(assets, path), .depth = depth, .is_folder = is_folder};
    *(assets->unread ? &assets->last->next : &assets->unread) = item;
    assets->last = item;
}

static bool is_meta_of_use(mote_path path) {
    return mote_text_ends_like(path.text, ".meta") && mote_path_set_ending(&path, "") &&
           (mote_names_picture(path.text) || mote_text_ends_like(path.text, ".plist") ||
            mote_text_ends_like(path.text, ".prefab"));
}

static void visit_entry(void *context, const char *name, bool is_folder) {
    mote_assets *assets = context;
    const entry *folder = assets->unread;
    mote_path path;
    if (name[0] != '.' && mote_path_set(&path, folder->path) && mote_path_append(&path, name) &&
        (is_folder ? folder->depth < MOTE_MAX_NESTING : is_meta_of_use(path))) {
        enqueue(assets, path.text, folder->depth + 1, is_folder);
    }
}

static bool has_meta(mote_loader *loader, mote_path path) {
    mote_file file = {0};
    bool found = mote_path_add_ending(&path, ".meta") &&
                 mote_forgive(loader, mote_file_open(loader, path.text, &file)) == MOTE_FOUND;
    mote_file_close(loader, &file);
    return found;
}

// A folder of that name inside the project has a .meta file, and the project's own has none.
static bool climb_to_assets(mote_loader *loader, mote_path *path) {
    for (size_t length = SIZE_MAX; strlen(path->text) < length;) {
        length = strlen(path->text);
        mote_path_remove_name(path);
        if (strcmp(mote_path_name(path->text), "assets") == 0 && !has_meta(loader, *path)) {
            return true;
        }
    }
    return false;
}

static void enqueue_top_folder(mote_assets *assets) {
    mote_loader *loader = assets->loader;
    mote_path folder;
    if (loader->options.meta_folder) {
        if (mote_path_set(&folder, loader->options.meta_folder)) {
            enqueue(assets, folder.text, 0, true);
        }
    } else if ((mote_path_set(&folder, assets->from) && climb_to_assets(loader, &folder)) ||
               (!loader->options.open_file && mote_path_absolute(&folder, assets->from) &&
                climb_to_assets(loader, &folder))) {
        enqueue(assets, folder.text, 0, true);
    } else if (assets->searches_beside && mote_path_beside(&folder, assets->from, "")) {
        // At this depth, its folders are left alone.
        enqueue(assets, folder.text, MOTE_MAX_NESTING, true);
    }
}

static mote_asset **bucket_of(const mote_assets *assets, const char *uuid) {
    uint64_t hash = 0;
    for (; *uuid; uuid++) {
        hash = mote_hash64(hash, (uint8_t)*uuid);
    }
    return &assets->buckets[hash % BUCKET_COUNT];
}

static mote_asset *known_asset(const mote_assets *assets, const char *uuid) {
    mote_asset *asset = *bucket_of(assets, uuid);
    while (asset && strcmp(asset->uuid, uuid) != 0) {
        asset = asset->next;
    }
    return asset;
}

// Of two with one UUID, the first counts.
static void add_asset(mote_assets *assets, mote_asset asset) {
    if (!asset.uuid[0] || strlen(asset.uuid) >= UUID_BYTES || known_asset(assets, asset.uuid)) {
        return;
    }
    mote_asset *kept = mote_arena_allocate(&assets->arena, 1, sizeof *kept);
    if (!kept) {
        mote_fail_memory(assets->loader->report);
        return;
    }
    mote_asset **bucket = bucket_of(assets, asset.uuid);
    *kept = asset;
    kept->next = *bucket;
    kept->uuid = keep(assets, asset.uuid);
    kept->frame_name = keep(assets, asset.frame_name);
    kept->texture = keep(assets, asset.texture);
    *bucket = kept;
}

// Creator 2 has a frame's figures in its entry, and Creator 3 in that entry's userData.
static void add_part(mote_assets *assets, const mote_document *meta, const mote_node *part, mote_asset asset) {
    const mote_node *user_data = mote_node_find(part, "userData");
    const mote_node *figures = user_data ? user_data : part;
    asset.uuid = mote_node_find_text(part, "uuid");
    asset.frame_name = user_data ? mote_node_find_text(part, "name") : part->key;
    asset.texture = mote_node_find_text(figures, user_data ? "imageUuidOrDatabaseUri" : "rawTextureUuid");
    if (mote_document_float(meta, figures, "trimX", &asset.x) &&
        mote_document_float(meta, figures, "trimY", &asset.y) &&
        mote_document_float(meta, figures, "width", &asset.width) &&
        mote_document_float(meta, figures, "height", &asset.height) &&
        mote_document_bool(meta, figures, "rotated", &asset.rotated)) {
        add_asset(assets, asset);
    }
}

static void add_meta(mote_assets *assets, const mote_document *meta) {
    const mote_node *parts = mote_node_find(meta->root, "subMetas");
    const mote_node *first = parts ? parts->first : NULL;
    mote_path path;
    mote_path_set(&path, meta->name);
    mote_path_set_ending(&path, "");
    mote_asset asset = {.uuid = mote_node_find_text(meta->root, "uuid"),
                        .path = keep(assets, path.text),
                        .frame_name = "",
                        .texture = "",
                        .nearest = strcmp(mote_node_find_text(meta->root, "filterMode"), "point") == 0};
    for (const mote_node *part = first; part; part = part->next) {
        asset.nearest |= strcmp(mote_node_find_text(mote_node_find(part, "userData"), "magfilter"), "nearest") == 0;
    }
    mote_document_bool(meta, meta->root, "premultiplyAlpha", &asset.premultiplied);
    add_asset(assets, asset);
    for (const mote_node *part = first; part && !has_failed(assets); part = part->next) {
        add_part(assets, meta, part, asset);
    }
}

static void read_meta(mote_assets *assets, const char *path) {
    mote_loader *loader = assets->loader;
    mote_file file;
    mote_document meta;
    if (mote_file_open(loader, path, &file) == MOTE_FOUND &&
        mote_document_parse(&meta, file.bytes, file.size, path, &loader->allocator, loader->report)) {
        add_meta(assets, &meta);
        mote_document_free(&meta);
    }
    mote_file_close(loader, &file);
    if (has_failed(assets)) {
        mote_forgive(loader, MOTE_FAILED);
    }
}

// The short form keeps two hex digits, and packs each further three into two of base64.
static void expand_uuid(const char *uuid, char expanded[UUID_BYTES]) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (strspn(uuid, base64) != 22 || (uuid[22] && uuid[22] != '@')) {
        snprintf(expanded, UUID_BYTES, "%s", uuid);
        return;
    }
    char hex[33] = {uuid[0], uuid[1]};
    for (size_t i = 1; i <= 10; i++) {
        unsigned high = (unsigned)(strchr(base64, uuid[2 * i]) - base64);
        unsigned low = (unsigned)(strchr(base64, uuid[2 * i + 1]) - base64);
        snprintf(hex + 3 * i - 1, 4, "%03x", (high << 6 | low) & 0xFFF);
    }
    snprintf(expanded, UUID_BYTES, "%.8s-%.4s-%.4s-%.4s-%.12s%.40s", hex, hex + 8, hex + 12, hex + 16, hex + 20,
             uuid + 22);
}

// Creator 3 names the parts of an asset "uuid@part". One that the .meta file does not list stands for the whole.
static mote_asset *known_part_or_whole(const mote_assets *assets, const char *uuid) {
    char expanded[UUID_BYTES];
    expand_uuid(uuid, expanded);
    mote_asset *part = known_asset(assets, expanded);
    expanded[strcspn(expanded, "@")] = '\0';
    return part ? part : known_asset(assets, expanded);
}

mote_lookup mote_assets_find(mote_assets *assets, const char *uuid, mote_asset **asset) {
    *asset = NULL;
    if (!uuid[0] || has_failed(assets)) {
        return has_failed(assets) ? MOTE_FAILED : MOTE_MISSING;
    }
    if (!assets->buckets) {
        assets->buckets = mote_arena_allocate(&assets->arena, BUCKET_COUNT, sizeof(mote_asset *));
        if (!assets->buckets) {
            mote_fail_memory(assets->loader->report);
            return MOTE_FAILED;
        }
        enqueue_top_folder(assets);
    }
    for (; !has_failed(assets); assets->unread = assets->unread->next) {
        *asset = known_part_or_whole(assets, uuid);
        if (*asset || !assets->unread) {
            return *asset ? MOTE_FOUND : MOTE_MISSING;
        }
        if (assets->unread->is_folder) {
            mote_folder_list(assets->loader, assets->unread->path, visit_entry, assets);
        } else {
            read_meta(assets, assets->unread->path);
        }
    }
    return MOTE_FAILED;
}
