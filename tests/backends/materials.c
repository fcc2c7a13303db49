// The materials that are drawn with the particle: dissolve, scroll, mask and colour map.
#include "backends/spy.h"
#include "backends/worlds.h"

enum {
    RAMP_STEPS = 64
};

static const pixel white = {255, 255, 255, 255}, red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};

// From black on the left, by 4 a texel.
static mote_atlas *ramp_atlas(void) {
    pixel pixels[RAMP_STEPS * RAMP_STEPS];
    for (int n = 0; n < RAMP_STEPS * RAMP_STEPS; n++) {
        const uint8_t grey = (uint8_t)(n % RAMP_STEPS * 4);
        pixels[n] = (pixel){grey, grey, grey, 255};
    }
    return atlas_of(pixels, RAMP_STEPS, RAMP_STEPS);
}

static mote_effect *square(pixel color) {
    return still_effect(solid_atlas(color), RAMP_STEPS);
}

static mote_effect *ramp_dissolve(pixel color, double amount) {
    mote_effect *effect = with_number(square(color), MOTE_PROP_DISSOLVE_AMOUNT, amount);
    set_atlas(effect, MOTE_PROP_DISSOLVE_IMAGE, ramp_atlas());
    return effect;
}

static void set_color_map(mote_effect *effect, mote_color dark, mote_color bright) {
    const mote_key keys[] = {{0, {dark.r, dark.g, dark.b, dark.a}, 0},
                             {1, {bright.r, bright.g, bright.b, bright.a}, 0}};
    set_value(effect, MOTE_PROP_COLOR_MAP, (mote_value){.form = MOTE_FORM_CURVE, .keys = keys, .key_count = 2});
}

// Of one particle an eighth of a second old, which both layouts must draw alike. It takes over the effect.
static picture picture_of(const fixture *s, mote_effect *effect) {
    mote_world *world = world_of(effect);
    const picture quads = fixture_capture(s, world, MOTE_LAYOUT_QUADS);
    const picture compact = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_in_range(count_differences(&quads, &compact, 3), 0, 8);
    mote_world_destroy(world);
    return compact;
}

static void a_dissolve_keeps_what_is_at_least_its_amount(void **state) {
    picture drawn = picture_of(*state, ramp_dissolve(white, 0.25));
    assert_pixel(pixel_at(&drawn, -19, 0), backdrop, 0);
    assert_pixel(pixel_at(&drawn, -15, 0), white, 0);

    drawn = picture_of(*state, with_number(ramp_dissolve(white, 0.5), MOTE_PROP_DISSOLVE_SOFTNESS, 0.5));
    assert_pixel(pixel_at(&drawn, -18, 0), backdrop, 0);
    assert_pixel(pixel_at(&drawn, 0, 0), ((pixel){144, 160, 176, 255}), 3);
    assert_pixel(pixel_at(&drawn, 17, 0), white, 0);

    mote_effect *all = with_number(square(white), MOTE_PROP_DISSOLVE_AMOUNT, 1);
    set_atlas(all, MOTE_PROP_DISSOLVE_IMAGE, solid_atlas(white));
    drawn = picture_of(*state, all);
    assert_int_equal(count_drawn(&drawn), 0);
}

static void the_rim_takes_the_edge_colour(void **state) {
    mote_effect *effect = with_number(ramp_dissolve(blue, 0.5), MOTE_PROP_DISSOLVE_EDGE_WIDTH, 0.2);
    set_value(effect, MOTE_PROP_DISSOLVE_EDGE, (mote_value){.start.min = {1, 0, 0, 1}});
    const picture drawn = picture_of(*state, effect);
    assert_pixel(pixel_at(&drawn, -3, 0), backdrop, 0);
    assert_pixel(pixel_at(&drawn, 2, 0), red, 0);
    assert_pixel(pixel_at(&drawn, 16, 0), blue, 0);
}

static void the_noise_takes_away_about_the_amount(void **state) {
    for (int quarters = 1; quarters <= 4; quarters++) {
        mote_effect *effect =
            with_number(still_effect(ramp_atlas(), RAMP_STEPS), MOTE_PROP_DISSOLVE_AMOUNT, quarters / 4.0);
        set_number(effect, MOTE_PROP_TEXTURE_FILTER, MOTE_FILTER_NEAREST);
        const picture drawn = picture_of(*state, with_number(effect, MOTE_PROP_DISSOLVE_NOISE_SIZE, 0.08));
        assert_float_equal(count_drawn(&drawn), 1024 * (4 - quarters), quarters < 4 ? 200 : 0);
    }
}

static void a_scroll_moves_right_and_up_and_wraps(void **state) {
    picture drawn = picture_of(*state, with_number(still_effect(ramp_atlas(), RAMP_STEPS), MOTE_PROP_SCROLL_X, 2));
    for (int x = 0; x < RAMP_STEPS; x++) {
        const uint8_t grey = (uint8_t)((x + 48) % RAMP_STEPS * 4);
        assert_pixel(pixel_at(&drawn, x - 32, 0), ((pixel){grey, grey, grey, 255}), 1);
    }
    mote_effect *effect = still_effect(atlas_of((const pixel[]){red, red, blue, blue}, 2, 2), RAMP_STEPS);
    set_number(effect, MOTE_PROP_TEXTURE_FILTER, MOTE_FILTER_NEAREST);
    drawn = picture_of(*state, with_number(effect, MOTE_PROP_SCROLL_Y, 2));
    assert_pixel(pixel_at(&drawn, 0, 24), red, 0);
    assert_pixel(pixel_at(&drawn, 0, 8), blue, 0);
    assert_pixel(pixel_at(&drawn, 0, -24), red, 0);
}

static void a_mask_stands_still_and_hides_under_every_blend(void **state) {
    for (mote_blend blend = MOTE_BLEND_NORMAL; blend <= MOTE_BLEND_CUSTOM; blend++) {
        mote_effect *effect = with_number(square(red), MOTE_PROP_BLEND, blend);
        set_number(effect, MOTE_PROP_BLEND_SOURCE, MOTE_FACTOR_DST_COLOR);
        set_number(effect, MOTE_PROP_BLEND_DESTINATION, MOTE_FACTOR_ZERO);
        const picture plain = picture_of(*state, mote_effect_copy(effect));
        const pixel whole = pixel_at(&plain, 0, 0);
        set_atlas(effect, MOTE_PROP_MASK_IMAGE, atlas_of((const pixel[]){white, {0, 0, 0, 128}, {0}}, 1, 3));
        set_number(effect, MOTE_PROP_TEXTURE_FILTER, MOTE_FILTER_NEAREST);
        const picture drawn = picture_of(*state, with_number(effect, MOTE_PROP_SCROLL_Y, 4));
        assert_pixel(pixel_at(&drawn, 0, 24), whole, 1);
        assert_float_equal(pixel_at(&drawn, 0, 0).g, (whole.g + backdrop.g) / 2.0f, 2);
        assert_pixel(pixel_at(&drawn, 0, -24), backdrop, 0);
    }
}

static void a_colour_map_reads_straight_red_before_the_tint(void **state) {
    mote_effect *effect = square((pixel){64, 200, 200, 128});
    set_color_map(effect, (mote_color){1, 0, 0, 1}, (mote_color){0, 0, 1, 1});
    set_color(effect, (mote_color){0.5f, 1, 1, 1});
    picture drawn = picture_of(*state, mote_effect_copy(effect));
    assert_pixel(pixel_at(&drawn, 0, 0), ((pixel){48 + 16, 32, 32 + 48, 255}), 2);

    // The renderer must notice that only the gradient has changed.
    set_color_map(effect, (mote_color){0, 1, 0, 1}, (mote_color){0, 1, 0, 1});
    drawn = picture_of(*state, effect);
    assert_pixel(pixel_at(&drawn, 0, 0), ((pixel){16, 128 + 32, 48, 255}), 2);
}

// The badge as `role`, over or under something else, as a quad or a beam.
static picture badge_as(const fixture *s, mote_property role, mote_atlas *badge, mote_form_type form) {
    mote_effect *effect = still_effect(solid_atlas((pixel){0, 255, 0, 255}), 50);
    set_atlas(effect, role, badge);
    set_number(effect, MOTE_PROP_FORM_TYPE, form);
    set_number(effect, MOTE_PROP_FORM_TO_X, 45);
    set_number(effect, MOTE_PROP_SCROLL_X, 3.1);
    set_number(effect, MOTE_PROP_SCROLL_Y, -2.3);
    set_number(effect, MOTE_PROP_DISSOLVE_AMOUNT, role == MOTE_PROP_DISSOLVE_IMAGE ? 0.4 : 0);
    return picture_of(s, effect);
}

static void packing_changes_nothing(void **state) {
    static const mote_property roles[] = {MOTE_PROP_TEXTURE_ATLAS, MOTE_PROP_MASK_IMAGE, MOTE_PROP_DISSOLVE_IMAGE};
    for (int variant = 0; variant < 6; variant++) {
        const mote_form_type form = variant % 2 ? MOTE_FORM_TYPE_BEAM : MOTE_FORM_TYPE_QUAD;
        const picture loose = badge_as(*state, roles[variant / 2], loose_badge(false), form);
        assert_true(count_drawn(&loose) > 300);
        for (int way = 0; way < 8; way++) {
            const picture packed =
                badge_as(*state, roles[variant / 2], packed_badge((packing){way / 2, way % 2, false}), form);
            assert_int_equal(count_differences(&loose, &packed, 4), 0);
        }
    }
}

// Each particle is a little older than the next, and its scroll and dissolve are further on.
static void a_trail_has_no_seams(void **state) {
    const fixture *s = *state;
    mote_effect *effect = with_number(ramp_dissolve(white, 0), MOTE_PROP_FORM_TYPE, MOTE_FORM_TYPE_TRAIL);
    set_atlas(effect, MOTE_PROP_DISSOLVE_IMAGE, solid_atlas((pixel){128, 0, 0, 255}));
    set_number(effect, MOTE_PROP_DISSOLVE_SOFTNESS, 1);
    set_ramp(effect, MOTE_PROP_DISSOLVE_AMOUNT, 0, 1);
    set_number(effect, MOTE_PROP_LIFE, 1.2);
    set_number(effect, MOTE_PROP_RATE, 5);
    mote_world *world = mote_world_create(NULL);
    mote_move(world, mote_play(world, effect, -48, 0), 48, 0);
    mote_effect_release(effect);
    mote_world_update(world, 1);
    const picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(pixel_at(&drawn, 20, 0).r - pixel_at(&drawn, -20, 0).r > 120);
    for (int x = -20; x < 20; x++) {
        assert_in_range(pixel_distance(pixel_at(&drawn, x, 0), pixel_at(&drawn, x + 1, 0)), 0, 8);
    }
    mote_world_destroy(world);
}

static void different_materials_and_plain_particles_share_a_draw_call(void **state) {
    const fixture *s = *state;
    mote_world *world = mote_world_create(NULL);
    mote_effect *plain = still_effect(solid_atlas(white), 4);
    for (int n = 0; n < 40; n++) {
        mote_effect *effect = mote_effect_copy(plain);
        if (n % 4 != 1) {
            set_color_map(effect, (mote_color){0, 0, 0, 1}, (mote_color){(float)n / 51, 0, 0, 1});
            set_number(effect, MOTE_PROP_SCROLL_X, n % 2);
        }
        add_particle(world, effect, (float)(n % 8 * 4), (float)(n - n % 8));
    }
    const picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(fixture_counters(s).draw_calls, 1);
    for (int n = 0; n < 40; n++) {
        assert_pixel(pixel_at(&drawn, n % 8 * 4, n - n % 8),
                     n % 4 == 1 ? white : ((pixel){(uint8_t)(n * 5), 0, 0, 255}), 1);
    }
    mote_effect_release(plain);
    mote_world_destroy(world);
}

static void masks_on_different_pages_each_apply(void **state) {
    mote_world *world = mote_world_create(NULL);
    mote_effect *plain = still_effect(solid_atlas(white), 16);
    for (int n = 0; n < 3; n++) {
        mote_effect *effect = mote_effect_copy(plain);
        set_atlas(effect, MOTE_PROP_MASK_IMAGE, solid_atlas((pixel){255, 255, 255, (uint8_t)(n * 100)}));
        add_particle(world, effect, (float)(n * 16), 0);
    }
    const picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    for (int n = 0; n < 3; n++) {
        assert_float_equal(pixel_at(&drawn, n * 16, 0).r, backdrop.r + (255 - backdrop.r) * n * 100 / 255.0f, 1);
    }
    mote_effect_release(plain);
    mote_world_destroy(world);
}

// Each fills most of a page, so that particles in sequence change page every time.
static mote_atlas *three_page_atlas(void) {
    enum {
        WIDTH = 40,
        COUNT = 3
    };
    static const char *const names[COUNT] = {"0", "1", "2"};
    const pixel colors[COUNT] = {red, white, blue};
    pixel pixels[WIDTH * WIDTH * COUNT];
    mote_frame frames[COUNT];
    for (int n = 0; n < WIDTH * WIDTH * COUNT; n++) {
        pixels[n] = colors[n / (WIDTH * WIDTH)];
    }
    for (int n = 0; n < COUNT; n++) {
        frames[n] = (mote_frame){
            .size = sizeof *frames, .name = names[n], .y = (float)(n * WIDTH), .width = WIDTH, .height = WIDTH};
    }
    const mote_picture source = {sizeof source, (const uint8_t *)pixels, .width = WIDTH, .height = WIDTH * COUNT};
    mote_atlas *whole = mote_atlas_create(&source, frames, COUNT, NULL, NULL);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *paged = mote_dynamic_atlas_add(dynamic, whole, NULL);
    mote_atlas_release(whole);
    mote_dynamic_atlas_destroy(dynamic);
    return paged;
}

static void frames_on_several_pages_keep_their_own_values(void **state) {
    const fixture *s = *state;
    mote_effect *effect = with_number(still_effect(three_page_atlas(), 16), MOTE_PROP_SCROLL_X, 0.7);
    set_number(effect, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_SEQUENCE);
    set_number(effect, MOTE_PROP_LIFE, 1);
    set_ramp(effect, MOTE_PROP_DISSOLVE_AMOUNT, 0, 1);
    set_atlas(effect, MOTE_PROP_DISSOLVE_IMAGE, ramp_atlas());
    mote_world *world = mote_world_create(NULL);
    const mote_id id = mote_play(world, effect, 0, 0);
    mote_effect_release(effect);
    for (int n = 0; n < 3; n++) {
        mote_emit(world, id, NULL, 1,
                  &(mote_emit_options){sizeof(mote_emit_options), .has_position = true, .y = (float)(n * 16)});
        mote_world_update(world, 0.25);
    }
    const picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(fixture_counters(s).draw_calls, 3);
    const pixel colors[] = {red, white, blue};
    for (int n = 0; n < 3; n++) {
        assert_pixel(pixel_at(&drawn, 2 - 4 * n, n * 16), backdrop, 0);
        for (int x = 6 - 4 * n; x < 8; x++) {
            assert_pixel(pixel_at(&drawn, x, n * 16), colors[n], 0);
        }
    }
    mote_world_destroy(world);
}

static void a_minified_scroll_and_mask_use_mipmaps(void **state) {
    fixture_use(*state, (mote_gl_options){.mipmaps = true});
    pixel stripes[RAMP_STEPS * RAMP_STEPS];
    for (int n = 0; n < RAMP_STEPS * RAMP_STEPS; n++) {
        stripes[n] = n % 2 ? white : (pixel){0};
    }
    mote_effect *effect = still_effect(atlas_of(stripes, RAMP_STEPS, RAMP_STEPS), 14);
    set_atlas(effect, MOTE_PROP_MASK_IMAGE, atlas_of(stripes, RAMP_STEPS, RAMP_STEPS));
    const picture drawn = picture_of(*state, with_number(effect, MOTE_PROP_SCROLL_X, 3.3));
    for (int x = -7; x < 7; x++) {
        assert_pixel(pixel_at(&drawn, x, 0), ((pixel){88, 112, 136, 255}), 2);
    }
}

static void plain_effects_pay_nothing_and_steady_materials_upload_nothing(void **state) {
    fixture *s = *state;
    mote_world *plain = busy_world(false), *rich = material_world(false);
    spy_on(s, (gl_spy){0}, (mote_gl_options){0});
    fixture_draw(s, plain, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.programs + spy.framebuffers + spy.screen_passes, 0);
    spy = (gl_spy){0};
    fixture_draw(s, plain, MOTE_LAYOUT_COMPACT);
    const int queries = spy.queries;
    assert_in_range(queries, 1, 35);

    fixture_draw(s, rich, MOTE_LAYOUT_COMPACT);
    spy = (gl_spy){0};
    fixture_draw(s, plain, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.queries, queries);
    fixture_draw(s, rich, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.programs + spy.framebuffers + spy.texture_writes, 0);
    mote_world_destroy(plain);
    mote_world_destroy(rich);
}

static void assert_draws_the_plain_picture(const fixture *s, mote_world *world) {
    const picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_pixel(pixel_at(&drawn, -24, 0), ((pixel){144, 160, 176, 255}), 2);
}

static void a_hosts_fragment_shader_or_a_refusing_driver_gets_the_plain_picture(void **state) {
    fixture *s = *state;
    mote_report report;
    mote_world *world = world_of(ramp_dissolve(white, 0.5));
    fixture_use(s, (mote_gl_options){.fragment_shader = "void main() { fragment = page_texel(uv) * color; }"});
    assert_draws_the_plain_picture(s, world);

    spy_on(s, (gl_spy){0}, (mote_gl_options){0});
    spy.no_compiler = true;
    assert_false(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_contains(report.error, "does not compile");
    assert_draws_the_plain_picture(s, world);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_dissolve_keeps_what_is_at_least_its_amount),
        ON_BOTH(the_rim_takes_the_edge_colour),
        ON_BOTH(the_noise_takes_away_about_the_amount),
        ON_BOTH(a_scroll_moves_right_and_up_and_wraps),
        ON_BOTH(a_mask_stands_still_and_hides_under_every_blend),
        ON_BOTH(a_colour_map_reads_straight_red_before_the_tint),
        ON_BOTH(packing_changes_nothing),
        ON_GL(a_trail_has_no_seams),
        ON_BOTH(different_materials_and_plain_particles_share_a_draw_call),
        ON_GL(masks_on_different_pages_each_apply),
        ON_BOTH(frames_on_several_pages_keep_their_own_values),
        ON_BOTH(a_minified_scroll_and_mask_use_mipmaps),
        ON_GL(plain_effects_pay_nothing_and_steady_materials_upload_nothing),
        ON_GL(a_hosts_fragment_shader_or_a_refusing_driver_gets_the_plain_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
