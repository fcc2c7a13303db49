// Aseprite's tags, under each way of exporting a sheet.
#include "sheets.h"

#include <stdio.h>

#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"
#define PUFF_AND_RING TAG("puff", 0, 1) "," TAG("ring", 2, 3)

static mote_atlas *atlas;
static mote_report report;

// `names` has a comma after each frame's.
static void load_sheet(const char *names, const char *tags) {
    char text[4096] = "{'frames': [";
    for (const char *name = names; *name; name = strchr(name, ',') + 1) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s{'filename': '%.*s', 'frame': {'w': 1, 'h': 1}}",
                 name == names ? "" : ",", (int)strcspn(name, ","), name);
    }
    size_t used = strlen(text);
    snprintf(text + used, sizeof text - used, "], 'meta': {'frameTags': [%s]}}", tags);
    mote_atlas_release(atlas);
    atlas = load_descriptor(text, &report);
}

#define assert_plays(tag, frames) assert_string_equal(selected(atlas, tag), frames)
#define assert_no_warning() assert_string_equal(report.warnings, "")

static void order_durations_and_directions_are_kept(void **state) {
    (void)state;
    atlas = load_cleanly(SHEETS "aseprite.json", NULL);
    assert_plays("*", "walk run jump land");
    assert_true(frame_named(atlas, "run").duration == 0.25F);
    assert_plays("on", "run jump land");
    assert_plays("back", "jump run walk");
    assert_plays("swing", "walk run jump land jump run");
    assert_plays("sway", "land jump run jump land");
}

static void repeat_counts_each_pass(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'to': 2, 'repeat': '2'", "a b c a b c"},
        {"'to': 2, 'repeat': '0'", "a b c"},
        {"'to': 2, 'repeat': 2, 'direction': 'reverse'", "c b a c b a"},
        {"'to': 2, 'repeat': '1', 'direction': 'pingpong'", "a b c"},
        {"'to': 2, 'repeat': '2', 'direction': 'pingpong'", "a b c b a"},
        {"'to': 2, 'repeat': '3', 'direction': 'pingpong_reverse'", "c b a b c b a"},
        {"'to': 1, 'repeat': '3', 'direction': 'pingpong'", "a b a b"},
        {"'to': 0, 'repeat': '2', 'direction': 'pingpong'", "a a"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char tag[128];
        snprintf(tag, sizeof tag, "{'name': 't', 'from': 0, %s}", cases[i][0]);
        load_sheet("a,b,c,", tag);
        assert_plays("t", cases[i][1]);
        assert_no_warning();
    }
    load_sheet("a,b,c,", "{'name': 't', 'from': 0, 'to': 2, 'repeat': 1e30}");
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
}

static void a_whole_timeline_may_be_numbered_in_any_way(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"v2 0.ase,v2 1.ase,v2 2.ase,v2 3.ase,", "v2 2.ase v2 3.ase"},
        {"001,002,003,004,", "003 004"},
        {"puff:0,puff:1,ring:2,ring:3,", "ring:2 ring:3"},
        {"puff_0,puff_1,ring_0,ring_1,", "ring_0 ring_1"},
        {"fx (old) 0,fx (old) 1,fx (old) 2,fx (old) 3,", "fx (old) 2 fx (old) 3"},
        {"fx #2 0,fx #2 1,fx #2 2,fx #2 3,", "fx #2 2 fx #2 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        load_sheet(cases[i][0], PUFF_AND_RING);
        assert_plays("ring", cases[i][1]);
        assert_no_warning();
    }
}

static void part_of_a_timeline_goes_by_its_numbers(void **state) {
    (void)state;
    load_sheet("fx 2,fx 3,", PUFF_AND_RING);
    assert_plays("ring", "fx 2 fx 3");
    assert_plays("puff", "");
    assert_contains(report.warnings, "tag \"puff\" reaches frames that were not exported");
    assert_int_equal(report.warning_count, 1);

    load_sheet("fx 0,fx 2,fx 3,", PUFF_AND_RING);
    assert_plays("puff", "fx 0");
    assert_plays("ring", "fx 2 fx 3");
    assert_contains(report.warnings, "tag \"puff\" reaches frames that were not exported");
}

static void numbering_that_can_be_read_two_ways_is_reported(void **state) {
    (void)state;
    load_sheet("fx 0,fx 1,", PUFF_AND_RING);
    assert_contains(report.warnings, "tag \"puff\" may have the wrong frames");

    load_sheet("fx 0,fx 1,fx 3,fx 4,", PUFF_AND_RING);
    assert_plays("ring", "fx 3 fx 4");
    assert_contains(report.warnings, "tag \"ring\" may count the listed frames or the numbers in their names");
    assert_int_equal(report.warning_count, 1);

    load_sheet("fx 2,fx 3,fx 4,fx 5,fx 6,", TAG("ring", 2, 3));
    assert_plays("ring", "fx 2 fx 3");
    assert_contains(report.warnings, "it is taken as 2 from \"fx 2\"");
}

static void a_sheet_split_by_tags_goes_by_their_names(void **state) {
    (void)state;
    load_sheet("f #go 0.ase,f #go 1.ase,f #go 2.ase,f #go on 0.ase,f #go on 1.ase,f #hit 2.ase,",
               TAG("go", 4, 6) "," TAG("go on", 5, 6) "," TAG("hit 2", 9, 9));
    assert_plays("go", "f #go 0.ase f #go 1.ase f #go 2.ase");
    assert_plays("go on", "f #go on 0.ase f #go on 1.ase");
    assert_plays("hit 2", "f #hit 2.ase");
    assert_no_warning();

    load_sheet("f #ring 0.ase,f #ring 1.ase,", PUFF_AND_RING);
    assert_plays("ring", "f #ring 0.ase f #ring 1.ase");
    assert_plays("puff", "");
}

static void tags_play_the_first_layer_and_say_so(void **state) {
    (void)state;
    load_sheet("f (a) 0,f (a) 2,f (a) 3,f (b) 0,f (b) 1,f (b) 2,f (b) 3,", PUFF_AND_RING);
    assert_plays("ring", "f (a) 2 f (a) 3");
    assert_contains(report.warnings, "split by layers");

    load_sheet("f (a) #ring 0,f (a) #ring 1,f (b) #ring 0,f (b) #ring 1,", TAG("ring", 2, 3));
    assert_plays("ring", "f (a) #ring 0 f (a) #ring 1");
    assert_contains(report.warnings, "tag \"ring\" is in several layers");
    assert_int_equal(report.warning_count, 1);
}

static void tags_of_several_sprites_are_matched_in_order(void **state) {
    (void)state;
    load_sheet("a 0,a 1,a 2,b 0,c 0,c 1,", TAG("up", 0, 0) "," TAG("down", 1, 2) "," TAG("spin", 0, 1));
    assert_plays("down", "a 1 a 2");
    assert_plays("spin", "c 0 c 1");
    assert_contains(report.warnings, "several sprites");
}

static void keys_that_a_tool_sorted_are_put_back_in_order(void **state) {
    (void)state;
    load_sheet("f 0,f 1,f 10,f 2,f 3,f 4,f 5,f 6,f 7,f 8,f 9,", TAG("puff", 0, 2) "," TAG("ring", 9, 10));
    assert_plays("puff", "f 0 f 1 f 2");
    assert_plays("ring", "f 9 f 10");
    assert_no_warning();
    load_sheet("B,a,", TAG("both", 0, 1));
    assert_plays("both", "B a");
}

static void faulty_tags_are_reported(void **state) {
    (void)state;
    load_sheet("a,b,", TAG("t", 0, 0) "," TAG("t", 1, 1));
    assert_plays("t", "a");
    assert_contains(report.warnings, "tag \"t\" has the name of an earlier tag");
    load_sheet("a,b,", "{'name': 't', 'from': 0, 'to': 1, 'direction': 'back'}");
    assert_contains(report.warnings, "\"back\" is no direction");
    load_sheet("a,b,", "{'name': 't', 'from': 1}");
    assert_contains(report.error, "tag \"t\" lacks \"from\" or \"to\"");
}

static int release_atlas(void **state) {
    (void)state;
    mote_atlas_release(atlas);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_durations_and_directions_are_kept),
        cmocka_unit_test(repeat_counts_each_pass),
        cmocka_unit_test(a_whole_timeline_may_be_numbered_in_any_way),
        cmocka_unit_test(part_of_a_timeline_goes_by_its_numbers),
        cmocka_unit_test(numbering_that_can_be_read_two_ways_is_reported),
        cmocka_unit_test(a_sheet_split_by_tags_goes_by_their_names),
        cmocka_unit_test(tags_play_the_first_layer_and_say_so),
        cmocka_unit_test(tags_of_several_sprites_are_matched_in_order),
        cmocka_unit_test(keys_that_a_tool_sorted_are_put_back_in_order),
        cmocka_unit_test(faulty_tags_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, release_atlas);
}
