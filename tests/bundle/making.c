// What goes into a bundle, and that it plays as its sources do.
#include "bundle/compare.h"
#include "support/random_effect.h"
#include "support/scratch.h"

#include <stdlib.h>

static mote_report report;

static mote_page_info page_info(const mote_bundle *bundle, int index) {
    mote_page_info info;
    assert_true(mote_page_get_info(mote_bundle_page(bundle, index, NULL, NULL), &info, sizeof info));
    return info;
}

static size_t assert_bundles_alike(mote_effect *source) {
    mote_bundle *bundle = bundle_of(source);
    const size_t quads = assert_plays_alike(source, mote_bundle_find(bundle, NULL, NULL));
    mote_bundle_close(bundle);
    mote_effect_release(source);
    return quads;
}

// Each of its pixels has this colour.
static mote_effect *effect_with_picture(int side, const uint8_t color[4], bool premultiplied) {
    uint8_t *pixels = malloc((size_t)side * (size_t)side * 4);
    assert_non_null(pixels);
    for (int n = 0; n < side * side * 4; n++) {
        pixels[n] = color[n % 4];
    }
    mote_atlas *atlas = mote_atlas_create(
        SIZED(mote_picture, .pixels = pixels, .width = side, .height = side, .premultiplied = premultiplied), NULL, 0,
        NULL, NULL);
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_IMAGE, 0, SIZED(mote_value, .atlas = atlas), NULL));
    mote_atlas_release(atlas);
    free(pixels);
    return effect;
}

// Takes over the effects.
static mote_bundle *bundle_pair(mote_effect *a, mote_effect *b, const mote_load_options *options) {
    mote_bundle *bundle = mote_bundle_create((mote_bundle_entry[]){{"a", a}, {"b", b}}, 2, options, &report);
    if (bundle) {
        assert_true(assert_plays_alike(a, mote_bundle_find(bundle, "a", NULL)) > 0);
        assert_true(assert_plays_alike(b, mote_bundle_find(bundle, "b", NULL)) > 0);
    }
    mote_effect_release(a);
    mote_effect_release(b);
    return bundle;
}

static void the_presets_play_as_their_files_from_one_page(void **state) {
    (void)state;
    const scratch_files files = scratch_list("assets/presets", ".json");
    mote_bundle_entry *entries = calloc(files.count, sizeof *entries);
    assert_non_null(entries);
    mote_cache *cache = mote_cache_create(NULL);
    for (size_t n = 0; n < files.count; n++) {
        const char *file = files.paths[n];
        entries[n] = (mote_bundle_entry){file, mote_effect_load(file, SIZED(mote_load_options, .cache = cache), NULL)};
    }
    mote_bundle *bundle = mote_bundle_create(entries, (int)files.count, NULL, &report);
    assert_string_equal(report.error, "");
    assert_null(mote_bundle_page(bundle, 1, NULL, NULL));
    for (size_t n = 0; n < files.count; n++) {
        mote_effect *source = (mote_effect *)entries[n].effect;
        assert_true(assert_plays_alike(source, mote_bundle_find(bundle, entries[n].name, NULL)) > 0);
        mote_effect_release(source);
    }
    mote_bundle_close(bundle);
    mote_cache_destroy(cache);
    free(entries);
}

static void random_effects_play_as_their_sources(void **state) {
    (void)state;
    mote_atlas *atlas = random_effect_atlas();
    size_t quads = 0;
    for (uint32_t seed = 0; seed < 150; seed++) {
        quads += assert_bundles_alike(random_effect(seed, seed % 5 ? atlas : NULL, NULL));
    }
    assert_true(quads > 1000);
    mote_atlas_release(atlas);
}

static void imports_keep_their_blends_and_pictures(void **state) {
    (void)state;
    const scratch_files files = scratch_list("tests/fuzz/seeds", "");
    for (size_t n = 0; n < files.count; n++) {
        assert_true(assert_bundles_alike(mote_effect_load(files.paths[n], NULL, NULL)) > 0);
    }
}

static void effects_with_different_textures_are_one_batch(void **state) {
    rig *r = *state;
    mote_bundle *bundle =
        bundle_pair(effect_with_picture(8, (uint8_t[]){255, 0, 0, 255}, false),
                    effect_from("{\"mote\": 1, \"emitters\": [{\"texture\": {\"atlas\": \"hash.json\"}}, {}]}"), NULL);
    mote_play(r->world, mote_bundle_find(bundle, "a", NULL), 0, 0);
    mote_play(r->world, mote_bundle_find(bundle, "b", NULL), 0, 0);
    mote_bundle_close(bundle);
    mote_world_update(r->world, 0.55);
    assert_int_equal(rig_draw(r, NULL), 15);
    assert_int_equal(r->list.batch_count, 1);
}

static void only_frames_that_are_named_go_in(void **state) {
    (void)state;
    mote_effect *source = mote_effect_load(FIXTURE_SOURCE, NULL, NULL);
    mote_bundle *bundle = bundle_of(source);
    const mote_effect *effect = mote_bundle_find(bundle, "only", NULL);
    const mote_atlas *flipbook = atlas_in(effect, 2, MOTE_PROP_TEXTURE_ATLAS);
    assert_int_equal(mote_atlas_frame_count(flipbook), 3);
    assert_int_equal(mote_atlas_find_frame(flipbook, "walk"), -1);
    assert_string_equal(mote_atlas_animation_name(flipbook, 0), "on");
    assert_string_equal(mote_atlas_animation_name(flipbook, 1), "sway");
    assert_null(mote_atlas_animation_name(flipbook, 2));
    const mote_atlas *mask = atlas_in(effect, 2, MOTE_PROP_MASK_IMAGE);
    assert_int_equal(mote_atlas_frame_count(mask), 1);

    uint8_t before[9 * 8 * 4], after[sizeof before];
    const mote_atlas *whole = atlas_in(source, 2, MOTE_PROP_MASK_IMAGE);
    assert_true(mote_atlas_copy_frame(whole, mote_atlas_find_frame(whole, "leaf10"), false, before));
    assert_true(mote_atlas_copy_frame(mask, 0, false, after));
    assert_memory_equal(before, after, sizeof before);
    mote_bundle_close(bundle);
    mote_effect_release(source);
}

static void equal_pictures_are_stored_once(void **state) {
    (void)state;
    const uint8_t red[] = {255, 0, 0, 255}, blue[] = {0, 0, 255, 255};
    mote_bundle *same = bundle_pair(effect_with_picture(30, red, false), effect_with_picture(30, red, false), NULL);
    mote_bundle *other = bundle_pair(effect_with_picture(30, red, false), effect_with_picture(30, blue, false), NULL);
    assert_int_equal(page_info(same, 0).width * page_info(same, 0).height, 32 * 32);
    assert_int_equal(page_info(other, 0).width * page_info(other, 0).height, 2 * 32 * 32);
    mote_bundle_close(same);
    mote_bundle_close(other);
}

static void premultiplied_pictures_keep_a_page_of_their_own(void **state) {
    (void)state;
    const uint8_t light[] = {200, 100, 50, 10};
    mote_bundle *bundle = bundle_pair(effect_with_picture(4, light, false), effect_with_picture(4, light, true), NULL);
    assert_false(page_info(bundle, 0).premultiplied);
    assert_true(page_info(bundle, 1).premultiplied);
    mote_bundle_close(bundle);
}

static void the_options_shape_the_pages(void **state) {
    (void)state;
    const uint8_t red[] = {255, 0, 0, 255}, blue[] = {0, 0, 255, 255};
    const mote_load_options *small = SIZED(mote_load_options, .max_page_size = 64);
    mote_bundle *bundle = bundle_pair(effect_with_picture(64, red, false), effect_with_picture(40, blue, false), small);
    assert_int_equal(page_info(bundle, 0).width, 64);
    assert_int_equal(page_info(bundle, 1).width, 42);
    mote_bundle_close(bundle);

    assert_null(bundle_pair(effect_with_picture(65, red, false), mote_effect_create(NULL), small));
    assert_contains(report.error, "is 65 x 65, past the page size of 64");

    bundle = bundle_pair(effect_with_picture(9, red, false), mote_effect_create(NULL),
                         SIZED(mote_load_options, .max_mip_level = 3));
    assert_int_equal(page_info(bundle, 0).max_mip_level, 3);
    mote_bundle_close(bundle);
}

static void the_order_given_and_bundling_twice_change_nothing(void **state) {
    (void)state;
    mote_effect *a = mote_effect_load(FIXTURE_SOURCE, NULL, NULL), *b = mote_effect_create(NULL);
    mote_bundle *bundles[3] = {mote_bundle_create((mote_bundle_entry[]){{"a", a}, {"b", b}}, 2, NULL, NULL),
                               mote_bundle_create((mote_bundle_entry[]){{"b", b}, {"a", a}}, 2, NULL, NULL)};
    size_t sizes[2];
    const void *first = mote_bundle_bytes(bundles[0], &sizes[0]), *second = mote_bundle_bytes(bundles[1], &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(first, second, sizes[0]);
    bundles[2] = bundle_of(mote_bundle_find(bundles[0], "a", NULL));
    assert_true(assert_plays_alike(a, mote_bundle_find(bundles[2], NULL, NULL)) > 0);
    for (size_t n = 0; n < COUNT_OF(bundles); n++) {
        mote_bundle_close(bundles[n]);
    }
    mote_effect_release(a);
    mote_effect_release(b);
}

static void what_cannot_be_bundled_is_refused(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_load(FIXTURE_SOURCE, NULL, NULL);
    assert_null(mote_bundle_create(NULL, 0, NULL, &report));
    assert_contains(report.error, "one effect at least");
    assert_null(mote_bundle_create(&(mote_bundle_entry){"", effect}, 1, NULL, &report));
    assert_contains(report.error, "a name for each");
    assert_null(mote_bundle_create((mote_bundle_entry[]){{"hit", effect}, {"hit", effect}}, 2, NULL, &report));
    assert_contains(report.error, "two effects are named \"hit\"");
    assert_null(mote_bundle_create(&(mote_bundle_entry){"flat", mote_effect_flattened(effect)}, 1, NULL, &report));
    assert_contains(report.error, "flat: this is a flattened effect");

    mote_atlas *texture =
        mote_atlas_create(SIZED(mote_picture, .texture = &report, .width = 4, .height = 4), NULL, 0, NULL, NULL);
    assert_true(mote_effect_set(effect, 4, MOTE_PROP_TEXTURE_IMAGE, 0, SIZED(mote_value, .atlas = texture), NULL));
    assert_null(mote_bundle_create(&(mote_bundle_entry){"hit", effect}, 1, NULL, &report));
    assert_contains(report.error, "hit: a texture's pixels are not in memory");
    mote_atlas_release(texture);
    mote_effect_release(effect);
}

static bool try_creating(const mote_allocator *allocator, void *effect) {
    mote_bundle *bundle = mote_bundle_create(&(mote_bundle_entry){"only", effect}, 1,
                                             SIZED(mote_load_options, .allocator = allocator), &report);
    assert_int_equal(report.status, bundle ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_bundle_close(bundle);
    return report.status == MOTE_OK;
}

static void creating_survives_each_allocation_failing(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_load(FIXTURE_SOURCE, NULL, NULL);
    test_each_allocation_failing(try_creating, effect);
    mote_effect_release(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_presets_play_as_their_files_from_one_page),
        cmocka_unit_test(random_effects_play_as_their_sources),
        cmocka_unit_test(imports_keep_their_blends_and_pictures),
        RIG_TEST(effects_with_different_textures_are_one_batch),
        cmocka_unit_test(only_frames_that_are_named_go_in),
        cmocka_unit_test(equal_pictures_are_stored_once),
        cmocka_unit_test(premultiplied_pictures_keep_a_page_of_their_own),
        cmocka_unit_test(the_options_shape_the_pages),
        cmocka_unit_test(the_order_given_and_bundling_twice_change_nothing),
        cmocka_unit_test(what_cannot_be_bundled_is_refused),
        cmocka_unit_test(creating_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
