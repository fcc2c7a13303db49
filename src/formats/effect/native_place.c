// Paths into a document, and the plain things found at them.
#include "formats/document/text.h"
#include "formats/effect/native.h"
#include "formats/effect/suggest.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

mote_place mote_place_member(const mote_place *parent, const mote_node *node) {
    mote_place place = {parent->reading, node, ""};
    snprintf(place.path, sizeof place.path, "%.60s%s%.30s", parent->path, parent->path[0] ? "." : "", node->key);
    return place;
}

mote_place mote_place_item(const mote_place *parent, const mote_node *node, int index) {
    mote_place place = {parent->reading, node, ""};
    snprintf(place.path, sizeof place.path, "%.80s[%d]", parent->path, index);
    return place;
}

mote_place mote_place_find(const mote_place *parent, const char *key) {
    const mote_node *node = mote_node_find(parent->node, key);
    return node ? mote_place_member(parent, node) : (mote_place){parent->reading, NULL, ""};
}

bool mote_place_expected(const mote_place *place, const char *what) {
    static const char *const kinds[] = {"null", "true or false", "a number", "text", "this list", "an object"};
    const mote_node *node = place->node;
    const char *quote = node->kind == MOTE_NODE_TEXT ? "\"" : "";
    mote_document_fail(place->reading->document, node, MOTE_ERROR_INVALID, "%s: expected %s, not %s%.80s%s",
                       place->path, what, quote, *quote ? node->text : kinds[node->kind], quote);
    return false;
}

bool mote_place_check_count(const mote_place *place, int limit) {
    return place->node->count <= limit ||
           mote_document_fail(place->reading->document, place->node, MOTE_ERROR_LIMIT,
                              "%s: %d entries are past the limit of %d", place->path, place->node->count, limit);
}

bool mote_place_warnings_are_full(const mote_place *place) {
    mote_report *report = place->reading->loader->report;
    bool full = report->warning_count >= 200;
    report->warning_count += full;
    return full;
}

void mote_place_warn_of_other_keys(const mote_place *place, const char *const *keys) {
    for (const mote_node *member = place->node->first; member; member = member->next) {
        const char *const *key = keys;
        while (*key && strcmp(*key, member->key) != 0) {
            key++;
        }
        if (!*key && !mote_place_warnings_are_full(place)) {
            mote_document_warn(place->reading->document, member, "%s: unknown key, ignored; did you mean \"%s\"?",
                               mote_place_member(place, member).path, mote_nearest_word(member->key, keys));
        }
    }
}

bool mote_place_number(const mote_place *place, double *number) {
    const mote_node *node = place->node;
    if (node->kind == MOTE_NODE_NUMBER && !(fabs(node->number) <= FLT_MAX)) {
        return mote_document_fail(place->reading->document, node, MOTE_ERROR_INVALID,
                                  "%s: the number is too large to be finite", place->path);
    }
    return (node->kind != MOTE_NODE_BOOL && mote_node_number(node, number) && fabs(*number) <= FLT_MAX) ||
           mote_place_expected(place, "a number");
}

bool mote_place_float(const mote_place *place, float *number) {
    double wide = 0;
    if (!mote_place_number(place, &wide)) {
        return false;
    }
    *number = (float)wide;
    return true;
}

bool mote_place_choice(const mote_place *place, const char *const *choices, int *index) {
    for (*index = 0; choices[*index]; ++*index) {
        if (mote_text_alike(place->node->text, choices[*index])) {
            return true;
        }
    }
    char list[256] = "one of";
    for (int i = 0; choices[i]; i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s \"%s\"", i > 0 ? "," : "", choices[i]);
    }
    return mote_place_expected(place, list);
}
