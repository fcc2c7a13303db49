// Paths as people write them, on POSIX and on Windows.
#include "cli/path.h"
#include "support/test.h"

static void a_path_splits_at_either_slash_and_keeps_its_root(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"fire.json", ".", "fire.json"},
        {"fx/fire.json", "fx", "fire.json"},
        {"/fire.json", "/", "fire.json"},
        {"/", "/", ""},
        {"C:\\Games/fx\\fire.json", "C:\\Games/fx", "fire.json"},
        {"C:\\fire.json", "C:\\", "fire.json"},
        {"d:/", "d:/", ""},
        {"\\\\server\\share\\fire.json", "\\\\server\\share", "fire.json"},
        {"a:b.json", ".", "a:b.json"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(path_folder(cases[i][0]).text, cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
    }
    assert_string_equal(path_extension("fx.old\\fire"), "");
    assert_string_equal(path_stem("C:\\fx\\fire.plist").text, "fire");
}

static void an_absolute_name_replaces_the_folder(void **state) {
    (void)state;
    assert_string_equal(path_join("/fx", "fire.json").text, "/fx/fire.json");
    assert_string_equal(path_join("/", "fx").text, "/fx");
    assert_string_equal(path_join("C:/", "fx").text, "C:/fx");
    assert_string_equal(path_join("/fx", "/art").text, "/art");
    assert_string_equal(path_join("C:/fx", "D:\\art").text, "D:\\art");
    assert_string_equal(path_join("C:/fx", "D:").text, "D:");
    assert_string_equal(path_join("C:/fx", "\\\\server\\share").text, "\\\\server\\share");
}

static void only_a_lone_tilde_means_home(void **state) {
    (void)state;
    assert_string_equal(path_expand_home("~", "/home/me").text, "/home/me");
    assert_string_equal(path_expand_home("~\\fx", "C:\\Users\\me").text, "C:\\Users\\me\\fx");
    assert_string_equal(path_expand_home("~fire.json", "/home/me").text, "~fire.json");
    assert_string_equal(path_expand_home("~/fx", "").text, "~/fx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_splits_at_either_slash_and_keeps_its_root),
        cmocka_unit_test(an_absolute_name_replaces_the_folder),
        cmocka_unit_test(only_a_lone_tilde_means_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
