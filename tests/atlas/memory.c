// Each allocation of a load, an addition and a save, refused in turn.
#include "sheets.h"

#include "base/memory.h"
#include "support/allocator.h"
#include "support/archive.h"

static bool settled(bool succeeded, const mote_report *report) {
    assert_int_equal(report->status, succeeded ? MOTE_OK : MOTE_ERROR_MEMORY);
    return succeeded;
}

static bool load_add_and_save(const mote_allocator *allocator, void *path) {
    mote_report report;
    const mote_load_options options = {
        .size = sizeof options, .allocator = allocator, .cache = mote_cache_create(allocator)};
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, allocator);
    mote_atlas *atlas = mote_atlas_load(path, &options, &report);
    bool done = settled(atlas, &report) && dynamic;
    mote_atlas *added = done ? mote_dynamic_atlas_add(dynamic, atlas, &report) : NULL;
    done =
        done && settled(added, &report) && settled(mote_atlas_save(added, scratch_path("out.json"), &report), &report);
    mote_atlas_release(added);
    mote_atlas_release(atlas);
    mote_dynamic_atlas_destroy(dynamic);
    mote_cache_destroy(options.cache);
    return done;
}

static void of_each_format(void **state) {
    (void)state;
    char paths[][64] = {SHEETS "format3.plist",  SHEETS "binary.plist",   SHEETS "polygon.plist",
                        SHEETS "pixi-0.json",    SHEETS "aseprite.json",  SHEETS "starling.xml",
                        SHEETS "new.atlas",      PICTURES "baseline.jpg", PICTURES "strips.tif",
                        PICTURES "version3.pvr", PICTURES "bgra.pvr.ccz", PICTURES "rgb565.pvr.gz",
                        PICTURES "lossless.webp"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        test_each_allocation_failing(load_add_and_save, paths[i]);
    }
}

static bool load_list_and_grid(const mote_allocator *allocator, void *context) {
    (void)context;
    mote_report report;
    const mote_load_options options = {.size = sizeof options, .allocator = allocator};
    const char *paths[] = {SHEETS "page.png", PICTURES "rgb.png"};
    mote_atlas *list = mote_atlas_load_pictures(paths, 2, &options, &report);
    bool done = settled(list, &report);
    mote_atlas *grid = mote_atlas_load_grid(paths[0], 2, 2, &options, &report);
    done = settled(grid, &report) && done;
    mote_atlas_release(list);
    mote_atlas_release(grid);
    return done;
}

static void of_a_list_and_a_grid(void **state) {
    (void)state;
    test_each_allocation_failing(load_list_and_grid, NULL);
}

static bool load_and_add_effect(const mote_allocator *allocator, void *context) {
    archive *files = context;
    files->options.allocator = allocator;
    mote_report report;
    mote_effect *effect = mote_effect_load("effect", &files->options, &report);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, allocator);
    bool done = settled(effect, &report) && dynamic &&
                settled(mote_dynamic_atlas_add_effect(dynamic, effect, &report), &report);
    assert_int_equal(files->open_now, 0);
    mote_dynamic_atlas_destroy(dynamic);
    mote_effect_release(effect);
    return done;
}

static void of_the_textures_that_effects_name(void **state) {
    (void)state;
    const char *paths[] = {"tests/fuzz/seeds/gravity.plist", "tests/fuzz/seeds/radius-binary.plist",
                           "tests/fuzz/seeds/pixi-burst.json"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        archive files;
        archive_init(&files);
        size_t size;
        const char *bytes = scratch_read(paths[i], &size);
        archive_add(&files, "effect", bytes, size);
        archive_add_fixture(&files, "hash.json", "sheets/hash.json");
        archive_add_fixture(&files, "page.png", "sheets/page.png");
        archive_add_fixture(&files, "a.png", "pictures/rgb.png");
        archive_add_text(&files, "a.png.meta", "{\"uuid\": \"4f1c\"}");
        files.options.meta_folder = "";
        test_each_allocation_failing(load_and_add_effect, &files);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_each_format),
        cmocka_unit_test(of_a_list_and_a_grid),
        cmocka_unit_test(of_the_textures_that_effects_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
