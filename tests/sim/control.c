// Starting, stopping, seeding and finishing.
#include "support/rig.h"

#define SPRAY "'rate': 100, 'speed': [10, 90], 'angle': [0, 360], 'drag': 1"

static void an_effect_made_in_code_plays_where_it_is_put(void **state) {
    rig *r = *state;
    mote_effect *effect = mote_effect_create(NULL);
    r->id = mote_play_with(r->world, effect, SIZED(mote_play_options, .x = 3, .y = 4, .user = r));
    mote_effect_release(effect);
    assert_false(mote_is_finished(r->world, r->id));
    rig_run(r, 0.15, 60);
    mote_particle p = rig_only(r, 0);
    assert_at(p, 3, 4, 0);
    assert_true(p.life == 1 && p.extent == 16 && p.color.r == 1 && p.color.a == 1);
    assert_ptr_equal(rig_info(r, r->id).user, r);
    mote_set_user(r->world, r->id, &p);
    assert_ptr_equal(rig_info(r, r->id).user, &p);
}

static void stopping_lets_the_particles_finish(void **state) {
    rig *r = *state;
    r->id = mote_play(r->world, rig_effect(r, SPRAY), 0, 0);
    rig_run(r, 2, 60);
    mote_stop(r->world, r->id);
    rig_run(r, 0.995, 60);
    assert_int_equal(rig_only(r, 0).id, 199);
    assert_false(mote_is_finished(r->world, r->id));
    rig_run(r, 0.01, 60);
    assert_true(mote_is_finished(r->world, r->id));
    assert_int_equal(rig_counters(r).instances, 0);

    mote_stop(r->world, mote_play(r->world, rig_effect(r, BURST(5) "'prewarm': 1, 'life': 9"), 0, 0));
    rig_update(r, TICK);
    assert_int_equal(rig_counters(r).instances, 0);
}

static void an_instance_is_unfinished_while_anything_is_due(void **state) {
    rig *r = *state;
    const struct {
        const char *keys;
        double end;
    } cases[] = {
        {"'duration': 1, 'life': 0.5", 1.5},
        {"'rate': 0, 'life': 0.25, 'bursts': [{}, {'time': 2}]", 2.25},
        {BURST(1) "'life': 0.1, 'cues': [{'time': 1}]", 1},
        {BURST(1) "'spawns': [{'emitter': 'b'}]" AND "'name': 'b', 'life': 0.5", 1.5},
        {BURST(1) "'delay': 2" AND "'enabled': false", 3},
    };
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        r->id = mote_play(r->world, rig_effect(r, cases[n].keys), 0, 0);
        rig_run(r, cases[n].end - 0.001, 60);
        assert_false(mote_is_finished(r->world, r->id));
        rig_run(r, 0.002, 60);
        assert_int_equal(rig_counters(r).instances, 0);
    }
}

static void a_one_shot_fires_again_on_any_frame(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'duration': 0.01, 'bursts': [{'count': 3}], 'life': 2");
    for (int shot = 1; shot <= 30; shot++) {
        rig_run(r, shot % 4 * 0.01 + 0.001, 60);
        assert_int_equal(rig_count(r, r->id), 3 * shot);
        mote_restart(r->world, r->id);
    }
    rig_run(r, 3, 60);
    assert_true(mote_is_finished(r->world, r->id));
    mote_stop(r->world, r->id);
    mote_restart(r->world, r->id);
    assert_false(mote_is_finished(r->world, r->id));
    rig_update(r, TICK);
    assert_int_equal(rig_count(r, r->id), 3);
}

static void clearing_raises_no_events_and_emission_goes_on(void **state) {
    rig *r = *state;
    rig_play(r, SPRAY ", 'events': {'death': true}");
    rig_run(r, 0.5, 60);
    mote_clear(r->world, r->id);
    assert_int_equal(rig_draw(r, NULL), 0);
    rig_run(r, 0.9, 60);
    assert_int_equal(rig_read(r, 0), 90);
    assert_int_equal(r->particles[0].id, 50);
    assert_int_equal(r->event_count, 0);
}

static void prewarming_equals_playing_without_events(void **state) {
    rig *r = *state;
    rig_play(r, SPRAY ", 'events': {'birth': true}");
    rig_run(r, 3.5, 60);
    uint64_t wanted = rig_hash(r);
    rig_reset(r, NULL);
    rig_play_effect(r, r->effect);
    mote_prewarm(r->world, r->id, 1);
    mote_prewarm(r->world, r->id, NAN);
    mote_prewarm(r->world, r->id, 2.5);
    rig_update(r, 0);
    assert_int_equal(rig_hash(r), wanted);
    assert_int_equal(r->event_count, 0);
}

static uint64_t play_unseeded(rig *r) {
    mote_remove(r->world, r->id);
    r->id = mote_play(r->world, r->effect, 0, 0);
    rig_run(r, 0.5, 60);
    return rig_hash(r);
}

static void seeds_can_be_fixed_or_changed(void **state) {
    rig *r = *state;
    rig_effect(r, SPRAY);
    uint64_t first = play_unseeded(r), seed = rig_info(r, r->id).seed;
    assert_true(play_unseeded(r) != first);
    mote_set_seed(r->world, r->id, seed);
    assert_int_equal(rig_count(r, r->id), 0);
    rig_run(r, 0.5, 60);
    assert_int_equal(rig_hash(r), first);

    rig_reset(r, NULL);
    assert_int_equal(play_unseeded(r), first);
    rig_reset(r, SIZED(mote_world_options, .seed = 5));
    assert_true(play_unseeded(r) != first);
}

static void make_every_call(rig *r, mote_world *world, mote_id id) {
    void (*const plain[])(mote_world *, mote_id) = {mote_stop, mote_restart, mote_clear, mote_remove};
    void (*const placing[])(mote_world *, mote_id, float, float) = {mote_move, mote_teleport, mote_set_scale,
                                                                    mote_set_target};
    void (*const timing[])(mote_world *, mote_id, double) = {mote_seek, mote_prewarm, mote_set_time_scale};
    for (size_t n = 0; n < 4; n++) {
        plain[n](world, id);
        placing[n](world, id, 5, 5);
        timing[n % 3](world, id, 5);
    }
    mote_set_seed(world, id, 5);
    mote_set_rotation(world, id, 5);
    mote_set_transform(world, id, &(mote_transform){0});
    mote_set_paused(world, id, true);
    mote_set_visible(world, id, false);
    mote_set_tint(world, id, (mote_color){0});
    mote_set_layer(world, id, 5);
    mote_set_priority(world, id, 5);
    mote_set_user(world, id, r);
    assert_true(mote_is_finished(world, id));
    assert_false(mote_set_parent(world, id, r->id));
    assert_false(mote_override_number(world, id, NULL, MOTE_PROP_RATE, 5));
    assert_false(mote_move_force(world, id, NULL, 0, 5, 5));
    assert_false(mote_set_sprite(world, id, NULL));
    assert_false(mote_get_info(world, id, &(mote_instance_info){0}, sizeof(mote_instance_info)));
    assert_int_equal(mote_emit(world, id, NULL, 5, NULL), 0);
    assert_int_equal(mote_get_particles(world, id, 0, NULL, 0, sizeof(mote_particle)), 0);
}

static void stale_ids_are_harmless(void **state) {
    rig *r = *state;
    mote_id stale = rig_play(r, SPRAY);
    rig_run(r, 0.5, 60);
    uint64_t wanted = rig_hash(r);
    mote_remove(r->world, stale);
    assert_true(rig_play_effect(r, r->effect) != stale);
    rig_run(r, 0.25, 60);
    const mote_id ids[] = {stale, 0, UINT64_MAX, r->id + 1};
    for (size_t n = 0; n < COUNT_OF(ids); n++) {
        make_every_call(r, r->world, ids[n]);
    }
    make_every_call(r, NULL, r->id);
    assert_false(mote_set_parent(r->world, r->id, stale));
    assert_false(mote_get_bounds(r->world, stale, &(mote_bounds){0}));
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .instance = stale)), 0);
    rig_run(r, 0.25, 60);
    assert_int_equal(rig_hash(r), wanted);
}

static void structs_are_read_and_written_by_their_size(void **state) {
    rig *r = *state;
    assert_null(mote_world_create(&(mote_world_options){0}));
    assert_null(mote_world_create(SIZED(mote_world_options, .simd = (mote_simd)99)));
    assert_int_equal(mote_play_with(r->world, rig_effect(r, SPRAY), &(mote_play_options){0}), 0);
    assert_int_equal(mote_play(r->world, NULL, 0, 0), 0);
    rig_play_effect(r, r->effect);
    rig_run(r, 0.1, 60);

    struct {
        size_t size;
        const char *frame;
        uint32_t id;
        float age;
    } older[4] = {[3].id = 77};
    assert_int_equal(mote_get_particles(r->world, r->id, 0, (mote_particle *)(void *)older, 3, sizeof *older), 10);
    assert_true(older[2].id == 2 && older[3].id == 77);
    assert_int_equal(rig_read(r, 1) + rig_read(r, -1), 0);
}

static void the_budget_takes_the_newest_of_the_lowest_priority(void **state) {
    rig *r = *state;
    mote_id high = rig_play(r, BURST(100) "'life': 9, 'events': {'death': true}");
    mote_id low = rig_play_effect(r, r->effect), middle = rig_play_effect(r, r->effect);
    mote_set_priority(r->world, high, 7);
    mote_set_priority(r->world, low, -7);
    mote_world_set_budget(r->world, 230);
    rig_update(r, TICK);
    r->id = low;
    assert_int_equal(rig_read(r, 0), 30);
    assert_int_equal(r->particles[29].id, 29);

    mote_world_set_budget(r->world, 120);
    rig_update(r, 0.001);
    assert_true(rig_count(r, high) == 100 && rig_count(r, middle) == 20 && rig_count(r, low) == 0);
    assert_int_equal(rig_draw(r, NULL), 120);
    assert_int_equal(rig_counters(r).particles, 120);
    assert_int_equal(rig_counters(r).dropped_for_budget, 180);

    mote_world_set_budget(r->world, 0);
    rig_update(r, TICK);
    mote_restart(r->world, low);
    rig_run(r, 0.1, 60);
    assert_int_equal(r->event_count, 0);
    assert_int_equal(rig_counters(r).particles, 120 + 100);
}

static void a_world_lists_its_instances_in_the_order_of_their_plays(void **state) {
    rig *r = *state;
    mote_id gone = rig_play(r, "'rate': 1"), sprite = mote_add_sprite(r->world, r->atlas, NULL);
    mote_id kept = rig_play_effect(r, r->effect);
    mote_remove(r->world, gone);
    mote_id latest = rig_play_effect(r, r->effect), ids[4] = {0};
    assert_int_equal(mote_world_get_instances(r->world, NULL, 9), 3);
    assert_int_equal(mote_world_get_instances(r->world, ids, 2), 3);
    assert_true(ids[0] == sprite && ids[1] == kept && ids[2] == 0);
    assert_int_equal(mote_world_get_instances(r->world, ids, 4), 3);
    assert_true(ids[2] == latest && ids[3] == 0);
    assert_int_equal(mote_world_get_instances(NULL, ids, 4), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_effect_made_in_code_plays_where_it_is_put),
        RIG_TEST(stopping_lets_the_particles_finish),
        RIG_TEST(an_instance_is_unfinished_while_anything_is_due),
        RIG_TEST(a_one_shot_fires_again_on_any_frame),
        RIG_TEST(clearing_raises_no_events_and_emission_goes_on),
        RIG_TEST(prewarming_equals_playing_without_events),
        RIG_TEST(seeds_can_be_fixed_or_changed),
        RIG_TEST(stale_ids_are_harmless),
        RIG_TEST(structs_are_read_and_written_by_their_size),
        RIG_TEST(the_budget_takes_the_newest_of_the_lowest_priority),
        RIG_TEST(a_world_lists_its_instances_in_the_order_of_their_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
