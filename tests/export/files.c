// What holds for every format: the list of losses, a file for each emitter, the rule for replacing, and memory.
#include "export/exported.h"
#include "support/allocator.h"
#include "support/rig.h"

#include <stdio.h>

#define LAYERS                                                                                                         \
    "'name': 'off', 'enabled': false}, {'name': 'smoke', 'life': 2, 'spawns': [{'emitter': 'pop'}]}, {'name': 'pop'}," \
    "{'life': 3, 'texture': {'atlas': 'sheet.json'}"

static const char *const extensions[] = {".plist", ".pex", ".json"};

static const char *name_in(int format, const char *stem) {
    static char name[64];
    snprintf(name, sizeof name, "%s%s", stem, extensions[format]);
    return name;
}

static bool exists(const char *name) {
    FILE *file = fopen(scratch_path(name), "rb");
    return file && fclose(file) == 0;
}

static void a_property_that_no_writer_knows_is_named_if_it_has_an_effect(void **state) {
    (void)state;
    for (int format = 0; format < 3; format++) {
        exported result = export_to(native_effect("'noise': {'strength': 50, 'size': 9}, 'forces': [{'x': 4}],"
                                                  "'ribbon': {'points': 3}"),
                                    name_in(format, "lossy"));
        assert_noted(result, ": noise.strength, noise.size, forces: left out");
        assert_int_equal(result.report.warning_count, 1);
        assert_lossless(export_to(native_effect(""), name_in(format, "plain")));
    }
}

static void each_emitter_that_plays_by_itself_gets_a_file(void **state) {
    (void)state;
    write_sheet();
    for (int format = 0; format < 3; format++) {
        for (int again = 0; again < 2; again++) {
            mote_effect *effect = native_effect(LAYERS);
            mote_effect_set_number(effect, 3, MOTE_PROP_SPEED, again);
            exported result = export_to(effect, name_in(format, "layers"));
            assert_has(read_back(&result), "'life': 2");
            assert_noted(result, "emitter 1 (off) is left out: it is switched off");
            assert_noted(result, "holds only emitter 2 of 4 (smoke)");
            assert_noted(result, "emitter 3 (pop) is left out: it is a sub-emitter");
            assert_false(exists(name_in(format, "layers-3")));

            result.path = scratch_path(name_in(format, "layers-4"));
            assert_has(read_back(&result), "'life': 3");
            assert_lacks(read_back(&result), "SideFile");
            mote_effect_release(mote_effect_load(result.path, NULL, &result.report));
            assert_lossless(result);
        }
    }
    assert_contains(export_to(native_effect("'enabled': false}, {'enabled': false"), "none.pex").report.error,
                    "no emitter would play");
}

static void a_nested_effect_is_flattened(void **state) {
    (void)state;
    scratch_write_text("inner.json", quoted("{'mote': 1, 'emitters': [{'name': 'a', 'life': 7}]}"));
    exported result =
        export_to(effect_from("{'mote': 2, 'emitters': [{'form': {'type': 'ring'}}, {'name': 'hit', "
                              "'effect': 'inner.json', 'offset': {'x': 40}, 'scale': 2, 'rotation': 90}]}"),
                  "outer.pex");
    assert_noted(result, "outer.pex: form.type: left out");
    assert_noted(result, "outer-2.pex: holds only emitter 2 of 2 (hit/a)");
    assert_noted(result, "put it at 40, 0 (y up), scaled by 2 and turned 90 degrees");
    assert_has(scratch_read(scratch_path("outer-2.pex"), NULL), "<particleLifeSpan value='7'/>");
}

static void a_full_report_still_names_every_property(void **state) {
    (void)state;
    mote_effect *effect = native_effect("'drag': 1, 'spin': 5, 'chance': 0.5, 'shape': {'type': 'circle'}, 'snap': 1,"
                                        "'offset': {'x': 1, 'y': 1}, 'alpha': [0, 1], 'additive': 0.3");
    for (int i = 1; i < 10; i++) {
        mote_effect_add_emitter(effect, effect, 0, NULL);
    }
    exported result = export_to(effect, "full.plist");
    assert_noted(result, "changed too; export this emitter alone");
    static const char *const keys[] = {"drag", "spin", "chance", "shape.type", "snap", "offset.y", "alpha", "additive"};
    const char *last_file = strstr(strstr(result.report.warnings, "full-9.plist: snap"), "full-10.plist");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        assert_contains(last_file, keys[i]);
    }
}

static void only_what_the_rule_allows_is_replaced(void **state) {
    (void)state;
    const char *theirs = "<plist><dict><key>maxParticles</key><real>5</real></dict></plist>";
    scratch_write_text("named.plist", theirs);
    assert_has(export_to(native_effect(""), "named.plist").text, "named-plist.png");

    scratch_write_text("atlas.plist", "<plist><dict><key>frames</key><dict/></dict></plist>");
    assert_contains(export_to(native_effect(""), "atlas.plist").report.error, "not a Particle Designer plist");
    scratch_write_text("own.json", quoted("{'mote': 1, 'emitters': [{}]}"));
    assert_contains(export_to(native_effect(""), "own.json").report.error, "not a pixi effect");

    const char *neighbour = scratch_write_text("pair-2.plist", theirs);
    assert_contains(export_to(native_effect("}, {"), "pair.plist").report.error,
                    "pair-2.plist: saving would overwrite");
    assert_string_equal(scratch_read(neighbour, NULL), theirs);
    assert_false(exists("pair.plist") || exists("pair-plist.png"));
}

static void what_cannot_be_written_is_refused(void **state) {
    (void)state;
    write_picture("unread.png", 4, 4);
    const char *source =
        scratch_write_text("unread.json", quoted("{'mote': 1, 'emitters': [{'texture': {'image': 'unread.png'}}]}"));
    const mote_load_options options = {.size = sizeof options, .skip_pixels = true};
    for (int format = 0; format < 3; format++) {
        exported result = export_to(mote_effect_load(source, &options, NULL), name_in(format, "refused"));
        assert_contains(result.report.error, "pixels are not in memory");
    }
    assert_int_equal(export_for(native_effect(""), "refused.pex", (mote_dialect)9).report.status, MOTE_ERROR_INVALID);
}

static void every_preset_gives_files_that_load(void **state) {
    (void)state;
    size_t count = 0;
    for (mote_effect *preset = load_preset(0); preset; preset = load_preset(++count)) {
        exported result = export_to(preset, name_in((int)(count % 3), "preset"));
        assert_lacks(result.text, "null");
        assert_has(read_back(&result), "'emitters'");
    }
    assert_true(count >= 3);
}

typedef struct job {
    const char *source, *name;
} job;

static bool load_and_export(const mote_allocator *allocator, void *context) {
    const job *asked = context;
    mote_report report;
    mote_effect *effect = mote_effect_load(
        asked->source, &(mote_load_options){.size = sizeof(mote_load_options), .allocator = allocator}, &report);
    mote_output output = output_to(asked->name, effect);
    const mote_save_options options = {.size = sizeof options, .allocator = allocator, .check_only = true};
    bool done = effect && mote_save(&output, 1, &options, &report);
    assert_int_equal(report.status, done ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return done;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    static const char *const imports[] = {
        "<plist><dict><key>maxParticles</key><real>5</real><key>own</key><true/></dict></plist>",
        "<particleEmitterConfig><maxParticles value='5' own='1'/><own/></particleEmitterConfig>",
        "{'lifetime': {'min': 1, 'max': 1}, 'own': 1, 'behaviors': [{'type': 'own'}]}"};
    write_sheet();
    for (int format = 0; format < 3; format++) {
        // An earlier export is there to be inspected.
        assert_string_equal(export_to(native_effect(LAYERS), name_in(format, "memory")).report.error, "");
        job asked = {scratch_path("source"), name_in(format, "memory")};
        test_each_allocation_failing(load_and_export, &asked);
        scratch_write_text("source", quoted(imports[format]));
        test_each_allocation_failing(load_and_export, &asked);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_property_that_no_writer_knows_is_named_if_it_has_an_effect),
        cmocka_unit_test(each_emitter_that_plays_by_itself_gets_a_file),
        cmocka_unit_test(a_nested_effect_is_flattened),
        cmocka_unit_test(a_full_report_still_names_every_property),
        cmocka_unit_test(only_what_the_rule_allows_is_replaced),
        cmocka_unit_test(what_cannot_be_written_is_refused),
        cmocka_unit_test(every_preset_gives_files_that_load),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
