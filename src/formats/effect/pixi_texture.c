// A pixi texture name is a picture, a frame of an atlas that the host registered, or a frame of a sheet beside the
// effect. The file does not say which sheet: at home, the game has loaded it already.
#include "base/limits.h"
#include "formats/atlas/find.h"
#include "formats/effect/import_frames.h"
#include "formats/effect/pixi.h"

#include <math.h>

// Exports of one effect share the names of their frames, so the sheet written with this file goes first.
static mote_atlas *find_sheet(const mote_reading *reading, mote_name_list names) {
    mote_path own;
    bool fits = mote_path_set(&own, mote_path_name(reading->path)) && mote_path_set_ending(&own, "-pixi-sheet.json");
    return mote_import_find_sheet(reading, names, ".json", fits ? own.text : NULL);
}

// Gives the emitter its atlas, and returns whether `names` are now frames of it. If `may_be_single`, a lone picture
// becomes the single image instead.
static bool find_frames(mote_import *import, const mote_node *node, mote_name_list names, bool may_be_single) {
    const mote_reading *reading = import->reading;
    if (mote_import_failed(import) || names.count == 0) {
        return false;
    }
    mote_atlas *first = NULL;
    mote_lookup lookup = mote_find_image(reading->loader, reading->path, names.items[0], &first);
    mote_atlas *atlas = lookup == MOTE_MISSING ? find_sheet(reading, names) : NULL;
    if (!atlas && may_be_single && names.count == 1) {
        if (lookup == MOTE_MISSING) {
            mote_import_warn_of_no_texture(import, node, names.items[0]);
        }
        mote_import_atlas(import, MOTE_PROP_TEXTURE_IMAGE, first);
        return false;
    }
    mote_atlas_release(first);
    if (!atlas && !mote_import_failed(import)) {
        atlas = mote_import_gather_pictures(reading, names);
    }
    mote_import_atlas(import, MOTE_PROP_TEXTURE_ATLAS, atlas);
    return !mote_import_failed(import);
}

// Calls for one thing take a list of them too.
static const mote_node *first_of(const mote_node *node) {
    return node && node->kind == MOTE_NODE_ARRAY ? node->first : node;
}

static const mote_node *next_of(const mote_node *node, const mote_node *item) {
    return node->kind == MOTE_NODE_ARRAY ? item->next : NULL;
}

// Appends names, and {texture, count} that many times. With no items it only counts.
static void add_names(mote_import *import, const mote_node *textures, mote_name_list *names) {
    for (const mote_node *item = first_of(textures); item && !mote_import_failed(import);
         item = next_of(textures, item)) {
        const char *name = item->kind == MOTE_NODE_OBJECT ? mote_node_find_text(item, "texture") : item->text;
        double copies = fmax(1, ceil(mote_import_number(import, item, "count", 1)));
        if (copies > MOTE_MAX_FRAMES - names->count) {
            mote_document_fail(import->document, item, MOTE_ERROR_LIMIT,
                               "textures: they are past the limit of %d frames", MOTE_MAX_FRAMES);
            return;
        }
        // Editors save a texture object, which has no name, as {} or null.
        for (int i = 0; *name && i < (int)copies; i++, names->count++) {
            if (names->items) {
                names->items[names->count] = name;
            }
        }
    }
}

static mote_name_list room_for(const mote_import *import, mote_name_list counted) {
    return (mote_name_list){mote_reading_scratch(import->reading, (size_t)counted.count, sizeof(char *)), 0};
}

void mote_pixi_textures(mote_import *import, const mote_node *textures, mote_texture_mode mode) {
    mote_name_list names = {0};
    add_names(import, textures, &names);
    names = room_for(import, names);
    add_names(import, textures, &names);
    mote_import_set(import, MOTE_PROP_TEXTURE_MODE, mode);
    if (names.count == 0) {
        mote_import_warn_of_no_texture(import, textures, "");
    } else if (names.items && find_frames(import, textures, names, true)) {
        mote_import_value(import, MOTE_PROP_TEXTURE_FRAMES, 0,
                          &(mote_value){.names = names.items, .count = (size_t)names.count});
    }
}

static void translate_clip(mote_import *import, const mote_node *animation, int clip, mote_name_list frames) {
    double rate = mote_import_number(import, animation, "framerate", 0);
    bool loops = rate >= 0 && mote_import_switch(import, animation, "loop", false);
    mote_import_value(import, MOTE_PROP_CLIP_FRAMES, clip,
                      &(mote_value){.names = frames.items, .count = (size_t)frames.count});
    mote_import_item(import, MOTE_PROP_CLIP_FPS, clip, rate == 0 ? 60 : fmax(rate, 0));
    mote_import_item(import, MOTE_PROP_CLIP_REPEAT, clip, loops ? MOTE_REPEAT_LOOP : MOTE_REPEAT_ONCE);
}

void mote_pixi_animations(mote_import *import, const mote_node *animations) {
    mote_name_list names = {0};
    int clips = 0;
    for (const mote_node *item = first_of(animations); item; item = next_of(animations, item), clips++) {
        add_names(import, mote_node_find(item, "textures"), &names);
    }
    if (names.count == 0) {
        mote_import_warn_of_no_texture(import, animations, "");
        return;
    }
    mote_import_value(import, MOTE_PROP_CLIPS, 0, &(mote_value){.number = clips});
    names = room_for(import, names);
    if (mote_import_failed(import)) {
        return;
    }
    int starts[MOTE_MAX_ITEMS + 1] = {0};
    int clip = 0;
    for (const mote_node *item = first_of(animations); item; item = next_of(animations, item)) {
        add_names(import, mote_node_find(item, "textures"), &names);
        starts[++clip] = names.count;
    }
    if (!find_frames(import, animations, names, false)) {
        return;
    }
    mote_import_set(import, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM);
    clip = 0;
    for (const mote_node *item = first_of(animations); item; item = next_of(animations, item), clip++) {
        translate_clip(import, item, clip,
                       (mote_name_list){names.items + starts[clip], starts[clip + 1] - starts[clip]});
    }
}
