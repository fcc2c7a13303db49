// Loading, from files that JavaScript holds.
#include "web.h"

#include <stdlib.h>

// In src/load.ts. The bytes are from malloc.
const void *js_open_file(const char *path, size_t *size);
void js_list_folder(const char *path, mote_entry_visitor *visit, void *context);

static const void *open_file(void *user, const char *path, size_t *size) {
    (void)user;
    return js_open_file(path, size);
}

static void close_file(void *user, const void *bytes, size_t size) {
    (void)user, (void)size;
    free((void *)bytes);
}

static void list_folder(void *user, const char *path, mote_entry_visitor *visit, void *context) {
    (void)user;
    js_list_folder(path, visit, context);
}

mote_load_options web_load_options(mote_cache *cache, mote_dialect dialect, int max_page_size, int max_mip_level) {
    return (mote_load_options){.size = sizeof(mote_load_options),
                               .cache = cache,
                               .open_file = open_file,
                               .close_file = close_file,
                               .list_folder = list_folder,
                               .dialect = dialect,
                               .max_page_size = max_page_size,
                               .max_mip_level = max_mip_level};
}

mote_effect *web_load_effect(const char *path, const char *name, const char *node, mote_cache *cache,
                             mote_dialect dialect, int max_page_size, int max_mip_level) {
    mote_load_options options = web_load_options(cache, dialect, max_page_size, max_mip_level);
    options.effect_name = name;
    return mote_effect_load_node(path, node, &options, &web_report);
}

mote_atlas *web_load_atlas(const char *path, mote_cache *cache, int max_page_size, int max_mip_level) {
    const mote_load_options options = web_load_options(cache, MOTE_DIALECT_AUTO, max_page_size, max_mip_level);
    return mote_atlas_load(path, &options, &web_report);
}

mote_bundle *web_load_bundle(const char *path) {
    const mote_load_options options = web_load_options(NULL, MOTE_DIALECT_AUTO, 0, 0);
    return mote_bundle_load(path, &options, &web_report);
}

// A reference of the caller's own.
mote_effect *web_find_in_bundle(const mote_bundle *bundle, const char *name) {
    return mote_effect_retain(mote_bundle_find(bundle, name, &web_report));
}
