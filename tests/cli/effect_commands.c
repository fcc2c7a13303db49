// mote check, mote convert and mote reference.
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#define PIXI "{\"lifetime\": {\"min\": 1, \"max\": 2}, \"frequency\": 0.5}"

static void check_reports_on_every_file(void **state) {
    (void)state;
    const char *good = scratch_write_text("good.json", "{\"mote\": 1, \"emitters\": [{}]}");
    const char *odd = scratch_write_text("odd.json", "{\"mote\": 1, \"emitters\": [{\"rat\": 5}]}");
    const char *bad = scratch_write_text("bad.json", "{\"mote\": 1,\n\"emitters\": [{\"rate\": \"x\"}]}");
    command_result lenient = run_mote("check", good, odd);
    assert_int_equal(lenient.status, 0);
    assert_contains(lenient.out, "odd.json: ok (mote, 1 emitter, 1 warning)");
    assert_contains(lenient.err, "did you mean \"rate\"?");
    assert_int_equal(run_mote("check", "--strict", good).status, 0);
    assert_int_equal(run_mote("check", "--strict", odd, good).status, 1);

    command_result failed = run_mote("check", bad, good);
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, "bad.json:2: emitters[0].rate");
    assert_contains(failed.out, "good.json: ok");
    assert_int_equal(run_mote("check").status, 2);
}

static void check_counts_the_emitters_of_nested_effects(void **state) {
    (void)state;
    scratch_write_text("inner.json", "{\"mote\": 1, \"emitters\": [{}, {}, {}]}");
    const char *outer =
        scratch_write_text("outer.json", "{\"mote\": 2, \"emitters\": [{}, {\"effect\": \"inner.json\"}]}");
    assert_contains(run_mote("check", outer).out, "outer.json: ok (mote, 4 emitters, 0 warnings)");
}

static void a_hint_does_not_fail_a_strict_check(void **state) {
    (void)state;
    const char *full =
        scratch_write_text("full.json", "{\"mote\": 1, \"emitters\": [{\"rate\": 60, \"capacity\": 20}]}");
    command_result result = run_mote("check", "--strict", full);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "0 warnings");
    assert_contains(result.err, "full.json: hint: emitters[0].capacity: it is full: about 60 particles");
}

static void a_converted_file_plays_as_its_source(void **state) {
    (void)state;
    const char *source = scratch_write_text(
        "source.json",
        "{\"maxParticles\": 50, \"particleLifespan\": 0.7, \"duration\": -1, \"speed\": 33.3, \"angleVariance\": 180,"
        "\"tangentialAcceleration\": 20, \"startColorRed\": 0.9, \"startColorVarianceRed\": 0.3, "
        "\"startParticleSize\": 9}");
    const char *converted = scratch_path("converted.json");
    assert_int_equal(run_mote("convert", source, "--dialect", "starling", "-o", converted).status, 0);
    command_result before = run_mote("dump", source, "--dialect", "starling", "--time", "1");
    assert_true(strlen(before.out) > 2000);
    assert_string_equal(run_mote("dump", converted, "--time", "1").out, before.out);
    assert_int_equal(run_mote("convert", converted, "-o", converted).status, 0);
}

static void convert_will_not_write_over_another_tools_file(void **state) {
    (void)state;
    const char *source = scratch_write_text("pixi.json", PIXI);
    command_result refused = run_mote("convert", source, "-o", source);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "choose another name");
    assert_string_equal(scratch_read(source, NULL), PIXI);
    assert_int_equal(run_mote("convert", source).status, 2);
}

static void the_schema_and_the_page_of_properties_are_up_to_date(void **state) {
    (void)state;
    if (strcmp(run_mote("reference", "schema").out, scratch_read("docs/effect.schema.json", NULL)) != 0 ||
        strcmp(run_mote("reference", "properties").out, scratch_read("docs/properties.md", NULL)) != 0) {
        fail_msg("docs/ is behind the property table; run `make reference`");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_reports_on_every_file),
        cmocka_unit_test(check_counts_the_emitters_of_nested_effects),
        cmocka_unit_test(a_hint_does_not_fail_a_strict_check),
        cmocka_unit_test(a_converted_file_plays_as_its_source),
        cmocka_unit_test(convert_will_not_write_over_another_tools_file),
        cmocka_unit_test(the_schema_and_the_page_of_properties_are_up_to_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
