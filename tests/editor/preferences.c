// What is remembered between runs.
#include "editor/model/preferences.h"
#include "support/scratch.h"
#include "support/test.h"

static preferences first, second;

static void sizes_and_recent_files_come_back(void **state) {
    (void)state;
    const char *file = scratch_path("editor.json");
    preferences_read(&first, file);
    preferences_read(&second, file);
    for (int i = 0; i < RECENT_FILES + 2; i++) {
        preferences_note_file(&first, scratch_path(path_format("\"é\" %d.json", i).text));
    }
    preferences_note_file(&first, scratch_path("\"é\" 5.json"));
    second.sizes[PANEL_INSPECTOR] = 480;
    preferences_save_sizes(&second);

    preferences_read(&first, file);
    assert_true(first.sizes[PANEL_INSPECTOR] == 480 && first.sizes[PANEL_SIDEBAR] == 0);
    assert_int_equal(first.recent_count, RECENT_FILES);
    assert_string_equal(path_name(first.recent[0].text), "\"é\" 5.json");
    assert_string_equal(path_name(first.recent[1].text), "\"é\" 11.json");
    assert_string_equal(path_name(first.recent[RECENT_FILES - 1].text), "\"é\" 2.json");
}

static void damage_gives_the_defaults(void **state) {
    (void)state;
    preferences_read(
        &first,
        scratch_write_text("odd.json", "{\"sidebar\": -4, \"curve\": \"big\", \"timeline\": 1e99, \"recent\": [3]}"));
    assert_true(first.sizes[PANEL_SIDEBAR] == 0 && first.sizes[PANEL_CURVE] == 0 && first.sizes[PANEL_TIMELINE] == 0);
    assert_int_equal(first.recent_count, 0);
    const char *cut = scratch_write_text("cut.json", "{\"recent\": [\"a");
    preferences_read(&first, cut);
    preferences_note_file(&first, "a.json");
    preferences_read(&second, cut);
    assert_int_equal(second.recent_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_and_recent_files_come_back),
        cmocka_unit_test(damage_gives_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
