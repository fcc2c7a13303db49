// Finds the blend pair that gives mote's picture in an engine, whose rules for premultiplying are its own.
#include "formats/export/designer.h"

typedef struct blend {
    mote_factor source, destination;
    bool premultiply_color, premultiply_texture;
} blend;

// How many times each alpha multiplies the colour that a particle adds.
typedef struct alpha_powers {
    int color, texture;
} alpha_powers;

static alpha_powers powers_of(blend mode) {
    bool by_source = mode.source == MOTE_FACTOR_SRC_ALPHA;
    return (alpha_powers){mode.premultiply_color + by_source, mode.premultiply_texture + by_source};
}

static blend wanted_blend(mote_export *job) {
    const mote_emitter *emitter = job->emitter;
    MOTE_CLAIM(job, MOTE_PROP_BLEND, MOTE_PROP_BLEND_SOURCE, MOTE_PROP_BLEND_DESTINATION,
               MOTE_PROP_BLEND_PREMULTIPLY_COLOR, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE);
    switch (mote_approximate_blend(job)) {
    case MOTE_BLEND_NORMAL:
        return (blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true, true};
    case MOTE_BLEND_ADDITIVE:
        return (blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ONE, true, true};
    case MOTE_BLEND_MULTIPLY:
        return (blend){MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, true, true};
    case MOTE_BLEND_SCREEN:
        return (blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR, true, true};
    default:
        return (blend){(mote_factor)emitter->blend_source, (mote_factor)emitter->blend_destination,
                       emitter->premultiply_color, emitter->premultiply_texture};
    }
}

// With an RGBA PNG, which is what is written.
static blend blend_in_engine(mote_dialect dialect, mote_factor source, mote_factor destination) {
    bool is_special_pair = source == MOTE_FACTOR_ONE && destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
    return (blend){source, destination,
                   dialect == MOTE_DIALECT_STARLING || (dialect == MOTE_DIALECT_COCOS2DX && is_special_pair),
                   dialect != MOTE_DIALECT_CREATOR};
}

static bool has_opaque_color(const mote_emitter *emitter) {
    bool is_opaque = true;
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        double progress = i / (MOTE_LIFE_SAMPLES - 1.0);
        is_opaque = is_opaque && mote_span_ordered(mote_channel_at(&emitter->color, 3, progress)).min >= 1 &&
                    mote_span_ordered(mote_scalar_at(&emitter->alpha, progress)).min >= 1;
    }
    return is_opaque;
}

static bool reads_color(mote_factor factor) {
    return factor == MOTE_FACTOR_SRC_COLOR || factor == MOTE_FACTOR_ONE_MINUS_SRC_COLOR;
}

static bool reads_alpha(mote_factor factor) {
    return factor == MOTE_FACTOR_SRC_ALPHA || factor == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
}

typedef struct situation {
    mote_dialect dialect;
    bool has_opaque_color, has_opaque_picture, may_change_picture;
} situation;

typedef struct candidate {
    mote_factor source;
    mote_designer_blending blending;
    alpha_powers error; // the engine's less mote's
    int cost;
} candidate;

static candidate try_source(situation given, blend wanted, mote_factor source) {
    alpha_powers goal = powers_of(wanted);
    alpha_powers found = powers_of(blend_in_engine(given.dialect, source, wanted.destination));
    candidate result = {.source = source,
                        .error = {given.has_opaque_color ? 0 : found.color - goal.color,
                                  given.has_opaque_picture ? 0 : found.texture - goal.texture}};
    // An opaque picture cannot be multiplied by its alpha once too often, and where light is only added, it can be made
    // so.
    bool needs_alpha = reads_alpha(wanted.destination) || source == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
    if (given.may_change_picture && (result.error.texture < 0 || (result.error.texture > 0 && !needs_alpha))) {
        bool flattens = result.error.texture > 0;
        result.blending.picture = (mote_picture_changes){.alpha_power = flattens ? goal.texture : -result.error.texture,
                                                         .make_opaque = flattens};
        result.error.texture = 0;
        result.cost = 1;
    }
    result.blending.premultiplies_colors = result.error.color < 0;
    result.cost += 2 * (result.error.texture != 0) + 4 * (result.error.color != 0);
    return result;
}

static double gl_factor(mote_dialect dialect, mote_factor factor) {
    static const int numbers[] = {
        [MOTE_FACTOR_ZERO] = 0,        [MOTE_FACTOR_ONE] = 1,
        [MOTE_FACTOR_SRC_COLOR] = 768, [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = 769,
        [MOTE_FACTOR_SRC_ALPHA] = 770, [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = 771,
        [MOTE_FACTOR_DST_COLOR] = 774, [MOTE_FACTOR_ONE_MINUS_DST_COLOR] = 775,
    };
    // Creator takes 0 as absent. On an opaque screen ONE_MINUS_DST_ALPHA is zero too.
    return dialect == MOTE_DIALECT_CREATOR && factor == MOTE_FACTOR_ZERO ? 773 : numbers[factor];
}

mote_designer_blending mote_designer_write_blend(mote_designer_writer *writer, bool may_change_picture,
                                                 bool has_opaque_picture) {
    situation given = {writer->dialect, has_opaque_color(writer->emitter), has_opaque_picture, may_change_picture};
    blend wanted = wanted_blend(writer->job);
    candidate best = try_source(given, wanted, wanted.source);
    if ((wanted.source == MOTE_FACTOR_ONE || wanted.source == MOTE_FACTOR_SRC_ALPHA) &&
        !reads_color(wanted.destination)) {
        candidate other =
            try_source(given, wanted, wanted.source == MOTE_FACTOR_ONE ? MOTE_FACTOR_SRC_ALPHA : MOTE_FACTOR_ONE);
        best = other.cost < best.cost ? other : best;
    }
    mote_designer_put(writer, "blendFuncSource", gl_factor(writer->dialect, best.source));
    mote_designer_put(writer, "blendFuncDestination", gl_factor(writer->dialect, wanted.destination));
    if (best.error.color != 0) {
        mote_export_note(writer->job, MOTE_PROP_BLEND,
                         best.error.color < 0
                             ? "the engine does not fade this blend by alpha, so the colours are darkened"
                             : "the engine applies alpha once more, so particles fade sooner");
    }
    if (best.error.texture != 0) {
        mote_export_note(writer->job, MOTE_PROP_BLEND, "the engine applies the picture's alpha %s",
                         best.error.texture > 0 ? "once more, so soft edges are darker"
                                                : "once less, so soft edges are brighter");
    }
    return best.blending;
}
