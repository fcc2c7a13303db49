// Copying and pasting values and emitters, and taking layers from another effect.
#include "editor/model/clipboard.h"
#include "editor/fixture.h"

#include <stdlib.h>

static void assert_copies_as(document *work, slot at, const char *expected) {
    char *text = copy_value(work, at);
    assert_string_equal(text, expected);
    free(text);
}

static const char *text_at(const document *work, int emitter, mote_property property) {
    return slot_value(work->effect, (slot){emitter, property, 0}).text;
}

static void a_value_is_copied_as_its_file_has_it(void **state) {
    document *work = *state;
    open_effect(work, "values.json",
                "{\"size\": {\"curve\": [[0, 0.1, \"out\"], [1, 8]]}, \"gravity\": {\"y\": [-9, -3]},"
                "\"bursts\": [{}, {\"count\": 7}]}");
    assert_copies_as(work, (slot){0, MOTE_PROP_SIZE, 0}, "{\"curve\":[[0,0.1,\"out\"],[1,8]]}");
    assert_copies_as(work, (slot){0, MOTE_PROP_GRAVITY_Y, 0}, "[-9,-3]");
    assert_copies_as(work, (slot){0, MOTE_PROP_BURST_COUNT, 1}, "7");
    assert_copies_as(work, (slot){0, MOTE_PROP_BURST_COUNT, 0}, "10");
    assert_copies_as(work, (slot){0, MOTE_PROP_BLEND, 0}, "\"normal\"");
}

static void every_value_of_a_preset_survives_the_trip(void **state) {
    static const char *const presets[] = {"assets/presets/fire.json", "assets/presets/fireworks.json"};
    document *work = *state;
    int changed = 0;
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
        assert_true(document_open(work, presets[i], NULL));
        for (int property = 0; property < mote_property_count(); property++) {
            slot from = {0, (mote_property)property, 0};
            slot to = {2, (mote_property)property, 0};
            if (!can_copy_value(from.property) || property_info(property).list >= 0) {
                continue;
            }
            changed += !slot_equals(work->effect, from, work->effect, to);
            char *text = copy_value(work, from);
            if (is_emitter_text(text) || !paste_value(work, to, text) ||
                !slot_equals(work->effect, from, work->effect, to)) {
                fail_msg("%s as %s: %s", property_info(property).key, text, work->report.error);
            }
            free(text);
        }
    }
    assert_in_range(changed, 20, 1000);
}

static void a_curve_goes_to_a_driver_and_back(void **state) {
    static const char text[] = "{\"curve\":[[0,2,\"in\"],[1,8]]}";
    document *work = *state;
    const slot keys = {0, MOTE_PROP_DRIVER_CURVE, 0};
    assert_true(document_new(work) && edit_add_item(work, 0, MOTE_PROP_DRIVERS) == 0 && paste_value(work, keys, text));
    assert_copies_as(work, keys, text);
    assert_true(paste_value(work, keys, "\"curve\": [[0, 1], [400, 3]],"));
    assert_copies_as(work, keys, "{\"curve\":[[0,1],[400,3]]}");
}

static void text_cut_from_a_file_is_understood(void **state) {
    document *work = *state;
    open_effect(work, "plain.json", "{}");
    assert_true(paste_value(work, (slot){0, MOTE_PROP_LIFE, 0}, "\xEF\xBB\xBF  \"speed\": [2, 3],\r\n"));
    assert_copies_as(work, (slot){0, MOTE_PROP_LIFE, 0}, "[2,3]");
    assert_true(paste_value(work, (slot){0, MOTE_PROP_COLOR, 0}, "#FF8000\n"));
    assert_copies_as(work, (slot){0, MOTE_PROP_COLOR, 0}, "\"#ff8000\"");
    assert_true(paste_emitters(work, "{\"name\": \"one\", \"rate\": 3},\n"));
    assert_true(paste_emitters(work, "[{\"life\": 2}, {\"life\": 3}]"));
    assert_true(paste_emitters(work, scratch_read("tests/editor/fountain.plist", NULL)));
    assert_int_equal(mote_effect_emitter_count(work->effect), 5);
}

static void what_does_not_fit_changes_nothing(void **state) {
    static const char *const texts[] = {
        "", "hello", "12px", "120*2", "{\"gradient\": [[0, \"#ffffff\"]]}", "1, \"life\": 2", "[1,", "1e99"};
    document *work = *state;
    open_effect(work, "plain.json", "{\"size\": 5}");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (paste_value(work, (slot){0, MOTE_PROP_SIZE, 0}, texts[i]) || paste_emitters(work, texts[i])) {
            fail_msg("%s was pasted", texts[i]);
        }
        assert_int_not_equal(work->report.status, MOTE_OK);
    }
    assert_false(paste_value(work, (slot){0, MOTE_PROP_FORCES, 0}, "[{\"count\": 3}]"));
    assert_false(document_is_dirty(work));
}

static void an_emitter_brings_its_art_and_sub_emitters(void **state) {
    document *work = *state;
    const char *picture = write_picture("here/a.png", 4, 255);
    open_effect(work, "here/from.json",
                "{\"name\": \"rocket\", \"texture\": {\"image\": \"a.png\"}, \"spawns\": [{\"emitter\": \"sparks\"}]},"
                "{\"name\": \"unrelated\"}, {\"name\": \"sparks\", \"life\": 7}");
    char *text = copy_emitters(work);
    open_effect(work, "there/far/to.json", "{\"name\": \"sparks\"}, {\"name\": \"sparks 2\"}");
    assert_true(paste_emitters(work, text));
    free(text);

    assert_int_equal(mote_effect_emitter_count(work->effect), 4);
    assert_int_equal(work->emitter, 1);
    assert_string_equal(text_at(work, 1, MOTE_PROP_NAME), "rocket");
    assert_string_equal(text_at(work, 1, MOTE_PROP_SPAWN_EMITTER), "sparks 3");
    assert_true(emitter_number(work->effect, mote_effect_find_emitter(work->effect, "sparks 3"), MOTE_PROP_LIFE) == 7);
    mote_frame frame;
    assert_true(mote_atlas_get_frame(slot_value(work->effect, (slot){1, MOTE_PROP_TEXTURE_IMAGE, 0}).atlas, 0, &frame,
                                     sizeof frame));
    assert_true(disk_is_same_file(frame.picture, picture));
    assert_true(document_save(work, work->file.text) && document_step(work, -1));
    assert_int_equal(mote_effect_emitter_count(work->effect), 2);
}

static void a_layer_of_a_preset_shares_the_effects_atlas(void **state) {
    document *work = *state;
    assert_true(document_open(work, "assets/presets/fire.json", NULL));
    mote_effect *preset = mote_effect_load("assets/presets/hit.json", NULL, NULL);
    assert_true(edit_insert_emitters(work, preset, (emitter_set){{false, true}}, "Add"));
    mote_effect_release(preset);
    assert_string_equal(text_at(work, 1, MOTE_PROP_NAME), "spikes");
    assert_true(slot_equals(work->effect, (slot){0, MOTE_PROP_TEXTURE_ATLAS, 0}, work->effect,
                            (slot){1, MOTE_PROP_TEXTURE_ATLAS, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_value_is_copied_as_its_file_has_it),
        DOCUMENT_TEST(every_value_of_a_preset_survives_the_trip),
        DOCUMENT_TEST(a_curve_goes_to_a_driver_and_back),
        DOCUMENT_TEST(text_cut_from_a_file_is_understood),
        DOCUMENT_TEST(what_does_not_fit_changes_nothing),
        DOCUMENT_TEST(an_emitter_brings_its_art_and_sub_emitters),
        DOCUMENT_TEST(a_layer_of_a_preset_shares_the_effects_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
