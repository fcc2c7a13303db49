// Reads mote's own format. The keys of the property table give the nesting: "gravity.x", "bursts[].time".
#include "formats/effect/native.h"

#include "base/limits.h"
#include "effect/check.h"
#include "effect/emitter.h"
#include "effect/nesting.h"
#include "formats/effect/suggest.h"

#include <stdio.h>
#include <string.h>

// An object whose keys are those of the table that start with `prefix`.
typedef struct scope {
    mote_emitter *emitter;
    const char *prefix;
    size_t prefix_length;
    int item;
} scope;

static bool read_object(const mote_place *object, scope within);

static const char *key_within(scope within, int position) {
    return mote_row_key_after(mote_row_at(position), within.prefix, within.prefix_length);
}

static size_t first_word_length(const char *key) {
    return strcspn(key, ".[");
}

// The position of the first row whose key goes on with this word, or -1. A list is found, not its members.
static int find_word(scope within, const char *word) {
    size_t length = strlen(word);
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        const char *key = key_within(within, position);
        if (key && key[0] == word[0] && first_word_length(key) == length && memcmp(key, word, length) == 0 &&
            key[length] != '[') {
            return position;
        }
    }
    return -1;
}

// A key that belongs at another depth, such as "radius" outside "shape", is suggested with its whole path.
static void warn_of_unknown_key(const mote_place *place, scope within) {
    const char *typed = place->node->key;
    mote_suggestion suggestion = {.typed = typed};
    char elsewhere[160] = "";
    for (int position = 0, found = 0; position < MOTE_PROPERTY_COUNT; position++) {
        const char *key = key_within(within, position);
        if (key) {
            mote_suggestion_offer(&suggestion, key, first_word_length(key));
        }
        const char *whole = mote_row_at(position)->key;
        const char *dot = strrchr(whole, '.');
        if (found < 3 && (strcmp(whole, typed) == 0 || (dot && strcmp(dot + 1, typed) == 0))) {
            size_t used = strlen(elsewhere);
            snprintf(elsewhere + used, sizeof elsewhere - used, "%s\"%s\"", found++ ? " or " : "", whole);
        }
    }
    if (elsewhere[0]) {
        mote_document_warn(place->reading->document, place->node,
                           "%s: unknown key here, ignored; did you mean the emitter's %s? Each dot is a nested object",
                           place->path, elsewhere);
    } else {
        mote_document_warn(place->reading->document, place->node, "%s: unknown key, ignored; did you mean \"%.*s\"?",
                           place->path, suggestion.best_length, suggestion.best);
    }
}

static bool assign(const mote_place *place, scope within, mote_property property, const mote_value *value) {
    return mote_emitter_assign(within.emitter, property, within.item, value, place->path,
                               place->reading->loader->report) ||
           mote_reading_locate_error(place->reading, place->node, "");
}

static bool read_list(const mote_place *place, scope within, mote_property list) {
    if (place->node->kind != MOTE_NODE_ARRAY) {
        return mote_place_expected(place, "a list, [{...}]");
    }
    if (!assign(place, within, list, &(mote_value){.number = place->node->count})) {
        return false;
    }
    char prefix[MOTE_MAX_KEY_BYTES];
    scope members = {within.emitter, prefix, mote_item_prefix(mote_row_of(list), prefix), 0};
    for (const mote_node *node = place->node->first; node; node = node->next, members.item++) {
        mote_place item = mote_place_item(place, node, members.item);
        if (!read_object(&item, members)) {
            return false;
        }
    }
    return true;
}

static bool read_atlas(const mote_place *place, scope within, mote_property property, bool is_single_image) {
    const mote_value value = {.atlas = mote_native_atlas(place, is_single_image)};
    bool read = value.atlas && assign(place, within, property, &value);
    mote_atlas_release(value.atlas);
    return read;
}

static bool read_property(const mote_place *place, scope within, mote_property property) {
    const mote_row *row = mote_row_of(property);
    if (row->kind == MOTE_KIND_LIST) {
        return read_list(place, within, property);
    }
    if (row->kind == MOTE_KIND_ATLAS) {
        return read_atlas(place, within, property, property == MOTE_PROP_TEXTURE_IMAGE);
    }
    if (row->kind == MOTE_KIND_EFFECT) {
        mote_effect *effect = mote_native_nested_effect(place);
        bool read = effect && assign(place, within, property, &(mote_value){.effect = effect});
        mote_effect_release(effect);
        return read;
    }
    mote_value value = {0};
    return mote_native_value(place, row, &value) && assign(place, within, property, &value);
}

static bool read_custom_pair(const mote_place *place, scope within) {
    if (place->node->count != 2) {
        return mote_place_expected(place, "two values, [x, y]");
    }
    const mote_place x = mote_place_item(place, place->node->first, 0), y = mote_place_item(place, x.node->next, 1);
    return read_property(&x, within, MOTE_PROP_CUSTOM_X) && read_property(&y, within, MOTE_PROP_CUSTOM_Y);
}

// A material's picture is {"atlas", "frame"}, or else is written as a single image is.
static bool read_overlay(const mote_place *place, scope members, mote_property property) {
    bool has_atlas = mote_node_find(place->node, "atlas") != NULL;
    if (!has_atlas && !mote_node_find(place->node, "frame")) {
        return read_atlas(place, members, property, true);
    }
    if (!has_atlas) {
        mote_document_warn(place->reading->document, place->node, "%s: it has no \"atlas\", so its frame is ignored",
                           place->path);
    }
    return read_object(place, members);
}

static bool read_member(const mote_place *place, scope within, mote_property property) {
    const char *key = mote_row_of(property)->key;
    size_t length = within.prefix_length + strlen(place->node->key);
    if (key[length] != '.') {
        return read_property(place, within, property);
    }
    const scope members = {within.emitter, key, length + 1, within.item};
    if (property == MOTE_PROP_DISSOLVE_IMAGE || property == MOTE_PROP_MASK_IMAGE) {
        return read_overlay(place, members, property);
    }
    return property == MOTE_PROP_CUSTOM_X && place->node->kind == MOTE_NODE_ARRAY ? read_custom_pair(place, within)
                                                                                  : read_object(place, members);
}

static bool expect_object(const mote_place *place, scope within) {
    char what[192] = "an object with keys such as";
    for (int position = 0, listed = 0; position < MOTE_PROPERTY_COUNT && listed < 4; position++) {
        const char *key = key_within(within, position);
        if (key) {
            size_t used = strlen(what);
            snprintf(what + used, sizeof what - used, "%s \"%s\"", listed++ ? "," : "", key);
        }
    }
    return mote_place_expected(place, what);
}

bool mote_native_is_version_1(const mote_reading *reading) {
    double version = 0;
    return mote_node_number(mote_node_find(reading->document->root, "mote"), &version) && version == 1;
}

// Version 1 ignored the keys that came later, and its files must play as they did.
static bool is_ignored(const mote_place *place, const mote_emitter *emitter, const mote_row *row) {
    const char *why = NULL;
    if (mote_format_version_of(row->property) > 1 && mote_native_is_version_1(place->reading)) {
        why = "it needs format 2; write \"mote\": 2";
    } else if (emitter->effect && !row->of_entries) {
        why = "an entry with an \"effect\" takes only name, enabled, offset, layer, essential, delay, rotation, scale "
              "and copies";
    }
    if (why && !mote_place_warnings_are_full(place)) {
        mote_document_warn(place->reading->document, place->node, "%s: ignored, since %s", place->path, why);
    }
    return why != NULL;
}

static bool read_object(const mote_place *object, scope within) {
    if (object->node->kind != MOTE_NODE_OBJECT) {
        return expect_object(object, within);
    }
    const mote_node *found[MOTE_PROPERTY_COUNT] = {0};
    for (const mote_node *node = object->node->first; node; node = node->next) {
        int position = find_word(within, node->key);
        if ((position < 0 || found[position]) && !mote_place_warnings_are_full(object)) {
            mote_place place = mote_place_member(object, node);
            if (position < 0) {
                warn_of_unknown_key(&place, within);
            } else {
                mote_document_warn(object->reading->document, node, "%s: the key is repeated; the last is used",
                                   place.path);
            }
        }
        if (position >= 0) {
            found[position] = node;
        }
    }
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        if (found[position] && found[position]->kind != MOTE_NODE_NULL) {
            mote_place place = mote_place_member(object, found[position]);
            const mote_row *row = mote_row_at(position);
            if (!is_ignored(&place, within.emitter, row) && !read_member(&place, within, row->property)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_emitter(const mote_place *place) {
    const mote_reading *reading = place->reading;
    mote_report *report = reading->loader->report;
    mote_emitter *emitter = mote_emitter_begin(&reading->loader->allocator);
    if (!emitter) {
        return mote_fail_memory(report);
    }
    if (!mote_effect_append(reading->effect, emitter, report) || !read_object(place, (scope){emitter, "", 0, 0}) ||
        !mote_native_check_drivers(place, emitter)) {
        return false;
    }
    if (emitter->rate.form != MOTE_FORM_CONSTANT && emitter->duration == 0) {
        mote_document_warn(reading->document, mote_node_find(place->node, "rate"),
                           "%s.rate: it changes over the duration, and there is none; set \"duration\"", place->path);
    }
    char context[sizeof place->path + 1];
    snprintf(context, sizeof context, "%s.", place->path);
    return mote_emitter_finish(emitter, reading->effect, report) ||
           mote_reading_locate_error(reading, place->node, context);
}

static bool check_spawn_targets(const mote_place *place, int index) {
    const mote_reading *reading = place->reading;
    const mote_effect *effect = reading->effect;
    const mote_list *list = &effect->emitters[index]->spawns;
    const mote_spawn *spawns = list->items;
    for (int i = 0; i < list->count; i++) {
        if (mote_effect_find_emitter(effect, spawns[i].emitter) < 0) {
            return mote_document_fail(reading->document, mote_node_find(place->node, "spawns"), MOTE_ERROR_INVALID,
                                      "%s.spawns[%d].emitter: no emitter is named \"%s\"; give one that \"name\"",
                                      place->path, i, spawns[i].emitter);
        }
    }
    return true;
}

// As they are read, so that nested files cannot multiply the work.
static bool count_emitters(const mote_place *place, const mote_emitter *entry, int *total) {
    *total += entry->effect ? mote_effect_flattened(entry->effect)->emitter_count : 1;
    return *total <= MOTE_MAX_EMITTERS ||
           mote_document_fail(place->reading->document, place->node, MOTE_ERROR_LIMIT,
                              "%s: an effect is limited to %d emitters, nested ones included", place->path,
                              MOTE_MAX_EMITTERS);
}

static bool has_pixels_shape(const mote_node *emitters) {
    bool found = false;
    for (const mote_node *node = emitters->first; node; node = node->next) {
        found |= strcmp(mote_node_find_text(mote_node_find(node, "shape"), "type"), "pixels") == 0;
    }
    return found;
}

static bool read_emitters(const mote_place *list) {
    const mote_reading *reading = list->reading;
    if (list->node->kind != MOTE_NODE_ARRAY || list->node->count == 0) {
        return mote_place_expected(list, "a list of at least one emitter, [{...}]");
    }
    // It could not play without them.
    reading->loader->options.skip_pixels &= !has_pixels_shape(list->node);
    bool read = mote_place_check_count(list, MOTE_MAX_EMITTERS);
    int index = 0, total = 0;
    for (const mote_node *node = list->node->first; read && node; node = node->next, index++) {
        mote_place place = mote_place_item(list, node, index);
        read = read_emitter(&place) && count_emitters(&place, reading->effect->emitters[index], &total);
    }
    read = read && mote_native_flatten(list);
    index = 0;
    for (const mote_node *node = list->node->first; read && node; node = node->next, index++) {
        mote_place place = mote_place_item(list, node, index);
        read = check_spawn_targets(&place, index) &&
               mote_native_check_driver_inputs(&place, reading->effect->emitters[index]);
    }
    return read && (mote_check_effect(reading->effect, reading->loader->report) ||
                    mote_reading_locate_error(reading, list->node, ""));
}

// Emitters that name one file get one atlas, and so one draw call, even if the host has no cache.
static bool read_emitters_sharing_textures(const mote_place *list) {
    mote_loader *loader = list->reading->loader;
    if (loader->options.cache) {
        return read_emitters(list);
    }
    loader->options.cache = mote_cache_create(&loader->allocator);
    bool read = loader->options.cache ? read_emitters(list) : mote_fail_memory(loader->report);
    mote_cache_destroy(loader->options.cache);
    loader->options.cache = NULL;
    return read;
}

static bool check_version(const mote_place *place) {
    double version = 0;
    if (!mote_place_number(place, &version)) {
        return false;
    }
    if (version > MOTE_FORMAT_VERSION) {
        return mote_document_fail(place->reading->document, place->node, MOTE_ERROR_UNSUPPORTED,
                                  "this file is of format version %g, and this release reads up to %d; update mote",
                                  version, MOTE_FORMAT_VERSION);
    }
    return version == 1 || version == 2 ||
           mote_document_fail(place->reading->document, place->node, MOTE_ERROR_INVALID,
                              "mote: there is no format version %g; use 1 or 2", version);
}

bool mote_native_effect(const mote_place *object) {
    const mote_reading *reading = object->reading;
    mote_place parameters = mote_place_find(object, "parameters"), emitters = mote_place_find(object, "emitters");
    if (!emitters.node) {
        return mote_document_fail(reading->document, object->node, MOTE_ERROR_INVALID,
                                  "\"emitters\" is missing; add \"emitters\": [{...}] and put the properties there");
    }
    if (parameters.node && mote_native_is_version_1(reading)) {
        mote_document_warn(reading->document, parameters.node,
                           "parameters: ignored, since it needs format 2; write \"mote\": 2");
        parameters.node = NULL;
    }
    return mote_native_parameters(&parameters) && read_emitters_sharing_textures(&emitters);
}

bool mote_read_native(mote_reading *reading) {
    reading->made_atlases = mote_reading_scratch(reading, 1, sizeof *reading->made_atlases);
    if (!reading->made_atlases) {
        return false;
    }
    static const char *const keys[] = {"mote", "parameters", "emitters", "$schema", NULL};
    mote_place root = {reading, reading->document->root, ""};
    mote_place version = mote_place_find(&root, "mote");
    if (!check_version(&version)) {
        return false;
    }
    mote_place_warn_of_other_keys(&root, keys);
    return mote_native_effect(&root);
}
