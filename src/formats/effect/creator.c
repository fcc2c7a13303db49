// Makes an emitter of each 2D particle component in a Creator prefab or scene, or in the part that the host chose.
#include "formats/effect/creator.h"

#include "base/limits.h"
#include "effect/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef mote_creator_object object;
typedef mote_creator_transform transform;

// In Creator 3, cc.ParticleSystem is the 3D one.
static bool is_2d(mote_creator *creator, const object *component) {
    return mote_creator_is(creator, component->data, "cc.ParticleSystem2D") ||
           (mote_creator_is(creator, component->data, "cc.ParticleSystem") &&
            mote_creator_member(creator, component->data, "totalParticles").node);
}

static void add_emitter(mote_creator *creator, const object *component, transform node, transform parent,
                        bool is_active) {
    mote_designer designer;
    double source[2] = {0, 0};
    mote_creator_translate(creator, component, &designer, source);
    if (mote_creator_failed(creator)) {
        return;
    }
    mote_import *import = &designer.import;
    const char *name = mote_creator_name(creator, component->parent);
    mote_creator_place(&designer, node, parent, source, component->data.node);
    mote_import_value(import, MOTE_PROP_NAME, 0, &(mote_value){.text = name});
    if (!is_active || mote_creator_number(creator, component, "_enabled", NULL, 1) == 0) {
        mote_import_set(import, MOTE_PROP_ENABLED, false);
        mote_document_warn(import->document, component->data.node,
                           "\"%.80s\" is switched off in Creator, and so is its emitter; enable it to see it", name);
    }
    mote_import_end(import);
}

// The node after this one in drawing order, among `top` and those below it.
static const object *next_node(const object *top, const object *node) {
    if (node->children) {
        return node->children;
    }
    while (node != top && !node->next) {
        node = node->parent;
    }
    return node == top ? NULL : node->next;
}

static int count_own_emitters(mote_creator *creator, const object *node) {
    int count = 0;
    for (const object *component = node->components; component; component = component->next) {
        count += !component->is_removed && is_2d(creator, component);
    }
    return count;
}

static int count_emitters(mote_creator *creator, const object *top) {
    int count = 0;
    for (const object *node = top; node && mote_creator_spend(creator, 1); node = next_node(top, node)) {
        count += count_own_emitters(creator, node);
    }
    return count;
}

// A scene's own transform is only the editor's view of it.
static transform transform_of(mote_creator *creator, const object *node) {
    const object *line[MOTE_MAX_NESTING + 1];
    int count = 0;
    for (; node && count <= MOTE_MAX_NESTING && !mote_creator_is(creator, node->data, "cc.Scene");
         node = node->parent) {
        line[count++] = node;
    }
    transform world = mote_creator_identity();
    while (count > 0) {
        world = mote_creator_world_transform(creator, line[--count], world);
    }
    return world;
}

// A whole scene is centred on its canvas, which is the middle of the screen.
static transform origin_of(mote_creator *creator, const object *top) {
    const object *canvas = mote_creator_is(creator, top->data, "cc.Scene") ? top->children : NULL;
    while (canvas && !canvas->is_canvas) {
        canvas = canvas->next;
    }
    return transform_of(creator, canvas ? canvas : top);
}

// To play an effect is to activate its top node.
static bool is_active(mote_creator *creator, const object *top, const object *node) {
    while (node != top && mote_creator_number(creator, node, "_active", NULL, 1) != 0) {
        node = node->parent;
    }
    return node == top;
}

static void add_emitters(mote_creator *creator, const object *top) {
    transform origin = origin_of(creator, top);
    for (const object *node = top; node; node = next_node(top, node)) {
        for (const object *component = node->components; component; component = component->next) {
            if (component->is_removed || mote_creator_failed(creator)) {
                continue;
            }
            if (!is_2d(creator, component)) {
                mote_document_warn(component->data.file->document, component->data.node,
                                   "\"%.80s\" has a 3D particle system, which is left out",
                                   mote_creator_name(creator, node));
                continue;
            }
            transform world = transform_of(creator, node);
            world.x -= origin.x;
            world.y -= origin.y;
            add_emitter(creator, component, world, transform_of(creator, node->parent), is_active(creator, top, node));
        }
    }
}

// Whether the node's path ends in these whole names.
static bool path_ends_in(mote_creator *creator, const object *node, const char *path, size_t length) {
    for (; node; node = node->parent) {
        const char *name = mote_creator_name(creator, node);
        size_t own = strlen(name);
        if (!mote_creator_spend(creator, own) || own > length || memcmp(path + length - own, name, own) != 0) {
            return false;
        }
        length -= own;
        if (length == 0) {
            return true;
        }
        if (path[--length] != '/') {
            return false;
        }
    }
    return false;
}

// Counts the nodes with particles in or below them that have this path, and finds one by its number from 1.
static int match_nodes(mote_creator *creator, const object *root, const char *path, size_t length, long number,
                       const object **found) {
    int count = 0;
    for (const object *node = root; node; node = next_node(root, node)) {
        if (path_ends_in(creator, node, path, length) && count_emitters(creator, node) > 0 && ++count == number) {
            *found = node;
        }
    }
    return count;
}

static void refuse_name(mote_creator *creator, const object *root, const char *wanted) {
    char names[256] = "";
    size_t used = 0;
    const char *last = NULL;
    for (const object *node = root; node && used < sizeof names; node = next_node(root, node)) {
        const char *name = mote_creator_name(creator, node);
        if (count_own_emitters(creator, node) > 0 && (!last || strcmp(name, last) != 0)) {
            bool fits = used + 64 < sizeof names;
            used += (size_t)snprintf(names + used, sizeof names - used, fits ? "%s\"%.48s\"" : "%s...",
                                     last ? ", " : "", name);
            used = fits ? used : sizeof names;
            last = name;
        }
    }
    mote_document_fail(creator->reading->document, NULL, MOTE_ERROR_INVALID,
                       "no node \"%.80s\" has particles in or below it; choose from %s", wanted, names);
}

// "Dust#2" is the second of that name, unless a node is called just that.
static const object *choose_node(mote_creator *creator, const object *root, const char *wanted) {
    const object *found = NULL;
    int count = match_nodes(creator, root, wanted, strlen(wanted), 1, &found);
    const char *mark = strrchr(wanted, '#');
    if (count > 1) {
        mote_document_fail(creator->reading->document, NULL, MOTE_ERROR_INVALID,
                           "%d nodes are called \"%.80s\"; put a parent's name and / before it, or #1 to #%d after it",
                           count, wanted, count);
    } else if (count == 0 && mark && mark[1 + strspn(mark + 1, "0123456789")] == '\0') {
        match_nodes(creator, root, wanted, (size_t)(mark - wanted), strtol(mark + 1, NULL, 10), &found);
    }
    if (!found) {
        refuse_name(creator, root, wanted);
    }
    return mote_creator_failed(creator) ? NULL : found;
}

static bool read_nodes(mote_creator *creator) {
    mote_reading *reading = creator->reading;
    mote_creator_file *file = mote_creator_add_file(creator, reading->document, reading->path);
    const object *top = file ? mote_creator_build_tree(creator, file) : NULL;
    if (count_emitters(creator, top) == 0) {
        return mote_document_fail(reading->document, NULL, MOTE_ERROR_UNSUPPORTED,
                                  "this Creator prefab or scene has no 2D particle component; 3D ones are not read");
    }
    if (reading->loader->node && !reading->outer) {
        top = choose_node(creator, top, reading->loader->node);
    }
    int count = count_emitters(creator, top);
    if (count > MOTE_MAX_EMITTERS) {
        return mote_document_fail(reading->document, NULL, MOTE_ERROR_LIMIT,
                                  "%d particle components are past the limit of %d emitters; choose a node", count,
                                  MOTE_MAX_EMITTERS);
    }
    if (top) {
        add_emitters(creator, top);
    }
    return !mote_creator_failed(creator) && (mote_check_effect(reading->effect, reading->loader->report) ||
                                             mote_reading_locate_error(reading, NULL, ""));
}

bool mote_read_creator(mote_reading *reading) {
    mote_loader *loader = reading->loader;
    mote_creator creator = {reading, mote_assets_begin(loader, reading->path, true), NULL, 0};
    // Components that name one picture share it, and so a draw call, even if the host has no cache.
    mote_cache *own_cache = loader->options.cache ? NULL : mote_cache_create(&loader->allocator);
    loader->options.cache = own_cache ? own_cache : loader->options.cache;
    bool read = loader->options.cache ? read_nodes(&creator) : mote_fail_memory(loader->report);
    mote_creator_close_files(&creator);
    mote_assets_end(&creator.assets);
    if (own_cache) {
        mote_cache_destroy(own_cache);
        loader->options.cache = NULL;
    }
    return read;
}
