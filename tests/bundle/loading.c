// Bundles through <mote/load.h>: choosing an effect, the cache, and loading again after a change.
#include "bundle/compare.h"
#include "support/archive.h"
#include "support/scratch.h"

static mote_report report;

// Of "fire", with this capacity, and "smoke".
static const char *save_bundle(int capacity) {
    mote_effect *fire = mote_effect_create(NULL), *smoke = mote_effect_load(FIXTURE_SOURCE, NULL, NULL);
    assert_true(mote_effect_set_number(fire, 0, MOTE_PROP_CAPACITY, capacity));
    mote_bundle *bundle = mote_bundle_create((mote_bundle_entry[]){{"fire", fire}, {"smoke", smoke}}, 2, NULL, NULL);
    mote_output output = {.size = sizeof output, .path = scratch_path("game.mote")};
    output.bytes = mote_bundle_bytes(bundle, &output.byte_count);
    assert_true(mote_save(&output, 1, NULL, &report));
    mote_bundle_close(bundle);
    mote_effect_release(fire);
    mote_effect_release(smoke);
    return output.path;
}

static mote_effect *load(const char *path, const char *name, mote_cache *cache) {
    return mote_effect_load(path, SIZED(mote_load_options, .cache = cache, .effect_name = name), &report);
}

static int capacity_of(const mote_effect *effect) {
    mote_value value;
    assert_true(mote_effect_get(effect, 0, MOTE_PROP_CAPACITY, 0, &value, sizeof value));
    return (int)value.number;
}

static void an_effect_is_chosen_by_name(void **state) {
    (void)state;
    const char *path = save_bundle(77);
    mote_effect *fire = load(path, "fire", NULL), *only = load(FIXTURE, NULL, NULL);
    assert_int_equal(capacity_of(fire), 77);
    assert_int_equal(mote_effect_emitter_count(only), 5);
    assert_null(load(path, NULL, NULL));
    assert_contains(report.error, "game.mote: it has 2 effects; name one of fire, smoke");
    assert_null(load(path, "ice", NULL));
    assert_contains(report.error, "game.mote: no effect is named \"ice\"");
    assert_null(load(FIXTURE_SOURCE, "fire", NULL));
    assert_contains(report.error, "only a bundle has effects to choose from");
    assert_null(mote_bundle_load(FIXTURE_SOURCE, NULL, &report));
    assert_contains(report.error, "every-kind.json: this is not a bundle");
    mote_effect_release(fire);
    mote_effect_release(only);
}

static void a_cache_shares_the_pages_until_the_file_changes(void **state) {
    (void)state;
    const char *path = save_bundle(77);
    mote_cache *cache = mote_cache_create(NULL);
    mote_effect *first = load(path, "fire", cache);
    assert_true(mote_effect_set_number(first, 0, MOTE_PROP_CAPACITY, 5));
    mote_cache_trim(cache);
    mote_effect *second = load(path, "fire", cache);
    assert_int_equal(capacity_of(second), 77);
    assert_ptr_equal(atlas_in(first, 0, MOTE_PROP_TEXTURE_IMAGE), atlas_in(second, 0, MOTE_PROP_TEXTURE_IMAGE));

    save_bundle(78);
    mote_effect *third = load(path, "fire", cache);
    assert_int_equal(capacity_of(third), 78);
    assert_int_equal(capacity_of(second), 77);
    mote_cache_destroy(cache);
    mote_effect_release(first);
    mote_effect_release(second);
    mote_effect_release(third);
}

static void trimming_drops_a_bundle_that_nothing_uses(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    mote_cache *cache = mote_cache_create(NULL);
    mote_effect_release(
        mote_effect_load(FIXTURE, SIZED(mote_load_options, .allocator = &counter.allocator, .cache = cache), NULL));
    assert_true(counter.live_blocks > 0);
    mote_cache_trim(cache);
    assert_int_equal(counter.live_blocks, 0);
    mote_cache_destroy(cache);
}

static void a_bundle_loads_from_an_archive_and_can_be_nested(void **state) {
    (void)state;
    archive files;
    archive_init(&files);
    size_t size;
    const char *bytes = scratch_read(FIXTURE, &size);
    archive_add(&files, "fx/one.mote", bytes, size);
    archive_add_text(&files, "fx/outer.json", "{\"mote\": 2, \"emitters\": [{\"effect\": \"one.mote\"}]}");
    mote_bundle *bundle = mote_bundle_load("fx/one.mote", &files.options, &report);
    mote_effect *outer = mote_effect_load("fx/outer.json", &files.options, &report);
    assert_int_equal(files.open_now, 0);
    assert_true(assert_plays_alike(outer, mote_bundle_find(bundle, NULL, NULL)) > 0);
    mote_effect_release(outer);
    mote_bundle_close(bundle);
}

static void pages_that_do_not_suit_the_host_are_reported(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_load("assets/presets/fire.json", NULL, NULL);
    mote_bundle *bundle = bundle_of(effect);
    size_t size;
    const void *bytes = mote_bundle_bytes(bundle, &size);
    assert_null(mote_effect_load_memory(bytes, size, NULL, SIZED(mote_load_options, .max_page_size = 64), &report));
    assert_contains(report.error, "past the max_page_size of 64; make it again with --page-size");
    mote_effect_release(
        mote_effect_load_memory(bytes, size, NULL, SIZED(mote_load_options, .max_mip_level = 2), &report));
    assert_contains(report.warnings, "padded for mip level 0, not 2");
    mote_bundle_close(bundle);
    mote_effect_release(effect);
}

static bool try_loading(const mote_allocator *allocator, void *context) {
    (void)context;
    mote_cache *cache = mote_cache_create(allocator);
    mote_effect *effect =
        mote_effect_load(FIXTURE, SIZED(mote_load_options, .allocator = allocator, .cache = cache), &report);
    assert_int_equal(report.status, effect ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    mote_cache_destroy(cache);
    return report.status == MOTE_OK;
}

static void loading_survives_each_allocation_failing(void **state) {
    (void)state;
    test_each_allocation_failing(try_loading, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_is_chosen_by_name),
        cmocka_unit_test(a_cache_shares_the_pages_until_the_file_changes),
        cmocka_unit_test(trimming_drops_a_bundle_that_nothing_uses),
        cmocka_unit_test(a_bundle_loads_from_an_archive_and_can_be_nested),
        cmocka_unit_test(pages_that_do_not_suit_the_host_are_reported),
        cmocka_unit_test(loading_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
