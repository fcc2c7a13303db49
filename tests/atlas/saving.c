#include "sheets.h"

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static mote_atlas *save_and_load(const mote_atlas *atlas, const char *name) {
    mote_report report;
    mote_atlas_save(atlas, scratch_path(name), &report);
    assert_string_equal(report.error, "");
    return load_cleanly(scratch_path(name), NULL);
}

static void a_saved_atlas_has_the_same_frames(void **state) {
    (void)state;
    const char *paths[] = {SHEETS "hash.json", SHEETS "pixi-0.json", SHEETS "aseprite.json", SHEETS "polygon.plist",
                           SHEETS "new.atlas"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_atlas *atlas = load_cleanly(paths[i], NULL);
        mote_atlas *again = save_and_load(atlas, "火 out.json");
        assert_int_equal(mote_atlas_frame_count(again), mote_atlas_frame_count(atlas));
        for (int frame = 0; frame < mote_atlas_frame_count(atlas); frame++) {
            mote_region before = mote_atlas_region(atlas, frame);
            mote_region after = mote_atlas_region(again, frame);
            assert_string_equal(after.name, before.name);
            assert_true(after.duration == before.duration && after.scale == before.scale);
            assert_same_pictures(atlas, frame, again, frame);
        }
        for (int n = 0; mote_atlas_animation_name(atlas, n); n++) {
            char *wanted = strdup(selected(atlas, mote_atlas_animation_name(atlas, n)));
            assert_string_equal(selected(again, mote_atlas_animation_name(atlas, n)), wanted);
            free(wanted);
        }
        mote_atlas_release(atlas);
        mote_atlas_release(again);
    }
}

static void frames_of_different_scales_keep_them(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = load_descriptor("page.png\nscale:2\na\nbounds:1,0,1,1\n\npage.png\nb\nbounds:2,0,1,1", &report);
    mote_atlas *again = save_and_load(atlas, "scales.json");
    assert_true(mote_atlas_region(again, 0).scale == 2 && mote_atlas_region(again, 1).scale == 1);
    mote_atlas_release(atlas);
    mote_atlas_release(again);
}

static void frames_are_trimmed_and_names_stay_text(void **state) {
    (void)state;
    uint8_t pixels[6][8][4] = {0};
    pixels[2][3][3] = pixels[3][5][3] = 255;
    const mote_picture picture = {.size = sizeof picture, .pixels = pixels[0][0], .width = 8, .height = 6};
    const mote_frame frames[] = {{.size = sizeof(mote_frame), .name = "a\"\\\n", .width = 8, .height = 6},
                                 {.size = sizeof(mote_frame), .name = "clear", .width = 2, .height = 2}};
    mote_atlas *atlas = mote_atlas_create(&picture, frames, 2, NULL, NULL);
    mote_atlas *again = save_and_load(atlas, "trimmed.json");
    mote_frame frame = frame_named(again, "a\"\\\n");
    assert_true(frame.width == 3 && frame.height == 2 && frame.trim_left == 3 && frame.trim_top == 2 && frame.x >= 1 &&
                frame.y >= 1);
    assert_same_pictures(atlas, 0, again, 0);
    assert_same_pictures(atlas, 1, again, 1);
    mote_atlas_release(atlas);
    mote_atlas_release(again);
}

static void a_repeated_name_is_numbered_and_still_picks_them_all(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = load_descriptor(
        "page.png\nrun\nbounds:1,0,1,1\nindex:7\nrun\nbounds:2,0,1,1\nindex:3\nsit\nbounds:3,0,1,1", &report);
    mote_atlas *again = save_and_load(atlas, "repeated.json");
    assert_string_equal(selected(again, "*"), "run_0 run_1 sit");
    assert_string_equal(selected(again, "run"), "run_0 run_1");
    assert_int_equal(frame_pixel(again, 0, 0, 0), fixture_pixel(2, 0));
    mote_atlas_release(atlas);
    mote_atlas_release(again);
}

static void it_never_overwrites_a_picture_being_packed(void **state) {
    (void)state;
    size_t size;
    const char *png = scratch_read(SHEETS "page.png", &size);
    const char *path = scratch_write("art/fire.png", png, size);
    mote_atlas *atlas = mote_atlas_load_pictures(&path, 1, NULL, NULL);
    mote_report report;
    assert_false(mote_atlas_save(atlas, scratch_path("art/fire.json"), &report));
    assert_contains(report.error, "would overwrite");
    assert_false(mote_atlas_save(atlas, path, &report));
    assert_contains(report.error, "ending in .json");
    assert_memory_equal(scratch_read(path, NULL), png, size);
    assert_false(mote_atlas_save(atlas, "no/such/folder.json", &report));
    assert_int_equal(report.status, MOTE_ERROR_FILE);
    mote_atlas_release(atlas);
}

static const cJSON *member(const cJSON *object, const char *key, const char *inner_key) {
    const cJSON *value = cJSON_GetObjectItem(object, key);
    value = inner_key ? cJSON_GetObjectItem(value, inner_key) : value;
    assert_non_null(value);
    return value;
}

// Each frame is as wide as a page can be, and so has one to itself.
static mote_atlas *create_atlas_of_two_pages(uint8_t grey) {
    static uint8_t pixels[2][8192][4];
    memset(pixels, grey, sizeof pixels);
    const mote_picture picture = {.size = sizeof picture, .pixels = pixels[0][0], .width = 8192, .height = 2};
    const mote_frame frames[] = {{.size = sizeof(mote_frame), .name = "a", .width = 8192, .height = 1},
                                 {.size = sizeof(mote_frame), .name = "b", .y = 1, .width = 8192, .height = 1}};
    return mote_atlas_create(&picture, frames, 2, NULL, NULL);
}

static void several_pages_are_linked_for_pixi_and_listed_for_phaser(void **state) {
    (void)state;
    for (uint8_t grey = 100; grey <= 101; grey++) { // the second save replaces all four files of the first
        mote_atlas *atlas = create_atlas_of_two_pages(grey);
        mote_atlas *again = save_and_load(atlas, "wide.json");
        assert_string_equal(selected(again, "*"), "a b");
        assert_int_equal(frame_pixel(again, 1, 0, 0), frame_pixel(atlas, 1, 0, 0));
        mote_atlas_release(atlas);
        mote_atlas_release(again);
    }
    const char *const descriptors[] = {"wide.json", "wide-1.json"};
    const char *const pictures[] = {"wide-0.png", "wide-1.png"};
    const char *const names[] = {"a", "b"};
    cJSON *whole = cJSON_Parse(scratch_read(scratch_path("wide.json"), NULL));
    for (int page = 0; page < 2; page++) {
        cJSON *root = cJSON_Parse(scratch_read(scratch_path(descriptors[page]), NULL));
        assert_int_equal(cJSON_GetArraySize(member(root, "frames", NULL)), 1);
        member(member(root, "frames", names[page]), "anchor", "x");
        assert_string_equal(member(root, "meta", "image")->valuestring, pictures[page]);
        assert_string_equal(member(root, "meta", "related_multi_packs")->child->valuestring, descriptors[1 - page]);
        const cJSON *listed = cJSON_GetArrayItem(member(whole, "textures", NULL), page);
        assert_string_equal(member(listed, "image", NULL)->valuestring, pictures[page]);
        assert_string_equal(member(member(listed, "frames", NULL)->child, "filename", NULL)->valuestring, names[page]);
        cJSON_Delete(root);
    }
    cJSON_Delete(whole);
}

static void a_multi_atlas_of_release_1_0_vouches_for_its_pages_only(void **state) {
    (void)state;
    size_t size;
    const char *png = scratch_read(SHEETS "page.png", &size);
    scratch_write("old-0.png", png, size);
    scratch_write("old-1.png", png, size);
    const char *format = "{\"textures\": [{\"frames\": [{\"filename\": \"old-1.png\"}], \"image\": \"old-0.png\"}%s],"
                         "\"meta\": {\"app\": \"mote\"}}";
    char text[256];
    mote_atlas *atlas = create_atlas_of_two_pages(9);
    snprintf(text, sizeof text, format, "");
    assert_false(mote_atlas_save(atlas, scratch_write_text("old.json", text), NULL));
    snprintf(text, sizeof text, format, ", {\"frames\": [], \"image\": \"old-1.png\"}");
    assert_true(mote_atlas_save(atlas, scratch_write_text("old.json", text), NULL));
    mote_atlas_release(atlas);
}

// Returns whether the saved page is premultiplied.
static bool save_premultiplied(const uint8_t *pixels, mote_report *report) {
    const mote_picture picture = {
        .size = sizeof picture, .pixels = pixels, .width = 256, .height = 256, .premultiplied = true};
    mote_atlas *atlas = mote_atlas_create(&picture, NULL, 0, NULL, NULL);
    assert_true(mote_atlas_save(atlas, scratch_path("alpha.json"), report));
    mote_atlas *again = load_cleanly(scratch_path("alpha.json"), NULL);
    static uint8_t loaded[256 * 256 * 4];
    assert_true(mote_atlas_copy_frame(again, 0, true, loaded));
    assert_memory_equal(loaded, pixels, sizeof loaded);
    mote_atlas_release(atlas);
    mote_atlas_release(again);
    return strstr(scratch_read(scratch_path("alpha.json"), NULL), "premultiplyAlpha") != NULL;
}

static void pages_are_saved_straight_unless_that_would_lose_light(void **state) {
    (void)state;
    static uint8_t pixels[256][256][4];
    for (int alpha = 0; alpha < 256; alpha++) {
        for (int red = 0; red <= alpha; red++) {
            memcpy(pixels[alpha][red], (uint8_t[]){(uint8_t)red, 0, 0, (uint8_t)alpha}, 4);
        }
    }
    mote_report report;
    assert_false(save_premultiplied(pixels[0][0], &report));
    assert_string_equal(report.warnings, "");
    pixels[9][0][2] = 200;
    assert_true(save_premultiplied(pixels[0][0], &report));
    assert_contains(report.warnings, "pixi and Phaser");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_atlas_has_the_same_frames),
        cmocka_unit_test(frames_of_different_scales_keep_them),
        cmocka_unit_test(frames_are_trimmed_and_names_stay_text),
        cmocka_unit_test(a_repeated_name_is_numbered_and_still_picks_them_all),
        cmocka_unit_test(it_never_overwrites_a_picture_being_packed),
        cmocka_unit_test(several_pages_are_linked_for_pixi_and_listed_for_phaser),
        cmocka_unit_test(a_multi_atlas_of_release_1_0_vouches_for_its_pages_only),
        cmocka_unit_test(pages_are_saved_straight_unless_that_would_lose_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
