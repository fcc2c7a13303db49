// Drivers: by time, by a parameter and by speed.
#include "support/rig.h"

#define DRIVER(property, by, rest) "{'property': '" property "', 'by': '" by "', " rest "}"
#define DRIVERS(list) "'drivers': [" list "]"
#define ONE_FOR_LONG BURST(1) "'life': 100, "
#define ADD ", 'apply': 'add'"
#define ALWAYS ", 'when': 'always'"

static void a_particle_keeps_what_time_gave_it_at_birth(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 2, 'life': 9, 'size': 10, " DRIVERS(DRIVER("size", "time", "'curve': [[0, 1], [2, 3]]")));
    rig_run(r, 2.6, 60);
    const float sizes[] = {15, 20, 25, 30, 30};
    assert_int_equal(rig_read(r, 0), COUNT_OF(sizes));
    for (size_t n = 0; n < COUNT_OF(sizes); n++) {
        assert_near(r->particles[n].extent, sizes[n], 1e-3);
    }
}

static void time_counts_from_the_delay_and_starts_again_with_each_loop(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'delay': 1, 'duration': 2, 'loop': true, 'life': 9, "
                "'bursts': [{'time': 0.5, 'count': 1, 'interval': 1, 'cycles': 2}], " DRIVERS(
                    DRIVER("offset.x", "time", "'curve': [[0, 0], [2, 200]]" ADD)));
    rig_run(r, 5, 7);
    assert_int_equal(rig_read(r, 0), 4);
    for (size_t n = 0; n < 4; n++) {
        assert_at(r->particles[n], n % 2 ? 150 : 50, 0, 1e-2);
    }
}

static void live_particles_follow_only_when_asked(void **state) {
    rig *r = *state;
    rig_play(r, ONE_FOR_LONG DRIVERS(DRIVER("size", "power", "'curve': [[0, 0], [1, 2]]"))
                    AND ONE_FOR_LONG DRIVERS(DRIVER("size", "power", "'curve': [[0, 0], [1, 2]]" ALWAYS))
                        AND ONE_FOR_LONG DRIVERS(DRIVER("alpha", "time", "'curve': [[0, 1], [4, 0]]" ALWAYS)));
    rig_run(r, 1, 60);
    assert_true(mote_set_parameter(r->world, r->id, "power", 0.75F));
    assert_near(rig_only(r, 0).extent, 16, 1e-4);
    assert_near(rig_only(r, 1).extent, 24, 1e-4);
    assert_near(rig_only(r, 2).color.a, 0.75, 1e-4);
}

static void the_end_keys_hold_and_eases_apply(void **state) {
    rig *r = *state;
    rig_play(r, ONE_FOR_LONG "'size': 1, " DRIVERS(
                    DRIVER("size", "power", "'curve': [[-10, 2, 'in'], [10, 10, 'step'], [30, 50], [30, 70]]" ALWAYS)));
    rig_update(r, 0);
    const float cases[][2] = {{-1e9F, 2}, {-10, 2}, {0, 4}, {10, 10}, {29.9F, 10}, {30, 70}, {3e38F, 70}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        assert_true(mote_set_parameter(r->world, r->id, "power", cases[n][0]));
        assert_near(rig_only(r, 0).extent, cases[n][1], 1e-3);
    }
}

#define TIMES_3 DRIVER("size", "time", "'curve': [[0, 3]]")
#define PLUS_4 DRIVER("size", "time", "'curve': [[0, 4]]" ADD)
#define MINUS_99 DRIVER("size", "time", "'curve': [[0, -99]]" ADD)

static void drivers_apply_in_order_and_stay_within_the_property(void **state) {
    rig *r = *state;
    rig_play(r, ONE_FOR_LONG DRIVERS(TIMES_3 "," PLUS_4) AND ONE_FOR_LONG DRIVERS(PLUS_4 "," TIMES_3)
                    AND ONE_FOR_LONG DRIVERS(MINUS_99));
    rig_update(r, 0.1);
    assert_near(rig_only(r, 0).extent, 52, 1e-4);
    assert_near(rig_only(r, 1).extent, 60, 1e-4);
    assert_near(rig_only(r, 2).extent, 0, 0);
}

#define FALLS ONE_FOR_LONG "'speed': 30, 'gravity': {'y': -40}, 'color': '#ff8040', "
#define BY_SPEED DRIVER("color", "speed", "'gradient': [[0, '#000000'], [100, '#ffffff']]")

// After a second its velocity is (30, -40).
static void speed_is_followed_unless_birth_is_asked_for(void **state) {
    rig *r = *state;
    rig_play(r, FALLS DRIVERS(BY_SPEED)
                    AND FALLS DRIVERS(DRIVER("size", "speed", "'curve': [[0, 0], [100, 10]], 'when': 'birth'")));
    rig_run(r, 1, 60);
    assert_near(rig_only(r, 0).color.r, 0.5, 1e-3);
    assert_near(rig_only(r, 0).color.g, 0.251, 1e-3);
    assert_near(rig_only(r, 1).extent, 48, 1e-3);
}

static void an_added_colour_is_weighed_by_its_alpha(void **state) {
    rig *r = *state;
    rig_play(r, ONE_FOR_LONG "'color': [0.2, 0.9, 0, 0.6], " DRIVERS(
                    DRIVER("color", "time", "'gradient': [[0, [1, 1, 0, 0.5]]]" ADD ALWAYS)));
    rig_update(r, 0.1);
    const mote_color color = rig_only(r, 0).color;
    assert_near(color.r, 0.7, 1e-4);
    assert_near(color.g, 1, 0);
    assert_near(color.b, 0, 0);
    assert_near(color.a, 0.6, 1e-4);
}

// Most emitters are drawn by shorter loops than those that mote_get_particles uses.
static void vertices_show_what_the_particles_have(void **state) {
    rig *r = *state;
    static const char *const drivers[] = {
        BY_SPEED,
        BY_SPEED "," DRIVER("color", "power", "'gradient': [[0, '#00ff00'], [1, '#0000ff80']]" ADD),
        DRIVER("color", "speed", "'gradient': [[0, '#ff0000', 'smooth'], [60, '#00ff0080'], [90, '#ffffff']]"),
        DRIVER("size", "speed", "'curve': [[0, 0], [100, 3]]") "," PLUS_4,
        DRIVER("alpha", "time", "'curve': [[0, 1], [1, 0.2]]") "," DRIVER("alpha", "speed",
                                                                          "'curve': [[0, 0], [90, 2]]"),
    };
    for (size_t n = 0; n < 2 * COUNT_OF(drivers); n++) {
        rig_reset(r, NULL);
        rig_play(r,
                 "'rate': 300, 'speed': [0, 70], 'gravity': {'y': -40}, 'radialAcceleration': %d, "
                 "'color': {'start': ['#804000', '#ffff80'], 'end': '#4080ffc0'}, " DRIVERS("%s"),
                 n % 2 ? 20 : 0, drivers[n / 2]);
        rig_run(r, 0.905, 60);
        assert_int_equal(rig_draw(r, NULL), 271);
        for (size_t k = 0, count = rig_read(r, 0); k < count; k++) {
            const mote_particle *particle = &r->particles[k];
            const mote_vertex *quad = r->vertices + 4 * k;
            assert_near(quad[1].x - quad[0].x, particle->extent, 1e-2);
            assert_near(quad->r, 255 * particle->color.r * particle->color.a, 0.8);
            assert_near(quad->g, 255 * particle->color.g * particle->color.a, 0.8);
            assert_near(quad->b, 255 * particle->color.b * particle->color.a, 0.8);
            assert_near(quad->a, 255 * particle->color.a, 0.8);
        }
    }
}

#define BY_POWER(property) DRIVER(property, "power", "'curve': [[0, 0], [1, 4]]")

static void a_rate_follows_its_parameter_and_makes_up_for_nothing(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 10, 'life': 99, " DRIVERS(BY_POWER("rate")));
    rig_run(r, 1.025, 60);
    assert_int_equal(rig_count(r, r->id), 20);
    mote_set_parameter(r->world, r->id, "power", 0);
    rig_run(r, 5, 60);
    assert_int_equal(rig_count(r, r->id), 20);
    // Half a birth is owed from before.
    mote_set_parameter(r->world, r->id, "power", 1);
    rig_run(r, 0.99, 60);
    assert_int_equal(rig_count(r, r->id), 60);
}

static void a_rate_by_time_emits_the_area_under_its_curve(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'life': 99, " DRIVERS(DRIVER("rate", "time", "'curve': [[0, 0], [1, 2], [2, 0]]")));
    rig_run(r, 3, 24);
    assert_in_range(rig_count(r, r->id), 199, 200);
}

static void a_driver_names_one_item_of_a_list(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'life': 9, 'bursts': [{'count': 5}, {'time': 1, 'count': 7}], " DRIVERS(
                    BY_POWER("bursts[1].count")));
    rig_update(r, 0.5);
    assert_int_equal(rig_count(r, r->id), 5);
    rig_update(r, 1);
    assert_int_equal(rig_count(r, r->id), 5 + 14);
}

static void launch_shape_and_forces_can_be_driven(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 3, 'speed': 10, " DRIVERS(BY_POWER("speed") "," BY_POWER("life")) AND ONE_FOR_LONG
             "'shape': {'type': 'circle', 'radius': 7, 'spread': 'edge'}, " DRIVERS(BY_POWER("shape.radius"))
                 AND ONE_FOR_LONG
             "'gravity': {'y': -5}, " DRIVERS(DRIVER("gravity.y", "power", "'curve': [[0, 0], [1, 4]]" ALWAYS)));
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 20, 0, 1e-3);
    assert_near(rig_only(r, 0).life, 6, 1e-4);
    assert_near(hypotf(rig_only(r, 1).x, rig_only(r, 1).y), 14, 1e-2);
    assert_at(rig_only(r, 2), 0, -5, 1e-2);
    // It coasts on at 10 units a second, give or take the tick under way.
    mote_set_parameter(r->world, r->id, "power", 0);
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 2), 0, -15, 0.1);
}

#define BUSY                                                                                                           \
    "'rate': 90, 'duration': 0.7, 'loop': true, 'delay': 0.05, 'speed': [10, 90], 'angle': [0, 360], 'drag': 1, "      \
    "'bursts': [{'time': 0.3}], 'drivers': [" BY_SPEED                                                                 \
    "," BY_POWER("bursts[0].count") "," DRIVER("rate", "time", "'curve': [[0, 0], [0.6, 2]]") "," DRIVER(              \
        "life", "time", "'curve': [[0, 1], [1, 0.2]]") "," DRIVER("drag", "speed", "'curve': [[0, 0], [90, 5]]") "]"

static void frame_rates_and_seeking_give_the_same_bits(void **state) {
    rig *r = *state;
    rig_play(r, BUSY);
    mote_set_parameter(r->world, r->id, "power", 0.9F);
    mote_seek(r->world, r->id, 2.5);
    const uint64_t sought = rig_hash(r);
    assert_in_range(rig_count(r, r->id), 50, 200);
    for (int fps = 2; fps < 600; fps *= 5) {
        rig_reset(r, NULL);
        rig_play(r, BUSY);
        mote_set_parameter(r->world, r->id, "power", 0.9F);
        rig_run(r, 2.5, fps);
        assert_int_equal(rig_hash(r), sought);
    }
}

static void a_prewarm_is_part_of_the_emitters_time(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 1, 'life': 1.2, 'prewarm': 5.5, 'size': 1, " DRIVERS(
                    DRIVER("size", "time", "'curve': [[0, 0], [10, 10]]")));
    rig_update(r, 0);
    assert_near(rig_only(r, 0).extent, 5, 1e-3);
}

static uint64_t play_with_a_change(rig *r, bool watched) {
    rig_reset(r, NULL);
    rig_play(r,
             "'rate': 20, 'life': 2, 'speed': [5, 50], " DRIVERS(BY_POWER("rate") "," BY_POWER("size") "," BY_SPEED));
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 300) {
            mote_set_parameter(r->world, r->id, "power", 1);
        }
        rig_update(r, TICK);
        if (watched) {
            rig_draw(r, NULL);
        }
    }
    return rig_hash(r);
}

static void a_sleeper_takes_a_parameter_when_it_is_set(void **state) {
    assert_int_equal(play_with_a_change(*state, false), play_with_a_change(*state, true));
}

static void culling_allows_for_all_that_a_driver_can_give(void **state) {
    rig *r = *state;
    rig_play(r, DRIVERS(DRIVER("offset.x", "power", "'curve': [[0.5, 0], [1, 1000]]" ADD)));
    const mote_transform view = {.a = 0.01F, .d = 0.01F, .x = -10};
    rig_run(r, 3.05, 60);
    rig_draw(r, SIZED(mote_draw_options, .view = &view));
    mote_set_parameter(r->world, r->id, "power", 1);
    rig_run(r, 3, 60);
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .view = &view)), 10);
    mote_bounds box;
    assert_true(mote_get_bounds(r->world, r->id, &box));
    assert_near(box.min_x, 992, 0.1);
    assert_near(box.max_x, 1008, 0.1);
}

static void each_instance_has_its_own_parameters_and_setting_allocates_nothing(void **state) {
    rig *r = *state;
    const mote_id first = rig_play(r, ONE_FOR_LONG DRIVERS(BY_POWER("size")));
    rig_play_effect(r, r->effect);
    const size_t requests = r->memory.requests + r->effect_memory.requests;
    assert_true(mote_set_parameter(r->world, first, "power", 1));
    assert_false(mote_set_parameter(r->world, first, "Power", 0));
    assert_false(mote_set_parameter(r->world, first, NULL, 0));
    assert_false(mote_set_parameter(r->world, first, "power", NAN));
    assert_false(mote_set_parameter(r->world, 0, "power", 0));
    assert_int_equal(r->memory.requests + r->effect_memory.requests, requests);
    rig_update(r, 0.1);
    assert_near(rig_only(r, 0).extent, 32, 1e-4);
    r->id = first;
    assert_near(rig_only(r, 0).extent, 64, 1e-4);
}

static void an_override_is_driven_and_may_change_a_driver(void **state) {
    rig *r = *state;
    rig_play(r, ONE_FOR_LONG DRIVERS(BY_POWER("size")));
    rig_update(r, 0.1);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_SIZE, 5));
    assert_near(rig_only(r, 0).extent, 10, 1e-4);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_DRIVER_APPLY, MOTE_APPLY_ADD));
    assert_near(rig_only(r, 0).extent, 7, 1e-4);
    mote_report report;
    assert_false(mote_override(r->world, r->id, NULL, MOTE_PROP_DRIVER_BY, 0, SIZED(mote_value, .text = "x"), &report));
    assert_contains(report.error, "no parameter \"x\"");
    assert_true(mote_clear_overrides(r->world, r->id, NULL));
    assert_near(rig_only(r, 0).extent, 32, 1e-4);
}

static void a_hot_swap_keeps_what_the_game_set_and_takes_new_defaults(void **state) {
    rig *r = *state;
    const mote_id set = rig_play(r, ONE_FOR_LONG DRIVERS(DRIVER("size", "power", "'curve': [[0, 0], [1, 4]]" ALWAYS)));
    rig_play_effect(r, r->effect);
    mote_set_parameter(r->world, set, "power", 1);
    rig_update(r, 0.1);
    assert_true(mote_effect_set_parameter(r->effect, SIZED(mote_parameter, .name = "power", .initial = 0.25F), NULL));
    assert_true(mote_world_replace_effect(r->world, r->effect, r->effect));
    assert_near(rig_only(r, 0).extent, 16, 1e-4);
    r->id = set;
    assert_near(rig_only(r, 0).extent, 64, 1e-4);
}

static void live_particles_get_a_new_driver_as_of_their_birth(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 1, 'life': 9");
    rig_run(r, 2.5, 60);
    mote_effect *before = mote_effect_retain(r->effect);
    rig_effect(r, "'rate': 1, 'life': 9, " DRIVERS(DRIVER("size", "time", "'curve': [[0, 0], [4, 4]]")));
    assert_true(mote_world_replace_effect(r->world, before, r->effect));
    mote_effect_release(before);
    assert_int_equal(rig_read(r, 0), 2);
    assert_near(r->particles[0].extent, 16, 1e-3);
    assert_near(r->particles[1].extent, 32, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_particle_keeps_what_time_gave_it_at_birth),
        RIG_TEST(time_counts_from_the_delay_and_starts_again_with_each_loop),
        RIG_TEST(live_particles_follow_only_when_asked),
        RIG_TEST(the_end_keys_hold_and_eases_apply),
        RIG_TEST(drivers_apply_in_order_and_stay_within_the_property),
        RIG_TEST(speed_is_followed_unless_birth_is_asked_for),
        RIG_TEST(an_added_colour_is_weighed_by_its_alpha),
        RIG_TEST(vertices_show_what_the_particles_have),
        RIG_TEST(a_rate_follows_its_parameter_and_makes_up_for_nothing),
        RIG_TEST(a_rate_by_time_emits_the_area_under_its_curve),
        RIG_TEST(a_driver_names_one_item_of_a_list),
        RIG_TEST(launch_shape_and_forces_can_be_driven),
        RIG_TEST(frame_rates_and_seeking_give_the_same_bits),
        RIG_TEST(a_prewarm_is_part_of_the_emitters_time),
        RIG_TEST(a_sleeper_takes_a_parameter_when_it_is_set),
        RIG_TEST(culling_allows_for_all_that_a_driver_can_give),
        RIG_TEST(each_instance_has_its_own_parameters_and_setting_allocates_nothing),
        RIG_TEST(an_override_is_driven_and_may_change_a_driver),
        RIG_TEST(a_hot_swap_keeps_what_the_game_set_and_takes_new_defaults),
        RIG_TEST(live_particles_get_a_new_driver_as_of_their_birth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
