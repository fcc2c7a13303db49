// Format 2 in files: its fixtures, its version number, and what is said of wrong drivers and parameters.
#include "effect_files/loading.h"

#include "support/allocator.h"
#include "support/same_effect.h"

#define FIXTURE(name) scratch_read("tests/effect_files/fixtures/v2/" name, NULL)

static int write_files(void **state) {
    (void)state;
    write_sheet();
    write_picture("a.png", 4, 4, 4);
    scratch_write_text("nested.json", fill_in("{'mote': 1, 'emitters': [{'texture': {'image': 'a.png'}}]}", ""));
    return 0;
}

static mote_effect *load_every_key(const mote_allocator *allocator, mote_report *report) {
    const mote_load_options options = {.size = sizeof options, .allocator = allocator};
    const char *text = FIXTURE("every-key.json");
    return mote_effect_load_memory(text, strlen(text), scratch_path("effect"), &options, report);
}

// These files may never be edited: they are what users have on disk.
static void version_2_files_load_and_save_unchanged(void **state) {
    (void)state;
    const char *const files[] = {FIXTURE("charge.json"), FIXTURE("every-key.json")};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        loaded result = load_text(files[i], NULL);
        assert_string_equal(result.report.error, "");
        assert_string_equal(result.report.warnings, "");
        assert_string_equal(result.saved, files[i]);
    }
}

static bool sets(const mote_effect *effect, mote_property property) {
    mote_value value, initial;
    assert_true(mote_property_get_default(property, &initial, sizeof initial));
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        for (int item = 0; mote_effect_get(effect, emitter, property, item, &value, sizeof value); item++) {
            if (!same_value(&value, &initial)) {
                return true;
            }
        }
    }
    return false;
}

static void the_fixture_sets_every_property_of_version_2(void **state) {
    (void)state;
    mote_effect *effect = load_every_key(NULL, NULL);
    for (mote_property property = MOTE_PROP_EVENTS_CAPACITY + 1; property <= MOTE_PROP_DRIFT_Y; property++) {
        assert_true(sets(effect, property) || sets(mote_effect_flattened(effect), property));
    }
    mote_effect_release(effect);
}

static loaded load_emitter(const char *keys) {
    return load_text(fill_in("{'mote': 2, 'emitters': [\n{%s}]}", keys), NULL);
}

static void a_file_is_saved_with_the_lowest_version_that_holds_it(void **state) {
    (void)state;
    assert_has(load_emitter("'size': 3, 'drivers': [], 'wrap': {'width': 0}, 'form': {'type': 'quad'}"), "'mote': 1");
    assert_has(load_emitter("'wrap': {'width': 1}"), "'mote': 2");
    assert_has(load_emitter("'shape': {'color': true}"), "'mote': 2");
    assert_has(load_emitter("'effect': 'nested.json'"), "'mote': 2");
    assert_has(load_emitter("'drivers': [{'property': 'size', 'curve': [[0, 2]]}]"), "'mote': 2");
    assert_has(load_text(fill_in("{'mote': 2, 'parameters': [{'name': 'a'}], 'emitters': [{}]}", ""), NULL),
               "'mote': 2");
}

static void version_1_ignores_later_keys_and_says_why(void **state) {
    (void)state;
    const loaded result =
        load_text(fill_in("{'mote': 1, 'parameters': [{}], 'emitters': [{'wrap': {'width': 9}}]}", ""), NULL);
    assert_has(result, "'mote': 1");
    assert_warned(result, "parameters: ignored, since it needs format 2");
    assert_warned(result, "wrap: ignored, since it needs format 2");
}

// It is on line 3.
static loaded load_driver(const char *keys) {
    return load_emitter(fill_in("'drivers': [{'property': 'size', 'curve': [[0, 1]]},\n{%s}]", keys));
}

static void a_wrong_driver_is_an_error_on_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'property': 'gravity'", ".property: no property is 'gravity'; give its whole key"},
        {"'property': 'bursts[x].count'", ".property: no property is 'bursts[x].count'"},
        {"'property': 'bursts[99999999999999999999].count'", ".property: no property is"},
        {"'property': 'capacity'", ": 'capacity' cannot be driven"},
        {"'property': 'rate', 'by': 'speed'", ": 'rate' cannot be driven by speed"},
        {"'property': 'life', 'when': 'always'", ": 'life' is settled at birth"},
        {"'property': 'size', 'by': 'power'", ".by: no parameter is named 'power'"},
        {"'property': 'size', 'curve': [[2, 0], [1, 1]]", ".curve"},
        {"'property': 'size', 'curve': [[1e10, 0]]", ".curve"},
        {"'property': 'size', 'apply': 'divide'", ".apply"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const loaded result = load_driver(cases[i][0]);
        assert_failed(result, MOTE_ERROR_INVALID, fill_in(":3: emitters[0].drivers[1]%s", cases[i][1]));
    }
}

static void a_driver_that_does_nothing_is_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'curve': [[0, 1]]", "it names no 'property'"},
        {"'property': 'bursts[0].count', 'curve': [[0, 1]]", "no such item"},
        {"'property': 'color', 'curve': [[0, 1]]", "give a colour a 'gradient'"},
        {"'property': 'size'", "give a number a 'curve'"},
        {"'property': 'offset.x', 'curve': [[0, 1]]", "it multiplies a property that is 0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const loaded result = load_driver(cases[i][0]);
        assert_warned(result, ":3: emitters[0].drivers[1]: ");
        assert_warned(result, cases[i][1]);
    }
    const loaded added =
        load_driver("'property': 'drag', 'curve': [[0, 1]], 'apply': 'add'}, {'property': 'drag', 'curve': [[0, 2]]");
    assert_string_equal(added.report.warnings, "");
}

static void a_wrong_parameter_is_an_error_on_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'name': 'a'}", "an earlier parameter is named 'a' too"},
        {"{'name': 'time'}", "it needs a name other than"},
        {"{'default': 1}", "it needs a name other than"},
        {"{'name': 'b', 'min': 2, 'max': 1}", "min must be less than max"},
        {"{'name': 'b', 'default': 'much'}", "expected a number"},
        {"'b'", "expected an object"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const loaded result =
            load_text(fill_in("{'mote': 2, 'emitters': [{}], 'parameters': [{'name': 'a'},\n%s]}", cases[i][0]), NULL);
        assert_failed(result, MOTE_ERROR_INVALID, ":2: parameters[1]");
        assert_failed(result, MOTE_ERROR_INVALID, cases[i][1]);
    }
}

static bool load_and_export(const mote_allocator *allocator, void *context) {
    (void)context;
    mote_report report;
    mote_effect *effect = load_every_key(allocator, &report);
    const bool done = effect && mote_effect_export(effect, scratch_path("exported/saved.json"), &report);
    assert_int_equal(report.status, done ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return done;
}

static void each_allocation_of_a_load_and_an_export_may_fail(void **state) {
    (void)state;
    test_each_allocation_failing(load_and_export, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_files_load_and_save_unchanged),
        cmocka_unit_test(the_fixture_sets_every_property_of_version_2),
        cmocka_unit_test(a_file_is_saved_with_the_lowest_version_that_holds_it),
        cmocka_unit_test(version_1_ignores_later_keys_and_says_why),
        cmocka_unit_test(a_wrong_driver_is_an_error_on_its_line),
        cmocka_unit_test(a_driver_that_does_nothing_is_a_warning),
        cmocka_unit_test(a_wrong_parameter_is_an_error_on_its_line),
        cmocka_unit_test(each_allocation_of_a_load_and_an_export_may_fail),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
