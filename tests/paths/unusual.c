// Paths that Windows's narrow and plain calls cannot reach. `make check-windows` runs this under Wine.
#include "formats/file/platform.h"
#include "mote/load.h"
#include "support/scratch.h"
#include "support/test.h"

#define PICTURE "sparkle-\u706B\u82B1.png"

static const char *place(const char *folder, const char *name) {
    char path[MOTE_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return scratch_path(path);
}

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = mote_platform_open_for_writing(path);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static mote_effect *load(const char *path) {
    mote_report report;
    mote_effect *effect = mote_effect_load(path, NULL, &report);
    assert_string_equal(report.error, "");
    assert_string_equal(report.warnings, "");
    return effect;
}

static void load_and_save_in(const char *folder) {
    const char text[] = "{\"mote\": 1, \"emitters\": [{\"texture\": {\"image\": \"art/" PICTURE "\"}}]}";
    const char *original = place(folder, "\u00E9clair.json"), *copy = place(folder, "out/\U0001F525.json");
    size_t size;
    const char *png = scratch_read("tests/atlas/fixtures/sheets/page.png", &size);
    write_file(place(folder, "art/" PICTURE), png, size);
    write_file(original, text, strlen(text));
    assert_int_equal(mote_platform_stamp(original).size, strlen(text));

    mote_effect *effect = load(original);
    mote_report report;
    // The second replaces the first.
    for (int n = 0; n < 2; n++) {
        mote_effect_save(effect, copy, &report);
        assert_string_equal(report.error, "");
    }
    assert_contains(scratch_read(copy, NULL), "\"../art/" PICTURE "\"");
    assert_string_equal(scratch_list(place(folder, "out"), "").paths[0], copy);
    mote_effect_release(load(copy));
    mote_effect_release(effect);
}

static void names_may_be_in_any_script(void **state) {
    (void)state;
    load_and_save_in("\u0418\u0433\u0440\u0430 \u00FC \u30B2\u30FC\u30E0");
}

static void paths_may_pass_260_characters(void **state) {
    (void)state;
    char folder[601] = {0};
    for (size_t n = 0; n + 1 < sizeof folder; n++) {
        folder[n] = n % 50 == 25 ? '/' : 'a';
    }
    load_and_save_in(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_may_be_in_any_script),
        cmocka_unit_test(paths_may_pass_260_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
