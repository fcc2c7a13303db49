// Nested effects and bundles: adding, opening, reloading and losing them.
#include "editor/model/nesting.h"
#include "cli/assets.h"
#include "cli/platform.h"
#include "editor/fixture.h"
#include "editor/model/art.h"
#include "editor/model/bundling.h"
#include "editor/model/recovery.h"
#include "editor/model/selection.h"
#include "editor/model/transport.h"

static document inner;

static const char *open_with_part(document *work) {
    const char *part = write_effect("part.json", "{\"rate\": 7}, {\"rate\": 20}");
    open_effect(work, "whole.json", "{\"name\": \"own\"}");
    assert_true(edit_nest_file(work, NEW_EMITTER, part));
    document_commit(work);
    return part;
}

static void a_nested_file_is_named_and_followed(void **state) {
    document *work = *state;
    const char *part = open_with_part(work);
    assert_true(disk_is_same_file(nested_file(work->effect, 1).text, part));
    assert_false(edit_nest_file(work, NEW_EMITTER, work->file.text));
    // With unsaved edits, and then without.
    write_effect("part.json", "{\"rate\": 300}");
    assert_true(document_poll(work) && document_is_dirty(work));
    assert_true(rate_of(nested_effect(work->effect, 1)) == 300);
    assert_true(document_save(work, work->file.text));
    assert_contains(scratch_read(work->file.text, NULL), "\"effect\": \"part.json\"");
    write_effect("part.json", "{\"rate\": 4}");
    assert_true(document_poll(work) && !document_is_dirty(work));
    assert_true(rate_of(nested_effect(work->effect, 1)) == 4);
}

static void work_outlives_a_nested_file(void **state) {
    document *work = *state;
    platform_remove(open_with_part(work));
    recovery backup;
    assert_true(disk_make_folder(scratch_path("backup"), &work->report));
    recovery_start(&backup, scratch_path("backup"));
    assert_true(recovery_keep(&backup, work, &work->report));
    recovery_stop(&backup);
    assert_true(document_save(work, work->file.text) && document_reload(work));
    assert_true(rate_of(nested_effect(work->effect, 1)) == 7);
    recovery_start(&backup, scratch_path("backup"));
    assert_true(recovery_accept(&backup, work) && rate_of(nested_effect(work->effect, 1)) == 7);
    recovery_drop(&backup);
    recovery_stop(&backup);
}

static void an_opened_entry_comes_back(void **state) {
    document *work = *state;
    const char *part = open_with_part(work);
    assert_true(document_open_nested(&inner, work, 1) && inner.kind == DOCUMENT_OWN);
    set_rate(&inner, 8);
    assert_true(document_save(&inner, scratch_path("variant.json")) && edit_take_nested(work, 1, &inner));
    assert_string_equal(path_name(nested_file(work->effect, 1).text), "variant.json");
    assert_true(saved_rate(part) == 7);

    assert_true(edit_embed(work, 1, nested_effect(work->effect, 1), ""));
    assert_true(document_open_nested(&inner, work, 1) && inner.kind == DOCUMENT_EMBEDDED);
    set_rate(&inner, 9);
    assert_true(edit_take_nested(work, 1, &inner) && rate_of(nested_effect(work->effect, 1)) == 9);
    assert_string_equal(nested_file(work->effect, 1).text, "");
    document_close(&inner);
}

static void a_preset_is_copied_and_never_replaced(void **state) {
    document *work = *state;
    path preset = cli_asset_path("presets/hit.json");
    assert_true(document_open(work, preset.text, NULL) && work->kind == DOCUMENT_PRESET);
    assert_true(document_new(work) && edit_nest_file(work, NEW_EMITTER, preset.text));
    assert_string_equal(nested_file(work->effect, 1).text, "");
    assert_false(document_check_save(work, preset.text, &work->report));
    assert_contains(work->report.error, "bundled preset");
}

static void a_followed_parameter_outlives_its_entry(void **state) {
    document *work = *state;
    scratch_write_text("hot.json", "{\"mote\": 2, \"parameters\": [{\"name\": \"heat\"}], \"emitters\": [{}]}");
    open_effect(work, "whole.json",
                "{\"effect\": \"hot.json\"}, {\"drivers\": [{\"property\": \"size\", \"by\": \"heat\"}]}");
    mote_parameter kept;
    assert_true(edit_delete_emitter(work, 0) && find_parameter(work->effect, "heat", &kept));
}

static void an_entry_takes_only_its_own_properties(void **state) {
    document *work = *state;
    open_with_part(work);
    selection_change(work, 0, SELECT_TOGGLE);
    assert_true(edit_set_number(work, (slot){0, MOTE_PROP_SIZE, 0}, 3) &&
                edit_set_number(work, (slot){0, MOTE_PROP_DELAY, 0}, 2));
    selection_share_changes(work);
    assert_true(slot_is_default(work->effect, (slot){1, MOTE_PROP_SIZE, 0}));
    assert_true(emitter_number(work->effect, 1, MOTE_PROP_DELAY) == 2);
}

static void solo_and_counts_see_through_nesting(void **state) {
    document *work = *state;
    open_with_part(work);
    assert_true(edit_move_emitter(work, 1, 0));
    transport playback;
    assert_true(transport_start(&playback));
    transport_load(&playback, work->effect);
    transport_seek(&playback, 0.52);
    assert_true(transport_count_particles(&playback, 0) == 3 + 10 && transport_count_particles(&playback, 1) == 5);
    transport_solo(&playback, work->effect, 1);
    assert_true(transport_count_particles(&playback, 0) == 0 && transport_count_particles(&playback, 1) == 5);
    transport_solo(&playback, work->effect, 0);
    assert_true(transport_count_particles(&playback, 0) == 13 && transport_count_particles(&playback, 1) == 0);
    transport_stop(&playback);
}

static void a_bundle_gains_effects_and_opens_again(void **state) {
    document *work = *state;
    const char *const pictures[] = {write_picture("a.png", 4, 255), write_picture("b.png", 8, 200)};
    const char *bundle = scratch_path("game.mote");
    open_effect(work, "first.json", "{\"rate\": 1}");
    assert_true(edit_drop_art(work, 0, pictures, 2));
    assert_int_equal(document_save_in_bundle(work, bundle, &work->report), 1);
    open_effect(work, "second.json", "{\"rate\": 2}");
    assert_int_equal(document_save_in_bundle(work, bundle, &work->report), 2);
    assert_int_equal(document_save_in_bundle(work, pictures[0], &work->report), 0);

    const play_settings first = {.mode = -1, .effect = "first"};
    assert_true(document_open(work, bundle, &first) && work->kind == DOCUMENT_IMPORTED);
    set_rate(work, 5);
    assert_int_equal(document_save_in_bundle(work, bundle, &work->report), 2);
    recovery backup;
    assert_true(disk_make_folder(scratch_path("bundled"), &work->report));
    recovery_start(&backup, scratch_path("bundled"));
    assert_true(recovery_keep(&backup, work, &work->report));
    recovery_stop(&backup);
    recovery_start(&backup, scratch_path("bundled"));
    assert_true(recovery_accept(&backup, work));
    set_rate(work, 6);
    assert_true(recovery_keep(&backup, work, &work->report));
    assert_true(document_save(work, scratch_path("unpacked.json")) && work->kind == DOCUMENT_OWN);
    recovery_drop(&backup);
    recovery_stop(&backup);
    assert_true(saved_rate(scratch_path("unpacked.json")) == 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_nested_file_is_named_and_followed),
        DOCUMENT_TEST(work_outlives_a_nested_file),
        DOCUMENT_TEST(an_opened_entry_comes_back),
        DOCUMENT_TEST(a_preset_is_copied_and_never_replaced),
        DOCUMENT_TEST(a_followed_parameter_outlives_its_entry),
        DOCUMENT_TEST(an_entry_takes_only_its_own_properties),
        DOCUMENT_TEST(solo_and_counts_see_through_nesting),
        DOCUMENT_TEST(a_bundle_gains_effects_and_opens_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
