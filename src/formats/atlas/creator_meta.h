// A Cocos Creator project's assets, by UUID. Creator keeps "fire.png.meta" beside "fire.png", with the UUIDs of the
// asset and of its parts. The .meta files are read as far as a look-up needs, and each only once.
#ifndef MOTE_FORMATS_ATLAS_CREATOR_META_H
#define MOTE_FORMATS_ATLAS_CREATOR_META_H

#include "base/arena.h"
#include "formats/file/file.h"

// A picture, plist or prefab, or a part of one.
typedef struct mote_asset {
    struct mote_asset *next; // in its bucket
    const char *uuid;
    const char *path;
    // Of a sprite frame: its name, its texture's UUID, and its trimmed rectangle with the size upright.
    const char *frame_name, *texture;
    float x, y, width, height;
    bool rotated;
    bool nearest, premultiplied; // how Creator samples and uploads the picture
    mote_atlas *image;           // once it has been asked for
} mote_asset;

typedef struct mote_assets {
    mote_loader *loader;
    const char *from;
    bool searches_beside;
    mote_arena arena;
    mote_asset **buckets;                  // NULL until the first look-up
    struct mote_meta_entry *unread, *last; // folders and .meta files
} mote_assets;

// The assets are under the host's meta_folder, or else the "assets" folder that holds the file `from`. If there is
// neither, `searches_beside` takes that file's own folder.
mote_assets mote_assets_begin(mote_loader *loader, const char *from, bool searches_beside);
void mote_assets_end(mote_assets *assets);

// `uuid` may be in the short form. A damaged .meta file is a warning.
mote_lookup mote_assets_find(mote_assets *assets, const char *uuid, mote_asset **asset);

// A picture, or a frame of one or of an atlas, as one untrimmed frame.
typedef struct mote_sprite {
    mote_atlas *image; // the caller releases it
    bool nearest, premultiplied;
} mote_sprite;

// A damaged picture counts as missing, as in mote_find_image.
mote_lookup mote_assets_find_sprite(mote_assets *assets, const char *uuid, mote_sprite *sprite);

#endif
