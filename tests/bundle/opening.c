// The core's reader: old, damaged, newer and hostile bundles, and the ways in which pages get their pixels.
#include "base/limits.h"
#include "bundle/compare.h"
#include "bundle/format.h"
#include "support/fuzzing.h"
#include "support/scratch.h"

#include <stb_image.h>

static mote_report report;
static const uint8_t *fixture;
static size_t fixture_size;
static uint8_t bytes[1 << 17];

static const mote_bundle_options with_stb = {
    .size = sizeof with_stb, .decode = stbi_load_from_memory, .free_pixels = stbi_image_free};

static int read_fixture(void **state) {
    (void)state;
    fixture = (const uint8_t *)scratch_read(FIXTURE, &fixture_size);
    return 0;
}

static void assert_refused(size_t size, mote_status status, const char *message) {
    assert_null(mote_bundle_open(bytes, size, NULL, &report));
    assert_contains(report.error, message);
    assert_int_equal(report.status, status);
}

// Starts a bundle with no pages or atlases, and one effect, "a", of `emitters` emitters. Returns its size so far.
static size_t begin_by_hand(uint8_t emitters) {
    const uint8_t start[] = {0, 0, 1, 'a', 0, 0, emitters};
    memcpy(bytes, fixture, MOTE_BUNDLE_HEADER_BYTES);
    memcpy(bytes + MOTE_BUNDLE_HEADER_BYTES, start, sizeof start);
    return MOTE_BUNDLE_HEADER_BYTES + sizeof start;
}

static size_t append(size_t size, const void *more, size_t count) {
    assert_true(size + count <= sizeof bytes);
    memcpy(bytes + size, more, count);
    return size + count;
}

static size_t sealed(size_t size) {
    mote_bundle_seal(bytes, size);
    return size;
}

static void a_bundle_of_format_1_still_plays_as_its_source(void **state) {
    (void)state;
    mote_bundle *bundle = mote_bundle_open(fixture, fixture_size, &with_stb, &report);
    mote_effect *source = mote_effect_load(FIXTURE_SOURCE, NULL, NULL);
    assert_string_equal(mote_bundle_effect_name(bundle, 0), "every-kind");
    assert_null(mote_bundle_effect_name(bundle, 1));
    assert_true(assert_plays_alike(source, mote_bundle_find(bundle, "every-kind", NULL)) > 100);
    mote_parameter power;
    assert_true(mote_effect_get_parameter(mote_bundle_find(bundle, NULL, NULL), 0, &power, sizeof power));
    assert_true(power.initial == 0.75F && power.min == 0 && power.max == 2);
    mote_effect_release(source);
    mote_bundle_close(bundle);
}

static void effects_play_before_their_pages_are_decoded(void **state) {
    rig *r = *state;
    mote_bundle *bundle = mote_bundle_open(fixture, fixture_size, NULL, &report);
    rig_play_effect(r, mote_effect_retain(mote_bundle_find(bundle, NULL, NULL)));
    rig_update(r, 0.5);
    assert_true(rig_read(r, 3) > 10);
    assert_near(r->particles[0].color.b, 128.0 / 255, 1e-6); // that of the shape's pixels
    assert_true(rig_draw(r, NULL) > 0);

    const uint8_t *png;
    size_t png_size;
    mote_page *page = mote_bundle_page(bundle, 0, &png, &png_size);
    assert_ptr_equal(rig_batch(r, 0).page, page);
    assert_null(mote_bundle_page(bundle, 1, NULL, NULL));
    mote_page_info before, after;
    assert_true(mote_page_get_info(page, &before, sizeof before) && !before.has_pixels);

    mote_picture picture = {.size = sizeof picture};
    uint8_t *pixels = stbi_load_from_memory(png, (int)png_size, &picture.width, &picture.height, NULL, 4);
    picture.pixels = pixels;
    assert_true(mote_bundle_set_page(bundle, 0, &picture, &report));
    assert_true(mote_page_get_info(page, &after, sizeof after) && after.has_pixels && !after.premultiplied);
    assert_int_not_equal(after.revision, before.revision);

    picture.texture = &report;
    picture.premultiplied = true;
    assert_true(mote_bundle_set_page(bundle, 0, &picture, &report));
    assert_true(mote_page_get_info(page, &after, sizeof after) && !after.has_pixels && after.premultiplied);
    assert_ptr_equal(after.texture, &report);

    assert_false(mote_bundle_set_page(bundle, 1, &picture, &report));
    assert_contains(report.error, "no page 1");
    picture.width++;
    assert_false(mote_bundle_set_page(bundle, 0, &picture, &report));
    assert_contains(report.error, "and the picture given is");
    stbi_image_free(pixels);
    mote_bundle_close(bundle);
}

static void a_wrong_name_lists_the_right_ones(void **state) {
    (void)state;
    enum {
        COUNT = 300
    };
    static char names[COUNT][24];
    mote_bundle_entry entries[COUNT];
    mote_effect *effect = mote_effect_create(NULL);
    for (int n = 0; n < COUNT; n++) {
        snprintf(names[n], sizeof *names, "effect%03d", n);
        entries[n] = (mote_bundle_entry){names[n], effect};
    }
    mote_bundle *few = mote_bundle_create(entries, 2, NULL, NULL),
                *many = mote_bundle_create(entries, COUNT, NULL, NULL);
    assert_null(mote_bundle_find(few, "hit", &report));
    assert_string_equal(report.error, "bundle: no effect is named \"hit\"; it has effect000, effect001");
    assert_null(mote_bundle_find(many, NULL, &report));
    assert_contains(report.error, "it has 300 effects; name one of effect000, effect001, ");
    assert_contains(report.error, " more");
    assert_non_null(mote_bundle_find(many, "effect299", &report));
    mote_bundle_close(few);
    mote_bundle_close(many);
    mote_effect_release(effect);
}

static void any_damage_is_noticed(void **state) {
    (void)state;
    memcpy(bytes, fixture, fixture_size);
    for (size_t at = 0; at < fixture_size; at++) {
        assert_null(mote_bundle_open(bytes, at, NULL, NULL));
        bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_null(mote_bundle_open(bytes, fixture_size, NULL, NULL));
        bytes[at] = fixture[at];
    }
    assert_refused(0, MOTE_ERROR_INVALID, "this is not a bundle");
    assert_refused(100, MOTE_ERROR_INVALID, "cut short, at 100 bytes of");
    assert_refused(fixture_size + 1, MOTE_ERROR_INVALID, "too long");
    bytes[200]++;
    assert_refused(fixture_size, MOTE_ERROR_INVALID, "its checksum does not match");
    memmove(bytes + 5, bytes + 6, fixture_size);
    assert_refused(fixture_size - 1, MOTE_ERROR_INVALID, "its line endings were converted");
}

static void damage_behind_a_good_checksum_does_no_harm(void **state) {
    (void)state;
    size_t opened = 0;
    memcpy(bytes, fixture, fixture_size);
    for (size_t at = MOTE_BUNDLE_HEADER_BYTES; at < fixture_size; at++) {
        bytes[at] ^= (uint8_t)(1 << at % 8);
        opened += fuzz_bundle(bytes, fixture_size);
        bytes[at] = fixture[at];
    }
    assert_in_range(opened, 100, fixture_size - 100);
}

static void a_newer_bundle_asks_for_an_update(void **state) {
    (void)state;
    memcpy(bytes, fixture, fixture_size);
    bytes[MOTE_BUNDLE_VERSION_AT] = MOTE_BUNDLE_VERSION + 1;
    assert_refused(fixture_size, MOTE_ERROR_UNSUPPORTED, "update mote");

    // What a later release makes opens, unless it has a property or a choice that this one lacks.
    size_t size = begin_by_hand(1);
    mote_store_u32(bytes + MOTE_BUNDLE_RELEASE_AT, 990203);
    mote_bundle *bundle = mote_bundle_open(bytes, sealed(append(size, "\0", 1)), NULL, &report);
    assert_non_null(bundle);
    mote_bundle_close(bundle);
    assert_refused(sealed(append(size, "\xFF\x7F\0", 3)), MOTE_ERROR_UNSUPPORTED,
                   "made by mote 99.2.3 and needs more than this release has (property 16382 is not known");
    size = append(size, (uint8_t[]){MOTE_PROP_SPACE + 1, 100, 0}, 3);
    assert_refused(sealed(size), MOTE_ERROR_UNSUPPORTED, "(space: 50 is past the limit");
    mote_store_u32(bytes + MOTE_BUNDLE_RELEASE_AT, (uint32_t)mote_version());
    assert_refused(sealed(size), MOTE_ERROR_INVALID, "it is damaged: space: 50");
}

static void a_small_file_cannot_ask_for_much(void **state) {
    (void)state;
    // Effects within effects, without end.
    size_t size = begin_by_hand(1);
    for (int depth = 0; depth < 1000; depth++) {
        size = append(size, (uint8_t[]){0x80 | ((MOTE_PROP_EFFECT + 1) & 0x7F), (MOTE_PROP_EFFECT + 1) >> 7, 0, 1}, 4);
    }
    assert_refused(sealed(size), MOTE_ERROR_INVALID, "the depth of nesting");

    // A shape's frame of 8192 x 8192, with no pixels to follow.
    size = append(MOTE_BUNDLE_HEADER_BYTES, "\1\1\0\x80\x40\x80\x40\xFF\0\0\0\0", 12);
    assert_refused(sealed(size), MOTE_ERROR_INVALID, "a page's size");

    // Three PNGs that each claim that size.
    static const char page[] = "\0\0\0\x21\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x20\0\0\0\x20\0\10\6\0\0\0sum";
    size = append(MOTE_BUNDLE_HEADER_BYTES, "\3", 1);
    for (int n = 0; n < 3; n++) {
        size = append(size, page, sizeof page);
    }
    assert_refused(sealed(size), MOTE_ERROR_LIMIT, "the pixels of the pages are past a bundle's limit");
}

static void limits_hold_for_all_effects_together(void **state) {
    (void)state;
    enum {
        COUNT = MOTE_MAX_BUNDLE_ITEMS / (4 * MOTE_MAX_ITEMS) + 1
    };
    static char names[COUNT][24];
    mote_bundle_entry entries[COUNT];
    mote_effect *effect = mote_effect_create(NULL);
    const mote_property lists[] = {MOTE_PROP_BURSTS, MOTE_PROP_CUES, MOTE_PROP_FORCES, MOTE_PROP_COLLIDERS};
    for (size_t n = 0; n < COUNT_OF(lists); n++) {
        assert_true(mote_effect_set_number(effect, 0, lists[n], MOTE_MAX_ITEMS));
    }
    for (int n = 0; n < COUNT; n++) {
        snprintf(names[n], sizeof *names, "%d", n);
        entries[n] = (mote_bundle_entry){names[n], effect};
    }
    assert_null(mote_bundle_create(entries, COUNT, NULL, &report));
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_contains(report.error, "the items of all lists are past a bundle's limit");
    mote_effect_release(effect);
}

static void a_decoder_that_fails_is_named(void **state) {
    (void)state;
    mote_bundle *bundle = mote_bundle_open(fixture, fixture_size, NULL, NULL);
    const uint8_t *png;
    mote_bundle_page(bundle, 0, &png, NULL);
    memcpy(bytes, fixture, fixture_size);
    bytes[png - (const uint8_t *)mote_bundle_bytes(bundle, NULL) + 24] = 7; // bits a channel
    mote_bundle_close(bundle);
    assert_null(mote_bundle_open(bytes, sealed(fixture_size), &with_stb, &report));
    assert_contains(report.error, "`decode` refused the PNG of page 0");
    assert_null(
        mote_bundle_open(fixture, fixture_size, SIZED(mote_bundle_options, .decode = with_stb.decode), &report));
    assert_contains(report.error, "`free_pixels`");
}

static bool try_opening(const mote_allocator *allocator, void *context) {
    (void)context;
    mote_bundle_options options = with_stb;
    options.allocator = allocator;
    mote_bundle *bundle = mote_bundle_open(fixture, fixture_size, &options, &report);
    assert_int_equal(report.status, bundle ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_bundle_close(bundle);
    return report.status == MOTE_OK;
}

static void opening_survives_each_allocation_failing(void **state) {
    (void)state;
    test_each_allocation_failing(try_opening, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundle_of_format_1_still_plays_as_its_source),
        RIG_TEST(effects_play_before_their_pages_are_decoded),
        cmocka_unit_test(a_wrong_name_lists_the_right_ones),
        cmocka_unit_test(any_damage_is_noticed),
        cmocka_unit_test(damage_behind_a_good_checksum_does_no_harm),
        cmocka_unit_test(a_newer_bundle_asks_for_an_update),
        cmocka_unit_test(a_small_file_cannot_ask_for_much),
        cmocka_unit_test(limits_hold_for_all_effects_together),
        cmocka_unit_test(a_decoder_that_fails_is_named),
        cmocka_unit_test(opening_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, read_fixture, NULL);
}
