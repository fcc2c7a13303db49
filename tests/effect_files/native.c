// Reading mote's own format: files as people type them, and bad ones.
#include "effect_files/loading.h"

#include "base/limits.h"

#include <stdio.h>

static loaded load(const char *keys) {
    return load_text(fill_in("{'mote': 1,\n'emitters': [{'name': 'a'},\n{%s}]}", keys), NULL);
}

static void other_spellings_give_the_same_effect(void **state) {
    (void)state;
    const char *const pairs[][2] = {
        {"'rate': 40", "'rate': ' 4e1 '"},
        {"'capacity': 500", "'capacity': 500.0"},
        {"'loop': true", "'loop': 'TRUE'"},
        {"'loop': true", "'loop': 1"},
        {"'speed': [1, 2]", "'speed': [2, 1]"},
        {"'speed': [1, 2]", "'speed': {'range': ['1', '2']}"},
        {"'blend': 'additive'", "'blend': 'Additive'"},
        {"'color': '#ffcc66'", "'color': 'FFCC66FF'"},
        {"'color': '#ffcc66'", "'color': '#fc6'"},
        {"'color': '#ff0000'", "'color': [1, 0, 0]"},
        {"'size': {'curve': [[0, 1, 'in'], [1, 2, 'in']]}", "'size': {'ease': 'in', 'curve': [[0, 1], [1, 2]]}"},
        {"", "'rate': null, 'shape': {}, 'bursts': [], 'angle': -0"},
        {"'texture': {'atlas': 'sheet.json', 'frames': 'leaf*'}",
         scratch_ignores_case() ? "'texture': {'frames': ['leaf*'], 'atlas': '.\\\\sheet.json'}"
                                : "'texture': {'frames': ['leaf*'], 'atlas': '.\\\\Sheet.JSON'}"},
        {"'shape': {'type': 'mesh', 'points': [[0, 0], [1, 0], [0, 1]], 'indices': [0, 1, 2]}",
         "'shape': {'indices': [0, 1, 2], 'points': [[0, 0], [1, 0], [0, 1]], 'type': 'mesh'}"},
    };
    write_sheet();
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        loaded clean = load(pairs[i][0]);
        loaded typed = load(pairs[i][1]);
        assert_string_equal(typed.report.error, "");
        assert_string_equal(typed.saved, clean.saved);
    }
    loaded from_windows = load_text(
        fill_in("\xEF\xBB\xBF\r\n{'$schema': 'x',\r\n'emitters': [{'name': 'a'}, {}], 'mote': '1'}\r\n", ""), NULL);
    loaded plain = load("");
    assert_string_equal(from_windows.saved, plain.saved);
    assert_int_equal(from_windows.report.warning_count, 0);
}

static void an_unknown_key_suggests_the_nearest(void **state) {
    (void)state;
    const char *const pairs[][2] = {
        {"'colour': '#fff'", ":3: emitters[1].colour: unknown key, ignored; did you mean 'color'?"},
        {"'lifetime': 2", "did you mean 'life'?"},
        {"'rate_by_distance': 2", "did you mean 'rateByDistance'?"},
        {"'gravty': {'y': 1}", "did you mean 'gravity'?"},
        {"'shape': {'raduis': 2}", "emitters[1].shape.raduis: unknown key, ignored; did you mean 'radius'?"},
        {"'bursts': [{}, {'cuont': 2}]", "emitters[1].bursts[1].cuont: unknown key, ignored; did you mean 'count'?"},
        {"'size': {'start': 1, 'end': 2, 'easing': 'in'}", "did you mean 'ease'?"},
        {"'atlas': 'sheet.json'", "'texture.atlas'"},
        {"'rate': 1, 'rate': 2", "repeated"},
        {"'color': [255, 128, 0]", "0 to 1"},
        {"'rate': {'start': 0, 'end': 9}", "set 'duration'"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        loaded result = load(pairs[i][0]);
        assert_warned(result, pairs[i][1]);
        assert_int_equal(result.report.warning_count, 1);
    }
}

static void a_wrong_value_is_an_error_with_its_path(void **state) {
    (void)state;
    const char *const pairs[][2] = {
        {"'size': {'curve': [[0, 1], [0.5, 2], [0.4, 3]]}", ":3: emitters[1].size.curve[2]: "},
        {"'size': {'curve': [[0, 1], [0.5, 2], 3]}", "emitters[1].size.curve[2]: expected a key"},
        {"'size': {'curves': [[[0, 1]], [[2, 1]]]}", "emitters[1].size.curves[1][0]: "},
        {"'size': {'curve': [[0, 1, 'bouncy']]}", "size.curve[0][2]: expected one of 'linear'"},
        {"'size': {'start': 1}", "no 'end'"},
        {"'size': {'min': 1, 'max': 2}", "a range is [min, max]"},
        {"'size': {'start': 1, 'end': 2, 'curve': []}", "both 'start' and 'curve'"},
        {"'size': [1, 2, 3]", "emitters[1].size: expected a number or [min, max]"},
        {"'rate': 'fast'", "emitters[1].rate: expected a number, not 'fast'"},
        {"'rate': '1,5'", "emitters[1].rate: expected a number"},
        {"'rate': true", "emitters[1].rate: expected a number"},
        {"'rate': 1e999", "emitters[1].rate: the number is too large to be finite"},
        {"'rate': -1", "emitters[1].rate: -1 is past the limit"},
        {"'life': {'start': 1, 'end': 2}", "emitters[1].life: it cannot take start and end"},
        {"'color': 'orange'", "emitters[1].color: expected a colour"},
        {"'color': {'gradient': [[0, '#ffcc6']]}", "emitters[1].color.gradient[0][1]: "},
        {"'gravity': [0, -9]", "emitters[1].gravity: expected an object with keys such as 'x', 'y'"},
        {"'blend': 'add'", "'additive'"},
        {"'bursts': {'count': 3}", "emitters[1].bursts: expected a list"},
        {"'bursts': [{'interval': 1e-9}]", "emitters[1].bursts[0].interval: "},
        {"'shape': {'points': [[0, 0], [1]]}", "emitters[1].shape.points[1]: "},
        {"'shape': {'type': 'mesh', 'points': [[0, 0]], 'indices': [0, 1, 2]}", "emitters[1].shape"},
        {"'loop': true, 'duration': 1e-6", "emitters[1].duration: "},
        {"'texture': {'atlas': 'sheet.json', 'frames': 'petal*'}", "emitters[1].texture"},
        {"'texture': {'image': 'gone.png'}", "emitters[1].texture.image: texture not found: gone.png"},
        {"'texture': {'atlas': {'file': 'sheet.png', 'columns': 0}}", "emitters[1].texture.atlas.columns: "},
        {"'spawns': [{'emitter': 'b'}]", "emitters[1].spawns[0].emitter: no emitter is named 'b'"},
        {"'name': 'b', 'spawns': [{'emitter': 'b'}]", "cycle"},
        {"'capacity': 16777216", "16777216"},
    };
    write_sheet();
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        loaded result = load(pairs[i][0]);
        assert_contains(result.report.error, fill_in(pairs[i][1], ""));
    }
}

static void counts_past_a_limit_are_refused(void **state) {
    (void)state;
    const char *const rows[][3] = {
        {"{'mote': 1, 'emitters': [%s]}", "{}", "limit of 256"},
        {"{'mote': 1, 'emitters': [{'cues': [%s]}]}", "{}", "0 to 256"},
        {"{'mote': 1, 'emitters': [{'size': {'curve': [%s]}}]}", "[0,1]", "limit of 256"},
    };
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        char items[2048] = "";
        for (int i = 0, used = 0; i <= MOTE_MAX_ITEMS; i++) {
            used += snprintf(items + used, sizeof items - (size_t)used, "%s%s", i ? "," : "", rows[row][1]);
        }
        loaded result = load_text(fill_in(rows[row][0], items), NULL);
        assert_failed(result, MOTE_ERROR_LIMIT, rows[row][2]);
    }
}

static void other_files_are_named_for_what_they_are(void **state) {
    (void)state;
    const struct {
        const char *text, *message;
        mote_status status;
    } rows[] = {
        {"{'mote': 3, 'emitters': 'of the future'}", "version 3", MOTE_ERROR_UNSUPPORTED},
        {"{'mote': 0, 'emitters': [{}]}", "version 0", MOTE_ERROR_INVALID},
        {"{'emitters': [{}]}", "add 'mote': 1", MOTE_ERROR_INVALID},
        {"{'mote': 1, 'rate': 5}", "'emitters' is missing", MOTE_ERROR_INVALID},
        {"{'mote': 1, 'emitters': []}", "at least one emitter", MOTE_ERROR_INVALID},
        {"Flame\r\n- Duration - \r\nlowMin: 1.0\r\n", "libGDX", MOTE_ERROR_UNSUPPORTED},
        {"[gd_scene format=3]\n", "Godot", MOTE_ERROR_UNSUPPORTED},
        {"{'frames': {}}", "an atlas", MOTE_ERROR_UNSUPPORTED},
        {"<TextureAtlas/>", "an atlas", MOTE_ERROR_UNSUPPORTED},
        {"{'name': 'package'}", "not an effect file", MOTE_ERROR_INVALID},
        {"// fire\n{'mote': 1}", "a comment", MOTE_ERROR_INVALID},
        {"```json\n{'mote': 1}\n```", "a code fence", MOTE_ERROR_UNSUPPORTED},
        {"hello", "not an effect file", MOTE_ERROR_INVALID},
        {"", "empty", MOTE_ERROR_INVALID},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        loaded result = load_text(fill_in(rows[i].text, ""), NULL);
        assert_failed(result, rows[i].status, rows[i].message);
    }
    mote_report report;
    assert_null(mote_effect_load(write_picture("picture.png", 2, 2, 4), NULL, &report));
    assert_contains(report.error, "a picture");
    assert_null(mote_effect_load(scratch_path("gone.json"), NULL, &report));
    assert_int_equal(report.status, MOTE_ERROR_FILE);
}

static void a_curve_as_an_ease_is_checked(void **state) {
    (void)state;
    const char *effect = "{'mote': 2, 'emitters': [{%s}]}";
    const char *good = "'size': {'start': 1, 'end': [2, 3], 'ease': [[0, 1, 'out'], [1, 0]]}";
    assert_has(load_text(fill_in(effect, good), NULL), good);
    assert_failed(load_text(fill_in("{'mote': 1, 'emitters': [{%s}]}", good), NULL), MOTE_ERROR_INVALID,
                  "size.ease: a curve here needs format 2");
    assert_failed(load_text(fill_in(effect, "'size': {'start': 1, 'end': 2, 'ease': [[0, 2]]}"), NULL),
                  MOTE_ERROR_INVALID, "size.ease[0]: 2 is past the limit; use 0 to 1");
    assert_failed(load_text(fill_in(effect, "'color': {'start': '#000000', 'end': '#ffffff', 'ease': [[0, 1]]}"), NULL),
                  MOTE_ERROR_INVALID, "use a gradient");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_as_an_ease_is_checked),
        cmocka_unit_test(other_spellings_give_the_same_effect),
        cmocka_unit_test(an_unknown_key_suggests_the_nearest),
        cmocka_unit_test(a_wrong_value_is_an_error_with_its_path),
        cmocka_unit_test(counts_past_a_limit_are_refused),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
