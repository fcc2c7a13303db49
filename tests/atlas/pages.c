// The size of repacked pages, their padding for mipmaps, and their record of changes.
#include "sheets.h"

#include "atlas/page.h"
#include "base/memory.h"
#include "formats/image/image.h"

#include <stdio.h>
#include <stdlib.h>

// Red and green tell which cell of a grid a pixel is in.
static const char *write_picture(const char *name, int width, int height, int cell) {
    mote_allocator allocator = mote_allocator_or_default(NULL);
    uint8_t *pixels = calloc((size_t)width * (size_t)height, 4);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++) {
        memcpy(pixels + (size_t)i * 4, (uint8_t[]){(uint8_t)(i % width / cell), (uint8_t)(i / width / cell), 0, 255},
               4);
    }
    mote_bytes png;
    assert_true(mote_png_encode(pixels, width, height, &allocator, &png));
    const char *path = scratch_write(name, png.data, png.size);
    mote_free(&allocator, png.data);
    free(pixels);
    return path;
}

static mote_load_options limited(int max_page_size, int max_mip_level) {
    return (mote_load_options){
        .size = sizeof(mote_load_options), .max_page_size = max_page_size, .max_mip_level = max_mip_level};
}

static int longest_side(const mote_atlas *atlas) {
    int side = 0;
    assert_non_null(atlas);
    for (int i = 0; i < mote_atlas_frame_count(atlas); i++) {
        const mote_page *page = mote_atlas_region(atlas, i).page;
        side = page->width > side ? page->width : side;
        side = page->height > side ? page->height : side;
    }
    return side;
}

static void assert_side_and_release(mote_atlas *atlas, int least, int most) {
    assert_in_range(longest_side(atlas), least, most);
    mote_atlas_release(atlas);
}

static void five_pages_of_2048_become_pages_of_4096_at_most(void **state) {
    (void)state;
    const char *path = write_picture("large.png", 2048, 2048, 2048);
    const char *copies[5];
    size_t size;
    const char *bytes = scratch_read(path, &size);
    for (int i = 0; i < 5; i++) {
        char name[32];
        snprintf(name, sizeof name, "large%d.png", i);
        copies[i] = scratch_write(name, bytes, size);
    }
    assert_side_and_release(mote_atlas_load_pictures(copies, 5, NULL, NULL), 2048, 4096);
    mote_load_options options = limited(2048, 0);
    assert_side_and_release(mote_atlas_load_pictures(copies, 2, &options, NULL), 2048, 2048);
    assert_side_and_release(mote_atlas_load_grid(path, 8, 8, &options, NULL), 258, 2048);
}

static void by_default_a_larger_source_page_sets_the_limit(void **state) {
    (void)state;
    assert_side_and_release(mote_atlas_load_grid(write_picture("wide.png", 5000, 4, 5000), 1, 2, NULL, NULL), 5000,
                            5000);
}

static const char *write_descriptor(void) {
    write_picture("quarters.png", 100, 100, 50);
    return scratch_write_text("quarters.xml", "<TextureAtlas imagePath='quarters.png'>"
                                              "<SubTexture name='a' x='0' y='0' width='50' height='50'/>"
                                              "<SubTexture name='b' x='50' y='0' width='50' height='50'/>"
                                              "</TextureAtlas>");
}

static void the_limit_holds_through_the_cache_and_for_saving(void **state) {
    (void)state;
    const char *path = write_descriptor();
    mote_load_options options = limited(16384, 0);
    options.cache = mote_cache_create(NULL);
    assert_side_and_release(load_cleanly(path, &options), 104, 104);
    options.max_page_size = 64;
    mote_atlas *atlas = load_cleanly(path, &options);
    assert_int_equal(frame_pixel(atlas, 1, 49, 49), 0x010000FF);
    assert_true(mote_atlas_save(atlas, scratch_path("saved.json"), NULL));
    assert_side_and_release(atlas, 52, 52);
    atlas = load_cleanly(scratch_path("saved.json"), NULL);
    assert_int_not_equal(frame_named(atlas, "a").page, frame_named(atlas, "b").page);
    mote_atlas_release(atlas);
    options.max_mip_level = 1;
    assert_side_and_release(load_cleanly(path, &options), 54, 54);
    mote_cache_destroy(options.cache);
}

static void assert_too_large(const void *loaded, const mote_report *report) {
    assert_null(loaded);
    assert_int_equal(report->status, MOTE_ERROR_LIMIT);
    assert_contains(report->error, "past the max_page_size of 64");
}

static void a_frame_past_the_limit_is_refused(void **state) {
    (void)state;
    mote_report report;
    mote_load_options options = limited(64, 0);
    const char *path = write_picture("big.png", 130, 20, 10);
    size_t size;
    const char *bytes = scratch_read(path, &size);
    assert_too_large(mote_atlas_load(path, &options, &report), &report);
    assert_too_large(mote_atlas_load_memory(bytes, size, NULL, &options, &report), &report);
    assert_too_large(mote_atlas_load_grid(path, 2, 1, &options, &report), &report);
    const char *effect =
        scratch_write_text("big.json", "{\"mote\": 1, \"emitters\": [{\"texture\": {\"image\": \"big.png\"}}]}");
    assert_too_large(mote_effect_load(effect, &options, &report), &report);
    assert_side_and_release(mote_atlas_load_grid(path, 13, 2, &options, &report), 12, 64);
}

static void options_out_of_range_are_refused(void **state) {
    (void)state;
    const mote_load_options wrong[] = {limited(63, 0), limited(-1, 0), limited(0, 7), limited(0, -1)};
    for (size_t i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        mote_report report;
        assert_null(mote_atlas_load(SHEETS "page.png", &wrong[i], &report));
        assert_contains(report.error, i < 2 ? "max_page_size" : "max_mip_level");
    }
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(0, NULL);
    assert_false(mote_dynamic_atlas_set_max_mip_level(dynamic, 7));
    assert_false(mote_dynamic_atlas_set_max_mip_level(dynamic, -1));
    mote_dynamic_atlas_destroy(dynamic);
}

// Every pixel under the last level's texels that the frame touches, and under those next to them, is the frame's own.
static void assert_padded(const mote_atlas *atlas, int frame, int level) {
    mote_region region = mote_atlas_region(atlas, frame);
    int texel = 1 << level;
    assert_true(region.page->max_mip_level >= level && region.page->width % texel == 0 &&
                region.page->height % texel == 0);
    for (int y = ((int)region.y / texel - 1) * texel; y < ((int)(region.y + region.height - 1) / texel + 2) * texel;
         y++) {
        for (int x = ((int)region.x / texel - 1) * texel; x < ((int)(region.x + region.width - 1) / texel + 2) * texel;
             x++) {
            assert_true(x >= 0 && y >= 0 && x < region.page->width && y < region.page->height);
            assert_int_equal(page_pixel(region.page, x, y), frame_pixel(atlas, frame, 0, 0));
        }
    }
}

static void frames_are_padded_for_the_mip_level_asked(void **state) {
    (void)state;
    const char *path = write_picture("cells.png", 65, 39, 13);
    for (int level = 0; level <= 6; level++) {
        mote_load_options options = limited(500, level);
        mote_atlas *atlas = mote_atlas_load_grid(path, 5, 3, &options, NULL);
        for (int frame = 0; frame < 15; frame++) {
            assert_padded(atlas, frame, level);
        }
        assert_int_equal(mote_atlas_region(atlas, 0).page->max_mip_level, level);
        assert_side_and_release(atlas, 15, 500);
    }
}

static void a_dynamic_atlas_keeps_each_padding_on_its_own_pages(void **state) {
    (void)state;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(100, NULL);
    mote_atlas *source = plain_picture(9, 5, 7, NULL);
    mote_atlas *before = mote_dynamic_atlas_add(dynamic, source, NULL);
    assert_true(mote_dynamic_atlas_set_max_mip_level(dynamic, 3));
    mote_atlas *after = mote_dynamic_atlas_add(dynamic, source, NULL);
    assert_padded(before, 0, 0);
    assert_padded(after, 0, 3);
    assert_side_and_release(before, 100, 100);
    assert_side_and_release(after, 96, 96);
    mote_atlas_release(source);
    mote_dynamic_atlas_destroy(dynamic);
}

static void a_page_tells_what_changed(void **state) {
    (void)state;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *sources[] = {plain_picture(4, 4, 1, NULL), plain_picture(3, 2, 2, NULL)};
    mote_atlas *first = mote_dynamic_atlas_add(dynamic, sources[0], NULL);
    mote_atlas *second = mote_dynamic_atlas_add(dynamic, sources[1], NULL);
    const mote_page *page = mote_atlas_region(first, 0).page;
    mote_page_rect rect;
    assert_false(mote_page_get_change(mote_atlas_region(sources[0], 0).page, 1, &rect));
    assert_false(mote_page_get_change(page, page->revision + 1, &rect));
    assert_false(mote_page_get_change(page, page->revision - 2, &rect));
    assert_true(mote_page_get_change(page, page->revision, &rect));
    assert_memory_equal(&rect, (&(mote_page_rect){6, 0, 5, 4}), sizeof rect);

    uint8_t pixels[5 * 4][4];
    assert_true(mote_page_copy_rect(page, &rect, false, (uint8_t *)pixels));
    for (int i = 0; i < 5 * 4; i++) {
        assert_int_equal(pixels[i][0], 2);
    }
    assert_false(mote_page_copy_rect(page, &(mote_page_rect){60, 0, 5, 1}, false, (uint8_t *)pixels));
    assert_false(mote_page_copy_rect(page, &(mote_page_rect){0, -1, 1, 1}, false, (uint8_t *)pixels));
    mote_atlas_release(first);
    mote_atlas_release(second);
    mote_atlas_release(sources[0]);
    mote_atlas_release(sources[1]);
    mote_dynamic_atlas_destroy(dynamic);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_pages_of_2048_become_pages_of_4096_at_most),
        cmocka_unit_test(by_default_a_larger_source_page_sets_the_limit),
        cmocka_unit_test(the_limit_holds_through_the_cache_and_for_saving),
        cmocka_unit_test(a_frame_past_the_limit_is_refused),
        cmocka_unit_test(options_out_of_range_are_refused),
        cmocka_unit_test(frames_are_padded_for_the_mip_level_asked),
        cmocka_unit_test(a_dynamic_atlas_keeps_each_padding_on_its_own_pages),
        cmocka_unit_test(a_page_tells_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
