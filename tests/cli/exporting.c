// mote convert, to other tools' formats.
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

static const char *write_source(void) {
    return scratch_write_text("source.json", "{\"mote\": 1, \"emitters\": [{\"noise\": {\"strength\": 5}}]}");
}

static void the_extension_or_an_option_picks_the_format(void **state) {
    (void)state;
    const char *source = write_source();
    command_result result = run_mote("convert", source, "-o", scratch_path("a.PLIST"));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "a.PLIST: noise.strength: left out");
    run_mote("convert", source, "-o", scratch_path("b.pex"));
    run_mote("convert", source, "-o", scratch_path("c.json"), "--to", "pixi");
    run_mote("convert", source, "-o", scratch_path("d.plist"), "--for", "creator");
    result = run_mote("check", "--strict", scratch_path("a.PLIST"), scratch_path("b.pex"), scratch_path("c.json"),
                      scratch_path("d.plist"));
    assert_contains(result.out, "a.PLIST: ok (cocos2d-x");
    assert_contains(result.out, "b.pex: ok (starling");
    assert_contains(result.out, "c.json: ok (pixi");
    assert_contains(result.out, "d.plist: ok (creator");
    assert_int_equal(result.status, 0);
    assert_int_equal(run_mote("convert", source, "-o", scratch_path("e.json"), "--for", "creator").status, 2);
}

static void an_input_is_never_replaced(void **state) {
    (void)state;
    const char *text = "<plist><dict><key>maxParticles</key><real>5</real></dict></plist>";
    const char *source = scratch_write_text("input.plist", text);
    command_result result = run_mote("convert", source, "-o", source);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "would overwrite an input");
    assert_string_equal(scratch_read(source, NULL), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_extension_or_an_option_picks_the_format),
        cmocka_unit_test(an_input_is_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
