// Tells an effect's format from its content, and hands it to that format's reader.
#include "formats/bundle/load.h"
#include "base/memory.h"
#include "effect/emitter.h"
#include "formats/atlas/cache.h"
#include "formats/document/syntax.h"
#include "formats/document/text.h"
#include "formats/effect/readers.h"
#include "formats/image/image.h"

#include <string.h>

#define FORMATS_READ                                                                                                   \
    "mote reads its own JSON, Particle Designer plist, JSON and .pex, Creator prefabs and scenes, pixi JSON and "      \
    "libGDX .p"

typedef bool reader(mote_reading *reading);

void *mote_reading_scratch(const mote_reading *reading, size_t count, size_t size) {
    void *memory = mote_arena_allocate(&reading->document->arena, count > 0 ? count : 1, size);
    if (!memory) {
        mote_fail_memory(reading->loader->report);
    }
    return memory;
}

bool mote_reading_locate_error(const mote_reading *reading, const mote_node *node, const char *context) {
    mote_report *report = reading->loader->report;
    mote_status status = report->status;
    char error[sizeof report->error];
    memcpy(error, report->error, sizeof error);
    report->status = MOTE_OK;
    return mote_document_fail(reading->document, node, status, "%s%s", status == MOTE_ERROR_MEMORY ? "" : context,
                              error);
}

static bool has(const mote_node *object, const char *key) {
    return mote_node_find(object, key) != NULL;
}

static reader *reader_for(const mote_document *document) {
    const mote_node *root = document->root;
    if (document->syntax == MOTE_SYNTAX_XML) {
        return mote_text_alike(root->key, "particleEmitterConfig") ? mote_read_pex : NULL;
    }
    if (root->kind == MOTE_NODE_ARRAY && has(root->first, "__type__")) {
        return mote_read_creator;
    }
    if (has(root, "mote")) {
        return mote_read_native;
    }
    if (has(root, "behaviors") || (has(root, "lifetime") && (has(root, "frequency") || has(root, "spawnType")))) {
        return mote_read_pixi;
    }
    bool is_designer = has(root, "maxParticles") || has(root, "particleLifespan") || has(root, "emitterType");
    return is_designer ? mote_read_designer : NULL;
}

// What a document that is no effect of a format read here most likely is, and what to do instead.
static const char *name_document(const mote_node *root) {
    if (has(root, "frames") || has(root, "textures") || strcmp(root->key, "TextureAtlas") == 0) {
        return "an atlas, not an effect; name it in an effect, or give it to one that is playing";
    }
    return NULL;
}

static bool contains(const char *bytes, size_t size, const char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= size; at++) {
        if (memcmp(bytes + at, text, length) == 0) {
            return true;
        }
    }
    return false;
}

// The same for bytes that are no document.
static const char *name_bytes(const char *bytes, size_t size) {
    static const struct {
        const char *mark, *name;
    } marks[] = {
        {"- Duration -", "a libGDX effect whose start is damaged; it must begin with a name, and then \"- Delay -\""},
        {"[gd_scene", "a Godot scene, which mote does not read"},
        {"[gd_resource", "a Godot resource, which mote does not read"},
        {"tag:unity3d.com", "a Unity prefab or scene, which mote does not read"},
        {"EFKE", "an Effekseer effect, which mote does not read"},
        {"SKFE", "an Effekseer effect, which mote does not read"},
        {"git-lfs.github.com/spec", "a Git LFS pointer in place of the file; fetch it with git lfs pull"},
    };
    if (mote_is_image(bytes, size)) {
        return "a picture, not an effect; name it as an effect's texture";
    }
    if (mote_encoding_of((const uint8_t *)bytes, size).start == 2) {
        return "UTF-16 text that is not XML; if it is a libGDX effect, save it as UTF-8";
    }
    if (mote_is_fenced_json(bytes, size)) {
        return MOTE_FENCED_JSON;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(marks); i++) {
        if (contains(bytes, size < 1024 ? size : 1024, marks[i].mark)) {
            return marks[i].name;
        }
    }
    return NULL;
}

static bool refuse_format(const char *name, const char *what, mote_report *report) {
    if (what) {
        return mote_fail(report, MOTE_ERROR_UNSUPPORTED, "%s: this is %s", name, what);
    }
    return mote_fail(report, MOTE_ERROR_INVALID, "%s: this is not an effect file; " FORMATS_READ, name);
}

static bool has_no_node_chosen(const mote_reading *reading) {
    return !reading->loader->node || reading->outer ||
           mote_document_fail(reading->document, NULL, MOTE_ERROR_INVALID,
                              "only a Cocos Creator prefab or scene has nodes; load this file without choosing one");
}

static bool read_document(mote_reading *reading) {
    const mote_document *document = reading->document;
    reader *read = reader_for(document);
    if (read) {
        return (read == mote_read_creator || has_no_node_chosen(reading)) && read(reading);
    }
    if (has(document->root, "emitters")) {
        return mote_document_fail(document, document->root, MOTE_ERROR_INVALID,
                                  "the format's version is missing; add \"mote\": 1 before \"emitters\"");
    }
    return refuse_format(document->name, name_document(document->root), document->report);
}

// Every picture and atlas that an emitter can hold is checked here.
static bool emitter_textures_fit(const mote_reading *reading, const mote_emitter *emitter) {
    const mote_loader *loader = reading->loader;
    const mote_atlas *textures[] = {emitter->texture.image, emitter->texture.atlas,
                                    emitter->material.dissolve_image.atlas, emitter->material.mask.atlas};
    for (size_t i = 0; i < MOTE_COUNT_OF(textures); i++) {
        if (!mote_atlas_check_fit(textures[i], loader->packing, reading->document->name, loader->report)) {
            return false;
        }
    }
    return true;
}

static bool textures_fit(const mote_reading *reading) {
    for (int i = 0; i < reading->effect->emitter_count; i++) {
        if (!emitter_textures_fit(reading, reading->effect->emitters[i])) {
            return false;
        }
    }
    return true;
}

// The host's choice is for the file that it named, not for those nested in it.
static const char *chosen_effect(const mote_loader *loader, const mote_reading *outer) {
    return outer ? NULL : loader->options.effect_name;
}

static mote_effect *read_effect(mote_loader *loader, const void *bytes, size_t size, const char *name,
                                const mote_reading *outer) {
    mote_report *report = loader->report;
    if (size == 0) {
        mote_fail(report, MOTE_ERROR_INVALID, "%s: the file is empty", name);
        return NULL;
    }
    if (mote_is_bundle(bytes, size) && loader->node && !outer) {
        mote_fail(report, MOTE_ERROR_INVALID, "%s: a bundle has effects, not nodes; choose one by its name", name);
        return NULL;
    }
    if (mote_is_bundle(bytes, size)) {
        return mote_decode_bundled_effect(loader, (mote_file){bytes, size}, name, chosen_effect(loader, outer));
    }
    if (chosen_effect(loader, outer)) {
        mote_fail(report, MOTE_ERROR_INVALID,
                  "%s: only a bundle has effects to choose from; load this file without naming one", name);
        return NULL;
    }
    // The name of a libGDX emitter may start with a bracket, as JSON may, and a Godot scene does.
    const bool is_libgdx = mote_is_libgdx_effect(bytes, size);
    if (!is_libgdx &&
        (mote_syntax_of(bytes, size) == MOTE_SYNTAX_OTHER || contains(bytes, size < 4 ? size : 4, "[gd_"))) {
        refuse_format(name, name_bytes(bytes, size), report);
        return NULL;
    }
    mote_document document = {.name = name, .report = report, .arena = {.allocator = loader->allocator}};
    if (!is_libgdx && !mote_document_parse(&document, bytes, size, name, &loader->allocator, report)) {
        return NULL;
    }
    mote_reading reading = {.loader = loader,
                            .document = &document,
                            .path = name,
                            .effect = mote_effect_begin(&loader->allocator),
                            .outer = outer};
    const bool read =
        reading.effect &&
        (is_libgdx ? has_no_node_chosen(&reading) && mote_read_libgdx(&reading, bytes, size) : read_document(&reading));
    if (!read || !textures_fit(&reading)) {
        mote_fail_memory(report);
        mote_effect_release(reading.effect);
        reading.effect = NULL;
    }
    mote_document_free(&document);
    return reading.effect;
}

// Through the cache, effects of one bundle share its pages.
static mote_effect *read_file(mote_loader *loader, const char *path, const mote_reading *outer) {
    if (!loader->node && mote_cache_find_bundle(loader, path)) {
        return mote_load_bundled_effect(loader, path, chosen_effect(loader, outer));
    }
    mote_file file;
    if (!mote_file_require(loader, path, &file)) {
        return NULL;
    }
    const bool is_for_cache = loader->options.cache && !loader->node && mote_is_bundle(file.bytes, file.size);
    mote_effect *effect = is_for_cache ? NULL : read_effect(loader, file.bytes, file.size, path, outer);
    mote_file_close(loader, &file);
    return is_for_cache ? mote_load_bundled_effect(loader, path, chosen_effect(loader, outer)) : effect;
}

mote_effect *mote_read_effect_file(mote_loader *loader, const char *path, const mote_reading *outer) {
    mote_effect *effect = read_file(loader, path, outer);
    // The path alone would not bring back one chosen node or effect.
    const bool is_whole_file = outer || (!loader->node && !loader->options.effect_name);
    if (effect && is_whole_file && (effect->path = mote_duplicate_text(&loader->allocator, path)) == NULL) {
        mote_effect_release(effect);
        mote_fail_memory(loader->report);
        return NULL;
    }
    return effect;
}

mote_effect *mote_effect_load_node(const char *path, const char *node, const mote_load_options *options,
                                   mote_report *report) {
    mote_loader loader;
    mote_path normal;
    if (!mote_loader_begin(&loader, options, report) || !mote_loader_path(&loader, path, &normal)) {
        return NULL;
    }
    loader.node = node;
    return mote_read_effect_file(&loader, normal.text, NULL);
}

mote_effect *mote_effect_load(const char *path, const mote_load_options *options, mote_report *report) {
    return mote_effect_load_node(path, NULL, options, report);
}

mote_effect *mote_effect_load_memory(const void *bytes, size_t size, const char *path, const mote_load_options *options,
                                     mote_report *report) {
    mote_loader loader;
    mote_path normal;
    if (!mote_loader_begin(&loader, options, report) || !mote_loader_path(&loader, path ? path : "effect", &normal) ||
        !mote_check_file_size(normal.text, size, loader.report)) {
        return NULL;
    }
    return read_effect(&loader, bytes, bytes ? size : 0, normal.text, NULL);
}

const char *mote_effect_imported_from(const mote_effect *effect) {
    return effect ? effect->imported_from : NULL;
}
