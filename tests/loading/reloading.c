// Loading again through a cache, after files have changed on disk and while the old atlas is alive.
#include "atlas/atlas.h"
#include "mote/load.h"
#include "support/allocator.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <utime.h>

#define SHEET(name) "page.png\n" name "\nbounds:0,0,1,1\n"

static test_allocator counter;
static mote_load_options options;
static mote_report report;
static char noted[4096];

static void note_file(void *user, const char *path) {
    (void)user;
    snprintf(noted + strlen(noted), sizeof noted - strlen(noted), "%s;", strrchr(path, '/') + 1);
}

static int create_cache(void **state) {
    (void)state;
    test_allocator_init(&counter);
    options = (mote_load_options){.size = sizeof options,
                                  .allocator = &counter.allocator,
                                  .cache = mote_cache_create(&counter.allocator),
                                  .note_file = note_file};
    return 0;
}

static int destroy_cache(void **state) {
    (void)state;
    mote_cache_destroy(options.cache);
    return counter.live_blocks != 0;
}

static void write_picture(const char *name, uint8_t alpha) {
    assert_true(stbi_write_png(scratch_path(name), 1, 1, 4, (const uint8_t[]){255, 255, 255, alpha}, 4));
}

static void backdate(const char *name, time_t when) {
    assert_int_equal(utime(scratch_path(name), &(struct utimbuf){when, when}), 0);
}

// The atlas of an effect that names this file, or NULL. The caller releases it.
static mote_atlas *load(const char *name) {
    char text[256];
    snprintf(text, sizeof text, "{\"mote\": 1, \"emitters\": [{\"texture\": {\"atlas\": \"%s\"}}]}", name);
    noted[0] = '\0';
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), scratch_path("fx.json"), &options, &report);
    mote_value value = {0};
    mote_effect_get(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &value, sizeof value);
    mote_atlas *atlas = mote_atlas_retain(value.atlas);
    mote_effect_release(effect);
    return atlas;
}

static void assert_loads(const char *name, const char *frame, int alpha) {
    mote_atlas *atlas = load(name);
    assert_string_equal(report.error, "");
    assert_string_equal(mote_atlas_region(atlas, 0).name, frame);
    assert_int_equal(*mote_atlas_alpha(atlas, 0).first, alpha);
    mote_atlas_release(atlas);
}

// These edits keep each file's size, and most fall within the same second.
static void each_edit_is_seen_and_the_old_atlas_stays(void **state) {
    (void)state;
    write_picture("page.png", 10);
    scratch_write_text("sheet.atlas", SHEET("a"));
    mote_atlas *old = load("sheet.atlas");
    assert_loads("page.png", "page.png", 10);
    write_picture("page.png", 20);
    assert_loads("page.png", "page.png", 20);
    assert_loads("sheet.atlas", "a", 20);
    size_t blocks = counter.live_blocks;
    scratch_write_text("sheet.atlas", SHEET("b"));
    assert_loads("sheet.atlas", "b", 20);
    assert_int_equal(counter.live_blocks, blocks);
    assert_int_equal(*mote_atlas_alpha(old, 0).first, 10);
    mote_atlas_release(old);
}

static void an_older_file_put_in_its_place_is_seen(void **state) {
    (void)state;
    write_picture("page.png", 10);
    backdate("page.png", 2000000);
    assert_loads("page.png", "page.png", 10);
    write_picture("page.png", 20);
    backdate("page.png", 1000000);
    assert_loads("page.png", "page.png", 20);
}

static void what_has_not_changed_is_shared_and_still_noted(void **state) {
    (void)state;
    write_picture("page.png", 10);
    backdate("page.png", 1000000);
    scratch_write_text("sheet.atlas", SHEET("a"));
    mote_atlas *first = load("sheet.atlas");
    mote_atlas *second = load("sheet.atlas");
    assert_non_null(first);
    assert_ptr_equal(first, second);
    assert_string_equal(noted, "sheet.atlas;page.png;");
    mote_atlas_release(first);
    mote_atlas_release(second);
}

static void files_that_break_vanish_or_appear_are_seen(void **state) {
    (void)state;
    write_picture("late.png", 10);
    scratch_write_text("late.atlas", "wanted.png\na\nbounds:0,0,1,1\n");
    assert_loads("late.atlas", "a", 10);
    write_picture("wanted.png", 20);
    assert_loads("late.atlas", "a", 20);
    scratch_write_text("wanted.png", "\x89PNG");
    assert_null(load("late.atlas"));
    assert_contains(report.error, "wanted.png");
    assert_int_equal(remove(scratch_path("wanted.png")), 0);
    assert_loads("late.atlas", "a", 10);
}

static void a_root_confines_the_pages_of_a_cached_atlas(void **state) {
    (void)state;
    write_picture("page.png", 10);
    scratch_write_text("mod/sheet.atlas", "../" SHEET("a"));
    assert_loads("mod/sheet.atlas", "a", 10);
    options.root = scratch_path("mod");
    assert_null(load("mod/sheet.atlas"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_edit_is_seen_and_the_old_atlas_stays, create_cache, destroy_cache),
        cmocka_unit_test_setup_teardown(an_older_file_put_in_its_place_is_seen, create_cache, destroy_cache),
        cmocka_unit_test_setup_teardown(what_has_not_changed_is_shared_and_still_noted, create_cache, destroy_cache),
        cmocka_unit_test_setup_teardown(files_that_break_vanish_or_appear_are_seen, create_cache, destroy_cache),
        cmocka_unit_test_setup_teardown(a_root_confines_the_pages_of_a_cached_atlas, create_cache, destroy_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
