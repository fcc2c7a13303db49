// Emitters that keep a number of particles alive.
#include "support/rig.h"

static void the_dead_are_replaced_while_it_emits(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'minCount': 30, 'life': [0.1, 0.3], 'delay': 0.105, 'duration': 1");
    rig_run(r, 0.1, 60);
    assert_int_equal(rig_read(r, 0), 0);
    rig_update(r, 0.006);
    assert_int_equal(rig_read(r, 0), 30);
    rig_update(r, 7 * TICK - 0.106);
    for (int tick = 7; tick < 66; tick++) {
        assert_int_equal(rig_read(r, 0), 30);
        rig_update(r, TICK);
    }
    assert_true(r->particles[0].id > 90);
    rig_run(r, 0.31, 60);
    assert_int_equal(rig_read(r, 0), 0);
}

static void other_births_count_towards_it(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'bursts': [{'count': 20}], 'minCount': 30" AND
                "'rate': 0, 'bursts': [{'count': 40}], 'minCount': 30" AND "'capacity': 8, 'minCount': 30");
    rig_run(r, 0.5, 60);
    assert_int_equal(rig_read(r, 0), 30);
    assert_int_equal(rig_read(r, 1), 40);
    assert_int_equal(rig_read(r, 2), 8);
}

static void it_follows_drivers_and_the_quality(void **state) {
    rig *r = *state;
    mote_world_set_quality(r->world, 0.5F);
    rig_play(r,
             "'rate': 0, 'minCount': 40, 'life': 9, 'drivers': [{'property': 'minCount', 'curve': [[0, 0], [2, 1]]}]");
    rig_run(r, 1, 60);
    assert_int_equal(rig_read(r, 0), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_dead_are_replaced_while_it_emits),
        RIG_TEST(other_births_count_towards_it),
        RIG_TEST(it_follows_drivers_and_the_quality),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
