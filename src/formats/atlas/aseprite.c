// Aseprite's tags, as animations. Its frames are TexturePacker's.
#include "formats/atlas/descriptor.h"

#include <stdlib.h>
#include <string.h>

// The last number in a name such as "man 11.aseprite", or -1.
static long number_in(const char *name) {
    long number = -1;
    for (name += strcspn(name, "0123456789"); *name; name += strcspn(name, "0123456789")) {
        char *end;
        number = strtol(name, &end, 10);
        name = end;
    }
    return number;
}

// Tags count the document's frames. An export that left some out shows it by gaps in the numbers of its names.
static bool names_skip_frames(const mote_builder *builder) {
    long first = number_in(builder->drafts[0].frame.name);
    long last = -1;
    for (size_t i = 0; i < builder->draft_count; i++) {
        long number = number_in(builder->drafts[i].frame.name);
        if (number <= last) {
            return false;
        }
        last = number;
    }
    return (size_t)(last - first) >= builder->draft_count;
}

// How many of the listed frames come before this frame of the document.
static int frames_before(const mote_builder *builder, bool by_name, double frame) {
    int low = 0;
    int high = (int)builder->draft_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if ((double)(by_name ? number_in(builder->drafts[middle].frame.name) : middle) < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool read_tag(mote_builder *builder, const mote_document *document, const mote_node *tag, bool by_name) {
    const char *name = mote_node_find_text(tag, "name");
    double from = 0;
    double to = 0;
    if (!mote_document_number(document, tag, "from", &from) || !mote_document_number(document, tag, "to", &to)) {
        return false;
    }
    int first = frames_before(builder, by_name, from);
    int count = frames_before(builder, by_name, to + 1) - first;
    if (count <= 0 || (!by_name && to >= (double)builder->draft_count)) {
        mote_document_warn(document, tag, "tag \"%.200s\" reaches frames that were not exported, which are left out",
                           name);
    }
    if (count <= 0) {
        return true;
    }
    const char *direction = mote_node_find_text(tag, "direction");
    bool reverse = strstr(direction, "reverse") != NULL;
    int steps = strstr(direction, "pingpong") && count > 2 ? 2 * count - 2 : count;
    bool added = mote_builder_add_animation(builder, name);
    for (int i = 0; added && i < steps; i++) {
        int along = i < count ? i : steps - i;
        added = mote_builder_add_step(builder, NULL, first + (reverse ? count - 1 - along : along));
    }
    return added;
}

bool mote_read_aseprite_tags(mote_sheet *sheet, const mote_document *document, const mote_node *tags) {
    mote_builder *builder = &sheet->builder;
    builder->keeps_order = true;
    bool by_name = builder->draft_count > 0 && names_skip_frames(builder);
    for (const mote_node *tag = tags->first; tag; tag = tag->next) {
        if (!read_tag(builder, document, tag, by_name)) {
            return false;
        }
    }
    return true;
}
