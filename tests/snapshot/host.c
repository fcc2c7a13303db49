// What a snapshot leaves to the host: its buffer, effects, atlases, user pointers and tiles.
#include "sim/world.h"
#include "snapshot/saved.h"
#include "support/rig.h"

#define LISTED(r) SIZED(mote_restore_options, .effects = &(r)->effect, .effect_count = 1)

static void assert_refused(const rig *r, saved snapshot, const mote_restore_options *options, const char *reason) {
    mote_report report;
    assert_false(mote_world_restore(r->world, snapshot.bytes, snapshot.size, options, &report));
    assert_contains(report.error, reason);
}

static void a_short_buffer_gives_the_size_and_is_not_overrun(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 50, 'life': [0.2, 1], 'events': {'birth': true}");
    rig_run(r, 1.01, 60);
    saved snapshot = save(r->world, 0);
    const size_t room = snapshot.size + 1024;
    uint8_t *buffer = malloc(room);
    assert_non_null(buffer);
    for (size_t capacity = 0; capacity < room; capacity++) {
        assert_int_equal(mote_world_snapshot(r->world, memset(buffer, 0xA5, room), capacity), snapshot.size);
        for (size_t n = MOTE_MIN(capacity, snapshot.size); n < room; n++) {
            assert_int_equal(buffer[n], 0xA5);
        }
        assert_true(capacity < snapshot.size || memcmp(buffer, snapshot.bytes, snapshot.size) == 0);
    }
    // Bytes may be anywhere, and have others after them.
    assert_restores(r->world, (saved){memcpy(buffer + 1, snapshot.bytes, snapshot.size), room - 1}, LISTED(r));
    free(buffer);
    free(snapshot.bytes);
}

static void a_snapshot_allocates_nothing_and_sleepers_sleep_through_it_and_a_restore(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 50, 'life': 2, 'speed': 30, 'texture': {'type': 'multi'}");
    rig_run(r, 1, 60);
    assert_true(rig_read(r, 0) > 0);
    rig_run(r, 1.5, 60);
    assert_true(mote_world_find(r->world, r->id)->asleep);
    size_t requests = r->memory.requests + r->effect_memory.requests;
    saved snapshot = save(r->world, 0);
    assert_int_equal(r->memory.requests + r->effect_memory.requests, requests);
    assert_true(mote_world_find(r->world, r->id)->asleep);
    uint64_t expected = rig_hash(r);
    assert_restores(r->world, snapshot, LISTED(r));
    assert_true(mote_world_find(r->world, r->id)->asleep);
    assert_int_equal(rig_hash(r), expected);
    free(snapshot.bytes);
}

static void a_steady_rollback_loop_allocates_nothing(void **state) {
    rig *r = *state;
    static uint8_t bytes[1 << 20];
    mote_effect *effects[] = {mote_effect_retain(rig_effect(r, "'rate': 90, 'life': [0.3, 0.6]")),
                              rig_effect(r, BURST(20) "'life': [0.2, 0.4], 'events': {'death': true}")};
    const mote_restore_options options = {.size = sizeof options, .effects = effects, .effect_count = 2};
    mote_id trail = mote_play(r->world, effects[0], 0, 0);
    size_t requests = 0;
    for (int frame = 0; frame < 2000; frame++) {
        requests = frame == 1500 ? r->memory.requests + r->effect_memory.requests : requests;
        size_t size = mote_world_snapshot(r->world, bytes, sizeof bytes);
        for (int step = 0; step < 4; step++) {
            if (step == 3) {
                assert_restores(r->world, (saved){bytes, size}, &options);
            }
            mote_play(r->world, effects[1], 0, 0);
            mote_move(r->world, trail, (float)(frame + step), 0);
            mote_world_update(r->world, TICK);
        }
    }
    assert_int_equal(r->memory.requests + r->effect_memory.requests, requests);
    mote_effect_release(effects[0]);
}

static void a_missing_or_changed_effect_is_named(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'embers', 'speed': 5");
    rig_update(r, 0.5);
    saved snapshot = save(r->world, 0);
    assert_refused(r, snapshot, NULL, "\"embers\" is not among the 0 listed");
    assert_restores(r->world, snapshot, LISTED(r));
    // With no instance to share it, the emitter is changed in place, under its cached fingerprint.
    mote_remove(r->world, r->id);
    assert_true(mote_effect_set_number(r->effect, 0, MOTE_PROP_SPEED, 6));
    assert_refused(r, snapshot, LISTED(r), "has changed");
    assert_true(mote_effect_set_number(r->effect, 0, MOTE_PROP_SPEED, 5));
    assert_restores(r->world, snapshot, LISTED(r));
    free(snapshot.bytes);
}

static void an_instance_goes_back_to_its_own_of_two_equal_effects(void **state) {
    rig *r = *state;
    rig_play(r, "'speed': 5");
    mote_effect *effects[] = {mote_effect_copy(r->effect), r->effect};
    saved snapshot = save(r->world, 0);
    assert_restores(r->world, snapshot, SIZED(mote_restore_options, .effects = effects, .effect_count = 2));
    assert_ptr_equal(mote_world_find(r->world, r->id)->effect, r->effect);
    mote_effect_release(effects[0]);
    free(snapshot.bytes);
}

static mote_atlas *one_pixel(uint8_t red, void *texture) {
    const uint8_t pixel[] = {red, 0, 0, 255};
    return mote_atlas_create(SIZED(mote_picture, .pixels = pixel, .texture = texture, .width = 1, .height = 1), NULL, 0,
                             NULL, NULL);
}

static void atlases_are_told_apart_by_their_pixels_and_not_guessed_by_their_textures(void **state) {
    rig *r = *state;
    mote_atlas *atlases[] = {one_pixel(1, NULL), one_pixel(2, NULL), one_pixel(0, r), one_pixel(0, r->world)};
    mote_id id = mote_add_sprite(r->world, atlases[1], NULL);
    saved pixels = save(r->world, 0);
    assert_refused(r, pixels, SIZED(mote_restore_options, .atlases = atlases, .atlas_count = 1), "the atlas whose");
    assert_restores(r->world, pixels, SIZED(mote_restore_options, .atlases = atlases, .atlas_count = 4));
    assert_int_equal(rig_draw(r, NULL), 1);
    assert_ptr_equal(rig_batch(r, 0).page, mote_atlas_region(atlases[1], 0).page);

    mote_remove(r->world, id);
    mote_add_sprite(r->world, atlases[2], NULL);
    saved textured = save(r->world, 0);
    assert_restores(r->world, textured, SIZED(mote_restore_options, .atlases = atlases, .atlas_count = 3));
    assert_refused(r, textured, SIZED(mote_restore_options, .atlases = atlases, .atlas_count = 4), "different names");
    for (size_t n = 0; n < COUNT_OF(atlases); n++) {
        mote_atlas_release(atlases[n]);
    }
    free(pixels.bytes);
    free(textured.bytes);
}

static void a_dynamic_atlas_may_be_filled_in_another_order(void **state) {
    rig *r = *state;
    mote_dynamic_atlas *pages[] = {mote_dynamic_atlas_create(256, NULL), mote_dynamic_atlas_create(256, NULL)};
    mote_atlas *filler = one_pixel(1, NULL);
    mote_atlas *added[3];
    added[0] = mote_dynamic_atlas_add(pages[0], r->atlas, NULL);
    added[1] = mote_dynamic_atlas_add(pages[1], filler, NULL);
    added[2] = mote_dynamic_atlas_add(pages[1], r->atlas, NULL);
    mote_id id = mote_add_sprite(r->world, added[0], SIZED(mote_sprite_options, .frame = "spark1"));
    saved snapshot = save(r->world, 0);
    rig_draw(r, NULL);
    const mote_vertex before = r->vertices[0];
    assert_restores(r->world, snapshot, SIZED(mote_restore_options, .atlases = added + 1, .atlas_count = 2));
    rig_draw(r, NULL);
    const mote_vertex after = r->vertices[0];
    assert_true(after.x == before.x && (after.u != before.u || after.v != before.v));
    assert_true(mote_set_sprite(r->world, id, SIZED(mote_sprite_options, .frame = "spark1")));
    rig_draw(r, NULL);
    assert_memory_equal(&after, r->vertices, sizeof after);
    for (size_t n = 0; n < COUNT_OF(added); n++) {
        mote_atlas_release(added[n]);
    }
    mote_atlas_release(filler);
    mote_dynamic_atlas_destroy(pages[0]);
    mote_dynamic_atlas_destroy(pages[1]);
    free(snapshot.bytes);
}

static void particles_keep_frames_that_a_swap_or_an_override_replaced(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 20, 'life': 9, 'texture': {'type': 'multi', 'frames': ['leaf*']}");
    mote_effect *old = mote_effect_retain(r->effect);
    rig_update(r, 0.5);
    rig_effect(r, "'rate': 20, 'life': 9, 'texture': {'type': 'multi', 'frames': ['spark1']}");
    assert_true(mote_world_replace_effect(r->world, old, r->effect));
    mote_effect_release(old);
    rig_update(r, 0.5);
    for (int n = 0; n < 2; n++) {
        assert_true(mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_ATLAS, 0,
                                  SIZED(mote_value, .atlas = n == 0 ? NULL : r->atlas), NULL));
        rig_update(r, 0.5);
    }
    saved snapshot = save(r->world, 0);
    uint64_t expected = rig_hash(r);
    assert_true(rig_reset(r, NULL));
    assert_restores(r->world, snapshot, LISTED(r));
    assert_int_equal(rig_hash(r), expected);
    assert_int_equal(rig_read(r, 0), 40);
    assert_contains(r->particles[0].frame, "leaf");
    assert_string_equal(r->particles[39].frame, "spark1");
    free(snapshot.bytes);
}

static void a_list_that_was_shortened_and_lengthened_keeps_its_reset_items(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'life': 9, 'bursts': [{'count': 1}, {'time': 0.1, 'count': 77}]");
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_BURSTS, 1));
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_BURSTS, 2));
    saved snapshot = save(r->world, 0);
    rig_update(r, 0.5);
    size_t expected = rig_count(r, r->id);
    assert_true(expected != 78);
    assert_restores(r->world, snapshot, LISTED(r));
    rig_update(r, 0.5);
    assert_int_equal(rig_count(r, r->id), expected);
    free(snapshot.bytes);
}

static void user_pointers_are_kept_but_not_saved(void **state) {
    rig *r = *state;
    int users[4];
    rig_effect(r, BURST(1) "'life': 0.1, 'events': {'death': true}");
    mote_id ended = mote_play(r->world, r->effect, 0, 0);
    rig_update(r, 0.06);
    mote_id stays = mote_play(r->world, r->effect, 0, 0), goes = mote_play(r->world, r->effect, 0, 0);
    rig_update(r, 0.06);
    saved snapshot = save(r->world, 0);
    mote_set_user(r->world, stays, users);
    mote_set_user(r->world, goes, users);
    assert_state(r->world, snapshot);

    mote_remove(r->world, goes);
    mote_set_seed(r->world, stays, 3);
    assert_restores(r->world, snapshot, LISTED(r));
    assert_ptr_equal(rig_info(r, stays).user, users);
    assert_null(rig_info(r, goes).user);
    mote_event event;
    assert_true(mote_world_get_event(r->world, 0, &event, sizeof event));
    assert_int_equal(event.instance, ended);
    assert_null(event.user);
    free(snapshot.bytes);
}

static void tiles_stay_but_move_back_with_the_origin_and_other_settings_are_warned_of(void **state) {
    rig *r = *state;
    const uint8_t tiles[2] = {1, 1};
    assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 2, .rows = 1, .x = 5,
                                                     .tile_width = 1, .tile_height = 1)));
    saved snapshot = save(r->world, 0);
    mote_world_shift_origin(r->world, 100, 0);
    assert_restores(r->world, snapshot, NULL);
    assert_true(r->world->grid.tiles == tiles && r->world->grid.x == 5);

    mote_report report;
    assert_true(rig_reset(r, SIZED(mote_world_options, .max_catch_up = 3)));
    assert_true(mote_world_restore(r->world, snapshot.bytes, snapshot.size, NULL, &report));
    assert_contains(report.warnings, "had 2 x 1 tiles and this has 0 x 0");
    assert_contains(report.warnings, "max_catch_up");
    free(snapshot.bytes);
}

static void a_restore_outdates_the_draw_list(void **state) {
    rig *r = *state;
    rig_play(r, BURST(3) "'life': 9");
    rig_update(r, TICK);
    saved snapshot = save(r->world, 0);
    rig_draw(r, NULL);
    free(save(r->world, 0).bytes);
    assert_true(mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes));
    assert_restores(r->world, snapshot, LISTED(r));
    assert_false(mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes));
    free(snapshot.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_short_buffer_gives_the_size_and_is_not_overrun),
        RIG_TEST(a_snapshot_allocates_nothing_and_sleepers_sleep_through_it_and_a_restore),
        RIG_TEST(a_steady_rollback_loop_allocates_nothing),
        RIG_TEST(a_missing_or_changed_effect_is_named),
        RIG_TEST(an_instance_goes_back_to_its_own_of_two_equal_effects),
        RIG_TEST(atlases_are_told_apart_by_their_pixels_and_not_guessed_by_their_textures),
        RIG_TEST(a_dynamic_atlas_may_be_filled_in_another_order),
        RIG_TEST(particles_keep_frames_that_a_swap_or_an_override_replaced),
        RIG_TEST(a_list_that_was_shortened_and_lengthened_keeps_its_reset_items),
        RIG_TEST(user_pointers_are_kept_but_not_saved),
        RIG_TEST(tiles_stay_but_move_back_with_the_origin_and_other_settings_are_warned_of),
        RIG_TEST(a_restore_outdates_the_draw_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
