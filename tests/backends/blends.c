#include "backends/worlds.h"

#include <math.h>

enum {
    FACTOR_COUNT = MOTE_FACTOR_ONE_MINUS_DST_COLOR + 1
};

static const pixel paint = {200, 120, 40, 160};
static const mote_color tint = {0.9f, 0.5f, 1, 0.75f};

static pixel centre_of(const fixture *s, mote_effect *effect, mote_layout layout) {
    set_color(effect, tint);
    mote_world *world = world_of(effect);
    picture drawn = fixture_capture(s, world, layout);
    mote_world_destroy(world);
    return drawn.at[SIDE / 2][SIDE / 2];
}

static float factor_value(mote_factor factor, float source, float alpha, float destination) {
    const float values[] = {0, 1, source, 1 - source, alpha, 1 - alpha, destination, 1 - destination};
    return values[factor];
}

// `weight` is what premultiplying did to the colour.
static pixel blended(mote_factor source_factor, mote_factor destination_factor, float weight) {
    const float sources[] = {paint.r * tint.r, paint.g * tint.g, paint.b * tint.b};
    const float destinations[] = {backdrop.r, backdrop.g, backdrop.b};
    float alpha = paint.a * tint.a / 255;
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        float source = sources[i] * weight / 255;
        float destination = destinations[i] / 255;
        float sum = source * factor_value(source_factor, source, alpha, destination) +
                    destination * factor_value(destination_factor, source, alpha, destination);
        channels[i] = (uint8_t)(fminf(sum, 1) * 255 + 0.5f);
    }
    return (pixel){channels[0], channels[1], channels[2], 255};
}

static void every_pair_follows_its_formula_and_stays_opaque(void **state) {
    for (int pair = 0; pair < FACTOR_COUNT * FACTOR_COUNT; pair++) {
        for (int form = 0; form < 4; form++) {
            mote_factor source = (mote_factor)(pair / FACTOR_COUNT);
            mote_factor destination = (mote_factor)(pair % FACTOR_COUNT);
            mote_effect *effect = still_effect(solid_atlas(paint), 16);
            set_number(effect, MOTE_PROP_BLEND, MOTE_BLEND_CUSTOM);
            set_number(effect, MOTE_PROP_BLEND_SOURCE, source);
            set_number(effect, MOTE_PROP_BLEND_DESTINATION, destination);
            set_number(effect, MOTE_PROP_BLEND_PREMULTIPLY_COLOR, form & 1);
            set_number(effect, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE, form >> 1);
            float weight = (form & 1 ? tint.a : 1) * (form >> 1 ? paint.a / 255.0f : 1);
            assert_pixel(centre_of(*state, effect, (mote_layout)(pair % 2)), blended(source, destination, weight), 2);
        }
    }
}

static void named_blends_follow_theirs(void **state) {
    static const mote_factor pairs[][2] = {
        [MOTE_BLEND_NORMAL] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        [MOTE_BLEND_ADDITIVE] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE},
        [MOTE_BLEND_MULTIPLY] = {MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        [MOTE_BLEND_SCREEN] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR},
    };
    for (int variant = 0; variant < 8; variant++) {
        const mote_factor *pair = pairs[variant / 2];
        mote_effect *effect = still_effect(solid_atlas(paint), 16);
        set_number(effect, MOTE_PROP_BLEND, variant >> 1);
        assert_pixel(centre_of(*state, effect, (mote_layout)(variant % 2)),
                     blended(pair[0], pair[1], paint.a * tint.a / 255), 2);
    }
}

static mote_effect *layer_effect(mote_blend blend, mote_factor destination) {
    mote_effect *effect = still_effect(NULL, 70);
    set_color(effect, (mote_color){0.3f, 0.2f, 0.1f, 0.8f});
    set_number(effect, MOTE_PROP_BLEND, blend);
    set_number(effect, MOTE_PROP_BLEND_SOURCE, MOTE_FACTOR_SRC_ALPHA);
    set_number(effect, MOTE_PROP_BLEND_DESTINATION, destination);
    set_number(effect, MOTE_PROP_BLEND_PREMULTIPLY_COLOR, false);
    set_number(effect, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE, false);
    return effect;
}

static uint8_t over(uint8_t color, uint8_t alpha, uint8_t behind) {
    return (uint8_t)(color + (behind * (255 - alpha) + 127) / 255);
}

static void a_clear_target_composites_as_the_live_effect(void **state) {
    mote_world *world = mote_world_create(NULL);
    add_particle(world, layer_effect(MOTE_BLEND_CUSTOM, MOTE_FACTOR_ONE), -10, 0);
    add_particle(world, layer_effect(MOTE_BLEND_NORMAL, MOTE_FACTOR_ZERO), 0, 10);
    add_particle(world, layer_effect(MOTE_BLEND_CUSTOM, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA), 10, 0);
    add_particle(world, layer_effect(MOTE_BLEND_ADDITIVE, MOTE_FACTOR_ZERO), 0, -10);
    picture live = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    assert_true(count_drawn(&live) > 2000);

    fixture_clear(*state, (pixel){0});
    fixture_draw(*state, world, MOTE_LAYOUT_COMPACT);
    picture baked = fixture_read(*state);
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixel *p = &baked.at[i / SIDE][i % SIDE];
        *p = (pixel){over(p->r, p->a, backdrop.r), over(p->g, p->a, backdrop.g), over(p->b, p->a, backdrop.b), 255};
    }
    assert_int_equal(count_differences(&baked, &live, 3), 0);
    mote_world_destroy(world);
}

// Filtering straight alpha would let the clear texel's green through.
static void a_page_is_filtered_in_the_form_that_is_drawn(void **state) {
    mote_world *world = world_of(still_effect(atlas_of((const pixel[]){{255, 0, 0, 255}, {0, 255, 0, 0}}, 2, 1), 80));
    picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    pixel half = {(255 + backdrop.r) / 2, backdrop.g / 2, backdrop.b / 2, 255};
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], half, 5);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(every_pair_follows_its_formula_and_stays_opaque),
        ON_BOTH(named_blends_follow_theirs),
        ON_BOTH(a_clear_target_composites_as_the_live_effect),
        ON_BOTH(a_page_is_filtered_in_the_form_that_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
