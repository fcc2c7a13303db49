#include "formats/output/content.h"

#include "bundle/format.h"
#include "formats/document/text.h"
#include "formats/output/outputs.h"

#include <string.h>

static bool has_signature(const uint8_t *bytes, size_t size, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return size >= offset + length && memcmp(bytes + offset, signature, length) == 0;
}

static mote_content_kind binary_kind(const uint8_t *bytes, size_t size) {
    if (mote_is_bundle(bytes, size)) {
        return MOTE_CONTENT_BUNDLE;
    }
    if (has_signature(bytes, size, 0, "RIFF") && has_signature(bytes, size, 8, "WEBP")) {
        return MOTE_CONTENT_WEBP;
    }
    if (has_signature(bytes, size, 0, "GIF8")) {
        return MOTE_CONTENT_GIF;
    }
    return has_signature(bytes, size, 0, "\x89PNG") ? MOTE_CONTENT_PNG : MOTE_CONTENT_OTHER;
}

static mote_content_kind json_kind(const mote_node *root) {
    const mote_node *meta = mote_node_find(root, "meta");
    if (mote_node_find(root, "mote")) {
        return MOTE_CONTENT_EFFECT;
    }
    if (mote_node_find(root, "behaviors") && mote_node_find(root, "lifetime")) {
        return MOTE_CONTENT_PIXI_EFFECT;
    }
    if (strcmp(mote_node_find_text(meta, "app"), "mote") != 0) {
        return MOTE_CONTENT_OTHER;
    }
    return mote_node_find(meta, "bakedFps") ? MOTE_CONTENT_BAKED_ATLAS : MOTE_CONTENT_PACKED_ATLAS;
}

static mote_content_kind document_kind(const mote_document *document) {
    if (document->syntax == MOTE_SYNTAX_XML) {
        return mote_text_alike(document->root->key, "particleEmitterConfig") ? MOTE_CONTENT_PEX_EFFECT
                                                                             : MOTE_CONTENT_OTHER;
    }
    if (document->syntax == MOTE_SYNTAX_PLIST) {
        return mote_node_find(document->root, "maxParticles") ? MOTE_CONTENT_PLIST_EFFECT : MOTE_CONTENT_OTHER;
    }
    return json_kind(document->root);
}

bool mote_content_read(mote_content *content, const void *bytes, size_t size, const mote_allocator *allocator) {
    *content = (mote_content){.kind = binary_kind(bytes, size)};
    if (size == 0 || mote_syntax_of(bytes, size) == MOTE_SYNTAX_OTHER) {
        return true;
    }
    mote_report report;
    mote_report_reset(&report);
    if (mote_document_parse(&content->document, bytes, size, "", allocator, &report)) {
        content->document.report = NULL;
        content->kind = document_kind(&content->document);
    } else {
        content->document = (mote_document){0};
    }
    return report.status != MOTE_ERROR_MEMORY;
}

void mote_content_free(mote_content *content) {
    if (content->document.root) {
        mote_document_free(&content->document);
    }
}

const char *mote_content_describe(mote_content_kind kind) {
    static const char *const descriptions[] = {
        [MOTE_CONTENT_OTHER] = "of a kind that mote knows",
        [MOTE_CONTENT_PNG] = "a PNG",
        [MOTE_CONTENT_GIF] = "a GIF",
        [MOTE_CONTENT_WEBP] = "a WebP",
        [MOTE_CONTENT_EFFECT] = "an effect in mote's format",
        [MOTE_CONTENT_PACKED_ATLAS] = "an atlas that mote packed",
        [MOTE_CONTENT_BAKED_ATLAS] = "the atlas of a sheet that mote baked",
        [MOTE_CONTENT_PLIST_EFFECT] = "a Particle Designer plist",
        [MOTE_CONTENT_PEX_EFFECT] = "a .pex effect",
        [MOTE_CONTENT_PIXI_EFFECT] = "a pixi effect of version 5",
        [MOTE_CONTENT_BUNDLE] = "a bundle",
    };
    return descriptions[kind];
}

const char *mote_content_mark(const mote_content *content) {
    const mote_node *root = content->document.root;
    switch (content->kind) {
    case MOTE_CONTENT_PEX_EFFECT:
        return mote_node_find_text(mote_node_find(root, MOTE_EXPORTED_SIDE_FILE_KEY), "value");
    case MOTE_CONTENT_PLIST_EFFECT:
    case MOTE_CONTENT_PIXI_EFFECT:
        return mote_node_find_text(root, MOTE_EXPORTED_SIDE_FILE_KEY);
    default:
        return mote_node_find_text(mote_node_find(root, "meta"), MOTE_SIDE_FILE_KEY);
    }
}

// Only these keys count: the name of a frame may look like a file's too.
static bool is_reference(const mote_node *parent, const mote_node *node) {
    return node->kind == MOTE_NODE_TEXT && (strcmp(node->key, "image") == 0 || strcmp(node->key, "atlas") == 0 ||
                                            strcmp(parent->key, "related_multi_packs") == 0);
}

static bool visit_below(const mote_node *parent, mote_reference_visitor *visit, void *context) {
    for (const mote_node *node = parent->first; node; node = node->next) {
        if (!(is_reference(parent, node) ? visit(context, node->text) : visit_below(node, visit, context))) {
            return false;
        }
    }
    return true;
}

bool mote_content_visit_references(const mote_content *content, mote_reference_visitor *visit, void *context) {
    bool is_motes_own = content->kind == MOTE_CONTENT_EFFECT || content->kind == MOTE_CONTENT_PACKED_ATLAS ||
                        content->kind == MOTE_CONTENT_BAKED_ATLAS;
    return !is_motes_own || visit_below(content->document.root, visit, context);
}
