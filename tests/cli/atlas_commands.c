// mote atlas and mote pack.
#include "cli/save.h"
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#define FIXTURES "tests/atlas/fixtures/"
#define HEADER "frame\tpage\tx\ty\tw\th\trotation\tsource_w\tsource_h\ttrim_left\ttrim_top\tindex\tduration_ms\n"

static void atlas_lists_frames_in_the_order_of_play(void **state) {
    (void)state;
    const char *path = FIXTURES "sheets/old.atlas";
    command_result result = run_mote("atlas", path);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, HEADER "leaf2\tpage.png\t1\t2\t4\t6\tnone\t4\t6\t0\t0\t-1\t0\n"
                                           "leaf10\tpage.png\t8\t2\t5\t3\tccw\t9\t8\t1\t2\t-1\t0\n");
}

static void atlas_needs_no_picture_and_keeps_names_in_their_column(void **state) {
    (void)state;
    const char *text = "{\"frames\": {\"a\\tb\": {\"frame\": {\"w\": 1, \"h\": 2}, \"duration\": 70}}}";
    command_result result = run_mote("atlas", scratch_write_text("bare.json", text));
    assert_string_equal(result.out, HEADER "a\\tb\tbare.png\t0\t0\t1\t2\tnone\t1\t2\t0\t0\t-1\t70\n");
    result = run_mote("atlas", scratch_write_text("bad.json", "{\n\"frames\": ]"));
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "bad.json:2: ");
}

static void pack_writes_an_atlas_that_lists_its_pictures(void **state) {
    (void)state;
    const char *pictures[] = {FIXTURES "pictures/rgba.png", FIXTURES "pictures/baseline.jpg"};
    const char *output = scratch_path("packed.json");
    assert_int_equal(run_mote("pack", pictures[0], pictures[1], "-o", output).status, 0);
    assert_memory_equal(scratch_read(scratch_path("packed.png"), NULL), "\x89PNG", 4);
    command_result result = run_mote("atlas", output);
    assert_contains(result.out, "\nbaseline.jpg\tpacked.png\t");
    assert_contains(result.out, "\nrgba.png\tpacked.png\t1\t1\t8\t4\tnone\t8\t4\t");
    assert_int_equal(run_mote("pack", pictures[0]).status, 2);
    assert_int_equal(run_mote("pack", "gone.png", "-o", output).status, 1);
}

static void pack_starts_another_page_at_the_page_size(void **state) {
    (void)state;
    static uint8_t pixels[40 * 40 * 4];
    memset(pixels, 255, sizeof pixels);
    const char *pictures[] = {scratch_path("a.png"), scratch_path("b.png")};
    mote_report report;
    assert_true(cli_save_png(pictures[0], pixels, 40, 40, NULL, &report));
    assert_true(cli_save_png(pictures[1], pixels, 40, 40, NULL, &report));
    const char *output = scratch_path("paged.json");
    assert_int_equal(run_mote("pack", pictures[0], pictures[1], "--page-size", "64", "-o", output).status, 0);
    assert_contains(run_mote("atlas", output).out, "\nb.png\tpaged-1.png\t");
    assert_int_equal(run_mote("pack", pictures[0], pictures[1], "--page-size", "128", "-o", output).status, 0);
    assert_contains(run_mote("atlas", output).out, "\nb.png\tpaged.png\t");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atlas_lists_frames_in_the_order_of_play),
        cmocka_unit_test(atlas_needs_no_picture_and_keeps_names_in_their_column),
        cmocka_unit_test(pack_writes_an_atlas_that_lists_its_pictures),
        cmocka_unit_test(pack_starts_another_page_at_the_page_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
