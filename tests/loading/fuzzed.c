// Replays the fuzzers' seeds, which must load, and the inputs that once broke something, which must not do so again.
#include "support/fuzzing.h"
#include "support/scratch.h"
#include "support/test.h"

#include <glob.h>

static void replay(const char *pattern, bool (*fuzz)(const uint8_t *bytes, size_t size), bool must_load) {
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        print_message("%s\n", paths.gl_pathv[i]);
        size_t size;
        const char *bytes = scratch_read(paths.gl_pathv[i], &size);
        bool loaded = fuzz((const uint8_t *)bytes, size);
        assert_true(loaded || !must_load);
    }
    globfree(&paths);
}

static void the_seeds_load_and_play(void **state) {
    (void)state;
    replay("tests/atlas/fixtures/pictures/*", fuzz_picture, true);
    replay("tests/atlas/fixtures/sheets/*", fuzz_atlas, true);
    replay("tests/effect_files/fixtures/v1/*", fuzz_effect, true);
    replay("tests/effect_files/fixtures/libgdx/*", fuzz_effect, true);
    replay("tests/effect_files/fixtures/v2/*", fuzz_effect, true);
    replay("tests/fuzz/seeds/*", fuzz_effect, true);
    replay("tests/fuzz/projects/*", fuzz_project, true);
}

static void past_findings_do_no_harm(void **state) {
    (void)state;
    replay("tests/fuzz/findings/picture-*", fuzz_picture, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seeds_load_and_play),
        cmocka_unit_test(past_findings_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
