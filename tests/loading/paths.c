// Paths, and files on the disk.
#include "base/memory.h"
#include "base/report.h"
#include "formats/file/file.h"
#include "support/scratch.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void paths_take_their_normal_form(void **state) {
    (void)state;
    static const char *const paths[][2] = {
        {"a\\b//./c/", "a/b/c"},
        {"./", ""},
        {"a/../..\\b", "../b"},
        {"/../a", "/a"},
        {"C:\\x\\..\\..", "C:/"},
        {"a/..b/...", "a/..b/..."},
        {"\\\\server\\share", "//server/share"},
        {"../../a/..", "../.."},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_path path;
        assert_true(mote_path_set(&path, paths[i][0]));
        assert_string_equal(path.text, paths[i][1]);
    }
}

static void inside_means_inside(void **state) {
    (void)state;
    assert_true(mote_path_is_inside("mod/a.png", "mod") && mote_path_is_inside("a.png", "") &&
                mote_path_is_inside("/a", "/"));
    assert_false(mote_path_is_inside("mod2/a.png", "mod") || mote_path_is_inside("../a", "") ||
                 mote_path_is_inside("/a", ""));
    assert_false(mote_path_is_inside("../../a", "..") || mote_path_is_inside("C:/a", ""));
}

static void a_relative_path_holds_behind_a_link(void **state) {
    (void)state;
    mote_path path;
    assert_true(mote_path_relative(&path, "out/deep/effect.json", "art/a.png"));
    assert_string_equal(path.text, "../../art/a.png");
    scratch_write_text("real/deep/file", "");
    assert_int_equal(symlink(scratch_path("real/deep"), scratch_path("shortcut")), 0);
    assert_true(mote_path_relative(&path, scratch_path("shortcut/effect.json"), scratch_path("real/a.png")));
    assert_string_equal(path.text, "../a.png");
}

static void count_entry(void *context, const char *name, bool is_folder) {
    (void)name, (void)is_folder;
    ++*(int *)context;
}

static int count_entries(const char *folder) {
    mote_loader loader;
    int count = 0;
    mote_loader_begin(&loader, NULL, NULL);
    mote_folder_list(&loader, folder, count_entry, &count);
    return count;
}

static void a_save_that_fails_leaves_the_old_file_whole(void **state) {
    (void)state;
    const char *path = scratch_write_text("full/file", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    mote_report report;
    mote_report_reset(&report);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool saved = mote_file_save(path, "a good deal longer", 18, &report);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_int_equal(report.status, MOTE_ERROR_FILE);
    assert_string_equal(scratch_read(path, NULL), "old");
    assert_int_equal(count_entries(scratch_path("full")), 1);
}

static void a_save_keeps_links_and_permissions(void **state) {
    (void)state;
    const char *path = scratch_write_text("kept/file", "old");
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(symlink(path, scratch_path("kept/link")), 0);
    assert_true(mote_file_save(scratch_path("kept/link"), "new", 3, NULL));
    assert_string_equal(scratch_read(path, NULL), "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_pipe_is_neither_read_nor_replaced(void **state) {
    (void)state;
    const char *path = scratch_path("pipe.png");
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_null(mote_atlas_load(path, NULL, NULL));
    assert_false(mote_file_save(path, "", 0, NULL));
}

static void the_disk_is_searched_in_any_case_but_not_past_the_root(void **state) {
    (void)state;
    size_t size;
    const char *png = scratch_read("tests/atlas/fixtures/sheets/page.png", &size);
    const char *secret = scratch_write("secret.png", png, size);
    scratch_write("mod/Art/火 Page.PNG", png, size);
    assert_int_equal(symlink(secret, scratch_path("mod/link.png")), 0);
    const mote_load_options confined = {.size = sizeof confined, .root = scratch_path("mod")};
    const char *texts[] = {"art\\火 page.png\na\nbounds:0,0,1,1", "../secret.png\na\nbounds:0,0,1,1",
                           "link.png\na\nbounds:0,0,1,1"};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(texts); i++) {
        mote_atlas *atlas =
            mote_atlas_load(scratch_write_text("mod/sheet.atlas", texts[i / 2]), i % 2 ? &confined : NULL, NULL);
        assert_int_equal(atlas != NULL, i < 2 || i % 2 == 0);
        mote_atlas_release(atlas);
    }
    mote_report report;
    assert_null(mote_atlas_load(secret, &confined, &report));
    assert_contains(report.error, "lies outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_take_their_normal_form),
        cmocka_unit_test(inside_means_inside),
        cmocka_unit_test(a_relative_path_holds_behind_a_link),
        cmocka_unit_test(a_save_that_fails_leaves_the_old_file_whole),
        cmocka_unit_test(a_save_keeps_links_and_permissions),
        cmocka_unit_test(a_pipe_is_neither_read_nor_replaced),
        cmocka_unit_test(the_disk_is_searched_in_any_case_but_not_past_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
