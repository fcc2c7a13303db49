// How frames are laid out: grids, padding, limits and sequences.
#include "bake/bake.h"
#include "bake/baked.h"

#include <stdlib.h>

#define SHOT "{\"rate\": 0, \"bursts\": [{\"count\": 8}], \"life\": 1, \"speed\": 90, \"angleStep\": 45, \"size\": 20}"

static bake_plan plan_for(bake_settings settings) {
    mote_effect *effect = mote_effect_load(effect_file("shot.json", SHOT), NULL, NULL);
    bake_plan plan;
    mote_report report;
    if (!bake_make_plan(effect, &settings, &plan, &report)) {
        fail_msg("%s", report.error);
    }
    mote_effect_release(effect);
    return plan;
}

static void one_side_of_the_grid_gives_the_other(void **state) {
    (void)state;
    bake_plan strip = plan_for((bake_settings){.fps = 10, .rows = 1});
    assert_true(strip.frame_count == 10 && strip.columns == 10 && strip.sheet_height == strip.settings.height);
    bake_plan three = plan_for((bake_settings){.fps = 10, .columns = 3});
    assert_true(three.frame_count == 10 && three.columns == 3 && three.rows == 4);
}

static void a_whole_grid_is_filled_with_equal_tiles(void **state) {
    (void)state;
    bake_plan plan =
        plan_for((bake_settings){.fps = 60, .columns = 8, .rows = 4, .power_of_two = true, .max_side = 1500});
    assert_int_equal(plan.frame_count, 32);
    assert_float_equal(plan.settings.duration, 1, 1e-6);
    assert_true(plan.sheet_width == 1024 && plan.sheet_height == 512);
    assert_true(plan.settings.width == 128 && plan.settings.height == 128);
}

static void the_largest_size_is_kept_and_nearly_reached(void **state) {
    (void)state;
    for (int side = 100; side < 700; side += 130) {
        bake_plan sheet = plan_for((bake_settings){.fps = 16, .padding = 3, .max_side = side});
        assert_in_range(sheet.sheet_width, side - 10, side);
        assert_in_range(sheet.sheet_height, side - 10, side);
    }
    bake_plan gif = plan_for((bake_settings){.format = BAKE_GIF, .fps = 16, .scale = 2, .max_side = 64});
    assert_int_equal(gif.settings.width, 64);
    assert_true(plan_for((bake_settings){.fps = 16, .max_side = 4096}).settings.scale == 1);
}

static void every_layout_has_the_same_frames(void **state) {
    (void)state;
    const char *effect = effect_file("glow.json", GLOW);
    const char *padded = scratch_path("padded.png");
    must_run("bake", effect, "--size", "40x30", "--fps", "5", "--start", "1", "--duration", "1", "--background",
             "102030", "--columns", "2", "--padding", "3", "--power-of-two", "-o", padded);
    must_run("bake", effect, "--size", "40x30", "--fps", "5", "--start", "1", "--duration", "1", "--background",
             "102030", "--sequence", "-o", scratch_path("run.png"));
    frame_list whole = read_picture(padded);
    assert_true(whole.width == 128 && whole.height == 128);
    for (int x = 39; x <= 43; x++) {
        assert_int_equal(whole.pixels[x * 4 + 3], x == 39 || x == 43 ? 255 : 0);
    }
    frame_list cells = read_sheet(padded);
    assert_int_equal(cells.count, 5);
    for (int i = 0; i < cells.count; i++) {
        frame_list single = read_picture(scratch_path(path_format("run_%04d.png", i).text));
        assert_int_equal(difference(single.pixels, frame_of(&cells, i), &single, 4), 0);
        assert_int_not_equal(difference(single.pixels, frame_of(&cells, (i + 1) % 5), &single, 4), 0);
        free(single.pixels);
    }
    assert_int_equal(disk_stamp(scratch_path("run_0005.png")), 0);
    free(whole.pixels);
    free(cells.pixels);
}

static void a_sequence_minds_the_files_that_are_there(void **state) {
    (void)state;
    const char *effect = effect_file("shot.json", SHOT);
    const char *output = scratch_path("take.png");
    scratch_write_text("take_0002.png", "notes");
    assert_contains(run_mote("bake", effect, "--fps", "4", "--sequence", "-o", output).err, "not a PNG");
    assert_int_equal(disk_stamp(scratch_path("take_0000.png")), 0);
    assert_contains(run_mote("bake", effect, "--fps", "2", "--sequence", "-o", output).err,
                    "take_0002.png and those after");
}

static void what_cannot_be_laid_out_is_refused(void **state) {
    (void)state;
    const char *effect = effect_file("shot.json", SHOT);
    const char *sheet = scratch_path("refused.png");
    assert_contains(run_mote("bake", effect, "--size", "64x64", "--max-size", "256", "-o", sheet).err, "sheet of 256");
    assert_contains(run_mote("bake", effect, "--max-size", "16", "--padding", "9", "-o", sheet).err, "sheet of 16");
    assert_contains(run_mote("bake", effect, "--columns", "10000", "--rows", "10000", "-o", sheet).err,
                    "limit of 10000");
    assert_int_equal(run_mote("bake", effect, "--sequence", "--rows", "2", "-o", sheet).status, 2);
    assert_int_equal(run_mote("bake", effect, "--sequence", "-o", scratch_path("refused.gif")).status, 2);
    assert_int_equal(disk_stamp(sheet), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_side_of_the_grid_gives_the_other),
        cmocka_unit_test(a_whole_grid_is_filled_with_equal_tiles),
        cmocka_unit_test(the_largest_size_is_kept_and_nearly_reached),
        cmocka_unit_test(every_layout_has_the_same_frames),
        cmocka_unit_test(a_sequence_minds_the_files_that_are_there),
        cmocka_unit_test(what_cannot_be_laid_out_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
