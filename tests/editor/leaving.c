// Dropping files on the editor, and leaving a document that has unsaved work.
#include "editor/editor.h"
#include "editor/fixture.h"
#include "editor/model/nesting.h"

#include <stdlib.h>

// With unsaved work, and no window.
static int make_editor(void **state) {
    editor *app = calloc(1, sizeof *app);
    *state = app;
    assert_true(app && document_new(&app->work) && transport_start(&app->playback));
    set_rate(&app->work, 33);
    return 0;
}

static int free_editor(void **state) {
    editor *app = *state;
    browser_stop(&app->files);
    transport_stop(&app->playback);
    document_close(&app->work);
    free(app);
    return 0;
}

static void drop(editor *app, const char *file) {
    editor_drop(app, &file, 1);
}

static void a_dropped_effect_waits_for_an_answer(void **state) {
    editor *app = *state;
    const char *file = write_effect("dropped.json", "{\"rate\": 7}");
    drop(app, file);
    assert_int_equal(app->wanted, DIALOG_DROP);
    editor_leave(app, DEPART_OPEN, app->offered.text);
    assert_int_equal(app->wanted, DIALOG_UNSAVED);
    editor_close_dialog(app);
    assert_true(editor_save_as(app, scratch_path("stays.json")) && rate_of(app->work.effect) == 33);

    set_rate(&app->work, 34);
    editor_leave(app, DEPART_OPEN, file);
    editor_save(app);
    assert_true(saved_rate(scratch_path("stays.json")) == 34 && rate_of(app->work.effect) == 7);
}

static void unsaved_work_waits_while_a_nested_effect_is_edited(void **state) {
    editor *app = *state;
    const char *part = write_effect("part.json", "{\"rate\": 7}");
    assert_true(edit_nest_file(&app->work, NEW_EMITTER, part));
    editor_open_nested(app);
    set_rate(&app->work, 800);
    editor_leave(app, DEPART_QUIT, NULL);
    assert_int_equal(app->wanted, DIALOG_UNSAVED);
    editor_save(app);
    // Now it asks about the outer one.
    assert_true(saved_rate(part) == 800 && !app->done && app->wanted == DIALOG_UNSAVED);
    assert_true(rate_of(app->work.effect) == 33 && rate_of(nested_effect(app->work.effect, 1)) == 800);
}

static void an_embedded_effect_comes_back_as_one_step(void **state) {
    editor *app = *state;
    assert_true(edit_embed(&app->work, NEW_EMITTER, app->work.effect, "twin"));
    editor_open_nested(app);
    set_rate(&app->work, 1);
    set_rate(&app->work, 2);
    editor_leave(app, DEPART_BACK, NULL);
    assert_true(!app->outer && rate_of(nested_effect(app->work.effect, 1)) == 2);
    assert_true(document_step(&app->work, -1) && rate_of(nested_effect(app->work.effect, 1)) == 33);
}

static void quitting_waits_for_a_save_that_worked(void **state) {
    editor *app = *state;
    editor_leave(app, DEPART_QUIT, NULL);
    editor_save(app);
    assert_int_equal(app->wanted, DIALOG_BROWSER);
    assert_false(editor_save_as(app, scratch_write_text("notes.json", "[]")) || app->done);
    assert_true(editor_save_as(app, scratch_path("last.json")) && app->done);
}

static void a_dropped_atlas_goes_to_the_emitter(void **state) {
    editor *app = *state;
    write_picture("sheet.png", 8, 255);
    drop(app,
         scratch_write_text("sheet.json", "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}},"
                                          "\"meta\": {\"image\": \"sheet.png\"}}"));
    assert_int_equal(
        mote_atlas_find_frame(slot_value(app->work.effect, (slot){0, MOTE_PROP_TEXTURE_ATLAS, 0}).atlas, "a"), 0);
    assert_true(app->wanted == DIALOG_NONE && rate_of(app->work.effect) == 33);
}

static void a_dropped_broken_file_says_why(void **state) {
    editor *app = *state;
    drop(app, write_effect("wrong.json", "{\"life\": \"long\"}"));
    assert_contains(app->work.report.error, "emitters[0].life");
    assert_true(app->wanted == DIALOG_NONE && rate_of(app->work.effect) == 33);
}

#define EDITOR_TEST(test) cmocka_unit_test_setup_teardown(test, make_editor, free_editor)

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(a_dropped_effect_waits_for_an_answer),
        EDITOR_TEST(unsaved_work_waits_while_a_nested_effect_is_edited),
        EDITOR_TEST(an_embedded_effect_comes_back_as_one_step),
        EDITOR_TEST(quitting_waits_for_a_save_that_worked),
        EDITOR_TEST(a_dropped_atlas_goes_to_the_emitter),
        EDITOR_TEST(a_dropped_broken_file_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
