// Aseprite's tags, as animations. Its frames are TexturePacker's.
#include "formats/atlas/aseprite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_count(const mote_document *document, const mote_node *tag, const char *key, int *count) {
    double number = 0;
    if (!mote_document_number(document, tag, key, &number)) {
        return false;
    }
    *count = (int)fmax(-1, fmin(number, 1e9));
    return true;
}

static bool read_tag(const mote_document *document, const mote_node *node, mote_aseprite_tag *tag) {
    *tag = (mote_aseprite_tag){.node = node, .name = mote_node_find_text(node, "name")};
    if (!mote_node_find(node, "from") || !mote_node_find(node, "to")) {
        return mote_document_fail(document, node, MOTE_ERROR_INVALID,
                                  "tag \"%.200s\" lacks \"from\" or \"to\"; export the sheet again", tag->name);
    }
    return read_count(document, node, "from", &tag->from) && read_count(document, node, "to", &tag->to) &&
           read_count(document, node, "repeat", &tag->repeat);
}

static int compare_tags(const void *first, const void *second) {
    const mote_aseprite_tag *a = *(mote_aseprite_tag *const *)first;
    const mote_aseprite_tag *b = *(mote_aseprite_tag *const *)second;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

static void warn_of_equal_names(const mote_aseprite_tags *tags) {
    const mote_aseprite_tag *previous = NULL;
    for (int i = 0; i < tags->count; i++) {
        const mote_aseprite_tag *tag = tags->by_name[i];
        if (tag->frames.count == 0) {
            continue;
        }
        if (previous && strcmp(previous->name, tag->name) == 0) {
            mote_document_warn(tags->document, tag->node,
                               "tag \"%.200s\" has the name of an earlier tag, which plays in its place; rename one",
                               tag->name);
        }
        previous = tag;
    }
}

// Each way of a ping-pong counts as one repeat, and the frame where it turns shows once.
static int64_t step_count(const mote_aseprite_tag *tag, bool ping_pong) {
    int64_t count = tag->frames.count;
    if (tag->repeat <= 0) {
        return ping_pong ? 2 * count - 2 : count;
    }
    return ping_pong ? tag->repeat * (count - 1) + 1 : tag->repeat * count;
}

static bool add_animation(mote_builder *builder, const mote_document *document, const mote_aseprite_tag *tag) {
    const char *direction = mote_node_find_text(tag->node, "direction");
    int count = tag->frames.count;
    bool reverse = strstr(direction, "reverse") != NULL;
    bool ping_pong = strstr(direction, "pingpong") != NULL;
    if (!reverse && !ping_pong && direction[0] && strcmp(direction, "forward") != 0) {
        mote_document_warn(document, tag->node,
                           "tag \"%.200s\" plays forward, as \"%.40s\" is no direction; use forward, reverse, pingpong "
                           "or pingpong_reverse",
                           tag->name, direction);
    }
    ping_pong = ping_pong && count > 1;
    int period = ping_pong ? 2 * count - 2 : count;
    bool added = mote_builder_add_animation(builder, tag->name);
    for (int64_t step = 0; added && step < step_count(tag, ping_pong); step++) {
        int phase = (int)(step % period);
        int along = phase < count ? phase : period - phase;
        added = mote_builder_add_step(builder, NULL, tag->frames.first + (reverse ? count - 1 - along : along));
    }
    return added;
}

static int compare_frames(const void *first, const void *second) {
    return mote_compare_names(((const mote_draft *)first)->frame.name, ((const mote_draft *)second)->frame.name);
}

// A tool that sorts JSON keys puts "fx 10" before "fx 2", which Aseprite never does.
static void undo_key_sorting(mote_builder *builder) {
    bool is_misordered = false;
    for (size_t i = 1; i < builder->draft_count; i++) {
        const char *previous = builder->drafts[i - 1].frame.name;
        const char *name = builder->drafts[i].frame.name;
        if (strcmp(previous, name) >= 0) {
            return;
        }
        size_t stem = strcspn(name, "0123456789");
        is_misordered |= strncmp(previous, name, stem) == 0 && mote_compare_names(previous, name) > 0;
    }
    if (!is_misordered) {
        return;
    }
    qsort(builder->drafts, builder->draft_count, sizeof *builder->drafts, compare_frames);
    for (size_t i = 0; i < builder->draft_count; i++) {
        builder->drafts[i].number = (int)i;
    }
}

bool mote_read_aseprite_tags(mote_sheet *sheet, const mote_document *document, const mote_node *list) {
    mote_builder *builder = &sheet->builder;
    builder->keeps_order = true;
    undo_key_sorting(builder);
    if (builder->draft_count == 0 || list->count == 0) {
        return true;
    }
    mote_aseprite_tags tags = {
        .document = document,
        .items = mote_arena_allocate(&builder->scratch, (size_t)list->count, sizeof(mote_aseprite_tag)),
        .by_name = mote_arena_allocate(&builder->scratch, (size_t)list->count, sizeof(mote_aseprite_tag *))};
    if (!tags.items || !tags.by_name) {
        return mote_fail_memory(document->report);
    }
    for (const mote_node *node = list->first; node; node = node->next, tags.count++) {
        tags.by_name[tags.count] = &tags.items[tags.count];
        if (!read_tag(document, node, &tags.items[tags.count])) {
            return false;
        }
    }
    qsort((void *)tags.by_name, (size_t)tags.count, sizeof(mote_aseprite_tag *), compare_tags);
    if (!mote_locate_aseprite_tags(builder, &tags)) {
        return false;
    }
    warn_of_equal_names(&tags);
    for (const mote_aseprite_tag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        if (tag->frames.count <= tag->to - tag->from || tag->frames.count == 0) {
            mote_document_warn(document, tag->node,
                               "tag \"%.200s\" reaches frames that were not exported, which are left out", tag->name);
        }
        if (tag->frames.count > 0 && !add_animation(builder, document, tag)) {
            return false;
        }
    }
    return true;
}
