#include "sheets.h"

#include "base/memory.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_atlas_has_the_same_frames),
        cmocka_unit_test(frames_are_trimmed_and_names_stay_text),
        cmocka_unit_test(a_repeated_name_is_numbered_and_still_picks_them_all),
        cmocka_unit_test(it_never_overwrites_a_picture_being_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
