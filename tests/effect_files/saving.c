#include "effect_files/loading.h"

#include "support/allocator.h"
#include "support/random_effect.h"
#include "support/same_effect.h"

#include <stdio.h>

#define FIXTURE(name) scratch_read("tests/effect_files/fixtures/" name, NULL)

static int write_textures(void **state) {
    (void)state;
    write_sheet();
    write_picture("a.png", 4, 4, 4);
    write_picture("b.png", 8, 4, 4);
    return 0;
}

static mote_effect *load_beside_textures(const char *text, const mote_allocator *allocator, mote_report *report) {
    mote_load_options options = {.size = sizeof options, .allocator = allocator};
    return mote_effect_load_memory(text, strlen(text), scratch_path("effect"), &options, report);
}

// These files may never be edited: they are what users have on disk.
static void version_1_files_load_and_save_unchanged(void **state) {
    (void)state;
    const char *const files[] = {FIXTURE("v1/leaves.json"), FIXTURE("v1/every-key.json")};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        loaded result = load_text(files[i], NULL);
        assert_string_equal(result.report.error, "");
        assert_string_equal(result.report.warnings, "");
        assert_string_equal(result.saved, files[i]);
        assert_null(result.format);
    }
}

static void the_fixture_sets_every_property_of_version_1(void **state) {
    (void)state;
    mote_effect *effect = load_beside_textures(FIXTURE("v1/every-key.json"), NULL, NULL);
    for (mote_property property = MOTE_PROP_NAME; property <= MOTE_PROP_EVENTS_CAPACITY; property++) {
        mote_value value;
        mote_value initial;
        assert_true(mote_effect_get(effect, 0, property, 0, &value, sizeof value));
        assert_true(mote_property_get_default(property, &initial, sizeof initial));
        assert_false(same_value(&value, &initial));
    }
    mote_effect_release(effect);
}

static void save_then_load_is_the_identity(void **state) {
    (void)state;
    const char *const pictures[] = {scratch_path("b.png"), scratch_path("a.png")};
    mote_atlas *atlases[] = {
        NULL,
        mote_atlas_load(scratch_path("sheet.json"), NULL, NULL),
        mote_atlas_load(scratch_path("a.png"), NULL, NULL),
        mote_atlas_load_grid(scratch_path("sheet.png"), 4, 2, NULL, NULL),
        mote_atlas_load_pictures(pictures, 2, NULL, NULL),
    };
    enum {
        ATLAS_COUNT = sizeof atlases / sizeof atlases[0]
    };
    const char *path = scratch_path("some/folder/random.json");
    static char text[1 << 16];
    for (uint32_t seed = 0; seed < 300; seed++) {
        mote_report report;
        mote_effect *effect = random_effect(seed, atlases[seed % ATLAS_COUNT], NULL);
        size_t length = mote_effect_save_memory(effect, path, text, sizeof text, &report);
        assert_string_equal(report.error, "");
        mote_effect *again = mote_effect_load_memory(text, length, path, NULL, &report);
        assert_string_equal(report.error, "");
        assert_same_effect(effect, again);
        mote_effect_release(effect);
        mote_effect_release(again);
    }
    for (int i = 0; i < ATLAS_COUNT; i++) {
        mote_atlas_release(atlases[i]);
    }
}

static void numbers_take_the_fewest_digits_that_read_back(void **state) {
    (void)state;
    const char *const numbers[] = {"0.1", "100", "1000000", "0.33333334", "-2.5", "1e-07", "123456.79", "1e-45"};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        loaded result = load_text(fill_in("{'mote': 1, 'emitters': [{'speed': %s}]}", numbers[i]), NULL);
        assert_has(result, fill_in("'speed': %s\n", numbers[i]));
    }
}

static void saving_to_memory_tells_the_length_and_never_overruns(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    size_t length = mote_effect_save_memory(effect, NULL, NULL, 0, NULL);
    char text[128] = "untouched";
    assert_int_equal(mote_effect_save_memory(effect, NULL, text, length, NULL), length);
    assert_string_equal(text, "untouched");
    assert_int_equal(mote_effect_save_memory(effect, NULL, text, length + 1, NULL), length);
    assert_int_equal(strlen(text), length);
    mote_effect_release(effect);
}

static void a_failed_save_leaves_the_old_file_whole(void **state) {
    (void)state;
    const char *path = scratch_write_text("kept.json", "old");
    mote_report report;
    mote_effect *effect = mote_effect_create(NULL);
    assert_false(mote_effect_save(effect, fill_in("%s/inside a file.json", path), &report));
    assert_int_equal(report.status, MOTE_ERROR_FILE);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_SPAWNS, 1));
    assert_false(mote_effect_save(effect, path, &report));
    assert_contains(report.error, "emitters[0].spawns[0].emitter");
    assert_string_equal(scratch_read(path, NULL), "old");
    mote_effect_release(effect);
}

static void assert_same_pixels(const mote_atlas *a, const mote_atlas *b, const char *name) {
    uint8_t ours[64 * 16 * 4] = {0};
    uint8_t theirs[sizeof ours] = {0};
    assert_true(mote_atlas_copy_frame(a, name ? mote_atlas_find_frame(a, name) : 0, true, ours));
    assert_true(mote_atlas_copy_frame(b, name ? mote_atlas_find_frame(b, name) : 0, true, theirs));
    assert_memory_equal(ours, theirs, sizeof ours);
}

static mote_value get(const mote_effect *effect, int emitter, mote_property property) {
    mote_value value;
    assert_true(mote_effect_get(effect, emitter, property, 0, &value, sizeof value));
    return value;
}

static void emitters_that_name_one_file_share_it(void **state) {
    (void)state;
    mote_effect *effect = load_beside_textures(
        fill_in(
            "{'mote': 1, 'emitters': [{'texture': {'atlas': 'sheet.json'}}, {'texture': {'atlas': './sheet.json'}}]}",
            ""),
        NULL, NULL);
    assert_ptr_equal(get(effect, 0, MOTE_PROP_TEXTURE_ATLAS).atlas, get(effect, 1, MOTE_PROP_TEXTURE_ATLAS).atlas);
    mote_effect_release(effect);
}

static void a_picture_made_in_memory_is_embedded(void **state) {
    (void)state;
    const uint8_t pixels[] = {255, 0, 0, 255, 10, 200, 30, 128};
    mote_picture picture = {.size = sizeof picture, .pixels = pixels, .width = 2, .height = 1};
    mote_value value = {.size = sizeof value, .atlas = mote_atlas_create(&picture, NULL, 0, NULL, NULL)};
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_IMAGE, 0, &value, NULL));
    assert_true(mote_effect_save(effect, scratch_path("embedded.json"), NULL));
    mote_effect *again = mote_effect_load(scratch_path("embedded.json"), NULL, NULL);
    assert_same_pixels(value.atlas, get(again, 0, MOTE_PROP_TEXTURE_IMAGE).atlas, NULL);
    mote_atlas_release(value.atlas);
    mote_effect_release(effect);
    mote_effect_release(again);
}

static void an_exported_folder_plays_from_anywhere(void **state) {
    (void)state;
    mote_report report;
    mote_effect *effect = load_beside_textures(FIXTURE("v1/every-key.json"), NULL, NULL);
    mote_value in_memory = {.size = sizeof in_memory, .atlas = random_effect_atlas()};
    assert_true(mote_effect_set(effect, 1, MOTE_PROP_TEXTURE_ATLAS, 0, &in_memory, NULL));
    assert_false(mote_effect_save(effect, scratch_path("out/rocket.json"), &report));
    assert_contains(report.error, "mote_effect_export");
    mote_effect_export(effect, scratch_path("out/rocket.json"), &report);
    assert_string_equal(report.error, "");

    assert_int_equal(rename(scratch_path("out"), scratch_path("elsewhere/moved")), 0);
    mote_load_options confined = {.size = sizeof confined, .root = scratch_path("elsewhere/moved")};
    mote_effect *moved = mote_effect_load(scratch_path("elsewhere/moved/rocket.json"), &confined, &report);
    assert_string_equal(report.error, "");
    assert_string_equal(report.warnings, "");
    assert_same_pixels(get(effect, 0, MOTE_PROP_TEXTURE_ATLAS).atlas, get(moved, 0, MOTE_PROP_TEXTURE_ATLAS).atlas,
                       "leaf2");
    assert_same_pixels(in_memory.atlas, get(moved, 1, MOTE_PROP_TEXTURE_ATLAS).atlas, "spark1");
    assert_same_pixels(get(effect, 2, MOTE_PROP_TEXTURE_IMAGE).atlas, get(moved, 2, MOTE_PROP_TEXTURE_IMAGE).atlas,
                       NULL);
    // A list of pictures plays in its own order, and a sheet in the order of its names.
    assert_string_equal(get(moved, 2, MOTE_PROP_TEXTURE_FRAMES).names[0], "b.png");
    mote_atlas_release(in_memory.atlas);
    mote_effect_release(effect);
    mote_effect_release(moved);
}

static bool load_and_save(const mote_allocator *allocator, void *text) {
    mote_report report;
    mote_effect *effect = load_beside_textures(text, allocator, &report);
    if (effect) {
        assert_string_equal(report.warnings, "");
    }
    bool done = effect && mote_effect_save(effect, scratch_path("saved.json"), &report);
    assert_int_equal(report.status, done ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return done;
}

static bool load_and_export(const mote_allocator *allocator, void *text) {
    mote_report report;
    mote_effect *effect = load_beside_textures(text, allocator, &report);
    bool done = effect && mote_effect_export(effect, scratch_path("exported/saved.json"), &report);
    assert_int_equal(report.status, done ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return done;
}

static void each_allocation_of_a_load_and_a_save_may_fail(void **state) {
    (void)state;
    const char *pixi = "{'lifetime': {'min': 1, 'max': 1}, 'ease': [{'s': 0, 'cp': 0, 'e': 1}], 'behaviors': [{'type': "
                       "'animatedSingle', 'config': {'anim': {'textures': [%s]}}}]}";
    test_each_allocation_failing(load_and_save, (void *)FIXTURE("v1/every-key.json"));
    test_each_allocation_failing(load_and_save, (void *)fill_in(pixi, "'a.png', 'b.png'"));
    test_each_allocation_failing(load_and_save, (void *)fill_in(pixi, "'leaf1', 'spark'"));
    test_each_allocation_failing(
        load_and_save,
        (void *)fill_in("<particleEmitterConfig><maxParticles value='5'/><atlas value='sheet.json'/><textureType "
                        "value='1'/><texture data='%s'/></particleEmitterConfig>",
                        picture_data(2, 2, 4)));
    test_each_allocation_failing(
        load_and_export,
        (void *)fill_in("{'mote': 1, 'emitters': [{'texture': {'image': 'a.png', 'atlas': ['b.png', 'a.png']}}]}", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_files_load_and_save_unchanged),
        cmocka_unit_test(the_fixture_sets_every_property_of_version_1),
        cmocka_unit_test(save_then_load_is_the_identity),
        cmocka_unit_test(numbers_take_the_fewest_digits_that_read_back),
        cmocka_unit_test(saving_to_memory_tells_the_length_and_never_overruns),
        cmocka_unit_test(a_failed_save_leaves_the_old_file_whole),
        cmocka_unit_test(emitters_that_name_one_file_share_it),
        cmocka_unit_test(a_picture_made_in_memory_is_embedded),
        cmocka_unit_test(an_exported_folder_plays_from_anywhere),
        cmocka_unit_test(each_allocation_of_a_load_and_a_save_may_fail),
    };
    return cmocka_run_group_tests(tests, write_textures, NULL);
}
