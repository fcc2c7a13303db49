// Searching an atlas, and choosing frames from it.
#include "editor/fixture.h"
#include "editor/model/art.h"
#include "editor/model/frame_search.h"
#include "editor/model/thumbnail.h"

static const slot frames_slot = {0, MOTE_PROP_TEXTURE_FRAMES, 0};

static mote_atlas *load_ships(void) {
    const char *const files[] = {write_picture("laserBlue1.png", 4, 10), write_picture("laserRed1.png", 4, 20),
                                 write_picture("laserRed2.png", 4, 30), write_picture("ship, red.png", 4, 40),
                                 write_picture("star.png", 4, 50)};
    return mote_atlas_load_pictures(files, 5, NULL, NULL);
}

static path digits_of(const int *frames, int count) {
    path digits = {""};
    for (int i = 0; i < count; i++) {
        digits.text[i] = (char)('0' + frames[i]);
    }
    return digits;
}

static void assert_picks(const document *work, const char *expected) {
    picks chosen;
    assert_true(picks_read(&chosen, work->effect, frames_slot));
    assert_string_equal(digits_of(chosen.frames, chosen.count).text, expected);
    picks_free(&chosen);
}

static void a_search_takes_words_patterns_and_lists(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"", "01234"},    {"RED", "123"},        {"red laser ", "12"},
                                           {"*1.png", "01"}, {"star, blue,", "04"}, {"moon", ""}};
    mote_atlas *atlas = load_ships();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int found[5];
        assert_string_equal(digits_of(found, search_frames(atlas, cases[i][0], found)).text, cases[i][1]);
    }
    mote_atlas_release(atlas);
}

static void frames_are_chosen_added_and_left_out(void **state) {
    document *work = *state;
    mote_atlas *atlas = load_ships();
    open_effect(work, "plain.json", "{\"texture\": {\"mode\": \"random\"}}");
    assert_true(edit_choose_frames(work, frames_slot, atlas, (const int[]){4}, 1, CHOOSE_ALSO));
    assert_picks(work, "4");
    assert_true(edit_set_numbers(work, slot_beside(frames_slot, MOTE_PROP_TEXTURE_WEIGHTS), (const float[]){3}, 1));
    assert_true(edit_choose_frames(work, frames_slot, atlas, (const int[]){1, 2, 4}, 3, CHOOSE_ALSO));
    assert_picks(work, "412");
    assert_true(emitter_number(work->effect, 0, MOTE_PROP_TEXTURE_MODE) == MOTE_MODE_RANDOM);
    assert_true(slot_value(work->effect, slot_beside(frames_slot, MOTE_PROP_TEXTURE_WEIGHTS)).numbers[0] == 3);
    assert_true(edit_choose_frames(work, frames_slot, atlas, (const int[]){1}, 1, CHOOSE_WITHOUT));
    assert_true(edit_choose_frames(work, frames_slot, atlas, (const int[]){2, 4}, 2, CHOOSE_WITHOUT));
    assert_picks(work, "42");

    assert_true(edit_name_frames(work, frames_slot, " star.png , laserRed*,"));
    assert_picks(work, "412");
    assert_true(edit_name_frames(work, frames_slot, "ship, red.png"));
    assert_false(edit_name_frames(work, frames_slot, "star.png, moon"));
    assert_contains(work->report.error, "moon");
    assert_picks(work, "3");
    document_revert(work);
    assert_false(document_is_dirty(work) ||
                 slot_value(work->effect, slot_beside(frames_slot, MOTE_PROP_TEXTURE_ATLAS)).atlas);
    mote_atlas_release(atlas);
}

static void art_loses_the_starters_tint_but_not_the_artists(void **state) {
    document *work = *state;
    const slot color = {0, MOTE_PROP_COLOR, 0};
    const char *picture = write_picture("a.png", 4, 255);
    assert_true(document_new(work) && edit_drop_art(work, 0, &picture, 1));
    mote_value fade = slot_value(work->effect, color);
    for (int i = 0; i < fade.key_count; i++) {
        assert_true(fade.keys[i].value[0] == 1 && fade.keys[i].value[1] == 1 && fade.keys[i].value[2] == 1);
    }
    assert_true(fade.keys[fade.key_count - 1].value[3] == 0);
    open_effect(work, "red.json", "{\"color\": \"#ff0000\"}");
    assert_true(edit_drop_art(work, 0, &picture, 1));
    assert_true(slot_value(work->effect, color).start.min[1] == 0);
}

static void a_thumbnail_shows_an_atlas_and_nothing_else(void **state) {
    (void)state;
    thumbnail sheet = thumbnail_load("assets/art/sprites.json");
    mote_frame frame;
    assert_true(mote_atlas_get_frame(sheet.picture, 0, &frame, sizeof frame));
    assert_true(sheet.frame_count > 100 && sheet.width > THUMBNAIL_SIDE && frame.width <= THUMBNAIL_SIDE &&
                frame.height <= THUMBNAIL_SIDE);
    mote_atlas_release(sheet.picture);
    assert_null(thumbnail_load("assets/presets/fire.json").picture);
    assert_null(thumbnail_load(scratch_write_text("broken.png", "\x89PNG")).picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_takes_words_patterns_and_lists),
        DOCUMENT_TEST(frames_are_chosen_added_and_left_out),
        DOCUMENT_TEST(art_loses_the_starters_tint_but_not_the_artists),
        cmocka_unit_test(a_thumbnail_shows_an_atlas_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
