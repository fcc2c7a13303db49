// Files: loading and saving effects and atlases. A format is told from the content. Paths are UTF-8.
// A load that fails returns NULL and leaves nothing behind. docs/loading.md has examples; see docs/limits.md.
#ifndef MOTE_LOAD_H
#define MOTE_LOAD_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

// Atlases, pictures and bundles that are already loaded, by path. A load reads again those whose files have changed on
// disk; what was loaded earlier keeps the old ones. It belongs to one thread at a time.
typedef struct mote_cache mote_cache;

// Whose reading of a Particle Designer file to follow.
typedef enum mote_dialect {
    MOTE_DIALECT_AUTO, // told from the file
    MOTE_DIALECT_COCOS2DX,
    MOTE_DIALECT_CREATOR,
    MOTE_DIALECT_SOLAR2D,
    MOTE_DIALECT_STARLING,
} mote_dialect;

// Takes one entry of a folder, by its bare name.
typedef void mote_entry_visitor(void *context, const char *name, bool is_folder);

// Callbacks run during the load, on its thread. Their paths have forward slashes, no "." and ".." only at the start.
typedef struct mote_load_options {
    size_t size;
    const mote_allocator *allocator;
    mote_cache *cache;
    const char *root;        // if set, no file outside this folder is opened
    const char *meta_folder; // where Creator's .meta files are; NULL is the "assets" folder that the effect is in

    void *user; // for every callback
    // In place of the disk: the whole file and its size, or NULL if there is none.
    const void *(*open_file)(void *user, const char *path, size_t *size);
    // Optional. Takes back what open_file gave.
    void (*close_file)(void *user, const void *bytes, size_t size);
    // Optional, beside open_file; wrong letter case and .meta files need it. The current folder is "".
    void (*list_folder)(void *user, const char *path, mote_entry_visitor *visit, void *context);
    // Told of each file that the load looks for, found or not: what to watch for changes.
    void (*note_file)(void *user, const char *path);
    // Asked before a picture is opened. To supply it as a texture of your own, set `texture`, `width`, `height` and
    // `premultiplied`, and return true.
    bool (*find_texture)(void *user, const char *path, mote_picture *picture);

    mote_dialect dialect;
    bool skip_pixels; // pictures are not decoded, and an atlas's may be missing; for tools and servers
    uint8_t reserved[3];

    // The longest side of a page, 64 or more: your GPU's limit. A larger frame or picture fails the load. 0 means 4096,
    // or the atlas's own largest page if that is more.
    int max_page_size;
    // 0 to 6. Frames are padded so that mip levels up to this one never mix them.
    int max_mip_level;

    const char *effect_name; // which effect of a bundle to load; one that has only one needs none
} mote_load_options;

// How an effect is saved. Any but mote's own comes with copies of its textures and a file for each further emitter, and
// what it cannot hold comes back as warnings. See docs/exporting.md.
typedef enum mote_format {
    MOTE_FORMAT_NATIVE,
    MOTE_FORMAT_PLIST, // Particle Designer's, for Cocos
    MOTE_FORMAT_PEX,   // the same keys, for Starling
    MOTE_FORMAT_PIXI,  // @pixi/particle-emitter 5
} mote_format;

// One thing to save: an effect, an atlas or bytes.
typedef struct mote_output {
    size_t size;
    const char *path;
    const mote_effect *effect;
    const mote_atlas *atlas; // as mote_atlas_save writes it
    const void *bytes;       // such as a picture; these alone may go to a pipe or a device
    size_t byte_count;
    bool copy_textures; // of the effect, as mote_effect_export does
    bool is_side_file;  // the user did not choose this path: it follows from another output's
    bool overwrite;     // it may replace a file of any kind, such as a damaged one, though never an input
    uint8_t reserved[5];
    mote_format format; // of the effect
    // The engine that will read a plist or a .pex. Automatic is the one that it was imported for, if it came from that
    // format; else cocos2d-x for a plist and Starling for a .pex.
    mote_dialect dialect;
} mote_output;

typedef struct mote_save_options {
    size_t size;
    const mote_allocator *allocator;
    const char *const *inputs; // the files that the outputs were made from, as `note_file` tells of them
    size_t input_count;
    bool check_only; // writes nothing, to refuse before long work; a picture's `bytes` then need only its signature
    uint8_t reserved[7];
} mote_save_options;

MOTE_API mote_effect *mote_effect_load(const char *path, const mote_load_options *options, mote_report *report);
// Of a Cocos Creator prefab or scene, one node and those below it, with that node at the origin. `node` is its name or
// the end of its path, as in "Player/Dust". With NULL this is mote_effect_load.
MOTE_API mote_effect *mote_effect_load_node(const char *path, const char *node, const mote_load_options *options,
                                            mote_report *report);
// `path` names the data in messages, and the files that it refers to are looked for beside it. It may be NULL.
MOTE_API mote_effect *mote_effect_load_memory(const void *bytes, size_t size, const char *path,
                                              const mote_load_options *options, mote_report *report);
// What a loaded effect, or a copy of one, was translated from: "cocos2d-x", "creator", "solar2d", "starling", "pixi"
// or "libgdx". NULL if its file was in mote's own format, or it had none.
MOTE_API const char *mote_effect_imported_from(const mote_effect *effect);

// Writes all the outputs and their side files, or none. It refuses to replace an input, a file of another kind, or a
// side file that is not mote's earlier output for the same name. An input that would not change is left alone.
MOTE_API bool mote_save(const mote_output *outputs, int count, const mote_save_options *options, mote_report *report);

// Writes mote's own format over any file at `path`, naming textures relative to it. If it fails, that file stays whole.
MOTE_API bool mote_effect_save(const mote_effect *effect, const char *path, mote_report *report);
// The text that would be saved at `path` (NULL is the current folder). Returns its length, or 0 on failure, and writes
// it with a final 0 if `capacity` is more than that.
MOTE_API size_t mote_effect_save_memory(const mote_effect *effect, const char *path, char *text, size_t capacity,
                                        mote_report *report);
// Saves it with copies of its textures beside it, named after `path`, so that the folder plays from anywhere.
// It replaces only what mote_save would, as does mote_atlas_save.
MOTE_API bool mote_effect_export(const mote_effect *effect, const char *path, mote_report *report);

// A descriptor with its pictures, or a plain picture as one frame.
MOTE_API mote_atlas *mote_atlas_load(const char *path, const mote_load_options *options, mote_report *report);
MOTE_API mote_atlas *mote_atlas_load_memory(const void *bytes, size_t size, const char *path,
                                            const mote_load_options *options, mote_report *report);
// A picture cut into equal frames named "0", "1", ..., row by row.
MOTE_API mote_atlas *mote_atlas_load_grid(const char *path, int columns, int rows, const mote_load_options *options,
                                          mote_report *report);
// Loose pictures, packed together. Frames keep this order, and are named by their paths less the folders that all
// share.
MOTE_API mote_atlas *mote_atlas_load_pictures(const char *const *paths, int count, const mote_load_options *options,
                                              mote_report *report);
// Writes the frames, trimmed and padded, as TexturePacker JSON at `path` and a PNG of the same name beside it.
MOTE_API bool mote_atlas_save(const mote_atlas *atlas, const char *path, mote_report *report);

// All of a bundle, with its pages decoded. It is read afresh, whatever the cache has. End with mote_bundle_close.
MOTE_API mote_bundle *mote_bundle_load(const char *path, const mote_load_options *options, mote_report *report);

typedef struct mote_bundle_entry {
    const char *name;
    const mote_effect *effect;
} mote_bundle_entry;

// Bundles the effects, what they nest and the frames that they name, and opens the result as a load would. The options'
// `max_page_size` and `max_mip_level` shape its pages. To write a file, give mote_bundle_bytes to mote_save.
MOTE_API mote_bundle *mote_bundle_create(const mote_bundle_entry *entries, int count, const mote_load_options *options,
                                         mote_report *report);

// NULL if memory ran out.
MOTE_API mote_cache *mote_cache_create(const mote_allocator *allocator);
// What was loaded through it stays good. Accepts NULL.
MOTE_API void mote_cache_destroy(mote_cache *cache);
// From now on, a texture name that is a frame of this atlas means that frame. The cache references the atlas until
// it is destroyed; the latest to be registered is asked first. False if memory ran out.
MOTE_API bool mote_cache_register(mote_cache *cache, mote_atlas *atlas);
// Drops the loaded files that nothing else references.
MOTE_API void mote_cache_trim(mote_cache *cache);

#ifdef __cplusplus
}
#endif

#endif
