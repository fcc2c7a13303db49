// Changing instances that are playing: overrides and hot swaps.
#include "support/random_effect.h"
#include "support/rig.h"

static void set(rig *r, const char *emitter, mote_property property, double number) {
    assert_true(mote_override_number(r->world, r->id, emitter, property, number));
}

// Plays on as an effect with these keys.
static void swap(rig *r, const char *keys) {
    const mote_effect *playing = r->effect;
    assert_true(mote_world_replace_effect(r->world, playing, rig_effect(r, keys)));
}

static void one_emitter_of_one_instance_changes_and_no_other(void **state) {
    rig *r = *state;
    mote_id other = rig_play(r, "'name': 'a'" AND "'name': 'b'");
    rig_play_effect(r, r->effect);
    rig_run(r, 0.15, 60);
    set(r, "b", MOTE_PROP_LIFE, 5);
    set(r, "b", MOTE_PROP_SIZE, 3);
    rig_run(r, 0.1, 60);
    assert_int_equal(rig_read(r, 1), 2);
    assert_true(r->particles[0].life == 1 && r->particles[1].life == 5 && r->particles[0].extent == 3);
    rig_read(r, 0);
    assert_true(r->particles[1].life == 1 && r->particles[1].extent == 16);

    assert_true(mote_override(r->world, r->id, "b", MOTE_PROP_SIZE, 0, NULL, NULL));
    rig_read(r, 1);
    assert_true(r->particles[1].extent == 16);
    r->id = other;
    rig_read(r, 1);
    assert_true(r->particles[1].life == 1 && r->particles[1].extent == 16);
}

static void an_override_before_the_first_update_equals_the_effects_own_setting(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 77, 'speed': [9, 90], 'prewarm': 0.4, 'drag': 2, 'bursts': [{}]");
    rig_run(r, 0.5, 60);
    uint64_t wanted = rig_hash(r);
    rig_reset(r, NULL);
    rig_play(r, "'speed': [9, 90]");
    set(r, NULL, MOTE_PROP_RATE, 77);
    set(r, NULL, MOTE_PROP_PREWARM, 0.4);
    set(r, NULL, MOTE_PROP_DRAG, 2);
    set(r, NULL, MOTE_PROP_BURSTS, 1);
    rig_run(r, 0.5, 60);
    assert_int_equal(rig_hash(r), wanted);
}

static void a_wrong_override_says_why_and_changes_nothing(void **state) {
    rig *r = *state;
    mote_report report;
    rig_play(r, "'speed': 9");
    rig_run(r, 0.5, 60);
    uint64_t before = rig_hash(r);
    for (int own = 0; own < 2; own++) {
        assert_false(mote_override(r->world, r->id, "x", MOTE_PROP_SIZE, 0, NULL, &report));
        assert_contains(report.error, "no emitter named \"x\"");
        assert_false(
            mote_override(r->world, r->id, NULL, MOTE_PROP_SIZE, 0, SIZED(mote_value, .number = NAN), &report));
        assert_int_equal(report.status, MOTE_ERROR_INVALID);
        assert_contains(report.error, "size");
        assert_false(mote_override_number(r->world, r->id, NULL, (mote_property)9999, 1));
        assert_false(mote_override_number(r->world, r->id, NULL, MOTE_PROP_BURST_TIME, 1));
        assert_false(mote_override_number(r->world, r->id, NULL, MOTE_PROP_COLOR, 0));
        assert_false(mote_override(r->world, r->id, NULL, MOTE_PROP_COLOR, 0, SIZED(mote_value, .number = 1), &report));
        assert_contains(report.error, "it takes a colour, not a number");
        assert_int_equal(rig_hash(r), before);
        set(r, NULL, MOTE_PROP_SPEED, 9);
    }
}

static void emission_recovers_from_a_life_of_zero(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'size': {'start': 9, 'end': 0}");
    for (int life = 1; life < 4; life++) {
        set(r, NULL, MOTE_PROP_LIFE, life % 2);
        rig_run(r, 2, 60);
        assert_int_equal(rig_draw(r, NULL), life % 2 * 100);
        for (size_t n = 0; n < r->list.quad_count; n++) {
            assert_at(rig_centre(r, n), 0, 0, 1e-5);
        }
    }
}

static void capacity_changes_while_running(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 20000, 'capacity': 100, 'speed': 100, 'drag': 1");
    const size_t capacities[] = {250, 150, 0, 5000};
    for (size_t n = 0; n < COUNT_OF(capacities); n++) {
        uint64_t before = rig_hash(r);
        set(r, NULL, MOTE_PROP_CAPACITY, (double)capacities[n]);
        assert_int_equal(rig_hash(r), before);
        rig_run(r, 1.55, 60);
        assert_int_equal(rig_draw(r, NULL), capacities[n]);
    }
}

static void new_forces_take_live_particles_on_from_where_they_are(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'speed': 100, 'offset': {'y': 50}, 'gravity': {'y': -100}");
    rig_run(r, 1.004, 60);
    mote_particle before = rig_only(r, 0);
    set(r, NULL, MOTE_PROP_GRAVITY_Y, 0);
    assert_at(rig_only(r, 0), before.x, before.y, 1e-4);
    rig_run(r, 0.996, 60);
    assert_at(rig_only(r, 0), 200, -100, 1.5);
    set(r, NULL, MOTE_PROP_SPEED_FACTOR, 0);
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 200, -100, 3.5);
}

static void a_hot_swap_keeps_particles_and_overrides_by_name(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'a', 'speed': 10" AND "'name': 'gone'" AND "'name': 'b', 'rate': 20");
    set(r, "a", MOTE_PROP_SIZE, 3);
    rig_run(r, 0.52, 60);
    swap(r, "'name': 'new'" AND "'name': 'b', 'size': 7" AND "'name': 'a', 'size': 7, 'rotation': 9, 'speed': 500");
    assert_int_equal(rig_read(r, 0), 0);
    assert_int_equal(rig_read(r, 1), 10);
    assert_true(r->particles[0].extent == 7);
    assert_int_equal(rig_read(r, 2), 5);
    assert_true(r->particles[0].extent == 3 && r->particles[0].rotation == 9);
    assert_near(r->particles[0].x, 4.2, 1e-4);
    rig_run(r, 0.25, 60);
    assert_int_equal(rig_draw(r, NULL), 2 + 12 + 7);
}

static void an_emitter_added_by_a_swap_has_random_numbers_of_its_own(void **state) {
    rig *r = *state;
    rig_play(r, "'name': 'a', 'life': [5, 9]");
    rig_run(r, 0.01, 60);
    swap(r, "'name': 'new', 'life': [5, 9]" AND "'name': 'a', 'life': [5, 9]");
    rig_run(r, 0.15, 60);
    float life = rig_only(r, 0).life;
    assert_true(rig_only(r, 1).life != life);
}

static void an_edited_effect_reaches_instances_only_by_a_swap(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'size': 5");
    rig_update(r, TICK);
    assert_true(mote_effect_set_number(r->effect, 0, MOTE_PROP_SIZE, 8));
    assert_true(rig_only(r, 0).extent == 5);
    assert_true(mote_world_replace_effect(r->world, r->effect, r->effect));
    assert_true(rig_only(r, 0).extent == 8);
    assert_false(mote_world_replace_effect(r->world, r->effect, NULL));
}

static void swapping_in_the_same_effect_changes_nothing(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        uint64_t hashes[2];
        for (int swapping = 0; swapping < 2; swapping++) {
            rig_reset(r, NULL);
            rig_play_effect(r, random_effect(seed, r->atlas, NULL));
            for (int frame = 1; frame <= 30; frame++) {
                mote_move(r->world, r->id, (float)frame * 5, 0);
                rig_update(r, 0.037);
                if (swapping && frame % 7 == 0) {
                    mote_effect *reloaded = random_effect(seed, r->atlas, NULL);
                    assert_true(mote_world_replace_effect(r->world, r->effect, reloaded));
                    mote_effect_release(r->effect);
                    r->effect = reloaded;
                }
            }
            hashes[swapping] = rig_hash(r) + rig_hash_events(r);
        }
        if (hashes[0] != hashes[1]) {
            fail_msg("seed %u changed", seed);
        }
    }
}

static void any_effect_can_be_swapped_for_any_other_and_then_seeks_like_it(void **state) {
    rig *r = *state;
    rig_play_effect(r, random_effect(0, r->atlas, NULL));
    for (uint32_t seed = 1; seed < 200; seed++) {
        mote_effect *next = random_effect(seed, r->atlas, NULL);
        assert_true(mote_world_replace_effect(r->world, r->effect, next));
        mote_effect_release(r->effect);
        r->effect = next;
        for (int frame = 0; frame < 3; frame++) {
            for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
                assert_true(fabsf(r->vertices[n].x) + fabsf(r->vertices[n].y) < 1e9F);
            }
            rig_update(r, 0.07);
        }
        if (seed % 5 == 0) {
            mote_seek(r->world, r->id, 0.7);
            uint64_t sought = rig_hash(r);
            rig_reset(r, NULL);
            rig_play_effect(r, r->effect);
            rig_run(r, 0.7, 60);
            assert_int_equal(sought, rig_hash(r));
        }
    }
}

static void set_item(rig *r, mote_property property, int item, double number) {
    assert_true(mote_override(r->world, r->id, NULL, property, item, SIZED(mote_value, .number = number), NULL));
}

static size_t count_after_restart(rig *r) {
    mote_clear(r->world, r->id);
    mote_restart(r->world, r->id);
    rig_update(r, TICK);
    return rig_count(r, r->id);
}

static void each_item_is_overridden_and_cleared_by_itself_across_swaps(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'bursts': [{'count': 1}, {'count': 10}, {'count': 100}]");
    set_item(r, MOTE_PROP_BURST_COUNT, 0, 5);
    set_item(r, MOTE_PROP_BURST_COUNT, 2, 500);
    swap(r, "'rate': 0, 'bursts': [{'count': 2}, {'count': 20}, {'count': 200}]");
    assert_int_equal(count_after_restart(r), 525);
    assert_true(mote_clear_override(r->world, r->id, NULL, MOTE_PROP_BURST_COUNT, 0));
    assert_true(mote_clear_override(r->world, r->id, NULL, MOTE_PROP_BURST_COUNT, 1));
    assert_int_equal(count_after_restart(r), 522);
    swap(r, "'rate': 0, 'bursts': [{'count': 3}, {'count': 30}, {'count': 300}]");
    assert_int_equal(count_after_restart(r), 533);
    assert_true(mote_clear_overrides(r->world, r->id, NULL));
    assert_int_equal(count_after_restart(r), 333);
    assert_false(mote_clear_overrides(r->world, r->id, "x") || mote_clear_overrides(r->world, 0, NULL) ||
                 mote_clear_override(r->world, r->id, NULL, MOTE_PROP_BURST_COUNT, -1));
}

static void an_override_that_a_swap_has_no_place_for_is_forgotten(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'bursts': [{'count': 1}, {'count': 10}]");
    set_item(r, MOTE_PROP_BURST_COUNT, 1, 50);
    set_item(r, MOTE_PROP_BURST_COUNT, 0, 5);
    swap(r, "'rate': 0, 'bursts': [{'count': 1}]");
    swap(r, "'rate': 0, 'bursts': [{'count': 1}, {'count': 20}]");
    swap(r, "'rate': 0, 'bursts': [{'count': 1}, {'count': 30}]");
    assert_int_equal(count_after_restart(r), 35);
}

static void clearing_one_emitters_overrides_spares_the_others_and_its_pins(void **state) {
    rig *r = *state;
#define PULLED BURST(1) "'life': 9, 'forces': [{'x': -1000}], "
    rig_play(r, PULLED "'name': 'a'" AND PULLED "'name': 'b'");
    set(r, NULL, MOTE_PROP_SIZE, 3);
    assert_true(mote_move_force(r->world, r->id, NULL, 0, 1000, 0) && mote_clear_overrides(r->world, r->id, "a"));
    assert_true(mote_unpin_force(r->world, r->id, "b", 0));
    assert_false(mote_unpin_force(r->world, r->id, "b", 1) || mote_unpin_force(r->world, r->id, "b", -1));
    rig_run(r, 1, 60);
    assert_true(rig_only(r, 0).extent == 16 && rig_only(r, 1).extent == 3);
    assert_at(rig_only(r, 0), 50, 0, 0.01);
    assert_at(rig_only(r, 1), -50, 0, 0.01);
}

static void an_override_that_one_emitter_refuses_changes_none(void **state) {
    rig *r = *state;
    for (int own_copy = 0; own_copy < 2; own_copy++) {
        rig_reset(r, NULL);
        rig_play(r, BURST(1) "'speed': 0" AND "'rate': 0");
        if (own_copy) {
            set(r, NULL, MOTE_PROP_CAPACITY, 99);
        }
        assert_false(mote_override_number(r->world, r->id, NULL, MOTE_PROP_BURST_COUNT, 0));
        assert_int_equal(count_after_restart(r), 1);
        swap(r, BURST(7) "'speed': 0" AND "'rate': 0");
        assert_int_equal(count_after_restart(r), 7);
    }
}

#define THREE_FOUNTAINS(keys) "'name': 'a', " keys AND "'name': 'b', " keys AND "'name': 'c', " keys

// Refuses each request in turn, of either allocator, once or from then on. Returns what the instance then goes on to
// do.
static uint64_t override_short_of_memory(rig *r, mote_property property, double number, size_t attempt, bool *done) {
    test_allocator *memory = attempt % 2 ? &r->memory : &r->effect_memory;
    rig_reset(r, NULL);
    rig_play(r, THREE_FOUNTAINS("'rate': 90, 'speed': 50, 'gravity': {'y': -50}, 'ribbon': {'length': 0.2}"));
    rig_run(r, 0.4, 60);
    // Waking it takes memory too.
    rig_read(r, 0);
    memory->fail_once = attempt / 2 % 2;
    memory->fail_at = attempt >= 4 ? memory->requests + attempt / 4 : 0;
    *done = attempt > 0 && mote_override_number(r->world, r->id, NULL, property, number);
    memory->fail_at = 0;
    uint64_t at_once = rig_hash(r);
    rig_run(r, 0.8, 60);
    return at_once + 3 * rig_hash(r) + rig_hash_events(r);
}

static void an_override_is_all_or_nothing_when_memory_fails(void **state) {
    rig *r = *state;
    const struct {
        mote_property property;
        double number;
    } cases[] = {{MOTE_PROP_RIBBON_POINTS, 5}, {MOTE_PROP_GRAVITY_Y, 90}, {MOTE_PROP_COLLIDERS, 1},
                 {MOTE_PROP_EVENTS_DEATH, 1},  {MOTE_PROP_ALIGN, 1},      {MOTE_PROP_SIZE, 2}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        bool done;
        uint64_t outcomes[2];
        int failures = 0;
        for (size_t attempt = 0; attempt < 100; attempt++) {
            uint64_t outcome = override_short_of_memory(r, cases[n].property, cases[n].number, attempt, &done);
            outcomes[done] = attempt < 2 ? outcome : outcomes[done];
            failures += !done;
            if (outcome != outcomes[done]) {
                fail_msg("case %zu, attempt %zu: it %s, and plays otherwise", n, attempt,
                         done ? "succeeded" : "failed");
            }
        }
        assert_true(done && failures > 4 && outcomes[0] != outcomes[1]);
    }
}

static void a_swap_that_is_short_of_memory_loses_no_override(void **state) {
    rig *r = *state;
    int failures = 0;
    for (size_t request = 1; request < 12; request++) {
        rig_reset(r, NULL);
        rig_play(r, PULLED "'size': 5");
        set(r, NULL, MOTE_PROP_SIZE, request % 2 ? 3 : 5);
        assert_true(request % 2 || mote_clear_overrides(r->world, r->id, NULL));
        assert_true(mote_move_force(r->world, r->id, NULL, 0, 1000, 0));
        r->effect_memory.fail_at = r->effect_memory.requests + (request + 1) / 2;
        failures += !mote_world_replace_effect(r->world, r->effect, r->effect);
        r->effect_memory.fail_at = 0;
        rig_run(r, 1, 60);
        assert_near(rig_only(r, 0).extent, request % 2 ? 3 : 5, 0);
        assert_at(rig_only(r, 0), 50, 0, 0.01);
    }
    assert_true(failures >= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(one_emitter_of_one_instance_changes_and_no_other),
        RIG_TEST(an_override_before_the_first_update_equals_the_effects_own_setting),
        RIG_TEST(a_wrong_override_says_why_and_changes_nothing),
        RIG_TEST(emission_recovers_from_a_life_of_zero),
        RIG_TEST(capacity_changes_while_running),
        RIG_TEST(new_forces_take_live_particles_on_from_where_they_are),
        RIG_TEST(a_hot_swap_keeps_particles_and_overrides_by_name),
        RIG_TEST(an_emitter_added_by_a_swap_has_random_numbers_of_its_own),
        RIG_TEST(an_edited_effect_reaches_instances_only_by_a_swap),
        RIG_TEST(swapping_in_the_same_effect_changes_nothing),
        RIG_TEST(any_effect_can_be_swapped_for_any_other_and_then_seeks_like_it),
        RIG_TEST(each_item_is_overridden_and_cleared_by_itself_across_swaps),
        RIG_TEST(an_override_that_a_swap_has_no_place_for_is_forgotten),
        RIG_TEST(clearing_one_emitters_overrides_spares_the_others_and_its_pins),
        RIG_TEST(an_override_that_one_emitter_refuses_changes_none),
        RIG_TEST(an_override_is_all_or_nothing_when_memory_fails),
        RIG_TEST(a_swap_that_is_short_of_memory_loses_no_override),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
