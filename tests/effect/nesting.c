// Parameters and nested effects, built through the C interface.
#include "mote/mote.h"
#include "support/allocator.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

#define SIZED(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

static bool set_text(mote_effect *effect, int emitter, mote_property property, const char *text, mote_report *report) {
    return mote_effect_set(effect, emitter, property, 0, SIZED(mote_value, .text = text), report);
}

static bool nest(mote_effect *outer, int emitter, const mote_effect *inner, mote_report *report) {
    return mote_effect_set(outer, emitter, MOTE_PROP_EFFECT, 0, SIZED(mote_value, .effect = inner), report);
}

static bool drive_size_by_power(mote_effect *effect) {
    return mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "power", .initial = 3), NULL) &&
           mote_effect_set_number(effect, 0, MOTE_PROP_DRIVERS, 1) &&
           set_text(effect, 0, MOTE_PROP_DRIVER_PROPERTY, "size", NULL) &&
           set_text(effect, 0, MOTE_PROP_DRIVER_BY, "power", NULL);
}

static int parameter_count(const mote_effect *effect) {
    int count = 0;
    for (mote_parameter parameter; mote_effect_get_parameter(effect, count, &parameter, sizeof parameter);) {
        count++;
    }
    return count;
}

static void parameters_are_added_replaced_and_removed(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "a", .min = -1, .max = 4), NULL));
    assert_true(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "b"), NULL));
    assert_true(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "b", .initial = 7), NULL));
    assert_int_equal(parameter_count(effect), 2);
    assert_true(mote_effect_remove_parameter(effect, "a", NULL));
    assert_false(mote_effect_remove_parameter(effect, "a", NULL));
    mote_parameter parameter;
    assert_true(mote_effect_get_parameter(effect, 0, &parameter, sizeof parameter));
    assert_string_equal(parameter.name, "b");
    assert_true(parameter.initial == 7 && parameter.min == 0 && parameter.max == 1);
    mote_effect_release(effect);
}

static void wrong_parameters_are_refused(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    mote_report report;
    char name[65];
    snprintf(name, sizeof name, "%064d", 0);
    assert_false(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = name), &report));
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_false(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "speed"), NULL));
    assert_false(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "a", .initial = NAN), NULL));
    assert_false(mote_effect_set_parameter(effect, &(mote_parameter){.name = "a"}, NULL));
    assert_false(mote_effect_set_parameter(effect, NULL, NULL));
    for (int n = 0; n <= 32; n++) {
        snprintf(name, sizeof name, "%063d", n);
        assert_int_equal(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = name), &report), n < 32);
    }
    assert_contains(report.error, "32 parameters");
    mote_effect_release(effect);
}

static void a_driver_and_its_parameter_stay_together(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL), *other = mote_effect_create(NULL);
    mote_report report;
    assert_true(drive_size_by_power(effect));
    assert_true(mote_effect_set_parameter(effect, SIZED(mote_parameter, .name = "unused"), NULL));
    assert_false(mote_effect_remove_parameter(effect, "power", &report));
    assert_contains(report.error, "drivers[0]");
    assert_false(set_text(effect, 0, MOTE_PROP_DRIVER_BY, "might", NULL));
    assert_int_equal(mote_effect_add_emitter(other, effect, 0, NULL), 1);
    assert_int_equal(parameter_count(other), 1);
    mote_effect_release(effect);
    mote_effect_release(other);
}

static void every_property_can_be_driven_as_its_info_says(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_DRIVERS, 1));
    mote_property_info info;
    for (int property = 0; mote_property_get_info((mote_property)property, &info, sizeof info); property++) {
        char key[128];
        const int list_length = (int)strcspn(info.key, "]");
        snprintf(key, sizeof key, "%.*s%s%s", list_length, info.key, info.key[list_length] ? "0" : "",
                 info.key + list_length);
        mote_effect *copy = mote_effect_copy(effect);
        const bool named = set_text(copy, 0, MOTE_PROP_DRIVER_PROPERTY, key, NULL);
        assert_int_equal(named, info.drive != MOTE_DRIVE_NEVER);
        assert_int_equal(named && set_text(copy, 0, MOTE_PROP_DRIVER_BY, "speed", NULL),
                         info.drive >= MOTE_DRIVE_BIRTH);
        mote_effect_release(copy);
    }
    mote_effect_release(effect);
}

static void an_entry_keeps_the_effect_as_it_was_given(void **state) {
    (void)state;
    mote_effect *inner = mote_effect_create(NULL), *outer = mote_effect_create(NULL);
    assert_ptr_equal(mote_effect_flattened(outer), outer);
    assert_true(drive_size_by_power(inner) && set_text(inner, 0, MOTE_PROP_NAME, "sparks", NULL));
    assert_true(nest(outer, 0, inner, NULL) && set_text(outer, 0, MOTE_PROP_NAME, "hit", NULL));
    assert_int_equal(mote_effect_add_emitter(inner, NULL, 0, NULL), 1);

    const mote_effect *flat = mote_effect_flattened(outer);
    assert_int_equal(mote_effect_emitter_count(flat), 1);
    assert_int_equal(mote_effect_find_emitter(flat, "hit/sparks"), 0);
    assert_int_equal(parameter_count(outer), 0);
    assert_int_equal(parameter_count(flat), 1);
    assert_false(mote_effect_property_applies(outer, 0, MOTE_PROP_RATE, 0));

    assert_true(mote_effect_set(outer, 0, MOTE_PROP_EFFECT, 0, NULL, NULL));
    assert_ptr_equal(mote_effect_flattened(outer), outer);
    mote_effect_release(inner);
    mote_effect_release(outer);
}

static void an_effect_may_nest_itself_up_to_the_depth_limit(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    mote_report report;
    for (int depth = 1; depth <= 9; depth++) {
        assert_int_equal(nest(effect, 0, effect, &report), depth <= 8);
    }
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    mote_effect_release(effect);
}

static bool build(const mote_allocator *allocator, void *context) {
    (void)context;
    mote_effect *inner = mote_effect_create(allocator), *outer = mote_effect_create(allocator);
    const bool built = inner && outer && drive_size_by_power(inner) && nest(outer, 0, inner, NULL) &&
                       set_text(outer, 0, MOTE_PROP_NAME, "hit", NULL) &&
                       mote_effect_add_emitter(outer, inner, 0, NULL) == 1 &&
                       mote_effect_move_emitter(outer, 0, 1, NULL) && mote_effect_remove_emitter(outer, 0, NULL) &&
                       mote_effect_remove_parameter(outer, "power", NULL);
    // A refused change leaves it whole.
    assert_int_equal(mote_effect_emitter_count(mote_effect_flattened(outer)), mote_effect_emitter_count(outer));
    mote_effect_release(inner);
    mote_effect_release(outer);
    return built;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    test_each_allocation_failing(build, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_are_added_replaced_and_removed),
        cmocka_unit_test(wrong_parameters_are_refused),
        cmocka_unit_test(a_driver_and_its_parameter_stay_together),
        cmocka_unit_test(every_property_can_be_driven_as_its_info_says),
        cmocka_unit_test(an_entry_keeps_the_effect_as_it_was_given),
        cmocka_unit_test(an_effect_may_nest_itself_up_to_the_depth_limit),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
