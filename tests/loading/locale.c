// A host's decimal-comma locale changes nothing that is read or written.
#include "base/memory.h"
#include "mote/load.h"
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

// The effect or atlas, loaded and saved again.
static const char *resave(const char *path) {
    const char *saved = scratch_path("saved.json");
    remove(saved); // an effect is never saved over an atlas
    mote_effect *effect = mote_effect_load(path, NULL, NULL);
    mote_atlas *atlas = effect ? NULL : mote_atlas_load(path, NULL, NULL);
    assert_true(effect ? mote_effect_save(effect, saved, NULL) : mote_atlas_save(atlas, saved, NULL));
    mote_effect_release(effect);
    mote_atlas_release(atlas);
    return scratch_read(saved, NULL);
}

static void files_read_and_write_the_same_in_german(void **state) {
    (void)state;
    const char *paths[] = {"tests/atlas/fixtures/sheets/format3.plist",
                           "tests/atlas/fixtures/sheets/hash.json",
                           "tests/atlas/fixtures/sheets/starling.xml",
                           "tests/atlas/fixtures/sheets/new.atlas",
                           "tests/fuzz/seeds/gravity.plist",
                           "tests/fuzz/seeds/solar2d.json",
                           "tests/fuzz/seeds/starling.pex",
                           "tests/fuzz/seeds/pixi-old.json"};
    const char *plain[MOTE_COUNT_OF(paths)];
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        plain[i] = resave(paths[i]);
        assert_contains(plain[i], "0.");
    }
    run_program((const char *const[]){"/usr/bin/env", "localedef", "-i", "de_DE", "-f", "ISO-8859-1",
                                      scratch_path("locales/de_DE"), NULL});
    setenv("LOCPATH", scratch_path("locales"), 1);
    if (!setlocale(LC_NUMERIC, "de_DE")) {
        skip_because("no German locale could be made; install the locales package");
    }
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    assert_string_equal(half, "0,5");
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        assert_string_equal(resave(paths[i]), plain[i]);
    }
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_read_and_write_the_same_in_german),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
