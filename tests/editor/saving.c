// Saving, and files that change under the editor.
#include "cli/save.h"
#include "editor/fixture.h"

static void saves_to_its_own_file(void **state) {
    document *work = *state;
    const char *file = open_effect(work, "own.json", "{}");
    set_rate(work, 33);
    assert_true(document_save(work, file));
    assert_false(document_is_dirty(work));
    assert_true(saved_rate(file) == 33);
    assert_false(document_poll(work));
    document_step(work, -1);
    assert_true(document_is_dirty(work));
}

static void never_replaces_an_import(void **state) {
    document *work = *state;
    const char *text = "{\"maxParticles\": 50, \"particleLifespan\": 1, \"duration\": -1, \"emitterType\": 0}";
    const char *file = scratch_write_text("designer.json", text);
    assert_true(document_open(work, file, NULL));
    assert_int_equal(work->kind, DOCUMENT_IMPORTED);
    assert_contains(work->notes.warnings, "texture not found");
    set_rate(work, 33);
    assert_false(document_save(work, file));
    assert_contains(work->report.error, "choose another name");
    assert_true(document_save(work, scratch_path("converted.json")));
    assert_int_equal(work->kind, DOCUMENT_OWN);
    assert_false(document_save(work, file));
    assert_string_equal(scratch_read(file, NULL), text);
}

static void neither_a_save_nor_an_export_replaces_its_files(void **state) {
    document *work = *state;
    const char *art = write_picture("guarded/spark.png", 4, 255);
    const char *file = open_effect(work, "guarded/effect.json", "{\"texture\": {\"image\": \"spark.png\"}}");
    set_rate(work, 33);
    assert_false(document_save(work, art));
    assert_false(document_save(work, scratch_write_text("guarded/notes.json", "{}")));

    mote_report report;
    watch inputs = document_inputs(work);
    assert_false(cli_save(&(mote_output){.path = file, .effect = work->effect}, 1, &inputs, &report));
    assert_contains(report.error, "an input");
    assert_false(cli_save_png(art, (const uint8_t[4]){0}, 1, 1, &inputs, &report));
    assert_contains(report.error, "an input");
    watch_clear(&inputs);

    work->kind = DOCUMENT_PRESET;
    assert_false(document_check_save(work, file, &report));
    work->kind = DOCUMENT_OWN;
    watch_note(&work->files, file); // as after a try at loading it as art
    assert_true(document_check_save(work, file, &report) && saved_rate(file) != 33);
}

static void a_failed_save_or_open_loses_nothing(void **state) {
    document *work = *state;
    const char *file = open_effect(work, "kept.json", "{}");
    set_rate(work, 33);
    assert_false(document_save(work, path_format("%s/no/such.json", scratch_path("folder")).text));
    assert_false(document_open(work, scratch_write_text("broken.json", "{\"mote\": 1,"), NULL));
    assert_contains(work->report.error, "broken.json");
    assert_true(document_is_dirty(work) && rate_of(work->effect) == 33);
    assert_string_equal(work->file.text, file);
}

static void a_broken_save_keeps_the_last_good_effect(void **state) {
    document *work = *state;
    open_effect(work, "live.json", "{\"rate\": 5}");
    write_effect("live.json", "{\"rate\": \"fast\"}");
    assert_true(document_poll(work));
    assert_contains(work->trouble.error, "rate");
    assert_true(rate_of(work->effect) == 5);
    assert_false(document_poll(work));

    write_effect("live.json", "{\"rate\": 60}");
    assert_true(document_poll(work));
    assert_int_equal(work->trouble.status, MOTE_OK);
    assert_true(rate_of(work->effect) == 60 && !document_is_dirty(work));
}

static void a_half_finished_edit_on_disk_is_not_saved_over(void **state) {
    document *work = *state;
    const char *file = open_effect(work, "half.json", "{}");
    scratch_write_text("half.json", "{\"mote\": 1, ");
    assert_true(document_poll(work));
    set_rate(work, 33);
    assert_true(!document_save(work, file) && work->conflict);
    document_keep_edits(work);
    assert_true(document_save(work, file) && saved_rate(file) == 33);
}

static const char *start_conflict(document *work) {
    const char *file = open_effect(work, "both.json", "{\"rate\": 5}");
    set_rate(work, 33);
    write_effect("both.json", "{\"rate\": 600}");
    return file;
}

static void unsaved_edits_outlast_a_change_on_disk(void **state) {
    document *work = *state;
    const char *file = start_conflict(work);
    assert_false(document_save(work, file)); // before any poll has noticed
    assert_true(work->conflict && rate_of(work->effect) == 33 && saved_rate(file) == 600);
    document_keep_edits(work);
    assert_false(document_poll(work));
    assert_true(document_save(work, file) && saved_rate(file) == 33);
}

static void taking_the_version_on_disk_can_be_undone(void **state) {
    document *work = *state;
    start_conflict(work);
    assert_true(document_poll(work) && work->conflict && rate_of(work->effect) == 33);
    assert_true(document_reload(work) && !work->conflict && rate_of(work->effect) == 600);
    assert_true(document_step(work, -1) && rate_of(work->effect) == 33);
}

static float image_width(const document *work) {
    mote_frame frame;
    const mote_atlas *image = slot_value(work->effect, (slot){0, MOTE_PROP_TEXTURE_IMAGE, 0}).atlas;
    assert_true(mote_atlas_get_frame(image, 0, &frame, sizeof frame));
    return frame.source_width;
}

static void changed_art_reloads_with_or_without_edits(void **state) {
    document *work = *state;
    write_picture("art/spark.png", 4, 255);
    open_effect(work, "art/effect.json", "{\"texture\": {\"image\": \"spark.png\"}}");
    write_picture("art/spark.png", 8, 255);
    assert_true(document_poll(work) && image_width(work) == 8 && !document_is_dirty(work));

    set_rate(work, 33);
    write_picture("art/spark.png", 16, 255);
    assert_true(document_poll(work) && image_width(work) == 16);
    assert_true(rate_of(work->effect) == 33 && document_is_dirty(work) && !work->conflict);

    scratch_write_text("art/spark.png", "half a picture");
    assert_true(document_poll(work) && image_width(work) == 16);
    assert_contains(work->trouble.error, "spark.png");
}

static void an_import_outlasts_a_broken_texture(void **state) {
    document *work = *state;
    write_picture("import/spark.png", 4, 255);
    const char *text = "{\"maxParticles\": 50, \"particleLifespan\": 1, \"textureFileName\": \"spark.png\"}";
    assert_true(document_open(work, scratch_write_text("import/designer.json", text), NULL));
    scratch_write_text("import/spark.png", "half a picture");
    assert_true(document_poll(work) && image_width(work) == 4);
    assert_contains(work->trouble.error, "spark.png");
    write_picture("import/spark.png", 8, 255);
    assert_true(document_poll(work) && image_width(work) == 8 && work->trouble.status == MOTE_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(saves_to_its_own_file),
        DOCUMENT_TEST(never_replaces_an_import),
        DOCUMENT_TEST(neither_a_save_nor_an_export_replaces_its_files),
        DOCUMENT_TEST(a_failed_save_or_open_loses_nothing),
        DOCUMENT_TEST(a_broken_save_keeps_the_last_good_effect),
        DOCUMENT_TEST(a_half_finished_edit_on_disk_is_not_saved_over),
        DOCUMENT_TEST(unsaved_edits_outlast_a_change_on_disk),
        DOCUMENT_TEST(taking_the_version_on_disk_can_be_undone),
        DOCUMENT_TEST(changed_art_reloads_with_or_without_edits),
        DOCUMENT_TEST(an_import_outlasts_a_broken_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
