// Minified frames are averaged, and never show a neighbour's colour.
#include "backends/worlds.h"

#include "backends/gl/mipmap.h"

#include <stdlib.h>

enum {
    LEVEL = 4,
    FRAMES = 9,
    WIDTH = 61, // odd, so that frames need rounding to the mip grid
    HEIGHT = 47,
};

static const pixel black = {0, 0, 0, 255};
static const pixel red = {255, 0, 0, 255};
static const pixel green = {0, 255, 0, 255};

// A checkerboard of single texels, which sampling without mipmaps turns to noise.
static mote_atlas *checkerboard(pixel even, pixel odd, int width, int height) {
    pixel *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = (i % width + i / width) % 2 ? odd : even;
    }
    mote_atlas *atlas = atlas_of(pixels, width, height);
    free(pixels);
    return atlas;
}

// Small quads at many sizes, angles and fractions of a pixel, that do not overlap.
static mote_world *scatter(mote_atlas *atlas) {
    mote_world *world = mote_world_create(NULL);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        mote_effect *effect = still_effect(NULL, 0.7 + i * 0.11);
        assert_true(mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0,
                                    &(mote_value){sizeof(mote_value), .atlas = atlas}, NULL));
        set_number(effect, MOTE_PROP_ROTATION, i * 17);
        add_particle(world, effect, (float)(i % 8) * 11.37f - 40, (float)row * 11.19f - 40);
    }
    return world;
}

static void make_target_multisampled(const fixture *s) {
    const GladGLContext *gl = &s->target.gl;
    gl->BindRenderbuffer(GL_RENDERBUFFER, s->target.color);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, SIDE, SIDE);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    assert_int_equal(gl->CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static picture resolve_and_read(const fixture *s) {
    const GladGLContext *gl = &s->target.gl;
    canvas resolved;
    picture result;
    assert_true(canvas_create(&resolved, gl_context_find, SIDE, SIDE, &(mote_report){0}));
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, s->target.framebuffer);
    gl->BlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer);
    canvas_read(&resolved, (uint8_t *)&result);
    canvas_destroy(&resolved);
    gl->BindFramebuffer(GL_FRAMEBUFFER, s->target.framebuffer);
    return result;
}

// Green frames among red ones, of which those added later arrive as partial uploads.
static void assert_no_bleeding(fixture *s, bool multisampled) {
    fixture_use(s, (mote_gl_options){.mipmaps = true});
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(300, NULL);
    assert_true(mote_dynamic_atlas_set_max_mip_level(dynamic, LEVEL));
    mote_atlas *frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        pixel color = i % 2 ? red : green;
        mote_atlas *source = checkerboard(color, color, WIDTH + i % 3, HEIGHT);
        frames[i] = mote_dynamic_atlas_add(dynamic, source, NULL);
        mote_atlas_release(source);
        mote_world *world = scatter(frames[i]);
        fixture_draw(s, world, MOTE_LAYOUT_COMPACT);
        mote_world_destroy(world);
    }
    assert_int_equal(fixture_counters(s).textures, 1);

    for (int variant = 0; variant < FRAMES * 2; variant++) {
        int frame = variant / 2, covered = 0;
        mote_world *world = scatter(frames[frame]);
        fixture_clear(s, black);
        fixture_draw(s, world, (mote_layout)(variant % 2));
        picture drawn = resolve_and_read(s);
        for (int i = 0; i < SIDE * SIDE; i++) {
            pixel at = drawn.at[i / SIDE][i % SIDE];
            int own = frame % 2 ? at.r : at.g;
            assert_int_equal(frame % 2 ? at.g : at.r, 0);
            assert_true(multisampled || own == 0 || own == 255); // nor does the page's clear space show
            covered += own == 255;
        }
        assert_true(covered > 500);
        mote_world_destroy(world);
    }
    for (int i = 0; i < FRAMES; i++) {
        mote_atlas_release(frames[i]);
    }
    mote_dynamic_atlas_destroy(dynamic);
}

static void neighbours_never_bleed(void **state) {
    assert_no_bleeding(*state, false);
}

static void neighbours_never_bleed_under_multisampling(void **state) {
    make_target_multisampled(*state);
    assert_no_bleeding(*state, true);
}

// Counts the pixels that are neither the backdrop nor near `expected`.
static int count_noise(const fixture *s, mote_atlas *atlas, bool straight_alpha, pixel expected) {
    mote_world *world = scatter(atlas);
    mote_draw_options options = {.size = sizeof options, .straight_alpha = straight_alpha};
    fixture_clear(s, backdrop);
    assert_true(mote_gl_draw_with(s->renderer, world, &options, NULL));
    mote_world_destroy(world);
    picture drawn = fixture_read(s);
    int noise = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixel at = drawn.at[i / SIDE][i % SIDE];
        noise += pixel_distance(at, backdrop) > 0 && pixel_distance(at, expected) > 4;
    }
    assert_true(count_drawn(&drawn) > 500);
    return noise;
}

static void fine_detail_becomes_its_average(void **state) {
    const pixel average = {128, 128, 0, 255};
    mote_atlas *single = checkerboard(red, green, WIDTH, HEIGHT);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(256, NULL);
    mote_dynamic_atlas_set_max_mip_level(dynamic, 2);
    mote_atlas *source = checkerboard(red, green, 64, 64);
    mote_atlas *packed = mote_dynamic_atlas_add(dynamic, source, NULL);
    assert_true(count_noise(*state, single, false, average) > 400);
    assert_true(count_noise(*state, packed, false, average) > 400);

    fixture_use(*state, (mote_gl_options){.mipmaps = true});
    assert_int_equal(count_noise(*state, single, false, average), 0);
    // Its padding repeats the corner texels, which tints a pixel that falls on a corner.
    assert_in_range(count_noise(*state, packed, false, average), 0, 4);
    mote_atlas_release(single);
    mote_atlas_release(source);
    mote_atlas_release(packed);
    mote_dynamic_atlas_destroy(dynamic);
}

static void the_colour_of_clear_texels_does_not_show(void **state) {
    const pixel half_green_over_backdrop = {16, 160, 48, 255};
    fixture_use(*state, (mote_gl_options){.mipmaps = true});
    mote_atlas *atlas = checkerboard((pixel){255, 0, 255, 0}, green, 64, 64);
    assert_int_equal(count_noise(*state, atlas, false, half_green_over_backdrop), 0);
    assert_int_equal(count_noise(*state, atlas, true, half_green_over_backdrop), 0);
    mote_atlas_release(atlas);
}

static void a_page_with_no_padding_gets_no_mipmaps_and_a_warning(void **state) {
    fixture *s = *state;
    mote_report report;
    const pixel pixels[] = {green, red};
    const mote_picture pair = {sizeof pair, (const uint8_t *)pixels, .width = 2, .height = 1};
    const mote_frame frames[] = {{sizeof *frames, .width = 1, .height = 1},
                                 {sizeof *frames, .x = 1, .width = 1, .height = 1}};
    mote_world *world = world_of(still_effect(mote_atlas_create(&pair, frames, 2, NULL, NULL), 3));
    picture expected = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    fixture_use(s, (mote_gl_options){.mipmaps = true});
    assert_true(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_contains(report.warnings, "max_mip_level");
    picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(count_drawn(&drawn) > 0);
    assert_int_equal(count_differences(&drawn, &expected, 0), 0);
    mote_world_destroy(world);
}

static void an_odd_side_loses_no_texel(void **state) {
    (void)state;
    pixel row[5] = {{0}, {0}, {100, 0, 0, 0}, {0}, {0, 0, 0, 200}};
    mote_page_rect rect = {0, 0, 5, 1};
    mote_mipmap_reduce((uint8_t *)row, &rect, false);
    assert_true(rect.width == 2 && rect.height == 1);
    assert_pixel(row[0], ((pixel){20, 0, 0, 0}), 0);
    assert_pixel(row[1], ((pixel){20, 0, 0, 80}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(neighbours_never_bleed),
        ON_BOTH(neighbours_never_bleed_under_multisampling),
        ON_BOTH(fine_detail_becomes_its_average),
        ON_GL(the_colour_of_clear_texels_does_not_show),
        ON_GL(a_page_with_no_padding_gets_no_mipmaps_and_a_warning),
        cmocka_unit_test(an_odd_side_loses_no_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
