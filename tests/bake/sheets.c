// Sprite sheets against the live picture.
#include "bake/baked.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static frame_list render(const char *effect, const char *time, const char *background) {
    const char *file = scratch_path("live.png");
    must_run("render", effect, "--time", time, "--size", "96x96", "--background", background, "-o", file);
    return read_picture(file);
}

static frame_list bake_square(const char *effect, const char *name, const char *option) {
    must_run("bake", effect, "--size", "96x96", "--fps", "10", "--duration", "1", "-o", scratch_path(name), option);
    return read_sheet(scratch_path(name));
}

static int composite_error(const frame_list *baked, bool premultiplied, const char *effect, const char *background) {
    frame_list live = render(effect, "0.8", background);
    unsigned long behind = strtoul(background, NULL, 16);
    const uint8_t *frame = frame_of(baked, 8);
    uint8_t composite[96 * 96 * 4] = {0};
    for (int i = 0; i < 96 * 96 * 4; i++) {
        int alpha = frame[i | 3];
        int under = i % 4 < 3 ? (int)(behind >> (16 - i % 4 * 8) & 255) : 0;
        int sum = (frame[i] * (premultiplied ? 255 : alpha) + under * (255 - alpha) + 127) / 255;
        composite[i] = (uint8_t)(sum > 255 ? 255 : sum);
    }
    int error = difference(composite, live.pixels, baked, 3);
    free(live.pixels);
    return error;
}

static void check_composite(const char *effect, int tolerance) {
    frame_list baked = bake_square(effect, "premultiplied.png", "--premultiplied");
    assert_int_equal(baked.count, 10);
    assert_in_range(composite_error(&baked, true, effect, "000000"), 0, tolerance);
    assert_in_range(composite_error(&baked, true, effect, "3060a0"), 0, tolerance);
    assert_in_range(composite_error(&baked, true, effect, "ffffff"), 0, tolerance);
    free(baked.pixels);
}

static void a_premultiplied_sheet_composites_as_the_live_effect(void **state) {
    (void)state;
    check_composite(effect_file("glow.json", GLOW), 2);
    check_composite("tests/editor/fountain.plist", 2);
    // The live picture is itself rounded to 8 bits after each layer of smoke, differently on each background.
    check_composite(effect_file("fire.json", FIRE), 4);
}

static void a_straight_sheet_does_not_darken_added_light(void **state) {
    (void)state;
    const char *effect = effect_file("fire.json", FIRE);
    frame_list baked = bake_square(effect, "straight.png", NULL);
    assert_in_range(composite_error(&baked, false, effect, "000000"), 0, 2);
    free(baked.pixels);
}

static void a_sheet_plays_back_as_a_flipbook(void **state) {
    (void)state;
    const char *effect =
        effect_file("aside.json", "{\"offset\": {\"x\": -20, \"y\": 15}, \"blend\": \"additive\"}," GLOW);
    const char *flipbook = scratch_path("flipbook.json");
    must_run("bake", effect, "--fps", "10", "--duration", "1", "--premultiplied", "--flipbook", flipbook, "-o",
             scratch_path("book.png"));
    frame_list live = render(effect, "0.8", "3060a0");
    frame_list played = render(flipbook, "0.85", "3060a0");
    frame_list earlier = render(flipbook, "0.45", "3060a0");
    assert_in_range(difference(live.pixels, played.pixels, &live, 3), 0, 2);
    assert_in_range(difference(live.pixels, earlier.pixels, &live, 3), 20, 255);
    free(live.pixels);
    free(played.pixels);
    free(earlier.pixels);
}

static void the_frame_fits_the_whole_of_a_one_shot(void **state) {
    (void)state;
    const char *effect = effect_file(
        "shot.json", "{\"rate\": 0, \"bursts\": [{\"count\": 1}], \"life\": 0.5, \"speed\": 200, \"size\": 20}");
    must_run("bake", effect, "--fps", "20", "-o", scratch_path("fitted.png"));
    frame_list baked = read_sheet(scratch_path("fitted.png"));
    assert_int_equal(baked.count, 10);
    assert_in_range(baked.width, 110, 126); // 90 of travel and the dot
    assert_in_range(baked.height, 20, 36);
    for (int i = 0; i < baked.count; i++) {
        int brightest = 0;
        for (int pixel = 0; pixel < baked.width * baked.height; pixel++) {
            int alpha = frame_of(&baked, i)[pixel * 4 + 3];
            int x = pixel % baked.width;
            assert_true(alpha == 0 || (x > 0 && x < baked.width - 1));
            brightest = alpha > brightest ? alpha : brightest;
        }
        assert_in_range(brightest, 200, 255);
    }
    free(baked.pixels);
}

static double number_in(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void pixi_finds_the_origin_as_each_frames_anchor(void **state) {
    (void)state;
    const char *effect = effect_file("aside.json", "{\"offset\": {\"x\": -20, \"y\": 15}, \"speed\": 0, \"size\": 16}");
    must_run("bake", effect, "--fps", "2", "--start", "1", "--duration", "1", "-o", scratch_path("anchored.png"));
    cJSON *root = cJSON_Parse(scratch_read(scratch_path("anchored.json"), NULL));
    const cJSON *frames = cJSON_GetObjectItem(root, "frames");
    assert_int_equal(cJSON_GetArraySize(frames), 2);
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        const cJSON *anchor = cJSON_GetObjectItem(frame, "anchor");
        const cJSON *size = cJSON_GetObjectItem(frame, "sourceSize");
        assert_true(cJSON_Compare(anchor, cJSON_GetObjectItem(frame, "pivot"), true));
        assert_float_equal((number_in(anchor, "x") - 0.5) * number_in(size, "w"), 20, 1e-4);
        assert_float_equal((number_in(anchor, "y") - 0.5) * number_in(size, "h"), 15, 1e-4);
    }
    cJSON_Delete(root);
}

static void a_premultiplied_sheet_comes_with_a_warning(void **state) {
    (void)state;
    const char *effect = effect_file("glow.json", GLOW);
    const char *sheet = scratch_path("warned.png");
    assert_contains(run_mote("bake", effect, "--fps", "2", "--premultiplied", "-o", sheet).err, "pixi and Phaser");
    assert_null(strstr(run_mote("bake", effect, "--fps", "2", "-o", sheet).err, "warning"));
}

static void what_cannot_be_baked_is_refused(void **state) {
    (void)state;
    const char *effect = effect_file("fire.json", FIRE);
    const char *sheet = scratch_path("refused.png");
    assert_contains(run_mote("bake", effect, "--size", "4096x4096", "-o", sheet).err, "do not fit a sheet");
    assert_contains(run_mote("bake", effect, "--duration", "1000", "-o", sheet).err, "limit of 10000");
    assert_contains(run_mote("bake", effect_file("none.json", "{\"rate\": 0}"), "-o", sheet).err, "no particle");
    assert_int_equal(run_mote("bake", effect, "-o", scratch_path("refused.mp4")).status, 2);
    assert_int_equal(run_mote("bake", effect, "--premultiplied", "-o", scratch_path("refused.gif")).status, 2);
    assert_int_equal(disk_stamp(sheet), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_premultiplied_sheet_composites_as_the_live_effect),
        cmocka_unit_test(a_straight_sheet_does_not_darken_added_light),
        cmocka_unit_test(a_sheet_plays_back_as_a_flipbook),
        cmocka_unit_test(the_frame_fits_the_whole_of_a_one_shot),
        cmocka_unit_test(pixi_finds_the_origin_as_each_frames_anchor),
        cmocka_unit_test(a_premultiplied_sheet_comes_with_a_warning),
        cmocka_unit_test(what_cannot_be_baked_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
