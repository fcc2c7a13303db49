// Snapshots of one instance, and instances that are restored by replaying them.
#include "sim/replay.h"
#include "sim/world.h"
#include "snapshot/saved.h"
#include "support/rig.h"

#define SPRAY "'rate': 40, 'life': [0.3, 3], 'speed': [20, 90], 'angle': [0, 360], 'noise': {'strength': 50}"
#define ONE_SHOT BURST(200) "'life': [1, 9], 'speed': [20, 90], 'angle': [0, 360]"

static mote_id restore(const rig *r, mote_id id, saved snapshot) {
    mote_report report;
    mote_id restored =
        mote_restore_instance(r->world, id, snapshot.bytes, snapshot.size,
                              SIZED(mote_restore_options, .effects = &r->effect, .effect_count = 1), &report);
    if (!restored) {
        fail_msg("%s", report.error);
    }
    return restored;
}

static void in_place_it_keeps_its_id_user_and_order(void **state) {
    rig *r = *state;
    mote_id id = rig_play(r, SPRAY), ids[2];
    mote_id other = mote_add_sprite(r->world, r->atlas, NULL);
    rig_run(r, 0.7, 60);
    mote_move(r->world, id, 30, 40);
    saved snapshot = save(r->world, id);
    rig_run(r, 0.5, 60);
    uint64_t expected = rig_hash(r);

    mote_set_user(r->world, id, r);
    mote_override_number(r->world, id, NULL, MOTE_PROP_SIZE, 99);
    assert_int_equal(restore(r, id, snapshot), id);
    assert_near(rig_info(r, id).time, 0.7, 1e-9);
    rig_run(r, 0.5, 60);
    assert_int_equal(rig_hash(r), expected);
    assert_ptr_equal(rig_info(r, id).user, r);
    assert_int_equal(mote_world_get_instances(r->world, ids, 2), 2);
    assert_true(ids[0] == id && ids[1] == other);
    free(snapshot.bytes);
}

static void as_a_new_instance_it_plays_on_alike_in_another_world(void **state) {
    rig *r = *state;
    for (int one_shot = 0; one_shot < 2; one_shot++) {
        mote_id first = rig_play(r, one_shot ? ONE_SHOT : SPRAY);
        rig_run(r, 0.7, 60);
        saved snapshot = save(r->world, first);
        rig_run(r, 0.5, 60);
        uint64_t expected = rig_hash(r);

        assert_true(rig_reset(r, SIZED(mote_world_options, .seed = 5)));
        mote_remove(r->world, mote_play(r->world, r->effect, 0, 0));
        rig_run(r, 3, 60);
        r->id = restore(r, 0, snapshot);
        rig_run(r, 0.5, 60);
        assert_int_equal(rig_hash(r), expected);
        mote_remove(r->world, r->id);
        free(snapshot.bytes);
    }
}

static void it_follows_its_present_parent_and_its_children_follow_it(void **state) {
    rig *r = *state;
    mote_id parent = mote_add_sprite(r->world, r->atlas, NULL), child = mote_add_sprite(r->world, r->atlas, NULL);
    mote_id id = rig_play(r, SPRAY);
    assert_true(mote_set_parent(r->world, id, parent) && mote_set_parent(r->world, child, id));
    mote_teleport(r->world, parent, 100, 0);
    mote_teleport(r->world, id, 10, 0);
    mote_teleport(r->world, child, 1, 0);
    saved snapshot = save(r->world, id);
    mote_teleport(r->world, parent, 200, 0);
    mote_teleport(r->world, id, 20, 0);

    restore(r, id, snapshot);
    assert_int_equal(rig_info(r, id).parent, parent);
    assert_at(rig_info(r, child).transform, 211, 0, 0);
    mote_id copy = restore(r, 0, snapshot);
    assert_int_equal(rig_info(r, copy).parent, 0);
    assert_at(rig_info(r, copy).transform, 110, 0, 0);
    free(snapshot.bytes);
}

static void events_that_wait_for_the_next_update_get_the_new_id(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'cues': [{'name': 'bang', 'time': 0}]");
    assert_int_equal(mote_emit(r->world, r->id, NULL, 1, NULL), 1);
    saved snapshot = save(r->world, r->id);
    mote_remove(r->world, r->id);
    mote_id copy = restore(r, 0, snapshot);
    free(snapshot.bytes);
    rig_update(r, TICK);
    assert_int_equal(r->event_count, 1);
    assert_int_equal(r->events[0].instance, copy);
    assert_string_equal(r->events[0].cue, "bang");
}

static size_t size_of(const rig *r) {
    return mote_snapshot_instance(r->world, r->id, NULL, 0);
}

static void an_untouched_one_shot_is_saved_without_its_particles_while_it_is_young(void **state) {
    rig *r = *state;
    rig_play(r, ONE_SHOT);
    rig_run(r, 1.9, 60);
    mote_set_tint(r->world, r->id, (mote_color){1, 0, 0, 1});
    assert_in_range(size_of(r), 1, 200);
    rig_run(r, 0.2, 60);
    assert_true(size_of(r) > 20 * rig_count(r, r->id));
    mote_set_seed(r->world, r->id, 7);
    rig_run(r, 0.2, 60);
    assert_in_range(size_of(r), 1, 200);
}

static void a_one_shot_keeps_the_quality_that_it_was_born_with(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0.5f);
    rig_play(r, ONE_SHOT);
    rig_update(r, 0.1);
    for (int n = 0; n < 3; n++) {
        saved snapshot = save(r->world, r->id);
        mote_world_set_quality(r->world, 1);
        restore(r, r->id, snapshot);
        assert_int_equal(rig_count(r, r->id), 100);
        free(snapshot.bytes);
    }
}

static void births_that_memory_denied_do_not_come_back(void **state) {
    rig *r = *state;
    rig_play(r, ONE_SHOT);
    r->memory.fail_at = r->memory.requests + 1;
    mote_world_update(r->world, 0.1);
    r->memory.fail_at = 0;
    assert_int_equal(rig_count(r, r->id), 0);
    saved snapshot = save(r->world, r->id);
    assert_int_equal(rig_count(r, restore(r, 0, snapshot)), 0);
    free(snapshot.bytes);
}

// In frames of any length, and before and after they are too old to replay.
static void every_preset_is_restored_at_any_age(void **state) {
    rig *r = *state;
    int replays = 0;
    for (size_t n = 0; (r->effect = load_preset(n)) != NULL; n++) {
        rig_play_effect(r, r->effect);
        for (int step = 0; step < 8; step++) {
            rig_run(r, 0.33, step % 2 ? 47 : 60);
            replays += mote_instance_can_replay(mote_world_find(r->world, r->id));
            saved snapshot = save(r->world, r->id);
            uint64_t expected = rig_hash(r);
            restore(r, r->id, snapshot);
            assert_int_equal(rig_hash(r), expected);
            free(snapshot.bytes);
        }
        mote_remove(r->world, r->id);
        mote_effect_release(r->effect);
    }
    assert_true(replays >= 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(in_place_it_keeps_its_id_user_and_order),
        RIG_TEST(as_a_new_instance_it_plays_on_alike_in_another_world),
        RIG_TEST(it_follows_its_present_parent_and_its_children_follow_it),
        RIG_TEST(events_that_wait_for_the_next_update_get_the_new_id),
        RIG_TEST(an_untouched_one_shot_is_saved_without_its_particles_while_it_is_young),
        RIG_TEST(a_one_shot_keeps_the_quality_that_it_was_born_with),
        RIG_TEST(births_that_memory_denied_do_not_come_back),
        RIG_TEST(every_preset_is_restored_at_any_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
