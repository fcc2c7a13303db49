// A Particle Designer file's blend pair, with its engine's rules for premultiplying.
#include "atlas/atlas.h"
#include "formats/document/text.h"
#include "formats/effect/designer.h"

typedef struct blend {
    mote_factor source, destination;
    bool premultiply_color, premultiply_texture;
} blend;

// On an opaque screen destination alpha is 1, which leaves nothing for SRC_ALPHA_SATURATE.
static const struct {
    int gl, creator3;
    const char *name; // in files of Starling's FF extension
    mote_factor factor;
} factors[] = {
    {0, 0, "ZERO", MOTE_FACTOR_ZERO},
    {1, 1, "ONE", MOTE_FACTOR_ONE},
    {768, 6, "SOURCE_COLOR", MOTE_FACTOR_SRC_COLOR},
    {769, 8, "ONE_MINUS_SOURCE_COLOR", MOTE_FACTOR_ONE_MINUS_SRC_COLOR},
    {770, 2, "SOURCE_ALPHA", MOTE_FACTOR_SRC_ALPHA},
    {771, 4, "ONE_MINUS_SOURCE_ALPHA", MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
    {772, 3, "DESTINATION_ALPHA", MOTE_FACTOR_ONE},
    {773, 5, "ONE_MINUS_DESTINATION_ALPHA", MOTE_FACTOR_ZERO},
    {774, 7, "DESTINATION_COLOR", MOTE_FACTOR_DST_COLOR},
    {775, 9, "ONE_MINUS_DESTINATION_COLOR", MOTE_FACTOR_ONE_MINUS_DST_COLOR},
    {776, 10, "SOURCE_ALPHA_SATURATE", MOTE_FACTOR_ZERO},
};

enum {
    FACTOR_COUNT = sizeof factors / sizeof factors[0],
    ROW_ZERO = 0,
    ROW_ONE = 1,
    ROW_SOURCE_ALPHA = 4,
    ROW_ONE_MINUS_SOURCE_ALPHA = 5,
};

static int find_row(mote_designer *designer, const char *key, int creator_default) {
    const mote_node *node = mote_node_find(designer->keys, key);
    for (int row = 0; node && row < FACTOR_COUNT; row++) {
        if (mote_text_alike(node->text, factors[row].name)) {
            return row;
        }
    }
    double number = mote_import_number(&designer->import, designer->keys, key, 0);
    bool is_creator = designer->dialect == MOTE_DIALECT_CREATOR;
    if (is_creator && number == 0) {
        return creator_default;
    }
    // Starling takes all but the last.
    bool is_starling = designer->dialect == MOTE_DIALECT_STARLING;
    for (int row = 0; row < FACTOR_COUNT - is_starling; row++) {
        if (number == factors[row].gl || (is_creator && number == factors[row].creator3)) {
            return row;
        }
    }
    if (is_starling) {
        mote_document_fail(designer->import.document, node, MOTE_ERROR_INVALID,
                           "%s: %g is no blend factor; use 0, 1 or 768 to 775", key, number);
        return ROW_ONE;
    }
    int fallback = designer->dialect == MOTE_DIALECT_SOLAR2D ? ROW_ZERO : ROW_ONE;
    mote_document_warn(designer->import.document, node, "%s: %g is no blend factor, and is read as %d, %s", key, number,
                       factors[fallback].gl, factors[fallback].name);
    return fallback;
}

bool mote_designer_is_creator3_factor(const mote_node *node) {
    double number = 0;
    mote_node_number(node, &number);
    for (int row = 0; row < FACTOR_COUNT; row++) {
        if (number == factors[row].creator3 && number != factors[row].gl) {
            return true;
        }
    }
    return false;
}

static const mote_atlas *texture_in_use(const mote_texture *texture) {
    return texture->type == MOTE_TEXTURE_MULTI && texture->atlas ? texture->atlas
           : texture->image                                      ? texture->image
                                                                 : texture->atlas;
}

static blend blend_at_home(mote_designer *designer, mote_image_kind kind) {
    int source = find_row(designer, "blendFuncSource", ROW_SOURCE_ALPHA);
    int destination = find_row(designer, "blendFuncDestination", ROW_ONE_MINUS_SOURCE_ALPHA);
    blend home = {factors[source].factor, factors[destination].factor, false,
                  designer->dialect != MOTE_DIALECT_CREATOR || designer->is_texture_premultiplied};
    if (designer->dialect == MOTE_DIALECT_STARLING) {
        home.premultiply_color = true;
    } else if (designer->dialect == MOTE_DIALECT_COCOS2DX) {
        bool is_special_pair = source == ROW_ONE && destination == ROW_ONE_MINUS_SOURCE_ALPHA;
        // It premultiplies RGBA PNG itself, and libtiff does so for TIFF.
        home.premultiply_texture = kind == MOTE_IMAGE_RGBA || kind == MOTE_IMAGE_TIFF;
        home.premultiply_color = is_special_pair && home.premultiply_texture;
        home.source = is_special_pair && !home.premultiply_texture ? MOTE_FACTOR_SRC_ALPHA : home.source;
    }
    return home;
}

// The native blend that draws the same picture, and batches with others; or custom.
static mote_blend native_blend(blend home, bool opaque_color, bool opaque_texture) {
    bool straight = (opaque_color || !home.premultiply_color) && (opaque_texture || !home.premultiply_texture);
    bool premultiplied = (opaque_color || home.premultiply_color) && (opaque_texture || home.premultiply_texture);
    bool alpha_applied_once =
        (home.source == MOTE_FACTOR_SRC_ALPHA && straight) || (home.source == MOTE_FACTOR_ONE && premultiplied);
    if (alpha_applied_once && home.destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA) {
        return MOTE_BLEND_NORMAL;
    }
    if (alpha_applied_once && home.destination == MOTE_FACTOR_ONE) {
        return MOTE_BLEND_ADDITIVE;
    }
    if (premultiplied && home.source == MOTE_FACTOR_DST_COLOR && home.destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA) {
        return MOTE_BLEND_MULTIPLY;
    }
    if (premultiplied && home.source == MOTE_FACTOR_ONE && home.destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOR) {
        return MOTE_BLEND_SCREEN;
    }
    return MOTE_BLEND_CUSTOM;
}

void mote_designer_blend(mote_designer *designer) {
    mote_import *import = &designer->import;
    const mote_atlas *atlas = texture_in_use(&import->emitter->texture);
    mote_image_kind kind = atlas ? mote_atlas_origin(atlas)->image_kind : MOTE_IMAGE_RGBA;
    blend home = blend_at_home(designer, kind);

    const mote_color_value *color = &import->emitter->color;
    bool opaque_color = color->start.min[3] >= 1 && (color->form == MOTE_FORM_CONSTANT || color->end.min[3] >= 1);
    mote_blend native = native_blend(home, opaque_color, kind == MOTE_IMAGE_OPAQUE);
    mote_import_set(import, MOTE_PROP_BLEND, native);
    if (native == MOTE_BLEND_CUSTOM) {
        mote_import_set(import, MOTE_PROP_BLEND_SOURCE, home.source);
        mote_import_set(import, MOTE_PROP_BLEND_DESTINATION, home.destination);
        mote_import_set(import, MOTE_PROP_BLEND_PREMULTIPLY_COLOR, home.premultiply_color);
        mote_import_set(import, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE, home.premultiply_texture);
    }
}
