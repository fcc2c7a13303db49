// Reads the effect that an entry of mote's own format stands for.
#include "effect/emitter.h"
#include "effect/nesting.h"
#include "formats/effect/native.h"
#include "formats/file/search.h"

#include <stdio.h>
#include <string.h>

typedef struct search {
    const mote_place *place;
    mote_effect *effect;
} search;

// From `first` down to `reading`.
static void list_files(const mote_reading *reading, const mote_reading *first, char *text, size_t size) {
    if (reading != first) {
        list_files(reading->outer, first, text, size);
    }
    if (reading == first || reading->document != reading->outer->document) {
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s, which nests ", reading->path);
    }
}

static bool check_chain(const mote_place *place, const char *path) {
    int depth = 0;
    for (const mote_reading *outer = place->reading; outer; outer = outer->outer, depth++) {
        if (path && strcmp(outer->path, path) == 0) {
            char files[400] = "";
            list_files(place->reading, outer, files, sizeof files);
            return mote_document_fail(place->reading->document, place->node, MOTE_ERROR_INVALID,
                                      "%s: this makes a cycle: %s%s; remove one of those entries", place->path, files,
                                      path);
        }
    }
    return depth <= MOTE_MAX_EFFECT_DEPTH ||
           mote_document_fail(place->reading->document, place->node, MOTE_ERROR_LIMIT,
                              "%s: effects are nested past the limit of %d deep", place->path, MOTE_MAX_EFFECT_DEPTH);
}

// At any depth. NULL if it nests no such file.
static mote_effect *find_nested_file(const mote_effect *effect, const char *path) {
    mote_effect *found = NULL;
    for (int n = 0; !found && n < effect->emitter_count; n++) {
        mote_effect *nested = effect->emitters[n]->effect;
        if (nested) {
            found = nested->path && strcmp(nested->path, path) == 0 ? nested : find_nested_file(nested, path);
        }
    }
    return found;
}

static mote_lookup try_file(mote_loader *loader, const char *path, void *context) {
    search *found = context;
    // A file is read once, however many others nest it.
    for (const mote_reading *reading = found->place->reading; reading; reading = reading->outer) {
        found->effect = mote_effect_retain(find_nested_file(reading->effect, path));
        if (found->effect) {
            return MOTE_FOUND;
        }
    }
    mote_file file;
    mote_lookup lookup = mote_file_open(loader, path, &file);
    if (lookup != MOTE_FOUND) {
        return lookup;
    }
    mote_file_close(loader, &file);
    found->effect = check_chain(found->place, path) ? mote_read_effect_file(loader, path, found->place->reading) : NULL;
    return found->effect ? MOTE_FOUND : MOTE_FAILED;
}

static mote_effect *read_file(const mote_place *place) {
    const mote_reading *reading = place->reading;
    search found = {place, NULL};
    if (mote_search(reading->loader, reading->path, place->node->text, try_file, &found) == MOTE_MISSING) {
        mote_document_fail(reading->document, place->node, MOTE_ERROR_FILE,
                           "%s: effect not found: %.400s; paths count from this file's folder", place->path,
                           place->node->text);
    }
    return found.effect;
}

static mote_effect *read_inline(const mote_place *place) {
    static const char *const keys[] = {"parameters", "emitters", "mote", NULL};
    if (!check_chain(place, NULL)) {
        return NULL;
    }
    mote_reading inner = *place->reading;
    inner.outer = place->reading;
    inner.effect = mote_effect_begin(&inner.loader->allocator);
    mote_place object = *place;
    object.reading = &inner;
    mote_place_warn_of_other_keys(place, keys);
    if (!inner.effect || !mote_native_effect(&object)) {
        mote_fail_memory(inner.loader->report);
        mote_effect_release(inner.effect);
        return NULL;
    }
    return inner.effect;
}

mote_effect *mote_native_nested_effect(const mote_place *place) {
    if (place->node->kind == MOTE_NODE_OBJECT) {
        return read_inline(place);
    }
    if (place->node->kind != MOTE_NODE_TEXT || !*place->node->text) {
        mote_place_expected(place, "the path of an effect file");
        return NULL;
    }
    return read_file(place);
}

bool mote_native_flatten(const mote_place *entries) {
    const mote_reading *reading = entries->reading;
    int index = 0;
    if (mote_effect_flatten_entries(reading->effect, &index, reading->loader->report)) {
        return true;
    }
    const mote_node *node = entries->node->first;
    for (; index > 0; index--) {
        node = node->next;
    }
    return mote_reading_locate_error(reading, node, "");
}
