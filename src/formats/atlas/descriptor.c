#include "formats/atlas/descriptor.h"

#include "formats/document/text.h"

// The PNG beside the descriptor that has its name.
static mote_lookup open_namesake(mote_sheet *sheet, mote_loaded_page *loaded) {
    mote_path name;
    if (!mote_path_set(&name, mote_path_name(sheet->path)) ||
        (mote_text_ends_like(name.text, ".txt") && !mote_path_set_ending(&name, "")) ||
        !mote_path_set_ending(&name, ".png")) {
        return MOTE_MISSING;
    }
    return mote_search(sheet->loader, sheet->path, name.text, mote_open_page, loaded);
}

// With no pixels wanted, a page needs only its name.
static bool add_blank_page(mote_sheet *sheet, const char *name) {
    mote_path path;
    if (!mote_path_beside(&path, sheet->path, mote_path_name(name[0] ? name : sheet->path)) ||
        (!name[0] && !mote_path_set_ending(&path, ".png"))) {
        path.text[0] = '\0';
    }
    return mote_builder_add_page(&sheet->builder, mote_page_create(&sheet->loader->allocator, path.text, 1, 1));
}

static bool refuse_missing(const mote_sheet *sheet, const char *name) {
    mote_report *report = sheet->loader->report;
    if (!name[0]) {
        return mote_fail(report, MOTE_ERROR_FILE, "%s: it names no picture; put a PNG of the same name beside it",
                         sheet->path);
    }
    return mote_fail(report, MOTE_ERROR_FILE, "%s: its picture \"%.200s\" is not found; put it beside the descriptor",
                     sheet->path, name);
}

static bool add_found_page(mote_sheet *sheet, const char *name, mote_lookup result, mote_loaded_page loaded) {
    mote_report *report = sheet->loader->report;
    bool skip_pixels = sheet->loader->options.skip_pixels;
    if (result == MOTE_FAILED && skip_pixels && report->status == MOTE_ERROR_UNSUPPORTED) {
        report->status = MOTE_OK;
        report->error[0] = '\0';
        result = MOTE_MISSING;
    }
    if (result == MOTE_MISSING) {
        return skip_pixels ? add_blank_page(sheet, name) : refuse_missing(sheet, name);
    }
    if (sheet->builder.atlas->page_count == 0) {
        sheet->image_kind = loaded.kind;
    }
    return result == MOTE_FOUND && mote_builder_add_page(&sheet->builder, loaded.page);
}

bool mote_sheet_add_page(mote_sheet *sheet, const char *name, bool premultiplied) {
    if (sheet->builder.atlas->page_count == MOTE_MAX_PAGES) {
        return mote_fail(sheet->loader->report, MOTE_ERROR_LIMIT,
                         "%s: the atlas is past the limit of %d pages; split it", sheet->path, MOTE_MAX_PAGES);
    }
    mote_loaded_page loaded = {0};
    mote_lookup result = mote_search_picture(sheet->loader, sheet->path, name, mote_open_page, &loaded);
    // The namesake stands for a descriptor's first page only; for a later one it would be the wrong picture.
    if (result == MOTE_MISSING && !sheet->has_page) {
        result = open_namesake(sheet, &loaded);
    }
    sheet->has_page = true;
    if (result == MOTE_FOUND && !loaded.page->texture) {
        loaded.page->premultiplied |= premultiplied;
        // A version 2 PVR cannot say so itself.
        loaded.kind = premultiplied && loaded.kind == MOTE_IMAGE_STRAIGHT_PVR ? MOTE_IMAGE_RGBA : loaded.kind;
    }
    return add_found_page(sheet, name, result, loaded);
}

bool mote_sheet_add_namesake_page(mote_sheet *sheet, const char *name) {
    mote_loaded_page loaded = {0};
    mote_lookup result = open_namesake(sheet, &loaded);
    if (result == MOTE_MISSING) {
        result = mote_search_picture(sheet->loader, sheet->path, name, mote_open_page, &loaded);
    }
    return add_found_page(sheet, name, result, loaded);
}

static bool read_document(mote_sheet *sheet, const mote_document *document) {
    const mote_node *root = document->root;
    if (document->syntax == MOTE_SYNTAX_XML && mote_text_alike(root->key, "TextureAtlas")) {
        return mote_read_starling_atlas(sheet, document);
    }
    if (document->syntax == MOTE_SYNTAX_PLIST && mote_node_find(root, "frames")) {
        return mote_read_cocos_atlas(sheet, document);
    }
    if (document->syntax == MOTE_SYNTAX_JSON && (mote_node_find(root, "frames") || mote_node_find(root, "textures"))) {
        return mote_read_json_atlas(sheet, document);
    }
    bool is_effect =
        mote_node_find(root, "maxParticles") || mote_node_find(root, "emitters") || mote_node_find(root, "lifetime");
    return mote_document_fail(document, root, MOTE_ERROR_INVALID, "this is %s; give an atlas's descriptor or a picture",
                              is_effect ? "an effect, not an atlas" : "not an atlas: it lists no frames");
}

static bool read_any(mote_sheet *sheet, mote_file file) {
    if (mote_is_fenced_json(file.bytes, file.size)) {
        return mote_fail(sheet->loader->report, MOTE_ERROR_INVALID, "%s: this is " MOTE_FENCED_JSON, sheet->path);
    }
    if (mote_syntax_of(file.bytes, file.size) == MOTE_SYNTAX_OTHER) {
        return mote_read_libgdx_atlas(sheet, file);
    }
    mote_loader *loader = sheet->loader;
    mote_document document;
    if (!mote_document_parse(&document, file.bytes, file.size, sheet->path, &loader->allocator, loader->report)) {
        return false;
    }
    bool read = read_document(sheet, &document);
    mote_document_free(&document);
    return read;
}

mote_atlas *mote_read_descriptor(mote_loader *loader, mote_file file, const char *path) {
    mote_sheet sheet = {.loader = loader, .path = path[0] ? path : "atlas"};
    bool complete =
        mote_builder_begin(&sheet.builder, sheet.path, &loader->allocator, loader->report) && read_any(&sheet, file);
    const mote_origin origin = {
        .kind = path[0] ? MOTE_ORIGIN_DESCRIPTOR : MOTE_ORIGIN_MEMORY, .image_kind = sheet.image_kind, .path = path};
    sheet.builder.packing = loader->packing;
    return mote_builder_finish(&sheet.builder, complete, &origin);
}
