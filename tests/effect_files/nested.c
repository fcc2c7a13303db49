// Effect files that name other effect files.
#include "effect_files/loading.h"

#include <stdio.h>
#include <stdlib.h>

static const char *write_effect(const char *name, const char *emitters) {
    return scratch_write_text(name, fill_in("{'mote': 2, 'emitters': [\n%s]}", emitters));
}

static loaded load_entries(const char *entries) {
    return load_text(fill_in("{'mote': 2, 'emitters': [{},\n%s]}", entries), NULL);
}

static mote_value played_value(const mote_effect *effect, int emitter, mote_property property) {
    mote_value value;
    assert_true(mote_effect_get(mote_effect_flattened(effect), emitter, property, 0, &value, sizeof value));
    return value;
}

static int played_number(const mote_effect *effect, int emitter, mote_property property) {
    return (int)played_value(effect, emitter, property).number;
}

typedef struct noted_files {
    const char *name;
    int count; // of the times that it was looked for
} noted_files;

static void note_file(void *user, const char *path) {
    noted_files *noted = user;
    noted->count += strstr(path, noted->name) != NULL;
}

static mote_effect *load_noting(const char *path, noted_files *noted, mote_report *report) {
    const mote_load_options options = {.size = sizeof options, .user = noted, .note_file = note_file};
    return mote_effect_load(path, &options, report);
}

static void any_format_is_nested_and_paths_count_from_each_file(void **state) {
    (void)state;
    scratch_write_text("parts/old/fire.pex",
                       "<particleEmitterConfig><maxParticles value=\"37\"/></particleEmitterConfig>");
    write_effect("parts/hit.json", "{'name': 'fire', 'effect': 'old/fire.pex'}");
    mote_effect *effect = mote_effect_load(write_effect("top.json", "{'effect': 'parts/hit.json'}"), NULL, NULL);
    assert_int_equal(played_number(effect, 0, MOTE_PROP_CAPACITY), 37);
    assert_true(mote_effect_save(effect, scratch_path("saved/top.json"), NULL));
    assert_contains(scratch_read(scratch_path("saved/top.json"), NULL), "\"effect\": \"../parts/hit.json\"");
    mote_effect_release(effect);
}

static void a_changed_nested_effect_is_saved_in_place_of_its_reference(void **state) {
    (void)state;
    mote_effect *inner = mote_effect_load(write_effect("inner.json", "{'size': 5}"), NULL, NULL);
    mote_effect *outer = mote_effect_create(NULL);
    const mote_value entry = {.size = sizeof entry, .effect = inner};
    assert_true(mote_effect_set_number(inner, 0, MOTE_PROP_SIZE, 6));
    assert_true(mote_effect_set(outer, 0, MOTE_PROP_EFFECT, 0, &entry, NULL));
    assert_true(mote_effect_save(outer, scratch_path("outer.json"), NULL));
    mote_effect *again = mote_effect_load(scratch_path("outer.json"), NULL, NULL);
    assert_int_equal(played_number(again, 0, MOTE_PROP_SIZE), 6);
    mote_effect_release(inner);
    mote_effect_release(outer);
    mote_effect_release(again);
}

static void saving_over_a_nested_file_makes_no_cycle(void **state) {
    (void)state;
    const char *inner = write_effect("inner.json", "{'size': 5}");
    mote_effect *effect = mote_effect_load(write_effect("outer.json", "{'effect': 'inner.json'}"), NULL, NULL);
    assert_true(mote_effect_save(effect, inner, NULL));
    mote_effect *again = mote_effect_load(inner, NULL, NULL);
    assert_int_equal(played_number(again, 0, MOTE_PROP_SIZE), 5);
    mote_effect_release(effect);
    mote_effect_release(again);
}

static void an_export_takes_nested_files_and_their_textures_along(void **state) {
    (void)state;
    write_picture("art/dot.png", 4, 2, 4);
    write_effect("art/spark.json", "{'size': 7, 'texture': {'image': 'dot.png'}}");
    write_effect("art/hit.json", "{'effect': 'spark.json'}");
    const char *top = write_effect(
        "top.json",
        "{'effect': 'art/hit.json'}, {'effect': 'art/spark.json', 'delay': 1}, {'texture': {'image': 'art/dot.png'}}");
    mote_effect *effect = mote_effect_load(top, NULL, NULL);
    assert_true(mote_effect_export(effect, scratch_path("out/top.json"), NULL));
    assert_true(mote_effect_export(effect, scratch_path("out/top.json"), NULL));
    assert_int_equal(rename(scratch_path("out"), scratch_path("elsewhere/moved")), 0);

    mote_report report;
    const mote_load_options confined = {.size = sizeof confined, .root = scratch_path("elsewhere/moved")};
    mote_effect *moved = mote_effect_load(scratch_path("elsewhere/moved/top.json"), &confined, &report);
    assert_string_equal(report.error, "");
    assert_int_equal(played_number(moved, 1, MOTE_PROP_SIZE), 7);
    assert_int_equal(played_number(moved, 1, MOTE_PROP_DELAY), 1);
    // What was shared still is, and so takes one draw call.
    assert_ptr_equal(played_value(moved, 0, MOTE_PROP_TEXTURE_IMAGE).atlas,
                     played_value(moved, 2, MOTE_PROP_TEXTURE_IMAGE).atlas);
    assert_null(fopen(scratch_path("elsewhere/moved/top-effect2.json"), "rb"));
    mote_effect_release(effect);
    mote_effect_release(moved);
}

static void a_root_confines_nested_files_too(void **state) {
    (void)state;
    write_effect("outside.json", "{}");
    const mote_load_options confined = {.size = sizeof confined, .root = scratch_path("mod")};
    mote_report report;
    assert_null(mote_effect_load(write_effect("mod/top.json", "{'effect': '../outside.json'}"), &confined, &report));
    assert_contains(report.error, "outside.json");
}

static void a_nested_file_is_watched_and_reloaded(void **state) {
    (void)state;
    const char *top = write_effect("top.json", "{'name': 'hit', 'effect': 'watched.json'}");
    noted_files noted = {"watched.json", 0};
    assert_null(load_noting(top, &noted, NULL));
    assert_true(noted.count > 0);

    write_effect("watched.json", "{'size': 5, 'life': 9}");
    mote_effect *before = mote_effect_load(top, NULL, NULL);
    mote_world *world = mote_world_create(NULL);
    const mote_id id = mote_play(world, before, 0, 0);
    mote_world_update(world, 0.15);
    write_effect("watched.json", "{'size': 8, 'life': 9}");
    mote_effect *after = mote_effect_load(top, NULL, NULL);
    assert_true(mote_world_replace_effect(world, before, after));
    mote_particle particle;
    assert_int_equal(mote_get_particles(world, id, 0, &particle, 1, sizeof particle), 1);
    assert_float_equal(particle.extent, 8, 0);
    mote_world_destroy(world);
    mote_effect_release(before);
    mote_effect_release(after);
}

static void a_cycle_names_its_files(void **state) {
    (void)state;
    write_effect("b.json", "{'effect': {'emitters': [{'effect': './c.json'}]}}");
    write_effect("c.json", "{'effect': 'b.json'}");
    char expected[1024];
    snprintf(expected, sizeof expected,
             "c.json:2: emitters[0].effect: this makes a cycle: %s, which nests %s, which nests %s",
             scratch_path("b.json"), scratch_path("c.json"), scratch_path("b.json"));
    const loaded result = load_entries("{'effect': 'b.json'}");
    assert_failed(result, MOTE_ERROR_INVALID, expected);
}

static void a_fault_is_reported_in_the_file_and_on_the_line_that_has_it(void **state) {
    (void)state;
    write_effect("good.json", "{'capacity': 20000}");
    write_effect("bad.json", "{},\n{'life': 'long'}");
    static const char *const cases[][2] = {
        {"{'effect': 'bad.json'}", "bad.json:3: emitters[1].life"},
        {"{'effect': 'lost.json'}", "effect:2: emitters[1].effect: effect not found: lost.json"},
        {"{'effect': 7}", "effect:2: emitters[1].effect: expected the path of an effect file"},
        {"{'effect': 'good.json', 'scale': 0}", "effect:2: emitters[1].scale"},
        {"{'effect': 'good.json', 'rotation': [0, 90]}", "effect:2: emitters[1].rotation: that of a nested effect"},
        {"{'name': 'a', 'effect': 'good.json', 'copies': 1000},\n{'spawns': [{'emitter': 'a'}]}",
         "effect:2: emitters[1].copies: 1000 of a capacity of 20000 are past"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const loaded result = load_entries(cases[i][0]);
        assert_contains(result.report.error, cases[i][1]);
    }
    const loaded result = load_entries("{'effect': 'good.json', 'size': 2}");
    assert_warned(result, "effect:2: emitters[1].size: ignored");
}

// Each of its two files a level nests both of the next level's.
static const char *write_doubling_chain(int levels) {
    char name[32], entries[96];
    for (int file = 2 * levels + 1; file >= 0; file--) {
        const int next = file / 2 * 2 + 2;
        snprintf(name, sizeof name, "chain%d.json", file);
        snprintf(entries, sizeof entries, "{'effect': 'chain%d.json'}, {'effect': 'chain%d.json'}", next, next + 1);
        write_effect(name, file / 2 == levels ? "{}" : entries);
    }
    return scratch_path("chain0.json");
}

static void a_doubling_chain_is_read_once_and_refused_past_the_limits(void **state) {
    (void)state;
    mote_report report;
    noted_files noted = {"chain16.json", 0};
    mote_effect *effect = load_noting(write_doubling_chain(8), &noted, &report);
    assert_int_equal(mote_effect_emitter_count(mote_effect_flattened(effect)), 256);
    assert_in_range(noted.count, 1, 2);
    mote_effect_release(effect);

    assert_null(mote_effect_load(write_doubling_chain(40), NULL, &report));
    assert_contains(report.error, "past the limit of 8 deep");
    write_doubling_chain(7);
    const loaded result = load_entries("{'effect': 'chain0.json'},\n{'effect': 'chain1.json'}");
    assert_failed(result, MOTE_ERROR_LIMIT, "effect:3: emitters[2]: an effect is limited to 256 emitters");
}

static void the_limits_apply_to_the_total(void **state) {
    (void)state;
    write_effect("big.json", "{'capacity': 9000000}");
    loaded result = load_entries("{'effect': 'big.json'}, {'effect': 'big.json'}");
    assert_failed(result, MOTE_ERROR_LIMIT, "18001000 particles in all");

    write_effect(
        "chain.json",
        "{'spawns': [{'emitter': 'a'}]}, {'name': 'a', 'spawns': [{'emitter': 'b'}]}, "
        "{'name': 'b', 'spawns': [{'emitter': 'c'}]}, {'name': 'c', 'spawns': [{'emitter': 'd'}]}, {'name': 'd'}");
    result = load_entries("{'name': 'deep', 'copies': 1, 'effect': 'chain.json'}, {'spawns': [{'emitter': 'deep'}]}");
    assert_failed(result, MOTE_ERROR_LIMIT, "past the limit of 4");
}

static void what_nesting_would_copy_is_limited(void **state) {
    (void)state;
    const size_t length = 600000;
    char *text = malloc(length + 128);
    assert_non_null(text);
    snprintf(text, length + 128, "{\"mote\": 2, \"emitters\": [{\"effect\": \"chain0.json\", \"name\": \"%*s\"}]}",
             (int)length, "");
    write_doubling_chain(7);
    const loaded result = load_text(text, NULL);
    free(text);
    assert_failed(result, MOTE_ERROR_LIMIT, "past the limit of 64 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_format_is_nested_and_paths_count_from_each_file),
        cmocka_unit_test(a_changed_nested_effect_is_saved_in_place_of_its_reference),
        cmocka_unit_test(saving_over_a_nested_file_makes_no_cycle),
        cmocka_unit_test(an_export_takes_nested_files_and_their_textures_along),
        cmocka_unit_test(a_root_confines_nested_files_too),
        cmocka_unit_test(a_nested_file_is_watched_and_reloaded),
        cmocka_unit_test(a_cycle_names_its_files),
        cmocka_unit_test(a_fault_is_reported_in_the_file_and_on_the_line_that_has_it),
        cmocka_unit_test(a_doubling_chain_is_read_once_and_refused_past_the_limits),
        cmocka_unit_test(the_limits_apply_to_the_total),
        cmocka_unit_test(what_nesting_would_copy_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
