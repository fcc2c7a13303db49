// Every descriptor format, against the page whose pixels tell where they came from.
#include "sheets.h"

#include "base/memory.h"

#include <stdio.h>

static uint32_t leaf10_pixel(mote_turn_kind turn, int u, int v) {
    if (u < 0 || u >= 5 || v < 0 || v >= 3) {
        return 0;
    }
    if (turn == MOTE_TURN_NONE) {
        return fixture_pixel(8 + u, 2 + v);
    }
    return turn == MOTE_TURN_CW ? fixture_pixel(10 - v, 2 + u) : fixture_pixel(8 + v, 6 - u);
}

static void each_format_gives_the_same_frames(void **state) {
    (void)state;
    static const struct {
        const char *path;
        mote_turn_kind turn;
        bool has_pivot;
        float scale;
    } sheets[] = {
        {SHEETS "format0.plist", MOTE_TURN_NONE, false, 1}, {SHEETS "format1.plist", MOTE_TURN_NONE, false, 1},
        {SHEETS "format2.plist", MOTE_TURN_CW, false, 1},   {SHEETS "format3.plist", MOTE_TURN_CW, true, 1},
        {SHEETS "binary.plist", MOTE_TURN_CW, true, 1},     {SHEETS "hash.json", MOTE_TURN_CW, true, 2},
        {SHEETS "array.json", MOTE_TURN_CW, true, 1},       {SHEETS "phaser.json", MOTE_TURN_CW, true, 1},
        {SHEETS "pixi-0.json", MOTE_TURN_CW, true, 1},      {SHEETS "pixi-1.json", MOTE_TURN_CW, true, 1},
        {SHEETS "starling.xml", MOTE_TURN_CW, true, 1},     {SHEETS "old.atlas", MOTE_TURN_CCW, false, 1},
        {SHEETS "new.atlas", MOTE_TURN_CW, false, 0.5F},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(sheets); i++) {
        print_message("%s\n", sheets[i].path);
        mote_atlas *atlas = load_cleanly(sheets[i].path, NULL);
        assert_string_equal(selected(atlas, "*"), "leaf2 leaf10");
        mote_frame frame = frame_named(atlas, "leaf10");
        assert_true(frame.x == 8 && frame.y == 2 && frame.width == 5 && frame.height == 3 &&
                    frame.turn == sheets[i].turn);
        assert_true(frame.source_width == 9 && frame.source_height == 8 && frame.trim_left == 1 && frame.trim_top == 2);
        assert_true(frame.pivot_x == (sheets[i].has_pivot ? 0.25F : 0.5F) &&
                    frame.pivot_y == (sheets[i].has_pivot ? 0.75F : 0.5F));
        assert_string_equal(frame.picture, SHEETS "page.png");
        assert_true(mote_atlas_region(atlas, 1).scale == sheets[i].scale);
        for (int n = 0; n < 9 * 8; n++) {
            assert_int_equal(frame_pixel(atlas, 1, n % 9, n / 9), leaf10_pixel(sheets[i].turn, n % 9 - 1, n / 9 - 2));
        }
        for (int n = 0; n < 4 * 6; n++) {
            assert_int_equal(frame_pixel(atlas, 0, n % 4, n / 4), fixture_pixel(1 + n % 4, 2 + n / 4));
        }
        mote_atlas_release(atlas);
    }
}

static void aliases_are_names_and_not_frames(void **state) {
    (void)state;
    const char *paths[] = {SHEETS "format3.plist", SHEETS "binary.plist"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_atlas *atlas = load_cleanly(paths[i], NULL);
        assert_int_equal(mote_atlas_frame_count(atlas), 2);
        assert_string_equal(selected(atlas, "叶子🍂"), "leaf10");
        mote_atlas_release(atlas);
    }
}

static void pixi_animations_are_named_lists(void **state) {
    (void)state;
    mote_atlas *atlas = load_cleanly(SHEETS "pixi-0.json", NULL);
    assert_string_equal(mote_atlas_animation_name(atlas, 0), "fall");
    assert_null(mote_atlas_animation_name(atlas, 1));
    assert_string_equal(selected(atlas, "fall"), "leaf10 leaf2 leaf10");
    assert_int_equal(mote_atlas_find_frame(atlas, "fall"), -1);
    mote_atlas_release(atlas);
}

static void a_pack_that_links_itself_is_read_once(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas =
        load_descriptor("{'frames': {}, 'meta': {'related_multi_packs': ['pixi-1.json', './PIXI-1.json']}}", &report);
    assert_string_equal(selected(atlas, "*"), "leaf2");
    mote_atlas_release(atlas);
    const char *path = scratch_write_text("self.json", "{\"frames\": {\"a\": {\"frame\": {\"w\": 1, \"h\": 1}}}, "
                                                       "\"meta\": {\"related_multi_packs\": [\"self.json\"]}}");
    atlas = load_cleanly(path, &(mote_load_options){.size = sizeof(mote_load_options), .skip_pixels = true});
    assert_string_equal(selected(atlas, "*"), "a");
    mote_atlas_release(atlas);
}

static void libgdx_orders_a_repeated_name_by_index(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas =
        load_descriptor("\xEF\xBB\xBFpage.png\r\nmy run\r\nbounds:1,0,1,1\r\nindex:10\r\nmy run\r\nbounds:2,0,1,1\r\n"
                        "\r\nmy run\r\nbounds:3,0,2,1\r\nindex:2\r\nrotate:180",
                        &report);
    assert_string_equal(selected(atlas, "my run"), "my run my run my run");
    assert_int_equal(frame_pixel(atlas, 0, 0, 0), fixture_pixel(4, 0));
    assert_int_equal(frame_pixel(atlas, 1, 0, 0), fixture_pixel(1, 0));
    assert_int_equal(frame_pixel(atlas, 2, 0, 0), fixture_pixel(2, 0));
    mote_atlas_release(atlas);
}

static void assert_whole_or_cut(const char *text, bool is_whole) {
    mote_report report;
    mote_atlas *atlas = load_descriptor(text, &report);
    if (is_whole) {
        assert_non_null(atlas);
        assert_string_equal(report.warnings, "");
    } else {
        assert_contains(atlas ? report.warnings : report.error, "cut short");
    }
    mote_atlas_release(atlas);
}

static void a_libgdx_atlas_cut_inside_a_frame_says_so(void **state) {
    (void)state;
    static const struct {
        const char *head, *tail;
        bool needs_line_break;
    } files[] = {
        {"page.png\nsize: 32, 32\na\n  xy: 0, 0\n  size: 1, 1\n  orig: 1, 1\n  offset: 0, 0\n  index: -1\n",
         "spark\n  rotate: false\n  xy: 10, 12\n  size: 11, 12\n  orig: 20, 22\n  offset: 2, 10\n  index: -1\n", false},
        {"page.png\nsize:32,32\na\nbounds:0,0,1,1\n", "spark\nindex:12\nbounds:10,12,11,12\n", true},
        {"page.png\nsize:32,32\na\nbounds:0,0,1,1\n\n", "page.png\nsize:32,32\nb\nbounds:10,12,11,12\n", true},
        {"page.png\nsize:32,32\n", "spark\nbounds:10,12,11,12\n", true},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
        size_t whole = strlen(files[i].tail);
        for (size_t length = 1; length <= whole; length++) {
            char text[256];
            snprintf(text, sizeof text, "%s%.*s", files[i].head, (int)length, files[i].tail);
            assert_whole_or_cut(text, length == whole || (length == whole - 1 && !files[i].needs_line_break));
        }
    }
}

static void adobe_animate_has_short_names_and_one_pivot_an_animation(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas =
        load_descriptor("<TextureAtlas><SubTexture name='run0000' x='1' y='2' w='8' h='4' pivotX='2' pivotY='4'/>"
                        "<SubTexture name='run0001' x='9' y='2' w='4' h='8'/><SubTexture name='sit0000' x='0' y='0' "
                        "w='2' h='2'/></TextureAtlas>",
                        &report);
    assert_string_equal(report.warnings, "");
    mote_frame first = frame_named(atlas, "run0000");
    mote_frame second = frame_named(atlas, "run0001");
    assert_true(first.width == 8 && first.height == 4 && first.pivot_x == 0.25F && first.pivot_y == 1);
    assert_int_equal(frame_pixel(atlas, 0, 7, 3), fixture_pixel(8, 5));
    assert_true(second.pivot_x * second.source_width == 2 && second.pivot_y * second.source_height == 4);
    assert_true(frame_named(atlas, "sit0000").pivot_y == 0.5F);
    mote_atlas_release(atlas);
    mote_atlas_release(load_descriptor("<TextureAtlas>\n<SubTexture name='a' width='1'/></TextureAtlas>", &report));
    assert_contains(report.warnings, ":2: frame \"a\" lacks its width or height");
}

static void a_premultiplied_page_stays_so(void **state) {
    (void)state;
    mote_atlas *atlas = load_cleanly(SHEETS "new.atlas", NULL);
    for (int i = 0; i < 2; i++) {
        mote_page_info page;
        assert_true(mote_page_get_info(mote_atlas_region(atlas, i).page, &page, sizeof page));
        assert_int_equal(page.premultiplied, i == 0);
    }
    mote_atlas_release(atlas);
}

static void polygons_show_nothing_outside_their_triangles(void **state) {
    (void)state;
    mote_atlas *plist = load_cleanly(SHEETS "polygon.plist", NULL);
    mote_atlas *json = load_cleanly(SHEETS "polygon.json", NULL);
    for (int n = 0; n < 64; n++) {
        int x = n % 8;
        int y = n / 8;
        uint32_t wanted = x + y <= 7 ? fixture_pixel(4 + x, 4 + y) : 0;
        assert_int_equal(frame_pixel(json, 0, x, y), wanted);
        assert_int_equal(frame_pixel(plist, mote_atlas_find_frame(plist, "upper"), x, y), wanted);
        assert_int_equal(frame_pixel(plist, mote_atlas_find_frame(plist, "turned"), y, 7 - x), wanted);
    }
    mote_atlas_release(plist);
    mote_atlas_release(json);
}

static void starling_prefers_the_picture_named_after_it(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas = load_descriptor("<TextureAtlas imagePath='../pictures/rgb.png'><SubTexture name='a' x='20.2' "
                                        "y='1' width='2' height='2'/></TextureAtlas>",
                                        &report);
    assert_int_equal(frame_pixel(atlas, 0, 0, 0), fixture_pixel(20, 1));
    mote_atlas_release(atlas);
}

static void a_frame_off_its_page_is_cut_with_a_warning(void **state) {
    (void)state;
    mote_report report;
    mote_atlas *atlas =
        load_descriptor("{'frames': {'a': {'frame': {'x': 30, 'y': 0, 'w': 2, 'h': 4}, 'rotated': true}}}", &report);
    assert_contains(report.warnings, "\"a\" reaches outside its 32 x 32 picture");
    assert_int_equal(frame_pixel(atlas, 0, 0, 1), 0);
    assert_int_equal(frame_pixel(atlas, 0, 1, 2), fixture_pixel(31, 1));
    mote_atlas_release(atlas);
}

static void bad_descriptors_say_where_and_why(void **state) {
    (void)state;
    assert_descriptor_refused("{'frames': {\n'a': {\n'frame': {'x': 'left', 'w': 1, 'h': 1}}}}", MOTE_ERROR_INVALID,
                              "page.in:3: x is \"left\"");
    assert_descriptor_refused("{'frames': {\n'a': {'frame': {'w': -1, 'h': 1}}}}", MOTE_ERROR_INVALID,
                              ":2: frame \"a\" has a negative size");
    assert_descriptor_refused("{'frames': {'a': {'frame': {'w': 1e999, 'h': 1}}}}", MOTE_ERROR_LIMIT,
                              "w is not finite");
    assert_descriptor_refused("{'frames': {'a': {}}}", MOTE_ERROR_INVALID, "\"a\" has no \"frame\"");
    assert_descriptor_refused("{'frames': {}}", MOTE_ERROR_INVALID, "no frames");
    assert_descriptor_refused("{'frames': {}, 'meta': {'related_multi_packs': ['gone.json']}}", MOTE_ERROR_FILE,
                              "\"gone.json\" is not found");
    assert_descriptor_refused(
        "{'frames': {'a': {'frame': {'w': 1, 'h': 1}, 'verticesUV': [[0, 0]], 'triangles': [[0, 0, 1]]}}}",
        MOTE_ERROR_INVALID, "triangles of \"a\"");
    assert_descriptor_refused("{'maxParticles': 5}", MOTE_ERROR_INVALID, "an effect, not an atlas");
    assert_descriptor_refused("<plist><dict><key>frames</key><dict><key>a</key><dict>\n<key>frame</key><string>{1,2}</"
                              "string></dict></dict></dict></plist>",
                              MOTE_ERROR_INVALID, ":2: frame of \"a\" is \"{1,2}\"");
    assert_descriptor_refused("page.png\na\n  xy: 1, two\n", MOTE_ERROR_INVALID, ":3: xy is \"1, two\"");
    assert_descriptor_refused("page.png\na\nbounds:0,0,1,1\nrotate:45\n", MOTE_ERROR_INVALID, ":4: rotate");
    assert_descriptor_refused("page.png\na\nbounds:0,0,1,1\n\nlost.png\nb\nbounds:0,0,1,1\n", MOTE_ERROR_FILE,
                              "\"lost.png\" is not found");
    assert_descriptor_refused("page.png\na\nxy: 0, 0\nb\nbounds:0,0,1,1\n", MOTE_ERROR_INVALID,
                              ":2: frame \"a\" has no size");
    assert_descriptor_refused("<plist><dict><key>frames</key><dict><key>a</key><dict><key>width</key><real>1</real></"
                              "dict></dict></dict></plist>",
                              MOTE_ERROR_INVALID, "width and height");
    assert_descriptor_refused("```json\n{}\n```\n", MOTE_ERROR_INVALID, "a code fence");
    assert_descriptor_refused("Dear reader,\nthis is a letter.\n", MOTE_ERROR_INVALID, "not an atlas");
    assert_descriptor_refused("", MOTE_ERROR_INVALID, "empty");
}

static void a_page_that_is_not_read_still_lists_its_frames(void **state) {
    (void)state;
    const char *path = scratch_write_text(
        "pvr/a.json", "{\"frames\": {\"a\": {\"frame\": {\"w\": 1, \"h\": 1}}}, \"meta\": {\"image\": \"b.pvr.ccz\"}}");
    for (int present = 0; present < 2; present++) {
        mote_report report;
        assert_null(mote_atlas_load(path, NULL, &report));
        assert_int_equal(report.status, present ? MOTE_ERROR_UNSUPPORTED : MOTE_ERROR_FILE);
        assert_contains(report.error, present ? "is an encrypted PVR" : "not found");
        mote_atlas *listed =
            load_cleanly(path, &(mote_load_options){.size = sizeof(mote_load_options), .skip_pixels = true});
        assert_contains(frame_named(listed, "a").picture, "pvr/b.pvr.ccz");
        mote_atlas_release(listed);
        scratch_write_text("pvr/b.pvr.ccz", "CCZp........");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_frames),
        cmocka_unit_test(aliases_are_names_and_not_frames),
        cmocka_unit_test(pixi_animations_are_named_lists),
        cmocka_unit_test(a_pack_that_links_itself_is_read_once),
        cmocka_unit_test(libgdx_orders_a_repeated_name_by_index),
        cmocka_unit_test(a_libgdx_atlas_cut_inside_a_frame_says_so),
        cmocka_unit_test(adobe_animate_has_short_names_and_one_pivot_an_animation),
        cmocka_unit_test(a_premultiplied_page_stays_so),
        cmocka_unit_test(polygons_show_nothing_outside_their_triangles),
        cmocka_unit_test(starling_prefers_the_picture_named_after_it),
        cmocka_unit_test(a_frame_off_its_page_is_cut_with_a_warning),
        cmocka_unit_test(bad_descriptors_say_where_and_why),
        cmocka_unit_test(a_page_that_is_not_read_still_lists_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
