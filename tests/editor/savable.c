// Whatever is done in the editor, the effect can be saved, and what is kept for recovery is that effect.
#include "editor/fixture.h"
#include "editor/model/art.h"
#include "editor/model/clipboard.h"
#include "editor/model/driving.h"
#include "editor/model/nesting.h"
#include "editor/model/recovery.h"
#include "editor/model/retiming.h"
#include "editor/model/selection.h"
#include "support/same_effect.h"

#include <stdlib.h>

static void assert_survives_saving(const document *work) {
    mote_report report;
    const char *file = scratch_path("kept/work.json");
    static char text[1 << 20];
    size_t length = mote_effect_save_memory(work->effect, file, text, sizeof text, &report);
    assert_string_equal(report.error, "");
    mote_effect *again = mote_effect_load_memory(text, length, file, NULL, &report);
    assert_string_equal(report.error, "");
    assert_same_effect(work->effect, again);
    mote_effect_release(again);
}

static void every_plus_can_be_recovered(void **state) {
    document *work = *state;
    assert_true(disk_make_folder(scratch_path("backup"), &work->report));
    for (int list = 0; list < mote_property_count(); list++) {
        if (property_info(list).kind != MOTE_KIND_LIST) {
            continue;
        }
        recovery backup;
        recovery_start(&backup, scratch_path("backup"));
        assert_true(document_new(work));
        assert_int_equal(edit_add_item(work, 0, (mote_property)list), 0);
        assert_true(recovery_keep(&backup, work, &work->report));
        recovery_stop(&backup);
        mote_effect *lost = mote_effect_copy(work->effect);

        recovery_start(&backup, scratch_path("backup"));
        assert_true(recovery_has_offer(&backup) && recovery_accept(&backup, work));
        assert_same_effect(lost, work->effect);
        mote_effect_release(lost);
        recovery_drop(&backup);
        recovery_stop(&backup);
    }
}

static void a_spawn_always_has_its_emitter(void **state) {
    document *work = *state;
    slot target = {0, MOTE_PROP_SPAWN_EMITTER, 0};
    open_effect(work, "spawns.json", "{}, {}");
    assert_true(edit_add_spawn(work, 0, 1));
    assert_true(emitter_is_spawned(work->effect, 1));
    assert_false(edit_set(work, target, NULL));
    assert_contains(work->report.error, "needs an emitter");
    assert_false(edit_set_text(work, target, "nobody"));
    assert_false(edit_set_number(work, (slot){0, MOTE_PROP_SPAWNS, 0}, 2));
    assert_false(edit_set(work, (slot){1, MOTE_PROP_NAME, 0}, NULL));
    assert_true(edit_set_text(work, (slot){1, MOTE_PROP_NAME, 0}, "renamed"));
    assert_string_equal(slot_value(work->effect, target).text, "renamed");
    assert_survives_saving(work);
}

static void a_refused_spawn_leaves_no_emitter_behind(void **state) {
    document *work = *state;
    assert_true(document_new(work));
    int depth = 0;
    while (edit_add_spawn(work, depth, NEW_EMITTER)) {
        depth++;
    }
    assert_int_equal(depth, 4);
    assert_int_equal(mote_effect_emitter_count(work->effect), 5);
    assert_false(edit_add_spawn(work, 1, 0));
    assert_contains(work->report.error, "cycle");
    assert_true(emitter_number(work->effect, 1, MOTE_PROP_SPAWNS) == 1);
}

static int below(uint32_t *random, int count) {
    *random = *random * 1664525U + 1013904223U;
    return count > 0 ? (int)((*random >> 8) % (uint32_t)count) : 0;
}

static void edit_any_property(document *work, int emitter, uint32_t *random) {
    slot at = {emitter, (mote_property)below(random, mote_property_count()), below(random, 2)};
    mote_property_info info = property_info(at.property);
    at = slot_beside(at, at.property);
    if (below(random, 3) == 0) {
        edit_set(work, at, NULL);
    } else if (info.kind == MOTE_KIND_TEXT) {
        edit_set_text(work, at, below(random, 2) ? "twin" : "\"other\" \\ é");
    } else if (info.kind == MOTE_KIND_LIST) {
        edit_remove_item(work, at);
    } else {
        edit_set_number(work, at, below(random, 3));
    }
}

static void edit_any_art(document *work, int emitter, uint32_t *random) {
    static const mote_property atlases[] = {MOTE_PROP_TEXTURE_IMAGE, MOTE_PROP_TEXTURE_ATLAS, MOTE_PROP_SHAPE_ATLAS};
    const char *const pictures[] = {scratch_path("a.png"), scratch_path("b.png"), scratch_path("more/a.png")};
    int first = below(random, 3);
    int count = 1 + below(random, 3 - first);
    switch (below(random, 5)) {
    case 0:
        edit_load_art(work, (slot){emitter, atlases[below(random, 3)], 0}, pictures + first, below(random, count + 1));
        break;
    case 1:
        edit_drop_art(work, emitter, pictures + first, count);
        break;
    case 2:
        edit_cut_image(work, emitter, 2, 2);
        break;
    case 3:
        edit_add_flipbook(work, emitter);
        break;
    default:
        if (has_loose_pictures(work->effect, emitter)) {
            edit_add_pictures(work, emitter, pictures + first, count);
        }
    }
}

static void paste_anything(document *work, int emitter, uint32_t *random) {
    slot from = {emitter, (mote_property)below(random, mote_property_count()), 0};
    bool is_value = below(random, 3) > 0;
    char *text = is_value ? copy_value(work, from) : copy_emitters(work);
    assert_non_null(text);
    if (is_value && !nested_effect(work->effect, work->emitter)) {
        paste_value(work, (slot){work->emitter, from.property, 0}, text);
    } else if (!is_value && mote_effect_emitter_count(work->effect) < 8) {
        assert_true(paste_emitters(work, text));
    }
    free(text);
}

static void edit_format_2(document *work, int emitter, uint32_t *random) {
    static const char *const inputs[] = {"power", "heat", "time", "speed"};
    slot at = {emitter, (mote_property)below(random, mote_property_count()), 0};
    grip which = {(grip_kind)(GRIP_BAR + below(random, GRIP_KEY)), emitter, 0, 0};
    switch (below(random, 7)) {
    case 0:
        edit_add_parameter(work, inputs[below(random, 2)]);
        break;
    case 1:
        edit_rename_parameter(work, inputs[below(random, 2)], inputs[below(random, 4)]);
        break;
    case 2:
        edit_remove_parameter(work, inputs[below(random, 2)]);
        break;
    case 3:
        edit_nest_file(work, nested_effect(work->effect, emitter) ? emitter : NEW_EMITTER, scratch_path("hot.json"));
        break;
    case 4:
        edit_add_starter(work, (starter_kind)below(random, STARTER_COUNT));
        break;
    case 5:
        if (grip_count(work->effect, which) > 0) {
            edit_move_grip(work, &which, below(random, 30) / 10.0);
        }
        break;
    default:
        if (slot_applies(work->effect, at)) {
            edit_add_driver(work, at, inputs[below(random, 4)]);
        }
    }
}

static void edit_anything(document *work, uint32_t *random) {
    static const mote_property lists[] = {MOTE_PROP_BURSTS,    MOTE_PROP_CUES,   MOTE_PROP_FORCES,
                                          MOTE_PROP_COLLIDERS, MOTE_PROP_SPAWNS, MOTE_PROP_DRIVERS};
    int emitter = below(random, 2) ? work->emitter : below(random, mote_effect_emitter_count(work->effect));
    int other = below(random, mote_effect_emitter_count(work->effect));
    int kind = below(random, 26);
    // A nested effect is not offered what only emitters have.
    bool is_offered = !nested_effect(work->effect, emitter) || kind <= 5 || kind == 10 || kind == 13 || kind == 14;
    switch (is_offered ? kind : 19) {
    case 0:
        edit_add_emitter(work);
        break;
    case 1:
        edit_copy_emitter(work, emitter);
        break;
    case 2:
        edit_move_emitter(work, emitter, other);
        break;
    case 3:
    case 4:
        edit_delete_emitter(work, emitter);
        break;
    case 5:
        edit_rename_emitter(work, emitter, below(random, 2) ? "twin" : "emitter 2");
        break;
    case 6:
        edit_add_item(work, emitter, lists[below(random, 6)]);
        break;
    case 7:
        edit_add_spawn(work, emitter, other);
        break;
    case 8:
        edit_set_spawn_target(work, (slot){emitter, MOTE_PROP_SPAWN_EMITTER, 0}, other);
        break;
    case 9:
        edit_set_shape(work, emitter, (mote_shape_type)below(random, MOTE_SHAPE_PIXELS + 1));
        break;
    case 10:
        document_step(work, below(random, 2) ? -1 : 1);
        break;
    case 11:
    case 12:
        edit_any_art(work, emitter, random);
        break;
    case 13:
    case 14:
        selection_change(work, emitter, (selecting)below(random, 3));
        break;
    case 15:
        paste_anything(work, emitter, random);
        break;
    case 16:
    case 17:
    case 18:
        edit_any_property(work, emitter, random);
        break;
    default:
        edit_format_2(work, emitter, random);
    }
    selection_share_changes(work);
    document_commit(work);
}

static void any_run_of_edits_can_be_saved(void **state) {
    document *work = *state;
    write_picture("a.png", 4, 255);
    write_picture("b.png", 8, 200);
    write_picture("more/a.png", 6, 150);
    scratch_write_text("hot.json", "{\"mote\": 2, \"parameters\": [{\"name\": \"heat\"}], \"emitters\": [{}]}");
    for (uint32_t seed = 0; seed < 40; seed++) {
        uint32_t random = seed * 2654435761U;
        open_effect(work, "start.json",
                    "{\"spawns\": [{\"emitter\": \"twin\"}]}, {\"name\": \"twin\"}, {\"name\": \"twin\"}, {}");
        for (int step = 0; step < 60; step++) {
            edit_anything(work, &random);
            assert_survives_saving(work);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(every_plus_can_be_recovered),
        DOCUMENT_TEST(a_spawn_always_has_its_emitter),
        DOCUMENT_TEST(a_refused_spawn_leaves_no_emitter_behind),
        DOCUMENT_TEST(any_run_of_edits_can_be_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
