// libGDX's .p effects. Most cases are the plain fixture with a section or a line replaced.
#include "effect_files/loading.h"
#include "support/rig.h"
#include "support/same_effect.h"

#include <stdio.h>
#include <stdlib.h>

#define OLD "tests/effect_files/fixtures/libgdx/old.p"
#define NEW "tests/effect_files/fixtures/libgdx/new.p"

#define RANGES(low_min, low_max, high_min, high_max, relative)                                                         \
    "active: true\nlowMin: " #low_min "\nlowMax: " #low_max "\nhighMin: " #high_min "\nhighMax: " #high_max            \
    "\nrelative: " #relative "\n"
#define LEVEL "scalingCount: 1\nscaling0: 1\ntimelineCount: 1\ntimeline0: 0\n"
#define RISING "scalingCount: 2\nscaling0: 0\nscaling1: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 1\n"
#define PEAKED                                                                                                         \
    "scalingCount: 3\nscaling0: 0\nscaling1: 1\nscaling2: 0\ntimelineCount: 3\ntimeline0: 0\ntimeline1: 0.5\n"         \
    "timeline2: 1\n"
#define FIXED(number) RANGES(0, 0, number, number, false) LEVEL

static char text[16384];

static void start_from(const char *path) {
    snprintf(text, sizeof text, "%s", scratch_read(path, NULL));
}

static void splice(char *from, const char *to, const char *with) {
    const size_t length = strlen(with), rest = strlen(to) + 1;
    assert_true(from + length + rest <= text + sizeof text);
    memmove(from + length, to, rest);
    for (size_t n = 0; n < length; n++) {
        from[n] = with[n];
    }
}

static void replace_all(const char *old, const char *with) {
    assert_non_null(strstr(text, old));
    for (char *at = text; (at = strstr(at, old)) != NULL; at += strlen(with)) {
        splice(at, at + strlen(old), with);
    }
}

static void set_section(const char *name, const char *lines) {
    char *heading = strstr(text, fill_in("- %s -\n", name));
    assert_non_null(heading);
    char *start = strchr(heading, '\n') + 1;
    splice(start, strstr(start, "\n- ") + 1, lines);
}

static loaded load(void) {
    return load_text(text, NULL);
}

static loaded load_changed(const char *old, const char *with) {
    start_from(OLD);
    replace_all(old, with);
    return load();
}

static void play(rig *r, double seconds) {
    rig_reset(r, NULL);
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), scratch_path("effect"), NULL, NULL);
    assert_non_null(effect);
    rig_play_effect(r, effect);
    rig_run(r, seconds, 60);
}

static int write_pictures(void **state) {
    (void)state;
    write_picture("ember.png", 8, 16, 4);
    write_picture("ash.png", 16, 32, 4);
    return 0;
}

static void an_old_file_is_read(void **state) {
    (void)state;
    start_from(OLD);
    const loaded result = load();
    assert_string_equal(result.report.warnings, "");
    assert_string_equal(result.format, "libgdx");
    assert_has(result, "'name': 'embers',\n      'capacity': 80,\n      'duration': 1,\n      'rate': 50,");
    assert_has(result, "'life': 0.48333332");
    assert_has(result, "'size': 12,\n      'color': '#ff6633',\n      'blend': 'additive'");
    assert_has(result, "{'image': 'ember.png', 'fit': 'width'}");
}

static void a_new_file_has_several_emitters_and_survives_saving(void **state) {
    (void)state;
    start_from(NEW);
    const loaded result = load();
    assert_string_equal(result.report.warnings, "");
    assert_has(result, "'name': 'pollen'");
    assert_has(result, "'space': 'local'");
    assert_has(result, "'frames': ['ember.png', 'ash.png'], 'mode': 'random'");
    assert_has(result, "'clips': [{'repeat': 'once'}]");
    assert_has(result, "'size': {'start': [4, 8], 'end': [20, 32], 'ease'");
    assert_has(result, "'rotation': [-360, 0],\n      'spin': [-");
    const char *path = scratch_path("effect");
    mote_effect *imported = mote_effect_load_memory(text, strlen(text), path, NULL, NULL);
    mote_effect *saved = mote_effect_load_memory(result.saved, strlen(result.saved), path, NULL, NULL);
    assert_non_null(saved);
    assert_same_effect(imported, saved);
    mote_effect_release(imported);
    mote_effect_release(saved);
}

static void other_ways_to_save_it_give_the_same_effect(void **state) {
    (void)state;
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " \t\n"},
                                             {"petals", "\xEF\xBB\xBF\npetals"},
                                             {".0", ",0"},
                                             {"0.25", "0,25"},
                                             {"\nember.png", "\nC:\\Users\\me\\My Art\\ember.png"},
                                             {"\nash.png", "\n/C:/art/ash.png"},
                                             {"\n\n\n", "\n"},
                                             {"true", "TRUE"},
                                             {": ", " :"}};
    start_from(NEW);
    const loaded clean = load();
    for (size_t n = 0; n < COUNT_OF(changes); n++) {
        start_from(NEW);
        replace_all(changes[n][0], changes[n][1]);
        const loaded result = load();
        assert_string_equal(result.report.warnings, "");
        assert_string_equal(result.saved, clean.saved);
    }
}

static void any_name_will_do(void **state) {
    (void)state;
    assert_has(load_changed("embers", "[fx] <1>"), "'name': '[fx] <1>'");
    assert_lacks(load_changed("embers", ""), "'name'");
    assert_has(load_changed("embers", "fum\xE9 \xE7\x81\xAB"), "'name': 'fum? \xE7\x81\xAB'");
    assert_warned(load(), "effect:1: the name is not plain UTF-8");
}

static void wind_and_gravity_are_velocities_that_need_a_velocity(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Emission", FIXED(0));
    set_section("Wind", FIXED(60));
    set_section("Gravity", FIXED(-120));
    assert_lacks(load(), "drift");
    set_section("Velocity", FIXED(30));
    set_section("Angle", FIXED(90));
    play(r, 0.25);
    assert_at(rig_only(r, 0), 15, -22.5, 1.1);
}

static void an_angle_curve_bends_the_path(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Emission", FIXED(0));
    set_section("Life", FIXED(2000));
    set_section("Velocity", FIXED(100));
    set_section("Angle", RANGES(90, 90, 360, 360, true) RISING);
    set_section("Rotation", RANGES(10, 10, 10, 10, false) RISING);
    replace_all("aligned: false", "aligned: true");
    play(r, 1);
    assert_at(rig_only(r, 0), -200 / PI, 0, 1);
    assert_near(remainder(rig_only(r, 0).rotation + 280, 360), 0, 2);
}

static void a_life_offset_starts_particles_part_of_the_way(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Emission", FIXED(0));
    set_section("Life Offset", FIXED(200));
    set_section("Velocity", FIXED(100));
    set_section("Scale", RANGES(0, 0, 50, 50, false) RISING);
    play(r, 0.1);
    assert_near(rig_only(r, 0).extent, 30, 0.01);
    assert_at(rig_only(r, 0), 30, 0, 0.01);
    rig_run(r, 0.2, 60);
    assert_int_equal(rig_read(r, 0), 0);
}

static void the_delay_comes_again_in_every_cycle(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Delay", "active: true\nlowMin: 2000\nlowMax: 2000\n");
    replace_all("min: 0", "min: 5");
    replace_all("continuous: false", "continuous: true");
    play(r, 1.9);
    for (int cycle = 0; cycle < 3; cycle++) {
        assert_int_equal(rig_read(r, 0), 0);
        rig_run(r, 1, 60);
        assert_in_range(rig_read(r, 0), 23, 25);
        rig_run(r, 2, 60);
    }
}

static void a_line_grows_from_the_origin_over_the_duration(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Emission", FIXED(1000));
    set_section("Life", FIXED(50));
    set_section("Spawn Shape", "shape: line\n");
    set_section("Spawn Width", RANGES(0, 0, -200, -200, false) RISING);
    set_section("Spawn Height", RANGES(0, 0, 100, 100, false) RISING);
    play(r, 0.5);
    double farthest = 0;
    for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
        assert_near(r->particles[n].x, -2 * r->particles[n].y, 0.01);
        assert_near(r->particles[n].y, 26, 26);
        farthest = fmax(farthest, r->particles[n].y);
    }
    assert_near(farthest, 46, 6);
}

static void particles_leave_the_edge_of_an_ellipse_outward(void **state) {
    rig *r = *state;
    for (int height = 50; height <= 100; height += 50) {
        start_from(OLD);
        set_section("Spawn Shape", "shape: ellipse\nedges: true\nside: top\n");
        set_section("Spawn Width", FIXED(100));
        set_section("Spawn Height", height == 50 ? FIXED(50) : FIXED(100));
        set_section("Velocity", FIXED(0.1));
        set_section("Angle", FIXED(90));
        play(r, 0.6);
        assert_true(rig_read(r, 0) > 20);
        for (const mote_particle *p = r->particles; p < r->particles + 20; p++) {
            assert_near(hypot(p->x / 50.0, p->y * 2.0 / height), 1, 0.01);
            assert_true(p->y <= 0 && p->velocity_y <= 0 && p->velocity_x * p->x >= 0);
        }
    }
}

static void assert_drawn_size(rig *r, double width, double height) {
    assert_int_equal(rig_draw(r, NULL), 1);
    assert_near(r->vertices[1].x - r->vertices[0].x, width, 0.01);
    assert_near(fabsf(r->vertices[2].y - r->vertices[0].y), height, 0.01);
}

static void scale_is_the_width_of_the_first_picture(void **state) {
    rig *r = *state;
    start_from(OLD);
    set_section("Emission", FIXED(0));
    play(r, 0.1);
    assert_drawn_size(r, 12, 24);
    replace_all("- Image Path -\nember.png", "spriteMode: random\n- Image Paths -\nember.png\nash.png");
    play(r, 0.1);
    assert_drawn_size(r, 12, 24);
    replace_all("random", "animated");
    play(r, 0.4);
    assert_drawn_size(r, 24, 48);
    replace_all("- Scale -", "- X Scale -");
    replace_all("- Velocity -", "- Y Scale -\n" FIXED(5) "- Velocity -");
    play(r, 0.1);
    assert_drawn_size(r, 12, 5);
    replace_all("animated", "single");
    play(r, 0.4);
    assert_drawn_size(r, 12, 5);
}

static void two_ranges_are_drawn_apart(void **state) {
    (void)state;
    start_from(OLD);
    set_section("Scale", RANGES(1, 2, 8, 9, false) PEAKED);
    assert_has(load(), "'size': {'start': [1, 2], 'end': [8, 9], 'ease': [[0, 0], [0.5, 1], [1, 0]]}");
    assert_has(load(), "'mote': 2");
    set_section("Scale", RANGES(1, 2, 8, 9, false) RISING);
    assert_has(load(), "'size': {'start': [1, 2], 'end': [8, 9]}");
    assert_has(load(), "'mote': 1");
    set_section("Scale", RANGES(1, 1, 8, 9, true) RISING);
    assert_has(load(), "'size': {'curves': [[[0, 1], [1, 9]], [[0, 1], [1, 10]]]}");
}

static void a_premultiplied_picture_is_taken_as_stored(void **state) {
    (void)state;
    assert_has(load_changed("behind: false", "behind: false\npremultipliedAlpha: true"),
               "'customBlend': {'destination': 'one', 'premultiplyTexture': false}");
}

static void a_picture_may_be_a_frame_of_an_atlas(void **state) {
    (void)state;
    static const char atlas[] = "page.png\nsize: 32, 32\n%s\n  xy: 2, 2\n  size: 8, 8\n";
    write_picture("page.png", 32, 32, 4);
    write_picture("far/page.png", 32, 32, 4);
    scratch_write_text("game.atlas", fill_in(atlas, "flare"));
    assert_has(load_changed("ember.png", "art/flare.tga"), "'atlas': 'game.atlas', 'frames': 'flare'");

    assert_warned(load_changed("ember.png", "glint.png"), "texture not found: glint.png");
    mote_atlas *registered = mote_atlas_load(scratch_write_text("far/ui.atlas", fill_in(atlas, "glint")), NULL, NULL);
    const mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    assert_true(mote_cache_register(options.cache, registered));
    const loaded result = load_text(text, &options);
    assert_string_equal(result.report.warnings, "");
    assert_has(result, "'image': 'glint.png'");
    mote_atlas_release(registered);
    mote_cache_destroy(options.cache);
}

static void what_is_changed_is_reported(void **state) {
    (void)state;
    assert_warned(load_changed("lowMax: 990.0", "lowMax: 1200"), "effect:4: Duration: it is not drawn anew");
    assert_warned(load_changed("behind: false", "behind: true"), "behind: libGDX leaves it to the game");
    assert_warned(load_changed("colors1: 0.4", "colors1: 4"), "colors1: 4 is not from 0 to 1, and became 1");
    assert_warned(load_changed("ember.png\n", ""), "texture not found: the file names none");
    assert_warned(load_changed("max: 80", "max: 1e30"), "capacity: 1e+30 is past what mote takes");
}

static void faults_are_named_with_their_line(void **state) {
    (void)state;
    assert_failed(load_changed("max: 80", "max: many"), MOTE_ERROR_INVALID, "effect:9: max is 'many'; write a finite");
    assert_failed(load_changed("max: 80", "max: 1e99"), MOTE_ERROR_INVALID, "effect:9: max is '1e99'");
    assert_failed(load_changed("max: 80", "max: 1,500"), MOTE_ERROR_INVALID, "can be read in two ways");
    assert_failed(load_changed("min: 0\n", ""), MOTE_ERROR_INVALID, "effect:8: expected 'min:' and found 'max: 80'");
    assert_failed(load_changed("point", "star"), MOTE_ERROR_INVALID, "write point, line, square or ellipse");
    assert_failed(load_changed("colorsCount: 3", "colorsCount: 4"), MOTE_ERROR_INVALID, "3 for each colour");
    assert_failed(load_changed("timelineCount: 1", "timelineCount: 2"), MOTE_ERROR_INVALID, "effect:18: timelineCount");
    assert_failed(load_changed("scalingCount: 1", "scalingCount: 257"), MOTE_ERROR_LIMIT, "past the limit of 256");
}

static void a_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    start_from(OLD);
    for (char *end = strstr(text, "- Image Path"); end > strstr(text, "- Delay -\n") + 10; end--) {
        *end = '\0';
        assert_int_equal(load().report.status, MOTE_ERROR_INVALID);
    }
    assert_failed(load_text("embers\n- Delay -\nactive: false\n", NULL), MOTE_ERROR_INVALID,
                  "effect:3: the file ends before '- Duration -'");
}

static void emitters_are_limited(void **state) {
    (void)state;
    size_t size;
    const char *one = scratch_read(OLD, &size);
    char *many = calloc(257, size + 1);
    assert_non_null(many);
    for (size_t n = 0; n < 257; n++) {
        memcpy(many + n * size, one, size);
    }
    const loaded result = load_text(many, NULL);
    free(many);
    assert_failed(result, MOTE_ERROR_LIMIT, "limited to 256 emitters");
}

static bool load_with(const mote_allocator *allocator, void *unused) {
    (void)unused;
    mote_report report;
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), scratch_path("effect"),
                                                  SIZED(mote_load_options, .allocator = allocator), &report);
    assert_int_equal(report.status, effect ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return report.status == MOTE_OK;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    start_from(NEW);
    test_each_allocation_failing(load_with, NULL);
    write_picture("page.png", 32, 32, 4);
    scratch_write_text("more.atlas", "page.png\nsize: 32, 32\nwisp\n  xy: 2, 2\n  size: 8, 8\n");
    start_from(OLD);
    replace_all("ember.png", "wisp.png");
    test_each_allocation_failing(load_with, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_file_is_read),
        cmocka_unit_test(a_new_file_has_several_emitters_and_survives_saving),
        cmocka_unit_test(other_ways_to_save_it_give_the_same_effect),
        cmocka_unit_test(any_name_will_do),
        RIG_TEST(wind_and_gravity_are_velocities_that_need_a_velocity),
        RIG_TEST(an_angle_curve_bends_the_path),
        RIG_TEST(a_life_offset_starts_particles_part_of_the_way),
        RIG_TEST(the_delay_comes_again_in_every_cycle),
        RIG_TEST(a_line_grows_from_the_origin_over_the_duration),
        RIG_TEST(particles_leave_the_edge_of_an_ellipse_outward),
        RIG_TEST(scale_is_the_width_of_the_first_picture),
        cmocka_unit_test(two_ranges_are_drawn_apart),
        cmocka_unit_test(a_premultiplied_picture_is_taken_as_stored),
        cmocka_unit_test(a_picture_may_be_a_frame_of_an_atlas),
        cmocka_unit_test(what_is_changed_is_reported),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(emitters_are_limited),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
