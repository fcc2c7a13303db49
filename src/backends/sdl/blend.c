#include "backends/sdl/blend.h"

#include "backends/pass.h"
#include "base/memory.h"

typedef struct standard_blend {
    mote_factor source, destination;
    SDL_BlendMode mode;
} standard_blend;

static const standard_blend standard_blends[] = {
    {MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDMODE_BLEND},
    {MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE, SDL_BLENDMODE_ADD},
    {MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDMODE_MUL},
    {MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ZERO, SDL_BLENDMODE_MOD},
    {MOTE_FACTOR_ZERO, MOTE_FACTOR_SRC_COLOR, SDL_BLENDMODE_MOD},
};

static const SDL_BlendFactor factors[] = {
    [MOTE_FACTOR_ZERO] = SDL_BLENDFACTOR_ZERO,
    [MOTE_FACTOR_ONE] = SDL_BLENDFACTOR_ONE,
    [MOTE_FACTOR_SRC_COLOR] = SDL_BLENDFACTOR_SRC_COLOR,
    [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
    [MOTE_FACTOR_SRC_ALPHA] = SDL_BLENDFACTOR_SRC_ALPHA,
    [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    [MOTE_FACTOR_DST_COLOR] = SDL_BLENDFACTOR_DST_COLOR,
    [MOTE_FACTOR_ONE_MINUS_DST_COLOR] = SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
};

static const standard_blend *find_standard(const mote_batch *batch) {
    for (size_t i = 0; i < MOTE_COUNT_OF(standard_blends); i++) {
        if (standard_blends[i].source == batch->source && standard_blends[i].destination == batch->destination) {
            return &standard_blends[i];
        }
    }
    return NULL;
}

bool mote_sdl_blend_is_standard(const mote_batch *batch) {
    return find_standard(batch) != NULL;
}

SDL_BlendMode mote_sdl_exact_blend(const mote_batch *batch) {
    bool covers = mote_batch_covers(batch);
    return SDL_ComposeCustomBlendMode(factors[batch->source], factors[batch->destination], SDL_BLENDOPERATION_ADD,
                                      covers ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ZERO,
                                      covers ? SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA : SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDOPERATION_ADD);
}

SDL_BlendMode mote_sdl_nearest_blend(const mote_batch *batch) {
    const standard_blend *standard = find_standard(batch);
    if (standard) {
        return standard->mode;
    }
    return mote_batch_covers(batch) ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD;
}
