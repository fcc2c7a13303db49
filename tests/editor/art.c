// Giving an emitter pictures, and choosing among them.
#include "editor/model/art.h"
#include "editor/fixture.h"
#include "editor/model/listing.h"

static const slot frames = {0, MOTE_PROP_TEXTURE_FRAMES, 0};

static void drop_three(document *work) {
    const char *files[] = {write_picture("loose/leaf1.png", 4, 100), write_picture("loose/leaf2.png", 4, 150),
                           write_picture("loose/star.png", 4, 200)};
    assert_true(edit_drop_art(work, 0, files, 3));
}

// Such as "2:1 0:3", each frame with its weight.
static path picked(const document *work, slot at) {
    picks chosen;
    path text = {""};
    assert_true(picks_read(&chosen, work->effect, at));
    for (int i = 0; i < chosen.count; i++) {
        text = path_format("%s%s%d:%g", text.text, i > 0 ? " " : "", chosen.frames[i], chosen.weights[i]);
    }
    picks_free(&chosen);
    return text;
}

static void weights_travel_with_their_frames(void **state) {
    document *work = *state;
    const char *file = open_effect(work, "weights.json", "{}");
    drop_three(work);
    picks chosen;
    assert_true(picks_read(&chosen, work->effect, frames));
    chosen.weights[0] = 3;
    picks_move(&chosen, 2, 0);
    picks_remove(&chosen, 2);
    assert_true(edit_set_picks(work, frames, &chosen));
    picks_free(&chosen);
    assert_true(document_save(work, file) && document_open(work, file, NULL));
    assert_string_equal(picked(work, frames).text, "2:1 0:3");
}

static void a_flipbook_takes_over_a_pattern(void **state) {
    document *work = *state;
    open_effect(work, "pattern.json", "{}");
    drop_three(work);
    assert_true(edit_set(work, frames,
                         &(mote_value){.size = sizeof(mote_value), .names = (const char *[]){"leaf*"}, .count = 1}));
    assert_true(edit_add_flipbook(work, 0));
    assert_string_equal(picked(work, (slot){0, MOTE_PROP_CLIP_FRAMES, 0}).text, "0:1 1:1");
    assert_int_equal(slot_value(work->effect, frames).count, 0);
}

static void pictures_can_be_added_from_elsewhere(void **state) {
    document *work = *state;
    open_effect(work, "more.json", "{}");
    drop_three(work);
    picks chosen;
    assert_true(has_loose_pictures(work->effect, 0) && picks_read(&chosen, work->effect, frames));
    picks_remove(&chosen, 0);
    chosen.weights[1] = 5;
    assert_true(edit_set_picks(work, frames, &chosen));
    picks_free(&chosen);
    const char *files[] = {scratch_path("loose/star.png"), write_picture("other/moon.png", 4, 250)};
    assert_true(edit_add_pictures(work, 0, files, 2));
    assert_string_equal(picked(work, frames).text, "1:1 2:5 3:1");
}

static void one_picture_replaces_the_atlas_and_can_be_cut(void **state) {
    document *work = *state;
    open_effect(work, "single.json", "{}");
    drop_three(work);
    const char *file = write_picture("strip.PNG", 32, 255);
    assert_true(edit_drop_art(work, 0, &file, 1));
    assert_null(slot_value(work->effect, (slot){0, MOTE_PROP_TEXTURE_ATLAS, 0}).atlas);
    assert_true(edit_cut_image(work, 0, 2, 2));
    assert_string_equal(picked(work, frames).text, "0:1 1:1 2:1 3:1");
    assert_false(has_loose_pictures(work->effect, 0));
}

static void bad_art_changes_nothing(void **state) {
    document *work = *state;
    open_effect(work, "bad.json", "{}");
    const char *files[] = {write_picture("good.png", 4, 255), scratch_write_text("bad.png", "words")};
    assert_false(edit_drop_art(work, 0, files, 2));
    assert_contains(work->report.error, "bad.png");
    assert_false(document_is_dirty(work));
}

static void folders_list_in_natural_order(void **state) {
    (void)state;
    const char *names[] = {"list/z/inner.png", "list/a10.png", "list/A2.PNG", "list/notes.txt", "list/.hidden.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_write_text(names[i], "");
    }
    listing files = {0};
    listing_read(&files, scratch_path("list"), ".jpg .png", true);
    assert_int_equal(files.count, 3);
    assert_string_equal(files.entries[0].name, "z");
    assert_string_equal(files.entries[1].name, "A2.PNG");
    assert_string_equal(files.entries[2].name, "a10.png");
    listing_clear(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(weights_travel_with_their_frames),
        DOCUMENT_TEST(a_flipbook_takes_over_a_pattern),
        DOCUMENT_TEST(pictures_can_be_added_from_elsewhere),
        DOCUMENT_TEST(one_picture_replaces_the_atlas_and_can_be_cut),
        DOCUMENT_TEST(bad_art_changes_nothing),
        cmocka_unit_test(folders_list_in_natural_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
