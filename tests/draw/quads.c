// The corners, texture coordinates and colours of a particle's quad.
#include "mote/load.h"
#include "support/rig.h"

static const mote_vertex *only_quad(rig *r, double seconds) {
    rig_run(r, seconds, 60);
    assert_int_equal(rig_draw(r, NULL), 1);
    return r->vertices;
}

static void assert_box(rig *r, const char *keys, double left, double top, double right, double bottom) {
    rig_reset(r, NULL);
    rig_play(r, BURST(1) "%s", keys);
    const mote_vertex *v = only_quad(r, 0);
    for (int corner = 0; corner < 4; corner++) {
        assert_at(v[corner], corner % 2 ? right : left, corner / 2 ? bottom : top, 1e-4);
    }
}

static void assert_color(const mote_vertex *v, double red, double green, double blue, double alpha) {
    for (int corner = 0; corner < 4; corner++) {
        assert_near(v[corner].r, red * 255, 0.501);
        assert_near(v[corner].g, green * 255, 0.501);
        assert_near(v[corner].b, blue * 255, 0.501);
        assert_near(v[corner].a, alpha * 255, 0.501);
    }
}

static void size_is_the_longer_side_of_the_untrimmed_frame(void **state) {
    assert_box(*state, "'size': 10", -5, 5, 5, -5);
    assert_box(*state, "'size': 24, 'texture': {'frames': 'leaf2'}", -12, 6, 12, -6);
    // A trimmed edge takes in one clear pixel, so that it fades as the loose picture does.
    assert_box(*state, "'size': 40, 'texture': {'frames': 'spark1'}", -16, 14, 4, -4);
    assert_box(*state, "'size': 22, 'texture': {'frames': 'leaf10'}", -2.5, 22, 7.5, 0);
}

static void size_may_multiply_each_frames_own_pixels(void **state) {
    rig *r = *state;
    assert_box(r, "'size': 3, 'sizeUnit': 'frames', 'texture': {'frames': 'spark2'}", -15, 6, 15, -6);
    assert_near(rig_only(r, 0).extent, 30, 1e-5);
}

static void an_atlas_at_twice_the_scale_gives_the_same_size(void **state) {
    rig *r = *state;
    const char sheet[] = "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 20, \"h\": 8}}}, "
                         "\"meta\": {\"image\": \"a.png\", \"size\": {\"w\": 32, \"h\": 32}, \"scale\": \"2\"}}";
    mote_atlas_release(r->atlas);
    r->atlas = mote_atlas_load_memory(sheet, strlen(sheet), NULL, SIZED(mote_load_options, .skip_pixels = true), NULL);
    assert_non_null(r->atlas);
    assert_box(r, "'size': 3, 'sizeUnit': 'frames', 'texture': {}", -15, 6, 15, -6);
}

static void a_single_image_fits_its_size_as_asked(void **state) {
    rig *r = *state;
    const double half_sides[][2] = {
        [MOTE_FIT_LONGER_SIDE] = {2, 4}, [MOTE_FIT_SQUARE] = {4, 4}, [MOTE_FIT_WIDTH] = {4, 8}};
    mote_atlas *image =
        mote_atlas_create(SIZED(mote_picture, .texture = r, .width = 5, .height = 10), NULL, 0, NULL, NULL);
    for (int fit = 0; fit < 3; fit++) {
        rig_reset(r, NULL);
        rig_play(r, BURST(1) "'size': 8");
        assert_true(
            mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_IMAGE, 0, SIZED(mote_value, .atlas = image), NULL));
        assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_TEXTURE_FIT, fit));
        const mote_vertex *v = only_quad(r, 0);
        assert_at(v[1], half_sides[fit][0], half_sides[fit][1], 1e-5);
    }
    mote_atlas_release(image);
}

static void width_and_height_are_separate_and_flip_when_negative(void **state) {
    assert_box(*state, "'size': 10, 'width': 3, 'height': -0.5", -15, -2.5, 15, 2.5);
    assert_box(*state, "'size': 22, 'width': -1, 'texture': {'frames': 'leaf10'}", 2.5, 22, -7.5, 0);
}

static void stretch_adds_the_distance_travelled(void **state) {
    assert_box(*state, "'size': 10, 'speed': 200, 'stretch': 0.1, 'align': 'velocity'", -15, 5, 15, -5);
}

static void a_frame_turns_clockwise_about_its_own_pivot(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'size': 22, 'rotation': 30, 'offset': {'x': 100}, 'texture': {'frames': 'leaf10'}");
    const mote_vertex *v = only_quad(r, 0);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner % 2 ? 7.5 : -2.5, y = corner / 2 ? 0 : 22, c = cos(30 * DEGREES), s = sin(30 * DEGREES);
        assert_at(v[corner], 100 + x * c + y * s, y * c - x * s, 1e-3);
    }
}

static void each_corner_samples_its_own_corner_of_a_turned_frame(void **state) {
    rig *r = *state;
    // Where the picture's top left, top right, bottom left and bottom right are stored.
    static const float stored[4][4][2] = {[MOTE_TURN_NONE] = {{10, 20}, {18, 20}, {10, 24}, {18, 24}},
                                          [MOTE_TURN_CW] = {{14, 20}, {14, 28}, {10, 20}, {10, 28}},
                                          [MOTE_TURN_180] = {{18, 24}, {10, 24}, {18, 20}, {10, 20}},
                                          [MOTE_TURN_CCW] = {{10, 28}, {10, 20}, {14, 28}, {14, 20}}};
    for (mote_turn_kind turn = MOTE_TURN_NONE; turn <= MOTE_TURN_CCW; turn++) {
        mote_atlas *atlas = mote_atlas_create(
            SIZED(mote_picture, .texture = r, .width = 128, .height = 64),
            SIZED(mote_frame, .name = "a", .turn = turn, .x = 10, .y = 20, .width = 8, .height = 4), 1, NULL, NULL);
        rig_reset(r, NULL);
        rig_play(r, BURST(1) "'size': 8");
        assert_true(
            mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_ATLAS, 0, SIZED(mote_value, .atlas = atlas), NULL));
        mote_atlas_release(atlas);
        const mote_vertex *v = only_quad(r, 0);
        for (int n = 0; n < 4; n++) {
            assert_true(v[n].u * 128 == stored[turn][n][0] && v[n].v * 64 == stored[turn][n][1]);
        }
        mote_page_info page;
        assert_true(mote_page_get_info(rig_batch(r, 0).page, &page, sizeof page));
        assert_ptr_equal(page.texture, r);
    }
}

static void a_snapped_particle_stays_on_its_pixel_while_its_emitter_moves(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'size': 3, 'snap': 1, 'offset': {'x': 10.3, 'y': 4.9}, 'texture': "
                         "{'filter': 'nearest'}");
    rig_update(r, 0);
    for (int frame = 0; frame < 100; frame++) {
        mote_move(r->world, r->id, (float)frame * 0.37F, (float)frame * -0.11F);
        assert_at(only_quad(r, 0.007)[0], 9, 6, 1e-5);
    }
    assert_int_equal(rig_batch(r, 0).filter, MOTE_FILTER_NEAREST);
}

static void each_blend_has_its_factors_and_vertex_colour(void **state) {
    rig *r = *state;
    const struct {
        const char *keys;
        mote_factor source, destination;
        double brightness, alpha;
    } cases[] = {
        {"'blend': 'normal'", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, 0.4, 0.4},
        {"'blend': 'additive'", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, 0.4, 0},
        {"'additive': 0.25", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, 0.4, 0.3},
        {"'blend': 'multiply'", MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, 0.4, 0.4},
        {"'blend': 'screen'", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_COLOR, 0.4, 0.4},
        {"'blend': 'custom', 'customBlend': {'source': 'srcAlpha', 'destination': 'dstColor', "
         "'premultiplyColor': false}",
         MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_DST_COLOR, 1, 0.4},
    };
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        rig_reset(r, NULL);
        rig_play(r, BURST(1) "'color': [1, 0.5, 0.2, 0.8], %s", cases[n].keys);
        mote_set_tint(r->world, r->id, (mote_color){0.5F, 1, 1, 0.5F});
        double fraction = cases[n].brightness;
        assert_color(only_quad(r, 0), 0.5 * fraction, 0.5 * fraction, 0.2 * fraction, cases[n].alpha);
        mote_batch batch = rig_batch(r, 0);
        assert_true(batch.source == cases[n].source && batch.destination == cases[n].destination);
        assert_true(batch.premultiplied);
    }
}

static void straight_alpha_puts_additive_particles_in_their_own_batches(void **state) {
    rig *r = *state;
#define ORANGE BURST(1) "'color': [1, 0.5, 0.2, 0.8]"
    rig_play(r, ORANGE AND ORANGE ", 'blend': 'additive'" AND ORANGE ", 'additive': 0.9" AND ORANGE);
    rig_update(r, 0);
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .straight_alpha = true)), 4);
    assert_int_equal(r->list.batch_count, 3);
    for (size_t n = 0; n < 3; n++) {
        mote_batch batch = rig_batch(r, n);
        assert_true(batch.source == MOTE_FACTOR_SRC_ALPHA && !batch.premultiplied);
        assert_int_equal(batch.destination, n == 1 ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
        assert_color(&r->vertices[batch.offset / sizeof(mote_vertex)], 1, 0.5, 0.2, 0.8);
    }
}

// A Starling file's fire multiplies its colour by alpha, and the blend then does so again.
static void straight_alpha_keeps_what_a_custom_blend_adds(void **state) {
    rig *r = *state;
    const struct {
        const char *source, *premultiply;
        double added;
    } cases[] = {{"srcAlpha", "true", 0.16}, {"srcAlpha", "false", 0.4}, {"one", "true", 0.4}, {"one", "false", 0.5}};
    for (size_t n = 0; n < 2 * COUNT_OF(cases); n++) {
        const bool straight = n % 2;
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(1) "'color': [1, 1, 1, 0.8], 'blend': 'custom', "
                          "'customBlend': {'source': '%s', 'destination': 'one', 'premultiplyColor': %s}",
                 cases[n / 2].source, cases[n / 2].premultiply);
        mote_set_tint(r->world, r->id, (mote_color){1, 1, 1, 0.5F});
        rig_update(r, 0);
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .straight_alpha = straight)), 1);
        mote_batch batch = rig_batch(r, 0);
        assert_int_equal(batch.destination, MOTE_FACTOR_ONE);
        assert_true(!straight || (batch.source == MOTE_FACTOR_SRC_ALPHA && !batch.premultiplied));
        double factor = batch.source == MOTE_FACTOR_SRC_ALPHA ? r->vertices->a / 255.0 : 1;
        assert_near(factor * r->vertices->r / 255, cases[n / 2].added, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(size_is_the_longer_side_of_the_untrimmed_frame),
        RIG_TEST(size_may_multiply_each_frames_own_pixels),
        RIG_TEST(an_atlas_at_twice_the_scale_gives_the_same_size),
        RIG_TEST(a_single_image_fits_its_size_as_asked),
        RIG_TEST(width_and_height_are_separate_and_flip_when_negative),
        RIG_TEST(stretch_adds_the_distance_travelled),
        RIG_TEST(a_frame_turns_clockwise_about_its_own_pivot),
        RIG_TEST(each_corner_samples_its_own_corner_of_a_turned_frame),
        RIG_TEST(a_snapped_particle_stays_on_its_pixel_while_its_emitter_moves),
        RIG_TEST(each_blend_has_its_factors_and_vertex_colour),
        RIG_TEST(straight_alpha_puts_additive_particles_in_their_own_batches),
        RIG_TEST(straight_alpha_keeps_what_a_custom_blend_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
