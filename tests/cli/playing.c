// mote dump and mote render, and through them the options of every command that plays.
#include "cli/save.h"
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stb_image.h>
#include <stdio.h>

#define HEADER "seed\ttime\temitter\tid\tage\tx\ty\tsize\trotation\tr\tg\tb\ta\tframe\tlife\tvx\tvy\n"

static const char *effect_with(const char *keys) {
    char text[1024];
    snprintf(text, sizeof text, "{\"mote\": 1, \"emitters\": [{%s}]}", keys);
    return scratch_write_text("effect.json", text);
}

static const char *rows_of(command_result result) {
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    assert_memory_equal(result.out, HEADER, strlen(HEADER));
    return result.out + strlen(HEADER);
}

// One column's values, each followed by a space.
static const char *column(command_result result, int index) {
    static char values[4096];
    values[0] = '\0';
    for (const char *field = rows_of(result); *field; field = strchr(field, '\n') + 1) {
        for (int i = 0; i < index; i++) {
            field = strchr(field, '\t') + 1;
        }
        snprintf(values + strlen(values), sizeof values - strlen(values), "%.*s ", (int)strcspn(field, "\t\n"), field);
    }
    return values;
}

static void rows_follow_seeds_and_times_as_asked(void **state) {
    (void)state;
    const char *effect = effect_with("\"rate\": 2, \"life\": 10");
    command_result result = run_mote("dump", effect, "--time", "1.250, 0.75", "--seed", "7", "--seeds", "2");
    assert_string_equal(column(result, 0), "7 7 7 8 8 8 ");
    assert_string_equal(column(result, 1), "1.250 1.250 0.75 1.250 1.250 0.75 ");
    assert_string_equal(column(result, 3), "0 1 0 0 1 0 ");
    assert_string_equal(column(result, 4), "0.75 0.25 0.25 0.75 0.25 0.25 ");
}

static void the_frame_rate_changes_nothing_even_past_a_second_a_frame(void **state) {
    (void)state;
    const char *effect =
        effect_with("\"speed\": [10, 90], \"angle\": [0, 360], \"gravity\": {\"y\": -50}, \"drag\": 1");
    const char *expected = rows_of(run_mote("dump", effect, "--time", "7.01"));
    assert_true(strlen(expected) > 500);
    assert_string_equal(rows_of(run_mote("dump", effect, "--time", "7.01", "--fps", "0.3")), expected);
    assert_string_equal(rows_of(run_mote("dump", effect, "--time", "7.01", "--fps", "143.7")), expected);
}

static void a_moving_emitter_emits_along_its_path(void **state) {
    (void)state;
    command_result result =
        run_mote("dump", effect_with("\"rate\": 2, \"life\": 10"), "--time", "1.75", "--move", "64,-32", "--fps", "1");
    assert_string_equal(column(result, 5), "32 64 96 ");
    assert_string_equal(column(result, 6), "-16 -32 -48 ");
}

static void an_atlas_gives_frames_whose_names_stay_in_their_column(void **state) {
    (void)state;
    const uint8_t pixels[8] = {0};
    mote_report report;
    assert_true(cli_save_png(scratch_path("page.png"), pixels, 2, 1, NULL, &report));
    const char *atlas =
        scratch_write_text("atlas.json", "{\"meta\": {\"image\": \"page.png\"}, \"frames\": {"
                                         "\"a\\tb\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}},"
                                         "\"c\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}}}");
    const char *effect = effect_with("\"rate\": 3");
    assert_string_equal(column(run_mote("dump", effect, "--time", "1.1", "--atlas", atlas), 13), "a\\tb c a\\tb ");
    assert_string_equal(column(run_mote("dump", effect, "--time", "1.1", "--atlas", atlas, "--frames", "c*"), 13),
                        "c c c ");
    command_result unmatched = run_mote("dump", effect, "--time", "1", "--atlas", atlas, "--frames", "z*");
    assert_int_equal(unmatched.status, 1);
    assert_contains(unmatched.err, "z*");
}

static void a_meta_folder_finds_the_picture_of_a_uuid(void **state) {
    (void)state;
    const uint8_t pixel[4] = {0};
    mote_report report;
    scratch_write_text("assets/star.png.meta", "{\"uuid\": \"4f1c\"}");
    assert_true(cli_save_png(scratch_path("assets/star.png"), pixel, 1, 1, NULL, &report));
    const char *effect = scratch_write_text("fx/star.plist", "<plist><dict><key>maxParticles</key><integer>1</integer>"
                                                             "<key>spriteFrameUuid</key><string>4f1c</string>"
                                                             "</dict></plist>");
    assert_contains(run_mote("dump", effect, "--time", "1").err, "texture not found");
    command_result found = run_mote("dump", effect, "--time", "1", "--meta", scratch_path("assets"));
    assert_int_equal(found.status, 0);
    assert_null(strstr(found.err, "texture not found"));
}

static const char *effect_with_parameters(void) {
    return scratch_write_text(
        "driven.json",
        "{\"mote\": 2, \"parameters\": [{\"name\": \"a=b\"}], \"emitters\": [{\"rate\": 0}, {\"effect\": {"
        "\"parameters\": [{\"name\": \"power\", \"default\": 1}], \"emitters\": [{\"rate\": 0, \"bursts\": "
        "[{\"count\": 1}],"
        "\"drivers\": [{\"property\": \"size\", \"by\": \"power\", \"curve\": [[0, 0], [4, 4]]}]}]}}]}");
}

static void set_reaches_nested_parameters_and_the_last_holds(void **state) {
    (void)state;
    const char *effect = effect_with_parameters();
    assert_string_equal(column(run_mote("dump", effect, "--time", "0.5"), 7), "16 ");
    command_result result =
        run_mote("dump", effect, "--time", "0.5", "--set", "power=4", "--set", "a=b=1", "--set=power=2");
    assert_string_equal(column(result, 7), "32 ");
    assert_string_equal(column(result, 2), "1 ");
}

static void an_unknown_parameter_is_bad_input_and_a_wrong_value_bad_usage(void **state) {
    (void)state;
    const char *effect = effect_with_parameters();
    command_result result = run_mote("dump", effect, "--time", "0", "--set", "might=1");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "no parameter \"might\"; it has a=b, power");
    assert_int_equal(run_mote("dump", effect, "--time", "0", "--set", "power").status, 2);
    assert_int_equal(run_mote("dump", effect, "--time", "0", "--set", "power=nan").status, 2);
}

static void homing_particles_head_for_the_target(void **state) {
    (void)state;
    const char *effect =
        effect_with("\"rate\": 0, \"bursts\": [{\"count\": 1}], \"homing\": {\"start\": 0, \"ease\": \"linear\"}");
    command_result result = run_mote("dump", effect, "--time", "0.5", "--target", "80,-20");
    assert_string_equal(column(result, 5), "40 ");
    assert_string_equal(column(result, 6), "-10 ");
}

// Of a picture 16 x 8, the pixel at (x, y) from its top left, as 0xRRGGBBAA.
static uint32_t rendered(const char *effect, const char *background, const char *layout, int x, int y) {
    const char *path = scratch_path("out.png");
    command_result result = run_mote("render", effect, "--time", "0.5", "--size", "16x8", "--background", background,
                                     "--layout", layout, "-o", path);
    assert_int_equal(result.status, 0);
    int width, height;
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
    assert_non_null(pixels);
    assert_true(width == 16 && height == 8);
    const uint8_t *p = pixels + (y * width + x) * 4;
    uint32_t color = (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
    stbi_image_free(pixels);
    return color;
}

static void a_render_is_centred_upright_and_straight(void **state) {
    (void)state;
    const uint8_t white[4] = {255, 255, 255, 255};
    mote_report report;
    assert_true(cli_save_png(scratch_path("white.png"), white, 1, 1, NULL, &report));
    const char *effect = effect_with("\"rate\": 0, \"bursts\": [{\"count\": 1}], \"offset\": {\"x\": 4, \"y\": 2},"
                                     "\"size\": 2, \"color\": \"#ff000080\", \"texture\": {\"image\": \"white.png\"}");
    assert_int_equal(rendered(effect, "00000000", "compact", 11, 1), 0xFF000080);
    assert_int_equal(rendered(effect, "#0000ff", "quads", 12, 2), 0x80007FFF);
    assert_int_equal(rendered(effect, "00ff0080", "quads", 12, 3), 0x00FF0080);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_follow_seeds_and_times_as_asked),
        cmocka_unit_test(the_frame_rate_changes_nothing_even_past_a_second_a_frame),
        cmocka_unit_test(a_moving_emitter_emits_along_its_path),
        cmocka_unit_test(an_atlas_gives_frames_whose_names_stay_in_their_column),
        cmocka_unit_test(a_meta_folder_finds_the_picture_of_a_uuid),
        cmocka_unit_test(set_reaches_nested_parameters_and_the_last_holds),
        cmocka_unit_test(an_unknown_parameter_is_bad_input_and_a_wrong_value_bad_usage),
        cmocka_unit_test(homing_particles_head_for_the_target),
        cmocka_unit_test(a_render_is_centred_upright_and_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
