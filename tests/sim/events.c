#include "support/rig.h"

static void events_are_opt_in(void **state) {
    rig *r = *state;
    rig_play(r, "'speed': 100, 'colliders': [{'x': 9, 'rotation': 90}]");
    rig_run(r, 2, 60);
    assert_int_equal(r->event_count, 0);
    assert_false(mote_world_get_event(r->world, 0, &(mote_event){0}, sizeof(mote_event)));
    assert_false(mote_world_get_event(r->world, -1, &(mote_event){0}, sizeof(mote_event)));
}

static void an_event_says_who_when_and_where(void **state) {
    rig *r = *state;
    rig_reset(r, SIZED(mote_world_options, .y_down = true));
    rig_play(r, "'enabled': false" AND "'rate': 4, 'duration': 0.5, 'life': 0.4, 'speed': 10, 'gravity': {'y': -100}, "
                "'events': {'birth': true, 'death': true}");
    mote_teleport(r->world, r->id, 100, 200);
    mote_set_user(r->world, r->id, r);
    rig_update(r, 1);
    const double times[] = {0.25, 0.5, 0.65, 0.9};
    assert_int_equal(r->event_count, 4);
    for (int n = 0; n < 4; n++) {
        mote_event event = r->events[n];
        bool death = n >= 2;
        assert_int_equal(event.type, death ? MOTE_EVENT_DEATH : MOTE_EVENT_BIRTH);
        assert_true(event.instance == r->id && event.user == r && event.emitter == 1 && (int)event.particle == n % 2);
        assert_string_equal(event.cue, "");
        assert_near(event.time, times[n], 1e-6);
        assert_at(event, death ? 104 : 100, death ? 208 : 200, 1e-4);
        assert_near(event.velocity_y, death ? 40 : 0, 1e-4);
    }
    rig_update(r, TICK);
    assert_int_equal(mote_world_event_count(r->world), 0);
}

static void events_of_all_instances_come_in_order_of_time(void **state) {
    rig *r = *state;
    mote_id early = rig_play(r, "'rate': 37, 'life': [0.01, 0.3], 'events': {'birth': true, 'death': true}");
    rig_update(r, 0.5);
    mote_set_time_scale(r->world, rig_play_effect(r, r->effect), 2);
    r->event_count = 0;
    rig_update(r, 0.5);
    assert_true(r->event_count > 90);
    double last = 0;
    for (size_t n = 0; n < r->event_count; n++) {
        double into_update = r->events[n].instance == early ? r->events[n].time - 0.5 : r->events[n].time / 2;
        assert_true(into_update >= last - 3e-6);
        last = into_update;
    }
}

static void every_particle_is_born_once_and_dies_once(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 600, 'duration': 2, 'capacity': 40, 'life': [0.0001, 0.2], 'speed': 400, "
                "'colliders': [{'x': 30, 'rotation': 90}], 'collision': {'lifeLoss': 0.5}, "
                "'events': {'birth': true, 'death': true}");
    rig_run(r, 3, 47);
    int stages[1200] = {0};
    for (size_t n = 0; n < r->event_count; n++) {
        assert_int_equal(stages[r->events[n].particle]++, r->events[n].type == MOTE_EVENT_DEATH);
    }
    assert_int_equal(r->event_count, 2 * (1200 - rig_counters(r).skipped_births));
}

static void cues_come_in_each_cycle_and_end_with_a_stop(void **state) {
    rig *r = *state;
    rig_play(r, "'delay': 0.1, 'duration': 1, 'loop': true, 'cues': [{'name': 'late', 'time': 0.75}, {'name': 'go'}]");
    mote_teleport(r->world, r->id, 3, 4);
    const char *const names[] = {"go", "late"};
    for (int n = 0; n < 6; n++) {
        rig_update(r, 0.5);
        assert_int_equal(r->event_count, n + 1);
        assert_int_equal(r->events[n].type, MOTE_EVENT_CUE);
        assert_string_equal(r->events[n].cue, names[n % 2]);
        assert_near(r->events[n].time, n * 0.5 + (n % 2 ? 0.35 : 0.1), 1e-6);
        assert_at(r->events[n], 3, 4, 0);
    }
    mote_stop(r->world, r->id);
    rig_run(r, 2, 60);
    assert_int_equal(r->event_count, 6);
}

static void a_cues_name_outlives_its_effect(void **state) {
    rig *r = *state;
    mote_play(r->world, rig_effect(r, "'rate': 0, 'duration': 0.01, 'cues': [{'name': 'bang'}]"), 0, 0);
    rig_effect(r, "'events': {'birth': true, 'capacity': 9999}");
    rig_update(r, 0.5);
    assert_int_equal(rig_counters(r).instances, 0);
    rig_play_effect(r, r->effect);
    assert_int_equal(r->event_count, 1);
    assert_string_equal(r->events[0].cue, "bang");
}

static void overflow_is_dropped_and_counted(void **state) {
    rig *r = *state;
    rig_play(r, BURST(100) "'events': {'birth': true, 'death': true, 'capacity': 30}" AND
                           "'rate': 0, 'bursts': [{'count': 5}], 'events': {'birth': true}");
    rig_update(r, 0.5);
    assert_int_equal(r->event_count, 35);
    rig_update(r, 0.75);
    assert_int_equal(r->event_count, 65);
    assert_int_equal(rig_counters(r).dropped_events, 140);
}

static void events_are_read_in_bulk_at_the_hosts_size(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'events': {'birth': true}");
    rig_update(r, 0.1);
    mote_event events[11] = {0};
    assert_int_equal(mote_world_get_events(r->world, 0, events, 11, sizeof *events), 10);
    assert_memory_equal(events, r->events, 10 * sizeof *events);
    assert_int_equal(events[10].size, 0);
    struct {
        mote_event event;
        uint64_t of_a_later_release;
    } larger[3];
    assert_int_equal(mote_world_get_events(r->world, 6, &larger[0].event, 3, sizeof *larger), 3);
    assert_int_equal(larger[2].event.particle, 8);
    assert_int_equal(mote_world_get_events(r->world, 8, events, 11, sizeof *events), 2);
    assert_int_equal(mote_world_get_events(r->world, -1, events, 11, sizeof *events), 0);
    assert_int_equal(mote_world_get_events(r->world, INT32_MAX, events, 11, sizeof *events), 0);
    assert_int_equal(mote_world_get_events(r->world, 0, NULL, 11, sizeof *events), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(events_are_opt_in),
        RIG_TEST(an_event_says_who_when_and_where),
        RIG_TEST(events_of_all_instances_come_in_order_of_time),
        RIG_TEST(every_particle_is_born_once_and_dies_once),
        RIG_TEST(cues_come_in_each_cycle_and_end_with_a_stop),
        RIG_TEST(a_cues_name_outlives_its_effect),
        RIG_TEST(overflow_is_dropped_and_counted),
        RIG_TEST(events_are_read_in_bulk_at_the_hosts_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
