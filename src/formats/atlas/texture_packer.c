// TexturePacker's JSON, hash or array, and what Phaser, Pixi and Aseprite add to it.
#include "formats/atlas/descriptor.h"

#include <string.h>

static bool read_pair(const mote_document *document, const mote_node *object, const char *first_key, float *first,
                      const char *second_key, float *second) {
    return mote_document_float(document, object, first_key, first) &&
           mote_document_float(document, object, second_key, second);
}

static bool read_trim(const mote_document *document, const mote_node *item, mote_frame *frame) {
    bool trimmed = true;
    if (!mote_document_bool(document, item, "trimmed", &trimmed)) {
        return false;
    }
    return !trimmed || (read_pair(document, mote_node_find(item, "spriteSourceSize"), "x", &frame->trim_left, "y",
                                  &frame->trim_top) &&
                        read_pair(document, mote_node_find(item, "sourceSize"), "w", &frame->source_width, "h",
                                  &frame->source_height));
}

static bool read_frame(mote_sheet *sheet, const mote_document *document, const mote_node *item, float scale) {
    mote_draft draft =
        mote_builder_draft(&sheet->builder, item->key[0] ? item->key : mote_node_find_text(item, "filename"));
    mote_frame *frame = &draft.frame;
    const mote_node *rectangle = mote_node_find(item, "frame");
    const mote_node *anchor = mote_node_find(item, "anchor");
    if (!mote_node_find(rectangle, "w") || !mote_node_find(rectangle, "h")) {
        return mote_document_fail(
            document, item, MOTE_ERROR_INVALID,
            "frame \"%.200s\" has no \"frame\" with x, y, w and h; export the atlas as TexturePacker JSON",
            frame->name);
    }
    bool rotated = false;
    if (!read_pair(document, rectangle, "x", &frame->x, "y", &frame->y) ||
        !read_pair(document, rectangle, "w", &frame->width, "h", &frame->height) ||
        !read_pair(document, anchor ? anchor : mote_node_find(item, "pivot"), "x", &frame->pivot_x, "y",
                   &frame->pivot_y) ||
        !read_trim(document, item, frame) || !mote_document_bool(document, item, "rotated", &rotated) ||
        !mote_document_float(document, item, "duration", &frame->duration)) {
        return false;
    }
    frame->turn = rotated ? MOTE_TURN_CW : MOTE_TURN_NONE;
    frame->duration /= 1000;
    draft.scale = scale;
    draft.line = item->line;
    // Frames that have durations are an animation, in the order of the file.
    sheet->builder.keeps_order |= frame->duration > 0;
    return mote_sheet_add_polygon(sheet, &draft, document, mote_node_find(item, "verticesUV"),
                                  mote_node_find(item, "triangles"));
}

// `about` holds the picture's name and scale.
static bool read_page(mote_sheet *sheet, const mote_document *document, const mote_node *about,
                      const mote_node *frames) {
    float scale = 1;
    bool premultiplied = false;
    if (!mote_document_float(document, about, "scale", &scale) ||
        !mote_document_bool(document, about, "premultiplyAlpha", &premultiplied)) {
        return false;
    }
    if (scale < 1e-3F || scale > 1e3F) {
        mote_document_warn(document, mote_node_find(about, "scale"), "scale is out of range, and is taken as 1");
        scale = 1;
    }
    if (!mote_sheet_add_page(sheet, mote_node_find_text(about, "image"), premultiplied)) {
        return false;
    }
    for (const mote_node *item = frames ? frames->first : NULL; item; item = item->next) {
        if (!read_frame(sheet, document, item, scale)) {
            return false;
        }
    }
    return true;
}

static bool read_animations(mote_sheet *sheet, const mote_node *animations) {
    if (!animations || animations->kind != MOTE_NODE_OBJECT) {
        return true;
    }
    for (const mote_node *animation = animations->first; animation; animation = animation->next) {
        if (animation->kind != MOTE_NODE_ARRAY) {
            continue;
        }
        if (!mote_builder_add_animation(&sheet->builder, animation->key)) {
            return false;
        }
        for (const mote_node *step = animation->first; step; step = step->next) {
            if (!mote_builder_add_step(&sheet->builder, step->text, 0)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_pack(mote_sheet *sheet, const mote_document *document) {
    const mote_node *root = document->root;
    const mote_node *frames = mote_node_find(root, "frames");
    const mote_node *textures = frames ? NULL : mote_node_find(root, "textures");
    if (frames && !read_page(sheet, document, mote_node_find(root, "meta"), frames)) {
        return false;
    }
    for (const mote_node *page = textures ? textures->first : NULL; page; page = page->next) {
        if (!read_page(sheet, document, page, mote_node_find(page, "frames"))) {
            return false;
        }
    }
    return read_animations(sheet, mote_node_find(root, "animations"));
}

// Pixi's packs all name one another, so each is read once and their own links are not followed.
typedef struct linked_packs {
    mote_sheet *sheet;
    mote_arena arena;
    const char **paths; // of those read so far
    int count;
} linked_packs;

static bool read_linked_file(mote_sheet *sheet, const char *path, mote_file file) {
    mote_loader *loader = sheet->loader;
    mote_document document;
    if (!mote_document_parse(&document, file.bytes, file.size, path, &loader->allocator, loader->report)) {
        return false;
    }
    const char *first_path = sheet->path;
    sheet->path = sheet->builder.name = path;
    sheet->has_page = false;
    bool read = read_pack(sheet, &document);
    sheet->path = sheet->builder.name = first_path;
    mote_document_free(&document);
    return read;
}

static mote_lookup open_linked_pack(mote_loader *loader, const char *path, void *context) {
    linked_packs *packs = context;
    for (int i = 0; i < packs->count; i++) {
        if (strcmp(packs->paths[i], path) == 0) {
            return MOTE_FOUND;
        }
    }
    mote_file file;
    mote_lookup result = mote_file_open(loader, path, &file);
    if (result != MOTE_FOUND) {
        return result;
    }
    const char *kept = mote_arena_text(&packs->arena, path);
    packs->paths[packs->count++] = kept;
    bool read = kept ? read_linked_file(packs->sheet, kept, file) : mote_fail_memory(loader->report);
    mote_file_close(loader, &file);
    return read ? MOTE_FOUND : MOTE_FAILED;
}

static bool follow_link(linked_packs *packs, const mote_document *document, const mote_node *link) {
    mote_sheet *sheet = packs->sheet;
    mote_path name;
    mote_lookup result = MOTE_MISSING;
    if (mote_path_set(&name, link->text) &&
        (mote_names_descriptor(name.text) || mote_path_add_ending(&name, ".json"))) {
        result = mote_search(sheet->loader, sheet->path, name.text, open_linked_pack, packs);
    }
    if (result == MOTE_MISSING) {
        mote_document_fail(document, link, MOTE_ERROR_FILE,
                           "the linked pack \"%.200s\" is not found; put it beside this one", link->text);
    }
    return result == MOTE_FOUND;
}

static bool read_linked_packs(mote_sheet *sheet, const mote_document *document, const mote_node *links) {
    if (links->count >= MOTE_MAX_PAGES) {
        return mote_document_fail(document, links, MOTE_ERROR_LIMIT,
                                  "the atlas is past the limit of %d pages; split it", MOTE_MAX_PAGES);
    }
    linked_packs packs = {.sheet = sheet, .arena = {.allocator = sheet->loader->allocator}};
    packs.paths = mote_arena_allocate(&packs.arena, (size_t)links->count + 1, sizeof(const char *));
    if (!packs.paths) {
        return mote_fail_memory(document->report);
    }
    packs.paths[packs.count++] = sheet->path;
    const mote_node *link = links->first;
    while (link && follow_link(&packs, document, link)) {
        link = link->next;
    }
    mote_arena_free(&packs.arena);
    return link == NULL;
}

bool mote_read_json_atlas(mote_sheet *sheet, const mote_document *document) {
    const mote_node *meta = mote_node_find(document->root, "meta");
    const mote_node *tags = mote_node_find(meta, "frameTags");
    const mote_node *links = mote_node_find(meta, "related_multi_packs");
    if (mote_node_find(document->root, "images") && !meta) {
        return mote_document_fail(document, NULL, MOTE_ERROR_UNSUPPORTED,
                                  "mote does not read CreateJS sprite sheets; export it as TexturePacker JSON");
    }
    return read_pack(sheet, document) && (!tags || mote_read_aseprite_tags(sheet, document, tags)) &&
           (!links || read_linked_packs(sheet, document, links));
}
