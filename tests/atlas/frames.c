// Frames' order and names, atlases made without a descriptor, and what repacking promises.
#include "sheets.h"

#include "atlas/page.h"
#include "base/memory.h"
#include "support/allocator.h"

#include <math.h>
#include <stdlib.h>

static void names_sort_by_their_numbers_and_match_patterns(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = load_descriptor(
        "<TextureAtlas><SubTexture name='b10'/><SubTexture name='B9'/><SubTexture name='b'/><SubTexture name='火1'/>"
        "<SubTexture name='a99999999999999999999'/><SubTexture name='a007x'/><SubTexture name='a*'/></TextureAtlas>",
        &report);
    assert_string_equal(selected(atlas, "*"), "a* a007x a99999999999999999999 b B9 b10 火1");
    assert_string_equal(selected(atlas, "b*"), "b b10");
    assert_string_equal(selected(atlas, "??"), "a* B9 火1");
    assert_string_equal(selected(atlas, "*0*x"), "a007x");
    assert_string_equal(selected(atlas, "a*"), "a*");
    assert_string_equal(selected(atlas, "c"), "");
    mote_atlas_release(atlas);
}

// The alpha and red that a bilinear sampler sees, the first in units of 256.
static float bilinear(const uint32_t corners[4], float fx, float fy) {
    float values[4];
    for (int i = 0; i < 4; i++) {
        values[i] = (float)((corners[i] & 255) * 256 + (corners[i] >> 24));
    }
    return (values[0] * (1 - fx) + values[1] * fx) * (1 - fy) + (values[2] * (1 - fx) + values[3] * fx) * fy;
}

static float sample_loose(const mote_atlas *atlas, int frame, float x, float y) {
    mote_region region = mote_atlas_region(atlas, frame);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        float column = fminf(fmaxf(floorf(x - 0.5F) + (float)(i % 2), 0), region.source_width - 1);
        float row = fminf(fmaxf(floorf(y - 0.5F) + (float)(i > 1), 0), region.source_height - 1);
        corners[i] = frame_pixel(atlas, frame, (int)column, (int)row);
    }
    return bilinear(corners, x - 0.5F - floorf(x - 0.5F), y - 0.5F - floorf(y - 0.5F));
}

// As a quad over the region would show it.
static float sample_packed(mote_region region, float x, float y) {
    x -= region.left;
    y -= region.top;
    if (x < 0 || y < 0 || x > region.width || y > region.height) {
        return 0;
    }
    x += region.x - 0.5F;
    y += region.y - 0.5F;
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = page_pixel(region.page, (int)floorf(x) + i % 2, (int)floorf(y) + i / 2);
    }
    return bilinear(corners, x - floorf(x), y - floorf(y));
}

static void an_unpadded_frame_filters_exactly_as_its_loose_picture(void **state) {
    (void)state;
    mote_atlas *atlas = load_cleanly(SHEETS "phaser.json", NULL);
    for (int frame = 0; frame < 2; frame++) {
        mote_region region = mote_atlas_region(atlas, frame);
        assert_ptr_equal(region.page, mote_atlas_region(atlas, 0).page);
        for (int v = 0; v <= 4 * (int)region.source_height; v++) {
            for (int u = 0; u <= 4 * (int)region.source_width; u++) {
                assert_true(sample_packed(region, (float)u / 4, (float)v / 4) ==
                            sample_loose(atlas, frame, (float)u / 4, (float)v / 4));
            }
        }
    }
    mote_atlas_release(atlas);
}

static void frames_of_one_rectangle_are_stored_once(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = load_descriptor("page.png\na\nbounds:1,1,9,9\nb\nbounds:2,1,9,9\nc\nbounds:1,1,9,9\n", &report);
    mote_region a = mote_atlas_region(atlas, 0);
    mote_region c = mote_atlas_region(atlas, 2);
    assert_true(a.x == c.x && a.y == c.y);
    assert_int_equal(a.page->width * a.page->height, 2 * 11 * 11);
    assert_int_equal(frame_pixel(atlas, 1, 0, 0), fixture_pixel(2, 1));
    mote_atlas_release(atlas);
}

static void frames_as_wide_as_a_page_get_pages_of_their_own(void **state) {
    (void)state;
    uint8_t *pixels = calloc(8192 * 2, 4);
    assert_non_null(pixels);
    pixels[8192 * 4 + 3] = 255;
    const mote_picture picture = {.size = sizeof picture, .pixels = pixels, .width = 8192, .height = 2};
    const mote_frame frames[] = {{.size = sizeof(mote_frame), .width = 8192, .height = 1},
                                 {.size = sizeof(mote_frame), .y = 1, .width = 8191, .height = 1},
                                 {.size = sizeof(mote_frame), .width = 2, .height = 2}};
    mote_atlas *atlas = mote_atlas_create(&picture, frames, 3, NULL, NULL);
    free(pixels);
    for (int i = 0; i < 2; i++) {
        mote_region region = mote_atlas_region(atlas, i);
        assert_true(region.x == 0 && region.width == (float)region.page->width);
        assert_int_equal(*mote_atlas_alpha(atlas, i).first, 255 * i);
    }
    mote_atlas_release(atlas);
}

static void a_single_picture_is_its_own_page(void **state) {
    (void)state;
    mote_atlas *atlas = load_cleanly(SHEETS "page.png", NULL);
    mote_region region = mote_atlas_region(atlas, 0);
    assert_true(region.x == 0 && region.y == 0 && region.width == 32 && region.page->width == 32);
    assert_string_equal(region.name, "page.png");
    assert_int_equal(mote_atlas_origin(atlas)->kind, MOTE_ORIGIN_PICTURE);
    mote_atlas_release(atlas);
}

static void a_grid_is_cut_row_by_row(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = mote_atlas_load_grid(SHEETS "page.png", 4, 3, NULL, &report);
    assert_contains(report.warnings, "does not divide");
    assert_string_equal(selected(atlas, "1*"), "1 10 11");
    assert_true(frame_named(atlas, "6").width == 8 && frame_named(atlas, "6").height == 10);
    assert_int_equal(frame_pixel(atlas, 6, 1, 2), fixture_pixel(17, 12));
    mote_atlas_release(atlas);
    assert_null(mote_atlas_load_grid(SHEETS "page.png", 0, 3, NULL, &report));
    assert_contains(report.error, "cannot be cut");
}

static void loose_pictures_share_a_page_in_the_order_given(void **state) {
    (void)state;
    const char *paths[] = {SHEETS "page.png", PICTURES "rgb.png", SHEETS "page.png"};
    mote_report report;
    mote_atlas *atlas = mote_atlas_load_pictures(paths, 3, NULL, &report);
    assert_string_equal(selected(atlas, "*"), "sheets/page.png pictures/rgb.png sheets/page.png");
    assert_ptr_equal(mote_atlas_region(atlas, 0).page, mote_atlas_region(atlas, 1).page);
    assert_true(mote_atlas_region(atlas, 0).x == mote_atlas_region(atlas, 2).x);
    assert_int_equal(frame_pixel(atlas, 1, 7, 3), fixture_pixel(7, 3));
    mote_atlas_release(atlas);
    paths[1] = "gone.png";
    assert_null(mote_atlas_load_pictures(paths, 3, NULL, &report));
    assert_contains(report.error, "gone.png: no such file");
}

static void frames_of_the_hosts_texture_stay_where_they_are(void **state) {
    (void)state;
    int texture;
    const mote_picture picture = {.size = sizeof picture, .texture = &texture, .width = 64, .height = 32};
    const mote_frame frames[] = {
        {.size = sizeof(mote_frame), .name = "z", .x = 3, .y = 4, .width = 5, .height = 6, .turn = MOTE_TURN_CW},
        {.size = sizeof(mote_frame), .name = "a", .width = 1, .height = 1}};
    mote_atlas *atlas = mote_atlas_create(&picture, frames, 2, NULL, NULL);
    assert_string_equal(selected(atlas, "*"), "z a");
    mote_region region = mote_atlas_region(atlas, 0);
    assert_true(region.x == 3 && region.y == 4 && region.turn == MOTE_TURN_CW && region.source_height == 6 &&
                region.pivot_x == 0.5F);
    mote_page_info page;
    assert_true(mote_page_get_info(region.page, &page, sizeof page));
    assert_true(page.texture == &texture && !page.has_pixels && page.width == 64);
    assert_false(mote_atlas_copy_frame(atlas, 1, false, (uint8_t[4]){0}));
    mote_atlas_release(atlas);

    mote_report report;
    assert_null(mote_atlas_create(&(mote_picture){.texture = &texture}, NULL, 0, NULL, &report));
    assert_contains(report.error, "size");
}

static void pixels_come_back_with_either_kind_of_alpha(void **state) {
    (void)state;
    const uint8_t straight[] = {255, 100, 0, 51};
    const uint8_t premultiplied[] = {51, 20, 0, 51};
    for (int stored = 0; stored < 2; stored++) {
        const mote_picture picture = {.size = sizeof picture,
                                      .pixels = stored ? premultiplied : straight,
                                      .width = 1,
                                      .height = 1,
                                      .premultiplied = stored};
        mote_atlas *atlas = mote_atlas_create(&picture, NULL, 0, NULL, NULL);
        for (int wanted = 0; wanted < 2; wanted++) {
            uint8_t pixel[4];
            assert_true(mote_page_copy_pixels(mote_atlas_region(atlas, 0).page, wanted, pixel));
            assert_memory_equal(pixel, wanted ? premultiplied : straight, 4);
        }
        mote_atlas_release(atlas);
    }
}

static void pages_are_the_same_by_content(void **state) {
    (void)state;
    mote_atlas *atlases[] = {plain_picture(4, 2, 9, NULL), plain_picture(4, 2, 9, NULL), plain_picture(4, 2, 8, NULL),
                             plain_picture(2, 4, 9, NULL)};
    for (int i = 3; i >= 0; i--) {
        assert_int_equal(mote_page_same(mote_atlas_region(atlases[0], 0).page, mote_atlas_region(atlases[i], 0).page),
                         i < 2);
        mote_atlas_release(atlases[i]);
    }
}

static void two_watchers_each_see_a_page_die(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    mote_atlas *atlas = mote_atlas_create_dot(&counter.allocator);
    mote_page *page = mote_atlas_region(atlas, 0).page;
    mote_page_watch(page);
    mote_page_watch(page);
    assert_true(mote_page_is_alive(page));
    mote_atlas_release(atlas);
    for (int watcher = 0; watcher < 2; watcher++) {
        assert_false(mote_page_is_alive(page));
        assert_in_range(counter.live_bytes, 1, 256);
        mote_page_unwatch(page);
    }
    assert_int_equal(counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_sort_by_their_numbers_and_match_patterns),
        cmocka_unit_test(an_unpadded_frame_filters_exactly_as_its_loose_picture),
        cmocka_unit_test(frames_of_one_rectangle_are_stored_once),
        cmocka_unit_test(frames_as_wide_as_a_page_get_pages_of_their_own),
        cmocka_unit_test(a_single_picture_is_its_own_page),
        cmocka_unit_test(a_grid_is_cut_row_by_row),
        cmocka_unit_test(loose_pictures_share_a_page_in_the_order_given),
        cmocka_unit_test(frames_of_the_hosts_texture_stay_where_they_are),
        cmocka_unit_test(pixels_come_back_with_either_kind_of_alpha),
        cmocka_unit_test(pages_are_the_same_by_content),
        cmocka_unit_test(two_watchers_each_see_a_page_die),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
