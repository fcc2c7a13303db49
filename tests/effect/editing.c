#include "base/limits.h"
#include "mote/effect.h"
#include "support/allocator.h"
#include "support/random_effect.h"
#include "support/same_effect.h"
#include "support/test.h"

#include <math.h>

#define VALUE(...) (&(mote_value){.size = sizeof(mote_value), __VA_ARGS__})

static mote_value get(const mote_effect *effect, int emitter, mote_property property, int item) {
    mote_value value;
    assert_true(mote_effect_get(effect, emitter, property, item, &value, sizeof value));
    return value;
}

static int make_effect(void **state) {
    *state = mote_effect_create(NULL);
    return *state == NULL;
}

static int release_effect(void **state) {
    mote_effect_release(*state);
    return 0;
}

static void assert_refused(mote_effect *effect, int emitter, mote_property property, const mote_value *value,
                           const char *message) {
    mote_effect *before = mote_effect_copy(effect);
    mote_report report;
    assert_false(mote_effect_set(effect, emitter, property, 0, value, &report));
    assert_contains(report.error, message);
    assert_same_effect(before, effect);
    mote_effect_release(before);
    // Without a copy about, the change is tried in place.
    assert_false(mote_effect_set(effect, emitter, property, 0, value, NULL));
}

static void a_value_is_copied_and_null_restores_the_default(void **state) {
    mote_key keys[] = {{0, {2}, MOTE_EASE_SMOOTH}, {1, {8}, MOTE_EASE_LINEAR}};
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_SIZE, 0,
                                VALUE(.form = MOTE_FORM_CURVE, .keys = keys, .key_count = 2), NULL));
    keys[1].value[0] = 99;
    mote_value own = get(*state, 0, MOTE_PROP_SIZE, 0);
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_SIZE, 0, &own, NULL));
    assert_true(get(*state, 0, MOTE_PROP_SIZE, 0).keys[1].value[0] == 8);
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_SIZE, 0, NULL, NULL));
    assert_true(get(*state, 0, MOTE_PROP_SIZE, 0).number == 16);
}

static void a_range_given_backwards_is_put_in_order(void **state) {
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_GRAVITY_Y, 0,
                                VALUE(.form = MOTE_FORM_RANGE, .start = {{-180}, {-220}}), NULL));
    mote_range range = get(*state, 0, MOTE_PROP_GRAVITY_Y, 0).start;
    assert_true(range.min[0] == -220 && range.max[0] == -180);
}

static void wrong_values_are_refused_and_change_nothing(void **state) {
    const mote_key backwards[] = {{0.5F, {1}, MOTE_EASE_LINEAR}, {0.2F, {1}, MOTE_EASE_LINEAR}};
    const char *const no_such_frame[] = {"petal*"};
    assert_refused(*state, 0, MOTE_PROP_SPEED, VALUE(.number = NAN), "speed: the number is not finite");
    assert_refused(*state, 0, MOTE_PROP_LIFE, VALUE(.number = MOTE_MAX_LIFE_SECONDS + 1), "3600");
    assert_refused(*state, 0, MOTE_PROP_CAPACITY, VALUE(.number = 2.5), "whole number");
    assert_refused(*state, 0, MOTE_PROP_BLEND, VALUE(.number = 5), "blend");
    assert_refused(*state, 0, MOTE_PROP_RIBBON_POINTS, VALUE(.number = 1), "2 to 64");
    assert_refused(*state, 0, MOTE_PROP_LIFE, VALUE(.form = MOTE_FORM_RAMP), "use a constant or a range");
    assert_refused(*state, 0, MOTE_PROP_SIZE, VALUE(.form = MOTE_FORM_CURVE), "at least one key");
    assert_refused(*state, 0, MOTE_PROP_SIZE, VALUE(.form = MOTE_FORM_CURVE, .keys = backwards, .key_count = 2),
                   "size.curve[1]");
    assert_refused(*state, 0, MOTE_PROP_PACE, VALUE(.number = 0.5), "pace");
    assert_refused(*state, 0, MOTE_PROP_SHAPE_POINTS, VALUE(.numbers = backwards[0].value, .count = 3), "an x and a y");
    assert_refused(*state, 0, MOTE_PROP_BURST_TIME, VALUE(.number = 1), "no item 0");
    assert_refused(*state, 0, MOTE_PROP_SIZE, &(mote_value){.number = 1}, "sizeof(mote_value)");
    assert_refused(*state, 0, (mote_property)-1, NULL, "no property");
    assert_refused(*state, 1, MOTE_PROP_SIZE, NULL, "no emitter 1");

    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_BURSTS, 1));
    assert_refused(*state, 0, MOTE_PROP_BURST_INTERVAL, VALUE(.number = 1e-5), "at least 0.0001");
    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_BURST_INTERVAL, 1e-4));
    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_LOOP, 1));
    assert_refused(*state, 0, MOTE_PROP_DURATION, VALUE(.number = 1e-4), "loops");

    mote_atlas *atlas = random_effect_atlas();
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_TEXTURE_ATLAS, 0, VALUE(.atlas = atlas), NULL));
    mote_atlas_release(atlas);
    assert_refused(*state, 0, MOTE_PROP_TEXTURE_FRAMES, VALUE(.names = no_such_frame, .count = 1), "petal*");
    assert_int_equal(get(*state, 0, MOTE_PROP_TEXTURE_FRAMES, 0).count, 0);
}

static void a_value_of_another_kind_is_refused_for_every_property(void **state) {
    const char *const names[] = {"*"};
    const float numbers[] = {1, 1};
    mote_atlas *atlas = random_effect_atlas();
    const uint32_t formed = 1U << MOTE_KIND_VALUE | 1U << MOTE_KIND_COLOR;
    const struct {
        const mote_value *value;
        uint32_t kinds; // that it suits
        const char *message;
    } samples[] = {
        {VALUE(.number = 1), (2U << MOTE_KIND_VALUE) - 1, "not a number"},
        {VALUE(.start.min = {1, 0.5F, 0, 1}), 1U << MOTE_KIND_COLOR, "not a colour"},
        {VALUE(.form = MOTE_FORM_RANGE, .start = {{1}, {2}}), formed, "not a range"},
        {VALUE(.text = "red"), 1U << MOTE_KIND_TEXT, "not text"},
        {VALUE(.names = names, .count = 1), 1U << MOTE_KIND_NAMES, "not a list of names"},
        {VALUE(.numbers = numbers, .count = 2), 1U << MOTE_KIND_NUMBERS | 1U << MOTE_KIND_POINTS,
         "not a list of numbers"},
        {VALUE(.atlas = atlas), 1U << MOTE_KIND_ATLAS, "not an atlas"},
    };
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info;
        assert_true(mote_property_get_info((mote_property)property, &info, sizeof info));
        assert_true(info.list < 0 || mote_effect_set_number(*state, 0, (mote_property)info.list, 1));
        for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
            if (!(samples[i].kinds >> info.kind & 1)) {
                assert_refused(*state, 0, (mote_property)property, samples[i].value, samples[i].message);
            }
        }
    }
    assert_refused(*state, 0, MOTE_PROP_COLOR, VALUE(.number = 1), "color: it takes a colour, not a number; set red");
    assert_false(mote_effect_set_number(*state, 0, MOTE_PROP_COLOR, 0));
    mote_atlas_release(atlas);
}

static void a_value_that_was_read_can_be_changed_and_set_again(void **state) {
    mote_value value = get(*state, 0, MOTE_PROP_SIZE, 0);
    value.number = 0;
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_SIZE, 0, &value, NULL));
    assert_true(get(*state, 0, MOTE_PROP_SIZE, 0).number == 0);
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_CAPACITY, 0, VALUE(.number = 5, .form = MOTE_FORM_RANGE), NULL));
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_COLOR, 0, VALUE(.number = 1, .start.min = {1, 0, 0, 0}), NULL));
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_COLOR, 0, VALUE(.start.min = {0, 0, 0, 0}), NULL));
    assert_true(get(*state, 0, MOTE_PROP_COLOR, 0).start.min[3] == 0);
}

static void a_hosts_texture_is_no_pixels_shape(void **state) {
    int texture = 0;
    const mote_picture picture = {.size = sizeof picture, .texture = &texture, .width = 8, .height = 8};
    mote_atlas *atlas = mote_atlas_create(&picture, NULL, 0, NULL, NULL);
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_TEXTURE_IMAGE, 0, VALUE(.atlas = atlas), NULL));
    assert_refused(*state, 0, MOTE_PROP_SHAPE_TYPE, VALUE(.number = MOTE_SHAPE_PIXELS), "that the host owns");

    mote_atlas *readable = random_effect_atlas();
    assert_true(mote_effect_set(*state, 0, MOTE_PROP_SHAPE_ATLAS, 0, VALUE(.atlas = readable), NULL));
    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_PIXELS));
    assert_refused(*state, 0, MOTE_PROP_SHAPE_ATLAS, VALUE(.atlas = atlas), "that the host owns");
    assert_refused(*state, 0, MOTE_PROP_SHAPE_ATLAS, NULL, "that the host owns");
    mote_atlas_release(readable);
    mote_atlas_release(atlas);
}

static void a_list_keeps_its_other_items(void **state) {
    const char *const names[] = {"first", "second", "third"};
    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_CUES, 3));
    for (int i = 0; i < 3; i++) {
        assert_true(mote_effect_set(*state, 0, MOTE_PROP_CUE_NAME, i, VALUE(.text = names[i]), NULL));
    }
    assert_true(mote_effect_remove_item(*state, 0, MOTE_PROP_CUES, 1, NULL));
    assert_false(mote_effect_remove_item(*state, 0, MOTE_PROP_CUES, 2, NULL));
    assert_true(mote_effect_set_number(*state, 0, MOTE_PROP_CUES, 3));
    assert_string_equal(get(*state, 0, MOTE_PROP_CUE_NAME, 0).text, "first");
    assert_string_equal(get(*state, 0, MOTE_PROP_CUE_NAME, 1).text, "third");
    assert_string_equal(get(*state, 0, MOTE_PROP_CUE_NAME, 2).text, "");
}

static void a_copy_is_independent(void **state) {
    mote_effect *copy = mote_effect_copy(*state);
    assert_true(mote_effect_set_number(copy, 0, MOTE_PROP_RATE, 77));
    assert_true(get(*state, 0, MOTE_PROP_RATE, 0).number == 10 && get(copy, 0, MOTE_PROP_RATE, 0).number == 77);
    mote_effect_release(copy);
}

static void a_retained_effect_outlives_its_first_reference(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    mote_effect *effect = mote_effect_create(&counter.allocator);
    assert_ptr_equal(mote_effect_retain(effect), effect);
    mote_effect_release(effect);
    assert_true(counter.live_blocks > 0);
    assert_true(get(effect, 0, MOTE_PROP_RATE, 0).number == 10);
    mote_effect_release(effect);
    assert_int_equal(counter.live_blocks, 0);
    assert_null(mote_effect_retain(NULL));
}

// Emitters named "0", "1", ..., each with one spawn that names nothing yet.
static void add_named_emitters(mote_effect *effect, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(i == 0 || mote_effect_add_emitter(effect, NULL, 0, NULL) == i);
        assert_true(mote_effect_set(effect, i, MOTE_PROP_NAME, 0, VALUE(.text = (char[]){(char)('0' + i), 0}), NULL));
        assert_true(mote_effect_set_number(effect, i, MOTE_PROP_SPAWNS, 1));
    }
}

static void sub_emitters_may_not_cycle_or_go_too_deep(void **state) {
    add_named_emitters(*state, MOTE_MAX_SPAWN_DEPTH + 2);
    assert_refused(*state, 0, MOTE_PROP_SPAWN_EMITTER, VALUE(.text = "0"), "cycle");
    for (int i = 0; i < MOTE_MAX_SPAWN_DEPTH; i++) {
        assert_true(
            mote_effect_set(*state, i, MOTE_PROP_SPAWN_EMITTER, 0, VALUE(.text = (char[]){(char)('1' + i), 0}), NULL));
    }
    assert_refused(*state, MOTE_MAX_SPAWN_DEPTH, MOTE_PROP_SPAWN_EMITTER, VALUE(.text = "5"), "limit of 4");
    // A name that is not there yet is let through, and caught when it arrives.
    assert_true(
        mote_effect_set(*state, MOTE_MAX_SPAWN_DEPTH, MOTE_PROP_SPAWN_EMITTER, 0, VALUE(.text = "later"), NULL));
    assert_refused(*state, 5, MOTE_PROP_NAME, VALUE(.text = "later"), "limit of 4");
    assert_true(mote_effect_set(*state, 5, MOTE_PROP_SPAWN_EMITTER, 0, VALUE(.text = "4"), NULL));
    assert_refused(*state, 5, MOTE_PROP_NAME, VALUE(.text = "4"), "cycle");
}

static void emitters_move_and_go_but_one_stays(void **state) {
    add_named_emitters(*state, 3);
    assert_true(mote_effect_move_emitter(*state, 0, 2, NULL));
    assert_int_equal(mote_effect_find_emitter(*state, "0"), 2);
    assert_true(mote_effect_remove_emitter(*state, 0, NULL));
    assert_int_equal(mote_effect_find_emitter(*state, "2"), 0);
    assert_true(mote_effect_remove_emitter(*state, 1, NULL));
    assert_false(mote_effect_remove_emitter(*state, 0, NULL));
}

static void an_effect_has_limits_of_its_own(void **state) {
    mote_report report;
    assert_int_equal(mote_effect_add_emitter(*state, *state, 0, NULL), 1);
    assert_refused(*state, MOTE_ALL_EMITTERS, MOTE_PROP_CAPACITY, VALUE(.number = MOTE_MAX_PARTICLES / 2.0 + 1),
                   "16777216");
    assert_true(mote_effect_set_number(*state, MOTE_ALL_EMITTERS, MOTE_PROP_CAPACITY, MOTE_MAX_PARTICLES / 2.0));
    assert_int_equal(mote_effect_add_emitter(*state, NULL, 0, &report), -1);
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_true(mote_effect_set_number(*state, MOTE_ALL_EMITTERS, MOTE_PROP_CAPACITY, 1));
    while (mote_effect_add_emitter(*state, *state, 0, &report) >= 0) {
    }
    assert_int_equal(mote_effect_emitter_count(*state), MOTE_MAX_EMITTERS);
    assert_contains(report.error, "256 emitters");
}

static void setting_a_number_allocates_nothing(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    mote_effect *effect = mote_effect_create(&counter.allocator);
    size_t requests = counter.requests;
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_RATE, 50));
    assert_int_equal(counter.requests, requests);
    mote_effect_release(effect);
    assert_int_equal(counter.live_blocks, 0);
}

// Changing a shared emitter copies all that it owns.
static void a_change_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    mote_atlas *atlas = random_effect_atlas();
    for (uint32_t seed = 0; seed < 8; seed++) {
        test_allocator counter;
        test_allocator_init(&counter);
        counter.fail_once = seed % 2;
        mote_effect *effect = random_effect(seed, atlas, &counter.allocator);
        mote_effect *before = mote_effect_copy(effect);
        mote_report report;
        for (size_t allowed = 0;; allowed++) {
            counter.fail_at = counter.requests + allowed + 1;
            if (mote_effect_set(effect, MOTE_ALL_EMITTERS, MOTE_PROP_CLIPS, 0, VALUE(.number = 4), &report)) {
                break;
            }
            assert_int_equal(report.status, MOTE_ERROR_MEMORY);
            assert_same_effect(before, effect);
        }
        mote_effect_release(effect);
        mote_effect_release(before);
        assert_int_equal(counter.live_blocks, 0);
    }
    mote_atlas_release(atlas);
}

#define WITH_EFFECT(test) cmocka_unit_test_setup_teardown(test, make_effect, release_effect)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_EFFECT(a_value_is_copied_and_null_restores_the_default),
        WITH_EFFECT(a_range_given_backwards_is_put_in_order),
        WITH_EFFECT(wrong_values_are_refused_and_change_nothing),
        WITH_EFFECT(a_value_of_another_kind_is_refused_for_every_property),
        WITH_EFFECT(a_value_that_was_read_can_be_changed_and_set_again),
        WITH_EFFECT(a_hosts_texture_is_no_pixels_shape),
        WITH_EFFECT(a_list_keeps_its_other_items),
        WITH_EFFECT(a_copy_is_independent),
        cmocka_unit_test(a_retained_effect_outlives_its_first_reference),
        WITH_EFFECT(sub_emitters_may_not_cycle_or_go_too_deep),
        WITH_EFFECT(emitters_move_and_go_but_one_stays),
        WITH_EFFECT(an_effect_has_limits_of_its_own),
        cmocka_unit_test(setting_a_number_allocates_nothing),
        cmocka_unit_test(a_change_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
