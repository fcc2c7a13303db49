// mote convert to a bundle, and the commands on one.
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <unistd.h>

#define RICH "tests/bundle/fixtures/every-kind.json"

static const char *plain, *game;

static void assert_refused(command_result result, int status, const char *message) {
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

static const char *dump(const char *file, const char *effect) {
    const command_result result =
        effect ? run_mote("dump", file, "--time", "0.5", "--effect", effect) : run_mote("dump", file, "--time", "0.5");
    assert_string_equal(result.err, "");
    return result.out;
}

static int make_bundle(void **state) {
    (void)state;
    plain = scratch_write_text("big.hit.json", "{\"mote\": 1, \"emitters\": [{\"speed\": [5, 50]}]}");
    game = scratch_path("game.mote");
    return run_mote("convert", RICH, plain, "-o", game).status;
}

static void effects_are_named_by_their_files_stems(void **state) {
    (void)state;
    assert_string_equal(dump(game, "every-kind"), dump(RICH, NULL));
    assert_string_equal(dump(game, "big.hit"), dump(plain, NULL));
    assert_refused(run_mote("dump", game, "--time", "1"), 1, "name one of big.hit, every-kind");
}

static void check_goes_through_every_effect(void **state) {
    (void)state;
    const command_result all = run_mote("check", game), one = run_mote("check", game, "--effect", "big.hit");
    assert_int_equal(all.status, 0);
    assert_contains(all.out, "game.mote: big.hit: ok");
    assert_contains(all.out, "game.mote: every-kind: ok");
    assert_contains(one.out, "game.mote: big.hit: ok");
    assert_null(strstr(one.out, "every-kind"));
    assert_refused(run_mote("check", scratch_write("cut.mote", scratch_read(game, NULL), 50)), 1, "cut short");
}

static void bundles_merge_and_give_their_effects_back(void **state) {
    (void)state;
    const char *more = scratch_path("more.mote"), *one = scratch_path("one.bin"), *back = scratch_path("out/back.json");
    const char *extra = scratch_write_text("extra.json", scratch_read(plain, NULL));
    assert_int_equal(run_mote("convert", game, extra, "-o", more).status, 0);
    assert_string_equal(dump(more, "extra"), dump(more, "big.hit"));
    assert_int_equal(run_mote("convert", more, "--effect", "every-kind", "--to", "bundle", "-o", one).status, 0);
    assert_string_equal(run_mote("convert", one, "-o", back).err, "");
    assert_string_equal(dump(back, NULL), dump(RICH, NULL));
}

static void a_refusal_writes_nothing(void **state) {
    (void)state;
    const char *out = scratch_path("out.mote"),
               *twin = scratch_write_text("old/big.hit.json", scratch_read(plain, NULL));
    assert_refused(run_mote("convert", plain, twin, "-o", out), 1, "would be named \"big.hit\", as that of");
    const command_result missing = run_mote("convert", "lost.json", plain, "gone.json", "-o", out);
    assert_refused(missing, 1, "lost.json");
    assert_refused(missing, 1, "gone.json");
    assert_int_equal(access(out, F_OK), -1);

    assert_refused(run_mote("convert", plain, RICH, "-o", scratch_path("two.json")), 2, "only a bundle");
    assert_refused(run_mote("convert", plain, "--mip-level", "2", "-o", scratch_path("two.json")), 2,
                   "only for a bundle");
}

static void only_a_bundle_that_is_no_input_is_replaced(void **state) {
    (void)state;
    const char *out = scratch_path("again.mote"), *notes = scratch_write_text("notes.mote", "remember the milk");
    assert_int_equal(run_mote("convert", RICH, "-o", out).status, 0);
    assert_int_equal(run_mote("convert", plain, "-o", out).status, 0);
    assert_refused(run_mote("convert", out, RICH, "-o", out), 1, "would overwrite an input");
    assert_refused(run_mote("convert", plain, "--to", "mote", "-o", out), 1, "not an effect in mote's format");
    assert_string_equal(dump(out, NULL), dump(plain, NULL));
    assert_refused(run_mote("convert", plain, "-o", notes), 1, "a file that is not a bundle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_are_named_by_their_files_stems),     cmocka_unit_test(check_goes_through_every_effect),
        cmocka_unit_test(bundles_merge_and_give_their_effects_back),  cmocka_unit_test(a_refusal_writes_nothing),
        cmocka_unit_test(only_a_bundle_that_is_no_input_is_replaced),
    };
    return cmocka_run_group_tests(tests, make_bundle, NULL);
}
