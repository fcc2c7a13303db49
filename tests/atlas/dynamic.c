#include "sheets.h"

#include "atlas/page.h"
#include "support/allocator.h"

static mote_atlas *add_plain(mote_dynamic_atlas *dynamic, int width, int height, uint8_t red) {
    mote_atlas *source = plain_picture(width, height, red, NULL);
    mote_atlas *added = mote_dynamic_atlas_add(dynamic, source, NULL);
    mote_atlas_release(source);
    assert_non_null(added);
    return added;
}

static mote_page *page_of(const mote_atlas *atlas) {
    return mote_atlas_region(atlas, 0).page;
}

// The picture and the pixel of padding round it.
static void assert_intact(const mote_atlas *atlas, uint8_t red) {
    mote_region region = mote_atlas_region(atlas, 0);
    for (int y = -1; y <= (int)region.height; y++) {
        for (int x = -1; x <= (int)region.width; x++) {
            assert_int_equal(page_pixel(region.page, (int)region.x + x, (int)region.y + y), (uint32_t)red << 24 | 255);
        }
    }
}

static void it_shares_a_page_and_grows_by_another(void **state) {
    (void)state;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *added[5];
    uint32_t revision = 0;
    for (int i = 0; i < 5; i++) {
        added[i] = add_plain(dynamic, 30, 30, (uint8_t)i);
        assert_int_equal(page_of(added[i]) == page_of(added[0]), i < 4);
        assert_int_equal(page_of(added[0])->revision != revision, i < 4);
        revision = page_of(added[0])->revision;
    }
    mote_dynamic_atlas_destroy(dynamic);
    for (int i = 0; i < 5; i++) {
        assert_intact(added[i], (uint8_t)i);
        mote_atlas_release(added[i]);
    }
}

static void released_space_is_used_again_and_empty_pages_go(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, &counter.allocator);
    mote_atlas *first = add_plain(dynamic, 60, 30, 1);
    mote_atlas *second = add_plain(dynamic, 60, 30, 2);
    mote_atlas_release(first);
    mote_atlas *third = add_plain(dynamic, 60, 30, 3);
    assert_ptr_equal(page_of(third), page_of(second));
    mote_atlas_release(second);
    mote_atlas_release(third);
    assert_true(counter.live_bytes < 64 * 64);
    mote_dynamic_atlas_destroy(dynamic);
    assert_int_equal(counter.live_blocks, 0);
}

static void comings_and_goings_never_disturb_what_stays(void **state) {
    (void)state;
    enum {
        HELD = 40
    };
    test_allocator counter;
    test_allocator_init(&counter);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(128, &counter.allocator);
    mote_atlas *held[HELD] = {0};
    uint32_t random = 1;
    for (int step = 0; step < 3000; step++) {
        random = random * 1664525 + 1013904223;
        uint8_t slot = (uint8_t)((random >> 8) % HELD);
        if (held[slot]) {
            assert_intact(held[slot], slot);
            mote_atlas_release(held[slot]);
        }
        held[slot] = add_plain(dynamic, 1 + (int)(random >> 27), 1 + (int)(random >> 22 & 31), slot);
    }
    // The pictures would fill about one page.
    assert_true(counter.peak_bytes < 4 * 128 * 128 * 4);
    for (int slot = 0; slot < HELD; slot++) {
        mote_atlas_release(held[slot]);
    }
    mote_dynamic_atlas_destroy(dynamic);
}

static void an_atlas_keeps_its_frames_and_is_added_once(void **state) {
    (void)state;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(0, NULL);
    mote_atlas *source = load_cleanly(SHEETS "pixi-0.json", NULL);
    mote_atlas *added = mote_dynamic_atlas_add(dynamic, source, NULL);
    assert_int_equal(page_of(added)->width, 2048);
    assert_string_equal(selected(added, "fall"), "leaf10 leaf2 leaf10");
    assert_same_pictures(source, 0, added, 0);
    assert_same_pictures(source, 1, added, 1);
    assert_ptr_equal(mote_dynamic_atlas_add(dynamic, source, NULL), added);
    assert_ptr_equal(mote_dynamic_atlas_add(dynamic, added, NULL), added);
    for (int i = 0; i < 3; i++) {
        mote_atlas_release(added);
    }
    mote_atlas_release(source);
    mote_dynamic_atlas_destroy(dynamic);
}

static void what_no_page_can_hold_comes_back_with_a_warning(void **state) {
    (void)state;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *source = plain_picture(65, 2, 0, NULL);
    mote_report report;
    assert_ptr_equal(mote_dynamic_atlas_add(dynamic, source, &report), source);
    assert_contains(report.warnings, "too large");
    mote_atlas_release(source);
    mote_atlas_release(source);
    mote_dynamic_atlas_destroy(dynamic);
    assert_null(mote_dynamic_atlas_create(8193, NULL));
}

static size_t count_batches(mote_effect **effects, int count) {
    mote_world *world = mote_world_create(NULL);
    for (int i = 0; i < 2 * count; i++) {
        mote_play(world, effects[i % count], 0, 0);
    }
    mote_world_update(world, 0.5);
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(world, NULL, &list, sizeof list));
    mote_world_destroy(world);
    return list.batch_count;
}

static void effects_with_different_textures_draw_together_and_still_save(void **state) {
    (void)state;
    const char *texts[] = {"{\"mote\": 1, \"emitters\": [{\"texture\": {\"atlas\": \"hash.json\"}}]}",
                           "{\"mote\": 1, \"emitters\": [{\"texture\": {\"image\": \"page.png\"}}]}",
                           "{\"mote\": 1, \"emitters\": [{}, {}]}"};
    const char *names[] = {"\"hash.json\"", "\"page.png\"", "\"dot\""};
    mote_effect *effects[3];
    for (int i = 0; i < 3; i++) {
        effects[i] = mote_effect_load_memory(texts[i], strlen(texts[i]), SHEETS "effect.json", NULL, NULL);
    }
    assert_int_equal(count_batches(effects, 3), 6);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(128, NULL);
    for (int i = 0; i < 3; i++) {
        assert_true(mote_dynamic_atlas_add_effect(dynamic, effects[i], NULL));
    }
    assert_int_equal(count_batches(effects, 3), 1);
    for (int i = 0; i < 3; i++) {
        char saved[512];
        assert_in_range(mote_effect_save_memory(effects[i], SHEETS "effect.json", saved, sizeof saved, NULL), 1,
                        sizeof saved - 1);
        assert_contains(saved, names[i]);
        mote_effect_release(effects[i]);
    }
    mote_dynamic_atlas_destroy(dynamic);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shares_a_page_and_grows_by_another),
        cmocka_unit_test(released_space_is_used_again_and_empty_pages_go),
        cmocka_unit_test(comings_and_goings_never_disturb_what_stays),
        cmocka_unit_test(an_atlas_keeps_its_frames_and_is_added_once),
        cmocka_unit_test(what_no_page_can_hold_comes_back_with_a_warning),
        cmocka_unit_test(effects_with_different_textures_draw_together_and_still_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
